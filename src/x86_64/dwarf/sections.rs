//! A section being written: bytes, and the places in them that the linker must fill.

use crate::ir::GlobalId;

#[derive(Debug)]
pub struct Section {
    pub name: &'static str,
    pub bytes: Vec<u8>,
    /// In the order of their offsets.
    pub relocations: Vec<Relocation>,
}

#[derive(Clone, Copy, Debug)]
pub struct Relocation {
    pub offset: usize,
    /// Four or eight bytes.
    pub size: u8,
    pub addend: i64,
    pub target: Target,
}

#[derive(Clone, Copy, Debug)]
pub enum Target {
    /// A mark in a function's own code, even if the linker picks another definition of its name.
    /// An object file only uses mark 0, the function's start.
    Mark(GlobalId, u32),
    Global(GlobalId),
    /// The offset of a thread-local variable in its module's block.
    ThreadOffset(GlobalId),
    Section(&'static str),
}

pub const ADDRESS_SIZE: u8 = 8;

impl Section {
    pub(super) fn new(name: &'static str) -> Section {
        Section { name, bytes: Vec::new(), relocations: Vec::new() }
    }

    /// A section that is one unit. That starts with its length, which [`Section::close_unit`] fills in (DWARF 7.2.2).
    pub(super) fn with_unit(name: &'static str, version: u16) -> Section {
        let mut section = Section::new(name);
        section.raw(&[0; 4]).raw(&version.to_le_bytes());
        section
    }

    pub(super) fn close_unit(mut self) -> Section {
        self.fill_length(0);
        self
    }

    /// Makes the four bytes at `offset` count those that now follow them.
    pub(super) fn fill_length(&mut self, offset: usize) {
        self.fill(offset, self.bytes.len() - offset - 4);
    }

    pub(super) fn fill(&mut self, offset: usize, number: usize) {
        self.bytes[offset..offset + 4].copy_from_slice(&(number as u32).to_le_bytes());
    }

    #[inline]
    pub(super) fn raw(&mut self, bytes: &[u8]) -> &mut Self {
        self.bytes.extend_from_slice(bytes);
        self
    }

    pub(super) fn string(&mut self, text: &[u8]) -> &mut Self {
        self.raw(text).raw(&[0])
    }

    #[inline]
    pub(super) fn unsigned(&mut self, number: impl Into<u64>) -> &mut Self {
        push_unsigned(&mut self.bytes, number.into());
        self
    }

    pub(super) fn signed(&mut self, mut number: i64) -> &mut Self {
        while !(-0x40..0x40).contains(&number) {
            self.bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.raw(&[number as u8 & 0x7f])
    }

    /// An address, or for a section, an offset into it.
    pub(super) fn reference(&mut self, (target, addend): (Target, i64)) -> &mut Self {
        let size = if let Target::Section(_) = target { 4 } else { ADDRESS_SIZE };
        self.relocations.push(Relocation { offset: self.bytes.len(), size, addend, target });
        self.raw(&[0; 8][..size.into()])
    }
}

/// LEB128 (DWARF 7.6): seven bits to a byte, whose top bit says that more follow.
#[inline]
pub fn push_unsigned(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}
