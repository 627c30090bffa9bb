//! The `__atomic_` and `__c11_atomic_` builtins, behind `<stdatomic.h>` (C11 7.17).
//!
//! Operands and results pass through memory, so one sequence serves objects of every type. An IR instruction has a
//! fixed ordering, so one that is known only at run time becomes a `switch` with an instruction for each.

use crate::ir::{Ordering, RmwOp};
use crate::lower::expressions::NO_VALUE;
use crate::lower::prelude::*;
use crate::sema::builtins::{AtomicFamily, AtomicOperation, AtomicUpdate};

/// Each ordering, with the values of `memory_order` that ask for it and the name of its block.
const ORDERINGS: [(Ordering, &[i128], Hint); 5] = [
    (Ordering::Monotonic, &[0], Hint::Monotonic),
    (Ordering::Acquire, &[1, 2], Hint::Acquire),
    (Ordering::Release, &[3], Hint::Release),
    (Ordering::AcqRel, &[4], Hint::Acqrel),
    (Ordering::SeqCst, &[5], Hint::Seqcst),
];

const FOR_LOADS: &[Ordering] = &[Ordering::Monotonic, Ordering::Acquire, Ordering::SeqCst];
const FOR_STORES: &[Ordering] = &[Ordering::Monotonic, Ordering::Release, Ordering::SeqCst];
const FOR_UPDATES: &[Ordering] =
    &[Ordering::Monotonic, Ordering::Acquire, Ordering::Release, Ordering::AcqRel, Ordering::SeqCst];

/// An operation whose arguments have been evaluated.
#[derive(Clone, Copy)]
struct Request {
    operation: AtomicOperation,
    object: Place,
    order: Value,
    /// The value to store or combine, or for a compare-and-exchange the expected one.
    operand: Option<Address>,
    /// The desired value of a compare-and-exchange, with its ordering on failure and whether it may fail spuriously.
    exchange: Option<(Address, Value, bool)>,
    result: Option<Place>,
}

