//! Takes the instructions of one function at a time, and gives either their bytes or their text.
//!
//! Instruction selection talks only to [`Assembler`], so `-c` and `-S` cannot disagree about the code.

mod encode;
mod literals;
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
use super::machine::{Address, Condition, Label, Operand, Reg, Size, Symbol};
use crate::ir::{BlockId, GlobalId};
use encode::Encoder;
use literals::Literals;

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
        to_sink!(self.begin(function));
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
        self.instruction(opcode, size, Some(reg), &rm.into(), 0);
    }

    #[inline]
    pub fn unary(&mut self, opcode: &Opcode, size: Size, rm: impl Into<Operand>) {
        self.instruction(opcode, size, None, &rm.into(), 0);
    }

    #[inline]
    pub fn immediate(&mut self, opcode: &Opcode, size: Size, rm: impl Into<Operand>, immediate: i32) {
        self.instruction(opcode, size, None, &rm.into(), immediate);
    }

    #[inline]
    pub fn ternary(&mut self, opcode: &Opcode, size: Size, reg: Reg, rm: impl Into<Operand>, immediate: i32) {
        self.instruction(opcode, size, Some(reg), &rm.into(), immediate);
    }

    #[inline(never)]
    fn instruction(&mut self, opcode: &Opcode, size: Size, reg: Option<Reg>, rm: &Operand, immediate: i32) {
        to_sink!(self.instruction(opcode, size, reg, rm, immediate));
    }

    /// Like [`Self::binary`], but the encoder is specialised for the caller. Loads and stores are half of all code.
    #[inline(always)]
    pub fn frequent(&mut self, opcode: &Opcode, size: Size, reg: Reg, address: Address) {
        match address {
            Address { base: Some(base), index: None, symbol: None, displacement, .. } if self.printer.is_none() => {
                self.encoder.instruction(opcode, size, Some(reg), &Address::at(base, displacement).into(), 0);
            }
            _ => self.binary(opcode, size, reg, address),
        }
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

    /// Pads with no-ops to a multiple of 16 bytes.
    pub fn align_loop(&mut self) {
        to_sink!(self.align_loop());
    }

    /// Says how the last instruction changed the way to the caller's frame.
    pub fn unwind(&mut self, step: Unwind) {
        to_sink!(self.unwind(step));
    }

    /// Sets the function's next debug mark here.
    pub fn mark(&mut self, row: Row) {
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
