//! Turns each `memcpy`, `memset`, and load or store of an aggregate, into an access for each scalar that it covers.

use super::{Locals, Piece, Place, is_aggregate};
use crate::ir::*;
use crate::opt::analysis::constants::from_bits;
use crate::opt::analysis::effects::{Program, Source, Transfer};
use crate::opt::rewrite::{Builder, Substitution};
use std::ops::Range;

pub fn run(body: &mut Body, program: Program, locals: &Locals) -> bool {
    let mut substitution = Substitution::new(body);
    let changed = body.rebuild_blocks(|body, inst, insts| {
        expand(&mut Builder::new(body, insts, inst), program, locals, inst, &mut substitution).is_some()
    });
    if !substitution.is_empty() {
        substitution.apply(body);
    }
    changed
}

/// Gives `None` if the instruction is to stay as it is.
fn expand(
    builder: &mut Builder,
    program: Program,
    locals: &Locals,
    inst: InstId,
    substitution: &mut Substitution,
) -> Option<()> {
    let (types, Inst { op, ty }) = (&program.module.types, builder.body[inst]);
    match op {
        Op::Load { address, access } if is_aggregate(types, ty) => {
            locals.place(address)?;
            substitution.set(inst, load_members(builder, types, ty, (address, access.align), 0));
        }
        Op::Store { value, address, access } if is_aggregate(types, builder.body.type_of(value)) => {
            locals.place(address)?;
            store_members(builder, types, value, (address, access.align), 0);
        }
        _ => {
            let transfer = program.transfer(builder.body, op)?;
            let place = match transfer.source {
                Source::Copy(from, _) => locals.place(transfer.to).or(locals.place(from))?,
                Source::Fill(_) => locals.place(transfer.to)?,
            };
            let pieces = pieces(builder.body, types, place, builder.body.as_int(transfer.length)? as u64)?;
            expand_transfer(builder, transfer, &pieces)?;
        }
    }
    Some(())
}

/// Only an empty aggregate can be small and yet have very many members.
fn member_count(types: &Types, aggregate: Ty) -> u64 {
    if types.size(aggregate) == 0 { 0 } else { types.member_count(aggregate) }
}

fn load_members(builder: &mut Builder, types: &Types, ty: Ty, base: (Value, Align), offset: u64) -> Value {
    if !is_aggregate(types, ty) {
        return builder.load(ty, base.0, base.1, offset);
    }
    (0..member_count(types, ty)).fold(builder.body.constant(Constant::Undef(ty)), |aggregate, index| {
        let (member, start) = types.member(ty, index);
        let value = load_members(builder, types, member, base, offset + start);
        builder.emit(Op::InsertValue { aggregate, value, index: index as u32 }, ty)
    })
}

fn store_members(builder: &mut Builder, types: &Types, value: Value, base: (Value, Align), offset: u64) {
    let ty = builder.body.type_of(value);
    if !is_aggregate(types, ty) {
        return builder.store(value, base.0, base.1, offset);
    }
    for index in 0..member_count(types, ty) {
        let (member, start) = types.member(ty, index);
        let member = builder.emit(Op::ExtractValue { aggregate: value, index: index as u32 }, member);
        store_members(builder, types, member, base, offset + start);
    }
}

/// All is loaded before any is stored, as the two ends may overlap.
fn expand_transfer(builder: &mut Builder, transfer: Transfer, pieces: &[Piece]) -> Option<()> {
    let values: Vec<_> = match transfer.source {
        Source::Copy(from, align) => {
            pieces.iter().map(|piece| builder.load(piece.ty, from, align, piece.offset)).collect()
        }
        Source::Fill(byte) => {
            let bits = u128::from_le_bytes([builder.body.as_int(byte)? as u8; 16]);
            let filled =
                |piece: &Piece| if bits == 0 { Some(Constant::Zero(piece.ty)) } else { from_bits(bits, piece.ty) };
            let constants: Option<Vec<_>> = pieces.iter().map(filled).collect();
            constants?.into_iter().map(|constant| builder.body.constant(constant)).collect()
        }
    };
    for (piece, value) in pieces.iter().zip(values) {
        builder.store(value, transfer.to, transfer.to_align, piece.offset);
    }
    Some(())
}

/// Tiles `length` bytes from `place`, with offsets from there: by the members of the local's type where it has some,
/// and by integers elsewhere. Padding is copied too, as another member of a union may lie there.
fn pieces(body: &Body, types: &Types, place: Place, length: u64) -> Option<Vec<Piece>> {
    let Op::Alloca { allocated, .. } = body[place.slot].op else { return None };
    let range = place.offset..place.offset + length;
    let (mut pieces, mut next) = (Vec::new(), range.start);
    while next < range.end {
        let piece = scalar_at(types, allocated, next).filter(|piece| piece.end() <= range.end);
        let piece = piece.unwrap_or_else(|| filler(types, allocated, next..range.end));
        pieces.push(Piece { offset: next - range.start, ..piece });
        next = piece.end();
    }
    Some(pieces)
}

/// The scalar member of `ty` that starts at `offset`. Arrays of bytes, which padding is made of, have none.
fn scalar_at(types: &Types, ty: Ty, offset: u64) -> Option<Piece> {
    if !is_aggregate(types, ty) {
        return (offset == 0).then(|| Piece { offset, size: types.store_size(ty), ty });
    }
    if offset >= types.size(ty) || matches!(types.derived(ty), Some(Derived::Array { element: Ty::I8, .. })) {
        return None;
    }
    let (index, start) = types.member_at(ty, offset)?;
    Some(Piece { offset, ..scalar_at(types, types.member(ty, index).0, offset - start)? })
}

/// The widest aligned integer that begins `gap` and stops short of the next member.
fn filler(types: &Types, ty: Ty, gap: Range<u64>) -> Piece {
    let is_free = |offset: u64| offset < gap.end && scalar_at(types, ty, offset).is_none();
    let fits = |&size: &u64| gap.start.is_multiple_of(size) && (gap.start + 1..gap.start + size).all(is_free);
    Piece::integer(gap.start, [8, 4, 2].into_iter().find(fits).unwrap_or(1))
}
