//! Reads the constraints of an inline assembly statement, and chooses a place for each operand.
//!
//! The choice depends on the statement alone. Its registers count as destroyed, and operands are moved in and out.

use super::{Class, Function, bits_of, is_wide_integer, value_size};
use crate::ir::{AsmId, Derived, ListId, Op, Passing, Ty, Value};
use crate::x86_64::machine::Reg::*;
use crate::x86_64::machine::{Condition, Reg, RegSet};

/// Those that cost nothing come first. `%r11` is awkward, as the moves need it.
const GENERAL: [Reg; 15] = [Rax, Rcx, Rdx, Rsi, Rdi, R8, R9, R10, Rbx, R12, R13, R14, R15, R11, Rbp];
const WITH_HIGH_BYTE: [Reg; 4] = [Rax, Rcx, Rdx, Rbx];
const LEGACY: [Reg; 6] = [Rax, Rcx, Rdx, Rsi, Rdi, Rbx];

/// The constraint `Yz`.
const FIRST_SSE: &str = "^Yz";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AsmPlace {
    Register(Reg),
    /// The low and high halves of a 128-bit integer.
    Pair(Reg, Reg),
    /// Memory at a pointer, which gets this register unless it is the address of a slot or a global.
    Memory(Option<Reg>),
    /// A value that must be in memory, and so is put in the frame.
    Spilled,
    Immediate,
    /// An output that is a condition of the flags.
    Flag(Condition),
    /// This far down the x87 stack.
    X87(u8),
}

#[derive(Clone, Copy, Debug)]
pub struct AsmOperand {
    pub place: AsmPlace,
    /// The type of the operand itself, even if it is passed by address.
    pub ty: Ty,
    pub is_output: bool,
    /// An input; or the address of the operand, if `is_indirect`.
    pub argument: Option<Value>,
    pub is_indirect: bool,
    /// The output whose place this input shares.
    pub tied_to: Option<usize>,
}

#[derive(Debug)]
pub struct AsmStatement {
    /// In the order in which the template numbers them: outputs, then inputs.
    pub operands: Vec<AsmOperand>,
    pub clobbers: RegSet,
    /// Which of `%st(0)` to `%st(7)` are named as clobbered, a bit each. The statement pops an input that is.
    pub x87_clobbers: u8,
}

struct Constraint<'a> {
    /// The letters, register or operand number, without modifiers.
    codes: &'a str,
    operand: AsmOperand,
    is_early_clobber: bool,
}

/// The registers given out so far.
#[derive(Default)]
struct Taken {
    inputs: RegSet,
    outputs: RegSet,
    x87_inputs: u8,
}

impl AsmStatement {
    /// The error says what is not supported.
    pub fn parse(function: Function, asm: AsmId, arguments: ListId) -> Result<AsmStatement, String> {
        let codes = function.body.asms[asm.index()].constraints.split(',').filter(|codes| !codes.is_empty());
        let mut statement = AsmStatement { operands: Vec::new(), clobbers: RegSet::EMPTY, x87_clobbers: 0 };
        for name in codes.clone().filter_map(|codes| braced(codes.strip_prefix('~')?)) {
            statement.clobbers |= register_named(name).map_or(RegSet::EMPTY, RegSet::from);
            statement.x87_clobbers |= x87_named(name).map_or(0, |depth| 1 << depth);
        }
        let mut constraints = read_constraints(function, asm, arguments, codes.filter(|codes| !codes.starts_with('~')))
            .ok_or("an inline assembly statement whose constraints do not match its operands")?;

        let mut taken = Taken { inputs: statement.clobbers, outputs: statement.clobbers, x87_inputs: 0 };
        if !function.module.options.omit_frame_pointer {
            (taken.inputs, taken.outputs) = (taken.inputs | Rbp, taken.outputs | Rbp);
        }
        // Operands with the least choice go first.
        let mut order: Vec<usize> = (0..constraints.len()).collect();
        order.sort_by_key(|&index| constraints[index].freedom());
        let ties: Vec<Option<usize>> = constraints.iter().map(|constraint| constraint.operand.tied_to).collect();
        for index in order {
            let constraint = &constraints[index];
            let place = match ties[index] {
                Some(output) => constraints.get(output).map(|output| output.operand.place),
                None => taken.choose(function, constraint, ties.contains(&Some(index))),
            };
            let what = || format!("the inline assembly constraint '{}' with these operands", constraint.codes);
            constraints[index].operand.place = place.ok_or_else(what)?;
        }
        statement.operands = constraints.iter().map(|constraint| constraint.operand).collect();
        for operand in &statement.operands {
            statement.clobbers |= operand.place.registers();
        }
        statement.clobbers = statement.clobbers - Rsp;
        Ok(statement)
    }
}

