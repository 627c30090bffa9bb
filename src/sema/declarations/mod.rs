//! Declarations (C11 6.7): specifiers and a declarator give a type, and the name is bound to what has that type.

mod constexpr;
mod declarators;
mod enums;
mod functions;
mod inferred;
mod linkage;
mod names;
mod objects;
mod parameters;
mod records;
mod redeclared;
mod specifiers;
mod tags;
mod typedefs;

use super::attributes::{Requests, Subject};
use super::checker::{Checked, Checker};
use super::constant::fold_condition;
use super::tree::{Declared, Definition};
use super::{Attributes, Flags, StringId};
use crate::ast::{self, SpecifierFlags, StorageClass};
use crate::diagnostics::registry::Semantic;
use crate::types::Type;
use declarators::Place;

/// One name that is being declared.
struct Item<'a> {
    name: ast::Name,
    ty: Type,
    specifiers: &'a ast::Specifiers<'a>,
    requests: Requests<'a>,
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
    pub fn external_declaration(&mut self, declaration: ast::ExternalDeclaration<'a>) -> &'a [Definition<'a>] {
        match declaration {
            ast::ExternalDeclaration::Declaration(declaration) => self.declaration(declaration),
            ast::ExternalDeclaration::Function(function) => self.function_definition(function),
            ast::ExternalDeclaration::StaticAssert(assertion) => _ = self.static_assertion(assertion),
            ast::ExternalDeclaration::Pragma(pragma) => self.pragma(pragma),
            ast::ExternalDeclaration::Asm(pieces) => {
                let text = self.plain_string(pieces);
                self.definitions.extend(text.map(Definition::Asm));
            }
        }
        if self.definitions.is_empty() { &[] } else { self.arena.alloc_slice_copy(&self.definitions) }
    }

    /// A declaration in a block. Gives what it does when it is reached.
    #[inline(never)]
    pub fn block_declaration(&mut self, declaration: &'a ast::Declaration<'a>) -> &'a [Declared<'a>] {
        let first = self.steps.len();
        self.declaration(declaration);
        let steps = self.arena.alloc_slice_copy(&self.steps[first..]);
        self.steps.truncate(first);
        steps
    }

    #[inline(always)]
    fn add_step(&mut self, step: Declared<'a>) {
        if !self.scopes.is_file_scope() {
            self.steps.push(step);
        }
    }

    /// Works out a type, and adds the step that computes its run-time lengths.
    #[inline(always)]
    fn sized_type(&mut self, check: impl FnOnce(&mut Self) -> Type) -> Type {
        let (ty, sizes) = self.with_sizes(check);
        if !sizes.is_empty() {
            self.add_step(Declared::Sizes(sizes));
        }
        ty
    }

    fn declaration(&mut self, declaration: &'a ast::Declaration<'a>) {
        let specifiers = declaration.specifiers;
        let Some(first) = declaration.declarators.first() else { return self.empty_declaration(specifiers) };
        let outer = std::mem::replace(&mut self.declaring, [specifiers.attributes, first.declarator.attributes]);
        let base = self.sized_type(|this| this.specified_type(specifiers, first.declarator));
        for declarator in declaration.declarators {
            if let Some(name) = declarator.declarator.name {
                self.declaring[1] = declarator.declarator.attributes;
                self.init_declarator(name, base, specifiers, declarator);
            }
        }
        self.declaring = outer;
    }

    fn init_declarator(
        &mut self,
        name: ast::Name,
        base: Type,
        specifiers: &'a ast::Specifiers<'a>,
        syntax: &'a ast::InitDeclarator<'a>,
    ) {
        if matches!(specifiers.ty, ast::TypeSpecifier::Inferred) {
            return self.inferred_object(name, specifiers, syntax);
        }
        let has_static_duration = self.scopes.is_file_scope()
            || matches!(specifiers.storage, Some(StorageClass::Static | StorageClass::Extern));
        let place = if has_static_duration || syntax.initializer.is_some() { Place::Fixed } else { Place::Ordinary };
        let ty = self.sized_type(|this| this.declared_type(base, specifiers, syntax.declarator, place));
        let subject = match specifiers.storage {
            Some(StorageClass::Typedef) => Subject::TYPEDEF,
            _ if self.types().is_function(ty) || ty.is_error() && syntax.declarator.is_function() => Subject::FUNCTION,
            _ if has_static_duration => Subject::STATIC,
            _ => Subject::AUTOMATIC,
        };
        let mut item = self.item(name, ty, specifiers, syntax.declarator, subject);
        if let Some(label) = syntax.asm_label {
            let asm_label = self.asm_label(label).ok();
            item.requests = self.merged_requests(item.requests, &Attributes { asm_label, ..Attributes::NONE });
        }
        if subject.intersects(Subject::STATIC | Subject::AUTOMATIC) {
            return self.object(&mut item, syntax.initializer.as_ref().map(objects::Source::Written));
        } else if syntax.initializer.is_some() {
            self.report(name.span, Semantic::IllegalInitializer);
        }
        let declared = if subject == Subject::TYPEDEF {
            self.typedef(&item)
        } else {
            self.declare_function(&item, false).map(drop)
        };
        if declared.is_ok() {
            self.add_step(Declared::Name);
        }
    }

    /// GNU `asm("symbol")`.
    #[inline(never)]
    fn asm_label(&mut self, pieces: ast::StringLiteral) -> Checked<StringId> {
        let id = self.plain_string(pieces)?;
        if self.unit.strings.bytes(id).is_empty() { self.fail(pieces[0].span, Semantic::EmptyAsmLabel) } else { Ok(id) }
    }

    /// Reads the attributes of a declarator, and checks the specifiers that suit only some subjects.
    #[inline(always)]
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
    #[inline(never)]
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
    #[inline(never)]
    fn empty_declaration(&mut self, specifiers: &'a ast::Specifiers<'a>) {
        self.check_attributes_alone(specifiers);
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

    /// 6.7.10.
    pub fn static_assertion(&mut self, assertion: &'a ast::StaticAssert<'a>) -> Checked<()> {
        let condition = self.operand(assertion.condition)?;
        // Like clang, this takes any scalar that folds.
        let holds = match fold_condition(self.unit, condition) {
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
