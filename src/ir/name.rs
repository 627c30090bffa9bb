//! Names of values and blocks. They are only hints: the printer adds a number where two collide, as LLVM does.

use super::instruction::keywords;
use crate::source::Symbol;

/// An identifier from the source, then a fixed text, then perhaps a number: `x`, `x.addr`, `add`, `s.coerce0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Name {
    pub symbol: Symbol,
    pub hint: Hint,
    /// One more than the number to print, or zero for none.
    pub number: u16,
}

impl Name {
    /// A value that is printed as `%0`, `%1`...
    pub const NONE: Name = Name { symbol: Symbol::EMPTY, hint: Hint::None, number: 0 };

    pub fn new(symbol: Symbol, hint: Hint) -> Name {
        Name { symbol, hint, number: 0 }
    }

    pub fn numbered(self, number: usize) -> Name {
        Name { number: u16::try_from(number + 1).unwrap_or(0), ..self }
    }
}

impl From<Hint> for Name {
    fn from(hint: Hint) -> Name {
        Name::new(Symbol::EMPTY, hint)
    }
}

impl From<Symbol> for Name {
    fn from(symbol: Symbol) -> Name {
        Name::new(symbol, Hint::None)
    }
}

keywords! {
    /// The fixed part of a name, as clang spells it.
    Hint {
        None "" Dot "." DotAddr ".addr" DotCoerce ".coerce" Entry "entry" Retval "retval"
        DotSroa ".sroa." DotExit ".exit" DotPreheader ".preheader" SpecSelect "spec.select"
    }
}
