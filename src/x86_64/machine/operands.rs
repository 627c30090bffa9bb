//! What an instruction can name: registers, memory, labels and conditions.

use super::Reg;
use crate::ir::{BlockId, GlobalId};

/// A place in the code of the function being emitted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label(pub u32);

impl From<BlockId> for Label {
    fn from(block: BlockId) -> Label {
        Label(block.0)
    }
}

/// The part of an address that the linker fills in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symbol {
    Global(GlobalId),
    /// `@GOTPCREL`: the entry of the global offset table that holds the global's address.
    Got(GlobalId),
    /// `@tpoff`: a thread-local variable's distance from the thread pointer.
    ThreadOffset(GlobalId),
    /// `@gottpoff`: the entry of the global offset table that holds that distance.
    GotThreadOffset(GlobalId),
    /// `@tlsgd`: the argument that `__tls_get_addr` needs to find the variable.
    ThreadIndex(GlobalId),
    /// Where `goto *` enters a block of this function.
    Block(BlockId),
    /// A constant or jump table of this function, by its offset among them.
    Literal(u32),
}

/// `symbol + displacement(base, index, 1 << scale)`. A symbol with no base is relative to `%rip`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Address {
    pub base: Option<Reg>,
    pub index: Option<Reg>,
    pub scale: u8,
    pub displacement: i32,
    pub symbol: Option<Symbol>,
}

impl Address {
    #[inline]
    pub fn at(base: Reg, displacement: i32) -> Address {
        Address { base: Some(base), displacement, ..Address::default() }
    }

    pub fn indexed(base: Reg, index: Reg, scale: u8) -> Address {
        Address { index: Some(index), scale, ..Address::at(base, 0) }
    }

    pub fn of(symbol: Symbol) -> Address {
        Address { symbol: Some(symbol), ..Address::default() }
    }

    #[inline]
    pub fn plus(self, offset: i32) -> Address {
        Address { displacement: self.displacement + offset, ..self }
    }

    #[inline]
    pub fn mentions(self, reg: Reg) -> bool {
        self.base == Some(reg) || self.index == Some(reg)
    }
}

/// The commonest kind of address.
#[derive(Clone, Copy, Debug)]
pub struct Based {
    pub base: Reg,
    pub displacement: i32,
}

impl Based {
    #[inline]
    pub fn plus(self, offset: i32) -> Based {
        Based { displacement: self.displacement + offset, ..self }
    }
}

impl From<Based> for Address {
    #[inline]
    fn from(based: Based) -> Address {
        Address::at(based.base, based.displacement)
    }
}

/// What the r/m field of an instruction names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    Register(Reg),
    Memory(Address),
}

const _: () = assert!(size_of::<Operand>() == 16);

impl Operand {
    /// Where a value of the memory class goes.
    pub fn address(self) -> Address {
        let Operand::Memory(address) = self else { unreachable!("a value of the memory class is in memory") };
        address
    }

    /// The bytes from `offset` on. Only a value of the memory class has more than one part.
    #[inline]
    pub fn part(self, offset: i32) -> Operand {
        if offset == 0 { self } else { self.address().plus(offset).into() }
    }
}

impl From<Reg> for Operand {
    fn from(reg: Reg) -> Operand {
        Operand::Register(reg)
    }
}

impl From<Address> for Operand {
    fn from(address: Address) -> Operand {
        Operand::Memory(address)
    }
}

/// A test of the flags, in the order of the encodings. Above and below are unsigned; greater and less are signed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    Overflow,
    NoOverflow,
    Below,
    AboveOrEqual,
    Equal,
    NotEqual,
    BelowOrEqual,
    Above,
    Sign,
    NoSign,
    Parity,
    NoParity,
    Less,
    GreaterOrEqual,
    LessOrEqual,
    Greater,
}

impl Condition {
    #[rustfmt::skip]
    pub const ALL: [Condition; 16] = {
        use Condition::*;
        [Overflow, NoOverflow, Below, AboveOrEqual, Equal, NotEqual, BelowOrEqual, Above,
         Sign, NoSign, Parity, NoParity, Less, GreaterOrEqual, LessOrEqual, Greater]
    };

    pub fn inverse(self) -> Condition {
        Condition::ALL[self as usize ^ 1]
    }

    pub fn suffix(self) -> &'static str {
        ["o", "no", "b", "ae", "e", "ne", "be", "a", "s", "ns", "p", "np", "l", "ge", "le", "g"][self as usize]
    }
}
