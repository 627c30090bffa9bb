//! Ordinary operators on `_Atomic` objects. Each is one sequentially consistent access (C11 6.2.6.1p9).
//!
//! An object that the machine can access at once is moved as a number of its size. A larger or misaligned one goes
//! through libatomic.

use crate::ir::{Ordering, RmwOp};
use crate::lower::prelude::*;

/// `memory_order_seq_cst`, as libatomic takes it.
const SEQ_CST: i32 = 5;

impl FunctionLowerer<'_> {
    /// The integer as which an object of `size` bytes can be accessed atomically, if there is one. A back end calls
    /// libatomic itself for 16 bytes where it must.
    pub fn atomic_integer(&self, address: Address, size: u64) -> Option<Ty> {
        (size.is_power_of_two() && size <= 16 && address.align.bytes() >= size).then(|| Ty::int(size as u32 * 8))
    }

    pub fn atomic_access(place: Place, ordering: Ordering) -> Access {
        Access { align: place.address.align, volatile: place.ty.is_volatile(), atomic: Some(ordering) }
    }

    /// The type that an atomic instruction can move the object's value in as it is: an integer, pointer or float.
    fn direct_atomic_type(&mut self, place: Place) -> Option<Ty> {
        let memory = self.cx.memory_type(place.ty);
        let is_plain = !memory.is_derived() && memory != Ty::X86_FP80;
        self.atomic_integer(place.address, self.cx.size_of(place.ty)).filter(|_| is_plain).map(|_| memory)
    }

    /// The value of a scalar or complex atomic object.
    pub fn atomic_load(&mut self, place: Place) -> Operand {
        let Some(ty) = self.direct_atomic_type(place) else {
            let copy = Place::declared(self.temporary(place.ty, Hint::AtomicTemp), place.ty);
            self.atomic_load_into(place, Some(Slot::fresh(copy)));
            return self.load_operand(self.without_atomic(copy));
        };
        let access = Self::atomic_access(place, Ordering::SeqCst);
        let stored = self.ir.emit(Op::Load { address: place.address.pointer, access }, ty, Hint::AtomicLoad);
        let ty = self.cx.value_type(place.ty);
        Operand::Scalar(self.value_from_memory(stored, ty, Hint::Loadedv))
    }

    pub fn atomic_load_into(&mut self, place: Place, slot: Option<Slot>) {
        let (size, target) = (self.cx.size_of(place.ty), self.ensure_slot(slot, place.ty).place.address);
        let Some(integer) = self.atomic_integer(place.address, size) else {
            let arguments =
                [self.int(Ty::I64, size), place.address.pointer, target.pointer, self.int(Ty::I32, SEQ_CST)];
            self.call_runtime("__atomic_load", Ty::VOID, &arguments);
            return;
        };
        let access = Self::atomic_access(place, Ordering::SeqCst);
        let bits = self.ir.emit(Op::Load { address: place.address.pointer, access }, integer, Hint::AtomicLoad);
        self.store(bits, target, false);
    }

    pub fn atomic_store(&mut self, value: Operand, place: Place) {
        let (size, address) = (self.cx.size_of(place.ty), place.address.pointer);
        let value = if self.direct_atomic_type(place).is_some() {
            let lowered = self.cx.lower(place.ty);
            self.value_to_memory(value.scalar(), lowered)
        } else {
            let staged =
                if let Operand::Aggregate(staged) = value { staged } else { self.stage_atomic(value, place.ty) };
            let Some(integer) = self.atomic_integer(place.address, size) else {
                let arguments = [self.int(Ty::I64, size), address, staged.pointer, self.int(Ty::I32, SEQ_CST)];
                self.call_runtime("__atomic_store", Ty::VOID, &arguments);
                return;
            };
            self.load(staged.retyped(integer), false, Name::NONE)
        };
        let access = Self::atomic_access(place, Ordering::SeqCst);
        self.ir.emit(Op::Store { value, address, access }, Ty::VOID, Name::NONE);
    }

    /// The same memory, as an object of the type that `_Atomic` qualifies.
    pub fn without_atomic(&self, place: Place) -> Place {
        Place { ty: self.unit.types.without_atomic(place.ty).unqualified(), ..place }
    }

    /// A number in a temporary of the atomic type `ty`, with any padding cleared.
    fn stage_atomic(&mut self, value: Operand, ty: Type) -> Address {
        let staged = Place::declared(self.temporary(ty, Hint::AtomicTemp), ty);
        self.clear(staged);
        self.initialize_operand(value, self.without_atomic(staged));
        staged.address
    }

    pub fn atomic_compound_assign(&mut self, assignment: &CompoundAssign, place: Place, value: Operand) -> Operand {
        let (types, ty) = (&self.unit.types, self.unit.types.without_atomic(place.ty));
        let op = match assignment.operator {
            BinaryOperator::Add => Some((RmwOp::Add, BinaryOp::Add)),
            BinaryOperator::Subtract => Some((RmwOp::Sub, BinaryOp::Sub)),
            BinaryOperator::BitAnd => Some((RmwOp::And, BinaryOp::And)),
            BinaryOperator::BitOr => Some((RmwOp::Or, BinaryOp::Or)),
            BinaryOperator::BitXor => Some((RmwOp::Xor, BinaryOp::Xor)),
            _ => None,
        };
        if let Some((rmw, op)) = op.filter(|_| self.is_whole_integer(place) && types.is_integer(assignment.result_ty)) {
            let amount = self.convert(value.scalar(), assignment.value.ty, ty);
            let old = self.atomic_rmw(rmw, place, amount, Ordering::SeqCst);
            return Operand::Scalar(self.binary(op, old, amount, Hint::None));
        }
        // The right operand is computed once, outside the loop, so it cannot be fused with a sum inside.
        let contracts = std::mem::replace(&mut self.contracts, false);
        let [_, new] = self.atomic_update(place, |this, old| this.combine(assignment, old, value));
        self.contracts = contracts;
        new
    }

    pub fn atomic_increment(&mut self, place: Place, amount: i32, gives_new: bool) -> Operand {
        let (ty, direct) = (self.unit.types.without_atomic(place.ty), self.direct_atomic_type(place));
        let (rmw, op) = match (direct, amount > 0) {
            (Some(Ty::FLOAT | Ty::DOUBLE), true) => (RmwOp::FAdd, BinaryOp::FAdd),
            (Some(Ty::FLOAT | Ty::DOUBLE), false) => (RmwOp::FSub, BinaryOp::FSub),
            (_, true) if self.is_whole_integer(place) => (RmwOp::Add, BinaryOp::Add),
            (_, false) if self.is_whole_integer(place) => (RmwOp::Sub, BinaryOp::Sub),
            _ => return self.atomic_update(place, |this, old| this.stepped(old, ty, amount))[usize::from(gives_new)],
        };
        let value_ty = self.cx.value_type(ty);
        let one = self.number(value_ty, 1);
        let old = self.atomic_rmw(rmw, place, one, Ordering::SeqCst);
        Operand::Scalar(if gives_new { self.binary(op, old, one, Hint::None) } else { old })
    }

    /// Whether the object is an integer whose every bit counts, so that the machine can do arithmetic on it.
    fn is_whole_integer(&mut self, place: Place) -> bool {
        let value = self.cx.value_type(place.ty);
        value.is_int() && self.direct_atomic_type(place) == Some(value)
    }

    pub fn atomic_rmw(&mut self, op: RmwOp, place: Place, value: Value, ordering: Ordering) -> Value {
        let (address, access) = (place.address.pointer, Self::atomic_access(place, ordering));
        self.ir.emit(Op::AtomicRmw { op, address, value, access }, self.type_of(value), Name::NONE)
    }

    /// A `cmpxchg` of `[expected, desired]`, which gives `{ old value, whether it succeeded }`.
    pub fn compare_exchange(
        &mut self,
        place: Place,
        values: [Value; 2],
        orderings: [Ordering; 2],
        weak: bool,
    ) -> Value {
        let operands = self.ir.body.create_list(&[place.address.pointer, values[0], values[1]]);
        let fields = [self.type_of(values[0]), Ty::I1];
        let (access, ty) =
            (Self::atomic_access(place, orderings[0]), self.cx.ir_types_mut().unnamed_struct(&fields, false));
        self.ir.emit(Op::CmpXchg { operands, access, on_failure: orderings[1], weak }, ty, Name::NONE)
    }

    /// Replaces the object's value by `change` of it, trying again until no other thread has come between
    /// (C11 6.5.16.2p3). Gives the old value and the new.
    fn atomic_update(&mut self, place: Place, change: impl FnOnce(&mut Self, Operand) -> Operand) -> [Operand; 2] {
        let lowered = self.cx.lower(place.ty);
        if self.direct_atomic_type(place) != Some(lowered.value) {
            return self.atomic_update_in_memory(place, change);
        }
        let (first, entry) = (self.atomic_load(place).scalar(), self.ir.ensure_block());
        let [again, done] = [Hint::AtomicOp, Hint::AtomicCont].map(|name| self.ir.block(name));
        self.ir.start(again);
        let old = self.loop_phi(entry, first, Hint::None);
        let new = change(self, Operand::Scalar(old));
        // LLVM compares and exchanges only integers and pointers.
        let bits = if lowered.value.is_float() { Ty::int(self.cx.size_of(place.ty) as u32 * 8) } else { lowered.value };
        let values = [old, new.scalar()].map(|value| self.cast(CastOp::Bitcast, value, bits, Name::NONE));
        let outcome = self.compare_exchange(place, values, [Ordering::SeqCst; 2], false);
        let [seen, succeeded] = [0, 1].map(|index| self.extract(outcome, index, Hint::None));
        let seen = self.cast(CastOp::Bitcast, seen, lowered.value, Name::NONE);
        self.close_loop(old, seen);
        self.ir.branch(succeeded, done, again);
        self.ir.start(done);
        [Operand::Scalar(old), new]
    }

    /// The same for a value with padding or in two parts. The bytes that were read are kept, to be compared exactly.
    fn atomic_update_in_memory(
        &mut self,
        place: Place,
        change: impl FnOnce(&mut Self, Operand) -> Operand,
    ) -> [Operand; 2] {
        let expected = Place::declared(self.temporary(place.ty, Hint::AtomicTemp), place.ty);
        self.atomic_load_into(place, Some(Slot::fresh(expected)));
        let [again, done] = [Hint::AtomicOp, Hint::AtomicCont].map(|name| self.ir.block(name));
        self.ir.start(again);
        let old = self.load_operand(self.without_atomic(expected));
        let new = change(self, old);
        let (desired, size) = (self.stage_atomic(new, place.ty), self.cx.size_of(place.ty));
        let succeeded = match self.atomic_integer(place.address, size) {
            Some(integer) => {
                let values =
                    [expected.address, desired].map(|copy| self.load(copy.retyped(integer), false, Name::NONE));
                let outcome = self.compare_exchange(place, values, [Ordering::SeqCst; 2], false);
                let seen = self.extract(outcome, 0, Hint::None);
                self.store(seen, expected.address, false);
                self.extract(outcome, 1, Hint::None)
            }
            None => {
                let (size, order) = (self.int(Ty::I64, size), self.int(Ty::I32, SEQ_CST));
                let arguments = [size, place.address.pointer, expected.address.pointer, desired.pointer, order, order];
                self.call_runtime("__atomic_compare_exchange", Ty::I1, &arguments)
            }
        };
        self.ir.branch(succeeded, done, again);
        self.ir.start(done);
        [old, new]
    }
}
