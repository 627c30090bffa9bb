//! Linkage (C11 6.2.2): the declarations that name one object or function are merged into one `Global`.

use super::Item;
use crate::ast::{SpecifierFlags, StorageClass};
use crate::diagnostics::registry::Semantic;
use crate::sema::checker::{Checked, Checker, Reported};
use crate::sema::scope::{Entity, Namespace};
use crate::sema::{DefinitionState, Flags, Global, GlobalId, Linkage};
use crate::source::Span;
use crate::types::{SignatureForm, Type};

impl Checker<'_, '_> {
    /// Declares a name that has linkage. `kind` is `FUNCTION`, `THREAD_LOCAL` or neither.
    pub(super) fn declare_linked(&mut self, item: &Item, kind: Flags) -> Checked<GlobalId> {
        let name = item.name;
        let is_linked = |entity| matches!(entity, Entity::Global(id, _) if self.unit[id].linkage != Linkage::None);
        if let Some(earlier) =
            self.scopes.lookup_here(name.symbol, Namespace::Ordinary).filter(|earlier| !is_linked(earlier.entity))
        {
            let is_object = matches!(earlier.entity, Entity::Local(_) | Entity::Global(..));
            return self.redefinition(name, earlier, is_object && !kind.contains(Flags::FUNCTION));
        }
        let is_static = item.is(StorageClass::Static) || item.has(SpecifierFlags::CONSTEXPR);
        // A program may give the name of a library function that it never declared to something of its own.
        let is_superseded = |id: GlobalId| self.unit[id].flags.contains(Flags::IMPLICIT | Flags::LIBRARY) && is_static;
        let linked = self.scopes.linked(name.symbol).filter(|&id| !is_superseded(id));
        let earlier = linked.map_or(Span::NONE, |id| self.unit[id].span);
        let id = match linked {
            Some(id) => self.redeclare(id, item, kind, is_static).map(|()| id)?,
            None => {
                let linkage = if is_static { Linkage::Internal } else { Linkage::External };
                let id = self.unit.add_global(Global::new(name.symbol, name.span, item.ty, linkage, kind));
                self.scopes.link(name.symbol, id);
                id
            }
        };
        // 6.2.7p4: only a declaration that is visible adds to the type that the name has here.
        let ty = match self.scopes.entity(name.symbol, Namespace::Ordinary) {
            Some(Entity::Global(visible, ty)) if visible == id && self.types().compatible(item.ty, ty) => {
                self.unit.types.composite(item.ty, ty)
            }
            _ => item.ty,
        };
        self.scopes.rebind(name.symbol, name.span, Entity::Global(id, ty));
        self.adopt_requests(id, item, earlier)?;
        self.apply_pragmas(id);
        Ok(id)
    }

    fn redeclare(&mut self, id: GlobalId, item: &Item, kind: Flags, is_static: bool) -> Checked<()> {
        let Global { span: earlier, ty, linkage, flags, state, .. } = self.unit[id];
        let name = item.name;
        if (flags ^ kind).contains(Flags::FUNCTION) {
            return self.redefinition_of(name, earlier, false);
        }
        let inherits_linkage = kind.contains(Flags::FUNCTION) || item.is(StorageClass::Extern);
        let is_thread_local = kind.contains(Flags::THREAD_LOCAL);
        let mismatch = match linkage {
            Linkage::External if is_static => Some(("static", "non-static")),
            Linkage::Internal if !is_static && !inherits_linkage => Some(("non-static", "static")),
            _ if is_thread_local == flags.contains(Flags::THREAD_LOCAL) => None,
            _ if is_thread_local => Some(("thread-local", "non-thread-local")),
            _ => Some(("non-thread-local", "thread-local")),
        };
        let composite = if self.declarations_agree(item.ty, ty) {
            self.unit.types.composite(item.ty, ty)
        } else if flags.contains(Flags::IMPLICIT | Flags::LIBRARY) {
            self.warn(name.span, Semantic::IncompatibleLibraryRedeclaration { name: self.text(name.symbol) });
            (self.unit[id].flags, self.unit[id].builtin) = (kind | flags & (Flags::REFERENCED | Flags::USED), None);
            item.ty
        } else {
            let kind = Semantic::ConflictingTypes { name: self.text(name.symbol) };
            let what = if flags.contains(Flags::IMPLICIT) { "implicit declaration" } else { "declaration" };
            let (new, note) = (
                self.types().display(item.ty, self.spellings),
                format!("previous {what} is here, with type {}", self.show(ty)),
            );
            self.report(name.span, kind).label(name.span, new).note(earlier, note);
            return Err(Reported);
        };
        if let Some((new, old)) = mismatch {
            return self.conflict(
                name.span,
                Semantic::StorageMismatch { new, old, name: self.text(name.symbol) },
                earlier,
                "declaration",
            );
        }
        let global = &mut self.unit[id];
        (global.ty, global.flags) = (composite, global.flags - Flags::IMPLICIT);
        if state == DefinitionState::Declared {
            global.span = name.span;
        }
        Ok(())
    }

    /// 6.7p4. An old-style definition also fixes how many parameters there are, and their types (6.7.6.3p15).
    fn declarations_agree(&self, later: Type, earlier: Type) -> bool {
        let types = self.types();
        let is_old_style = |form| form == SignatureForm::OldStyle;
        types.compatible(later, earlier)
            && match (types.signature(later), types.signature(earlier)) {
                // Clang lets any prototype follow `int f() {}`.
                (_, Some(earlier)) if !earlier.has_prototype() && types.parameters(earlier).is_empty() => true,
                (Some(a), Some(b))
                    if is_old_style(a.form) && b.has_prototype() || is_old_style(b.form) && a.has_prototype() =>
                {
                    let (a, b) = (types.parameters(a), types.parameters(b));
                    a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| types.compatible_unqualified(a, b))
                }
                _ => true,
            }
    }

    /// 6.9p3, p5: there is at most one definition.
    pub(super) fn define(&mut self, id: GlobalId, item: &Item) -> Checked<()> {
        let global = &mut self.unit[id];
        if std::mem::replace(&mut global.state, DefinitionState::Defined) == DefinitionState::Defined {
            let earlier = global.span;
            return self.redefinition_of(item.name, earlier, true);
        }
        global.span = item.name.span;
        Ok(())
    }
}
