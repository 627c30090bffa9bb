//! Loop rotation: moves a loop's test from its top to its bottom, and puts a copy before the loop.
//!
//! ```text
//! entry:  br label %cond                            entry:  br i1 (0 < %n), label %body, label %end
//! cond:   %i = phi [ 0, %entry ], [ %inc, %body ]
//!         br i1 (%i < %n), label %body, %end   =>   body:   %i = phi [ 0, %entry ], [ %inc, %cond ]
//! body:   ...                                               ...
//!         br label %cond                            cond:   br i1 (%inc < %n), label %body, label %end
//! ```
//!
//! An iteration then takes one branch where it took two, and the body is sure to run once the loop is entered, which
//! lets `licm` hoist its loads. Only a short header is copied, and all loops are rotated at once, in linear time.

use crate::ir::analysis::LoopId;
use crate::ir::*;
use crate::opt::rewrite::{Duplication, Flow, add_preheaders, duplicate, is_duplicable, preheader};

const MAX_HEADER_SIZE: usize = 16;

pub fn run(body: &mut Body, flow: &mut Flow) -> bool {
    if !flow.has_cycle() || !flow.with_loops().loops.ids().any(|id| tests_first(body, flow, id)) {
        return false;
    }
    // The edge that is redirected must not come from another loop's header, which may be copied too.
    add_preheaders(body, flow);
    let known = flow.with_loops();
    let rotation = |id: LoopId| {
        let sources = [preheader(known, id)?].into_iter().collect();
        tests_first(body, known, id).then_some(Duplication {
            block: known.loops[id].header,
            sources,
            destination: None,
        })
    };
    let rotations: Vec<_> = known.loops.ids().filter_map(rotation).collect();
    duplicate(body, flow, &rotations);
    true
}

/// Whether a loop is left from a header that can be copied, and not from its latches.
fn tests_first(body: &Body, flow: &Flow, id: LoopId) -> bool {
    let header = flow.loops[id].header;
    let is_exiting = |block| {
        matches!(body[body.terminator(block)].op, Op::CondBr { .. })
            && flow.cfg.successors(block).iter().any(|&target| !flow.loops.contains(id, target))
    };
    let mut latches = flow.cfg.predecessors(header).iter().filter(|&&source| flow.loops.contains(id, source));
    is_exiting(header) && !latches.any(|&latch| is_exiting(latch)) && is_duplicable(body, header, MAX_HEADER_SIZE)
}
