//! The AArch64 calling convention (AAPCS64 6.8).
//!
//! A composite of up to four floats or vectors of one type goes in vector registers. Any other of up to 16 bytes goes
//! in general registers, and a larger one is passed by reference.

use super::Pass;
use crate::ir::Passing;
use crate::lower::prelude::*;

/// A homogeneous floating-point or short-vector aggregate (AAPCS64 5.10.5).
#[derive(Clone, Copy, Debug)]
pub struct Homogeneous {
    pub element: Ty,
    pub count: u64,
}

pub fn result(cx: &mut Context, ty: Type) -> Pass {
    let (size, lowered) = (cx.size_of(ty), cx.lower(ty));
    if lowered.value == Ty::VOID || is_empty(cx, ty) {
        Pass::Ignore
    } else if (!cx.is_composite(ty) && size <= 16) || homogeneous(cx, ty).is_some() {
        Pass::direct(lowered.value)
    } else if size > 16 {
        Pass::Indirect(cx.plain_align(ty))
    } else if size <= 8 {
        Pass::direct(Ty::int(size as u32 * 8))
    } else if cx.plain_align(ty).bytes() >= 16 {
        Pass::direct(Ty::I128)
    } else {
        Pass::direct(cx.ir_types_mut().array(Ty::I64, 2))
    }
}

pub fn argument(cx: &mut Context, ty: Type) -> Pass {
    let size = cx.size_of(ty);
    if let TypeKind::Vector { count, .. } = cx.unit.types.kind(ty) {
        return match size {
            ..8 => Pass::direct(Ty::I32),
            8 | 16 if count.is_power_of_two() && (size, count) != (16, 1) => Pass::direct(cx.value_type(ty)),
            8 | 16 => Pass::direct(cx.ir_types_mut().vector(Ty::I32, size as u32 / 4)),
            _ => Pass::Indirect(cx.plain_align(ty)),
        };
    }
    if !cx.is_composite(ty) {
        return Pass::direct(cx.value_type(ty));
    }
    if is_empty(cx, ty) {
        return Pass::Ignore;
    }
    let is_wide = natural_align(cx, ty) >= 16;
    if let Some(Homogeneous { element, count }) = homogeneous(cx, ty) {
        let passing = Passing::AlignStack(Align::from_bytes(if is_wide { 16 } else { 8 }));
        return Pass::Direct { ty: cx.ir_types_mut().array(element, count), offset: 0, passing };
    }
    let register = if holds_only_pointers(cx, ty) { Ty::PTR } else { Ty::I64 };
    match size {
        17.. => Pass::Indirect(cx.plain_align(ty)),
        _ if is_wide => Pass::direct(Ty::I128),
        ..=8 => Pass::direct(register),
        _ => Pass::direct(cx.ir_types_mut().array(register, 2)),
    }
}

/// The alignment that the members ask for: an attribute on the composite itself does not count.
pub fn natural_align(cx: &mut Context, ty: Type) -> u64 {
    let types = &cx.unit.types;
    types.record(ty).map_or_else(|| cx.plain_align(ty).bytes(), |id| types[id].natural_align.into())
}

pub fn homogeneous(cx: &mut Context, ty: Type) -> Option<Homogeneous> {
    let (types, size) = (&cx.unit.types, cx.size_of(ty));
    let times = |part: Homogeneous, times| Some(Homogeneous { count: part.count.checked_mul(times)?, ..part });
    let found = match types.kind(ty) {
        TypeKind::Array { element, length: Length::Fixed(length @ 1..) } => times(homogeneous(cx, element)?, length),
        TypeKind::Complex(part) => times(homogeneous(cx, part)?, 2),
        TypeKind::Record(id) if !types[id].has_flexible_array => {
            cx.remembered(|all| &mut all.homogeneous, id, |cx| homogeneous_record(cx, id))
        }
        TypeKind::Float(_) | TypeKind::Vector { .. } if types.is_float(ty) || size == 8 || size == 16 => {
            Some(Homogeneous { element: cx.value_type(ty), count: 1 })
        }
        _ => None,
    };
    found.filter(|found| found.count <= 4)
}

/// The members must all be like the first, with nothing between them. Vectors of one size are alike.
fn homogeneous_record(cx: &mut Context, id: RecordId) -> Option<Homogeneous> {
    let (types, mut whole) = (&cx.unit.types, None);
    for field in types.fields(id).iter().filter(|field| field.bit_width != Some(0)) {
        if is_empty(cx, types.base_element(field.ty)) {
            continue;
        }
        let member = homogeneous(cx, field.ty)?;
        let whole = whole.get_or_insert(Homogeneous { count: 0, ..member });
        let form = |element: Ty| (element.is_float(), cx.ir_types().size(element));
        if form(whole.element) != form(member.element) {
            return None;
        }
        whole.count = if types[id].is_union() { whole.count.max(member.count) } else { whole.count + member.count };
    }
    whole.filter(|whole| cx.ir_types().size(whole.element) * whole.count == types[id].size)
}

/// Whether this is a record with no data: only unnamed bit-fields, empty arrays and other such records.
fn is_empty(cx: &mut Context, ty: Type) -> bool {
    let types = &cx.unit.types;
    let Some(id) = types.record(ty) else { return false };
    let find = |cx: &mut Context| {
        let mut holds_nothing = |ty| cx.size_of(ty) == 0 || is_empty(cx, types.base_element(ty));
        types.fields(id).iter().all(|field| field.is_padding() || holds_nothing(field.ty))
    };
    types[id].size == 0 || cx.remembered(|all| &mut all.is_empty, id, find)
}

fn holds_only_pointers(cx: &mut Context, ty: Type) -> bool {
    let types = &cx.unit.types;
    let Some(id) = types.record(ty) else { return false };
    let find = |cx: &mut Context| {
        let mut members = types.fields(id).iter().map(|field| types.base_element(field.ty));
        members.all(|ty| types.is_pointer(ty) || holds_only_pointers(cx, ty))
    };
    types[id].size > 0 && cx.remembered(|all| &mut all.holds_only_pointers, id, find)
}
