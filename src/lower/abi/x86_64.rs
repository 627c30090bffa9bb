//! The System V x86-64 calling convention (psABI 3.2.3).
//!
//! An object of up to 16 bytes is cut into two eightbytes, each classified by the members that lie in it. Each then
//! gets the IR type closest to those members, so `struct { char *p; int n; }` travels as `ptr, i32`.

use super::Pass;
use crate::ir::Passing;
use crate::lower::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Eightbyte {
    /// Padding, or nothing.
    None,
    Integer,
    Sse,
    /// The upper half of a vector register.
    SseUp,
    X87,
    X87Up,
    ComplexX87,
    Memory,
}

impl Eightbyte {
    /// The class of an eightbyte that two members share.
    fn merge(self, other: Eightbyte) -> Eightbyte {
        use Eightbyte::*;
        match (self, other) {
            _ if self == other => self,
            (None, class) | (class, None) => class,
            (Memory, _) | (_, Memory) => Memory,
            (Integer, _) | (_, Integer) => Integer,
            (X87 | X87Up | ComplexX87, _) | (_, X87 | X87Up | ComplexX87) => Memory,
            _ => Sse,
        }
    }
}

const IN_MEMORY: [Eightbyte; 2] = [Eightbyte::Memory; 2];

/// A number of argument registers of each kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Registers {
    pub integer: u8,
    pub sse: u8,
}

impl Registers {
    pub const ALL: Registers = Registers { integer: 6, sse: 8 };
}

/// How a result travels, and the registers that are left for the arguments.
pub fn result(cx: &mut Context, ty: Type) -> (Pass, Registers) {
    let pass = match classify(cx, ty, 0) {
        [Eightbyte::Memory, _] if needs_copy(cx, ty) && !fits_result_registers(cx, ty) => {
            return (Pass::Indirect(cx.plain_align(ty)), Registers { integer: 5, ..Registers::ALL });
        }
        [Eightbyte::Memory | Eightbyte::ComplexX87, _] => as_itself(cx, ty),
        [Eightbyte::X87, _] => Pass::direct(Ty::X86_FP80),
        classes => in_registers(cx, ty, classes),
    };
    (pass, Registers::ALL)
}

/// Whether this is a vector that LLVM returns in registers, of which it has four, although the psABI says memory.
fn fits_result_registers(cx: &mut Context, ty: Type) -> bool {
    let TypeKind::Vector { element, .. } = cx.unit.types.kind(ty) else { return false };
    cx.size_of(ty) <= if cx.size_of(element) == 16 { 16 } else { 64 }
}

/// How the next argument travels. It takes registers only if all of it fits in those that are `free`.
pub fn argument(cx: &mut Context, ty: Type, free: &mut Registers) -> Pass {
    if let Some((pass, needed)) = register_argument(cx, ty)
        && let (Some(integer), Some(sse)) = (free.integer.checked_sub(needed.integer), free.sse.checked_sub(needed.sse))
    {
        *free = Registers { integer, sse };
        return pass;
    }
    if !needs_copy(cx, ty) {
        return as_itself(cx, ty);
    }
    let (size, align) = (cx.size_of(ty), cx.plain_align(ty).max(Align::from_bytes(8)));
    // With no register left, an integer lands on the stack just where the copy would.
    if free.integer == 0 && align.bytes() == 8 && (1..=8).contains(&size) {
        return Pass::direct(Ty::int(size as u32 * 8));
    }
    Pass::OnStack(align)
}

/// How an argument travels if there are registers enough, and how many it needs. `None` if it never uses any.
pub fn register_argument(cx: &mut Context, ty: Type) -> Option<(Pass, Registers)> {
    let classes = classify(cx, ty, 0);
    if matches!(classes[0], Eightbyte::Memory | Eightbyte::X87 | Eightbyte::ComplexX87) {
        return None;
    }
    let count = |wanted| classes.iter().filter(|&&class| class == wanted).count() as u8;
    Some((in_registers(cx, ty, classes), Registers { integer: count(Eightbyte::Integer), sse: count(Eightbyte::Sse) }))
}

/// Whether a back end would not know where on the stack a value of this type goes.
fn needs_copy(cx: &mut Context, ty: Type) -> bool {
    match cx.unit.types.kind(ty) {
        TypeKind::Vector { element, .. } => cx.size_of(ty) != 16 || cx.size_of(element) == 16,
        TypeKind::BitInt(_) => true,
        _ => cx.is_composite(ty),
    }
}

