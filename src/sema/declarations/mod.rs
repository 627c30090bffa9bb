//! Declarations (C11 6.7): specifiers and a declarator give a type, and the name is bound to what has that type.

mod declarators;
mod enums;
mod functions;
mod linkage;
mod objects;
mod parameters;
mod records;
mod specifiers;
mod tags;

use smallvec::SmallVec;

use super::attributes::{Requests, Subject};
use super::checker::{Checked, Checker, Reported};
use super::scope::{Binding, Entity, Namespace};
use super::statements::Barrier;
use super::tree::{Declared, Definition};
use super::{Flags, Linkage};
use crate::ast::{self, SpecifierFlags, StorageClass};
use crate::diagnostics::registry::Semantic;
use crate::source::{Span, Symbol};
use crate::target::Standard;
use crate::types::{Type, TypeKind, Typedef};
use declarators::Place;

/// What a declaration in a block does when it is reached.
pub(super) type Steps<'a> = SmallVec<[Declared<'a>; 4]>;

/// One name that is being declared.
struct Item<'a> {
    name: ast::Name,
    ty: Type,
    specifiers: &'a ast::Specifiers<'a>,
    requests: Requests,
}

impl Item<'_> {
    fn is(&self, storage: StorageClass) -> bool {
        self.specifiers.storage == Some(storage)
    }

    fn has(&self, flags: SpecifierFlags) -> bool {
        self.specifiers.flags.intersects(flags)
    }
}

