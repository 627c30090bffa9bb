//! Operators on GNU vectors. They work element by element, and a scalar operand stands for every element.

use super::Typed;
use super::binary::Operation;
use crate::ast;
use crate::diagnostics::registry::Semantic;
use crate::sema::builtins::Builtin;
use crate::sema::checker::Checker;
use crate::sema::constant::{self, FloatFormat, Value};
use crate::sema::tree::{BinaryOperator, CastKind, Expr};
use crate::source::Span;
use crate::types::{IntegerFormat, Type, TypeKind};

impl<'a> Checker<'_, 'a> {
    /// The element type and the number of elements.
    pub(in crate::sema) fn vector_shape(&self, ty: Type) -> Option<(Type, u32)> {
        if let TypeKind::Vector { element, count } = self.types().kind(ty) { Some((element, count)) } else { None }
    }

    #[inline(never)]
    pub(super) fn vector_operation(
        &mut self,
        operator: BinaryOperator,
        at: u32,
        left: &'a Expr<'a>,
        right: &'a Expr<'a>,
    ) -> Operation<'a> {
        use BinaryOperator::*;
        let ty = if self.types().is_vector(left.ty) { left.ty } else { right.ty };
        let has_integers =
            |operand: &Expr| self.types().is_integer(self.vector_shape(operand.ty).map_or(operand.ty, |shape| shape.0));
        let is_shift = matches!(operator, ShiftLeft | ShiftRight);
        let needs_integers = is_shift || matches!(operator, Remainder | BitAnd | BitXor | BitOr);
        if needs_integers && !(has_integers(left) && has_integers(right)) {
            return self.invalid_operands(at, left, right);
        }
        let (Some(first), Some(second)) = (self.as_vector(left, ty, is_shift), self.as_vector(right, ty, is_shift))
        else {
            let kind = Semantic::VectorOperands { left: self.show(left.ty), right: self.show(right.ty) };
            return self.fail_between(at, left, right, kind);
        };
        Ok((first, second, if operator.is_comparison() { self.mask_type(ty) } else { ty }))
    }

    /// Makes an operand a vector of type `ty`, unless that would lose part of it.
    fn as_vector(&self, operand: &'a Expr<'a>, ty: Type, is_shift: bool) -> Option<&'a Expr<'a>> {
        let (types, (element, count)) = (self.types(), self.vector_shape(ty)?);
        match self.vector_shape(operand.ty) {
            _ if types.same(operand.ty, ty) => Some(operand),
            Some((_, other)) if types.size_of(operand.ty) != types.size_of(ty) || is_shift && other != count => None,
            Some(_) => Some(self.implicit(CastKind::BitCast, operand, ty)),
            None if is_shift || self.fits_element(operand, element) => {
                Some(self.implicit(CastKind::VectorSplat, self.convert(self.promote(operand), element), ty))
            }
            None => None,
        }
    }

    fn fits_element(&self, scalar: &Expr, element: Type) -> bool {
        let (types, value) = (self.types(), constant::fold(self.unit, scalar));
        let (from, to) = (FloatFormat::of(types, scalar.ty), FloatFormat::of(types, element));
        match (value, from, to) {
            _ if !types.is_real(scalar.ty) => false,
            (Some(Value::Integer(value)), _, None) => types.integer(element).is_some_and(|format| {
                [true, false].into_iter().any(|signed| IntegerFormat { signed, ..format }.holds(value))
            }),
            (Some(Value::Integer(value)), _, Some(to)) => {
                types.integer(scalar.ty).is_some_and(|format| to.truncate(to.nearest(value, format), format) == value)
            }
            (Some(Value::Float(bits)), Some(from), Some(to)) => to.convert(from.convert(bits, to), from) == bits,
            (_, Some(_), None) => false,
            _ => types.size_of(scalar.ty) <= types.size_of(element),
        }
    }

    /// A comparison gives a vector of signed integers, each 0 or -1.
    fn mask_type(&mut self, vector: Type) -> Type {
        let Some((element, count)) = self.vector_shape(vector) else { return vector };
        let signed = match self.types().size_of(element) {
            Some(1) => Type::CHAR,
            Some(2) => Type::SHORT,
            Some(4) => Type::INT,
            Some(8) => Type::LONG,
            _ => Type::INT128,
        };
        self.unit.types.vector_of(signed, count)
    }

    /// `__builtin_convertvector`.
    pub(super) fn convert_vector(
        &mut self,
        vector: &'a ast::Expr<'a>,
        name: &'a ast::TypeName<'a>,
        span: Span,
    ) -> Typed<'a> {
        let (vector, ty) = (self.operand(vector), self.unevaluated_type(name));
        let (vector, ty) = (vector?, ty?.unqualified());
        match (self.vector_shape(vector.ty), self.vector_shape(ty)) {
            (Some((_, from)), Some((_, to))) if from == to => {
                Ok(self.builtin_node(Builtin::ConvertVector, &[vector], ty, span))
            }
            _ => self.bad_argument(vector, "a vector with as many elements as the result"),
        }
    }
}
