//! Instructions to bytes (Intel's manual, volume 2, chapter 2).
//!
//! Jumps and padding are left out as [`Gap`]s, since their sizes depend on the distances between labels.

use super::{Callee, Unwind};
use crate::ir::{BlockId, GlobalId};
use crate::x86_64::dwarf::Row;
use crate::x86_64::machine::opcodes::{Fixed, Immediate, Opcode, Traits};
use crate::x86_64::machine::{Address, Condition, Label, Operand, Reg, Size, Symbol};

/// A place in the code: how many bytes come before it, and which gap is the last to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Position {
    pub bytes: u32,
    pub gap: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Gap {
    pub bytes_before: u32,
    pub filling: Filling,
    /// An upper bound, until the function is laid out.
    pub size: u8,
    /// The total size of this gap and those before it.
    pub shift: u32,
}

#[derive(Clone, Copy, Debug)]
pub enum Filling {
    Jump(Option<Condition>, Label),
    /// No-ops, up to a multiple of two to this power.
    Padding(u8),
}

/// Four bytes of an instruction that the linker fills.
#[derive(Clone, Copy, Debug)]
pub struct Relocation {
    pub offset: u32,
    pub addend: i32,
    pub destination: Destination,
}

#[derive(Clone, Copy, Debug)]
pub enum Destination {
    Operand(Symbol),
    Call(GlobalId),
    /// A call of one of the function's `routines`.
    Routine(u32),
}

#[derive(Default)]
pub struct Encoder {
    /// Longer than `length`, so that an instruction is written with one check of the bounds.
    pub(super) buffer: Vec<u8>,
    pub(super) length: u32,
    /// The first is an empty one, so that every position has a gap before it.
    pub(super) gaps: Vec<Gap>,
    /// The greatest that any padding aligns to.
    pub(super) alignment_power: u8,
    pub(super) labels: Vec<Position>,
    /// Each with the last gap before it.
    pub(super) relocations: Vec<(Relocation, u32)>,
    pub(super) routines: Vec<String>,
    pub(super) block_addresses: Vec<(BlockId, Position)>,
    pub(super) unwind: Vec<(Unwind, Position)>,
    pub(super) marks: Vec<Position>,
    pub(super) is_incomplete: bool,
}

/// More than any instruction and the fields that are written but then not counted.
pub(super) const WINDOW: usize = 32;

const REX: u8 = 0x40;
const REX_W: u8 = 0x48;

/// One instruction being written.
struct Bytes<'a> {
    window: &'a mut [u8; WINDOW],
    length: usize,
}

impl Bytes<'_> {
    /// Writing always and counting sometimes spares a branch that the processor could not predict.
    #[inline(always)]
    fn push_if(&mut self, wanted: bool, byte: u8) {
        self.window[self.length] = byte;
        self.length += usize::from(wanted);
    }

    #[inline(always)]
    fn push(&mut self, byte: u8) {
        self.push_if(true, byte);
    }

    #[inline(always)]
    fn push_integer(&mut self, value: i32, width: usize) {
        self.window[self.length..self.length + 4].copy_from_slice(&value.to_le_bytes());
        self.length += width;
    }

    /// ModRM, then any SIB byte and displacement. `field` is ModRM's register field, in place.
    #[inline(always)]
    fn push_address(&mut self, field: u8, address: &Address) {
        // The code of %rsp means "no index" as an index, and "a SIB byte follows" in ModRM.
        const ESCAPE: u8 = 4;
        // With no displacement, the code of %rbp means %rip in ModRM, and "no base" in SIB.
        const NO_BASE: u8 = 5;
        let scaled_index = address.scale << 6 | address.index.map_or(ESCAPE, |index| index.code() & 7) << 3;
        let Some(base) = address.base.map(|base| base.code() & 7) else {
            let is_absolute = address.symbol.is_none();
            self.push(field | if is_absolute { ESCAPE } else { NO_BASE });
            self.push_if(is_absolute, scaled_index | NO_BASE);
            return self.push_integer(address.displacement, 4);
        };
        // Modes 0, 1 and 2 have displacements of 0, 1 and 4 bytes.
        let is_long = address.symbol.is_some() || i8::try_from(address.displacement).is_err();
        let mode = u8::from(is_long) + u8::from(is_long || address.displacement != 0 || base == NO_BASE);
        if address.index.is_some() || base == ESCAPE {
            self.push(mode << 6 | field | ESCAPE);
            self.push(scaled_index | base);
        } else {
            self.push(mode << 6 | field | base);
        }
        self.push_integer(address.displacement, usize::from(mode * mode));
    }
}

