//! Instruction combining: rewrites each instruction, by algebra, into a simpler one or into a value that exists.
//!
//! ```text
//! %conv = zext i1 %cmp to i32
//! %tobool = icmp ne i32 %conv, 0      =>      %mul = shl i32 %x, 3
//! %mul = mul i32 8, %x                        %cond = select i1 %cmp, i32 %mul, i32 0
//! %cond = select i1 %tobool, i32 %mul, i32 0
//! ```
//!
//! One walk in reverse postorder, so an instruction's operands are already as simple as they get. A rule looks at the
//! instructions that compute the operands but changes only the one in hand; `dce` then sweeps what is left unused.
//! The forms that it leaves have constants on the right, `add` for `sub` of a constant, and shifts and masks for
//! powers of two.
//!
//! A rule keeps `nsw` or `exact` only where it says why. Floating-point rules hold for NaN and for both zeros.
//! Keeps every block and edge. Linear time: a rule looks a fixed depth down.

mod arithmetic;
mod bitwise;
mod calls;
mod casts;
mod compares;
mod memory;
mod selects;

use super::dce;
use crate::ir::*;
use crate::opt::analysis::constants::evaluate;
use crate::opt::analysis::effects::Program;
use crate::opt::rewrite::{Flow, Substitution};

/// How many times one instruction is rewritten in one run. A longer chain of rules goes on in the next run.
const MAX_REWRITES: usize = 8;

pub fn run(body: &mut Body, flow: &Flow, program: Program) -> bool {
    let (substitution, insts) = (Substitution::new(body), Vec::with_capacity(64));
    let mut combiner = Combiner { body, program, substitution, insts, current: InstId(0), changed: false };
    for &block in flow.cfg.reverse_postorder() {
        combiner.combine_block(block);
    }
    let Combiner { substitution, changed, .. } = combiner;
    substitution.apply_to_phis(body);
    dce::run(body, program) || changed
}

/// What an instruction is to become.
enum Rewrite {
    /// Another operation of the same type.
    Op(Op),
    Value(Value),
    /// It has no result, and need not run.
    Nothing,
}

impl From<Op> for Rewrite {
    fn from(op: Op) -> Self {
        Rewrite::Op(op)
    }
}

impl From<Value> for Rewrite {
    fn from(value: Value) -> Self {
        Rewrite::Value(value)
    }
}

/// The result of a rule that applies.
fn to(rewrite: impl Into<Rewrite>) -> Option<Rewrite> {
    Some(rewrite.into())
}

struct Combiner<'a> {
    body: &'a mut Body,
    program: Program<'a>,
    substitution: Substitution,
    /// The new instructions of the block in hand.
    insts: Vec<InstId>,
    current: InstId,
    changed: bool,
}

impl Combiner<'_> {
    fn combine_block(&mut self, block: BlockId) {
        self.insts.clear();
        let was_changed = std::mem::take(&mut self.changed);
        for position in self.body[block].insts.clone() {
            self.current = self.body.order[position as usize];
            self.substitution.resolve_operands(self.body, self.current);
            self.place(self.current);
        }
        if self.changed {
            self.body.set_insts(block, &self.insts);
        }
        self.changed |= was_changed;
    }

    /// Simplifies an instruction and, unless that does away with it, appends it to the block. Returns its value.
    #[inline]
    fn place(&mut self, inst: InstId) -> Value {
        for _ in 0..MAX_REWRITES {
            let Some(rewrite) = self.simplify(inst) else { break };
            self.changed = true;
            match rewrite {
                Rewrite::Op(op) => self.body[inst].op = op,
                Rewrite::Value(value) => {
                    self.substitution.replace(self.body, inst, value);
                    return value;
                }
                Rewrite::Nothing => {
                    self.body[inst].op = Op::Removed;
                    return inst.into();
                }
            }
        }
        self.insts.push(inst);
        inst.into()
    }

    /// Puts a new instruction, simplified in its turn, before the one in hand.
    fn emit(&mut self, op: Op, ty: Ty) -> Value {
        let inst = self.body.create(op, ty, Origin { name: Name::NONE, ..self.body.origin(self.current) });
        self.place(inst)
    }

    #[inline]
    fn simplify(&mut self, inst: InstId) -> Option<Rewrite> {
        let Inst { op, ty } = self.body[inst];
        if let Some(constant) = evaluate(self.body, self.program.module, op, ty) {
            return to(constant);
        }
        match op {
            Op::Binary { op, left, right, flags } => self.binary(arithmetic::Binary { op, left, right, flags, ty }),
            Op::FNeg { operand } => match self.body.op_of(operand)? {
                Op::FNeg { operand } => to(operand),
                _ => None,
            },
            Op::ICmp { predicate, left, right } if ty == Ty::I1 => self.compare(predicate, left, right),
            Op::Cast { op, operand } => self.cast(op, operand, ty),
            Op::Select { condition, if_true, if_false } => self.select(condition, if_true, if_false, ty),
            Op::Phi { .. } => self.phi(inst),
            Op::CondBr { condition, if_true, if_false } => {
                to(Op::CondBr { condition: self.negated(condition)?, if_true: if_false, if_false: if_true })
            }
            Op::Gep { .. } => self.address(op),
            Op::Load { address, access } if access.is_plain() => self.load(address, ty),
            Op::Store { value, address, access } if access.is_plain() => self.store(value, address, access),
            Op::ExtractValue { aggregate, index } => self.extract_value(aggregate, index, ty),
            Op::Call { .. } => self.call(op, ty),
            _ => None,
        }
    }

    /// Zero in place of an undefined integer, which may be taken to be anything.
    fn defined(&mut self, value: Value) -> Option<Value> {
        let ty = self.body.is_undefined(value).then(|| self.body.type_of(value)).filter(|ty| ty.is_int())?;
        Some(self.body.int(ty, 0))
    }

    /// The operands of `value`, if it is computed by `wanted`.
    #[inline]
    fn operands(&self, value: Value, wanted: BinaryOp) -> Option<(Value, Value)> {
        match self.body.op_of(value)? {
            Op::Binary { op, left, right, .. } if op == wanted => Some((left, right)),
            _ => None,
        }
    }

    /// As [`Combiner::operands`], with a constant on the right.
    #[inline]
    fn with_constant(&self, value: Value, wanted: BinaryOp) -> Option<(Value, i128)> {
        let (left, right) = self.operands(value, wanted)?;
        Some((left, self.body.as_int(right)?))
    }

    /// The operand of `value`, if it is computed by `wanted`.
    #[inline]
    fn cast_operand(&self, value: Value, wanted: CastOp) -> Option<Value> {
        match self.body.op_of(value)? {
            Op::Cast { op, operand } if op == wanted => Some(operand),
            _ => None,
        }
    }

    /// The `x` of `xor x, -1`.
    fn negated(&self, value: Value) -> Option<Value> {
        self.with_constant(value, BinaryOp::Xor).filter(|&(_, mask)| mask == -1).map(|(operand, _)| operand)
    }

    /// The operation `left op constant`, with no flags.
    fn op_with(&mut self, op: BinaryOp, left: Value, constant: i128) -> Op {
        Op::plain_binary(op, left, self.body.int(self.body.type_of(left), constant))
    }
}
