//! Counting and rearranging bits. The baseline has no `popcnt`, `lzcnt` or `tzcnt`.

use super::integers::shifted_register;
use super::moves::work_register;
use super::prelude::*;
use super::wide::limb_count;

/// For groups of one, two and four bits: the lower of each pair of groups.
const LOWER_GROUPS: [i64; 3] = [0x5555_5555_5555_5555, 0x3333_3333_3333_3333, 0x0f0f_0f0f_0f0f_0f0f];

/// The offset and width of each limb of an integer.
fn limbs(ty: Ty) -> impl DoubleEndedIterator<Item = (u32, u32)> {
    let bits = bits_of(ty);
    (0..limb_count(bits)).map(move |index| (64 * index, (bits - 64 * index).min(64)))
}

impl Selector<'_, '_> {
    /// Writes the small number in `%rax` as an integer of any width.
    fn write_count(&mut self, ty: Ty, to: Operand) {
        if is_wide_integer(ty) {
            self.extend_into(to.address(), limb_count(bits_of(ty)), Rax.into(), 64, false);
        } else {
            self.copy(to, Rax.into(), size_of_scalar(ty));
        }
    }

    pub(super) fn count_zeros(&mut self, is_leading: bool, ty: Ty, to: Operand, value: Source, may_be_zero: bool) {
        let bits = bits_of(ty);
        let is_single = !may_be_zero && bits <= 64;
        // `%rax` gets the position of the set bit. The limb that counts most is looked at last.
        if !is_single {
            self.load(Rax, Source::Immediate(if is_leading { -1 } else { bits.into() }), Quad);
        }
        let mut look_at = |(start, width): (u32, u32)| {
            let limb = self.extended(value.part(start as i32 / 8), width, false, Quad, R11);
            self.asm.binary(if is_leading { BSR } else { BSF }, Quad, if is_single { Rax } else { R11 }, limb);
            if start != 0 {
                self.asm.binary(LEA, Quad, R11, Address::at(R11, start as i32));
            }
            if !is_single {
                self.asm.binary(cmov(Condition::NotEqual), Quad, Rax, R11);
            }
        };
        if is_leading {
            limbs(ty).for_each(&mut look_at);
            self.asm.unary(NOT, Quad, Rax);
            self.add_constant(Rax, bits.into());
        } else {
            limbs(ty).rev().for_each(&mut look_at);
        }
        self.write_count(ty, to);
    }

    pub(super) fn count_ones(&mut self, ty: Ty, to: Operand, value: Source) {
        for (start, width) in limbs(ty) {
            self.extend(Rax, value.part(start as i32 / 8), width, false, Quad);
            for level in 0..LOWER_GROUPS.len() {
                self.split_groups(level);
                self.apply(ADD, Quad, Rax.into(), R11.into());
            }
            // The top byte of this product is the sum of all eight.
            self.multiply_by_constant(Rax, Rax.into(), 0x0101_0101_0101_0101, Quad);
            self.shift_register(SHR, Quad, Rax, 56);
            if start != 0 {
                self.apply(ADD, Quad, Rax.into(), to.into());
            }
            self.write_count(ty, to);
        }
    }

    /// Leaves in `%rax` the lower of each pair of groups, and in `%r11` the upper, moved down.
    fn split_groups(&mut self, level: usize) {
        let mask = self.short_or_literal(LOWER_GROUPS[level]);
        self.load(R11, Rax.into(), Quad);
        self.shift_register(SHR, Quad, R11, 1 << level);
        self.apply(AND, Quad, Rax.into(), mask);
        self.apply(AND, Quad, R11.into(), mask);
    }

    /// Reverses the order of the bytes, and then perhaps of the bits in each.
    pub(super) fn reverse(&mut self, bits_too: bool, ty: Ty, to: Operand, value: Source) {
        let size = size_of_scalar(ty);
        let (reg, full) = if bits_too { (Rax, Quad) } else { (work_register(to, Rax), size.widened()) };
        self.load(reg, value, size);
        self.asm.in_opcode(BSWAP, full, reg);
        for level in (0..LOWER_GROUPS.len()).filter(|_| bits_too) {
            self.split_groups(level);
            self.shift_register(SHL, Quad, Rax, 1 << level);
            self.apply(OR, Quad, Rax.into(), R11.into());
        }
        self.shift_register(SHR, full, reg, full.bits() - bits_of(ty));
        self.copy(to, reg.into(), size);
    }

    /// Shifts `high:low` and keeps the half that it moves towards. With equal halves that is a rotation.
    pub(super) fn funnel_shift(&mut self, is_left: bool, ty: Ty, to: Operand, [high, low]: [Source; 2], count: Source) {
        let size = size_of_scalar(ty);
        let (kept, other) = if is_left { (high, low) } else { (low, high) };
        let reg = shifted_register(to, count);
        if is_native(ty) && high == low {
            self.load(reg, kept, size);
            self.shift_by(if is_left { ROL } else { ROR }, size, reg, count, size.bits());
        } else if is_native(ty) && size >= Long {
            let opcodes = if is_left { SHLD } else { SHRD };
            self.load(R11, other, size);
            self.load(reg, kept, size);
            if let Source::Immediate(count) = count {
                self.asm.ternary(&opcodes.by_immediate, size, R11, reg, (count as u32 % size.bits()) as i32);
            } else {
                self.load(Rcx, count, Long);
                self.asm.binary(&opcodes.by_cl, size, R11, reg);
            }
        } else {
            return self.refuse_intrinsic(if is_left { Intrinsic::Fshl } else { Intrinsic::Fshr });
        }
        self.copy(to, reg.into(), size);
    }

    pub(super) fn integer_magnitude(&mut self, ty: Ty, to: Operand, value: Source) {
        if is_wide_integer(ty) {
            let (zero, negated) = (self.asm.literal(&[0; 32]).into(), self.temporary(32));
            self.wide_binary(BinaryOp::Sub, bits_of(ty), negated, zero, value);
            let is_negative = self.compare_integers(IntPredicate::Slt, ty, value, zero);
            return self.choose(ty, to, is_negative.into(), negated.into(), value);
        }
        let size = size_of_scalar(ty);
        let value = self.extended(value, bits_of(ty), true, size.widened(), R11);
        self.load(Rax, value.into(), size);
        self.asm.unary(NEG, size.widened(), Rax);
        self.asm.binary(cmov(Condition::Sign), size.widened(), Rax, value);
        self.copy(to, Rax.into(), size);
    }
}
