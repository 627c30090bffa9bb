//! An automatic array or structure whose initialiser is constant.
//!
//! It is filled with one byte if it can be, then given the few values that differ. Otherwise it is copied from a
//! read-only image, `@__const.function.name`.

use crate::lower::prelude::*;

/// Up to this size, an object that is not all zero is always copied.
const ALWAYS_COPIED_BYTES: u64 = 32;

/// How many stores may follow the clearing of an object.
const MAX_STORES: usize = 6;

impl FunctionLowerer<'_> {
    pub(super) fn initialize_with_constant(&mut self, id: LocalId, value: &constant::Value, place: Place) {
        let (constant, volatile) = (self.cx.constant(place.ty, Some(value)), place.ty.is_volatile());
        // What an initialiser gives a flexible array member has no room in an automatic object.
        let (address, size) = (place.address, self.cx.size_of(place.ty));
        if size == 0 {
            return;
        }
        let (is_large, size_value) = (size > ALWAYS_COPIED_BYTES, self.int(Ty::I64, size));
        if constant.is_zero() || (is_large && self.count_stores(&constant) <= MAX_STORES) {
            self.fill_bytes(address, 0, size_value, volatile);
            return self.store_nonzero_parts(&constant, address.retyped(constant.ty()), volatile);
        }
        if let Some(byte) = self.repeated_byte(&constant).filter(|_| is_large) {
            return self.fill_bytes(address, byte, size_value, volatile);
        }
        let names = [self.unit[self.id].name, self.unit[id].name].map(|name| self.cx.spellings.bytes(name));
        let name = [b"__const", names[0], names[1]].join(&b'.');
        let image = self.cx.private_constant(&name, constant, address.align, self.ir.span);
        self.copy_bytes(address, Address { pointer: image.into(), ..address }, size, volatile);
    }

    fn is_one_store(&self, constant: &Constant) -> bool {
        !self.lane_type(constant.ty()).is_derived()
    }

    fn count_stores(&self, constant: &Constant) -> usize {
        match constant {
            _ if constant.is_zero() => 0,
            // Clang copies any object that holds a plain address. The distance between labels exists only as data.
            Constant::Global(_) | Constant::Binary(..) | Constant::Cast(CastOp::Trunc, ..) => MAX_STORES + 1,
            _ if self.is_one_store(constant) => 1,
            Constant::Aggregate(_, members) => members.iter().map(|member| self.count_stores(member)).sum(),
            Constant::Data(ty, image) => {
                let (_, size) = self.cx.ir_types().member(*ty, 1);
                image.chunks_exact(size as usize).filter(|element| element.iter().any(|&byte| byte != 0)).count()
            }
            _ => 1,
        }
    }

    fn store_nonzero_parts(&mut self, constant: &Constant, address: Address, volatile: bool) {
        if constant.is_zero() {
            return;
        }
        if self.is_one_store(constant) {
            let value = self.ir.body.constant(constant.clone());
            return self.store(value, address, volatile);
        }
        let spelled_out = self.cx.elements_of(constant);
        let members = if let Constant::Aggregate(_, members) = constant { members } else { &spelled_out[..] };
        for (index, member) in members.iter().enumerate().filter(|(_, member)| !member.is_zero()) {
            let element = self.element(address, index as u32, Name::NONE);
            self.store_nonzero_parts(member, element, volatile);
        }
    }

    /// The value of every byte of a constant, if they are all the same.
    fn repeated_byte(&self, constant: &Constant) -> Option<u8> {
        let same = |bytes: &[u8]| bytes.first().copied().filter(|first| bytes.iter().all(|byte| byte == first));
        let size = self.cx.ir_types().size(constant.ty()) as usize;
        match constant {
            Constant::Zero(_) => Some(0),
            Constant::Int(_, value) => same(&value.to_le_bytes()[..size]),
            Constant::Float(_, bits) => same(&bits.to_le_bytes()[..size]),
            Constant::Data(_, image) => same(image),
            Constant::Aggregate(_, members) => {
                let first = self.repeated_byte(members.first()?)?;
                members[1..].iter().all(|member| self.repeated_byte(member) == Some(first)).then_some(first)
            }
            _ => None,
        }
    }
}
