//! The attributes, alignment and `asm` label of a function or an object of static storage. Its declarations add up,
//! as long as they agree and come before its definition.

use super::Item;
use crate::diagnostics::registry::Semantic;
use crate::sema::checker::{Checked, Checker};
use crate::sema::tree::Definition;
use crate::sema::{Attributes, DefinitionState, Flags, GlobalId, Linkage, StringId};
use crate::source::Span;

impl Checker<'_, '_> {
    /// Gives `id` what `item` asks for. `earlier` is its previous declaration, if it has one.
    #[inline]
    pub(super) fn adopt_requests(&mut self, id: GlobalId, item: &Item, earlier: Span) -> Checked<()> {
        let is_plain = item.requests.flags.is_empty() && item.requests.values.is_none();
        if is_plain { Ok(()) } else { self.adopt_written_requests(id, item, earlier) }
    }

    fn adopt_written_requests(&mut self, id: GlobalId, item: &Item, earlier: Span) -> Checked<()> {
        let (requests, span) = (item.requests, item.name.span);
        self.check_linkage_suits(id, item)?;
        if let Some(conflict) = self.disagreement(id, item) {
            return self.conflict(span, conflict, earlier, "declaration");
        }
        let is_alias = requests.attributes().alias.is_some() && !requests.has(Flags::WEAK_REFERENCE);
        let global = &self.unit[id];
        if global.state == DefinitionState::Defined && !global.is_inline_definition() && !is_alias {
            return self.ignore_after_definition(id, item);
        }
        if self.texts_differ(global.attributes().section, requests.attributes().section) {
            _ = self.conflict::<()>(span, Semantic::ConflictingSection, earlier, "declaration");
        }
        self.unit[id].flags |= requests.flags;
        if requests.values.is_some() {
            self.unit[id].attributes_mut().merge(requests.attributes());
        }
        if is_alias {
            self.define(id, item)?;
            self.definitions.push(Definition::Alias(id));
        }
        Ok(())
    }

    fn check_linkage_suits(&mut self, id: GlobalId, item: &Item) -> Checked<()> {
        let (requests, is_external) = (item.requests, self.unit[id].linkage == Linkage::External);
        let kind = if requests.has(Flags::WEAK) && !is_external {
            Semantic::AttributeLinkage { name: "weak", linkage: "external" }
        } else if requests.has(Flags::WEAK_REFERENCE) && (is_external || requests.attributes().alias.is_none()) {
            Semantic::AttributeLinkage { name: "weakref", linkage: "a target and internal" }
        } else if requests.attributes().tls_model.is_some() && !requests.has(Flags::THREAD_LOCAL) {
            Semantic::MisplacedAttribute {
                name: "tls_model".to_owned(),
                place: "to a variable that is not thread-local",
            }
        } else {
            return Ok(());
        };
        self.fail(item.name.span, kind)
    }

    /// What `item` says that cannot hold together with what is known of `id`.
    fn disagreement(&self, id: GlobalId, item: &Item) -> Option<Semantic> {
        let (global, new) = (&self.unit[id], item.requests.attributes());
        let old = global.attributes();
        // 6.7.5p6: zero asks for the alignment of the type.
        let alignment = |attributes: &Attributes| attributes.align.unwrap_or_else(|| self.types().align_of(item.ty));
        let has_alignas = item.requests.has(Flags::ALIGNAS);
        Some(if has_alignas && global.is(Flags::ALIGNAS) && alignment(new) != alignment(old) {
            Semantic::ConflictingAlignment { new: alignment(new), old: alignment(old) }
        } else if has_alignas && !global.is(Flags::ALIGNAS) && global.state == DefinitionState::Defined {
            Semantic::DefinitionLacksAlignas
        } else if old.visibility.zip(new.visibility).is_some_and(|(old, new)| old != new) {
            Semantic::ConflictingVisibility
        } else if self.texts_differ(old.asm_label, new.asm_label) {
            Semantic::ConflictingAsmLabel
        } else if global.state == DefinitionState::Defined && !global.is_inline_definition() {
            // What else it asks for will be ignored.
            return None;
        } else if new.asm_label.is_some() && old.asm_label.is_none() && global.is(Flags::USED) {
            Semantic::AsmLabelAfterUse { what: if global.is(Flags::FUNCTION) { "function" } else { "variable" } }
        } else if (global.flags | item.requests.flags).contains(Flags::HOT | Flags::COLD) {
            Semantic::HotAndCold
        } else {
            return None;
        })
    }

    /// Whether both are given, and are not the same.
    pub(in crate::sema) fn texts_differ(&self, a: Option<StringId>, b: Option<StringId>) -> bool {
        a.zip(b).is_some_and(|(a, b)| self.unit.strings.bytes(a) != self.unit.strings.bytes(b))
    }

    /// As in clang, and unlike in GCC, a definition is final. Only `noreturn` can still be added.
    fn ignore_after_definition(&mut self, id: GlobalId, item: &Item) -> Checked<()> {
        let global = &mut self.unit[id];
        global.flags |= item.requests.flags & Flags::NORETURN;
        let mut all = item.requests.attributes().clone();
        all.merge(global.attributes());
        if !global.flags.contains(item.requests.flags) || all != *global.attributes() {
            let definition = global.span;
            _ = self.conflict::<()>(item.name.span, Semantic::AttributeAfterDefinition, definition, "definition");
        }
        Ok(())
    }

    /// 6.7.5p7. `item` defines the object, perhaps tentatively.
    pub(super) fn check_defined_alignment(&mut self, id: GlobalId, item: &Item) {
        if self.unit[id].is(Flags::ALIGNAS) && !item.requests.has(Flags::ALIGNAS) {
            self.report(item.name.span, Semantic::DefinitionLacksAlignas);
        }
    }

    /// A section holds only code, only constants or only variables. `id` has just been given a body or a value.
    #[inline]
    pub(super) fn check_section_type(&mut self, id: GlobalId) {
        let Some(section) = self.unit[id].attributes().section else { return };
        let first = *self.file.sections.entry(self.unit.strings.bytes(section).into()).or_insert(id);
        let (first, global) = (&self.unit[first], &self.unit[id]);
        if (first.is(Flags::FUNCTION), first.ty.is_const()) != (global.is(Flags::FUNCTION), global.ty.is_const()) {
            let kind = Semantic::SectionTypeConflict { name: self.text(global.name), other: self.text(first.name) };
            _ = self.conflict::<()>(global.span, kind, first.span, "definition");
        }
    }
}
