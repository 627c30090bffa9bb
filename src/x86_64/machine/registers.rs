//! Registers, and the part that the psABI (3.2.1, figure 3.4) and this back end give to each.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

/// In the order of their encodings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[rustfmt::skip]
pub enum Reg {
    Rax, Rcx, Rdx, Rbx, Rsp, Rbp, Rsi, Rdi, R8, R9, R10, R11, R12, R13, R14, R15,
    Xmm0, Xmm1, Xmm2, Xmm3, Xmm4, Xmm5, Xmm6, Xmm7, Xmm8, Xmm9, Xmm10, Xmm11, Xmm12, Xmm13, Xmm14, Xmm15,
}

use Reg::*;

pub const INTEGER_ARGUMENTS: [Reg; 6] = [Rdi, Rsi, Rdx, Rcx, R8, R9];
pub const FLOAT_ARGUMENTS: [Reg; 8] = [Xmm0, Xmm1, Xmm2, Xmm3, Xmm4, Xmm5, Xmm6, Xmm7];

#[rustfmt::skip]
const NAMES: [[&str; 16]; 5] = [
    ["al", "cl", "dl", "bl", "spl", "bpl", "sil", "dil", "r8b", "r9b", "r10b", "r11b", "r12b", "r13b", "r14b", "r15b"],
    ["ax", "cx", "dx", "bx", "sp", "bp", "si", "di", "r8w", "r9w", "r10w", "r11w", "r12w", "r13w", "r14w", "r15w"],
    ["eax", "ecx", "edx", "ebx", "esp", "ebp", "esi", "edi", "r8d", "r9d", "r10d", "r11d", "r12d", "r13d", "r14d", "r15d"],
    ["rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi", "r8", "r9", "r10", "r11", "r12", "r13", "r14", "r15"],
    ["xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7",
     "xmm8", "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15"],
];

static PADDED_NAMES: [[u8; 8]; 80] = {
    let (mut table, mut index) = ([[b'%'; 8]; 80], 0);
    while index < table.len() {
        let name = NAMES.as_flattened()[index].as_bytes();
        table[index].split_at_mut(1).1.split_at_mut(name.len()).0.copy_from_slice(name);
        table[index][7] = 1 + name.len() as u8;
        index += 1;
    }
    table
};

impl Reg {
    #[rustfmt::skip]
    pub const ALL: [Reg; 32] = [
        Rax, Rcx, Rdx, Rbx, Rsp, Rbp, Rsi, Rdi, R8, R9, R10, R11, R12, R13, R14, R15,
        Xmm0, Xmm1, Xmm2, Xmm3, Xmm4, Xmm5, Xmm6, Xmm7, Xmm8, Xmm9, Xmm10, Xmm11, Xmm12, Xmm13, Xmm14, Xmm15,
    ];

    /// The four bits that name it in an instruction.
    pub fn code(self) -> u8 {
        self as u8 & 15
    }

    pub fn is_xmm(self) -> bool {
        self as u8 >= 16
    }

    /// Without the `%`. An SSE register has one name at every size.
    pub fn name(self, size: Size) -> &'static str {
        NAMES.as_flattened()[self.name_index(size)]
    }

    /// With the `%`, padded to a fixed size whose last byte is the length.
    #[inline]
    pub fn padded_name(self, size: Size) -> &'static [u8; 8] {
        &PADDED_NAMES[self.name_index(size)]
    }

    #[inline]
    fn name_index(self, size: Size) -> usize {
        16 * if self.is_xmm() { Size::Octa } else { size.min(Size::Quad) } as usize + usize::from(self.code())
    }

    /// The register that has this name, and the size that the name stands for.
    pub fn named(name: &str) -> Option<(Reg, Size)> {
        let position = NAMES.as_flattened().iter().position(|&known| known == name)?;
        let size = Size::holding(8 << (position / 16));
        Some((Reg::ALL[position % 16 + if size == Size::Octa { 16 } else { 0 }], size))
    }

    /// Its number in DWARF (psABI figure 3.36), which orders the first eight differently.
    pub fn dwarf_number(self) -> u8 {
        match self as u8 {
            number @ 0..8 => [0, 2, 1, 3, 7, 6, 4, 5][usize::from(number)],
            number @ 8..16 => number,
            number => number + 1,
        }
    }
}

