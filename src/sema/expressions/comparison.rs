//! The relational and equality operators (C11 6.5.8, 6.5.9).

use super::binary::Operation;
use crate::diagnostics::registry::Semantic;
use crate::sema::checker::{Checked, Checker};
use crate::sema::tree::{BinaryOperator, Expr};
use crate::types::{Class, Type};

impl<'a> Checker<'_, 'a> {
    #[inline(always)]
    pub(super) fn comparison(
        &mut self,
        operator: BinaryOperator,
        at: u32,
        left: &'a Expr<'a>,
        right: &'a Expr<'a>,
    ) -> Operation<'a> {
        let types = self.types();
        let is_equality = matches!(operator, BinaryOperator::Equal | BinaryOperator::NotEqual);
        let is_number = |ty| types.is_real(ty) || is_equality && types.is_complex(ty);
        if is_number(left.ty) && is_number(right.ty) {
            let (left, right, _) = self.balance(left, right);
            return Ok((left, right, Type::INT));
        }
        let common = self.compared_pointer_type(is_equality, at, left, right)?;
        Ok((self.convert(left, common), self.convert(right, common), Type::INT))
    }

    /// The type in which two operands are compared, if they are not both numbers.
    fn compared_pointer_type(&mut self, is_equality: bool, at: u32, left: &Expr, right: &Expr) -> Checked<Type> {
        let types = self.types();
        Ok(match (left.ty.class(), right.ty.class()) {
            (Class::Pointer, _) if is_equality && self.is_null(right) => left.ty,
            (_, Class::Pointer) if is_equality && self.is_null(left) => right.ty,
            (Class::NullPtr, _) if is_equality && self.is_null(right) => left.ty,
            (_, Class::NullPtr) if is_equality && self.is_null(left) => right.ty,
            (Class::Pointer, Class::Pointer) => {
                self.check_compared_pointers(is_equality, at, left, right);
                left.ty
            }
            (Class::Pointer, _) | (_, Class::Pointer) if types.is_integer(left.ty) || types.is_integer(right.ty) => {
                self.pointer_against_integer(is_equality, at, left, right)
            }
            _ => return self.invalid_operands(at, left, right),
        })
    }

    fn check_compared_pointers(&mut self, is_equality: bool, at: u32, first: &Expr, second: &Expr) {
        let types = self.types();
        let (Some(a), Some(b)) = (types.pointee(first.ty), types.pointee(second.ty)) else { return };
        let (are_compatible, has_function) =
            (types.compatible_unqualified(a, b), types.is_function(a) || types.is_function(b));
        let has_void = is_equality && (types.is_void(a) || types.is_void(b));
        if are_compatible && (is_equality || !has_function) || has_void && !has_function {
            return;
        }
        let (left, right) = (self.show(first.ty), self.show(second.ty));
        let kind = match (are_compatible, has_void) {
            (true, _) => Semantic::OrderedFunctionPointers { left, right },
            (false, true) => Semantic::CompareFunctionAndVoid { left, right },
            (false, false) => Semantic::CompareDistinctPointers { left, right },
        };
        self.report_between(at, first, second, kind);
    }

    /// Reports the comparison, and gives the type of the pointer.
    #[cold]
    fn pointer_against_integer(&mut self, is_equality: bool, at: u32, first: &Expr, second: &Expr) -> Type {
        let (left, right) = (self.show(first.ty), self.show(second.ty));
        let (pointer, integer) = if self.types().is_pointer(first.ty) { (first, second) } else { (second, first) };
        let kind = match (is_equality, self.is_null(integer)) {
            (true, _) => Semantic::ComparePointerAndInteger { left, right },
            (false, true) => Semantic::OrderedPointerAndZero { left, right },
            (false, false) => Semantic::OrderedPointerAndInteger { left, right },
        };
        self.report_between(at, first, second, kind);
        pointer.ty
    }
}