/// A scalar as its own type. Compilers extend one narrower than `int`, and rely on it.
fn as_itself(cx: &mut Context, ty: Type) -> Pass {
    let lowered = cx.lower(ty);
    let passing = match lowered.value.int_bits() {
        Some(..32) if lowered.atomic => Passing::Direct,
        Some(..32) if lowered.signed => Passing::SignExt,
        Some(..32) => Passing::ZeroExt,
        _ => Passing::Direct,
    };
    Pass::Direct { ty: lowered.value, offset: 0, passing }
}

fn in_registers(cx: &mut Context, ty: Type, classes: [Eightbyte; 2]) -> Pass {
    let (types, lowered) = (&cx.unit.types, cx.lower(ty));
    let is_number = !lowered.value.is_derived() && lowered.class == Class::Scalar;
    let is_wide_bit_int = matches!(types.kind(ty), TypeKind::BitInt(format) if format.bits > 32);
    match classes {
        [Eightbyte::None, Eightbyte::None] => Pass::Ignore,
        _ if is_number && !is_wide_bit_int => as_itself(cx, ty),
        [_, Eightbyte::SseUp] => Pass::direct(whole_register(cx, lowered.memory)),
        [low, Eightbyte::None] => Pass::direct(eightbyte_type(cx, ty, low, 0)),
        [Eightbyte::None, high] => {
            Pass::Direct { ty: eightbyte_type(cx, ty, high, 8), offset: 8, passing: Passing::Direct }
        }
        _ if !is_wide_bit_int && scalar_at(cx.ir_types(), lowered.memory, 0) == Some(Ty::I128) => {
            Pass::direct(Ty::I128)
        }
        [low, high] => {
            let (mut low, high) = (eightbyte_type(cx, ty, low, 0), eightbyte_type(cx, ty, high, 8));
            // The second element of the pair must start at offset 8.
            if cx.ir_types().size(low).next_multiple_of(cx.ir_types().align(high).bytes()) != 8 {
                low = if low.is_int() { Ty::I64 } else { Ty::DOUBLE };
            }
            Pass::direct(cx.ir_types_mut().unnamed_struct(&[low, high], false))
        }
    }
}

/// The classes of the two eightbytes, as far as an object at byte `offset` of them decides.
pub fn classify(cx: &mut Context, ty: Type, offset: u64) -> [Eightbyte; 2] {
    use Eightbyte::*;
    let (types, size) = (&cx.unit.types, cx.size_of(ty));
    let covering = |class| [offset < 8, offset + size > 8].map(|covers| if covers { class } else { None });
    match types.kind(ty) {
        TypeKind::Void => [None; 2],
        TypeKind::Float(kind) => match cx.float_type(kind) {
            Ty::X86_FP80 => [X87, X87Up],
            Ty::FP128 => [Sse, SseUp],
            _ => covering(Sse),
        },
        TypeKind::Complex(part) if cx.value_type(part) == Ty::X86_FP80 => [ComplexX87, None],
        _ if size > 16 => IN_MEMORY,
        TypeKind::Complex(part) => covering(if types.is_float(part) { Sse } else { Integer }),
        // These follow GCC, which the psABI leaves them to.
        TypeKind::Vector { element, .. } => match size {
            ..8 => covering(Integer),
            8 if cx.value_type(element) == Ty::DOUBLE => IN_MEMORY,
            8 => covering(Sse),
            _ if cx.size_of(element) == 16 => IN_MEMORY,
            _ => [Sse, SseUp],
        },
        TypeKind::Array { element, .. } => {
            let offsets = (offset..offset + size).step_by(cx.size_of(element).max(1) as usize);
            combine(offsets.map(|offset| classify(cx, element, offset)))
        }
        TypeKind::Record(id) => {
            cx.remembered(|all| &mut all.eightbytes, (id, offset), |cx| classify_record(cx, id, offset))
        }
        TypeKind::Atomic(value) if offset == 0 && !cx.is_composite(ty) => classify(cx, value, offset),
        TypeKind::Atomic(_) => IN_MEMORY,
        _ => covering(Integer),
    }
}

fn classify_record(cx: &mut Context, id: RecordId, offset: u64) -> [Eightbyte; 2] {
    let types = &cx.unit.types;
    if types[id].has_flexible_array {
        return IN_MEMORY;
    }
    combine(types.fields(id).iter().filter(|field| !field.is_padding()).map(|field| {
        let start = offset * 8 + field.bit_offset;
        match field.bit_width {
            Some(width) => [start < 64, start + u64::from(width) > 64]
                .map(|covers| if covers { Eightbyte::Integer } else { Eightbyte::None }),
            None if !start.is_multiple_of(cx.plain_align(field.ty).bytes() * 8) => IN_MEMORY,
            None if types.is_atomic(field.ty) => IN_MEMORY,
            None => classify(cx, field.ty, start / 8),
        }
    }))
}

