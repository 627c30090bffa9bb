//! Goes through what an instruction refers to: its operands, and the blocks that it may branch to.

use super::body::list_range;
use super::*;

/// Visits the operands of an instruction, by shared or by mutable reference.
macro_rules! visit_operands {
    ($op:expr, $visit:ident, $list:expr, $incoming:expr, $($borrow:tt)+) => {
        match $($borrow)+ $op {
            Op::Removed | Op::Fence { .. } | Op::Br { .. } | Op::Unreachable => {}
            Op::Alloca { count: value, .. } | Op::Ret { value } => {
                if let Some(value) = value {
                    $visit(value);
                }
            }
            Op::Load { address: a, .. }
            | Op::FNeg { operand: a }
            | Op::Cast { operand: a, .. }
            | Op::ExtractValue { aggregate: a, .. }
            | Op::CondBr { condition: a, .. }
            | Op::Switch { value: a, .. }
            | Op::IndirectBr { address: a, .. } => $visit(a),
            Op::Store { value: a, address: b, .. }
            | Op::Gep { base: a, index: b, .. }
            | Op::Binary { left: a, right: b, .. }
            | Op::ICmp { left: a, right: b, .. }
            | Op::FCmp { left: a, right: b, .. }
            | Op::InsertValue { aggregate: a, value: b, .. }
            | Op::ExtractElement { vector: a, index: b }
            | Op::AtomicRmw { address: a, value: b, .. } => {
                $visit(a);
                $visit(b);
            }
            Op::Select { condition: a, if_true: b, if_false: c }
            | Op::InsertElement { vector: a, value: b, index: c }
            | Op::ShuffleVector { left: a, right: b, mask: c } => {
                $visit(a);
                $visit(b);
                $visit(c);
            }
            Op::Call { callee, arguments, .. } => {
                $visit(callee);
                let range = list_range(&$list, *arguments);
                for value in $($borrow)+ $list[range] {
                    $visit(value);
                }
            }
            Op::Asm { arguments: list, .. } | Op::CmpXchg { operands: list, .. } => {
                let range = list_range(&$list, *list);
                for value in $($borrow)+ $list[range] {
                    $visit(value);
                }
            }
            Op::Phi { start, length } => {
                for (_, value) in $($borrow)+ $incoming[*start as usize..(*start + *length) as usize] {
                    $visit(value);
                }
            }
        }
    };
}

impl Body {
    #[inline]
    pub fn for_each_operand(&self, inst: InstId, mut visit: impl FnMut(Value)) {
        let mut visit = |value: &Value| visit(*value);
        visit_operands!(self.insts[inst.index()].op, visit, self.lists, self.incoming, &);
    }

    #[inline]
    pub fn for_each_operand_mut(&mut self, inst: InstId, mut visit: impl FnMut(&mut Value)) {
        visit_operands!(self.insts[inst.index()].op, visit, self.lists, self.incoming, &mut);
    }

    /// The target of each edge that leaves `block`, with repeats.
    #[inline]
    pub fn successors(&self, block: BlockId) -> impl DoubleEndedIterator<Item = BlockId> + '_ {
        let (direct, table): ([Option<BlockId>; 2], &[(Value, BlockId)]) = match self[self.terminator(block)].op {
            Op::Br { target } => ([Some(target), None], &[]),
            Op::CondBr { if_true, if_false, .. } => ([Some(if_true), Some(if_false)], &[]),
            Op::Switch { default, cases, .. } => ([Some(default), None], &self.tables[cases.index()]),
            Op::IndirectBr { targets, .. } => ([None, None], &self.tables[targets.index()]),
            _ => ([None, None], &[]),
        };
        direct.into_iter().flatten().chain(table.iter().map(|&(_, target)| target))
    }

    /// As [`Body::successors`], but quicker for the two terminators that nearly every block has.
    #[inline]
    pub fn for_each_successor(&self, block: BlockId, mut visit: impl FnMut(BlockId)) {
        match self[self.terminator(block)].op {
            Op::Br { target } => visit(target),
            Op::CondBr { if_true, if_false, .. } => {
                visit(if_true);
                visit(if_false);
            }
            _ => self.successors(block).for_each(visit),
        }
    }

    pub fn for_each_successor_mut(&mut self, terminator: InstId, mut visit: impl FnMut(&mut BlockId)) {
        let table = match &mut self.insts[terminator.index()].op {
            Op::Br { target } => return visit(target),
            Op::CondBr { if_true, if_false, .. } => return [if_true, if_false].into_iter().for_each(visit),
            Op::Switch { default, cases, .. } => {
                visit(default);
                cases
            }
            Op::IndirectBr { targets, .. } => targets,
            _ => return,
        };
        self.tables[table.index()].iter_mut().for_each(|(_, target)| visit(target));
    }
}
