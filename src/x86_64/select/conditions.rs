//! Comparisons as flags, and what is done with the flags short of a branch: booleans and `select`.

use super::moves::work_register;
use super::prelude::*;

/// When something holds, in terms of the flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    Flag(Condition),
    /// Comparing with a NaN sets both the zero and the parity flag, so these two need both.
    OrderedEqual,
    UnorderedOrUnequal,
}

impl Test {
    pub fn inverse(self) -> Test {
        match self {
            Test::Flag(condition) => Test::Flag(condition.inverse()),
            Test::OrderedEqual => Test::UnorderedOrUnequal,
            Test::UnorderedOrUnequal => Test::OrderedEqual,
        }
    }
}

impl From<Condition> for Test {
    fn from(condition: Condition) -> Test {
        Test::Flag(condition)
    }
}

impl From<IntPredicate> for Condition {
    fn from(predicate: IntPredicate) -> Condition {
        match predicate {
            IntPredicate::Eq => Condition::Equal,
            IntPredicate::Ne => Condition::NotEqual,
            IntPredicate::Slt => Condition::Less,
            IntPredicate::Sle => Condition::LessOrEqual,
            IntPredicate::Sgt => Condition::Greater,
            IntPredicate::Sge => Condition::GreaterOrEqual,
            IntPredicate::Ult => Condition::Below,
            IntPredicate::Ule => Condition::BelowOrEqual,
            IntPredicate::Ugt => Condition::Above,
            IntPredicate::Uge => Condition::AboveOrEqual,
        }
    }
}

impl Selector<'_, '_> {
    /// Whether an integer is not zero.
    pub(super) fn test(&mut self, value: Value) -> Test {
        if let Some(&Op::ICmp { predicate, left, right }) = self.folded(value).map(|inst| &self.insts[inst.index()].op)
            && let Some(condition) = self.try_compare(predicate, left, right)
        {
            return condition.into();
        }
        self.test_in_general(value)
    }

    #[inline(never)]
    fn test_in_general(&mut self, value: Value) -> Test {
        let ty = self.body.type_of(value);
        match self.folded(value).map(|inst| self.body[inst].op) {
            Some(op @ (Op::ICmp { .. } | Op::FCmp { .. })) => self.comparison(op),
            Some(Op::Cast { operand, .. }) => self.test(operand),
            Some(Op::Binary { op: BinaryOp::Xor, left, .. }) => self.test(left).inverse(),
            Some(Op::Binary { left, right, .. }) => {
                let (left, right) = (self.operand(left), self.operand(right));
                self.test_bits(size_of_scalar(ty), left, right)
            }
            _ => match self.operand(value) {
                boolean if ty == Ty::I1 => self.test_bits(Byte, boolean, Source::Immediate(1)),
                number => self.compare_integers(IntPredicate::Ne, ty, number, Source::Immediate(0)).into(),
            },
        }
    }

    /// Whether two integers have a bit in common.
    pub(super) fn test_bits(&mut self, size: Size, left: Source, right: Source) -> Test {
        let should_swap = matches!(left, Source::Immediate(_)) || matches!(right, Source::Memory(_));
        let (left, right) = if should_swap { (right, left) } else { (left, right) };
        let size = if matches!(right, Source::Immediate(0..=0xff)) { Byte } else { size };
        let scratch = if left.reads(R11) { Rax } else { R11 };
        match right.immediate(size) {
            Some(mask) => {
                let left = self.in_operand(left, size, Rax);
                self.asm.immediate(TEST_IMMEDIATE, size, left, mask);
            }
            None => {
                let right = self.in_register(right, size, scratch);
                let left = self.in_operand(left, size, Rax);
                self.asm.binary(TEST, size, right, left);
            }
        }
        Condition::NotEqual.into()
    }

    /// Whether an `icmp` or `fcmp` of scalars holds.
    pub(super) fn comparison(&mut self, op: Op) -> Test {
        match op {
            Op::ICmp { predicate: predicate @ (IntPredicate::Eq | IntPredicate::Ne), left, right }
                if self.body.as_int(right) == Some(0) && is_native(self.body.type_of(left)) =>
            {
                let is_nonzero = self.test(left);
                if predicate == IntPredicate::Ne { is_nonzero } else { is_nonzero.inverse() }
            }
            Op::ICmp { left, right, .. } | Op::FCmp { left, right, .. } => {
                let operands = (self.operand(left), self.operand(right));
                self.compare(op, self.body.type_of(left), operands.0, operands.1)
            }
            _ => unreachable!("only comparisons are asked about"),
        }
    }

