//! Reads and writes an object as the IR type that the calling convention passes it in.
//!
//! That type may be larger than the object: a structure of 12 bytes travels as 16. The bytes then go through a
//! temporary, so that nothing beyond the object is touched.

use crate::lower::prelude::*;

impl FunctionLowerer<'_> {
    pub fn load_coerced(&mut self, source: Address, ty: Ty) -> Value {
        if source.ty == ty {
            return self.load(source, false, Name::NONE);
        }
        let wanted = self.cx.ir_types().size(ty);
        let source = self.dive(source, wanted);
        if is_integer_or_pointer(source.ty) && is_integer_or_pointer(ty) {
            let value = self.load(source, false, Name::NONE);
            return self.coerce_scalar(value, ty);
        }
        let size = self.cx.ir_types().size(source.ty);
        if size >= wanted {
            return self.load(source.retyped(ty), false, Name::NONE);
        }
        let staged = self.staging_slot(ty, source.align, Name::derived(source.pointer, Hint::DotCoerce));
        self.copy_bytes(staged, source, size, false);
        self.load(staged, false, Name::NONE)
    }

    /// Stores `value` in an object that has `room` bytes.
    pub fn store_coerced(&mut self, value: Value, mut target: Address, room: u64, volatile: bool) {
        let ty = self.type_of(value);
        let size = self.cx.ir_types().size(ty);
        if ty != target.ty {
            target = self.dive(target, size);
        }
        match self.cx.ir_types().derived(ty) {
            _ if size > room && !ty.is_int() => {
                let staged = self.staging_slot(ty, target.align, Hint::TmpCoerce.into());
                self.store(value, staged, false);
                self.copy_bytes(target, staged, room, volatile);
            }
            Some(Derived::Struct(record)) => {
                for index in 0..record.fields.len() as u32 {
                    let element = self.element(target.retyped(ty), index, Name::NONE);
                    let part = self.extract(value, index, Hint::None);
                    self.store(part, element, volatile);
                }
            }
            _ => {
                let value = match (ty, target.ty) {
                    _ if size > room => self.coerce_scalar(value, Ty::int(room as u32 * 8)),
                    (Ty::I64, Ty::PTR) => self.coerce_scalar(value, Ty::PTR),
                    _ => value,
                };
                self.store(value, target, volatile);
            }
        }
    }

    /// Steps into the first element of a struct, as long as that holds the `size` bytes or is all there is.
    fn dive(&mut self, mut address: Address, size: u64) -> Address {
        while let Some(Derived::Struct(record)) = self.cx.ir_types().derived(address.ty)
            && let Some(&first) = record.fields.first()
            && self.cx.ir_types().store_size(first) >= size.min(self.cx.ir_types().size(address.ty))
        {
            address = self.element(address, 0, Hint::CoerceDive);
        }
        address
    }

    fn coerce_scalar(&mut self, mut value: Value, to: Ty) -> Value {
        if self.type_of(value) == to {
            return value;
        }
        if self.type_of(value) == Ty::PTR {
            value = self.cast(CastOp::PtrToInt, value, Ty::I64, Hint::CoerceValPi);
        }
        let value = self.resize(value, if to == Ty::PTR { Ty::I64 } else { to }, false, Hint::CoerceValIi);
        self.cast(CastOp::IntToPtr, value, to, Hint::CoerceValIp)
    }

    fn staging_slot(&mut self, ty: Ty, at_least: Align, name: Name) -> Address {
        // LLVM prefers a struct to be aligned to 8.
        let is_struct = matches!(self.cx.ir_types().derived(ty), Some(Derived::Struct(_)));
        let preferred = self.cx.ir_types().align(ty).max(Align::from_bytes(if is_struct { 8 } else { 1 }));
        self.slot(ty, preferred.max(at_least), name)
    }
}

fn is_integer_or_pointer(ty: Ty) -> bool {
    ty.is_int() || ty == Ty::PTR
}
