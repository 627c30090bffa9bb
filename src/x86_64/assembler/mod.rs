//! Takes the instructions of one function at a time, and gives either their bytes or their text.
//!
//! Instruction selection talks only to [`Assembler`], so `-c` and `-S` cannot disagree about the code.

mod encode;
mod literals;
mod parse;
mod print;
mod relax;
#[cfg(test)]
mod tests;
mod unwind;

pub use encode::Destination;
pub use print::Printer;
pub use relax::MachineCode;
pub use unwind::{COMMON_ENTRY, Unwind};

use super::dwarf::Row;
use super::machine::opcodes::{Fixed, Opcode};
use super::machine::{Address, Based, Condition, Label, Operand, Reg, Size, Symbol};
use crate::ir::{BlockId, GlobalId};
use encode::Encoder;
use literals::Literals;

/// The size of a gap has to fit a byte.
const MAX_ALIGNMENT_POWER: u8 = 7;

/// What a direct call or tail call goes to.
#[derive(Clone, Copy, Debug)]
pub enum Callee<'a> {
    Global(GlobalId),
    /// A function of the C library or of libgcc that the program does not name itself.
    Routine(&'a str),
}

#[derive(Default)]
pub struct Assembler<'a> {
    encoder: Encoder,
    /// If there is one, it gets the instructions instead of the encoder.
    pub printer: Option<Printer<'a>>,
    literals: Literals,
    label_count: u32,
}

/// Hands a call on to whichever sink is in use.
macro_rules! to_sink {
    ($assembler:ident.$method:ident($($argument:expr),*)) => {
        match &mut $assembler.printer {
            Some(printer) => printer.$method($($argument),*),
            None => $assembler.encoder.$method($($argument),*),
        }
    };
}

impl<'a> Assembler<'a> {
    pub fn new(printer: Option<Printer<'a>>) -> Self {
        Assembler { printer, ..Assembler::default() }
    }

    /// Starts a function, whose blocks take the first labels.
    pub fn begin(&mut self, function: GlobalId, block_count: usize) {
        self.label_count = block_count as u32;
        self.literals.clear();
        match &mut self.printer {
            Some(printer) => printer.begin(function),
            None => self.encoder.begin(block_count),
        }
    }

    /// The function's bytes, once all of it has been encoded.
    pub fn finish_code(&mut self) -> MachineCode {
        self.encoder.finish(&self.literals)
    }

