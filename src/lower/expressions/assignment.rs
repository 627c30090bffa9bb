//! Operators that read an object and write it back: `op=` (C11 6.5.16.2), `++` and `--` (6.5.2.4, 6.5.3.1).

use crate::lower::prelude::*;

impl FunctionLowerer<'_> {
    pub fn compound_assign(&mut self, assignment: &CompoundAssign) -> Operand {
        let value = match self.has_excess_precision(assignment.result_ty) {
            true => Operand::Scalar(self.in_excess_precision(assignment.value)),
            false => self.operand(assignment.value),
        };
        let place = self.place(assignment.target);
        if self.cx.lower(place.ty).atomic {
            return self.atomic_compound_assign(assignment, place, value);
        }
        let old = self.load_operand(place);
        let new = self.combine(assignment, old, value);
        self.assign_number(new, place)
    }

    fn assign_number(&mut self, value: Operand, place: Place) -> Operand {
        match value {
            Operand::Complex(parts) => self.store_complex(parts, place),
            _ => return Operand::Scalar(self.store_scalar(value.scalar(), place)),
        }
        value
    }

    /// The target's new value, in its own type.
    pub fn combine(&mut self, assignment: &CompoundAssign, old: Operand, value: Operand) -> Operand {
        let &CompoundAssign { operator, target, mut operand_ty, mut result_ty, .. } = assignment;
        let (types, ty) = (&self.unit.types, self.unit.types.without_atomic(target.ty));
        if types.is_complex(result_ty) {
            // A real operand stays real, so that an infinity in the other is not multiplied by zero.
            let stays_real = types.is_real(ty) && types.element(result_ty).is_some_and(|part| types.is_float(part));
            let wide = if stays_real { types.element(result_ty).unwrap_or(ty) } else { result_ty };
            let old = self.convert_number(old, ty, wide);
            let result = self.complex_arithmetic(operator, old, value, result_ty);
            return self.convert_number(Operand::Complex(result), result_ty, ty);
        }
        let (old, value) = (old.scalar(), value.scalar());
        if let Some(pointee) = types.pointee(ty) {
            let origin = self.place_at(old, pointee);
            return Operand::Scalar(
                self.add_to_place(origin, operator, value, assignment.value.ty, pointee).address.pointer,
            );
        }
        if self.has_excess_precision(result_ty) {
            (operand_ty, result_ty) = (Type::FLOAT, Type::FLOAT);
        }
        let old = self.convert(old, ty, operand_ty);
        let result = self.arithmetic(operator, [old, value], [None, Some(assignment.value)], result_ty);
        Operand::Scalar(self.convert(result, result_ty, ty))
    }

    pub fn increment(&mut self, operator: UnaryOperator, target: &Expr) -> Operand {
        use UnaryOperator::*;
        let amount = if matches!(operator, PreIncrement | PostIncrement) { 1 } else { -1 };
        let (gives_new, place) = (matches!(operator, PreIncrement | PreDecrement), self.place(target));
        if self.cx.lower(place.ty).atomic {
            return self.atomic_increment(place, amount, gives_new);
        }
        let old = self.load_operand(place);
        let new = self.stepped(old, place.ty, amount);
        let new = self.assign_number(new, place);
        if gives_new { new } else { old }
    }

    /// `old + amount`, in the type `ty` of `old`. `amount` is 1 or -1.
    pub fn stepped(&mut self, old: Operand, ty: Type, amount: i32) -> Operand {
        let (types, name) = (&self.unit.types, if amount > 0 { Hint::Inc } else { Hint::Dec });
        let value = if let Operand::Complex([real, _]) = old { real } else { old.scalar() };
        let value_ty = self.type_of(value);
        let new = match types.pointee(ty) {
            Some(pointee) => self.step_pointer(value, pointee, amount),
            None if types.is_bool(ty) && amount > 0 => Value::TRUE,
            None => {
                let op = if self.lane_type(value_ty).is_float() { BinaryOp::FAdd } else { BinaryOp::Add };
                // A type narrower than `int` is promoted first, so it wraps instead of overflowing.
                let flags = if value_ty.int_bits() >= Some(32) { self.overflow_flags(ty) } else { Default::default() };
                let amount = self.number(value_ty, amount);
                self.flagged(op, flags, value, amount, name)
            }
        };
        if let Operand::Complex([_, imaginary]) = old {
            Operand::Complex([new, imaginary])
        } else {
            Operand::Scalar(new)
        }
    }
}
