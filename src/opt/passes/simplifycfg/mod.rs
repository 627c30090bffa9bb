//! Simplifies the control-flow graph: fewer blocks, fewer branches.
//!
//! ```text
//! entry:  br i1 %cmp, label %then, label %end
//! then:   %neg = sub i32 0, %x                              entry:  %neg = sub i32 0, %x
//!         br label %end                               =>            %x.0 = select i1 %cmp, i32 %neg, i32 %x
//! end:    %x.0 = phi i32 [ %neg, %then ], [ %x, %entry ]            ret i32 %x.0
//!         ret i32 %x.0
//! ```
//!
//! Each step is one linear walk with a file of its own. One makes work for another, so they repeat a few times.
//! A block whose address is taken always stays, and a loop is never removed.

mod bypass;
mod fold;
mod merge;
mod ranges;
mod selects;
mod thread;
mod unfold;

use crate::ir::Body;
use crate::opt::analysis::effects::Program;
use crate::opt::rewrite::Flow;

const MAX_ROUNDS: usize = 2;

/// Returns whether it changed anything, and if so has brought `Flow` up to date.
type Step = fn(&mut Body, &mut Flow, Program) -> bool;

/// Threading comes before selects, which would hide the constants that it looks for.
const STEPS: [Step; 7] = [fold::run, bypass::run, merge::run, unfold::run, ranges::run, thread::run, selects::run];

/// So many of the first steps only clear up, and they run once more after the last round.
const CLEARING_STEPS: usize = 3;

pub fn run(body: &mut Body, flow: &mut Flow, program: Program) -> bool {
    let (mut changed, mut idle_steps) = (false, 0);
    for step in STEPS.iter().cycle().take(MAX_ROUNDS * STEPS.len() + CLEARING_STEPS) {
        if idle_steps == STEPS.len() || body.layout.len() == 1 {
            break;
        }
        idle_steps += 1;
        if step(body, flow, program) {
            (changed, idle_steps) = (true, 0);
        }
    }
    changed
}
