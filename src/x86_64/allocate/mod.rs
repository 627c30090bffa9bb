//! Gives each value that is not folded into its users a register or a slot.
//!
//! There are two efforts. [`quick`] folds and allocates in one backward pass, and keeps values in registers only inside a block.
//! The thorough one works on the whole function:
//!
//! ```text
//! folding -> liveness -> intervals (with phis coalesced) -> scan (with eviction and splitting) -> outcome
//! ```
//!
//! Neither has to insert reloads: selection takes any operand from a slot, with the help of scratch registers.

mod intervals;
mod liveness;
mod outcome;
mod quick;
mod scan;
mod split;

use super::plan::folding::Deferred;
use super::plan::{Function, Plan};
use liveness::Liveness;

#[derive(Default)]
pub struct Allocator {
    folding: Deferred,
    liveness: Liveness,
}

impl Allocator {
    pub fn run(&mut self, function: Function, plan: &mut Plan) {
        if !(plan.is_optimized && self.try_thorough(function, plan)) {
            quick::run(function, plan);
        }
    }

    #[inline(never)]
    fn try_thorough(&mut self, function: Function, plan: &mut Plan) -> bool {
        self.folding.run(function, plan);
        // After `longjmp`, a slot must still hold what it did at `setjmp`, so no two values may share one.
        let is_possible = !plan.frame.is_reentered && self.liveness.compute(function, plan);
        if is_possible {
            let intervals = intervals::build(function, plan, &self.liveness);
            scan::run(function, plan, &self.liveness, intervals);
        }
        is_possible
    }
}
