//! Vectors and structs as values. They stay in their slots, and a vector is computed lane by lane unless SSE2 has an
//! instruction for all of it.

use super::prelude::*;
use crate::ir::CastOp;
use crate::x86_64::data;
use crate::x86_64::plan::{lane_type, slot_size, value_size};
use smallvec::SmallVec;

fn packed_opcode(op: BinaryOp, lane: Ty) -> Option<&'static Opcode> {
    let size = is_native(lane).then(|| size_of_scalar(lane))?;
    Some(match op {
        BinaryOp::And => ANDPS,
        BinaryOp::Or => ORPS,
        BinaryOp::Xor => XORPS,
        BinaryOp::Add => [PADDB, PADDW, PADDD, PADDQ][size as usize],
        BinaryOp::Sub => [PSUBB, PSUBW, PSUBD, PSUBQ][size as usize],
        BinaryOp::Mul if size == Word => PMULLW,
        BinaryOp::FAdd => ADDP.at(size),
        BinaryOp::FSub => SUBP.at(size),
        BinaryOp::FMul => MULP.at(size),
        BinaryOp::FDiv => DIVP.at(size),
        _ => return None,
    })
}

impl Selector<'_, '_> {
    /// An operation that takes or gives a vector or a struct.
    pub(super) fn derived_operation(&mut self, op: Op, ty: Ty) {
        let to = self.destination();
        match op {
            Op::ExtractValue { aggregate, index } => {
                let offset = self.types.member(self.body.type_of(aggregate), index.into()).1;
                let member = self.source(aggregate).part(offset as i32);
                self.copy_value(ty, to, member);
            }
            Op::InsertValue { aggregate, value, index } => self.insert_member(ty, to, aggregate, value, index.into()),
            Op::ExtractElement { vector, index } => {
                let start = self.source(vector).address();
                let lane = self.lane_at(self.body.type_of(vector), start, index);
                self.copy_value(ty, to, lane.into());
            }
            Op::InsertElement { vector, value, index } => {
                let (vector, value) = (self.source(vector), self.source(value));
                self.copy_value(ty, to, vector);
                let lane = self.lane_at(ty, to.address(), index);
                self.copy_value(lane_type(self.types, ty), lane.into(), value);
            }
            Op::ShuffleVector { left, right, mask } => self.shuffle(ty, to.address(), [left, right], mask),
            Op::Cast { op: CastOp::Bitcast, operand } => self.cast_value(CastOp::Bitcast, ty, to, operand),
            Op::Select { condition, if_true, if_false } if self.body.type_of(condition) == Ty::I1 => {
                self.select_value(ty, to, condition, if_true, if_false);
            }
            Op::Binary { op, left, right, .. } if self.try_packed(ty, left, &[(op, right)]) => {}
            _ => self.lanewise_operation(op),
        }
    }

    fn insert_member(&mut self, ty: Ty, to: Operand, aggregate: Value, value: Value, replaced: u64) {
        let others = (!self.body.is_undefined(aggregate)).then(|| self.source(aggregate));
        for index in 0..self.types.member_count(ty) {
            let (member, offset) = self.types.member(ty, index);
            let source =
                if index == replaced { Some(self.source(value)) } else { others.map(|all| all.part(offset as i32)) };
            if let Some(source) = source {
                self.copy_value(member, to.part(offset as i32), source);
            }
        }
    }

    /// An index that is out of range gives any lane.
    fn lane_at(&mut self, vector: Ty, start: Address, index: Value) -> Address {
        let (lane, length) = self.types.as_vector(vector).expect("only a vector has lanes");
        let (stride, last) = (self.types.size(lane), (length - 1).into());
        if let Some(index) = self.body.as_int(index) {
            return start.plus(((index as u64).min(last) * stride) as i32);
        }
        let (source, bits) = (self.source(index), bits_of(self.body.type_of(index)));
        self.extend(Rax, source, bits, false, Quad);
        self.load(R11, Source::Immediate(last as i64), Quad);
        self.apply(CMP, Quad, Rax.into(), R11.into());
        self.asm.binary(cmov(Condition::Above), Quad, Rax, R11);
        let lane = self.add_index(start, Rax.into(), 64, stride);
        self.load(R11, Source::Address(lane), Quad);
        Address::at(R11, 0)
    }

