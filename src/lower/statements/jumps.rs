//! Jump statements (C11 6.8.6) and the places that they go to.

use super::cleanups::Cleanup;
use crate::lower::prelude::*;

/// A place that a jump can go to.
#[derive(Clone, Copy, Debug)]
pub struct Destination {
    pub block: BlockId,
    /// How many cleanups are in force there. A jump runs those beyond them.
    pub depth: usize,
    /// The number that tells a cleanup to go on to this place. Zero is for falling through.
    pub number: u32,
}

#[derive(Default)]
pub struct Jumps {
    /// Innermost last, as are the next two.
    pub breaks: Vec<Destination>,
    pub continues: Vec<Destination>,
    pub(super) cleanups: Vec<Cleanup>,
    /// By `LabelId`: the block and number of each label that has been mentioned.
    labels: Vec<Option<(BlockId, u32)>>,
    destinations: u32,
    /// Holds the number of the destination while cleanups run. With it goes the count of its uses.
    pub(super) destination_slot: Option<(Address, u32)>,
    /// The `default` of a cleanup's `switch`, which is never taken.
    pub(super) unreachable: Option<BlockId>,
    /// Whether the innermost scope will already restore the stack pointer.
    pub has_saved_stack: bool,
    /// How many statement expressions are open.
    pub statement_expressions: u32,
    /// Whether `&&` is applied to any label of the function.
    has_label_addresses: bool,
    indirect: Option<IndirectJump>,
}

/// The one `indirectbr` that every computed `goto` of a function goes through.
struct IndirectJump {
    block: BlockId,
    sources: Vec<(BlockId, Value)>,
    /// One for each use of `&&label`.
    targets: Vec<BlockId>,
}

impl Jumps {
    pub fn reset(&mut self, labels: &[sema::Label]) {
        self.labels.clear();
        self.labels.resize(labels.len(), None);
        self.has_label_addresses = labels.iter().any(|label| label.flags.contains(Flags::ADDRESS_TAKEN));
        (self.destinations, self.destination_slot, self.has_saved_stack) = (0, None, false);
    }

    #[inline]
    pub fn depth(&self) -> usize {
        self.cleanups.len()
    }
}

impl FunctionLowerer<'_> {
    /// A new block to jump to, in the current scope.
    pub fn destination(&mut self, name: impl Into<Name>) -> Destination {
        self.jumps.destinations += 1;
        Destination { block: self.ir.block(name), depth: self.jumps.depth(), number: self.jumps.destinations }
    }

    /// A label, as seen from a jump that may go to it.
    pub(super) fn label(&mut self, id: LabelId) -> Destination {
        let label = &self.unit[id];
        let (block, number) = self.jumps.labels[id.index()].unwrap_or_else(|| {
            let Destination { block, number, .. } = self.destination(label.name);
            *self.jumps.labels[id.index()].insert((block, number))
        });
        let depth = self.jumps.cleanups.partition_point(|cleanup| Some(cleanup.owner) <= label.guard);
        Destination { block, depth, number }
    }

    pub(super) fn goto(&mut self, label: LabelId) {
        let destination = self.label(label);
        self.leave_for(destination);
    }

    /// GNU `goto *target`.
    pub(super) fn indirect_goto(&mut self, target: &Expr) {
        if let ExprKind::LabelAddress(label) = target.without_implicit_casts().kind {
            return self.goto(label);
        }
        let (address, from) = (self.scalar(target), self.ir.ensure_block());
        let indirect = self.indirect_jump();
        indirect.sources.push((from, address));
        let block = indirect.block;
        self.ir.jump(block);
    }

    /// GNU `&&label`.
    pub fn label_address(&mut self, label: LabelId) -> Value {
        let block = self.label(label).block;
        self.ir.body[block].address_taken = true;
        self.cx.note_label_block(self.id, label, block);
        let indirect = self.indirect_jump();
        indirect.targets.push(block);
        let from = indirect.block;
        self.ir.add_edge(from, block);
        let function = self.cx.global(self.id);
        self.ir.body.constant(Constant::BlockAddress(function, block))
    }

    /// Takes the address of each label that a constant names.
    pub fn note_labels_in(&mut self, value: &constant::Value) {
        if !self.jumps.has_label_addresses {
            return;
        }
        let mut pending = vec![value];
        while let Some(value) = pending.pop() {
            match *value {
                constant::Value::Address(constant::Address { base: constant::Base::Label(_, label), .. }) => {
                    self.label_address(label);
                }
                constant::Value::LabelDifference(first, second) => {
                    self.label_address(first);
                    self.label_address(second);
                }
                constant::Value::Aggregate(ref aggregate) => match &**aggregate {
                    constant::Aggregate::Elements(runs) => {
                        // Each use of a label counts, but no other element is worth repeating.
                        let count =
                            |run: &Run<_>| if matches!(run.value, constant::Value::Address(_)) { run.count } else { 1 };
                        pending.extend(runs.iter().rev().flat_map(|run| (0..count(run)).map(|_| &run.value)));
                    }
                    constant::Aggregate::Fields(fields) => pending.extend(fields.iter().rev().map(|field| &field.1)),
                    constant::Aggregate::Bytes(_) | constant::Aggregate::Complex(..) => {}
                },
                _ => {}
            }
        }
    }

    fn indirect_jump(&mut self) -> &mut IndirectJump {
        let new =
            || IndirectJump { block: self.ir.block(Hint::Indirectgoto), sources: Vec::new(), targets: Vec::new() };
        self.jumps.indirect.get_or_insert_with(new)
    }

    /// Adds the blocks that come after the one that returns.
    pub fn finish_jumps(&mut self, returning: Option<BlockId>) {
        if let Some(IndirectJump { block, sources, targets }) = self.jumps.indirect.take() {
            self.ir.start_after(block, returning);
            let address =
                if sources.is_empty() { self.poison(Ty::PTR) } else { self.phi(&sources, Hint::IndirectGotoDest) };
            let tables = &mut self.ir.body.tables;
            tables.push(targets.into_iter().map(|target| (Value::NULL, target)).collect());
            let targets = ir::TableId::new(tables.len() - 1);
            self.ir.terminate(Op::IndirectBr { address, targets });
        }
        // A label in an operand that is never evaluated has no code.
        let labels = self.jumps.labels.iter().flatten().map(|label| label.0);
        for block in labels.chain(self.jumps.unreachable.take()) {
            if !self.ir.is_placed(block) {
                self.ir.start(block);
                self.ir.terminate(Op::Unreachable);
            }
        }
    }
}
