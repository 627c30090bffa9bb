//! Objects: automatic (C11 6.2.4p5), static in a block, and with linkage (6.9.2).

use super::Item;
use crate::ast::{self, SpecifierFlags, StorageClass};
use crate::diagnostics::registry::{Emission, Semantic};
use crate::sema::checker::{Checked, Checker, Reported};
use crate::sema::constant::{self, Value};
use crate::sema::expressions::{Purpose, Typed};
use crate::sema::scope::Entity;
use crate::sema::statements::Barrier;
use crate::sema::tree::{Declared, Definition, ExprFlags, Initializer};
use crate::sema::{DefinitionState, Flags, Global, GlobalId, Linkage};
use crate::source::Span;
use crate::types::{Length, Type};

/// What an object is initialised from.
#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    Written(&'a ast::Initializer<'a>),
    /// A value that was checked first, since it gave the object its type.
    Checked(Typed<'a>),
}

impl<'a> Checker<'_, 'a> {
    pub(super) fn object(&mut self, item: &mut Item<'a>, source: Option<Source<'a>>) {
        if item.has(SpecifierFlags::CONSTEXPR) {
            item.requests.flags |= Flags::CONSTEXPR;
            item.ty = self.constexpr_type(item, source.is_some()).unwrap_or(Type::ERROR);
        }
        item.requests.flags.set(Flags::THREAD_LOCAL, item.has(SpecifierFlags::THREAD_LOCAL));
        if self.check_object_type(item, source.is_some()).is_err() {
            item.ty = Type::ERROR;
        }
        match item.specifiers.storage {
            _ if self.scopes.is_file_scope() => _ = self.file_scope_object(item, source),
            Some(StorageClass::Extern) if source.is_some() => {
                self.warn(item.name.span, Semantic::BlockExternInitialized);
                self.scopes.rebind(item.name.symbol, item.name.span, Entity::Invalid);
            }
            Some(StorageClass::Extern) => {
                if self.declare_linked(item, item.requests.flags & Flags::THREAD_LOCAL).is_ok() {
                    self.add_step(Declared::Name);
                }
            }
            Some(StorageClass::Static) => self.static_object(item, source),
            _ => self.automatic_object(item, source),
        }
    }

    /// 6.7p7, 6.7.6.2p2, 6.9.2p3.
    #[inline]
    fn check_object_type(&mut self, item: &Item, is_initialized: bool) -> Checked<()> {
        let (types, ty, span) = (self.types(), item.ty, item.name.span);
        let (is_file_scope, is_extern) = (self.scopes.is_file_scope(), item.is(StorageClass::Extern));
        if types.is_variably_modified(ty) {
            return match () {
                () if is_file_scope => {
                    self.fail(span, Semantic::VariablyModified { what: "declaration at file scope" })
                }
                () if is_extern => self.fail(span, Semantic::VariablyModified { what: "declaration with linkage" }),
                () if item.is(StorageClass::Static) && types.is_variable_length_array(ty) => {
                    self.fail(span, Semantic::VariablyModified { what: "array of static storage duration" })
                }
                () if types.is_incomplete(ty) && !is_initialized => self.fail(span, Semantic::ArrayNeedsSize),
                () => Ok(()),
            };
        }
        let may_be_completed = !is_initialized && (is_extern || is_file_scope && !types.is_void(ty));
        match types.array_length(ty) {
            _ if may_be_completed => Ok(()),
            Some(Length::Unknown) if !is_initialized => self.fail(span, Semantic::ArrayNeedsSize),
            Some(_) => Ok(()),
            None => self.require_complete(ty, span, |ty| Semantic::IncompleteVariable { ty }),
        }
    }

    /// The initialiser of an object of type `ty`, and the type that it completes.
    #[inline(always)]
    fn initial(
        &mut self,
        item: &Item,
        ty: Type,
        source: Source<'a>,
        is_static: bool,
    ) -> Checked<(Initializer<'a>, Type)> {
        self.initializing(item, |this| match source {
            Source::Written(&syntax) => this.initializer(syntax, ty, is_static),
            Source::Checked(value) => Ok((Initializer::Expr(this.assign(value?, ty, Purpose::Initializing)?), ty)),
        })
    }

    /// Runs `check` on the initialiser of `item`.
    #[inline(always)]
    fn initializing<T>(&mut self, item: &Item, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.initializing, item.requests.flags);
        let result = check(self);
        self.initializing = outer;
        result
    }

    fn automatic_object(&mut self, item: &Item<'a>, source: Option<Source<'a>>) {
        let Item { name, ty, requests, .. } = *item;
        let id = self.unit.add_local(name, ty, requests.flags);
        let local = &mut self.unit[id];
        (local.align, local.cleanup) = (requests.attributes().align, requests.cleanup());
        if item.is(StorageClass::Register) {
            (local.flags, local.register) = (local.flags | Flags::REGISTER, requests.attributes().asm_label);
            requests.attributes().asm_label.inspect(|&register| _ = self.check_register_name(register));
        } else if let Some(label) = requests.attributes().asm_label {
            self.warn(self.unit.strings[label].span, Semantic::AsmLabelOnAutomatic);
        }
        self.check_shadowing(name.symbol, name.span);
        self.bind_once(name, Entity::Local(id));
        let initial = source.map(|source| self.initial(item, ty, source, false));
        if requests.cleanup().is_some() {
            self.unit[id].flags |= Flags::ADDRESS_TAKEN;
            self.raise_barrier(Barrier::Cleanup, name.span, Some(id));
        } else if self.types().is_variably_modified(ty) {
            self.raise_barrier(
                Barrier::VariablyModified,
                name.span,
                self.types().is_variable_length_array(ty).then_some(id),
            );
        }
        let Some(Ok((initializer, ty))) = initial else {
            if self.types().is_incomplete(ty) {
                self.unit[id].ty = Type::ERROR;
            }
            return self.add_step(Declared::Local { id, initializer: None });
        };
        self.unit[id].ty = ty;
        if item.has(SpecifierFlags::CONSTEXPR) {
            self.unit[id].value = self.constant_initializer(ty, &initializer, name.span).ok();
        } else if ty.is_const() && !initializer.inherited().contains(ExprFlags::RUNTIME) {
            self.unit[id].value = constant::fold_initializer(self.unit, ty, &initializer).map(Box::new);
        }
        self.add_step(Declared::Local { id, initializer: Some(self.arena.alloc(initializer)) });
    }

    #[inline(never)]
    fn static_object(&mut self, item: &Item<'a>, source: Option<Source<'a>>) {
        let name = item.name;
        let mut global = Global::new(name.symbol, name.span, item.ty, Linkage::None, Flags::empty());
        global.owner = self.body.function;
        let id = self.unit.add_global(global);
        self.check_shadowing(name.symbol, name.span);
        self.bind_once(name, Entity::Global(id, item.ty));
        _ = self.adopt_requests(id, item, Span::NONE);
        if self.body.is_external_inline && !item.ty.is_const() {
            self.warn(name.span, Semantic::StaticLocalInInline);
        }
        if self.types().is_variably_modified(item.ty) {
            self.raise_barrier(Barrier::VariablyModified, name.span, None);
        }
        let initializer = source.and_then(|source| self.initialize_global(id, item, source).ok()?);
        self.unit[id].state = DefinitionState::Defined;
        self.add_step(Declared::Static {
            id,
            initializer: initializer.map(|initializer| &*self.arena.alloc(initializer)),
        });
    }

    /// 6.9.2.
    #[inline(never)]
    fn file_scope_object(&mut self, item: &Item<'a>, source: Option<Source<'a>>) -> Checked<()> {
        let span = item.name.span;
        if item.is(StorageClass::Register) && item.requests.attributes().asm_label.is_some() {
            self.report(span, Emission::Unsupported { what: "a global register variable".to_owned() });
        } else if item.is(StorageClass::Auto) || item.is(StorageClass::Register) {
            self.report(span, Semantic::InvalidStorageClass { place: "at file scope" });
        }
        let id = self.declare_linked(item, item.requests.flags & Flags::THREAD_LOCAL)?;
        if source.is_some() || !item.is(StorageClass::Extern) {
            self.check_defined_alignment(id, item);
        }
        let initializer = match source {
            Some(source) => {
                if item.is(StorageClass::Extern) && !item.ty.is_const() {
                    self.warn(span, Semantic::ExternInitialized);
                }
                self.define(id, item)?;
                self.initialize_global(id, item, source)?
            }
            None if item.is(StorageClass::Extern)
                || self.unit[id].state != DefinitionState::Declared
                || item.requests.has(Flags::WEAK_REFERENCE) =>
            {
                return Ok(());
            }
            None => {
                if item.is(StorageClass::Static)
                    && self.types().is_incomplete(item.ty)
                    && !self.types().is_array(item.ty)
                {
                    self.warn(span, Semantic::IncompleteInternal { ty: self.show(item.ty) });
                }
                self.unit[id].state = DefinitionState::Tentative;
                None
            }
        };
        self.definitions.push(Definition::Object { id, initializer });
        Ok(())
    }

    /// Gives the object its value. Gives back the initialiser, unless that is too long to keep.
    fn initialize_global(&mut self, id: GlobalId, item: &Item, source: Source<'a>) -> Checked<Option<Initializer<'a>>> {
        self.check_section_type(id);
        let declared = self.unit[id].ty;
        let initializer = match source {
            Source::Written(ast::Initializer::List(list))
                if self.scopes.is_file_scope() && self.is_long_array(declared, list) =>
            {
                self.initializing(item, |this| this.initialize_long_array(id, list)).map(|()| None)
            }
            _ => {
                let initial = self.initial(item, declared, source, true);
                if self.types().is_incomplete(declared) {
                    self.unit[id].ty = initial.map_or(Type::ERROR, |initial| initial.1);
                }
                initial.and_then(|(initializer, ty)| {
                    self.unit[id].value = Some(self.constant_initializer(ty, &initializer, item.name.span)?);
                    Ok(Some(initializer))
                })
            }
        };
        if self.types().is_incomplete(declared) {
            self.scopes.rebind(item.name.symbol, item.name.span, Entity::Global(id, self.unit[id].ty));
        }
        initializer
    }

    /// 6.7.9p4.
    pub fn constant_initializer(&mut self, ty: Type, initializer: &Initializer, span: Span) -> Checked<Box<Value>> {
        match constant::fold_initializer(self.unit, ty, initializer) {
            Some(value) => Ok(Box::new(value)),
            None if ty.is_error() => Err(Reported),
            None => self.fail(
                constant::first_non_constant(self.unit, initializer).unwrap_or(span),
                Semantic::InitializerNotConstant,
            ),
        }
    }
}
