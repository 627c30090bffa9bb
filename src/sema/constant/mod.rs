//! Constant expressions (C11 6.6), and the folding beyond them that clang does.
//!
//! One evaluator serves array lengths, initialisers, lowering and warnings. It gives a value only if computing it
//! has no side effects, and it reads `const` objects. Where C asks for a true integer constant expression, `strict`
//! says whether the form is one.

mod arithmetic;
mod builtins;
mod conversion;
mod describe;
mod evaluate;
mod float;
mod objects;
mod strict;
mod value;

pub(super) use describe::describe;
pub(super) use float::{FloatFormat, with_format};
pub(super) use objects::first_non_constant;
pub(super) use strict::is_integer_constant;
pub use value::{Address, Aggregate, Base, Value};

use super::Unit;
use super::tree::{Expr, ExprFlags, Initializer};
use crate::types::Type;
use evaluate::Evaluator;

/// The value of an expression, or of the object that an lvalue designates.
#[inline]
pub fn fold(unit: &Unit, expr: &Expr) -> Option<Value> {
    if expr.is(ExprFlags::RUNTIME) {
        return None;
    }
    Evaluator::new(unit).value(expr).filter(Value::outlives_function)
}

#[inline]
pub fn fold_integer(unit: &Unit, expr: &Expr) -> Option<i128> {
    if expr.is(ExprFlags::RUNTIME) { None } else { Evaluator::new(unit).integer(expr) }
}

/// Whether a scalar is unequal to zero.
#[inline]
pub fn fold_condition(unit: &Unit, expr: &Expr) -> Option<bool> {
    if expr.is(ExprFlags::RUNTIME) { None } else { Evaluator::new(unit).truth(expr) }
}

/// The value that an object of type `ty` starts with.
pub fn fold_initializer(unit: &Unit, ty: Type, initializer: &Initializer) -> Option<Value> {
    Evaluator::new(unit).initializer(ty, initializer)
}

/// A real number, converted to another real type.
pub(super) fn convert(unit: &Unit, value: Value, from: Type, to: Type) -> Option<Value> {
    Evaluator::new(unit).convert(value, from, to)
}

/// One element of a little-endian array of integers. Past the end it is zero.
pub(super) fn element_of(unit: &Unit, bytes: &[u8], element: Type, index: u64) -> i128 {
    if let Some(Value::Integer(value)) = Evaluator::new(unit).decode(bytes, element, index) { value } else { 0 }
}
