//! Limits far above what real code needs, which turn runaway input into a quick error that names the limit.

/// `#include` within `#include`.
pub const INCLUDE_DEPTH: usize = 200;

/// Invocations of macros within the arguments of other invocations.
pub const ARGUMENT_DEPTH: usize = 1000;

/// Parentheses and operators within each other in a `#if`.
pub const CONDITION_DEPTH: usize = 1000;

/// Tokens held at once while one macro in the source is replaced: its result, and the arguments on the way to it.
pub const EXPANSION_TOKENS: usize = 1 << 24;

/// Replacements of macros in a translation unit.
pub const EXPANSIONS: usize = 1 << 26;

/// Bytes in all the tokens that `#` and `##` make.
pub const SYNTHESIZED_BYTES: usize = 1 << 28;

/// Bytes of source in a translation unit, counting a header each time that it is read.
pub const SOURCE_BYTES: usize = 1 << 30;
