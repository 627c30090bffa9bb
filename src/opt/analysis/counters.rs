//! Loop counters: phis that go up or down by a constant on each iteration.

use crate::ir::*;

pub struct Counter {
    pub phi: InstId,
    /// The block that enters the loop, and the value on that edge.
    pub entry: (BlockId, Value),
    pub latch: BlockId,
    /// `phi + step`, which the latch hands back.
    pub next: InstId,
    pub step: i128,
    pub flags: ArithmeticFlags,
}

impl Counter {
    pub fn of(body: &Body, phi: InstId) -> Option<Counter> {
        let &[first, second] = body.incoming(phi) else { return None };
        [(first, second), (second, first)].into_iter().find_map(|(entry, (latch, next))| match body.op_of(next)? {
            Op::Binary { op: BinaryOp::Add, left, right, flags } if left == phi.into() && entry.1 != next => {
                Some(Counter { phi, entry, latch, next: next.as_inst()?, step: body.as_int(right)?, flags })
            }
            _ => None,
        })
    }
}
