//! Arithmetic and comparisons on real numbers and vectors (C11 6.5.5 to 6.5.12).

use crate::lower::prelude::*;

impl FunctionLowerer<'_> {
    /// `nsw` where overflow is undefined (C11 6.5p5). A vector's lanes wrap.
    #[inline]
    pub fn overflow_flags(&mut self, ty: Type) -> ArithmeticFlags {
        let lowered = self.cx.lower(ty);
        let is_undefined = lowered.signed && lowered.value.is_int() && !self.unit.dialect.wrapv;
        if is_undefined { ArithmeticFlags::NSW } else { ArithmeticFlags::empty() }
    }

    /// An operation in type `ty`. `sources` are the expressions that gave the operands, where there are any.
    pub fn arithmetic(
        &mut self,
        operator: BinaryOperator,
        values: [Value; 2],
        sources: [Option<&Expr>; 2],
        ty: Type,
    ) -> Value {
        use BinaryOperator::*;
        let ([left, mut right], lowered) = (values, self.cx.lower(ty));
        if self.lane_type(lowered.value).is_float() {
            return self.float_arithmetic(operator, values, sources);
        }
        let by_sign = |signed, unsigned| if lowered.signed { signed } else { unsigned };
        let (op, name) = match operator {
            Add => (BinaryOp::Add, Hint::Add),
            Subtract => (BinaryOp::Sub, Hint::Sub),
            Multiply => (BinaryOp::Mul, Hint::Mul),
            Divide => (by_sign(BinaryOp::SDiv, BinaryOp::UDiv), Hint::Div),
            Remainder => (by_sign(BinaryOp::SRem, BinaryOp::URem), Hint::Rem),
            ShiftLeft => (BinaryOp::Shl, Hint::Shl),
            ShiftRight => (by_sign(BinaryOp::AShr, BinaryOp::LShr), Hint::Shr),
            BitAnd => (BinaryOp::And, Hint::And),
            BitOr => (BinaryOp::Or, Hint::Or),
            BitXor => (BinaryOp::Xor, Hint::Xor),
            _ => unreachable!("{operator:?} is not arithmetic"),
        };
        let flags =
            if matches!(operator, Add | Subtract | Multiply) { self.overflow_flags(ty) } else { Default::default() };
        if matches!(operator, ShiftLeft | ShiftRight) {
            right = self.shift_count(right, lowered.value);
        }
        self.flagged(op, flags, left, right, name)
    }

    /// In C the count has a type of its own; in the IR it has that of what is shifted.
    fn shift_count(&mut self, count: Value, ty: Ty) -> Value {
        if ty.is_derived() && !self.type_of(count).is_derived() {
            let lane = self.resize(count, self.lane_type(ty), false, Hint::ShProm);
            return self.splat(lane, ty);
        }
        self.resize(count, ty, false, Hint::ShProm)
    }

    #[inline(never)]
    fn float_arithmetic(&mut self, operator: BinaryOperator, values: [Value; 2], sources: [Option<&Expr>; 2]) -> Value {
        let (op, name) = match operator {
            BinaryOperator::Add => (BinaryOp::FAdd, Hint::Add),
            BinaryOperator::Subtract => (BinaryOp::FSub, Hint::Sub),
            BinaryOperator::Multiply => (BinaryOp::FMul, Hint::Mul),
            _ => (BinaryOp::FDiv, Hint::Div),
        };
        let may_fuse = self.contracts && matches!(op, BinaryOp::FAdd | BinaryOp::FSub);
        for side in (0..2).filter(|&side| may_fuse && sources[side].is_some_and(is_product)) {
            let Some((mut factors, is_negated)) = self.take_product(values[side]) else { continue };
            let mut addend = values[1 - side];
            if is_negated != (op == BinaryOp::FSub && side == 1) {
                factors[0] = self.fneg(factors[0], Hint::Neg);
            }
            if op == BinaryOp::FSub && side == 0 {
                addend = self.fneg(addend, Hint::Neg);
            }
            let fused =
                self.intrinsic(Intrinsic::FMulAdd, self.type_of(addend), &[factors[0], factors[1], addend], Name::NONE);
            self.erase_product(values[side]);
            return fused;
        }
        self.binary(op, values[0], values[1], name)
    }

    /// The factors of `a * b` or `-(a * b)`, and whether it is the second. C11 6.5p8 lets it be fused with a sum.
    fn take_product(&self, value: Value) -> Option<([Value; 2], bool)> {
        match self.ir.body.op_of(value)? {
            Op::Binary { op: BinaryOp::FMul, left, right, .. } => Some(([left, right], false)),
            Op::FNeg { operand } => {
                self.take_product(operand).filter(|product| !product.1).map(|product| (product.0, true))
            }
            _ => None,
        }
    }

    fn erase_product(&mut self, value: Value) {
        if let Some(Op::FNeg { operand }) = self.ir.body.op_of(value) {
            self.erase_product(operand);
        }
        value.as_inst().into_iter().for_each(|inst| self.ir.erase(inst));
    }

    pub fn negate(&mut self, value: Value, ty: Type) -> Value {
        if self.lane_type(self.type_of(value)).is_float() {
            return self.fneg(value, Hint::Fneg);
        }
        let zero = self.zero(self.type_of(value));
        self.arithmetic(BinaryOperator::Subtract, [zero, value], [None; 2], ty)
    }

    /// Compares two values of type `ty`. The result is 0 or 1, or in each lane of a vector 0 or -1.
    #[inline]
    pub fn compare(&mut self, operator: BinaryOperator, left: Value, right: Value, ty: Type, result: Type) -> Value {
        let (holds, result) = (self.relation(operator, left, right, ty), self.cx.value_type(result));
        match result.is_derived() {
            true => self.cast(CastOp::SExt, holds, result, Hint::Sext),
            false => self.cast(CastOp::ZExt, holds, result, Hint::Conv),
        }
    }

    /// Whether two values of type `ty` are related so, as an `i1` or a vector of them.
    #[inline]
    pub fn relation(&mut self, operator: BinaryOperator, left: Value, right: Value, ty: Type) -> Value {
        use {FloatPredicate as Float, IntPredicate::*};
        let (signed, unsigned, float) = match operator {
            BinaryOperator::Less => (Slt, Ult, Float::Olt),
            BinaryOperator::Greater => (Sgt, Ugt, Float::Ogt),
            BinaryOperator::LessEqual => (Sle, Ule, Float::Ole),
            BinaryOperator::GreaterEqual => (Sge, Uge, Float::Oge),
            BinaryOperator::Equal => (Eq, Eq, Float::Oeq),
            _ => (Ne, Ne, Float::Une),
        };
        let lowered = self.cx.lower(ty);
        match self.lane_type(lowered.value).is_float() {
            true => self.fcmp(float, left, right, Hint::Cmp),
            false => self.icmp(if lowered.signed { signed } else { unsigned }, left, right, Hint::Cmp),
        }
    }

    /// Whether arithmetic in this type is carried out in `float` (C11 5.2.4.2.2p9): x86-64 has none for `_Float16`.
    #[inline]
    pub fn has_excess_precision(&mut self, ty: Type) -> bool {
        self.unit.types.is_float(ty) && self.cx.value_type(ty) == Ty::HALF && self.cx.target() == Target::X86_64
    }

    /// A `_Float16` expression, rounded once at the end.
    pub fn rounded_to_half(&mut self, expr: &Expr) -> Value {
        let wide = self.in_excess_precision(expr);
        self.cast(CastOp::FpTrunc, wide, Ty::HALF, Hint::Unpromotion)
    }

    /// A `_Float16` expression as a `float`.
    pub fn in_excess_precision(&mut self, expr: &Expr) -> Value {
        use BinaryOperator::{Add, Divide, Multiply, Subtract};
        match expr.kind {
            ExprKind::Binary { operator: operator @ (Add | Subtract | Multiply | Divide), left, right, .. } => {
                let values = [self.in_excess_precision(left), self.in_excess_precision(right)];
                self.float_arithmetic(operator, values, [Some(left), Some(right)])
            }
            ExprKind::Unary { operator: UnaryOperator::Plus, operand } => self.in_excess_precision(operand),
            ExprKind::Unary { operator: UnaryOperator::Negate, operand } => {
                let value = self.in_excess_precision(operand);
                self.fneg(value, Hint::Fneg)
            }
            _ => {
                let value = self.scalar(expr);
                self.resize_float(value, Ty::FLOAT, Hint::Ext)
            }
        }
    }
}

/// Whether the value comes straight from a multiplication, so that nothing else uses it.
fn is_product(expr: &Expr) -> bool {
    match expr.kind {
        ExprKind::Binary { operator: BinaryOperator::Multiply, .. } => true,
        ExprKind::Binary { operator: BinaryOperator::Comma, right: operand, .. }
        | ExprKind::Unary { operator: UnaryOperator::Plus | UnaryOperator::Negate, operand }
        | ExprKind::Cast { kind: CastKind::NoOp | CastKind::Floating, operand, .. } => is_product(operand),
        _ => false,
    }
}