impl<'a> Checker<'_, 'a> {
    /// C11 6.9.
    pub fn external_declaration(mut self, declaration: ast::ExternalDeclaration<'a>) -> &'a [Definition<'a>] {
        match declaration {
            ast::ExternalDeclaration::Declaration(declaration) => _ = self.declaration(declaration),
            ast::ExternalDeclaration::Function(function) => self.function_definition(function),
            ast::ExternalDeclaration::StaticAssert(assertion) => _ = self.static_assertion(assertion),
            ast::ExternalDeclaration::Pragma(pragma) => self.pragma(pragma),
            ast::ExternalDeclaration::Asm(pieces) => {
                let text = self.plain_string(pieces);
                self.definitions.extend(text.map(Definition::Asm));
            }
        }
        self.arena.alloc_slice_copy(&self.definitions)
    }

    pub fn declaration(&mut self, declaration: &'a ast::Declaration<'a>) -> Steps<'a> {
        let (specifiers, mut steps) = (declaration.specifiers, Steps::new());
        let Some(first) = declaration.declarators.first() else {
            self.empty_declaration(specifiers);
            return steps;
        };
        let outer = std::mem::replace(&mut self.declaring, [specifiers.attributes, first.declarator.attributes]);
        let (base, sizes) = self.with_sizes(|this| this.specified_type(specifiers, &first.declarator));
        steps.extend((!sizes.is_empty()).then_some(Declared::Sizes(sizes)));
        for declarator in declaration.declarators {
            if let Some(name) = declarator.declarator.name {
                self.declaring[1] = declarator.declarator.attributes;
                self.init_declarator(name, base, specifiers, declarator, &mut steps);
            }
        }
        self.declaring = outer;
        steps
    }

    fn init_declarator(
        &mut self,
        name: ast::Name,
        base: Type,
        specifiers: &'a ast::Specifiers<'a>,
        syntax: &'a ast::InitDeclarator<'a>,
        steps: &mut Steps<'a>,
    ) {
        if matches!(specifiers.ty, ast::TypeSpecifier::Inferred) {
            return self.inferred_object(name, specifiers, syntax, steps);
        }
        let has_static_duration = self.scopes.is_file_scope()
            || matches!(specifiers.storage, Some(StorageClass::Static | StorageClass::Extern));
        let place = if has_static_duration || syntax.initializer.is_some() { Place::Fixed } else { Place::Ordinary };
        let (ty, sizes) = self.with_sizes(|this| this.declared_type(base, specifiers, &syntax.declarator, place));
        steps.extend((!sizes.is_empty()).then_some(Declared::Sizes(sizes)));
        let subject = match specifiers.storage {
            Some(StorageClass::Typedef) => Subject::TYPEDEF,
            _ if self.types().is_function(ty) || ty.is_error() && syntax.declarator.is_function() => Subject::FUNCTION,
            _ if has_static_duration => Subject::STATIC,
            _ => Subject::AUTOMATIC,
        };
        let mut item = self.item(name, ty, specifiers, &syntax.declarator, subject);
        item.requests.values.asm_label = syntax.asm_label.and_then(|label| self.plain_string(label).ok());
        if subject.intersects(Subject::STATIC | Subject::AUTOMATIC) {
            return steps.extend(self.object(item, syntax.initializer.map(objects::Source::Written)));
        } else if syntax.initializer.is_some() {
            self.report(name.span, Semantic::IllegalInitializer);
        }
        steps.extend(if subject == Subject::TYPEDEF { self.typedef(item) } else { self.function_declaration(item) });
    }

    /// Reads the attributes of a declarator, and checks the specifiers that suit only some subjects.
    fn item(
        &mut self,
        name: ast::Name,
        mut ty: Type,
        specifiers: &'a ast::Specifiers<'a>,
        declarator: &ast::Declarator<'a>,
        subject: Subject,
    ) -> Item<'a> {
        let requests = self.requests(specifiers, declarator, subject, ty);
        if requests.has(Flags::NORETURN) {
            ty = self.never_returning(ty);
        }
        if !(specifiers.flags - SpecifierFlags::SIGNED).is_empty() {
            self.check_specifier_subject(specifiers, subject);
        }
        Item { name, ty, specifiers, requests }
    }

    /// 6.7.1p3-4, 6.7.4p2.
    fn check_specifier_subject(&mut self, specifiers: &ast::Specifiers, subject: Subject) {
        let objects = Subject::STATIC | Subject::AUTOMATIC;
        let rules = [
            (SpecifierFlags::INLINE, "inline", Subject::FUNCTION, "functions"),
            (SpecifierFlags::NORETURN, "_Noreturn", Subject::FUNCTION, "functions"),
            (SpecifierFlags::THREAD_LOCAL, "_Thread_local", Subject::STATIC, "variables of static storage"),
            (SpecifierFlags::CONSTEXPR, "constexpr", objects, "variables"),
        ];
        for (flag, specifier, allowed, subjects) in rules {
            if specifiers.flags.contains(flag) && !allowed.contains(subject) {
                self.report(specifiers.span, Semantic::MisplacedSpecifier { specifier, subjects });
            }
        }
    }

    /// 6.7p2: a declaration with no declarator is there for its tag or its enumerators.
    fn empty_declaration(&mut self, specifiers: &'a ast::Specifiers<'a>) {
        let declares_something = match specifiers.ty {
            ast::TypeSpecifier::Record(record) => {
                _ = self.record_specifier(record, true);
                record.tag.is_some()
            }
            ast::TypeSpecifier::Enum(enumeration) => {
                _ = self.enum_specifier(enumeration, true);
                true
            }
            ast::TypeSpecifier::Error => return,
            ast::TypeSpecifier::Implicit | ast::TypeSpecifier::Inferred => !specifiers.attributes.is_empty(),
            _ => self.with_sizes(|this| this.specified_type(specifiers, &ast::Declarator::default())).0.is_error(),
        };
        self.check_specifier_subject(specifiers, Subject::STATIC);
        if !declares_something {
            self.warn(specifiers.span, Semantic::DeclaresNothing);
        } else if specifiers.storage.is_some() || !specifiers.qualifiers.is_empty() {
            self.warn(specifiers.span, Semantic::UselessSpecifier);
        }
    }

    /// 6.7.8.
    fn typedef(&mut self, item: Item<'a>) -> Option<Declared<'a>> {
        let Item { name, mut ty, ref requests, .. } = item;
        if self.types().is_variably_modified(ty) && self.scopes.is_file_scope() {
            self.report(name.span, Semantic::VariablyModified { what: "declaration at file scope" });
            ty = Type::ERROR;
        }
        let mut align = requests.values.align;
        if let Some(earlier) = self.scopes.lookup_here(name.symbol, Namespace::Ordinary) {
            let earlier = self.check_typedef_redefinition(&item, earlier).ok()?;
            let inherited = self.types().align_of(earlier);
            align = align.max((inherited != self.types().align_of(ty)).then_some(inherited));
        }
        self.name_untagged_type(&item);
        if requests.has(Flags::TRANSPARENT_UNION) {
            self.make_transparent(ty, name.span);
        }
        let named = self.unit.types.add_typedef(Typedef { name: name.symbol, span: name.span, ty }, align);
        self.note_deprecation(name.span, requests);
        self.scopes.rebind(name.symbol, name.span, Entity::Typedef(named));
        if self.types().is_variably_modified(ty) {
            self.raise_barrier(Barrier::VariablyModified, name.span, None);
        }
        if self.body.function.is_some() && !requests.has(Flags::MAYBE_UNUSED) {
            self.body.unused_typedefs.insert(named, name);
        }
        Some(Declared::Name)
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
                .only_if(crate::diagnostics::Layout::InMainFile(earlier.span));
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

    /// Binds a name that has no linkage, and so is declared only once in its scope (6.7p3).
    #[inline]
    fn bind_once(&mut self, name: ast::Name, entity: Entity) {
        match self.scopes.lookup_here(name.symbol, Namespace::Ordinary) {
            None => self.scopes.bind(name.symbol, name.span, entity),
            Some(earlier) => {
                let is_object = |entity| match entity {
                    Entity::Global(id, _) => {
                        !self.unit[id].is(Flags::FUNCTION) || self.unit[id].linkage == Linkage::None
                    }
                    _ => matches!(entity, Entity::Local(_)),
                };
                let is_same_kind = is_object(entity) && is_object(earlier.entity)
                    || std::mem::discriminant(&entity) == std::mem::discriminant(&earlier.entity);
                _ = self.redefinition::<()>(name, earlier, is_same_kind);
            }
        }
    }

    /// Warns if a variable that is about to be declared will hide another.
    #[inline]
    fn check_shadowing(&mut self, name: Symbol, span: Span) {
        let Some(hidden) = self.scopes.lookup(name, Namespace::Ordinary) else { return };
        let what = match hidden.entity {
            Entity::Global(id, _) if self.unit[id].is(Flags::FUNCTION) => return,
            Entity::Global(id, _) if self.unit[id].linkage != Linkage::None => "variable in the global scope",
            Entity::Global(..) | Entity::Local(_) => "local variable",
            _ => return,
        };
        self.report(span, Semantic::Shadow { what }).note(hidden.span, "previous declaration is here");
    }

    #[cold]
    fn redefinition<T>(&mut self, name: ast::Name, earlier: Binding, is_same_kind: bool) -> Checked<T> {
        self.redefinition_of(name, earlier.span, is_same_kind)
    }

    #[cold]
    fn redefinition_of<T>(&mut self, name: ast::Name, earlier: Span, is_same_kind: bool) -> Checked<T> {
        let how = if is_same_kind { "" } else { " as different kind of symbol" };
        self.conflict(name.span, Semantic::Redefinition { name: self.text(name.symbol), how }, earlier, "definition")
    }

    /// 6.7.10.
    pub fn static_assertion(&mut self, assertion: &'a ast::StaticAssert<'a>) -> Checked<()> {
        let condition = self.operand(assertion.condition)?;
        // Like clang, this takes any scalar that folds.
        let holds = match super::constant::fold_condition(self.unit, condition) {
            Some(holds) if !self.types().is_integer(condition.ty) && self.types().is_scalar(condition.ty) => holds,
            _ => self.require_integer_constant(condition)? != 0,
        };
        let message = assertion.message.map(|message| self.string_literal(message)).transpose()?;
        if holds {
            return Ok(());
        }
        let text = message.map(|id| String::from_utf8_lossy(self.unit.strings.bytes(id)).replace('\0', ""));
        let reason = text.map_or(String::new(), |text| format!(": {text}"));
        self.fail(assertion.condition.span, Semantic::StaticAssertion { reason })
    }
}
