//! The computations seen so far, by what they compute.
//!
//! The walk never returns to a subtree that it has left, so an entry that does not dominate is simply overwritten.

use crate::ir::analysis::Dominators;
use crate::ir::*;
use crate::opt::analysis::effects::{Memory, Program};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::hash::Hash;

/// For each computation, the latest instruction that performs it.
type Leaders<Key> = FxHashMap<Key, (InstId, BlockId)>;

pub struct Expressions<'a> {
    dominators: &'a Dominators,
    program: Program<'a>,
    operations: Leaders<Inst>,
    /// Calls that touch no memory, by callee, signature and arguments.
    calls: Leaders<(Value, SignatureId, SmallVec<[Value; 4]>)>,
}

impl<'a> Expressions<'a> {
    pub fn new(body: &Body, dominators: &'a Dominators, program: Program<'a>) -> Self {
        let operations = Leaders::with_capacity_and_hasher(body.insts.len() / 3, Default::default());
        Expressions { dominators, program, operations, calls: Leaders::default() }
    }

    /// An instruction that dominates `inst` and has the same value.
    #[inline]
    pub fn find_or_add(&mut self, body: &mut Body, block: BlockId, inst: InstId) -> Option<Value> {
        let Inst { op, ty } = body[inst];
        let leader = match op {
            Op::Call { callee, signature, arguments }
                if ty != Ty::VOID && self.program.memory(op) == Memory::Untouched =>
            {
                let key = (callee, signature, body.list(arguments).into());
                lead(&mut self.calls, key, (inst, block), self.dominators)?
            }
            _ => {
                let key = Inst { op: self.canonical(body, op)?, ty };
                lead(&mut self.operations, key, (inst, block), self.dominators)?
            }
        };
        // The leader now stands for both, so it may promise only what both did.
        match (&mut body[leader].op, op) {
            (Op::Binary { flags, .. }, Op::Binary { flags: other, .. }) => *flags &= other,
            (Op::Gep { inbounds, .. }, Op::Gep { inbounds: other, .. }) => *inbounds &= other,
            _ => {}
        }
        Some(leader.into())
    }

    /// One spelling for all the ways to write a computation, or `None` for what is not just a computation.
    #[inline]
    fn canonical(&self, body: &mut Body, op: Op) -> Option<Op> {
        use BinaryOp::*;
        Some(match op {
            Op::Binary { op: op @ (Add | Mul | And | Or | Xor), left, right, .. } => {
                Op::plain_binary(op, left.min(right), left.max(right))
            }
            Op::Binary { op, left, right, .. } => Op::plain_binary(op, left, right),
            Op::ICmp { predicate, left, right } if left > right => {
                Op::ICmp { predicate: predicate.swapped(), left: right, right: left }
            }
            Op::Gep { source, base, index, inside, .. } => {
                match body.gep_step(&self.program.module.types, source, index, inside) {
                    GepStep::Offset(offset) => {
                        let index = body.int(Ty::I64, offset.into());
                        Op::Gep { source: Ty::I8, base, index, inside: false, inbounds: false }
                    }
                    GepStep::Scaled { .. } => Op::Gep { source, base, index, inside, inbounds: false },
                }
            }
            Op::ICmp { .. } | Op::FCmp { .. } | Op::FNeg { .. } | Op::Cast { .. } | Op::Select { .. } => op,
            Op::ExtractValue { .. } | Op::ExtractElement { .. } | Op::ShuffleVector { .. } => op,
            _ => return None,
        })
    }
}

#[inline]
fn lead<Key: Hash + Eq>(
    leaders: &mut Leaders<Key>,
    key: Key,
    newcomer: (InstId, BlockId),
    dominators: &Dominators,
) -> Option<InstId> {
    let leader = leaders.entry(key).or_insert(newcomer);
    if !dominators.dominates(leader.1, newcomer.1) {
        *leader = newcomer;
    }
    (*leader != newcomer).then_some(leader.0)
}
