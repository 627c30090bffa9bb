//! One method for each kind of instruction. Like LLVM's builder, each gives a constant when its operands are
//! constants, and otherwise simplifies nothing.

use crate::ir::fold;
use crate::lower::prelude::*;

impl FunctionLowerer<'_> {
    #[inline]
    pub fn int(&mut self, ty: Ty, value: impl Into<i128>) -> Value {
        self.ir.body.int(ty, value.into())
    }

    #[inline]
    pub fn type_of(&self, value: Value) -> Ty {
        self.ir.body.type_of(value)
    }

    #[inline]
    pub fn zero(&mut self, ty: Ty) -> Value {
        self.ir.body.zero(ty)
    }

    pub fn poison(&mut self, ty: Ty) -> Value {
        self.ir.body.constant(Constant::Poison(ty))
    }

    /// A small whole number in any arithmetic type, or in every lane of a vector.
    pub fn number(&mut self, ty: Ty, value: i32) -> Value {
        match self.cx.ir_types().as_vector(ty) {
            None if ty.is_float() => fold::float(&mut self.ir.body, ty, value.into()),
            None => self.int(ty, value),
            Some((element, length)) => {
                let lane = self.number(element, value);
                self.constant_vector(ty, &vec![lane; length as usize]).expect("the lanes are constants")
            }
        }
    }

    /// The vector of these lanes, if all are constants that need no linker.
    pub fn constant_vector(&mut self, ty: Ty, lanes: &[Value]) -> Option<Value> {
        let is_number = |lane: &Constant| !matches!(lane, Constant::Cast(..) | Constant::Binary(..));
        let lanes: Box<[Constant]> =
            lanes.iter().map(|&lane| self.ir.body.to_constant(lane).filter(is_number)).collect::<Option<_>>()?;
        let vector =
            if lanes.iter().all(Constant::is_zero) { Constant::Zero(ty) } else { Constant::Aggregate(ty, lanes) };
        Some(self.ir.body.constant(vector))
    }

    /// The type itself, or for a vector that of its lanes.
    #[inline]
    pub fn lane_type(&self, ty: Ty) -> Ty {
        if ty.is_derived() { self.cx.ir_types().as_vector(ty).map_or(ty, |(element, _)| element) } else { ty }
    }

    #[inline]
    pub fn binary(&mut self, op: BinaryOp, left: Value, right: Value, name: Hint) -> Value {
        self.flagged(op, ArithmeticFlags::empty(), left, right, name)
    }

    /// An operation whose right operand is a constant of the left one's type.
    pub fn binary_with(&mut self, op: BinaryOp, left: Value, right: impl Into<i128>, name: Hint) -> Value {
        let right = self.int(self.type_of(left), right);
        self.binary(op, left, right, name)
    }

    #[inline]
    pub fn flagged(&mut self, op: BinaryOp, flags: ArithmeticFlags, left: Value, right: Value, name: Hint) -> Value {
        if self.accesses_environment && self.is_floating(left) {
            return self.pinned(&[left, right], &|this, both| this.flagged(op, flags, both[0], both[1], name));
        }
        if left.is_constant()
            && right.is_constant()
            && let Some(folded) = self.fold_binary(op, left, right)
        {
            return folded;
        }
        self.ir.emit(Op::Binary { op, left, right, flags }, self.type_of(left), name)
    }

    pub fn not(&mut self, operand: Value, name: Hint) -> Value {
        let ones = self.number(self.type_of(operand), -1);
        self.binary(BinaryOp::Xor, operand, ones, name)
    }

    pub fn fneg(&mut self, operand: Value, name: Hint) -> Value {
        let folded = fold::fneg(&mut self.ir.body, operand);
        folded.unwrap_or_else(|| self.ir.emit(Op::FNeg { operand }, self.type_of(operand), name))
    }

    /// The type of a comparison's result: `i1`, or a vector of them.
    #[inline(always)]
    fn truth_type(&mut self, operand: Value) -> Ty {
        match self.cx.ir_types().as_vector(self.type_of(operand)) {
            Some((_, length)) => self.cx.ir_types_mut().vector(Ty::I1, length),
            None => Ty::I1,
        }
    }

    #[inline]
    pub fn icmp(&mut self, predicate: IntPredicate, left: Value, right: Value, name: Hint) -> Value {
        if left.is_constant()
            && right.is_constant()
            && let Some(holds) = self.fold_icmp(predicate, left, right)
        {
            return holds.into();
        }
        let ty = self.truth_type(left);
        self.ir.emit(Op::ICmp { predicate, left, right }, ty, name)
    }

    pub fn icmp_with(&mut self, predicate: IntPredicate, left: Value, right: impl Into<i128>, name: Hint) -> Value {
        let right = self.int(self.type_of(left), right);
        self.icmp(predicate, left, right, name)
    }

    pub fn fcmp(&mut self, predicate: FloatPredicate, left: Value, right: Value, name: Hint) -> Value {
        if self.accesses_environment {
            return self.pinned(&[left, right], &|this, both| this.fcmp(predicate, both[0], both[1], name));
        }
        if let Some(holds) = fold::fcmp(&self.ir.body, predicate, left, right) {
            return holds.into();
        }
        let ty = self.truth_type(left);
        self.ir.emit(Op::FCmp { predicate, left, right }, ty, name)
    }

    /// Converts `operand`, unless it has the type already.
    #[inline]
    pub fn cast(&mut self, op: CastOp, operand: Value, to: Ty, name: impl Into<Name>) -> Value {
        if self.type_of(operand) == to {
            return operand;
        }
        let name: Name = name.into();
        if self.accesses_environment
            && op != CastOp::Bitcast
            && (self.is_floating(operand) || self.lane_type(to).is_float())
        {
            return self.pinned_conversion(op, operand, to, name);
        }
        if operand.is_constant()
            && let Some(folded) = self.fold_cast(op, operand, to)
        {
            return folded;
        }
        self.ir.emit(Op::Cast { op, operand }, to, name)
    }

    /// Truncates or extends an integer, or each lane of a vector of them.
    #[inline]
    pub fn resize(&mut self, operand: Value, to: Ty, signed: bool, name: impl Into<Name>) -> Value {
        let op = match self.lane_type(self.type_of(operand)).int_bits() > self.lane_type(to).int_bits() {
            true => CastOp::Trunc,
            false if signed => CastOp::SExt,
            false => CastOp::ZExt,
        };
        self.cast(op, operand, to, name)
    }

    pub fn select(&mut self, condition: Value, if_true: Value, if_false: Value, name: Hint) -> Value {
        match condition {
            Value::TRUE if if_true.is_constant() && if_false.is_constant() => if_true,
            Value::FALSE if if_true.is_constant() && if_false.is_constant() => if_false,
            _ => self.ir.emit(Op::Select { condition, if_true, if_false }, self.type_of(if_true), name),
        }
    }

    pub fn phi(&mut self, incoming: &[(BlockId, Value)], name: Hint) -> Value {
        let op = self.ir.body.phi(incoming);
        self.ir.emit(op, self.type_of(incoming[0].1), name)
    }

    /// The phi at the head of a loop. `close_loop` gives it its value for the way back.
    pub fn loop_phi(&mut self, entry: BlockId, initial: Value, name: Hint) -> Value {
        self.phi(&[(entry, initial); 2], name)
    }

    pub fn close_loop(&mut self, phi: Value, next: Value) {
        let (latch, phi) = (self.ir.ensure_block(), phi.as_inst().expect("a phi is an instruction"));
        self.ir.body.incoming_mut(phi)[1] = (latch, next);
    }

    pub fn extract(&mut self, aggregate: Value, index: u32, name: Hint) -> Value {
        let (ty, _) = self.cx.ir_types().member(self.type_of(aggregate), index.into());
        self.ir.emit(Op::ExtractValue { aggregate, index }, ty, name)
    }

    /// `getelementptr inbounds`, over `index` whole objects of type `source`.
    #[inline]
    pub fn step(&mut self, source: Ty, base: Value, index: Value, name: impl Into<Name>) -> Value {
        self.gep(Op::Gep { source, base, index, inside: false, inbounds: true }, name.into())
    }

    /// `getelementptr inbounds`, to an element of the array or struct `source`.
    #[inline]
    pub fn step_inside(&mut self, source: Ty, base: Value, index: Value, name: impl Into<Name>) -> Value {
        self.gep(Op::Gep { source, base, index, inside: true, inbounds: true }, name.into())
    }

    /// `getelementptr i8`, with no promise to stay in bounds.
    pub fn step_bytes(&mut self, base: Value, index: Value, name: Hint) -> Value {
        self.gep(Op::Gep { source: Ty::I8, base, index, inside: false, inbounds: false }, name.into())
    }

    #[inline(always)]
    pub fn gep(&mut self, op: Op, name: Name) -> Value {
        if let Op::Gep { source, base, index, inside, inbounds } = op
            && base.is_constant()
            && index.is_constant()
            && let Some(folded) = self.fold_gep(source, base, index, inside, inbounds)
        {
            return folded;
        }
        self.ir.emit(op, Ty::PTR, name)
    }

    pub fn call(
        &mut self,
        callee: Value,
        signature: ir::SignatureId,
        arguments: &[Value],
        name: impl Into<Name>,
    ) -> Value {
        let name: Name = name.into();
        // An optimiser takes many of the functions of `<math.h>` to have no effects.
        if self.accesses_environment && arguments.iter().any(|&argument| self.is_floating(argument)) {
            return self.pinned(arguments, &|this, arguments| this.call(callee, signature, arguments, name));
        }
        let (arguments, result) = (self.ir.body.create_list(arguments), self.cx.program.module[signature].result.ty);
        self.ir.emit(Op::Call { callee, signature, arguments }, result, name)
    }

    pub fn intrinsic(&mut self, intrinsic: Intrinsic, result: Ty, arguments: &[Value], name: impl Into<Name>) -> Value {
        self.aligned_intrinsic(intrinsic, result, arguments, [None; 2], name.into())
    }

    /// Calls an intrinsic whose first two arguments may be pointers with these alignments.
    pub fn aligned_intrinsic(
        &mut self,
        intrinsic: Intrinsic,
        result: Ty,
        arguments: &[Value],
        aligns: [Option<Align>; 2],
        name: Name,
    ) -> Value {
        let parameters: SmallVec<[Ty; 4]> = arguments.iter().map(|&argument| self.type_of(argument)).collect();
        let (callee, signature) = self.cx.intrinsic(intrinsic, result, &parameters, aligns);
        self.call(callee.into(), signature, arguments, name)
    }

    /// Calls a run-time support function whose arguments and result are all plain scalars.
    pub fn call_runtime(&mut self, function: &str, result: Ty, arguments: &[Value]) -> Value {
        let parameters: SmallVec<[Ty; 6]> = arguments.iter().map(|&argument| self.type_of(argument)).collect();
        let signature = self.cx.direct_signature(result, &parameters);
        let callee = self.cx.runtime_function(function, signature);
        self.call(callee.into(), signature, arguments, Hint::Call)
    }
}
