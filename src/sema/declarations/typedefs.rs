//! Typedef names (C11 6.7.8).

use super::Item;
use crate::diagnostics::Layout;
use crate::diagnostics::registry::Semantic;
use crate::sema::Flags;
use crate::sema::checker::{Checked, Checker, Reported};
use crate::sema::scope::{Binding, Entity, Namespace};
use crate::sema::statements::Barrier;
use crate::source::Symbol;
use crate::target::Standard;
use crate::types::{Type, TypeKind, Typedef};

impl<'a> Checker<'_, 'a> {
    #[inline(never)]
    pub(super) fn typedef(&mut self, item: &Item<'a>) -> Checked<()> {
        let Item { name, mut ty, requests, .. } = *item;
        if self.types().is_variably_modified(ty) && self.scopes.is_file_scope() {
            self.report(name.span, Semantic::VariablyModified { what: "declaration at file scope" });
            ty = Type::ERROR;
        }
        let mut align = requests.attributes().align;
        if let Some(earlier) = self.scopes.lookup_here(name.symbol, Namespace::Ordinary) {
            let earlier = self.check_typedef_redefinition(item, earlier)?;
            let inherited = self.types().align_of(earlier);
            align = align.max((inherited != self.types().align_of(ty)).then_some(inherited));
        }
        self.name_untagged_type(item);
        if requests.has(Flags::TRANSPARENT_UNION) {
            self.make_transparent(ty, name.span);
        }
        let named = self.unit.types.add_typedef(Typedef { name: name.symbol, span: name.span, ty }, align);
        self.note_deprecation(name, requests);
        self.scopes.rebind(name.symbol, name.span, Entity::Typedef(named));
        if self.types().is_variably_modified(ty) {
            self.raise_barrier(Barrier::VariablyModified, name.span, None);
        }
        if self.body.function.is_some() && !requests.has(Flags::MAYBE_UNUSED) {
            self.body.unused_typedefs.insert(named, name);
        }
        Ok(())
    }

    /// 6.7p3: a typedef name may be given its own type again, which is returned.
    fn check_typedef_redefinition(&mut self, item: &Item, earlier: Binding) -> Checked<Type> {
        let Entity::Typedef(old) = earlier.entity else { return self.redefinition(item.name, earlier, false) };
        let (types, span) = (self.types(), item.name.span);
        if old.is_error() || item.ty.is_error() {
            return Err(Reported);
        }
        let is_same = types.same(old, item.ty) || types.is_record(old) && types.compatible(old, item.ty);
        if !is_same || types.is_variably_modified(old) {
            let old = types.typedef(old).map_or(old, |id| types[id].ty);
            let kind = Semantic::TypedefRedefinition { new: self.show(item.ty), old: self.show(old) };
            return self.conflict(span, kind, earlier.span, "definition");
        } else if !self.is_at_least(Standard::C11) {
            self.diagnostics
                .report(span, Semantic::RepeatedTypedef { name: self.text(item.name.symbol) })
                .only_if(Layout::InMainFile(earlier.span));
        }
        Ok(old)
    }

    /// Messages and the IR call an untagged type after the first typedef that names it.
    fn name_untagged_type(&mut self, item: &Item) {
        let types = &mut self.unit.types;
        let name = match types.kind(item.ty) {
            TypeKind::Record(id) => &mut types[id].typedef_name,
            TypeKind::Enum(id) => &mut types[id].typedef_name,
            _ => return,
        };
        if *name == Symbol::EMPTY {
            *name = item.name.symbol;
        }
    }
}
