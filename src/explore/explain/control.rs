//! Blocks, the branches between them, and the values that depend on the path taken.

use super::{Explainer, count};
use crate::ir::{BlockId, Hint, InstId, Value};

/// Lists of edges and cases stop after this many.
const LONGEST_LIST: usize = 12;

impl Explainer<'_> {
    pub(super) fn label(&mut self, block: BlockId) -> String {
        use Hint::*;
        let role = match self.body[block].name.hint {
            _ if block == self.body.entry() => "The function starts here.",
            IfThen => "This one runs when the condition of an `if` holds.",
            IfElse => "This one is the `else` branch.",
            IfEnd => "The branches of an `if` meet again here.",
            ForCond | WhileCond | DoCond => "This one tests whether the loop goes round again.",
            ForBody | WhileBody | DoBody => "The body of a loop starts here.",
            ForInc => "This one is the third clause of a `for`, where `continue` goes.",
            ForEnd | WhileEnd | DoEnd => "This one follows a loop, and is where `break` goes.",
            SwBb => "This one is a `case`.",
            SwDefault => "This one is the `default` of a `switch`.",
            SwEpilog => "This one follows a `switch`, and is where `break` goes.",
            CondTrue | CondFalse => "This one is an arm of `?:`, of which only one is evaluated.",
            CondEnd => "The arms of `?:` meet again here.",
            LandRhs | LandLhsTrue => "This one is the right operand of `&&`, evaluated only if the left is true.",
            LorRhs | LorLhsFalse => "This one is the right operand of `||`, evaluated only if the left is false.",
            LandEnd | LorEnd => "The short and the long way through `&&` or `||` meet again here.",
            Return => "Every `return` leaves its value in `%retval` and comes here.",
            _ => "",
        };
        format!("A basic block: control enters only at its top and leaves only by its last instruction.\n{role}")
    }

    pub(super) fn phi(&mut self, inst: InstId) -> String {
        let edges = self.list(self.body.incoming(inst), |this, (block, value)| {
            format!("coming from {}, it is {}", this.block(block), this.value(value))
        });
        format!("The value of {} depends on the edge by which control entered this block:{edges}", self.value(inst))
    }

    pub(super) fn select(&mut self, inst: InstId, condition: Value, if_true: Value, if_false: Value) -> String {
        let [result, condition, yes, no] = [inst.into(), condition, if_true, if_false].map(|value| self.value(value));
        format!("{result} is {yes} if {condition} is true, and {no} if not. Both are ready, so there is no branch.")
    }

    pub(super) fn branch(&mut self, condition: Value, if_true: BlockId, if_false: BlockId) -> String {
        let (condition, yes, no) = (self.value(condition), self.block(if_true), self.block(if_false));
        format!("Goes on at {yes} if {condition} is true, and at {no} if not.")
    }

    pub(super) fn switch(&mut self, value: Value, default: BlockId, cases: &[(Value, BlockId)]) -> String {
        let cases =
            self.list(cases, |this, (case, block)| format!("{} goes to {}", this.value(case), this.block(block)));
        format!("Branches on {}:{cases}\n• anything else goes to {}", self.value(value), self.block(default))
    }

    pub(super) fn computed_goto(&mut self, address: Value, targets: usize) -> String {
        format!("Goes on at the address {}, which is one of {}.", self.value(address), count(targets as u64, "label"))
    }

    pub(super) fn ret(&mut self, value: Option<Value>) -> String {
        let what = value.map(|value| self.value(value) + " ").unwrap_or_default();
        format!("Returns {what}to the caller. The stack slots of this call are freed.")
    }

    fn list<T: Copy>(&mut self, items: &[T], mut describe: impl FnMut(&mut Self, T) -> String) -> String {
        let mut text: String =
            items.iter().take(LONGEST_LIST).map(|&it| format!("\n• {}", describe(self, it))).collect();
        if items.len() > LONGEST_LIST {
            text += &format!("\n• and {} more", items.len() - LONGEST_LIST);
        }
        text
    }
}
