//! Pointer arithmetic (C11 6.5.6p8-9). As in GNU C, a pointer to `void` or to a function counts in bytes.

use crate::lower::prelude::*;

impl FunctionLowerer<'_> {
    /// The object of type `ty` that `pointer + integer`, `integer + pointer` or `pointer - integer` points to.
    pub fn offset_pointee(&mut self, operator: BinaryOperator, left: &Expr, right: &Expr, ty: Type) -> Place {
        let is_pointer_first = self.unit.types.is_pointer(left.ty);
        let (pointer, count) = if is_pointer_first { (left, right) } else { (right, left) };
        let early = (!is_pointer_first).then(|| self.scalar(count));
        let origin = self.pointee(pointer);
        let index = early.unwrap_or_else(|| self.scalar(count));
        // GNU C code turns an integer into a pointer by adding it to a null `char *`.
        if origin.address.pointer == Value::NULL && operator == BinaryOperator::Add && self.cx.size_of(ty) == 1 {
            let pointer = self.cast(CastOp::IntToPtr, index, Ty::PTR, Name::NONE);
            return self.place_at(pointer, ty);
        }
        let moved = self.add_to_place(origin, operator, index, count.ty, ty);
        if self.unit.types.is_void(ty) { self.place_at(moved.address.pointer, ty) } else { moved }
    }

    /// Moves `origin` by `index`, of type `index_ty`, objects of type `ty`.
    pub fn add_to_place(
        &mut self,
        origin: Place,
        operator: BinaryOperator,
        index: Value,
        index_ty: Type,
        ty: Type,
    ) -> Place {
        let signed = self.cx.lower(index_ty).signed;
        let mut index = self.resize(index, Ty::I64, signed, Hint::IdxExt);
        if operator == BinaryOperator::Subtract {
            let zero = self.int(Ty::I64, 0);
            index = self.binary(BinaryOp::Sub, zero, index, Hint::IdxNeg);
        }
        self.offset_place(origin, index, ty, Hint::VlaIndex, Hint::AddPtr)
    }

    /// The object of type `ty` that is `index` such objects on from `origin`. `scaled` names the index in elements,
    /// if the type is a variable length array.
    #[inline]
    pub fn offset_place(&mut self, origin: Place, mut index: Value, ty: Type, scaled: Hint, name: Hint) -> Place {
        if self.unit.types.is_variable_length_array(ty) {
            let (count, _) = self.element_count(ty);
            index = self.flagged(BinaryOp::Mul, ArithmeticFlags::NSW, index, count, scaled);
        }
        let element = self.cx.memory_type(ty);
        let pointer = self.step(element, origin.address.pointer, index, name);
        self.element_place(origin, pointer, index, ty)
    }

    /// `++` or `--` on a pointer to `pointee`. `amount` is 1 or -1.
    pub fn step_pointer(&mut self, pointer: Value, pointee: Type, amount: i32) -> Value {
        let element = self.cx.memory_type(pointee);
        if !self.unit.types.is_variable_length_array(pointee) {
            let amount = self.int(Ty::I32, amount);
            return self.step(element, pointer, amount, Hint::IncdecPtr);
        }
        let (mut count, _) = self.element_count(pointee);
        if amount < 0 {
            let zero = self.int(Ty::I64, 0);
            count = self.flagged(BinaryOp::Sub, ArithmeticFlags::NSW, zero, count, Hint::VlaNegsize);
        }
        self.step(element, pointer, count, Hint::VlaInc)
    }

    pub fn pointer_difference(&mut self, left: Value, right: Value, pointee: Type) -> Value {
        let left = self.cast(CastOp::PtrToInt, left, Ty::I64, Hint::SubPtrLhsCast);
        let right = self.cast(CastOp::PtrToInt, right, Ty::I64, Hint::SubPtrRhsCast);
        let bytes = self.binary(BinaryOp::Sub, left, right, Hint::SubPtrSub);
        let size = self.size_of_type(pointee);
        if self.ir.body.as_int(size) == Some(1) {
            return bytes;
        }
        self.flagged(BinaryOp::SDiv, ArithmeticFlags::EXACT, bytes, size, Hint::SubPtrDiv)
    }
}