impl FunctionLowerer<'_> {
    pub(super) fn atomic_builtin(
        &mut self,
        family: AtomicFamily,
        operation: AtomicOperation,
        arguments: &[&Expr],
        ty: Type,
    ) -> Operand {
        if family == AtomicFamily::Sync {
            return Operand::Scalar(self.sync_builtin(operation, arguments, ty));
        }
        let mut object = self.pointee(arguments[0]);
        match operation {
            AtomicOperation::Init => {
                let value = self.operand(arguments[1]);
                self.store_padded(value, object, arguments[1].ty);
                return Operand::Scalar(NO_VALUE);
            }
            AtomicOperation::TestAndSet | AtomicOperation::Clear => object.ty = Type::CHAR.with(object.ty.qualifiers()),
            _ => {}
        }
        let request = self.atomic_request(family, operation, object, arguments, ty);
        let size = self.cx.size_of(object.ty);
        if size.is_power_of_two() && size <= 16 {
            let allowed = match operation {
                AtomicOperation::Load => FOR_LOADS,
                AtomicOperation::Store | AtomicOperation::Clear => FOR_STORES,
                _ => FOR_UPDATES,
            };
            let integer = Ty::int(size as u32 * 8);
            self.for_ordering(request.order, allowed, |this, ordering| this.inline_atomic(request, integer, ordering));
        } else if size > 0 {
            self.library_atomic(request, size);
        }
        match request.result.filter(|_| !self.unit.types.is_void(ty)) {
            Some(result) => self.load_operand(Place { ty, ..result }),
            None => Operand::Scalar(NO_VALUE),
        }
    }

    fn atomic_request(
        &mut self,
        family: AtomicFamily,
        operation: AtomicOperation,
        object: Place,
        arguments: &[&Expr],
        ty: Type,
    ) -> Request {
        use AtomicOperation::*;
        let (is_indirect, last) = (family == AtomicFamily::GnuIndirect, arguments.len() - 1);
        let is_exchange = matches!(operation, CompareExchange { .. });
        let order = self.scalar(arguments[last - usize::from(is_exchange)]);
        let mut request = Request { operation, object, order, operand: None, exchange: None, result: None };
        let value = |this: &mut Self, index: usize| match is_indirect {
            true => this.pointee(arguments[index]).address,
            false => this.atomic_operand(arguments[index], object.ty),
        };
        match operation {
            Store | Exchange => request.operand = Some(value(self, 1)),
            FetchThen(_) | ThenFetch(_) => request.operand = Some(self.atomic_amount(family, arguments[1], object.ty)),
            CompareExchange { mut is_weak } => {
                request.operand = Some(self.pointee(arguments[1]).address);
                let (desired, on_failure) = (value(self, 2), self.scalar(arguments[last]));
                if family != AtomicFamily::C11 {
                    // A strong exchange also serves where a weak one would do.
                    is_weak = self.scalar(arguments[3]) == Value::TRUE;
                }
                request.exchange = Some((desired, on_failure, is_weak));
            }
            _ => {}
        }
        request.result = match operation {
            Store | Clear => None,
            Load | Exchange if is_indirect => Some(self.pointee(arguments[last - 1])),
            CompareExchange { .. } => Some(Place::declared(self.temporary(ty, Hint::CmpxchgBool), ty)),
            TestAndSet => Some(Place::declared(self.temporary(ty, Hint::AtomicTemp), ty)),
            _ => Some(Place::declared(self.temporary(object.ty, Hint::AtomicTemp), ty)),
        };
        request
    }

    /// An operand in a temporary as large as the object, of type `object`, that it is for.
    fn atomic_operand(&mut self, operand: &Expr, object: Type) -> Address {
        let is_padded = self.cx.size_of(operand.ty) < self.cx.size_of(object);
        let ty = if is_padded { object.unqualified() } else { operand.ty };
        let place = Place::declared(self.temporary(ty, Hint::DotAtomictmp), ty);
        let value = self.operand(operand);
        self.store_padded(value, place, operand.ty);
        place.address
    }

    /// Stores a value of type `ty`, and clears any padding that `_Atomic` adds to it.
    fn store_padded(&mut self, value: Operand, place: Place, ty: Type) {
        if self.cx.size_of(ty) < self.cx.size_of(place.ty) {
            self.clear(place);
        }
        self.initialize_operand(value, Place { ty: ty.with(place.ty.qualifiers()), ..place });
    }

    /// C11 7.17.7.5p3 adds to a pointer in elements, and GNU C in bytes.
    fn atomic_amount(&mut self, family: AtomicFamily, amount: &Expr, object: Type) -> Address {
        let types = &self.unit.types;
        let Some(pointee) = types.pointee(types.without_atomic(object)).filter(|_| family == AtomicFamily::C11) else {
            return self.atomic_operand(amount, object);
        };
        let count = self.scalar(amount);
        let bytes = self.binary_with(BinaryOp::Mul, count, self.cx.size_of(pointee), Hint::None);
        let address = self.temporary(amount.ty, Hint::DotAtomictmp);
        self.store(bytes, address, false);
        address
    }

    /// Runs `lower` for the ordering that `order` asks for, or for each that it might. One that the operation
    /// cannot have is undefined (C11 7.17.7); as a constant it gets the strongest.
    fn for_ordering(&mut self, order: Value, allowed: &[Ordering], mut lower: impl FnMut(&mut Self, Ordering)) {
        let choices = ORDERINGS.into_iter().filter(|choice| allowed.contains(&choice.0));
        if let Some(known) = self.ir.body.as_int(order) {
            let chosen = choices.into_iter().find(|choice| choice.1.contains(&known));
            return lower(self, chosen.map_or(Ordering::SeqCst, |choice| choice.0));
        }
        let choices: Vec<_> =
            choices.map(|(ordering, values, name)| (ordering, values, self.ir.appended_block(name))).collect();
        let end = self.ir.appended_block(Hint::AtomicContinue);
        let head = self.ir.switch(order, choices[0].2);
        for (index, (ordering, values, block)) in choices.into_iter().enumerate() {
            values.iter().filter(|_| index > 0).for_each(|&value| self.ir.add_case(head, value, block));
            self.ir.open(block);
            lower(self, ordering);
            self.ir.jump(end);
        }
        self.ir.open(end);
    }

    fn inline_atomic(&mut self, request: Request, integer: Ty, ordering: Ordering) {
        use AtomicOperation::*;
        let Request { operation, object, result, .. } = request;
        let (address, access, lowered) =
            (object.address.pointer, Self::atomic_access(object, ordering), self.cx.lower(object.ty));
        // A float is moved, and added to, as itself.
        let ty = if matches!(lowered.memory, Ty::HALF | Ty::FLOAT | Ty::DOUBLE | Ty::FP128) {
            lowered.memory
        } else {
            integer
        };
        if let (Some(expected), Some((desired, on_failure, weak))) = (request.operand, request.exchange) {
            return self.for_ordering(on_failure, FOR_LOADS, |this, on_failure| {
                let operands = [expected, desired].map(|operand| operand.retyped(integer));
                this.inline_compare_exchange(request, operands, [ordering, on_failure], weak);
            });
        }
        let value = match request.operand {
            Some(operand) => self.load(operand.retyped(ty), false, Name::NONE),
            None => self.int(integer, i32::from(operation == TestAndSet)),
        };
        let outcome = match operation {
            Load => self.ir.emit(Op::Load { address, access }, ty, Name::NONE),
            Exchange => self.atomic_rmw(RmwOp::Xchg, object, value, ordering),
            TestAndSet => {
                let old = self.atomic_rmw(RmwOp::Xchg, object, value, ordering);
                let was_set = self.truth(old);
                self.cast(CastOp::ZExt, was_set, Ty::I8, Hint::Storedv)
            }
            FetchThen(update) | ThenFetch(update) => {
                let is_real = lowered.memory.is_float();
                if is_real && (!ty.is_float() || !matches!(update, AtomicUpdate::Add | AtomicUpdate::Subtract)) {
                    return self.unsupported("this atomic operation on a floating type");
                }
                let op = rmw_op(update, lowered.signed, is_real);
                let old = self.atomic_rmw(op, object, value, ordering);
                if operation == FetchThen(update) { old } else { updated_value(self, op, old, value) }
            }
            _ => self.ir.emit(Op::Store { value, address, access }, Ty::VOID, Name::NONE),
        };
        result.into_iter().for_each(|result| self.store(outcome, result.address, false));
    }

    /// C11 7.17.7.4p2: on failure, the expected value is replaced by the one that was seen.
    fn inline_compare_exchange(
        &mut self,
        request: Request,
        operands: [Address; 2],
        orderings: [Ordering; 2],
        weak: bool,
    ) {
        let (types, [expected, _]) = (&self.unit.types, operands);
        // The expected value is not atomic, so it lacks any padding that the object has.
        let size = self.cx.size_of(types.without_atomic(request.object.ty));
        let staged = (size < self.cx.size_of(request.object.ty)).then(|| {
            let staged = Place::declared(self.temporary(request.object.ty, Hint::AtomicTemp), request.object.ty);
            self.clear(staged);
            self.copy_bytes(staged.address, expected, size, false);
            staged.address.retyped(expected.ty)
        });
        let values = [staged.unwrap_or(expected), operands[1]].map(|operand| self.load(operand, false, Name::NONE));
        let outcome = self.compare_exchange(request.object, values, orderings, weak);
        let [seen, succeeded] = [0, 1].map(|index| self.extract(outcome, index, Hint::None));
        let [failed, end] =
            [Hint::CmpxchgStoreExpected, Hint::CmpxchgContinue].map(|name| self.ir.appended_block(name));
        self.ir.branch(succeeded, end, failed);
        self.ir.open(failed);
        self.store(seen, staged.unwrap_or(expected), false);
        staged.into_iter().for_each(|staged| self.copy_bytes(expected, staged, size, false));
        self.ir.jump(end);
        self.ir.open(end);
        request.result.into_iter().for_each(|result| self.initialize_scalar(succeeded, result));
    }

    /// Calls one of libatomic's functions for objects of any size.
    fn library_atomic(&mut self, Request { operation, object, order, operand, exchange, result }: Request, size: u64) {
        let mut arguments = vec![self.int(Ty::I64, size), object.address.pointer];
        arguments.extend(operand.map(|operand| operand.pointer));
        if let Some((desired, on_failure, _)) = exchange {
            arguments.extend([desired.pointer, order, on_failure]);
            let succeeded = self.call_runtime("__atomic_compare_exchange", Ty::I1, &arguments);
            return result.into_iter().for_each(|result| self.initialize_scalar(succeeded, result));
        }
        arguments.extend(result.map(|result| result.address.pointer).into_iter().chain([order]));
        let function = match operation {
            AtomicOperation::Load => "__atomic_load",
            AtomicOperation::Store => "__atomic_store",
            _ => "__atomic_exchange",
        };
        self.call_runtime(function, Ty::VOID, &arguments);
    }

    /// C11 7.17.4. With no order, it is `__sync_synchronize`.
    pub(super) fn fence(&mut self, order: Option<&Expr>, single_thread: bool) -> Value {
        let order = if let Some(order) = order { self.scalar(order) } else { self.int(Ty::I32, ORDERINGS[4].1[0]) };
        self.for_ordering(order, FOR_UPDATES, |this, ordering| {
            if ordering != Ordering::Monotonic {
                this.ir.emit(Op::Fence { ordering, single_thread }, Ty::VOID, Name::NONE);
            }
        });
        NO_VALUE
    }
}

