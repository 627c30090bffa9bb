//! GCC's older `__sync_` builtins, which take no ordering and work on integers and pointers.

use super::atomic::{rmw_op, updated_value};
use crate::ir::{Ordering, RmwOp};
use crate::lower::expressions::NO_VALUE;
use crate::lower::prelude::*;
use crate::sema::builtins::AtomicOperation;

impl FunctionLowerer<'_> {
    pub(super) fn sync_builtin(&mut self, operation: AtomicOperation, arguments: &[&Expr], result: Type) -> Value {
        let mut place = self.pointee(arguments[0]);
        let (lowered, size) = (self.cx.lower(place.ty), self.cx.size_of(place.ty));
        // They take the object to be aligned to its size, and are not volatile accesses.
        (place.ty, place.address.align) = (place.ty.unqualified(), place.address.align.max(Align::from_bytes(size)));
        let integer = Ty::int(size as u32 * 8);
        let mut operand = |index: usize| {
            let value = self.scalar(arguments[index]);
            let value = self.value_to_memory(value, lowered);
            self.cast(CastOp::PtrToInt, value, integer, Name::NONE)
        };
        let bits = match operation {
            AtomicOperation::CompareExchange { .. } | AtomicOperation::CompareAndSwapValue => {
                let values = [operand(1), operand(2)];
                let outcome = self.compare_exchange(place, values, [Ordering::SeqCst; 2], false);
                if operation != AtomicOperation::CompareAndSwapValue {
                    let succeeded = self.extract(outcome, 1, Hint::None);
                    return self.convert(succeeded, Type::BOOL, result);
                }
                self.extract(outcome, 0, Hint::None)
            }
            AtomicOperation::FetchThen(update) | AtomicOperation::ThenFetch(update) => {
                let (amount, op) = (operand(1), rmw_op(update, lowered.signed, false));
                let old = self.atomic_rmw(op, place, amount, Ordering::SeqCst);
                if operation == AtomicOperation::FetchThen(update) { old } else { updated_value(self, op, old, amount) }
            }
            AtomicOperation::Exchange => {
                let value = operand(1);
                self.atomic_rmw(RmwOp::Xchg, place, value, Ordering::SeqCst)
            }
            _ => {
                let (value, access) = (self.zero(integer), Self::atomic_access(place, Ordering::Release));
                self.ir.emit(Op::Store { value, address: place.address.pointer, access }, Ty::VOID, Name::NONE);
                return NO_VALUE;
            }
        };
        match lowered.value {
            Ty::PTR => self.cast(CastOp::IntToPtr, bits, Ty::PTR, Name::NONE),
            value => self.value_from_memory(bits, value, Hint::Loadedv),
        }
    }
}