impl AsmPlace {
    pub fn registers(self) -> RegSet {
        match self {
            AsmPlace::Register(reg) | AsmPlace::Memory(Some(reg)) => reg.into(),
            AsmPlace::Pair(low, high) => RegSet::of(&[low, high]),
            _ => RegSet::EMPTY,
        }
    }
}

/// Matches each constraint with its argument, or with its part of the result.
fn read_constraints<'a>(
    function: Function,
    asm: AsmId,
    arguments: ListId,
    texts: impl Iterator<Item = &'a str>,
) -> Option<Vec<Constraint<'a>>> {
    let Function { module, body, .. } = function;
    let signature = &module[body.asms[asm.index()].signature];
    let mut arguments = body.list(arguments).iter().zip(&signature.parameters);
    let mut results = match module.types.derived(signature.result.ty) {
        Some(Derived::Struct(record)) => record.fields.iter(),
        _ => std::slice::from_ref(&signature.result.ty).iter(),
    };
    let read = |text: &'a str| {
        let codes = text.trim_start_matches(['=', '&', '*', '%']);
        let modifiers = &text[..text.len() - codes.len()];
        let (is_output, is_indirect) = (modifiers.contains('='), modifiers.contains('*'));
        let (ty, argument) = if is_output && !is_indirect {
            (*results.next()?, None)
        } else {
            let (&argument, parameter) = arguments.next()?;
            (if let Passing::ElementType(ty) = parameter.passing { ty } else { parameter.ty }, Some(argument))
        };
        // Of several alternatives, each operand takes its first, so they agree.
        let codes = codes.split('|').next()?;
        let operand = AsmOperand {
            place: AsmPlace::Immediate,
            ty,
            is_output,
            argument,
            is_indirect,
            tied_to: codes.parse().ok(),
        };
        Some(Constraint { codes, operand, is_early_clobber: modifiers.contains('&') })
    };
    texts.map(read).collect()
}

impl Constraint<'_> {
    fn allows(&self, letters: &str) -> bool {
        !self.codes.starts_with('{') && self.codes.chars().any(|code| letters.contains(code))
    }

    fn freedom(&self) -> u8 {
        match self.codes {
            _ if self.operand.tied_to.is_some() => 4,
            codes if codes.starts_with('{') || codes == "A" || codes == FIRST_SSE => 0,
            _ if self.allows("Q") => 1,
            _ if self.allows("R") => 2,
            _ => 3,
        }
    }
}

impl Taken {
    fn choose(&mut self, function: Function, constraint: &Constraint, is_tied: bool) -> Option<AsmPlace> {
        let AsmOperand { ty, is_output, argument, is_indirect, .. } = constraint.operand;
        // An output may share a register with an input, unless it is written early or has an input of its own.
        let is_input = !is_output || is_tied || constraint.is_early_clobber;
        let roles = (is_input, is_output);
        if let Some(name) = braced(constraint.codes) {
            return self.named_place(name, roles);
        }
        let fits_register = Class::of(ty) != Class::Memory || (1..=8).contains(&value_size(&function.module.types, ty));
        let is_constant = argument.is_some_and(|argument| is_immediate(function, constraint, argument));
        Some(match () {
            _ if is_constant && !is_indirect => AsmPlace::Immediate,
            _ if constraint.codes == FIRST_SSE => AsmPlace::Register(self.claim(Xmm0, roles)),
            _ if constraint.allows("xvY") && value_size(&function.module.types, ty) <= 16 => {
                AsmPlace::Register(self.take(&Reg::ALL[16..31], roles)?)
            }
            _ if constraint.allows("f") && !is_output => self.x87(self.x87_inputs.trailing_ones() as u8, roles),
            _ if constraint.allows("A") && is_wide_integer(ty) => {
                AsmPlace::Pair(self.claim(Rax, roles), self.claim(Rdx, roles))
            }
            _ if constraint.allows("A") => AsmPlace::Register(self.claim(Rax, roles)),
            _ if constraint.allows("Q") && fits_register => AsmPlace::Register(self.take(&WITH_HIGH_BYTE, roles)?),
            _ if constraint.allows("R") && fits_register => AsmPlace::Register(self.take(&LEGACY, roles)?),
            _ if constraint.allows("rqlgpX") && fits_register && (is_tied || !is_indirect) => {
                AsmPlace::Register(self.take(&GENERAL, roles)?)
            }
            _ if constraint.allows("rqlg") && bits_of(ty) == 128 && !is_indirect => {
                AsmPlace::Pair(self.take(&GENERAL, roles)?, self.take(&GENERAL, roles)?)
            }
            _ if !constraint.allows("moVgX<>") => return None,
            _ if !is_indirect => AsmPlace::Spilled,
            _ if is_fixed_address(function, argument?) => AsmPlace::Memory(None),
            // An address stays in use while outputs are written.
            _ => AsmPlace::Memory(Some(self.take(&GENERAL, (true, true))?)),
        })
    }

