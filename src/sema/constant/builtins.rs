//! The builtins and library functions that fold when their arguments do.

use std::cmp::Ordering;

use super::evaluate::Evaluator;
use super::{Address, Base, FloatFormat, Value};
use crate::sema::builtins::{Builtin, FloatClass, FloatComparison, MathFunction, StringFunction};
use crate::sema::tree::{BuiltinCall, CastKind, Expr, ExprKind, UnaryOperator};
use crate::types::Type;

/// Atomic operations on objects up to this size need no lock on any supported machine.
const MAX_LOCK_FREE_SIZE: i128 = 8;

impl Evaluator<'_> {
    pub fn builtin(&mut self, call: &BuiltinCall, ty: Type) -> Option<Value> {
        use Builtin::*;
        match (call.builtin, call.arguments) {
            (Expect | Unpredictable, [value, ..]) => self.value(value),
            (ConstantP, [operand]) => Some(Value::of_bool(self.is_known(operand))),
            (ObjectSize, [pointer, kind]) => self.object_size(pointer, kind).map(|size| Value::Integer(size.into())),
            (IsLockFree | AlwaysLockFree, [size, ..]) => {
                let size = self.integer(size)?;
                let is_lock_free = (1..=MAX_LOCK_FREE_SIZE).contains(&size) && size.count_ones() == 1;
                (is_lock_free || call.builtin == AlwaysLockFree).then_some(Value::of_bool(is_lock_free))
            }
            (Foldable(function), arguments) => self.string_function(function, arguments),
            (Complex, [real, imaginary]) => Some(Value::complex(self.value(real)?, self.value(imaginary)?)),
            (ConvertVector, [vector]) => {
                let (value, from, to) = (self.value(vector)?, self.types.element(vector.ty)?, self.types.element(ty)?);
                self.lanes(ty, |lane| self.convert(self.element(&value, from, lane)?, from, to))
            }
            (Infinity, _) => Some(Value::Float(FloatFormat::of(self.types, ty)?.infinity())),
            (Nan { is_signalling }, [payload]) => {
                let payload = nan_payload(&self.string(payload)?)?;
                Some(Value::Float(FloatFormat::of(self.types, ty)?.nan(payload, is_signalling)))
            }
            (Math(_) | Classify(_) | FpClassify | Compare(_), _) => self.float_function(call),
            (_, [operand, rest @ ..]) if self.types.is_integer(operand.ty) => {
                let result = self.bit_function(call.builtin, operand, rest.first().copied())?;
                Some(Value::Integer(self.types.integer(ty)?.wrap(result as i128)))
            }
            _ => None,
        }
    }

    /// `__builtin_constant_p`: a number, or the start of a string literal.
    fn is_known(&mut self, operand: &Expr) -> bool {
        match self.value(operand) {
            Some(Value::Address(address)) => matches!(address, Address { base: Base::String(_), offset: 0 }),
            Some(_) => self.types.is_scalar(operand.ty),
            None => false,
        }
    }

    /// The bytes from `pointer` to the end of its object or, if the low bit of `kind` is set, of its member.
    fn object_size(&mut self, pointer: &Expr, kind: &Expr) -> Option<u64> {
        let kind = self.integer(kind)?;
        if pointer.has_side_effects() {
            return Some(if kind & 2 == 0 { u64::MAX } else { 0 });
        }
        let Value::Address(address) = self.value(pointer)? else { return None };
        let mut end = self.types.size_of(self.type_of(address.base)?)? as i64;
        if kind & 1 != 0
            && let Some(part) = self.enclosing_part(pointer)
            && let (Some(Value::Address(start)), Some(size)) = (self.address(part), self.types.size_of(part.ty))
        {
            end = end.min(start.offset.saturating_add(size as i64));
        }
        Some(if (0..end).contains(&address.offset) { (end - address.offset) as u64 } else { 0 })
    }

    /// The innermost member or array that a pointer was made from.
    fn enclosing_part<'e>(&self, pointer: &'e Expr<'e>) -> Option<&'e Expr<'e>> {
        match pointer.kind {
            ExprKind::Cast { kind: CastKind::ArrayToPointer, operand, .. } => Some(operand),
            ExprKind::Cast { operand, .. } | ExprKind::Binary { left: operand, .. } => self.enclosing_part(operand),
            ExprKind::Unary { operator: UnaryOperator::AddressOf, operand } => match operand.kind {
                ExprKind::Subscript { base, .. } => self.enclosing_part(base),
                _ => Some(operand),
            },
            _ => None,
        }
    }

    fn bit_function(&mut self, builtin: Builtin, operand: &Expr, second: Option<&Expr>) -> Option<u128> {
        let (value, width) = (self.integer(operand)?, u32::from(self.types.integer(operand.ty)?.bits));
        let spare = 128 - width;
        let bits = (value as u128) << spare >> spare;
        Some(match builtin {
            Builtin::CountLeadingZeros | Builtin::CountTrailingZeros if bits == 0 => self.integer(second?)? as u128,
            Builtin::CountLeadingZeros => (bits.leading_zeros() - spare).into(),
            Builtin::CountTrailingZeros => bits.trailing_zeros().into(),
            Builtin::CountRedundantSignBits => ((value ^ (value >> 127)).leading_zeros() - spare - 1).into(),
            Builtin::FindFirstSet => if bits == 0 { 0 } else { bits.trailing_zeros() + 1 }.into(),
            Builtin::PopCount => bits.count_ones().into(),
            Builtin::Parity => (bits.count_ones() % 2).into(),
            Builtin::ByteSwap => bits.swap_bytes() >> spare,
            Builtin::BitReverse => bits.reverse_bits() >> spare,
            Builtin::Abs => value.unsigned_abs(),
            Builtin::RotateLeft | Builtin::RotateRight => {
                let amount = self.integer(second?)? as u32 % width;
                let left = if builtin == Builtin::RotateLeft { amount } else { (width - amount) % width };
                bits << left | bits >> (width - left)
            }
            _ => return None,
        })
    }

    fn float(&mut self, expr: &Expr) -> Option<u128> {
        if let Value::Float(bits) = self.value(expr)? { Some(bits) } else { None }
    }

    fn float_function(&mut self, call: &BuiltinCall) -> Option<Value> {
        let (first, last) = (*call.arguments.first()?, *call.arguments.last()?);
        let (format, value) = (FloatFormat::of(self.types, last.ty)?, self.float(last)?);
        let (is, sign) = (|class| format.is(class, value), format.sign_bit());
        Some(match call.builtin {
            Builtin::Math(MathFunction::Fabs) => Value::Float(value & !sign),
            Builtin::Math(MathFunction::Copysign) => Value::Float(self.float(first)? & !sign | value & sign),
            Builtin::Math(function @ (MathFunction::Fmax | MathFunction::Fmin)) => {
                let other = self.float(first)?;
                let takes_other = match format.compare(other, value) {
                    None => is(FloatClass::IsNan),
                    Some(Ordering::Equal) => (other & sign == 0) == (function == MathFunction::Fmax),
                    Some(order) => order.is_gt() == (function == MathFunction::Fmax),
                };
                Value::Float(if takes_other { other } else { value })
            }
            Builtin::Classify(FloatClass::InfinitySign) if is(FloatClass::IsInfinite) && value & sign != 0 => {
                Value::Integer(-1)
            }
            Builtin::Classify(class) => Value::of_bool(is(class)),
            Builtin::FpClassify => {
                let classes = [FloatClass::IsNan, FloatClass::IsInfinite, FloatClass::IsNormal];
                let index = classes.into_iter().position(is).unwrap_or(if format.is_zero(value) { 4 } else { 3 });
                self.value(call.arguments[index])?
            }
            Builtin::Compare(comparison) => Value::of_bool(format.compare(self.float(first)?, value).map_or(
                comparison == FloatComparison::Unordered,
                |order| match comparison {
                    FloatComparison::Greater => order.is_gt(),
                    FloatComparison::GreaterEqual => order.is_ge(),
                    FloatComparison::Less => order.is_lt(),
                    FloatComparison::LessEqual => order.is_le(),
                    FloatComparison::LessGreater => order.is_ne(),
                    FloatComparison::Unordered => false,
                },
            )),
            _ => return None,
        })
    }

    /// One byte of a constant array of any character type.
    fn byte(&self, pointer: &Value, index: usize) -> Option<u8> {
        let address = pointer.clone().offset_by(index as i64)?;
        let value = [Type::CHAR, Type::UNSIGNED_CHAR, Type::SIGNED_CHAR].iter().find_map(|&ty| self.read(&address, ty));
        if let Value::Integer(byte) = value? { Some(byte as u8) } else { None }
    }

    /// The bytes before the null of a constant string.
    fn string(&mut self, pointer: &Expr) -> Option<Vec<u8>> {
        let pointer = self.value(pointer)?;
        (0..).map(|index| self.byte(&pointer, index)).take_while(|&byte| byte != Some(0)).collect()
    }

    fn string_function(&mut self, function: StringFunction, arguments: &[&Expr]) -> Option<Value> {
        use StringFunction::*;
        let (first, limit) = (self.value(arguments.first()?)?, arguments.get(2));
        let limit = limit.map_or(Some(usize::MAX), |limit| Some(self.integer(limit)? as usize))?;
        let stops_at_null = !matches!(function, Memcmp | Memchr);
        if function == Strlen {
            return Some(Value::Integer(self.string(arguments[0])?.len() as i128));
        }
        let second = self.value(arguments.get(1)?)?;
        for index in 0..limit {
            let byte = self.byte(&first, index)?;
            match (function, &second) {
                (Strchr | Memchr, &Value::Integer(wanted)) if byte == wanted as u8 => {
                    return first.offset_by(index as i64);
                }
                (Strchr | Memchr, Value::Integer(_)) => {}
                _ => match byte.cmp(&self.byte(&second, index)?) {
                    Ordering::Equal => {}
                    order => return Some(Value::Integer(order as i128)),
                },
            }
            if byte == 0 && stops_at_null {
                break;
            }
        }
        Some(Value::Integer(0))
    }
}

/// The argument of `nan`: nothing, or an integer as `strtoull` reads it.
fn nan_payload(text: &[u8]) -> Option<u128> {
    let (digits, radix) = match text {
        [] | [b'0'] => return Some(0),
        [b'0', b'x' | b'X', digits @ ..] => (digits, 16),
        [b'0', digits @ ..] => (digits, 8),
        digits => (digits, 10),
    };
    u128::from_str_radix(std::str::from_utf8(digits).ok()?, radix).ok()
}