pub(super) fn rmw_op(update: AtomicUpdate, signed: bool, is_real: bool) -> RmwOp {
    match update {
        AtomicUpdate::Add if is_real => RmwOp::FAdd,
        AtomicUpdate::Subtract if is_real => RmwOp::FSub,
        AtomicUpdate::Add => RmwOp::Add,
        AtomicUpdate::Subtract => RmwOp::Sub,
        AtomicUpdate::And => RmwOp::And,
        AtomicUpdate::Or => RmwOp::Or,
        AtomicUpdate::Xor => RmwOp::Xor,
        AtomicUpdate::Nand => RmwOp::Nand,
        AtomicUpdate::Min if signed => RmwOp::Min,
        AtomicUpdate::Max if signed => RmwOp::Max,
        AtomicUpdate::Min => RmwOp::UMin,
        AtomicUpdate::Max => RmwOp::UMax,
    }
}

/// What an `atomicrmw` that found `old` has stored.
pub(super) fn updated_value(function: &mut FunctionLowerer, op: RmwOp, old: Value, operand: Value) -> Value {
    let mut keep_old_if = |predicate| {
        let keeps_old = function.icmp(predicate, old, operand, Hint::None);
        function.select(keeps_old, old, operand, Hint::None)
    };
    let binary = match op {
        RmwOp::Xchg => return operand,
        RmwOp::Min => return keep_old_if(IntPredicate::Slt),
        RmwOp::Max => return keep_old_if(IntPredicate::Sgt),
        RmwOp::UMin => return keep_old_if(IntPredicate::Ult),
        RmwOp::UMax => return keep_old_if(IntPredicate::Ugt),
        RmwOp::Add => BinaryOp::Add,
        RmwOp::Sub => BinaryOp::Sub,
        RmwOp::And | RmwOp::Nand => BinaryOp::And,
        RmwOp::Or => BinaryOp::Or,
        RmwOp::Xor => BinaryOp::Xor,
        RmwOp::FAdd => BinaryOp::FAdd,
        RmwOp::FSub => BinaryOp::FSub,
    };
    let combined = function.binary(binary, old, operand, Hint::None);
    if op == RmwOp::Nand { function.not(combined, Hint::None) } else { combined }
}