    fn named_place(&mut self, name: &str, roles: (bool, bool)) -> Option<AsmPlace> {
        if let Some(condition) = name.strip_prefix("@cc") {
            return condition_named(condition).map(AsmPlace::Flag);
        }
        let x87 = x87_named(name).map(|depth| self.x87(depth, roles));
        x87.or_else(|| register_named(name).map(|reg| AsmPlace::Register(self.claim(reg, roles))))
    }

    fn x87(&mut self, depth: u8, (is_input, _): (bool, bool)) -> AsmPlace {
        self.x87_inputs |= u8::from(is_input) << (depth % 8);
        AsmPlace::X87(depth)
    }

    fn take(&mut self, candidates: &[Reg], roles: (bool, bool)) -> Option<Reg> {
        let is_free = |&reg: &Reg| !(roles.0 && self.inputs.contains(reg) || roles.1 && self.outputs.contains(reg));
        // While there is a choice, no two operands share: that forgives a missing `&`.
        let is_unused = |&reg: &Reg| !(self.inputs | self.outputs).contains(reg);
        let reg = candidates.iter().copied().find(is_unused).or_else(|| candidates.iter().copied().find(is_free))?;
        Some(self.claim(reg, roles))
    }

    fn claim(&mut self, reg: Reg, (is_input, is_output): (bool, bool)) -> Reg {
        self.inputs |= if is_input { reg.into() } else { RegSet::EMPTY };
        self.outputs |= if is_output { reg.into() } else { RegSet::EMPTY };
        reg
    }
}

/// Whether `argument` is a constant that the constraint lets the template hold.
fn is_immediate(function: Function, constraint: &Constraint, argument: Value) -> bool {
    let Some(value) = function.body.as_int(argument) else {
        let is_address = function.body.to_constant(argument).is_some_and(|constant| constant.as_address().is_some());
        // Position-independent code cannot have an address as an immediate, so that is the last resort.
        return is_address && constraint.allows("isX") && !constraint.allows("rqlg");
    };
    let fits_32_bits = i32::try_from(value).is_ok();
    constraint.codes.chars().any(|code| match code {
        'i' | 'n' | 'X' => fits_32_bits || !constraint.allows("rqlg"),
        'e' | 'g' => fits_32_bits,
        'I' => (0..32).contains(&value),
        'J' => (0..64).contains(&value),
        'K' => i8::try_from(value).is_ok(),
        'L' => matches!(value, 0xff | 0xffff | 0xffff_ffff | -1),
        'M' => (0..4).contains(&value),
        'N' => (0..256).contains(&value) || function.body.type_of(argument) == Ty::I8,
        'O' => (0..128).contains(&value),
        'Z' => u32::try_from(value).is_ok() || function.body.type_of(argument) == Ty::I32,
        _ => false,
    })
}

/// Whether a memory operand can be written without giving its address a register.
fn is_fixed_address(function: Function, pointer: Value) -> bool {
    match pointer.as_inst() {
        Some(inst) => matches!(function.body[inst].op, Op::Alloca { count: None, align, .. } if align.bytes() <= 16),
        None => function.facts(pointer).is_near,
    }
}

fn braced(codes: &str) -> Option<&str> {
    codes.strip_prefix('{')?.strip_suffix('}')
}

fn register_named(name: &str) -> Option<Reg> {
    let high_byte = ["ah", "ch", "dh", "bh"].iter().position(|&high| high == name);
    let whole = || Reg::named(&name.replace("ymm", "xmm").replace("zmm", "xmm")).map(|(reg, _)| reg);
    high_byte.map(|code| Reg::ALL[code]).or_else(whole)
}

fn x87_named(name: &str) -> Option<u8> {
    match name.strip_prefix("st")? {
        "" => Some(0),
        rest => rest.strip_prefix('(')?.strip_suffix(')')?.parse().ok().filter(|&depth| depth < 8),
    }
}

fn condition_named(name: &str) -> Option<Condition> {
    match name {
        "c" => Some(Condition::Below),
        "z" => Some(Condition::Equal),
        _ => match name.strip_prefix('n') {
            Some(negated) => condition_named(negated).map(Condition::inverse),
            None => Condition::ALL.into_iter().find(|condition| condition.suffix() == name),
        },
    }
}
