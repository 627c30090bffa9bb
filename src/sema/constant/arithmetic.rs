//! The operators, on values.

use super::evaluate::Evaluator;
use super::{Address, Aggregate, Base, FloatFormat, Value};
use crate::sema::builtins::FloatClass;
use crate::sema::tree::BinaryOperator::{self, *};
use crate::sema::tree::Run;
use crate::types::{IntegerFormat, Type, TypeKind};

/// A value and its type.
type Operand = (Value, Type);

impl Evaluator<'_> {
    /// `-value`, or `~value` if `is_complement`.
    pub fn negate(&self, value: Value, ty: Type, is_complement: bool) -> Option<Value> {
        match value {
            Value::Integer(value) => Some(Value::Integer(self.types.integer(ty)?.wrap(if is_complement {
                !value
            } else {
                value.wrapping_neg()
            }))),
            Value::Float(bits) => Some(Value::Float(bits ^ FloatFormat::of(self.types, ty)?.sign_bit())),
            _ if self.types.is_vector(ty) => {
                let element = self.types.element(ty)?;
                self.lanes(ty, |lane| self.negate(self.element(&value, element, lane)?, element, is_complement))
            }
            _ => {
                let ((real, imaginary), part) = (value.parts()?, self.types.element(ty)?);
                let real = if is_complement { real } else { self.negate(real, part, false)? };
                Some(Value::complex(real, self.negate(imaginary, part, false)?))
            }
        }
    }

    /// Builds a vector from the value of each lane.
    pub fn lanes(&self, ty: Type, mut lane: impl FnMut(u64) -> Option<Value>) -> Option<Value> {
        let TypeKind::Vector { count, .. } = self.types.kind(ty) else { return None };
        let runs = (0..count.into()).map(|start| Some(Run { start, count: 1, value: lane(start)? }));
        Some(Value::aggregate(Aggregate::Elements(runs.collect::<Option<_>>()?)))
    }

    pub fn operate(&self, operator: BinaryOperator, left: Operand, right: Operand, ty: Type) -> Option<Value> {
        match (&left.0, &right.0, self.types.integer(left.1)) {
            (&Value::Integer(a), &Value::Integer(b), Some(format)) if !self.types.is_pointer(right.1) => {
                integer_operation(operator, a, b, format).map(Value::Integer)
            }
            (&Value::Float(a), &Value::Float(b), _) => {
                let format = FloatFormat::of(self.types, left.1)?;
                match operator.is_comparison() {
                    true => Some(Value::of_bool(operator.holds_for(format.compare(a, b)))),
                    false => format.operate(operator, a, b).map(Value::Float),
                }
            }
            _ if self.types.is_vector(left.1) => self.vector_operation(operator, &left, &right, ty),
            (Value::Aggregate(_), ..) | (_, Value::Aggregate(_), _) => self.complex_operation(operator, left, right),
            _ if operator.is_comparison() => self.compare_pointers(operator, &left.0, &right.0).map(Value::of_bool),
            _ => self.pointer_operation(operator, left, right),
        }
    }

    fn vector_operation(&self, operator: BinaryOperator, left: &Operand, right: &Operand, ty: Type) -> Option<Value> {
        let (left_element, right_element) = (self.types.element(left.1)?, self.types.element(right.1)?);
        self.lanes(ty, |lane| {
            let (a, b) = (self.element(&left.0, left_element, lane)?, self.element(&right.0, right_element, lane)?);
            match self.operate(operator, (a, left_element), (b, right_element), left_element)? {
                Value::Integer(truth) if operator.is_comparison() => Some(Value::Integer(-truth)),
                value => Some(value),
            }
        })
    }

    /// Arithmetic on pointers, and on the integers that addresses were cast to.
    fn pointer_operation(&self, operator: BinaryOperator, left: Operand, right: Operand) -> Option<Value> {
        let stride = |ty| self.types.pointee(ty).map_or(Some(1), |pointee| self.types.size_of(pointee));
        let step = |count: i128, ty| Some((count as i64).wrapping_mul(stride(ty)? as i64));
        let right_is_pointer = self.types.is_pointer(right.1);
        let distance = match (operator, left.0, right.0) {
            (Add, pointer, Value::Integer(count)) if !right_is_pointer => {
                return pointer.offset_by(step(count, left.1)?);
            }
            (Add, Value::Integer(count), pointer) if !self.types.is_pointer(left.1) => {
                return pointer.offset_by(step(count, right.1)?);
            }
            (Subtract, pointer, Value::Integer(count)) if !right_is_pointer => {
                return pointer.offset_by(step(count, left.1)?.wrapping_neg());
            }
            (Subtract, Value::Integer(a), Value::Integer(b)) => (a as i64).wrapping_sub(b as i64),
            (Subtract, Value::Address(a), Value::Address(b)) if a.base == b.base => a.offset.wrapping_sub(b.offset),
            (Subtract, Value::Address(a), Value::Address(b)) => {
                let (Base::Label(_, first), Base::Label(_, second)) = (a.base, b.base) else { return None };
                return (a.offset == b.offset && stride(left.1)? == 1).then_some(Value::LabelDifference(first, second));
            }
            _ => return None,
        };
        let count = distance.checked_div(stride(left.1)? as i64)?.into();
        Some(Value::Integer(self.types.integer(left.1).map_or(count, |format| format.wrap(count))))
    }

    fn compare_pointers(&self, operator: BinaryOperator, left: &Value, right: &Value) -> Option<bool> {
        let are_distinct = match (left, right) {
            (Value::Integer(a), Value::Integer(b)) => return Some(operator.holds_for(Some(a.cmp(b)))),
            (Value::Address(a), Value::Address(b)) if a.base == b.base => {
                return Some(operator.holds_for(Some(a.offset.cmp(&b.offset))));
            }
            (Value::Address(a), Value::Address(b)) => self.are_distinct(*a, *b),
            (Value::Address(address), Value::Integer(0)) | (Value::Integer(0), Value::Address(address)) => {
                !self.is_weak(address.base)
            }
            _ => false,
        };
        (are_distinct && matches!(operator, Equal | NotEqual)).then_some(operator == NotEqual)
    }

    /// Two objects may be adjacent and two strings may overlap (6.5.9p6, 6.4.5p7), so not all addresses differ.
    fn are_distinct(&self, a: Address, b: Address) -> bool {
        let is_inside = |address: Address| {
            let size = self.type_of(address.base).and_then(|ty| self.types.size_of(ty));
            !self.is_weak(address.base) && size.map_or(address.offset == 0, |size| (address.offset as u64) < size)
        };
        let may_coincide =
            matches!((a.base, b.base), (Base::String(_), Base::String(_)) | (Base::Label(..), Base::Label(..)));
        is_inside(a) && is_inside(b) && !may_coincide
    }

    /// C11 G.5: a real operand is not given an imaginary part of zero, which could turn an infinity into a NaN.
    fn complex_operation(&self, operator: BinaryOperator, left: Operand, right: Operand) -> Option<Value> {
        let part = self.types.element(left.1).or(self.types.element(right.1))?;
        let split = |value: Value| value.parts().map_or((value, None), |(real, imaginary)| (real, Some(imaginary)));
        let ((a, b), (c, d)) = (split(left.0), split(right.0));
        let apply = |operator, x: &Value, y: &Value| self.operate(operator, (x.clone(), part), (y.clone(), part), part);
        let zero = || self.zero(part);
        let (real, imaginary) = match (operator, b, d) {
            (Equal | NotEqual, b, d) => {
                let (b, d) = (b.unwrap_or_else(zero), d.unwrap_or_else(zero));
                let are_equal =
                    [apply(Equal, &a, &c)?, apply(Equal, &b, &d)?] == [Value::Integer(1), Value::Integer(1)];
                return Some(Value::of_bool(are_equal == (operator == Equal)));
            }
            (Add | Subtract, Some(b), Some(d)) => (apply(operator, &a, &c)?, apply(operator, &b, &d)?),
            (Add | Subtract, Some(imaginary), None) | (Add, None, Some(imaginary)) => {
                (apply(operator, &a, &c)?, imaginary)
            }
            (Subtract, None, Some(d)) => (apply(operator, &a, &c)?, self.negate(d, part, false)?),
            (Multiply | Divide, Some(b), None) => (apply(operator, &a, &c)?, apply(operator, &b, &c)?),
            (Multiply, None, Some(d)) => (apply(operator, &a, &c)?, apply(operator, &a, &d)?),
            (Multiply, Some(b), Some(d)) => self.complex_product([a, b, c, d], part)?,
            (Divide, b, Some(d)) => self.complex_quotient([a, b.unwrap_or_else(zero), c, d], part)?,
            _ => return None,
        };
        Some(Value::complex(real, imaginary))
    }

    /// `(a + bi)(c + di)`. Recovering an infinity from two NaNs (G.5.1p6) is left to run time.
    fn complex_product(&self, [a, b, c, d]: [Value; 4], part: Type) -> Option<(Value, Value)> {
        let apply = |operator, x: &Value, y: &Value| self.operate(operator, (x.clone(), part), (y.clone(), part), part);
        let real = apply(Subtract, &apply(Multiply, &a, &c)?, &apply(Multiply, &b, &d)?)?;
        let imaginary = apply(Add, &apply(Multiply, &a, &d)?, &apply(Multiply, &b, &c)?)?;
        match (&real, &imaginary, FloatFormat::of(self.types, part)) {
            (&Value::Float(x), &Value::Float(y), Some(format))
                if format.is(FloatClass::IsNan, x) && format.is(FloatClass::IsNan, y) =>
            {
                None
            }
            _ => Some((real, imaginary)),
        }
    }

    /// `(a + bi) / (c + di)`. A floating divisor is first scaled to near 1, so that its square cannot overflow.
    fn complex_quotient(&self, [a, b, c, d]: [Value; 4], part: Type) -> Option<(Value, Value)> {
        let apply = |operator, x: &Value, y: &Value| self.operate(operator, (x.clone(), part), (y.clone(), part), part);
        let format = FloatFormat::of(self.types, part);
        let exponent = |value: &Value| if let Value::Float(bits) = *value { format?.exponent(bits) } else { None };
        let shift = exponent(&c).max(exponent(&d)).unwrap_or(0);
        let scale = |value: Value| match (&value, format) {
            (&Value::Float(bits), Some(format)) => Value::Float(format.scale(bits, -shift)),
            _ => value,
        };
        let (c, d) = (scale(c), scale(d));
        let norm = apply(Add, &apply(Multiply, &c, &c)?, &apply(Multiply, &d, &d)?)?;
        self.is_true(&norm, part).filter(|&is_nonzero| is_nonzero)?;
        let (real, imaginary) = self.complex_product([a, b, c, self.negate(d, part, false)?], part)?;
        Some((scale(apply(Divide, &real, &norm)?), scale(apply(Divide, &imaginary, &norm)?)))
    }
}

