//! Function declarations, `inline` (C11 6.7.4) and function definitions (6.9.1).

use super::Item;
use super::declarators::Place;
use super::parameters::Parameters;
use crate::ast::{self, ArraySize, DerivationKind, SpecifierFlags, StorageClass};
use crate::diagnostics::registry::Semantic;
use crate::lexer::names;
use crate::sema::attributes::Subject;
use crate::sema::checker::{Checked, Checker};
use crate::sema::scope::{Entity, Namespace, ScopeKind};
use crate::sema::statements::Body;
use crate::sema::tree::{Definition, FunctionDefinition};
use crate::sema::{DefinitionState, Flags, Global, GlobalId, Linkage, Local};
use crate::source::Symbol;
use crate::target::Standard;
use crate::types::{SignatureForm, Type};

impl<'a> Checker<'_, 'a> {
    #[inline(never)]
    pub(super) fn declare_function(&mut self, item: &Item<'a>, is_definition: bool) -> Checked<GlobalId> {
        let span = item.name.span;
        match item.specifiers.storage {
            None | Some(StorageClass::Extern) => {}
            Some(StorageClass::Static) if self.scopes.is_file_scope() => {}
            _ => self.warn(item.specifiers.span, Semantic::InvalidStorageClass { place: "on this function" }),
        }
        if self.types().is_variably_modified(item.ty) {
            return self.fail(span, Semantic::VariablyModified { what: "declaration with linkage" });
        } else if item.name.symbol == names::MAIN && !self.unit.dialect.freestanding && self.scopes.is_file_scope() {
            self.check_main(item);
        }
        let earlier = self.scopes.linked(item.name.symbol).map(|id| self.unit[id].flags);
        let id = self.declare_linked(item, Flags::FUNCTION)?;
        let (is_inline, is_extern) = (item.has(SpecifierFlags::INLINE), item.is(StorageClass::Extern));
        let (gnu89_inline, is_file_scope) = (self.unit.dialect.gnu89_inline, self.scopes.is_file_scope());
        let function = &mut self.unit[id];
        let follows_gnu = gnu89_inline || function.is(Flags::GNU_INLINE);
        if follows_gnu && !gnu89_inline && !earlier.is_some_and(|flags| flags.contains(Flags::GNU_INLINE)) {
            function.flags -= Flags::EXTERNALLY_DEFINED;
        }
        if is_definition && follows_gnu && function.is_inline_definition() && !(is_inline && is_extern) {
            // GNU C lets a real definition follow an `extern inline` one.
            function.state = DefinitionState::Declared;
        }
        // 6.7.4p7. GNU89 has it the other way round: only `extern inline` leaves the symbol to another file.
        let defines_symbol = if follows_gnu {
            if is_inline { !is_extern } else { is_definition }
        } else {
            is_file_scope && (is_extern || !is_inline)
        };
        let when = |holds: bool, flag: Flags| if holds { flag } else { Flags::empty() };
        function.flags |= when(is_inline, Flags::INLINE)
            | when(defines_symbol, Flags::EXTERNALLY_DEFINED)
            | when(item.has(SpecifierFlags::NORETURN), Flags::NORETURN);
        Ok(id)
    }

    /// 5.1.2.2.1, with the third and fourth parameters that systems add.
    #[inline(never)]
    fn check_main(&mut self, item: &Item) {
        let (types, span) = (self.types(), item.name.span);
        let Some(&signature) = types.signature(item.ty) else { return };
        let parameters = types.parameters(&signature);
        let is_strings =
            |ty| types.pointee(ty).and_then(|ty| types.pointee(ty)).is_some_and(|ty| types.plain(ty) == Type::CHAR);
        let wanted = match parameters {
            _ if item.has(SpecifierFlags::INLINE) => "not be inline",
            _ if !signature.has_prototype() || parameters.iter().any(|ty| ty.is_error()) => "",
            [_, _, _, _, ..] => "have at most three parameters",
            [count, ..] if types.plain(*count) != Type::INT => "have a first parameter of type 'int'",
            [_, rest @ ..] if !rest.iter().all(|&ty| is_strings(ty)) => {
                "have parameters of type 'char **' after the first"
            }
            _ => "",
        };
        if !wanted.is_empty() {
            self.report(span, Semantic::InvalidMain { wanted });
        } else if types.plain(signature.result) != Type::INT {
            self.report(item.specifiers.span, Semantic::MainResult);
        } else if item.is(StorageClass::Static) || parameters.len() == 1 && signature.has_prototype() {
            let what = if item.is(StorageClass::Static) { "be static" } else { "have only one parameter" };
            self.report(span, Semantic::UnusualMain { what });
        }
    }

    #[inline(never)]
    pub(super) fn function_definition(&mut self, syntax: &'a ast::FunctionDefinition<'a>) {
        let (specifiers, declarator) = (syntax.specifiers, syntax.declarator);
        let Some(name) = declarator.name else { return };
        self.declaring = [specifiers.attributes, declarator.attributes];
        let base = self.specified_type(specifiers, declarator);
        if matches!(specifiers.ty, ast::TypeSpecifier::Inferred) {
            self.report(name.span, Semantic::CannotInfer);
        }
        let result = self.derived_type(base, specifiers, declarator, 1, Place::Fixed);
        let result = self.valid_result(result, declarator.derivations[0].span).unwrap_or(Type::ERROR);
        // The function's name goes in the file's scope, so that of the parameters is set aside meanwhile.
        self.scopes.enter(ScopeKind::Prototype);
        let (parameters, sizes) = self.with_sizes(|this| this.defined_parameters(syntax));
        let bindings = self.arena.alloc_slice_fill_iter(self.scopes.bindings_here());
        self.scopes.leave_unrecorded();
        let ty = self.defined_type(name.symbol, result, &parameters);
        let item = self.item(name, ty, specifiers, declarator, Subject::FUNCTION);
        let id = self.declare_definition(&item);
        let result = self.defined_result(result, name);
        self.body = Body::of_function(id, &self.unit[id], result, parameters.ids.last().copied());
        self.body.floating = self.file.pragmas.floating;
        self.body.floating.accesses_environment |= self.unit.dialect.trapping_math;
        self.scopes.enter(ScopeKind::Function);
        for binding in bindings {
            if matches!(binding.entity, Entity::Local(_)) {
                self.check_shadowing(binding.name, binding.span);
            }
            self.scopes.bind(binding.name, binding.span, binding.entity);
        }
        let body = self.function_body(syntax.body);
        self.leave_scope(syntax.span, name.symbol);
        self.unit.floating = self.body.floating;
        let parameters = self.arena.alloc_slice_copy(&parameters.ids);
        let definition = FunctionDefinition { id, ty: item.ty, parameters, sizes, body, span: syntax.span };
        self.definitions.push(Definition::Function(self.arena.alloc(definition)));
    }

    /// A definition that clashes with an earlier declaration gets a function of its own, so its body is still checked.
    fn declare_definition(&mut self, item: &Item<'a>) -> GlobalId {
        let name = item.name;
        let has_prototype =
            |id: GlobalId| self.types().signature(self.unit[id].ty).is_some_and(|signature| signature.has_prototype());
        let is_announced = self.scopes.linked(name.symbol).is_some_and(has_prototype);
        let defined = self.declare_function(item, true).and_then(|id| self.define(id, item).map(|()| id));
        let Ok(id) = defined else {
            return self.unit.add_global(Global::new(
                name.symbol,
                name.span,
                item.ty,
                Linkage::External,
                Flags::FUNCTION | Flags::INVALID,
            ));
        };
        self.check_section_type(id);
        if !is_announced
            && self.unit[id].linkage == Linkage::External
            && name.symbol != names::MAIN
            && !self.unit[id].is(Flags::INLINE)
        {
            self.warn(name.span, Semantic::MissingPrototype { name: self.text(name.symbol) });
        }
        id
    }

    /// 6.9.1p3.
    fn defined_result(&mut self, result: Type, name: ast::Name) -> Type {
        let is_valid = self.types().is_void(result)
            || self.require_complete(result, name.span, |ty| Semantic::IncompleteResult { ty }).is_ok();
        if is_valid { result.unqualified() } else { Type::ERROR }
    }

    /// 6.9.1p5-7.
    fn defined_parameters(&mut self, syntax: &'a ast::FunctionDefinition<'a>) -> Parameters {
        let derivation = &syntax.declarator.derivations[0];
        let mut parameters = match derivation.kind {
            DerivationKind::OldStyle(names @ [_, ..]) => {
                self.warn(syntax.declarator.span, Semantic::OldStyleDefinition);
                self.old_style_parameters(names, syntax.parameter_declarations)
            }
            _ => self.parameters(derivation),
        };
        if parameters.form == SignatureForm::Unspecified {
            parameters.form = SignatureForm::OldStyle;
        }
        if let DerivationKind::Prototype { parameters, .. } = derivation.kind {
            let mut derivations = parameters.iter().flat_map(|parameter| parameter.declarator.derivations);
            if let Some(star) =
                derivations.find(|it| matches!(it.kind, DerivationKind::Array { size: ArraySize::Star, .. }))
            {
                self.report(star.span, Semantic::ArrayModifier { what: "'*'" });
            }
        }
        for &id in &parameters.ids {
            let Local { name, span, ty, .. } = self.unit[id];
            if self.require_complete(ty, span, |ty| Semantic::IncompleteVariable { ty }).is_err() {
                self.unit[id].ty = Type::ERROR;
            } else if name == Symbol::EMPTY && !ty.is_error() && !self.is_at_least(Standard::C23) {
                self.warn(span, Semantic::UnnamedParameter);
            }
        }
        parameters
    }

    /// GNU C lets a prototype govern an old-style definition even where it names the types before promotion.
    fn defined_type(&mut self, name: Symbol, result: Type, parameters: &Parameters) -> Type {
        let types = self.types();
        if parameters.form == SignatureForm::OldStyle
            && let Some(Entity::Global(_, earlier)) = self.scopes.entity(name, Namespace::Ordinary)
            && let Some(prototype) = types.signature(earlier).filter(|signature| signature.has_prototype())
            && types.compatible(prototype.result, result)
            && types.parameters(prototype).len() == parameters.ids.len()
        {
            let agrees = |(index, &ty): (usize, &Type)| {
                [parameters.types[index], self.unit[parameters.ids[index]].ty]
                    .iter()
                    .any(|&own| types.compatible_unqualified(ty, own))
            };
            if types.parameters(prototype).iter().enumerate().all(agrees) {
                return earlier;
            }
        }
        self.unit.types.function(result, &parameters.types, parameters.form)
    }
}
