//! Gives each pending value a register or a slot.
//!
//! There are two efforts. [`quick`] takes one backward pass, and keeps values in registers only inside a block.
//! The thorough one works on the whole function:
//!
//! ```text
//! liveness -> intervals (with phis coalesced) -> scan (with eviction and splitting) -> locations
//! ```
//!
//! Neither has to insert reloads: selection takes any operand from a slot, with the help of scratch registers.

mod intervals;
mod liveness;
mod quick;
mod scan;
mod split;

use super::plan::{Function, Plan};
use liveness::Liveness;

#[derive(Default)]
pub struct Allocator {
    liveness: Liveness,
}

impl Allocator {
    pub fn run(&mut self, function: Function, plan: &mut Plan) {
        // After `longjmp`, a slot must still hold what it did at `setjmp`, so no two values may share one.
        if plan.is_optimized && !plan.frame.is_reentered && self.liveness.compute(function, plan) {
            let intervals = intervals::build(function, plan, &self.liveness);
            scan::run(function, plan, &self.liveness, intervals);
        } else {
            quick::run(function, plan);
        }
    }
}
