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
    let mut element = None;
    let count = count_members(cx, ty, &mut element).filter(|count| (1..=4).contains(count))?;
    Some(Homogeneous { element: element?, count })
}

/// How many floats or vectors make up `ty`, if all are like `element` and nothing lies between them.
fn count_members(cx: &mut Context, ty: Type, element: &mut Option<Ty>) -> Option<u64> {
    let (types, size) = (&cx.unit.types, cx.size_of(ty));
    match types.kind(ty) {
        TypeKind::Array { element: member, length: Length::Fixed(length @ 1..) } => {
            count_members(cx, member, element)?.checked_mul(length)
        }
        TypeKind::Complex(part) => Some(2 * count_members(cx, part, element)?),
        TypeKind::Record(id) if !types[id].has_flexible_array => {
            let mut total = 0u64;
            for field in types.fields(id).iter().filter(|field| field.bit_width != Some(0)) {
                if types.is_array(field.ty) && cx.size_of(field.ty) == 0 && !is_empty(cx, types.base_element(field.ty))
                {
                    return None;
                }
                if !is_empty(cx, types.base_element(field.ty)) {
                    let count = count_members(cx, field.ty, element)?;
                    total = if types[id].is_union() { total.max(count) } else { total.checked_add(count)? };
                }
            }
            (cx.ir_types().size((*element)?).checked_mul(total) == Some(size)).then_some(total)
        }
        TypeKind::Float(_) | TypeKind::Vector { .. } if types.is_float(ty) || size == 8 || size == 16 => {
            let this = cx.value_type(ty);
            let first = *element.get_or_insert(this);
            (first.is_float() == this.is_float() && cx.ir_types().size(first) == size).then_some(1)
        }
        _ => None,
    }
}

/// Whether this is a record with no data: only unnamed bit-fields, empty arrays and other such records.
fn is_empty(cx: &Context, ty: Type) -> bool {
    let types = &cx.unit.types;
    types.record(ty).is_some_and(|id| {
        let holds_nothing = |ty| cx.size_of(ty) == 0 || is_empty(cx, types.base_element(ty));
        types[id].size == 0 || types.fields(id).iter().all(|field| field.is_padding() || holds_nothing(field.ty))
    })
}

fn holds_only_pointers(cx: &Context, ty: Type) -> bool {
    let types = &cx.unit.types;
    let is_pointers = |ty| types.is_pointer(ty) || holds_only_pointers(cx, ty);
    types.record(ty).is_some_and(|id| {
        types[id].size > 0 && types.fields(id).iter().all(|field| is_pointers(types.base_element(field.ty)))
    })
}
