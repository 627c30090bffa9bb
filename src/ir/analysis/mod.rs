//! Facts about the shape of a function, shared by the optimiser, the verifier and the back end.
//!
//! ```text
//! Body -> Cfg -> Dominators -> Frontiers
//!                          \-> Loops
//! ```
//!
//! Each analysis starts as `default()` and is filled by `compute`, which reuses its buffers, so one value serves
//! every function of a module. None recurses on the depth of a graph, and none is quadratic.

mod cfg;
mod dominators;
mod frontiers;
mod groups;
mod loops;
mod marks;
#[cfg(test)]
mod tests;

pub use cfg::Cfg;
pub use dominators::Dominators;
pub use frontiers::Frontiers;
pub use groups::Groups;
pub use loops::{LoopId, Loops};
pub use marks::Marks;

/// Makes `table` hold `length` copies of `value`, keeping its allocation.
pub fn refill<T: Clone>(table: &mut Vec<T>, length: usize, value: T) {
    table.clear();
    table.resize(length, value);
}