    /// Applies the predicate of `op` to other operands.
    #[inline]
    pub(super) fn compare(&mut self, op: Op, ty: Ty, left: Source, right: Source) -> Test {
        match op {
            Op::ICmp { predicate, .. } => self.compare_integers(predicate, ty, left, right).into(),
            Op::FCmp { predicate, .. } => self.compare_floats(predicate, ty, left, right),
            _ => unreachable!("only comparisons have predicates"),
        }
    }

    pub(super) fn compare_integers(
        &mut self,
        predicate: IntPredicate,
        ty: Ty,
        left: Source,
        right: Source,
    ) -> Condition {
        let size = size_of_scalar(ty);
        match (left, right) {
            _ if is_wide_integer(ty) => return self.compare_wide(predicate, bits_of(ty), left, right),
            _ if !is_native(ty) => {
                self.extend(Rax, left, bits_of(ty), predicate.is_signed(), Quad);
                self.extend(R11, right, bits_of(ty), predicate.is_signed(), Quad);
                self.apply(CMP, Quad, Rax.into(), R11.into());
            }
            (Source::Register(reg), Source::Immediate(0)) => self.asm.binary(TEST, size, reg, reg),
            (Source::Immediate(_), Source::Register(_) | Source::Memory(_)) => {
                return self.compare_integers(predicate.swapped(), ty, right, left);
            }
            _ => {
                let left = self.in_operand(left, size, Rax);
                self.apply(CMP, size, left, right);
            }
        }
        predicate.into()
    }

    /// Writes one if the test holds, and otherwise zero.
    pub(super) fn set_boolean(&mut self, to: Operand, test: Test, size: Size) {
        let (condition, parity) = match test {
            Test::Flag(condition) => (condition, None),
            Test::OrderedEqual => (Condition::Equal, Some((Condition::NoParity, AND))),
            Test::UnorderedOrUnequal => (Condition::NotEqual, Some((Condition::Parity, OR))),
        };
        self.asm.unary(set(condition), Byte, Rax);
        if let Some((condition, combine)) = parity {
            self.asm.unary(set(condition), Byte, R11);
            self.apply(combine, Byte, Rax.into(), R11.into());
        }
        let reg = work_register(to, Rax);
        if size != Byte || reg != Rax {
            self.asm.binary(MOVZB, Long, reg, Rax);
        }
        self.copy(to, reg.into(), size);
    }

    pub(super) fn select_value(&mut self, ty: Ty, to: Operand, condition: Value, if_true: Value, if_false: Value) {
        if Class::of(ty) == Class::Float && self.try_minimum_or_maximum(ty, to, condition, if_true, if_false) {
            return;
        }
        let test = self.test(condition);
        let (if_true, if_false) = (self.source(if_true), self.source(if_false));
        self.choose(ty, to, test, if_true, if_false);
    }

    /// `to = test ? if_true : if_false`, for any type.
    pub(super) fn choose(&mut self, ty: Ty, to: Operand, test: Test, if_true: Source, if_false: Source) {
        // Adding to a loaded pointer would change the flags.
        let is_simple = |source: Source| !matches!(source, Source::Displaced(_, offset) if offset != 0);
        match test {
            _ if if_true.is_in(to) && if_false != if_true => self.choose(ty, to, test.inverse(), if_false, if_true),
            Test::Flag(condition) if Class::of(ty) == Class::Integer && is_simple(if_true) && is_simple(if_false) => {
                let (size, reg) = (size_of_scalar(ty), work_register(to, Rax));
                self.flags_are_live = true;
                let chosen = self.full_operand(if_true, size, R11);
                self.load(reg, if_false, size);
                self.flags_are_live = false;
                self.asm.binary(cmov(condition), size.widened(), reg, chosen);
                self.copy(to, reg.into(), size);
            }
            _ => {
                let (otherwise, end) = (self.asm.new_label(), self.asm.new_label());
                self.jump_if(test.inverse(), otherwise);
                self.copy_value(ty, to, if_true);
                if !if_false.is_in(to) {
                    self.asm.jump(end);
                }
                self.asm.bind(otherwise);
                self.copy_value(ty, to, if_false);
                self.asm.bind(end);
            }
        }
    }

    #[inline]
    pub(super) fn jump_if(&mut self, test: Test, target: Label) {
        match test {
            Test::Flag(condition) => self.asm.jump_if(condition, target),
            Test::UnorderedOrUnequal => {
                self.asm.jump_if(Condition::NotEqual, target);
                self.asm.jump_if(Condition::Parity, target);
            }
            Test::OrderedEqual => {
                let unequal = self.asm.new_label();
                self.asm.jump_if(Condition::NotEqual, unequal);
                self.asm.jump_if(Condition::NoParity, target);
                self.asm.bind(unequal);
            }
        }
    }
}
