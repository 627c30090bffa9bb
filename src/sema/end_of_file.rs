//! The checks that need the whole translation unit (C11 6.9p3, 6.9.2).

use rustc_hash::FxHashMap;

use super::checker::Checker;
use super::{DefinitionState, Flags, Global, GlobalId, Linkage};
use crate::diagnostics::Layout;
use crate::diagnostics::registry::Semantic;
use crate::source::Symbol;
use crate::types::Length;

impl Checker<'_, '_> {
    pub(super) fn end_of_file(&mut self) -> Vec<GlobalId> {
        let aliases = self.define_weak_aliases();
        self.use_alias_targets();
        // After an error, some uses may have gone unseen.
        let is_sound = self.diagnostics.error_count() == 0;
        for id in (0..self.unit.globals.len() as u32).map(GlobalId) {
            let global = &self.unit[id];
            if global.is(Flags::INVALID) || global.ty.is_error() {
                continue;
            }
            let is_internal = global.linkage == Linkage::Internal;
            if global.state == DefinitionState::Tentative {
                self.complete_tentative(id);
            }
            if is_internal && is_sound {
                self.check_use_of_internal(id);
            }
        }
        aliases
    }

    /// 6.9.2p2: the object is defined as zero, so an array of unknown length has one element.
    fn complete_tentative(&mut self, id: GlobalId) {
        let Global { ty, span, .. } = self.unit[id];
        if let (Some(element), Some(Length::Unknown)) = (self.types().element(ty), self.types().array_length(ty)) {
            self.report(span, Semantic::TentativeArray);
            self.unit[id].ty = self.unit.types.array_of(element, Length::Fixed(1));
        } else if self.require_complete(ty, span, |ty| Semantic::TentativeNeverCompleted { ty }).is_err() {
            self.unit[id].flags |= Flags::INVALID;
        }
    }

    fn check_use_of_internal(&mut self, id: GlobalId) {
        let global = &self.unit[id];
        let (span, attributes) = (global.span, global.attributes());
        let is_called_by_loader = attributes.constructor.is_some() || attributes.destructor.is_some();
        if global.is(Flags::USED) && global.state == DefinitionState::Declared && attributes.alias.is_none() {
            self.report(span, Semantic::UndefinedInternal { name: self.text(global.name) });
        } else if !global.is(Flags::REFERENCED | Flags::MAYBE_UNUSED | Flags::KEEP) && !is_called_by_loader {
            let name = self.text(global.name);
            let kind = match () {
                () if global.is(Flags::FUNCTION) => Semantic::UnusedFunction { name },
                () if global.ty.is_const() => Semantic::UnusedConstant { name },
                () => Semantic::UnusedGlobal { name },
            };
            // Headers define constants and inline functions for whoever may want them.
            let is_reported_in_headers = global.is(Flags::FUNCTION) && !global.is(Flags::INLINE);
            let diagnostic = self.report(span, kind);
            if !is_reported_in_headers {
                diagnostic.only_if(Layout::InMainFile(span));
            }
        }
    }

    /// An alias names a symbol that this file defines, and so uses it.
    fn use_alias_targets(&mut self) {
        let ids = (0..self.unit.globals.len() as u32).map(GlobalId);
        let aliases: Vec<GlobalId> = ids.clone().filter(|&id| self.unit[id].attributes().alias.is_some()).collect();
        if aliases.is_empty() {
            return;
        }
        let unit = &*self.unit;
        let is_symbol = |global: &Global| global.state != DefinitionState::Declared && global.linkage != Linkage::None;
        let defined = ids.filter(|&id| is_symbol(&unit[id]) && unit[id].name != Symbol::EMPTY);
        let symbols: FxHashMap<&[u8], GlobalId> = defined.map(|id| (unit.link_name(id, self.spellings), id)).collect();
        let target = |&id: &GlobalId| symbols.get(unit.strings.bytes(unit[id].attributes().alias?)).copied();
        for target in aliases.iter().filter_map(target).collect::<Vec<_>>() {
            self.unit[target].flags |= Flags::REFERENCED | Flags::USED;
        }
    }
}
