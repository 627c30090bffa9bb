//! Scalar replacement of aggregates: gives each part of a local struct, union or array its own slot, and promotes it.
//!
//! ```text
//! %p = alloca %struct.point
//! call void @llvm.memcpy(ptr %p, ptr %q, i64 8)         %0 = getelementptr i8, ptr %q, i64 4
//! %y = getelementptr %struct.point, ptr %p, 0, 1   =>   %1 = load i32, ptr %0
//! %0 = load i32, ptr %y                                 ret i32 %1
//! ret i32 %0
//! ```
//!
//! A local qualifies if every use of it is a plain load, store, `memcpy` or `memset` at a constant offset within it.
//! `expand` turns the accesses of whole aggregates into scalar ones, `split` cuts the local into new slots, and
//! `mem2reg` promotes those. Promotion can reveal another local whose address was kept in this one, so the steps
//! repeat a few times.
//!
//! Keeps every block and edge. Linear time, but for sorting each local's accesses.

mod expand;
mod split;

use super::mem2reg;
use crate::ir::*;
use crate::opt::analysis::effects::{Program, Source};
use crate::opt::analysis::pointers::constant_step;
use crate::opt::rewrite::Flow;

const MAX_ROUNDS: usize = 3;

/// A longer `memcpy` or `memset`, or a larger aggregate value, keeps its local in memory.
const MAX_WHOLE_BYTES: u64 = 128;

pub fn run(body: &mut Body, flow: &mut Flow, program: Program) -> bool {
    let mut changed = false;
    for _ in 0..MAX_ROUNDS {
        let Some(mut locals) = Locals::find(body, flow, program) else { break };
        if locals.has_whole_access && expand::run(body, program, &locals) {
            changed = true;
            let Some(expanded) = Locals::find(body, flow, program) else { break };
            locals = expanded;
        }
        if !split::run(body, program, &locals) {
            break;
        }
        mem2reg::run(body, flow, &program.module.types);
        changed = true;
    }
    changed
}

/// A byte of a local.
#[derive(Clone, Copy)]
struct Place {
    slot: InstId,
    offset: u64,
}

/// The locals that qualify, and the pointers into them.
struct Locals {
    /// By instruction.
    places: Vec<Option<Place>>,
    /// By instruction, for slots: their sizes, until a use disqualifies them.
    sizes: Vec<Option<u64>>,
    has_whole_access: bool,
}

impl Locals {
    /// Gives `None` if no local qualifies.
    fn find(body: &Body, flow: &Flow, program: Program) -> Option<Locals> {
        let entry = body.insts_of(body.entry());
        entry.iter().find(|&&inst| body[inst].op.is_fixed_slot())?;
        let count = body.insts.len();
        let mut locals = Locals { places: vec![None; count], sizes: vec![None; count], has_whole_access: false };
        let mut phis = Vec::new();
        for &inst in flow.cfg.reverse_postorder().iter().flat_map(|&block| body.insts_of(block)) {
            match body[inst].op {
                // Its operands may not have been visited yet.
                Op::Phi { .. } => phis.push(inst),
                _ => locals.visit(body, program, inst),
            }
        }
        phis.into_iter().for_each(|phi| locals.visit(body, program, phi));
        entry.iter().any(|slot| locals.sizes[slot.index()].is_some()).then_some(locals)
    }

    /// Where a pointer points, if into a local that qualifies.
    fn place(&self, pointer: Value) -> Option<Place> {
        let place = self.places.get(pointer.as_inst()?.index()).copied().flatten()?;
        self.sizes[place.slot.index()].map(|_| place)
    }

    fn visit(&mut self, body: &Body, program: Program, inst: InstId) {
        let types = &program.module.types;
        match body[inst].op {
            Op::Alloca { allocated, count: None, .. } => {
                self.places[inst.index()] = Some(Place { slot: inst, offset: 0 });
                self.sizes[inst.index()] = Some(types.size(allocated));
            }
            Op::Gep { base, .. } => {
                match self.place(base).map(|place| (place, constant_step(body, types, inst.into()))) {
                    Some((place, Some((_, step)))) => {
                        self.places[inst.index()] =
                            Some(Place { offset: place.offset.wrapping_add_signed(step), ..place });
                    }
                    _ => self.disqualify(base),
                }
            }
            Op::Load { address, access } if access.is_plain() => self.visit_typed(types, address, body[inst].ty),
            Op::Store { value, address, access } if access.is_plain() => {
                self.visit_typed(types, address, body.type_of(value));
                self.disqualify(value);
            }
            op => match program.transfer(body, op).map(|transfer| (transfer, body.as_int(transfer.length))) {
                Some((transfer, Some(length))) => {
                    self.visit_access(transfer.to, length as u64, true);
                    match transfer.source {
                        Source::Copy(from, _) => self.visit_access(from, length as u64, true),
                        Source::Fill(byte) if body.as_int(byte).is_none() => self.disqualify(transfer.to),
                        Source::Fill(_) => {}
                    }
                }
                _ => body.for_each_operand(inst, |operand| self.disqualify(operand)),
            },
        }
    }

    fn visit_typed(&mut self, types: &Types, pointer: Value, ty: Ty) {
        self.visit_access(pointer, types.store_size(ty), is_aggregate(types, ty));
    }

    fn visit_access(&mut self, pointer: Value, size: u64, is_whole: bool) {
        let Some(place) = self.place(pointer) else { return };
        let fits = place.offset.checked_add(size).is_some_and(|end| Some(end) <= self.sizes[place.slot.index()]);
        if fits && !(is_whole && size > MAX_WHOLE_BYTES) {
            self.has_whole_access |= is_whole;
        } else {
            self.disqualify(pointer);
        }
    }

    fn disqualify(&mut self, pointer: Value) {
        if let Some(place) = self.place(pointer) {
            self.sizes[place.slot.index()] = None;
        }
    }
}

/// Whether a type is a struct or an array. A vector is held in a register, as a scalar is.
fn is_aggregate(types: &Types, ty: Ty) -> bool {
    ty.is_derived() && types.as_vector(ty).is_none()
}

/// `size` bytes of a local, from `offset`, seen as a `ty`.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Piece {
    offset: u64,
    size: u64,
    ty: Ty,
}

impl Piece {
    fn integer(offset: u64, size: u64) -> Piece {
        Piece { offset, size, ty: Ty::int(8 * size as u32) }
    }

    fn end(self) -> u64 {
        self.offset + self.size
    }
}
