//! Full unrolling: writes out a loop of one block that runs a few times, and is known to.
//!
//! ```text
//! loop:  %i = phi i64 [ 0, %entry ], [ %inc, %loop ]          loop:  call void @f(i64 0)
//!        call void @f(i64 %i)                                        %inc1 = add i64 0, 1
//!        %inc = add i64 %i, 1                           =>           call void @f(i64 %inc1)
//!        br i1 (%inc < 2), label %loop, label %end                   br label %end
//! ```
//!
//! Indices then become constants, so `sroa` can take small arrays out of memory. The loop's own instructions serve
//! as the last iteration, so their users outside need no change. Code grows by a bounded amount for each loop.

use crate::ir::*;
use crate::opt::analysis::conditions::Comparison;
use crate::opt::analysis::counters::Counter;
use crate::opt::rewrite::{Flow, Substitution, is_duplicable};
use rustc_hash::FxHashMap;

const MAX_ITERATIONS: usize = 16;
const MAX_UNROLLED_SIZE: usize = 200;

pub fn run(body: &mut Body, flow: &mut Flow) -> bool {
    let mut substitution = None;
    for &block in flow.cfg.reverse_postorder() {
        let is_loop = flow.cfg.successors(block).contains(&block) && flow.cfg.predecessors(block).len() == 2;
        if let Some((count, exit)) = is_loop.then(|| iterations(body, block)).flatten()
            && is_duplicable(body, block, MAX_UNROLLED_SIZE / count)
        {
            let substitution = substitution.get_or_insert_with(|| Substitution::new(body));
            unroll(body, block, count, substitution);
            let branch = body.terminator(block);
            body[branch].op = Op::Br { target: exit };
        }
    }
    let Some(substitution) = substitution else { return false };
    substitution.apply(body);
    flow.update(body);
    true
}

/// How many times the loop runs, found by counting, and where it then goes.
fn iterations(body: &mut Body, block: BlockId) -> Option<(usize, BlockId)> {
    let Op::CondBr { condition, if_true, if_false } = body[body.terminator(block)].op else { return None };
    let Comparison { predicate, left, right } = Comparison::of(body, condition, if_true == block);
    let mut counters = body.phis(block).iter().filter_map(|&phi| Counter::of(body, phi));
    let counter = counters.find(|counter| left == counter.phi.into() || left == counter.next.into())?;
    let ty = Some(body[counter.phi].ty).filter(|ty| ty.int_bits() <= Some(64) && counter.latch == block)?;
    let mut tested = body.as_int(counter.entry.1)? + if left == counter.next.into() { counter.step } else { 0 };
    for count in 1..=MAX_ITERATIONS {
        let value = body.int(ty, tested);
        if !fold::icmp(body, predicate, value, right)? {
            return Some((count, if if_true == block { if_false } else { if_true }));
        }
        tested += counter.step;
    }
    None
}

fn unroll(body: &mut Body, block: BlockId, count: usize, substitution: &mut Substitution) {
    let original = body.insts_of(block).to_vec();
    let (phis, rest) = original.split_at(body.phis(block).len());
    let input = |body: &Body, phi: InstId, is_back_edge: bool| {
        body.incoming(phi).iter().find(|edge| (edge.0 == block) == is_back_edge).expect("the loop has two edges").1
    };
    // What each instruction stands for in the iteration being written.
    let mut values: FxHashMap<Value, Value> = phis.iter().map(|&phi| (phi.into(), input(body, phi, false))).collect();
    let mut insts = Vec::with_capacity(count * rest.len());
    for _ in 1..count {
        for &inst in &rest[..rest.len() - 1] {
            let op = body.unshared(body[inst].op);
            let copy = body.create(op, body[inst].ty, body.origin(inst));
            body.for_each_operand_mut(copy, |operand| *operand = *values.get(operand).unwrap_or(operand));
            values.insert(inst.into(), copy.into());
            insts.push(copy);
        }
        let carried = phis.iter().map(|&phi| (phi.into(), input(body, phi, true)));
        let carried: Vec<_> = carried.map(|(phi, value)| (phi, *values.get(&value).unwrap_or(&value))).collect();
        values.extend(carried);
    }
    phis.iter().for_each(|&phi| substitution.replace(body, phi, values[&phi.into()]));
    insts.extend_from_slice(rest);
    body.set_insts(block, &insts);
}