    fn shuffle(&mut self, ty: Ty, to: Address, operands: [Value; 2], mask: Value) {
        let (lane, length) = self.types.as_vector(self.body.type_of(operands[0])).expect("only vectors are shuffled");
        let (stride, vectors) = (self.types.size(lane) as u32, operands.map(|operand| self.source(operand)));
        let mut indices = vec![0; 4 * (value_size(self.types, ty) / stride) as usize];
        self.body.to_constant(mask).map(|mask| data::fill_plain_image(self.types, &mask, &mut indices));
        for (&index, position) in indices.as_chunks().0.iter().zip(0..) {
            let index = u32::from_le_bytes(index);
            let chosen = vectors[usize::from(index >= length)].part((index % length * stride) as i32);
            self.copy_value(lane, to.plus((position * stride) as i32).into(), chosen);
        }
    }

    /// Applies each operation in turn to `first`, if SSE2 has them all.
    fn try_packed(&mut self, ty: Ty, first: Value, steps: &[(BinaryOp, Value)]) -> bool {
        let (lane, size) = (lane_type(self.types, ty), slot_size(self.types, ty));
        // Lanes that are not part of the vector could raise floating-point exceptions.
        let fits = lane.is_int() || size == value_size(self.types, ty);
        let packed = |&(op, operand): &(BinaryOp, Value)| {
            Some((packed_opcode(op, lane).filter(|_| fits)?, self.source(operand)))
        };
        let Some(steps): Option<SmallVec<[_; 2]>> = steps.iter().map(packed).collect() else { return false };
        let (to, first) = (self.destination().address(), self.source(first));
        for offset in (0..size as i32).step_by(16) {
            self.load(Xmm14, first.part(offset), Octa);
            steps
                .iter()
                .for_each(|(opcode, operand)| self.asm.binary(opcode, Long, Xmm14, operand.part(offset).address()));
            self.store(to.plus(offset), Xmm14.into(), Octa);
        }
        true
    }

    fn lanewise_operation(&mut self, op: Op) {
        let mut operands: SmallVec<[Value; 3]> = SmallVec::new();
        self.body.for_each_operand(self.inst, |operand| operands.push(operand));
        let ty = lane_type(self.types, self.body[self.inst].ty);
        self.for_each_lane(&operands, |this, from, to, lanes| match op {
            Op::Binary { op, .. } => this.binary(op, ty, to, lanes[0], lanes[1]),
            Op::FNeg { .. } => this.negate_float(ty, to, lanes[0]),
            Op::Cast { op, .. } => this.cast(op, from, ty, to, lanes[0]),
            Op::Select { .. } => {
                let test = this.test_bits(Byte, lanes[0], Source::Immediate(1));
                this.choose(ty, to, test, lanes[1], lanes[2]);
            }
            _ => {
                let test = this.compare(op, from, lanes[0], lanes[1]);
                this.set_boolean(to, test, Byte);
            }
        });
    }

    pub(super) fn lanewise_intrinsic(&mut self, intrinsic: Intrinsic, arguments: &[Value]) {
        if let (Intrinsic::FMulAdd, &[left, right, addend]) = (intrinsic, arguments)
            && self.try_packed(self.body[self.inst].ty, left, &[(BinaryOp::FMul, right), (BinaryOp::FAdd, addend)])
        {
            return;
        }
        self.for_each_lane(arguments, |this, ty, to, lanes| this.pure_intrinsic(intrinsic, ty, to, lanes));
    }

    /// `emit` gets the lane type of the first operand, a lane of the result, and that lane of each vector operand.
    fn for_each_lane(&mut self, operands: &[Value], mut emit: impl FnMut(&mut Self, Ty, Operand, &[Source])) {
        let (lane, length) = self.types.as_vector(self.body[self.inst].ty).expect("the result is a vector");
        let (to, first) = (self.destination().address(), lane_type(self.types, self.body.type_of(operands[0])));
        let with_stride = |&operand: &Value| {
            let lane = self.types.as_vector(self.body.type_of(operand));
            (self.source(operand), lane.map_or(0, |(lane, _)| self.types.size(lane) as i32))
        };
        let sources: SmallVec<[(Source, i32); 3]> = operands.iter().map(with_stride).collect();
        for index in 0..length as i32 {
            let lanes: SmallVec<[Source; 3]> =
                sources.iter().map(|(source, stride)| source.part(index * stride)).collect();
            self.scratch_used = 0;
            emit(self, first, to.plus(index * self.types.size(lane) as i32).into(), &lanes);
        }
    }
}
