//! Sets of kinds of token. A long `match` would become a jump through a table, which the processor often mispredicts.

use crate::lexer::Kind;

#[derive(Clone, Copy)]
pub(super) struct KindSet([bool; Kind::ALL.len()]);

impl KindSet {
    pub const fn of(mut kinds: &[Kind]) -> KindSet {
        let mut members = [false; Kind::ALL.len()];
        while let [kind, rest @ ..] = kinds {
            (members[*kind as usize], kinds) = (true, rest);
        }
        KindSet(members)
    }

    /// The union.
    pub const fn and(mut self, other: KindSet) -> KindSet {
        let mut index = 0;
        while index < Kind::ALL.len() {
            self.0[index] |= other.0[index];
            index += 1;
        }
        self
    }

    #[inline(always)]
    pub fn has(&self, kind: Kind) -> bool {
        self.0[kind as usize]
    }
}
