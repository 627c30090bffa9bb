//! Integers of more than 64 bits. They stay in memory, and are worked on in 64-bit limbs, lowest first.

use super::integers::arithmetic_opcodes;
use super::prelude::*;

pub fn limb_count(bits: u32) -> u32 {
    bits.div_ceil(64)
}

pub fn limb(address: Address, index: u32) -> Address {
    address.plus(8 * index as i32)
}

impl Selector<'_, '_> {
    /// `to` overlaps neither operand.
    pub(super) fn wide_binary(&mut self, op: BinaryOp, bits: u32, to: Address, left: Source, right: Source) {
        use BinaryOp::*;
        match (op, arithmetic_opcodes(op)) {
            (_, Some(first)) => {
                let rest = match op {
                    Add => ADC,
                    Sub => SBB,
                    _ => first,
                };
                for index in 0..limb_count(bits) {
                    self.load(Rax, limb(left.address(), index).into(), Quad);
                    let opcodes = if index == 0 { first } else { rest };
                    self.apply(opcodes, Quad, Rax.into(), limb(right.address(), index).into());
                    self.store(limb(to, index), Rax.into(), Quad);
                }
            }
            (Mul, _) if bits <= 128 => self.multiply_pair(to, left.address(), right.address()),
            (Mul, _) => self.multiply_limbs(limb_count(bits), to, left.address(), right.address()),
            (Shl | LShr | AShr, _) => self.wide_shift(op, bits, to, left, right),
            _ if bits > 128 => self.refuse("a division of more than 128 bits"),
            _ => {
                let (routine, signed) = match op {
                    SDiv => ("__divti3", true),
                    SRem => ("__modti3", true),
                    UDiv => ("__udivti3", false),
                    _ => ("__umodti3", false),
                };
                let operands = [left, right].map(|operand| (Ty::I128, self.whole_limbs(operand, bits, signed).into()));
                self.call_routine(routine, &operands, Some((Ty::I128, to.into())));
            }
        }
    }

    /// Writes an integer of any width as `limbs` limbs.
    pub(super) fn extend_into(&mut self, to: Address, limbs: u32, source: Source, bits: u32, signed: bool) {
        let top = limb_count(bits) - 1;
        (0..top).for_each(|index| self.store(limb(to, index), limb(source.address(), index).into(), Quad));
        self.extend(Rax, source.part(8 * top as i32), bits - 64 * top, signed, Quad);
        self.store(limb(to, top), Rax.into(), Quad);
        if signed && top + 1 < limbs {
            self.shift_register(SAR, Quad, Rax, 63);
        }
        let fill = if signed { Rax.into() } else { Source::Immediate(0) };
        (top + 1..limbs).for_each(|index| self.store(limb(to, index), fill, Quad));
    }

    /// Memory that holds a wide integer with its top limb extended.
    pub(super) fn whole_limbs(&mut self, source: Source, bits: u32, signed: bool) -> Address {
        if bits.is_multiple_of(64) {
            return source.address();
        }
        let copy = self.temporary(8 * limb_count(bits));
        self.extend_into(copy, limb_count(bits), source, bits, signed);
        copy
    }

    fn multiply_pair(&mut self, to: Address, left: Address, right: Address) {
        self.load(Rax, left.into(), Quad);
        self.asm.unary(MUL, Quad, right);
        for (low, other) in [(left, right), (right, left)] {
            self.load(Rcx, low.into(), Quad);
            self.asm.binary(IMUL, Quad, Rcx, limb(other, 1));
            self.apply(ADD, Quad, Rdx.into(), Rcx.into());
        }
        self.store_pair(to, Rax, Rdx);
    }

    fn store_pair(&mut self, to: Address, low: Reg, high: Reg) {
        self.store(to, low.into(), Quad);
        self.store(limb(to, 1), high.into(), Quad);
    }

