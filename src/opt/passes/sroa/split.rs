//! Cuts a local that has only scalar accesses into slots, and rewrites each access to use the slots that it overlaps.
//!
//! Accesses that overlap form a cluster. One whose small accesses tile it, like the two `int`s of a struct that is
//! passed as an `i64`, gets a slot for each. Any other gets one integer. Both targets are little-endian, so the part
//! of an integer at a higher offset is reached by a larger shift.

use super::{Locals, Piece, is_aggregate};
use crate::ir::analysis::Groups;
use crate::ir::*;
use crate::opt::analysis::effects::{Program, Source};
use crate::opt::rewrite::{Builder, Substitution};

#[derive(Clone, Copy)]
struct Slot {
    piece: Piece,
    address: Value,
    align: Align,
}

pub fn run(body: &mut Body, program: Program, locals: &Locals) -> bool {
    let types = &program.module.types;
    let accesses = list_accesses(body, program, locals);
    let (mut slots, mut allocas) = (Groups::default(), Vec::new());
    let mut is_split = vec![false; body.insts.len()];
    for local in body.insts_of(body.entry()).to_vec() {
        let Some(pieces) = locals.place(local.into()).and_then(|_| cut(body, types, local, &accesses)) else {
            continue;
        };
        is_split[local.index()] = true;
        for piece in pieces {
            let align = types.align(piece.ty);
            let origin = Origin { name: slot_name(body.origin(local).name, piece.offset), ..body.origin(local) };
            let alloca = body.create(Op::Alloca { allocated: piece.ty, count: None, align }, Ty::PTR, origin);
            allocas.push(alloca);
            slots.add(local.index(), Slot { piece, address: alloca.into(), align });
        }
    }
    if !is_split.contains(&true) {
        return false;
    }
    slots.finish(is_split.len());
    let mut substitution = Substitution::new(body);
    body.rebuild_blocks(|body, inst, insts| {
        // The local goes, with every address within it.
        let (pointer, ty) = accessed(body, inst).unwrap_or((inst.into(), Ty::VOID));
        let Some(place) = locals.place(pointer).filter(|place| is_split[place.slot.index()]) else { return false };
        let (piece, op) = (Piece { offset: place.offset, size: types.store_size(ty), ty }, body[inst].op);
        let mut builder = Builder::new(body, insts, inst);
        match op {
            Op::Load { .. } => substitution.set(inst, read(&mut builder, &slots[place.slot.index()], piece)),
            Op::Store { value, .. } => write(&mut builder, &slots[place.slot.index()], piece, value),
            _ => {}
        }
        true
    });
    body.insert(body.entry(), 0, &allocas);
    substitution.apply(body);
    true
}

/// `p.sroa.4` for the part of `p` at offset 4.
fn slot_name(local: Name, offset: u64) -> Name {
    let is_variable = local.hint == Hint::None && local != Name::NONE;
    if is_variable { Name::new(local.symbol, Hint::DotSroa).numbered(offset as usize) } else { local }
}

/// The address and type of a load or store.
fn accessed(body: &Body, inst: InstId) -> Option<(Value, Ty)> {
    match body[inst].op {
        Op::Load { address, .. } => Some((address, body[inst].ty)),
        Op::Store { value, address, .. } => Some((address, body.type_of(value))),
        _ => None,
    }
}

/// By local: its accesses, with `None` for one that is not scalar.
fn list_accesses(body: &Body, program: Program, locals: &Locals) -> Groups<Option<Piece>> {
    let (types, mut accesses) = (&program.module.types, Groups::default());
    let mut add = |pointer: Value, ty: Option<Ty>| {
        let Some(place) = locals.place(pointer) else { return };
        let piece = ty.map(|ty| Piece { offset: place.offset, size: types.store_size(ty), ty });
        accesses.add(place.slot.index(), piece);
    };
    body.placed_insts().for_each(|inst| {
        if let Some((address, ty)) = accessed(body, inst) {
            add(address, Some(ty).filter(|&ty| !is_aggregate(types, ty)));
        } else if let Some(transfer) = program.transfer(body, body[inst].op) {
            add(transfer.to, None);
            if let Source::Copy(from, _) = transfer.source {
                add(from, None);
            }
        }
    });
    accesses.finish(body.insts.len());
    accesses
}