/// Merges the classes of the members, then applies the psABI's clean-up rules.
fn combine(members: impl Iterator<Item = [Eightbyte; 2]>) -> [Eightbyte; 2] {
    use Eightbyte::*;
    match members.fold([None; 2], |all, member| [all[0].merge(member[0]), all[1].merge(member[1])]) {
        [Memory, _] | [_, Memory] => IN_MEMORY,
        [low, X87Up] if low != X87 => IN_MEMORY,
        [low, SseUp] if low != Sse => [low, Sse],
        classes => classes,
    }
}

fn eightbyte_type(cx: &mut Context, ty: Type, class: Eightbyte, offset: u64) -> Ty {
    if class == Eightbyte::Integer { integer_type(cx, ty, offset) } else { sse_type(cx, ty, offset) }
}

/// The member that starts the eightbyte if it is all that is there; otherwise an integer that covers it.
fn integer_type(cx: &mut Context, ty: Type, offset: u64) -> Ty {
    let memory = cx.memory_type(ty);
    match scalar_at(cx.ir_types(), memory, offset) {
        Some(whole @ (Ty::PTR | Ty::I64)) => whole,
        Some(part @ (Ty::I8 | Ty::I16 | Ty::I32))
            if !has_data(cx, ty, (offset + cx.ir_types().size(part)) * 8..(offset + 8) * 8) =>
        {
            part
        }
        _ => Ty::int((cx.size_of(ty) - offset).min(8) as u32 * 8),
    }
}

fn sse_type(cx: &mut Context, ty: Type, offset: u64) -> Ty {
    let (memory, remaining) = (cx.memory_type(ty), cx.size_of(ty) - offset);
    let floats = [0, 2, 4].map(|step| {
        scalar_at(cx.ir_types(), memory, offset + step).filter(|found| found.is_float() && step < remaining)
    });
    let (element, length) = match floats.into() {
        (Some(Ty::FLOAT), _, None) if remaining <= 4 || !has_data(cx, ty, offset * 8 + 32..offset * 8 + 64) => {
            return Ty::FLOAT;
        }
        (Some(Ty::HALF), None, None) if !has_data(cx, ty, offset * 8 + 16..offset * 8 + 64) => return Ty::HALF,
        (Some(Ty::FLOAT), _, Some(Ty::FLOAT)) => (Ty::FLOAT, 2),
        (Some(Ty::HALF), Some(_), None) => (Ty::HALF, 2),
        (Some(Ty::HALF), ..) | (Some(Ty::FLOAT), _, Some(Ty::HALF)) => (Ty::HALF, 4),
        _ => return Ty::DOUBLE,
    };
    cx.ir_types_mut().vector(element, length)
}

/// The type for 16 bytes that fill one vector register.
fn whole_register(cx: &mut Context, memory: Ty) -> Ty {
    match scalar_at(cx.ir_types(), memory, 0) {
        Some(only) if cx.ir_types().size(only) == 16 => only,
        _ => cx.ir_types_mut().vector(Ty::DOUBLE, 2),
    }
}

/// The number, pointer or vector that starts `offset` bytes into an IR type, if one does.
fn scalar_at(types: &ir::Types, ty: Ty, offset: u64) -> Option<Ty> {
    match types.derived(ty) {
        Some(Derived::Struct(record)) => {
            let members = (0..record.fields.len() as u64).map(|index| types.member(ty, index));
            let (member, start) = members.take_while(|&(_, start)| start <= offset).last()?;
            scalar_at(types, member, offset - start)
        }
        Some(&Derived::Array { element, .. }) if offset < types.size(ty) => {
            scalar_at(types, element, offset % types.size(element))
        }
        Some(Derived::Array { .. }) => None,
        _ => (offset == 0).then_some(ty),
    }
}

/// Whether any of these bits of an object belongs to a member rather than to padding.
fn has_data(cx: &mut Context, ty: Type, bits: std::ops::Range<u64>) -> bool {
    let (types, size) = (&cx.unit.types, cx.size_of(ty) * 8);
    let part_has_data = |cx: &mut Context, part, start: u64| {
        start < bits.end && has_data(cx, part, bits.start.saturating_sub(start)..bits.end - start)
    };
    match types.kind(ty) {
        _ if size <= bits.start => false,
        TypeKind::Array { element, .. } => {
            (0..size).step_by(cx.size_of(element) as usize * 8).any(|start| part_has_data(cx, element, start))
        }
        TypeKind::Record(id) => {
            let find = |cx: &mut Context| types.fields(id).iter().any(|it| part_has_data(cx, it.ty, it.bit_offset));
            cx.remembered(|all| &mut all.has_data, (id, bits.clone()), find)
        }
        _ => true,
    }
}
