//! The pragmas that change what later declarations mean.

use indexmap::IndexMap;

use super::checker::Checker;
use super::{DefinitionState, Flags, FloatingPragmas, Global, GlobalId, Linkage, StringId, Visibility};
use crate::lexer::{Pragma, PragmaVisibility};
use crate::source::{Span, Symbol};
use crate::types::Type;

#[derive(Debug, Default)]
pub(super) struct Pragmas {
    /// The largest alignment of a member.
    pub pack: Option<u32>,
    visibility: Option<Visibility>,
    pub floating: FloatingPragmas,
    /// From `#pragma weak`: each name, and what it is an alias of.
    weak: IndexMap<Symbol, Option<Symbol>>,
    /// From `#pragma redefine_extname`.
    assembler_names: Vec<(Symbol, Symbol)>,
}

impl Checker<'_, '_> {
    pub(super) fn pragma(&mut self, pragma: &Pragma) {
        let pragmas = &mut self.file.pragmas;
        match *pragma {
            Pragma::Pack(limit) => pragmas.pack = limit,
            Pragma::Visibility(visibility) => {
                pragmas.visibility = visibility.map(|visibility| match visibility {
                    PragmaVisibility::Default => Visibility::Default,
                    PragmaVisibility::Hidden => Visibility::Hidden,
                    PragmaVisibility::Protected => Visibility::Protected,
                });
            }
            Pragma::FpContract(is_on) => {
                pragmas.floating.forbids_contraction = !is_on;
                self.body.floating.forbids_contraction |= !is_on;
            }
            Pragma::FenvAccess(is_on) => {
                pragmas.floating.accesses_environment = is_on;
                self.body.floating.accesses_environment |= is_on;
            }
            Pragma::Weak { name, target } => {
                pragmas.weak.insert(name, target);
                self.apply_pragmas_to_declared(name);
            }
            Pragma::RedefineExtname { name, assembler_name } => {
                pragmas.assembler_names.push((name, assembler_name));
                self.apply_pragmas_to_declared(name);
            }
        }
    }

    fn apply_pragmas_to_declared(&mut self, name: Symbol) {
        if let Some(id) = self.scopes.linked(name) {
            self.apply_naming_pragmas(id);
        }
    }

    /// Gives an object or function that has just been declared what the pragmas in force say of it.
    pub(super) fn apply_pragmas(&mut self, id: GlobalId) {
        if let Some(visibility) = self.file.pragmas.visibility
            && self.unit[id].linkage == Linkage::External
        {
            self.unit[id].attributes_mut().visibility.get_or_insert(visibility);
        }
        self.apply_naming_pragmas(id);
    }

    fn apply_naming_pragmas(&mut self, id: GlobalId) {
        let Global { name, linkage: Linkage::External, .. } = self.unit[id] else { return };
        if self.file.pragmas.weak.contains_key(&name) {
            self.unit[id].flags |= Flags::WEAK;
        }
        if let Some(&(_, label)) = self.file.pragmas.assembler_names.iter().find(|renamed| renamed.0 == name) {
            let label = self.symbol_name(self.spellings.bytes(label));
            self.unit[id].attributes_mut().asm_label.get_or_insert(label);
        }
    }

    /// Keeps the name of a symbol that no string literal spells.
    pub(super) fn symbol_name(&mut self, name: &[u8]) -> StringId {
        self.unit.strings.add(name, Type::ERROR, Span::NONE)
    }

    /// Defines each `#pragma weak name = target` whose target this file defines.
    pub(super) fn define_weak_aliases(&mut self) -> Vec<GlobalId> {
        let mut aliases = Vec::new();
        for (name, target) in std::mem::take(&mut self.file.pragmas.weak) {
            let Some(target) = target.and_then(|target| self.scopes.linked(target)) else { continue };
            let Global { span, ty, flags, state, .. } = self.unit[target];
            let alias = Global::new(name, span, ty, Linkage::External, flags & Flags::FUNCTION);
            let id = self.scopes.linked(name).unwrap_or_else(|| self.unit.add_global(alias));
            if state != DefinitionState::Declared && self.unit[id].state == DefinitionState::Declared {
                let target = self.unit.link_name(target, self.spellings).to_vec();
                self.unit[id].attributes_mut().alias = Some(self.symbol_name(&target));
                self.unit[id].state = DefinitionState::Defined;
                self.unit[id].flags |= Flags::WEAK;
                aliases.push(id);
            }
        }
        aliases
    }
}
