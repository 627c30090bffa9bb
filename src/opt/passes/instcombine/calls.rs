//! Rules for calls to intrinsics.

use super::{Combiner, Rewrite, to};
use crate::ir::*;
use crate::opt::analysis::effects::{Source, Transfer, is_final};
use crate::opt::analysis::pointers::{split_offset, variable_size};

impl Combiner<'_> {
    pub(super) fn call(&mut self, call: Op, ty: Ty) -> Option<Rewrite> {
        if let Some(transfer) = self.program.transfer(self.body, call) {
            return self.small_transfer(transfer);
        }
        let (intrinsic, &[first, ..]) = self.program.intrinsic(self.body, call)? else { return None };
        let result = match intrinsic {
            Intrinsic::ObjectSize => self.bytes_left(first)?.into(),
            _ => of_number(intrinsic, self.body.as_int(first)?, ty.int_bits().filter(|&bits| bits <= 128)?)?,
        };
        to(self.body.int(ty, result))
    }

    /// How much of a variable lies at and after `pointer`. This is what lets `_FORTIFY_SOURCE` check a call.
    fn bytes_left(&self, pointer: Value) -> Option<u64> {
        let module = self.program.module;
        let (base, offset) = split_offset(self.body, &module.types, pointer);
        let is_open =
            base.as_global().is_some_and(|global| !module[global].is_definition() || !is_final(&module[global]));
        let size = variable_size(self.body, module, base).filter(|_| !is_open)?;
        Some(size.saturating_sub(offset as u64))
    }

    /// A `memcpy`, `memmove` or `memset` of the size of an integer is a load and a store.
    fn small_transfer(&mut self, transfer: Transfer) -> Option<Rewrite> {
        let ty = match self.body.as_int(transfer.length)? {
            0 => return Some(Rewrite::Nothing),
            length @ (1 | 2 | 4 | 8) => Ty::int(8 * length as u32),
            _ => return None,
        };
        let value = match transfer.source {
            Source::Copy(address, align) => self.emit(Op::Load { address, access: Access::plain(align) }, ty),
            Source::Fill(byte) => self.body.int(ty, i128::from_le_bytes([self.body.as_int(byte)? as u8; 16])),
        };
        to(Op::Store { value, address: transfer.to, access: Access::plain(transfer.to_align) })
    }
}

/// The result of an intrinsic whose first argument is `number`, of width `bits`.
fn of_number(intrinsic: Intrinsic, number: i128, bits: u32) -> Option<i128> {
    let (unsigned, spare) = (zero_extend(number, bits), 128 - bits);
    Some(match intrinsic {
        Intrinsic::Expect => number,
        Intrinsic::Abs => number.wrapping_abs(),
        Intrinsic::Ctpop => unsigned.count_ones().into(),
        Intrinsic::Ctlz if number != 0 => (unsigned.leading_zeros() - spare).into(),
        Intrinsic::Cttz if number != 0 => unsigned.trailing_zeros().into(),
        Intrinsic::Bswap => (unsigned.swap_bytes() >> spare) as i128,
        Intrinsic::BitReverse => (unsigned.reverse_bits() >> spare) as i128,
        _ => return None,
    })
}
