//! Widens an `int` loop counter that indexes memory to 64 bits, so that it is extended once and not on each iteration.
//!
//! ```text
//! loop:  %i = phi i32 [ 0, %entry ], [ %inc, %loop ]          loop:  %i = phi i64 [ 0, %entry ], [ %inc, %loop ]
//!        %idxprom = sext i32 %i to i64                  =>           %inc = add nsw i64 %i, 1
//!        %inc = add nsw i32 %i, 1                                    %0 = trunc i64 %inc to i32
//! ```
//!
//! The counter cannot overflow (C11 6.5p5), so the wide one is always its sign extension. Other users get a `trunc`,
//! which costs nothing. Keeps every block and edge. Linear time.

use crate::ir::analysis::Groups;
use crate::ir::*;
use crate::opt::analysis::bits::is_non_negative;
use crate::opt::analysis::counters::Counter;
use crate::opt::rewrite::{Flow, Substitution};
use rustc_hash::FxHashMap;

pub fn run(body: &mut Body, flow: &Flow) -> bool {
    let headers = flow.cfg.reverse_postorder().iter().filter(|&&block| flow.is_header(block));
    let counters = headers.flat_map(|&header| body.phis(header)).filter_map(|&phi| Counter::of(body, phi));
    let counters: Vec<_> =
        counters.filter(|it| body[it.phi].ty == Ty::I32 && it.flags.contains(ArithmeticFlags::NSW)).collect();
    if counters.is_empty() {
        return false;
    }
    let extensions = find_extensions(body);
    let (mut substitution, mut starts, mut wide) = (Substitution::new(body), Groups::default(), FxHashMap::default());
    for counter in
        counters.iter().filter(|it| !extensions[it.phi.index()].is_empty() || !extensions[it.next.index()].is_empty())
    {
        let (start, twins) = widen(body, counter);
        start.as_inst().inspect(|&start| starts.add(counter.entry.0.index(), start));
        for (narrow, twin) in [counter.phi, counter.next].into_iter().zip(twins) {
            extensions[narrow.index()].iter().for_each(|&extension| substitution.replace(body, extension, twin.into()));
            wide.insert(narrow, twin);
        }
    }
    if wide.is_empty() {
        return false;
    }
    starts.finish(body.blocks.len());
    for &block in flow.cfg.reverse_postorder() {
        place_twins(body, block, &wide);
        body.insert_before_terminator(block, &starts[block.index()]);
    }
    substitution.apply(body);
    true
}

/// By instruction: those that give its sign extension from 32 bits to 64.
fn find_extensions(body: &Body) -> Groups<InstId> {
    let mut extensions = Groups::default();
    for inst in body.placed_insts().filter(|&inst| body[inst].ty == Ty::I64) {
        let Op::Cast { op, operand } = body[inst].op else { continue };
        if op == CastOp::SExt || op == CastOp::ZExt && is_non_negative(body, operand) {
            operand.as_inst().inspect(|narrow| extensions.add(narrow.index(), inst));
        }
    }
    extensions.finish(body.insts.len());
    extensions
}

/// Makes the wide counter: its first value, and its phi and its sum.
fn widen(body: &mut Body, counter: &Counter) -> (Value, [InstId; 2]) {
    let (origin, operand) = (body.origin(counter.phi), counter.entry.1);
    let start = fold::cast(body, CastOp::SExt, operand, Ty::I64).unwrap_or_else(|| {
        body.create(Op::Cast { op: CastOp::SExt, operand }, Ty::I64, Origin { name: Name::NONE, ..origin }).into()
    });
    let phi = body.create(Op::Removed, Ty::I64, origin);
    let right = body.int(Ty::I64, counter.step);
    let sum = Op::Binary { op: BinaryOp::Add, left: phi.into(), right, flags: ArithmeticFlags::NSW };
    let next = body.create(sum, Ty::I64, body.origin(counter.next));
    body[phi].op = body.phi(&[(counter.entry.0, start), (counter.latch, next.into())]);
    (start, [phi, next])
}

/// Puts each wide instruction where the narrow one was, which becomes its truncation.
fn place_twins(body: &mut Body, block: BlockId, wide: &FxHashMap<InstId, InstId>) {
    if !body.insts_of(block).iter().any(|inst| wide.contains_key(inst)) {
        return;
    }
    let mut insts = Vec::new();
    for inst in body.insts_of(block).to_vec() {
        if let Some(&twin) = wide.get(&inst) {
            insts.push(twin);
            body[inst].op = Op::Cast { op: CastOp::Trunc, operand: twin.into() };
            body.names.get_mut(inst.index()).into_iter().for_each(|name| *name = Name::NONE);
        }
        insts.push(inst);
    }
    insts.sort_by_key(|&inst| !matches!(body[inst].op, Op::Phi { .. }));
    body.set_insts(block, &insts);
}
