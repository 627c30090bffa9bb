//! Semantic analysis: a syntax tree comes in, one external declaration at a time, and a typed tree goes out.
//!
//! Names are resolved, constraints are checked, and every implicit conversion becomes a node, so later stages
//! decide nothing about C's typing rules. What must outlive the arena is kept in the [`Unit`].

pub mod builtins;
pub mod constant;
pub mod tree;
mod unit;

pub use unit::*;
