//! The types that declarators derive (C11 6.7.6): pointers, arrays and functions.

use crate::ast::{self, ArraySize, DerivationKind};
use crate::diagnostics::registry::Semantic;
use crate::sema::checker::{Checked, Checker, Reported};
use crate::sema::constant::{fold_integer, is_integer_constant};
use crate::sema::scope::ScopeKind;
use crate::sema::tree::VlaSize;
use crate::source::{Span, Symbol};
use crate::target::Standard;
use crate::types::{Class, Length, MAX_OBJECT_SIZE, MAX_TYPE_DEPTH, Type};

/// Where a declarator stands, as far as that changes what its arrays may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    Ordinary,
    /// A variable length is not allowed here, so as in GCC any length that folds is taken as constant.
    Fixed,
    Parameter,
}

impl<'a> Checker<'_, 'a> {
    /// What is wrong gives the error type.
    #[inline(always)]
    pub(super) fn declared_type(
        &mut self,
        base: Type,
        specifiers: &ast::Specifiers<'a>,
        declarator: &ast::Declarator<'a>,
        place: Place,
    ) -> Type {
        // Most declarators add nothing to the type, or one `*`.
        let is_plain = specifiers.attributes.is_empty() && !declarator.has_attributes() && !declarator.is_invalid;
        match *declarator.derivations {
            [] if is_plain => base,
            [ast::Derivation { kind: DerivationKind::Pointer { qualifiers, .. }, span }] if is_plain => {
                self.pointer_type(base, qualifiers, span)
            }
            _ => self.derived_type(base, specifiers, declarator, 0, place),
        }
    }

    /// 6.7.6.1.
    fn pointer_type(&mut self, pointee: Type, qualifiers: ast::Qualifiers, span: Span) -> Type {
        let pointer = self.unit.types.pointer_to(pointee);
        self.within_depth(pointer, span)
            .and_then(|pointer| self.qualified(pointer, qualifiers, span))
            .unwrap_or(Type::ERROR)
    }

    /// Leaves out the `skipped` outermost derivations.
    #[inline(never)]
    pub(super) fn derived_type(
        &mut self,
        base: Type,
        specifiers: &ast::Specifiers<'a>,
        declarator: &ast::Declarator<'a>,
        skipped: usize,
        place: Place,
    ) -> Type {
        let mut ty = self.reshaped(base, specifiers.attributes).unwrap_or(Type::ERROR);
        let first_size = self.sizes.len();
        for (index, derivation) in declarator.derivations.iter().enumerate().skip(skipped).rev() {
            let derived = self.derive(ty, derivation, place, index == 0);
            ty = derived.and_then(|ty| self.within_depth(ty, derivation.span)).unwrap_or(Type::ERROR);
        }
        // The type is built from the inside out, but its lengths are computed from left to right.
        self.sizes[first_size..].reverse();
        if declarator.is_invalid {
            Type::ERROR
        } else {
            self.reshaped(ty, declarator.attributes).unwrap_or(Type::ERROR)
        }
    }

    #[inline(always)]
    pub(super) fn within_depth(&mut self, ty: Type, span: Span) -> Checked<Type> {
        if self.types().depth(ty) <= MAX_TYPE_DEPTH {
            Ok(ty)
        } else {
            self.fail(span, Semantic::TypeTooDeep { limit: MAX_TYPE_DEPTH })
        }
    }

    #[inline]
    fn derive(
        &mut self,
        inner: Type,
        derivation: &ast::Derivation<'a>,
        place: Place,
        is_outermost: bool,
    ) -> Checked<Type> {
        let span = derivation.span;
        match derivation.kind {
            DerivationKind::Pointer { qualifiers, attributes } => {
                let pointer = self.pointer_type(inner, qualifiers, span);
                self.reshaped(pointer, attributes).and(Ok(pointer))
            }
            DerivationKind::Array { size, qualifiers, is_static } => {
                if (is_static || !qualifiers.is_empty()) && !(place == Place::Parameter && is_outermost) {
                    return self.fail(
                        span,
                        Semantic::ArrayModifier { what: if is_static { "'static'" } else { "type qualifier" } },
                    );
                }
                let length = self.array_length(size, place, span)?;
                self.array_type(inner, length, span)
            }
            DerivationKind::Prototype { .. } | DerivationKind::OldStyle(_) => self.function_type(inner, derivation),
        }
    }

    /// 6.7.6.2p1.
    #[inline(never)]
    pub fn array_type(&mut self, element: Type, length: Length, span: Span) -> Checked<Type> {
        if self.types().is_function(element) {
            return self.fail(span, Semantic::ArrayOfFunctions { ty: self.show(element) });
        }
        self.require_complete(element, span, |ty| Semantic::IncompleteElement { ty })?;
        let types = self.types();
        let (stride, align) = (types.size_of(element).unwrap_or(0), types.align_of(element));
        if stride % u64::from(align) != 0 {
            return self.fail(span, Semantic::OveralignedElement { ty: self.show(element), size: stride, align });
        } else if matches!(length, Length::Fixed(count) if count.saturating_mul(stride.max(1)) >= MAX_OBJECT_SIZE) {
            return self.fail(span, Semantic::TooLarge { what: "array", limit: MAX_OBJECT_SIZE });
        } else if types.record(element).is_some_and(|id| types[id].has_flexible_array) {
            self.warn(span, Semantic::NestedFlexibleArray { ty: self.show(element) });
        }
        Ok(self.unit.types.array_of(element, length))
    }

    #[inline(never)]
    fn array_length(&mut self, size: ArraySize<'a>, place: Place, span: Span) -> Checked<Length> {
        let size = match size {
            ArraySize::Unspecified => return Ok(Length::Unknown),
            ArraySize::Star if place == Place::Parameter => {
                return Ok(Length::Variable(self.unit.types.add_variable_length()));
            }
            ArraySize::Star => return self.fail(span, Semantic::ArrayModifier { what: "'*'" }),
            ArraySize::Expr(size) => size,
        };
        // Even under `sizeof`, a length may be computed.
        let outer = std::mem::replace(&mut self.is_unevaluated, false);
        let value = self.operand(size);
        self.is_unevaluated = outer;
        let value = value?;
        if !self.types().is_integer(value.ty) {
            return self.fail(size.span, Semantic::ArraySizeNotInteger { ty: self.show(value.ty) });
        }
        let mut constant = is_integer_constant(self.unit, value);
        if constant.is_none() && (place == Place::Fixed || self.scopes.is_file_scope()) {
            constant = fold_integer(self.unit, value).inspect(|_| self.warn(size.span, Semantic::FoldedArraySize));
        }
        match constant {
            Some(..0) if self.types().is_signed(value.ty) => self.fail(size.span, Semantic::NegativeArraySize),
            Some(count) => {
                if count == 0 {
                    self.warn(size.span, Semantic::ZeroArraySize);
                }
                Ok(Length::Fixed(u64::try_from(count).unwrap_or(u64::MAX)))
            }
            None => {
                let is_standard = self.is_at_least(Standard::C99);
                self.warn(
                    size.span,
                    if is_standard { Semantic::VariableLengthArray } else { Semantic::VariableLengthArrayInC89 },
                );
                let id = self.unit.types.add_variable_length();
                self.sizes.push(VlaSize { id: Some(id), value });
                Ok(Length::Variable(id))
            }
        }
    }

    /// A function declarator that is not that of a definition: its parameters end with it.
    #[inline(never)]
    fn function_type(&mut self, result: Type, derivation: &ast::Derivation<'a>) -> Checked<Type> {
        if let DerivationKind::OldStyle([first, ..]) = derivation.kind {
            return self.fail(first.span, Semantic::IdentifierListInDeclaration);
        }
        let (first_local, first_size) = (self.unit.locals.len(), self.sizes.len());
        self.scopes.enter(ScopeKind::Prototype);
        let parameters = self.parameters(derivation);
        self.leave_scope(derivation.span, Symbol::EMPTY);
        self.unit.locals.truncate(first_local);
        self.sizes.truncate(first_size);
        let result = self.valid_result(result, derivation.span)?;
        Ok(self.unit.types.function(result, &parameters.types, parameters.form))
    }

    /// 6.7.6.3p1.
    pub(super) fn valid_result(&mut self, result: Type, span: Span) -> Checked<Type> {
        let what = match result.class() {
            Class::Error => return Err(Reported),
            Class::Array => "array",
            Class::Function => "function",
            class => {
                if !result.qualifiers().is_empty() && self.types().typedef(result).is_none() && class != Class::Void {
                    self.warn(span, Semantic::QualifiedResult { qualifiers: result.qualifiers().spelling() });
                }
                return Ok(result);
            }
        };
        self.fail(span, Semantic::InvalidResult { what, ty: self.show(result) })
    }
}
