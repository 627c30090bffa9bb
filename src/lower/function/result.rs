//! A function's result. Each `return` stores it in one slot and jumps to one block, which loads it and returns.
//! Where that would be a detour, the block, the load and the slot are left out.

use super::result_variables;
use crate::lexer::names;
use crate::lower::abi::{Pass, Plan};
use crate::lower::prelude::*;
use crate::lower::statements::Destination;

#[derive(Default)]
pub struct ResultSlot {
    /// None if the function returns `void`.
    place: Option<Place>,
    exit: Option<Destination>,
    /// How often a scalar result has been stored, and the latest store with its block.
    stores: u32,
    latest_store: Option<(InstId, BlockId)>,
    /// The variables that live in the slot, because it is they that are returned.
    variables: Vec<LocalId>,
}

impl FunctionLowerer<'_> {
    pub(super) fn begin_result(&mut self, definition: &FunctionDefinition, plan: Plan) {
        let (unit, exit) = (self.unit, self.destination(Hint::Return));
        self.result.exit = Some(exit);
        let ty = unit.types.signature(definition.ty).map_or(Type::VOID, |signature| signature.result).unqualified();
        let lowered = self.cx.lower(ty);
        let address = match self.cx.result_pass(plan) {
            _ if lowered.value == Ty::VOID => return,
            Pass::Indirect(align) | Pass::OnStack(align) => {
                Address { pointer: self.add_parameter(Ty::PTR, Hint::AggResult.into()), ty: lowered.memory, align }
            }
            _ if lowered.class == Class::Scalar => self.slot(lowered.value, lowered.align, Hint::Retval),
            _ => self.slot(lowered.memory, lowered.align, Hint::Retval),
        };
        self.result.place = Some(Place::declared(address, ty));
        if unit.types.is_record(ty) {
            self.result.variables = result_variables::find(unit, definition.body, ty);
        }
        // C11 5.1.2.2.3p1: reaching the end of `main` returns zero.
        if unit[definition.id].name == names::MAIN && !unit.dialect.freestanding && lowered.value == Ty::I32 {
            let zero = self.zero(Ty::I32);
            self.store_result(zero, address);
        }
    }

    /// The result's slot, if this variable is to live there.
    pub fn result_slot_for(&self, variable: LocalId) -> Option<Address> {
        self.result.place.filter(|_| self.result.variables.binary_search(&variable).is_ok()).map(|place| place.address)
    }

    fn store_result(&mut self, value: Value, slot: Address) {
        self.store(value, slot, false);
        self.result.stores += 1;
        self.result.latest_store = self.ir.last_inst().zip(self.ir.current());
    }

    /// C11 6.8.6.4.
    pub fn return_statement(&mut self, value: Option<&Expr>) {
        match (value, self.result.place) {
            (None, _) => {}
            (Some(value), None) => self.discard(value),
            (Some(value), Some(place)) => match self.cx.lower(place.ty).class {
                Class::Scalar => {
                    let value = self.scalar(value);
                    self.store_result(value, place.address);
                }
                Class::Complex => {
                    let value = self.complex(value);
                    self.store_complex_parts(value, place);
                }
                Class::Aggregate => self.return_aggregate(value, place),
            },
        }
        self.leave_for(self.result.exit.expect("the function has begun"));
    }

    fn return_aggregate(&mut self, value: &Expr, place: Place) {
        if result_variables::returned(value).is_some_and(|id| self.result_slot_for(id).is_some()) {
            return;
        }
        // A `return` inside a statement expression escapes the search for such variables, and may still read one.
        let is_occupied = self.jumps.statement_expressions > 0 && !self.result.variables.is_empty();
        if is_occupied {
            let copy = self.aggregate_in_temporary(value, Hint::AggTmp);
            return self.copy_object(place, Place::declared(copy, place.ty));
        }
        self.aggregate(value, Some(Slot::fresh(place)));
    }

    /// Ends the function with its one `ret`, and gives the block of that, unless control never gets there.
    pub(super) fn return_result(&mut self, plan: Plan) -> Option<BlockId> {
        let returning = self.enter_exit().then(|| {
            let value = match (self.cx.result_pass(plan), self.result.place) {
                (Pass::Direct { ty, offset, .. }, Some(place)) => Some(self.direct_result(place.address, ty, offset)),
                _ => None,
            };
            self.ir.terminate(Op::Ret { value })
        });
        if let Some(slot) = self.result.place.map(|place| place.address.pointer)
            && let Some(inst) = slot.as_inst()
            && !self.is_result_slot_used(slot)
        {
            self.ir.erase(inst);
        }
        returning
    }

    /// Opens the block that returns, and says whether there is one.
    fn enter_exit(&mut self) -> bool {
        let exit = self.result.exit.expect("the function has begun").block;
        match (self.ir.current(), self.ir.is_target(exit)) {
            (None, false) => return false,
            (Some(_), false) => {}
            (Some(empty), true) if self.ir.last_inst().is_none() => self.ir.replace(exit, empty),
            (None, true) if self.ir.resume_before(exit) => {
                let jump = self.result.latest_store.filter(|store| self.ir.last_inst() == Some(store.0));
                self.ir.span = jump.map_or(self.ir.span, |store| self.ir.body.origin(store.0).span);
            }
            _ => self.ir.start(exit),
        }
        true
    }

    fn direct_result(&mut self, slot: Address, ty: Ty, offset: u8) -> Value {
        if ty != slot.ty {
            self.result.stores = u32::MAX;
            let source = self.skip_bytes(slot, offset, ty);
            return self.load_coerced(source, ty);
        }
        if let Some(store) = self.dominating_store()
            && let Op::Store { value, .. } = self.ir.body[store].op
        {
            self.ir.erase(store);
            self.result.stores -= 1;
            return value;
        }
        self.result.stores = u32::MAX;
        self.load(slot, false, Name::NONE)
    }

    /// The store whose value is sure to be the result: one just made, or the only one if no other path joins it.
    fn dominating_store(&self) -> Option<InstId> {
        let (store, block) = self.result.latest_store?;
        if self.result.stores > 1 {
            return self.ir.last_inst().filter(|&last| last == store);
        }
        let chain = std::iter::successors(self.ir.current(), |&later| self.ir.only_predecessor(later));
        // Dead code can form a cycle.
        chain.take(self.ir.body.blocks.len()).any(|earlier| earlier == block).then_some(store)
    }

    fn is_result_slot_used(&mut self, slot: Value) -> bool {
        let is_scalar = self.result.place.is_some_and(|place| self.cx.lower(place.ty).class == Class::Scalar);
        let mut is_used = self.result.stores > 0;
        if !is_used && !is_scalar {
            // A debugger is told where a variable is, even one that is never touched.
            is_used = self.outline.is_some() && !self.result.variables.is_empty();
            for inst in (0..self.ir.body.insts.len()).map(InstId::new) {
                self.ir.body.for_each_operand(inst, |operand| is_used |= operand == slot);
            }
        }
        is_used
    }
}
