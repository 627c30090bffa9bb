//! Reads inline assembly, if it has only the instructions that the back end uses itself, and a few more.
//!
//! It is strict. Whatever it does not know, or `as` might read in another way or reject, it leaves to `as`: labels,
//! symbols, expressions, SSE, and every directive but `.p2align`.

use super::{Assembler, MAX_ALIGNMENT_POWER};
use crate::x86_64::machine::opcodes::{self, Form, Immediate, Opcode, Traits};
use crate::x86_64::machine::{Address, Operand, Reg, Size};

/// These may follow `lock` in one statement, if they write to memory.
const LOCKABLE: [&str; 12] = ["add", "or", "adc", "sbb", "and", "sub", "xor", "not", "neg", "xchg", "xadd", "cmpxchg"];

#[derive(Clone, Copy, PartialEq)]
enum Argument {
    Register(Reg, Size),
    Memory(Address),
    Number(i64),
}

/// The arguments of an instruction, by the fields that they fill.
struct Fields {
    size: Size,
    reg: Option<Reg>,
    rm: Operand,
    immediate: i32,
}

impl Assembler<'_> {
    /// Encodes AT&T text. After `None`, the function's code is of no use.
    pub(super) fn parse(&mut self, text: &str) -> Option<()> {
        let lines = text.split('\n').filter_map(|line| line.split('#').next());
        lines.flat_map(|line| line.split(';')).try_for_each(|statement| self.statement(statement))
    }

    fn statement(&mut self, statement: &str) -> Option<()> {
        match first_word(statement) {
            ("", _) => {}
            (".p2align", power) => self.align(number(power)?.try_into().ok().filter(|&it| it <= MAX_ALIGNMENT_POWER)?),
            ("lock", "") => self.fixed(opcodes::LOCK),
            ("lock", locked) => {
                let (opcode, fields) = instruction(first_word(locked))?;
                let writes_memory = opcode.form != Form::RmToRegister && matches!(fields.rm, Operand::Memory(_));
                (writes_memory && LOCKABLE.contains(&opcode.name)).then(|| self.fixed(opcodes::LOCK))?;
                self.parsed(opcode, fields);
            }
            (mnemonic, "") => self.fixed(opcodes::FIXED.iter().find(|fixed| fixed.text == mnemonic)?),
            words => instruction(words).map(|(opcode, fields)| self.parsed(opcode, fields))?,
        }
        Some(())
    }

    fn parsed(&mut self, opcode: &Opcode, Fields { size, reg, rm, immediate }: Fields) {
        match (opcode.form, rm) {
            (Form::InOpcode, Operand::Register(reg)) => self.in_opcode(opcode, size, reg),
            _ => self.instruction(opcode, size, reg, rm, immediate),
        }
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_ascii();
    text.split_once([' ', '\t']).map_or((text, ""), |(word, rest)| (word, rest.trim_ascii()))
}

fn instruction((mnemonic, arguments): (&str, &str)) -> Option<(&'static Opcode, Fields)> {
    let mut is_in_address = false;
    let ends_argument = |letter: char| {
        is_in_address = letter == '(' || is_in_address && letter != ')';
        letter == ',' && !is_in_address
    };
    let arguments: Vec<Argument> = arguments.split(ends_argument).map(argument).collect::<Option<_>>()?;
    let is_ordinary = |opcode: &&Opcode| opcode.prefix == 0 && !opcode.traits.contains(Traits::INDIRECT);
    opcodes::integer_opcodes().filter(is_ordinary).find_map(|opcode| {
        let suffix = match mnemonic.strip_prefix(opcode.name)? {
            "" if opcode.rm_size.is_none() => None,
            suffix => Some(Size::with_suffix(suffix)?),
        };
        Some((opcode, fill_fields(opcode, suffix, &arguments)?))
    })
}

