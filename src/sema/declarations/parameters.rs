//! Parameters (C11 6.7.6.3), and those of old-style definitions (6.9.1p6).

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::declarators::Place;
use crate::ast::{self, DerivationKind, StorageClass};
use crate::diagnostics::registry::Semantic;
use crate::sema::attributes::Subject;
use crate::sema::checker::Checker;
use crate::sema::scope::Entity;
use crate::sema::{Flags, Local, LocalId};
use crate::source::{Span, Symbol};
use crate::target::Standard;
use crate::types::{Class, SignatureForm, Type};

pub(super) struct Parameters {
    pub ids: SmallVec<[LocalId; 8]>,
    /// The types that the arguments are passed in.
    pub types: SmallVec<[Type; 8]>,
    pub form: SignatureForm,
}

impl Parameters {
    fn new(form: SignatureForm) -> Self {
        Parameters { ids: SmallVec::new(), types: SmallVec::new(), form }
    }
}

impl<'a> Checker<'_, 'a> {
    /// Declares, in the current scope, the parameters of a function declarator that has no identifier list.
    pub(super) fn parameters(&mut self, derivation: &ast::Derivation<'a>) -> Parameters {
        let DerivationKind::Prototype { parameters, is_variadic } = derivation.kind else {
            if self.is_at_least(Standard::C23) {
                return Parameters::new(SignatureForm::Prototype);
            }
            self.warn(derivation.span, Semantic::NoPrototype);
            return Parameters::new(SignatureForm::Unspecified);
        };
        let mut list = Parameters::new(if is_variadic { SignatureForm::Variadic } else { SignatureForm::Prototype });
        for parameter in parameters {
            let base = self.specified_type(parameter.specifiers, parameter.declarator);
            let id = self.parameter(base, parameter.specifiers, parameter.declarator);
            let Local { name, span, ty, .. } = self.unit[id];
            if self.types().is_void(ty) {
                // 6.7.6.3p10
                if parameters.len() == 1
                    && !is_variadic
                    && name == Symbol::EMPTY
                    && ty.qualifiers().is_empty()
                    && parameter.specifiers.storage.is_none()
                {
                    self.unit.locals.pop();
                    break;
                }
                self.report(span, Semantic::VoidParameter);
                self.unit[id].ty = Type::ERROR;
            }
            list.ids.push(id);
            list.types.push(self.unit[id].ty);
        }
        list
    }

    #[inline(always)]
    fn parameter(
        &mut self,
        base: Type,
        specifiers: &'a ast::Specifiers<'a>,
        declarator: &ast::Declarator<'a>,
    ) -> LocalId {
        let declared_ty = self.declared_type(base, specifiers, declarator, Place::Parameter);
        let ty = self.adjusted(declared_ty, declarator);
        let name = declarator.name.unwrap_or(ast::Name { symbol: Symbol::EMPTY, span: specifiers.span });
        let item = self.item(name, ty, specifiers, declarator, Subject::PARAMETER);
        let mut flags = item.requests.flags | Flags::PARAMETER;
        let outermost = declarator.derivations.first().map(|derivation| derivation.kind);
        flags.set(Flags::STATIC_LENGTH, matches!(outermost, Some(DerivationKind::Array { is_static: true, .. })));
        match specifiers.storage {
            _ if matches!(specifiers.ty, ast::TypeSpecifier::Inferred) => {
                self.warn(specifiers.span, Semantic::CannotInfer)
            }
            None => {}
            Some(StorageClass::Register) => flags |= Flags::REGISTER,
            Some(_) => self.warn(specifiers.span, Semantic::InvalidStorageClass { place: "on a parameter" }),
        }
        let id = self.unit.add_local(name, item.ty, flags);
        let local = &mut self.unit[id];
        (local.declared_ty, local.align) = (declared_ty, item.requests.attributes().align);
        if name.symbol != Symbol::EMPTY {
            self.bind_once(name, Entity::Local(id));
        }
        id
    }

    /// 6.7.6.3p7-8: an array or a function is passed as a pointer.
    #[inline(always)]
    fn adjusted(&mut self, ty: Type, declarator: &ast::Declarator) -> Type {
        match ty.class() {
            Class::Array => {
                let pointer = self.unit.types.pointer_to(self.types().element(ty).unwrap_or(Type::ERROR));
                match declarator.derivations.first() {
                    Some(&ast::Derivation { kind: DerivationKind::Array { qualifiers, .. }, span }) => {
                        self.qualified(pointer, qualifiers, span).unwrap_or(Type::ERROR)
                    }
                    _ => pointer,
                }
            }
            Class::Function => self.unit.types.pointer_to(ty),
            _ => ty,
        }
    }

    /// 6.9.1p6: the declarations give types to the names in the list, and the rest are `int`.
    #[cold]
    pub(super) fn old_style_parameters(
        &mut self,
        names: &[ast::Name],
        declarations: &'a [&'a ast::Declaration<'a>],
    ) -> Parameters {
        let mut declared: FxHashMap<Symbol, Option<LocalId>> = FxHashMap::default();
        for &name in names {
            if declared.insert(name.symbol, None).is_some() {
                _ = self.redefinition_of::<()>(name, Span::NONE, true);
            }
        }
        for declaration in declarations {
            self.old_style_declaration(declaration, &mut declared);
        }
        let mut list = Parameters::new(SignatureForm::OldStyle);
        for name in names {
            let id = declared[&name.symbol].unwrap_or_else(|| {
                let ty = self.implicit_int(name.span);
                let id = self.unit.add_local(*name, ty, Flags::PARAMETER);
                self.scopes.rebind(name.symbol, name.span, Entity::Local(id));
                id
            });
            list.ids.push(id);
            list.types.push(self.types().promoted_argument(self.unit[id].ty.unqualified()));
        }
        list
    }

    fn old_style_declaration(
        &mut self,
        declaration: &'a ast::Declaration<'a>,
        declared: &mut FxHashMap<Symbol, Option<LocalId>>,
    ) {
        let Some(first) = declaration.declarators.first() else {
            return self.warn(declaration.span, Semantic::NotAParameter { what: "declaration".to_owned() });
        };
        let base = self.specified_type(declaration.specifiers, first.declarator);
        for syntax in declaration.declarators {
            let id = self.parameter(base, declaration.specifiers, syntax.declarator);
            let Local { name, span, .. } = self.unit[id];
            match declared.get_mut(&name) {
                Some(slot) => *slot = Some(id),
                None => {
                    self.warn(span, Semantic::NotAParameter { what: format!("declaration of '{}'", self.text(name)) })
                }
            }
            if syntax.initializer.is_some() {
                self.report(span, Semantic::IllegalInitializer);
            }
        }
    }
}
