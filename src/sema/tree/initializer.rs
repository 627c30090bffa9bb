//! Initialisers (C11 6.7.9) with designators, overriding and elided braces resolved.
//!
//! Whatever is not listed is zero, so a huge sparse array costs only its listed elements.

use super::Expr;
use crate::sema::StringId;
use crate::types::FieldId;

#[derive(Clone, Copy, Debug)]
pub enum Initializer<'a> {
    /// `{}` for a scalar. Within an `Update`, any part that is cleared rather than kept.
    Zero,
    /// A scalar or a whole record, converted to the object's type.
    Expr(&'a Expr<'a>),
    /// A character array. The string may be shorter or longer than the array.
    String(StringId),
    /// The leading elements of a long array of integers, all written as plain constants, in little-endian order.
    Bytes(&'a [u8]),
    /// An array, a vector or the two parts of a complex number. Sorted, and no two overlap.
    Elements(&'a [Run<Initializer<'a>>]),
    /// A record, in member order. A union lists at most one.
    Fields(&'a [(FieldId, Initializer<'a>)]),
    /// A whole record, then later designators that replace parts of it. Here, what is not listed is kept.
    Update(&'a Expr<'a>, &'a Initializer<'a>),
}

/// `count` consecutive elements that share one value. Only GNU `[a ... b]` gives more than one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Run<T> {
    pub start: u64,
    pub count: u64,
    pub value: T,
}