fn fill_fields(opcode: &Opcode, suffix: Option<Size>, arguments: &[Argument]) -> Option<Fields> {
    use Argument::*;
    let (immediate, rest) = match (arguments, opcode.immediate, opcode.traits.contains(Traits::BY_CL)) {
        ([Register(Reg::Rcx, Size::Byte), rest @ ..], _, true) | (rest, Immediate::None, false) => (0, rest),
        (&[Number(number), ref rest @ ..], _, false) => (number, rest),
        _ => return None,
    };
    let (reg, rm) = match (opcode.form, rest) {
        (Form::RegisterToRm, &[Register(reg, size), rm]) | (Form::RmToRegister, &[rm, Register(reg, size)]) => {
            (Some((reg, size)), rm)
        }
        (Form::Rm, &[rm]) | (Form::InOpcode, &[rm @ Register(..)]) => (None, rm),
        _ => return None,
    };
    let (rm, rm_size) = match rm {
        Register(rm, size) if opcode.name != opcodes::LEA.name => (rm.into(), Some(size)),
        Memory(address) => (address.into(), None),
        _ => return None,
    };
    let reg_size = reg.map(|(_, size)| size);
    let size = suffix.or(reg_size).or(rm_size).filter(|&size| opcode.has_size(size))?;
    let do_sizes_agree =
        reg_size.is_none_or(|own| own == size) && rm_size.is_none_or(|own| own == opcode.rm_size.unwrap_or(size));
    let immediate = immediate_field(opcode, size, immediate)?;
    do_sizes_agree.then_some(Fields { size, reg: reg.map(|(reg, _)| reg), rm, immediate })
}

/// A number may be written with a sign or without, but 64-bit instructions extend theirs from 32 bits.
fn immediate_field(opcode: &Opcode, size: Size, number: i64) -> Option<i32> {
    let spare = 64 - size.bits();
    match (opcode.immediate, size) {
        (Immediate::Byte, _) => (0..64).contains(&number).then_some(number as i32),
        (_, Size::Quad) => number.try_into().ok(),
        _ => Some(number << spare >> spare).filter(|&low| low == number || number >> size.bits() == 0)?.try_into().ok(),
    }
}

fn argument(text: &str) -> Option<Argument> {
    let text = text.trim_ascii();
    match text.as_bytes().first()? {
        b'$' => number(&text[1..]).map(Argument::Number),
        b'%' => register(text).map(|(reg, size)| Argument::Register(reg, size)),
        _ => address(text).map(Argument::Memory),
    }
}

fn register(text: &str) -> Option<(Reg, Size)> {
    Reg::named(text.trim_ascii().strip_prefix('%')?).filter(|(reg, _)| !reg.is_xmm())
}

/// `displacement(base)` or `displacement(base,index,scale)`.
fn address(text: &str) -> Option<Address> {
    let (displacement, registers) = text.strip_suffix(')')?.split_once('(')?;
    let displacement = if displacement.is_empty() { 0 } else { number(displacement)?.try_into().ok()? };
    let pointer = |text: &str| register(text).and_then(|(reg, size)| (size == Size::Quad).then_some(reg));
    let (base, index, scale) = match registers.split(',').collect::<Vec<_>>()[..] {
        [base] => return Some(Address::at(pointer(base)?, displacement)),
        [base, index] => (base, index, "1"),
        [base, index, scale] => (base, index, scale.trim_ascii()),
        _ => return None,
    };
    let scale = ["1", "2", "4", "8"].iter().position(|&factor| factor == scale)? as u8;
    Some(Address::indexed(pointer(base)?, pointer(index).filter(|&reg| reg != Reg::Rsp)?, scale).plus(displacement))
}

/// Decimal or hexadecimal.
fn number(text: &str) -> Option<i64> {
    let (sign, magnitude) = text.strip_prefix('-').map_or((1, text), |magnitude| (-1, magnitude));
    let (digits, radix) = match magnitude.as_bytes() {
        [b'0', b'x', digit, ..] if digit.is_ascii_hexdigit() => (&magnitude[2..], 16),
        [b'0'] | [b'1'..=b'9', ..] => (magnitude, 10),
        _ => return None,
    };
    Some(sign * i64::from_str_radix(digits, radix).ok()?)
}
