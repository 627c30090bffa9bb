//! Replacing values without use lists: a pass notes each replacement, and operands catch up later.

use crate::ir::{Body, InstId, Op, Value};
use std::cell::Cell;

/// For each instruction, the value that stands for it, which at first is itself. Chains shorten as they are followed.
pub struct Substitution {
    values: Vec<Cell<Value>>,
    is_empty: bool,
}

impl Substitution {
    pub fn new(body: &Body) -> Self {
        Substitution { values: (0..body.insts.len()).map(identity).collect(), is_empty: true }
    }

    pub fn is_empty(&self) -> bool {
        self.is_empty
    }

    /// `value` must not itself lead to `inst`.
    #[inline]
    pub fn set(&mut self, inst: InstId, value: Value) {
        if inst.index() >= self.values.len() {
            self.values.extend((self.values.len()..=inst.index()).map(identity));
        }
        self.values[inst.index()].set(value);
        self.is_empty = false;
    }

    /// Deletes an instruction in favour of `value`.
    #[inline]
    pub fn replace(&mut self, body: &mut Body, inst: InstId, value: Value) {
        body[inst].op = Op::Removed;
        self.set(inst, value);
    }

    #[inline]
    fn link(&self, value: Value) -> Option<&Cell<Value>> {
        self.values.get(value.as_inst()?.index()).filter(|link| link.get() != value)
    }

    #[inline(always)]
    pub fn resolve(&self, value: Value) -> Value {
        if self.link(value).is_some() { self.follow(value) } else { value }
    }

    fn follow(&self, mut value: Value) -> Value {
        while let Some(link) = self.link(value) {
            value = self.link(link.get()).unwrap_or(link).get();
            link.set(value);
        }
        value
    }

    #[inline]
    pub fn resolve_operands(&self, body: &mut Body, inst: InstId) {
        if !self.is_empty {
            body.for_each_operand_mut(inst, |operand| *operand = self.resolve(*operand));
        }
    }

    /// Brings only phis up to date: enough for a pass that resolved all else on its way, definitions before uses.
    pub fn apply_to_phis(&self, body: &mut Body) {
        for position in 0..if self.is_empty { 0 } else { body.layout.len() } {
            body.edit_phis(body.layout[position], |body, phi| self.resolve_operands(body, phi));
        }
    }

    /// Brings every operand up to date, and takes the deleted instructions out of their blocks.
    pub fn apply(&self, body: &mut Body) {
        body.retain_placed(|body, inst| {
            self.resolve_operands(body, inst);
            !matches!(body[inst].op, Op::Removed)
        });
    }
}

fn identity(index: usize) -> Cell<Value> {
    Cell::new(InstId::new(index).into())
}