/// Overflow wraps. Only division by zero has no value.
fn integer_operation(operator: BinaryOperator, a: i128, b: i128, format: IntegerFormat) -> Option<i128> {
    let (unsigned_a, unsigned_b) = (a as u128, b as u128);
    Some(format.wrap(match operator {
        Add => a.wrapping_add(b),
        Subtract => a.wrapping_sub(b),
        Multiply => a.wrapping_mul(b),
        Divide | Remainder if b == 0 => return None,
        Divide if format.signed => a.wrapping_div(b),
        Divide => (unsigned_a / unsigned_b) as i128,
        Remainder if format.signed => a.wrapping_rem(b),
        Remainder => (unsigned_a % unsigned_b) as i128,
        BitAnd => a & b,
        BitXor => a ^ b,
        BitOr => a | b,
        // As in clang, a negative count shifts the other way and a large one is cut to the width.
        ShiftLeft | ShiftRight => match b.unsigned_abs().min(u128::from(format.bits) - 1) {
            count if (operator == ShiftLeft) == (b >= 0) => a << count,
            count if format.signed => a >> count,
            count => (unsigned_a >> count) as i128,
        },
        _ => {
            return Some(
                operator.holds_for(Some(if format.signed { a.cmp(&b) } else { unsigned_a.cmp(&unsigned_b) })).into(),
            );
        }
    }))
}
