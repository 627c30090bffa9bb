//! What follows from a comparison being true.

use super::bits::{mask, width};
use crate::ir::*;

/// `left predicate right`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Comparison {
    pub predicate: IntPredicate,
    pub left: Value,
    pub right: Value,
}

/// The numbers from `first` up to `first + extent`, wrapping around at some width. It is never empty.
#[derive(Clone, Copy)]
pub struct Interval {
    first: u64,
    extent: u64,
    /// The greatest number of that width.
    all: u64,
}

impl Comparison {
    /// The comparison that holds when `condition`, an `i1`, has the value `holds`.
    pub fn of(body: &Body, condition: Value, holds: bool) -> Comparison {
        let (predicate, left, right) = match body.op_of(condition) {
            Some(Op::ICmp { predicate, left, right }) => (predicate, left, right),
            _ => (IntPredicate::Ne, condition, Value::FALSE),
        };
        Comparison { predicate: if holds { predicate } else { predicate.inverse() }, left, right }
    }

    /// The comparison that holds whenever control passes from `source` to `target`.
    pub fn on_edge(body: &Body, source: BlockId, target: BlockId) -> Option<Comparison> {
        match body[body.terminator(source)].op {
            Op::CondBr { condition, if_true, if_false } if if_true != if_false => {
                Some(Comparison::of(body, condition, target == if_true))
            }
            _ => None,
        }
    }

    /// The outcome of `other`, if this comparison being true settles it.
    pub fn implies(self, body: &Body, other: Comparison) -> Option<bool> {
        if self.left != other.left {
            return None;
        }
        let is_equality = |predicate| matches!(predicate, IntPredicate::Eq | IntPredicate::Ne);
        let (known, asked) = (self.predicate, other.predicate);
        if self.right == other.right
            && (known.is_signed() == asked.is_signed() || is_equality(known) || is_equality(asked))
        {
            return match orders(known) & orders(asked) {
                0 => Some(false),
                shared => (shared == orders(known)).then_some(true),
            };
        }
        self.interval(body)?.decides(body, other)
    }

    pub fn swapped(self) -> Comparison {
        Comparison { predicate: self.predicate.swapped(), left: self.right, right: self.left }
    }

    /// The values of `left` for which a comparison with a constant is true, unless there are none.
    pub fn interval(self, body: &Body) -> Option<Interval> {
        use IntPredicate::*;
        let ty = body.type_of(self.right);
        let all = mask(if ty == Ty::PTR { 64 } else { width(ty)? });
        let bound = body.as_int(self.right)? as u64 & all;
        let (least, greatest) = if self.predicate.is_signed() { (all / 2 + 1, all / 2) } else { (0, all) };
        let (first, last) = match self.predicate {
            Eq => (bound, bound),
            Ne => (bound.wrapping_add(1), bound.wrapping_sub(1)),
            Sle | Ule => (least, bound),
            Sge | Uge => (bound, greatest),
            Slt | Ult if bound != least => (least, bound.wrapping_sub(1)),
            Sgt | Ugt if bound != greatest => (bound.wrapping_add(1), greatest),
            _ => return None,
        };
        Some(Interval { first, extent: last.wrapping_sub(first) & all, all })
    }
}

/// The orders of two operands in which a predicate holds: a bit each for less, equal and greater.
fn orders(predicate: IntPredicate) -> u8 {
    use IntPredicate::*;
    match predicate {
        Slt | Ult => 0b100,
        Sle | Ule => 0b110,
        Eq => 0b010,
        Ne => 0b101,
        Sge | Uge => 0b011,
        Sgt | Ugt => 0b001,
    }
}

impl Interval {
    /// The `extent + 1` numbers of `bits` bits that start at `first`.
    pub fn new(first: u64, extent: u64, bits: u32) -> Interval {
        Interval { first, extent, all: mask(bits) }
    }

    /// The first number, and how many follow it.
    pub fn bounds(self) -> (u64, u64) {
        (self.first, self.extent)
    }

    pub fn minus(self, amount: u64) -> Interval {
        Interval { first: self.first.wrapping_sub(amount) & self.all, ..self }
    }

    /// The numbers in both, if they form one interval.
    pub fn intersection(self, other: Interval) -> Option<Interval> {
        // What is left of `outer` from the start of `inner`, which is then where a shared run begins.
        let run = |outer: Interval, inner: Interval| {
            let remaining = outer.extent.checked_sub(inner.first.wrapping_sub(outer.first) & self.all)?;
            Some(Interval { extent: inner.extent.min(remaining), ..inner })
        };
        match (run(self, other), run(other, self)) {
            (Some(_), Some(_)) if self.first != other.first => None,
            (first, second) => first.or(second),
        }
    }

    fn is_within(self, outer: Interval) -> bool {
        let start = self.first.wrapping_sub(outer.first) & self.all;
        outer.extent == self.all || start.checked_add(self.extent).is_some_and(|end| end <= outer.extent)
    }

    /// The outcome of a comparison with a constant, if it is the same for every `left` in this interval.
    pub fn decides(self, body: &Body, comparison: Comparison) -> Option<bool> {
        let opposite = Comparison { predicate: comparison.predicate.inverse(), ..comparison };
        let always = |comparison: Comparison| comparison.interval(body).is_some_and(|outer| self.is_within(outer));
        if always(comparison) { Some(true) } else { always(opposite).then_some(false) }
    }
}

/// Whether a pointer is the address of a local, or of a global that has to exist.
pub fn is_non_null(body: &Body, module: &Module, pointer: Value) -> bool {
    match pointer.as_global() {
        Some(global) => module[global].linkage != Linkage::ExternWeak,
        None => body.op_of(pointer).is_some_and(|op| op.is_fixed_slot()),
    }
}
