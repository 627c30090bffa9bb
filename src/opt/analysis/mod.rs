//! Questions that passes ask about values, memory and calls. Those about a function's shape are in `ir::analysis`.

pub mod alias;
pub mod bits;
pub mod call_graph;
pub mod conditions;
pub mod constants;
pub mod counters;
pub mod effects;
pub mod frames;
pub mod pointers;
pub mod uses;
