//! Promotion of memory to registers: turns the slots of local variables into SSA values.
//!
//! ```text
//! entry:  %i = alloca i32                      entry:
//!         store i32 0, ptr %i
//! loop:   %0 = load i32, ptr %i          =>    loop:   %i.0 = phi i32 [ 0, %entry ], [ %inc, %loop ]
//!         %inc = add i32 %0, 1                         %inc = add i32 %i.0, 1
//!         store i32 %inc, ptr %i
//! ```
//!
//! A slot qualifies if it is only loaded and stored, whole, as its own type, and never as volatile or atomic. The
//! [`Promoter`] gives each load the value last stored, and places the phis. A load that no store reaches becomes `undef`.
//!
//! Keeps every block and edge. Each variable costs its accesses and its phis, times a logarithm.

use crate::ir::analysis::Groups;
use crate::ir::*;
use crate::opt::rewrite::{Flow, Promoter};

pub fn run(body: &mut Body, flow: &mut Flow, types: &Types) -> bool {
    let mut slots = body.insts_of(body.entry()).to_vec();
    slots.retain(|&slot| slot_type(body, slot).is_some_and(|ty| !ty.is_derived() || types.as_vector(ty).is_some()));
    if slots.is_empty() {
        return false;
    }
    let accesses = find_accesses(body, flow, &mut slots);
    if slots.is_empty() {
        return false;
    }
    let mut promoter = Promoter::new(body, flow.with_dominators());
    for slot in slots {
        let accesses = &accesses[slot.index()];
        promoter.promote(body, body.origin(slot), None, accesses);
        accesses.iter().for_each(|&(_, access)| body[access].op = Op::Removed);
        body[slot].op = Op::Removed;
    }
    promoter.finish(body);
    true
}

fn slot_type(body: &Body, slot: InstId) -> Option<Ty> {
    match body[slot].op {
        Op::Alloca { allocated, count: None, .. } => Some(allocated),
        _ => None,
    }
}

/// Lists each slot's loads and stores, block by block, and drops the slots that have any other use.
fn find_accesses(body: &Body, flow: &Flow, slots: &mut Vec<InstId>) -> Groups<(BlockId, InstId)> {
    // By instruction: the type of a slot that still qualifies, or void.
    let mut types = vec![Ty::VOID; body.insts.len()];
    slots.iter().for_each(|&slot| types[slot.index()] = slot_type(body, slot).unwrap_or(Ty::VOID));
    let mut accesses = Groups::with_capacity(body.insts.len() / 2);
    for &block in flow.cfg.reverse_postorder() {
        for &inst in body.insts_of(block) {
            // `ty` is what the use reads or writes through the value, or void for any other use.
            let mut note_use = |value: Value, ty: Ty| match value.as_inst() {
                Some(slot) if types[slot.index()] == ty && ty != Ty::VOID => accesses.add(slot.index(), (block, inst)),
                Some(slot) => types[slot.index()] = Ty::VOID,
                None => {}
            };
            match body[inst].op {
                Op::Load { address, access } if access.is_plain() => note_use(address, body[inst].ty),
                Op::Store { value, address, access } if access.is_plain() => {
                    note_use(address, body.type_of(value));
                    note_use(value, Ty::VOID);
                }
                _ => body.for_each_operand(inst, |operand| note_use(operand, Ty::VOID)),
            }
        }
    }
    slots.retain(|slot| types[slot.index()] != Ty::VOID);
    accesses.finish(body.insts.len());
    accesses
}
