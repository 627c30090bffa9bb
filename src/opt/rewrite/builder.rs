//! Makes the run of instructions that is to stand in place of another.

use crate::ir::*;

pub struct Builder<'a> {
    pub body: &'a mut Body,
    /// The instructions of the block so far.
    insts: &'a mut Vec<InstId>,
    origin: Origin,
}

impl<'a> Builder<'a> {
    /// What is made is appended to `insts`, and takes the span of `model`.
    pub fn new(body: &'a mut Body, insts: &'a mut Vec<InstId>, model: InstId) -> Self {
        Builder { origin: Origin { name: Name::NONE, ..body.origin(model) }, body, insts }
    }

    pub fn emit(&mut self, op: Op, ty: Ty) -> Value {
        let inst = self.body.create(op, ty, self.origin);
        self.insts.push(inst);
        inst.into()
    }

    pub fn binary(&mut self, op: BinaryOp, left: Value, right: Value) -> Value {
        self.emit(Op::plain_binary(op, left, right), self.body.type_of(left))
    }

    pub fn binary_with(&mut self, op: BinaryOp, left: Value, right: i128) -> Value {
        let right = self.body.int(self.body.type_of(left), right);
        self.binary(op, left, right)
    }

    /// Truncates or zero-extends an integer.
    pub fn resize(&mut self, operand: Value, to: Ty) -> Value {
        match self.body.type_of(operand).int_bits().cmp(&to.int_bits()) {
            std::cmp::Ordering::Less => self.emit(Op::Cast { op: CastOp::ZExt, operand }, to),
            std::cmp::Ordering::Equal => operand,
            std::cmp::Ordering::Greater => self.emit(Op::Cast { op: CastOp::Trunc, operand }, to),
        }
    }

    /// The same bits as another type of the same size.
    pub fn reinterpret(&mut self, operand: Value, to: Ty) -> Value {
        let op = match (self.body.type_of(operand), to) {
            (from, _) if from == to => return operand,
            (Ty::PTR, Ty::I64) => CastOp::PtrToInt,
            (Ty::I64, Ty::PTR) => CastOp::IntToPtr,
            (Ty::PTR, _) | (_, Ty::PTR) => {
                let bits = self.reinterpret(operand, Ty::I64);
                return self.reinterpret(bits, to);
            }
            _ => CastOp::Bitcast,
        };
        self.emit(Op::Cast { op, operand }, to)
    }

    /// The address `offset` bytes into what `base` points to.
    fn address(&mut self, base: Value, offset: u64) -> Value {
        if offset == 0 {
            return base;
        }
        let index = self.body.int(Ty::I64, offset.into());
        self.emit(Op::Gep { source: Ty::I8, base, index, inside: false, inbounds: true }, Ty::PTR)
    }

    /// Loads from `offset` bytes past `base`, whose alignment is `align`.
    pub fn load(&mut self, ty: Ty, base: Value, align: Align, offset: u64) -> Value {
        let address = self.address(base, offset);
        self.emit(Op::Load { address, access: Access::plain(align.at_offset(offset)) }, ty)
    }

    pub fn store(&mut self, value: Value, base: Value, align: Align, offset: u64) {
        let address = self.address(base, offset);
        self.emit(Op::Store { value, address, access: Access::plain(align.at_offset(offset)) }, Ty::VOID);
    }
}