/// Without a REX prefix, the codes of `%spl`, `%bpl`, `%sil` and `%dil` mean `%ah`, `%ch`, `%dh` and `%bh`.
fn rex_for_byte(reg: Reg, size: Size) -> u8 {
    if size == Size::Byte && reg.code() >= 4 { REX } else { 0 }
}

fn rex_for_size(opcode: &Opcode, size: Size) -> u8 {
    if size == Size::Quad && !opcode.traits.contains(Traits::ALWAYS_QUAD) { REX_W } else { 0 }
}

/// The opcode for this size and immediate, and how many bytes the immediate takes.
#[inline(always)]
fn code_and_immediate_width(opcode: &Opcode, size: Size, immediate: i32) -> (u8, usize) {
    let code = opcode.code - u8::from(size == Size::Byte && opcode.traits.contains(Traits::BYTE_FORM));
    if opcode.immediate == Immediate::None {
        return (code, 0);
    }
    let is_short = opcode.immediate == Immediate::Shortened && size != Size::Byte && i8::try_from(immediate).is_ok();
    let width = if is_short || opcode.immediate == Immediate::Byte { 1 } else { size.bytes().min(4) };
    (code | u8::from(is_short) << 1, width as usize)
}

impl Encoder {
    pub fn begin(&mut self, label_count: usize) {
        (self.length, self.alignment_power) = (0, 0);
        self.gaps.clear();
        self.gaps.push(Gap { bytes_before: 0, filling: Filling::Padding(0), size: 0, shift: 0 });
        self.labels.resize(self.labels.len().max(label_count), Position::default());
        self.relocations.clear();
        self.block_addresses.clear();
        self.unwind.clear();
        self.marks.clear();
    }