/// The slots for a local, in order, unless its accesses cannot be served from registers.
fn cut(body: &Body, types: &Types, local: InstId, accesses: &Groups<Option<Piece>>) -> Option<Vec<Piece>> {
    if !body[local].op.is_fixed_slot() {
        return None;
    }
    let mut accesses: Vec<Piece> = accesses[local.index()].iter().copied().collect::<Option<_>>()?;
    // Of equal ranges the first gives the slot its type. An integer is the likeliest to be only a disguise.
    accesses.sort_unstable_by_key(|piece| (piece.offset, piece.size, piece.ty.is_int(), piece.ty.index()));
    accesses.dedup();
    let (mut pieces, mut rest) = (Vec::new(), &accesses[..]);
    while let Some(first) = rest.first() {
        let mut end = first.end();
        let overlaps = |piece: &&Piece| {
            let overlaps = piece.offset < end;
            end = if overlaps { end.max(piece.end()) } else { end };
            overlaps
        };
        let (cluster, later) = rest.split_at(rest.iter().take_while(overlaps).count());
        cut_cluster(types, cluster, end, &mut pieces)?;
        rest = later;
    }
    Some(pieces)
}

fn cut_cluster(types: &Types, cluster: &[Piece], end: u64, pieces: &mut Vec<Piece>) -> Option<()> {
    let (start, size) = (cluster[0].offset, end - cluster[0].offset);
    if let &[only] = cluster {
        pieces.push(only);
        return Some(());
    }
    let fills_its_bytes = |piece: &Piece| {
        let (element, length) = types.as_vector(piece.ty).unwrap_or((piece.ty, 1));
        element.scalar_bits().is_some_and(|bits| u64::from(bits * length) == 8 * piece.size)
    };
    if size > 8 || !cluster.iter().all(fills_its_bytes) {
        return None;
    }
    let mut tiles: Vec<_> = cluster.iter().copied().filter(|piece| piece.size < size).collect();
    tiles.dedup_by_key(|piece| (piece.offset, piece.size));
    match tiles.iter().try_fold(start, |next, tile| (tile.offset == next).then(|| tile.end())) {
        Some(_) if tiles.is_empty() => pieces.push(cluster[0]),
        Some(reached) if reached == end => pieces.extend(tiles),
        _ => pieces.push(Piece::integer(start, size)),
    }
    Some(())
}

/// The slots that an access touches: one that holds it all, or several that it holds whole.
fn overlapped(slots: &[Slot], access: Piece) -> &[Slot] {
    let rest = &slots[slots.partition_point(|slot| slot.piece.end() <= access.offset)..];
    &rest[..rest.partition_point(|slot| slot.piece.offset < access.end())]
}

fn bits_of(builder: &mut Builder, value: Value, piece: Piece) -> Value {
    builder.reinterpret(value, Piece::integer(0, piece.size).ty)
}

/// The part `inner` of `whole`, the bits of `outer`.
fn extract(builder: &mut Builder, whole: Value, outer: Piece, inner: Piece) -> Value {
    let shifted = builder.binary_with(BinaryOp::LShr, whole, (8 * (inner.offset - outer.offset)).into());
    let bits = builder.resize(shifted, Piece::integer(0, inner.size).ty);
    builder.reinterpret(bits, inner.ty)
}

/// The bits of `outer` with `part` at `inner`, and zeros elsewhere.
fn widen(builder: &mut Builder, part: Value, inner: Piece, outer: Piece) -> Value {
    let bits = bits_of(builder, part, inner);
    let wide = builder.resize(bits, Piece::integer(0, outer.size).ty);
    builder.binary_with(BinaryOp::Shl, wide, (8 * (inner.offset - outer.offset)).into())
}

fn read(builder: &mut Builder, slots: &[Slot], access: Piece) -> Value {
    let load = |builder: &mut Builder, slot: &Slot| builder.load(slot.piece.ty, slot.address, slot.align, 0);
    let value = match overlapped(slots, access) {
        [slot] if slot.piece.size == access.size => load(builder, slot),
        [slot] => {
            let whole = load(builder, slot);
            extract(builder, whole, slot.piece, access)
        }
        tiles => tiles.iter().fold(builder.body.int(Piece::integer(0, access.size).ty, 0), |sum, slot| {
            let part = load(builder, slot);
            let part = widen(builder, part, slot.piece, access);
            builder.binary(BinaryOp::Or, sum, part)
        }),
    };
    builder.reinterpret(value, access.ty)
}

fn write(builder: &mut Builder, slots: &[Slot], access: Piece, value: Value) {
    for slot in overlapped(slots, access) {
        let stored = if slot.piece.size == access.size {
            builder.reinterpret(value, slot.piece.ty)
        } else if slot.piece.size < access.size {
            let whole = bits_of(builder, value, access);
            extract(builder, whole, access, slot.piece)
        } else {
            let hole = ((1i128 << (8 * access.size)) - 1) << (8 * (access.offset - slot.piece.offset));
            let old = builder.load(slot.piece.ty, slot.address, slot.align, 0);
            let kept = builder.binary_with(BinaryOp::And, old, !hole);
            let part = widen(builder, value, access, slot.piece);
            builder.binary(BinaryOp::Or, kept, part)
        };
        builder.store(stored, slot.address, slot.align, 0);
    }
}