/// The width of an operand, under the name of its AT&T suffix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Size {
    Byte,
    Word,
    Long,
    Quad,
    /// A whole SSE register.
    Octa,
}

const SUFFIXES: &[u8; 4] = b"bwlq";

impl Size {
    /// Of a size that a general register has.
    pub fn suffix(self) -> u8 {
        SUFFIXES[self as usize]
    }

    pub fn with_suffix(suffix: &str) -> Option<Size> {
        SUFFIXES.iter().position(|&known| [known] == suffix.as_bytes()).map(|power| Size::holding(8 << power))
    }

    /// The smallest size that holds `bits`, which are at most 128.
    #[inline]
    pub fn holding(bits: u32) -> Size {
        match bits {
            33..=64 => Size::Quad,
            17..=32 => Size::Long,
            0..=8 => Size::Byte,
            9..=16 => Size::Word,
            _ => Size::Octa,
        }
    }

    /// The largest size that is no more than `bytes`, which is not zero.
    pub fn within(bytes: u32) -> Size {
        Size::holding(8 << bytes.min(16).ilog2())
    }

    pub fn bytes(self) -> u32 {
        1 << self as u32
    }

    pub fn bits(self) -> u32 {
        8 << self as u32
    }

    /// The size at which to compute. Writing less than 32 bits would make a register depend on its old value.
    pub fn widened(self) -> Size {
        self.max(Size::Long)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RegSet(u32);

impl RegSet {
    pub const EMPTY: RegSet = RegSet(0);
    pub const INTEGER: RegSet = RegSet(0xffff & !(1 << Rsp as u32));
    pub const XMM: RegSet = RegSet(0xffff_0000);
    pub const CALLEE_SAVED: RegSet = RegSet::of(&[Rbx, Rbp, R12, R13, R14, R15]);
    pub const CALLER_SAVED: RegSet = RegSet(RegSet::XMM.0 | RegSet::INTEGER.0 & !RegSet::CALLEE_SAVED.0);
    /// Never given to a value, so the code for any instruction may use them. `%r11` is for addresses.
    pub const SCRATCH: RegSet = RegSet::of(&[Rax, R11, Xmm14, Xmm15]);

    pub const fn of(mut regs: &[Reg]) -> RegSet {
        let mut bits = 0;
        while let [reg, rest @ ..] = regs {
            bits |= 1 << *reg as u32;
            regs = rest;
        }
        RegSet(bits)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn contains(self, reg: Reg) -> bool {
        self.0 & 1 << reg as u32 != 0
    }

    pub fn first(self) -> Option<Reg> {
        Reg::ALL.get(self.0.trailing_zeros() as usize).copied()
    }

    pub fn iter_backwards(mut self) -> impl Iterator<Item = Reg> {
        std::iter::from_fn(move || Some(Reg::ALL[self.0.checked_ilog2()? as usize]).inspect(|&reg| self = self - reg))
    }

    pub fn iter(mut self) -> impl Iterator<Item = Reg> {
        std::iter::from_fn(move || self.first().inspect(|_| self.0 &= self.0 - 1))
    }
}

impl From<Reg> for RegSet {
    fn from(reg: Reg) -> RegSet {
        RegSet(1 << reg as u32)
    }
}

impl<T: Into<RegSet>> BitOr<T> for RegSet {
    type Output = RegSet;

    fn bitor(self, other: T) -> RegSet {
        RegSet(self.0 | other.into().0)
    }
}

impl<T: Into<RegSet>> BitOrAssign<T> for RegSet {
    fn bitor_assign(&mut self, other: T) {
        *self = *self | other;
    }
}

impl BitAnd for RegSet {
    type Output = RegSet;

    fn bitand(self, other: RegSet) -> RegSet {
        RegSet(self.0 & other.0)
    }
}

impl<T: Into<RegSet>> Sub<T> for RegSet {
    type Output = RegSet;

    fn sub(self, other: T) -> RegSet {
        RegSet(self.0 & !other.into().0)
    }
}
