//! Conversions (C11 6.3), on values.

use super::evaluate::Evaluator;
use super::{Aggregate, FloatFormat, Value};
use crate::sema::tree::{CastKind, Expr};
use crate::types::{Type, TypeKind};

impl Evaluator<'_> {
    pub fn cast(&mut self, kind: CastKind, operand: &Expr, to: Type) -> Option<Value> {
        use CastKind::*;
        if matches!(kind, ArrayToPointer | FunctionToPointer) {
            return self.address(operand);
        }
        let (value, from) = (self.value(operand)?, operand.ty);
        match kind {
            NullToPointer | ToVoid => Some(Value::Integer(0)),
            PointerToBoolean | IntegerToBoolean | FloatToBoolean | ComplexToBoolean => {
                self.is_true(&value, from).map(Value::of_bool)
            }
            IntegerToPointer => value.offset_by(0),
            PointerToInteger | Integral | IntegerToFloat | FloatToInteger | Floating => self.convert(value, from, to),
            RealToComplex => Some(Value::complex(value, self.zero(from))),
            ComplexToReal => Some(value.parts()?.0),
            Complex => {
                let ((real, imaginary), from, to) =
                    (value.parts()?, self.types.element(from)?, self.types.element(to)?);
                Some(Value::complex(self.convert(real, from, to)?, self.convert(imaginary, from, to)?))
            }
            VectorSplat => self.lanes(to, |_| Some(value.clone())),
            BitCast => self.reinterpret(&value, from, to),
            ToUnion => {
                let mut fields = self.types[self.types.record(to)?].field_ids();
                let field = fields.find(|&id| self.types.compatible_unqualified(self.types[id].ty, from))?;
                Some(Value::aggregate(Aggregate::Fields(vec![(field, value)])))
            }
            _ => Some(value),
        }
    }

    /// Converts a scalar to a real type other than `_Bool`.
    pub fn convert(&self, value: Value, from: Type, to: Type) -> Option<Value> {
        let float = |ty| FloatFormat::of(self.types, ty);
        Some(match (value, self.types.integer(to)) {
            (Value::Integer(value), Some(format)) => Value::Integer(format.wrap(value)),
            (Value::Integer(value), None) => Value::Float(float(to)?.nearest(value, self.types.integer(from)?)),
            (Value::Float(bits), Some(format)) => Value::Integer(float(from)?.truncate(bits, format)),
            (Value::Float(bits), None) => Value::Float(float(from)?.convert(bits, float(to)?)),
            // The linker can fill in a whole address only.
            (value @ Value::Address(_), Some(format)) if format.bits == 64 => value,
            (value @ Value::LabelDifference(..), Some(format)) if format.bits <= 64 => value,
            _ => return None,
        })
    }

    /// Reads the bytes of a vector or an integer as another.
    fn reinterpret(&self, value: &Value, from: Type, to: Type) -> Option<Value> {
        let mut bytes = Vec::new();
        match self.types.kind(from) {
            TypeKind::Vector { element, count } => (0..count.into())
                .try_for_each(|lane| self.encode(&self.element(value, element, lane)?, element, &mut bytes))?,
            _ => self.encode(value, from, &mut bytes)?,
        }
        match self.types.element(to) {
            Some(element) => self.lanes(to, |lane| self.decode(&bytes, element, lane)),
            None => self.decode(&bytes, to, 0),
        }
    }

    fn encode(&self, value: &Value, ty: Type, bytes: &mut Vec<u8>) -> Option<()> {
        let bits = match *value {
            Value::Integer(value) => value as u128,
            Value::Float(bits) => bits,
            _ => return None,
        };
        bytes.extend_from_slice(&bits.to_le_bytes()[..self.types.size_of(ty)? as usize]);
        Some(())
    }

    /// The number at `index` in a little-endian array. Past the end it is zero.
    pub fn decode(&self, bytes: &[u8], ty: Type, index: u64) -> Option<Value> {
        let size = self.types.size_of(ty)? as usize;
        let unit = bytes.chunks_exact(size).nth(index as usize).unwrap_or_default();
        let bits = unit.iter().rev().fold(0, |bits, &byte| bits << 8 | u128::from(byte));
        Some(self.types.integer(ty).map_or(Value::Float(bits), |format| Value::Integer(format.wrap(bits as i128))))
    }
}
