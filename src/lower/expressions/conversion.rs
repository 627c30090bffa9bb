//! Conversions between scalar types (C11 6.3).

use super::NO_VALUE;
use crate::lower::prelude::*;

impl FunctionLowerer<'_> {
    #[inline]
    pub fn scalar_cast(&mut self, kind: CastKind, operand: &Expr, ty: Type) -> Value {
        use CastKind::*;
        match kind {
            NoOp | AtomicToNonAtomic | NonAtomicToAtomic | LvalueToRvalue => self.scalar(operand),
            ArrayToPointer => self.first_element(operand).address.pointer,
            FunctionToPointer => self.place(operand).address.pointer,
            ToVoid => {
                self.discard(operand);
                NO_VALUE
            }
            NullToPointer => {
                if operand.has_side_effects() {
                    self.discard(operand);
                }
                Value::NULL
            }
            ComplexToReal => self.real_part(operand),
            ComplexToBoolean => self.condition(operand),
            BitCast => {
                let (value, to) = (self.scalar(operand), self.cx.value_type(ty));
                self.cast(CastOp::Bitcast, value, to, Name::NONE)
            }
            VectorSplat => {
                let (value, to) = (self.scalar(operand), self.cx.value_type(ty));
                self.splat(value, to)
            }
            Integral | IntegerToBoolean | IntegerToFloat | IntegerToPointer | PointerToInteger | PointerToBoolean
            | FloatToInteger | FloatToBoolean | Floating => {
                let value = self.scalar(operand);
                self.convert(value, operand.ty, ty)
            }
            RealToComplex | Complex | ToUnion => unreachable!("{kind:?} does not give a scalar"),
        }
    }

    /// An integer before its promotion, if it has one. That keeps its value, so a further conversion can start there.
    #[inline]
    pub fn unpromoted<'e, 'a>(&self, expr: &'e Expr<'a>) -> &'e Expr<'a> {
        let ExprKind::Cast { kind: CastKind::Integral, operand, is_explicit: false } = expr.kind else { return expr };
        let is_bit_field = || match operand.without_implicit_casts().kind {
            ExprKind::Member { field, .. } => self.unit.types[field].bit_width.is_some_and(|width| width <= 32),
            _ => false,
        };
        let is_promotion = self.unit.types.promoted(operand.ty) == expr.ty
            || (matches!(expr.ty, Type::INT | Type::UNSIGNED_INT) && is_bit_field());
        if is_promotion { operand } else { expr }
    }

    /// Converts between real or pointer types, or lane by lane between vectors of one length.
    pub fn convert(&mut self, value: Value, from: Type, to: Type) -> Value {
        let (source, target) = (self.cx.lower(from), self.cx.lower(to));
        if source.value == target.value {
            return value;
        }
        let (from_lane, to_lane) = (self.lane_type(source.value), self.lane_type(target.value));
        let op = match (from_lane, to_lane) {
            (_, Ty::I1) if self.unit.types.is_bool(self.unit.types.without_atomic(to)) => return self.truth(value),
            _ if from_lane.is_int() && to_lane.is_int() => {
                return self.resize(value, target.value, source.signed, Hint::Conv);
            }
            (Ty::PTR, _) => return self.cast(CastOp::PtrToInt, value, target.value, Name::NONE),
            (_, Ty::PTR) => {
                let wide = self.resize(value, Ty::I64, source.signed, Hint::Conv);
                return self.cast(CastOp::IntToPtr, wide, Ty::PTR, Name::NONE);
            }
            _ if from_lane.is_int() && source.signed => CastOp::SiToFp,
            _ if from_lane.is_int() => CastOp::UiToFp,
            _ if to_lane.is_int() && target.signed => CastOp::FpToSi,
            _ if to_lane.is_int() => CastOp::FpToUi,
            _ => return self.resize_float(value, target.value, Hint::Conv),
        };
        self.cast(op, value, target.value, Hint::Conv)
    }

    pub fn resize_float(&mut self, value: Value, to: Ty, name: Hint) -> Value {
        let narrows = self.lane_type(self.type_of(value)).scalar_bits() > self.lane_type(to).scalar_bits();
        self.cast(if narrows { CastOp::FpTrunc } else { CastOp::FpExt }, value, to, name)
    }

    /// C11 6.3.1.2: whether a scalar differs from zero, as an `i1`.
    #[inline]
    pub fn truth(&mut self, value: Value) -> Value {
        let ty = self.type_of(value);
        if ty == Ty::I1 {
            return value;
        }
        // A comparison has just been widened to `int`. That is undone, rather than tested.
        if let Some(Op::Cast { op: CastOp::ZExt, operand }) = self.ir.body.op_of(value)
            && self.type_of(operand) == Ty::I1
        {
            let unused = value.as_inst().filter(|&inst| inst.index() + 1 == self.ir.body.insts.len());
            if let Some(inst) = unused.filter(|&inst| inst >= self.first_erasable) {
                self.ir.erase(inst);
            }
            return operand;
        }
        let zero = self.zero(ty);
        match ty.is_float() {
            true => self.fcmp(FloatPredicate::Une, value, zero, Hint::Tobool),
            false => self.icmp(IntPredicate::Ne, value, zero, Hint::Tobool),
        }
    }

    /// The vector of type `ty` with `value` in every lane.
    pub fn splat(&mut self, value: Value, ty: Ty) -> Value {
        let (_, length) = self.cx.ir_types().as_vector(ty).expect("only a vector is splatted");
        if let Some(constant) = self.constant_vector(ty, &vec![value; length as usize]) {
            return constant;
        }
        let (vector, index) = (self.poison(ty), self.int(Ty::I64, 0));
        let first = self.ir.emit(Op::InsertElement { vector, value, index }, ty, Hint::SplatSplatinsert);
        let mask = self.cx.ir_types_mut().vector(Ty::I32, length);
        let mask = self.zero(mask);
        self.ir.emit(Op::ShuffleVector { left: first, right: vector, mask }, ty, Hint::SplatSplat)
    }
}