    /// Long multiplication, with the carry in `%rcx`.
    fn multiply_limbs(&mut self, limbs: u32, to: Address, left: Address, right: Address) {
        const ZERO: Source = Source::Immediate(0);
        (0..limbs).for_each(|index| self.store(limb(to, index), ZERO, Quad));
        for row in 0..limbs {
            self.load(Rcx, ZERO, Quad);
            for column in 0..limbs - row {
                self.load(Rax, limb(left, row).into(), Quad);
                self.asm.unary(MUL, Quad, limb(right, column));
                self.apply(ADD, Quad, Rax.into(), Rcx.into());
                self.apply(ADC, Quad, Rdx.into(), ZERO);
                self.apply(ADD, Quad, limb(to, row + column).into(), Rax.into());
                self.apply(ADC, Quad, Rdx.into(), ZERO);
                self.load(Rcx, Rdx.into(), Quad);
            }
        }
    }

    fn wide_shift(&mut self, op: BinaryOp, bits: u32, to: Address, value: Source, count: Source) {
        let (is_left, signed) = (op == BinaryOp::Shl, op == BinaryOp::AShr);
        let from = if is_left { value.address() } else { self.whole_limbs(value, bits, signed) };
        // What is shifted in.
        if signed {
            self.load(R11, limb(from, limb_count(bits) - 1).into(), Quad);
            self.shift_register(SAR, Quad, R11, 63);
        } else {
            self.load(R11, Source::Immediate(0), Quad);
        }
        match count {
            Source::Immediate(count) => self.shift_limbs(is_left, limb_count(bits), to, from, count as u32 % bits),
            _ if bits > 128 => self.refuse("a variable shift of more than 128 bits"),
            _ => {
                self.load(Rcx, count, Long);
                self.load(Rax, from.into(), Quad);
                self.load(Rdx, limb(from, 1).into(), Quad);
                let (leading, trailing) = if is_left { (Rdx, Rax) } else { (Rax, Rdx) };
                let (double, single) = if is_left { (SHLD, SHL) } else { (SHRD, if signed { SAR } else { SHR }) };
                self.asm.binary(&double.by_cl, Quad, trailing, leading);
                self.asm.unary(&single.by_cl, Quad, trailing);
                // The processor takes the count modulo 64.
                self.asm.immediate(TEST_IMMEDIATE, Byte, Rcx, 64);
                self.asm.binary(cmov(Condition::NotEqual), Quad, leading, trailing);
                self.asm.binary(cmov(Condition::NotEqual), Quad, trailing, R11);
                self.store_pair(to, Rax, Rdx);
            }
        }
    }

    fn shift_limbs(&mut self, is_left: bool, limbs: u32, to: Address, from: Address, count: u32) {
        let source = |index: u32, distance: u32| {
            let index = if is_left { index.wrapping_sub(distance) } else { index + distance };
            if index < limbs { Source::from(limb(from, index)) } else { R11.into() }
        };
        for index in 0..limbs {
            self.load(Rax, source(index, count / 64), Quad);
            if !count.is_multiple_of(64) {
                let next = self.in_register(source(index, count / 64 + 1), Quad, Rdx);
                let opcodes = if is_left { SHLD } else { SHRD };
                self.asm.ternary(&opcodes.by_immediate, Quad, next, Rax, (count % 64) as i32);
            }
            self.store(limb(to, index), Rax.into(), Quad);
        }
    }

    pub(super) fn compare_wide(
        &mut self,
        predicate: IntPredicate,
        bits: u32,
        left: Source,
        right: Source,
    ) -> Condition {
        use IntPredicate::*;
        // Subtracting with borrows does not say whether the whole difference is zero.
        if matches!(predicate, Sgt | Sle | Ugt | Ule) {
            return self.compare_wide(predicate.swapped(), bits, right, left);
        }
        let [left, right] = [left, right].map(|operand| self.whole_limbs(operand, bits, predicate.is_signed()));
        for index in 0..limb_count(bits) {
            let (reg, opcodes) = match (predicate, index) {
                (_, 0) => (Rax, SUB),
                (Eq | Ne, _) => (R11, SUB),
                _ => (Rax, SBB),
            };
            self.load(reg, limb(left, index).into(), Quad);
            self.apply(opcodes, Quad, reg.into(), limb(right, index).into());
            if reg == R11 {
                self.apply(OR, Quad, Rax.into(), R11.into());
            }
        }
        predicate.into()
    }
}