    /// The sink of an assembler that was made for text.
    pub fn text(&mut self) -> &mut Printer<'a> {
        self.printer.as_mut().expect("this assembler was given a printer")
    }

    pub fn print_literals(&mut self) {
        if let Some(printer) = &mut self.printer {
            printer.literals(&self.literals);
        }
    }

    /// An instruction on a register and a register or memory. The opcode says which is written.
    #[inline]
    pub fn binary(&mut self, opcode: &Opcode, size: Size, reg: Reg, rm: impl Into<Operand>) {
        self.instruction(opcode, size, Some(reg), rm.into(), 0);
    }

    #[inline]
    pub fn unary(&mut self, opcode: &Opcode, size: Size, rm: impl Into<Operand>) {
        self.instruction(opcode, size, None, rm.into(), 0);
    }

    #[inline]
    pub fn immediate(&mut self, opcode: &Opcode, size: Size, rm: impl Into<Operand>, immediate: i32) {
        self.instruction(opcode, size, None, rm.into(), immediate);
    }

    #[inline]
    pub fn ternary(&mut self, opcode: &Opcode, size: Size, reg: Reg, rm: impl Into<Operand>, immediate: i32) {
        self.instruction(opcode, size, Some(reg), rm.into(), immediate);
    }

    /// `reg` is what ModRM's register field holds, if not the opcode's digit.
    #[inline]
    pub fn instruction(&mut self, opcode: &Opcode, size: Size, reg: Option<Reg>, rm: Operand, immediate: i32) {
        match rm {
            Operand::Register(rm) => self.on_register(opcode, size, reg, rm, immediate),
            Operand::Memory(Address { base: Some(base), index: None, symbol: None, displacement, .. }) => {
                self.on_based(opcode, size, reg, Based { base, displacement }, immediate);
            }
            _ => self.on_anything(opcode, size, reg, rm, immediate),
        }
    }

    #[inline(never)]
    fn on_anything(&mut self, opcode: &Opcode, size: Size, reg: Option<Reg>, rm: Operand, immediate: i32) {
        to_sink!(self.instruction(opcode, size, reg, rm, immediate));
    }

    /// Gives the caller a copy of the encoder that is specialised for its kind of operand, and for the instructions
    /// that need no thought of prefixes or byte registers.
    #[inline(always)]
    fn specialised(&mut self, opcode: &Opcode, size: Size, reg: Option<Reg>, rm: Operand, immediate: i32) {
        let has_bytes = size < Size::Long || opcode.rm_size.is_some() && matches!(rm, Operand::Register(_));
        if has_bytes || opcode.prefix != 0 || self.printer.is_some() {
            self.on_anything(opcode, size, reg, rm, immediate);
        } else {
            self.encoder.instruction(opcode, size, reg, rm, immediate);
        }
    }

    #[inline(never)]
    pub fn on_register(&mut self, opcode: &Opcode, size: Size, reg: Option<Reg>, rm: Reg, immediate: i32) {
        self.specialised(opcode, size, reg, rm.into(), immediate);
    }

    #[inline(never)]
    pub fn on_based(&mut self, opcode: &Opcode, size: Size, reg: Option<Reg>, address: Based, immediate: i32) {
        self.specialised(opcode, size, reg, Operand::Memory(address.into()), immediate);
    }

    /// A load or store of 32 or 64 bits. These are half of all code.
    #[inline(always)]
    pub fn move_word(&mut self, opcode: &Opcode, is_quad: bool, reg: Reg, address: Based) {
        let size = if is_quad { Size::Quad } else { Size::Long };
        self.specialised(opcode, size, Some(reg), Operand::Memory(address.into()), 0);
    }

    /// `push`, `pop` or `bswap`.
    pub fn in_opcode(&mut self, opcode: &Opcode, size: Size, reg: Reg) {
        to_sink!(self.in_opcode(opcode, size, reg));
    }

    /// `movl` for a value that fits 32 bits without a sign, and otherwise `movabsq`.
    pub fn move_unsigned(&mut self, reg: Reg, value: u64) {
        to_sink!(self.move_unsigned(reg, value));
    }

    pub fn fixed(&mut self, instruction: &Fixed) {
        to_sink!(self.fixed(instruction));
    }

    #[inline]
    pub fn call(&mut self, callee: Callee) {
        to_sink!(self.transfer(callee, false));
    }

    pub fn tail_call(&mut self, callee: Callee) {
        to_sink!(self.transfer(callee, true));
    }

    pub fn new_label(&mut self) -> Label {
        self.label_count += 1;
        Label(self.label_count - 1)
    }

    #[inline]
    pub fn bind(&mut self, label: Label) {
        to_sink!(self.bind(label));
    }

    /// Makes this the place that `&&label` gives for a block.
    pub fn bind_block_address(&mut self, block: BlockId) {
        to_sink!(self.bind_block_address(block));
    }

    #[inline]
    pub fn jump(&mut self, target: Label) {
        to_sink!(self.jump(None, target));
    }

    #[inline]
    pub fn jump_if(&mut self, condition: Condition, target: Label) {
        to_sink!(self.jump(Some(condition), target));
    }

    /// Pads with no-ops to a multiple of two to this power, which is at most [`MAX_ALIGNMENT_POWER`].
    pub fn align(&mut self, power: u8) {
        to_sink!(self.align(power));
    }

    /// Whole lines that the user wrote.
    pub fn verbatim(&mut self, text: &[u8]) {
        match &mut self.printer {
            Some(printer) => _ = printer.bytes(text),
            None => self.encoder.is_incomplete |= str::from_utf8(text).ok().and_then(|text| self.parse(text)).is_none(),
        }
    }

    /// Says how the last instruction changed the way to the caller's frame.
    #[inline]
    pub fn unwind(&mut self, step: Unwind) {
        to_sink!(self.unwind(step));
    }

    /// Sets the function's next debug mark here. The last is at its end, and has no row.
    #[inline]
    pub fn mark(&mut self, row: Option<Row>) {
        to_sink!(self.mark(row));
    }

    /// The address of read-only bytes. Sixteen or more are aligned as SSE needs.
    pub fn literal(&mut self, bytes: &[u8]) -> Address {
        Address::of(Symbol::Literal(self.literals.constant(bytes)))
    }

    /// The address of a table that holds each label's distance from the table, in 32 bits.
    pub fn jump_table(&mut self, targets: Vec<Label>) -> Address {
        Address::of(Symbol::Literal(self.literals.table(targets)))
    }
}