    #[inline(always)]
    fn bytes(&mut self) -> Bytes<'_> {
        let window = self.length as usize..self.length as usize + WINDOW;
        if self.buffer.len() < window.end {
            self.grow();
        }
        let window = self.buffer[window].first_chunk_mut().expect("this is the size of the range");
        Bytes { window, length: 0 }
    }

    #[cold]
    pub(super) fn grow(&mut self) {
        self.buffer.resize(2 * self.length as usize + 4096, 0);
    }

    #[inline(always)]
    pub fn instruction(&mut self, opcode: &Opcode, size: Size, reg: Option<Reg>, rm: Operand, immediate: i32) {
        let field = reg.map_or(opcode.digit, Reg::code);
        let high = |reg: Option<Reg>| reg.map_or(0, |reg| reg.code() >> 3);
        let rex = rex_for_size(opcode, size) | field >> 3 << 2 | reg.map_or(0, |reg| rex_for_byte(reg, size));
        let rex = rex
            | match rm {
                Operand::Register(rm) => high(Some(rm)) | rex_for_byte(rm, opcode.rm_size.unwrap_or(size)),
                Operand::Memory(address) => high(address.index) << 1 | high(address.base),
            };
        let (code, immediate_width) = code_and_immediate_width(opcode, size, immediate);

        let mut bytes = self.bytes();
        if size == Size::Word {
            bytes.push(0x66);
        }
        if opcode.prefix != 0 {
            bytes.push(opcode.prefix);
        }
        bytes.push_if(rex != 0, REX | rex);
        bytes.push_if(opcode.escaped, 0x0f);
        bytes.push(code);
        match rm {
            Operand::Register(rm) => bytes.push(0xc0 | (field & 7) << 3 | rm.code() & 7),
            Operand::Memory(address) => bytes.push_address((field & 7) << 3, &address),
        }
        if opcode.immediate != Immediate::None {
            bytes.push_integer(immediate, immediate_width);
        }
        self.length += bytes.length as u32;

        if let Operand::Memory(Address { symbol: Some(symbol), base, displacement, .. }) = rm {
            // %rip is at the end of the instruction, while the linker measures from the field.
            let trailing = 4 + immediate_width;
            let addend = displacement - if base.is_none() { trailing as i32 } else { 0 };
            self.relocate(trailing, addend, Destination::Operand(symbol));
        }
    }

    /// Leaves to the linker the field that starts `distance` bytes back.
    fn relocate(&mut self, distance: usize, addend: i32, destination: Destination) {
        let offset = self.length as usize - distance;
        self.buffer[offset..offset + 4].fill(0);
        self.relocations.push((Relocation { offset: offset as u32, addend, destination }, self.position().gap));
    }

    pub fn in_opcode(&mut self, opcode: &Opcode, size: Size, reg: Reg) {
        let rex = rex_for_size(opcode, size) | reg.code() >> 3;
        let mut bytes = self.bytes();
        bytes.push_if(rex != 0, REX | rex);
        bytes.push_if(opcode.escaped, 0x0f);
        bytes.push(opcode.code | reg.code() & 7);
        self.length += bytes.length as u32;
    }

    pub fn move_unsigned(&mut self, reg: Reg, value: u64) {
        let is_wide = value >> 32 != 0;
        let rex = if is_wide { REX_W } else { 0 } | reg.code() >> 3;
        let mut bytes = self.bytes();
        bytes.push_if(rex != 0, REX | rex);
        bytes.push(0xb8 | reg.code() & 7);
        bytes.push_integer(value as i32, 4);
        bytes.push_integer((value >> 32) as i32, if is_wide { 4 } else { 0 });
        self.length += bytes.length as u32;
    }

    pub fn fixed(&mut self, instruction: &Fixed) {
        let mut bytes = self.bytes();
        instruction.bytes.iter().for_each(|&byte| bytes.push(byte));
        self.length += bytes.length as u32;
    }

    #[inline]
    pub fn transfer(&mut self, callee: Callee, is_jump: bool) {
        self.bytes().push(if is_jump { 0xe9 } else { 0xe8 });
        self.length += 5;
        let destination = match callee {
            Callee::Global(global) => Destination::Call(global),
            Callee::Routine(name) => Destination::Routine(self.routine(name)),
        };
        self.relocate(4, -4, destination);
    }

    #[inline(never)]
    fn routine(&mut self, name: &str) -> u32 {
        let known = self.routines.iter().position(|routine| routine == name);
        known.unwrap_or_else(|| {
            self.routines.push(name.to_owned());
            self.routines.len() - 1
        }) as u32
    }

    fn position(&self) -> Position {
        Position { bytes: self.length, gap: self.gaps.len() as u32 - 1 }
    }

    #[inline]
    pub fn bind(&mut self, label: Label) {
        let index = label.0 as usize;
        if self.labels.len() <= index {
            self.labels.resize(2 * index + 16, Position::default());
        }
        self.labels[index] = self.position();
    }

    pub fn bind_block_address(&mut self, block: BlockId) {
        self.block_addresses.push((block, self.position()));
    }

    #[inline]
    pub fn jump(&mut self, condition: Option<Condition>, target: Label) {
        self.leave_gap(Filling::Jump(condition, target), if condition.is_some() { 6 } else { 5 });
    }

    pub fn align(&mut self, power: u8) {
        self.alignment_power = self.alignment_power.max(power);
        self.leave_gap(Filling::Padding(power), (1 << power) - 1);
    }

    #[inline]
    fn leave_gap(&mut self, filling: Filling, size: u8) {
        let shift = self.gaps.last().map_or(0, |last| last.shift) + u32::from(size);
        self.gaps.push(Gap { bytes_before: self.length, filling, size, shift });
    }

    pub fn unwind(&mut self, step: Unwind) {
        self.unwind.push((step, self.position()));
    }

    #[inline]
    pub fn mark(&mut self, _: Option<Row>) {
        self.marks.push(self.position());
    }
}
