//! Atomic operations. The processor orders everything but a store before a load, and locked instructions order that.
//!
//! Objects of 16 bytes go to libatomic, as they do with clang, since the baseline has no `cmpxchg16b`.

use super::prelude::*;
use crate::ir::{Ordering, RmwOp};

/// `__ATOMIC_SEQ_CST`, which is strong enough for any operation.
const SEQUENTIALLY_CONSISTENT: (Ty, Source) = (Ty::I32, Source::Immediate(5));

impl Selector<'_, '_> {
    pub(super) fn atomic(&mut self, op: Op, ty: Ty) {
        match op {
            Op::Load { address, .. } if bits_of(ty) > 64 => {
                self.call_libatomic("load", address, &[], Some((Ty::I128, self.destination())));
            }
            Op::Load { address, .. } => {
                let address = self.address(address);
                self.copy(self.destination(), address.into(), size_of_scalar(ty));
            }
            Op::Store { value, address, access } => self.atomic_store(value, address, access.atomic),
            Op::AtomicRmw { op, address, value, .. } => {
                let value = self.source(value);
                match bits_of(ty) {
                    ..=64 => self.read_modify_write(op, ty, address, value),
                    _ => self.read_modify_write_large(op, address, value),
                }
            }
            Op::CmpXchg { operands, .. } => self.compare_exchange(ty, self.body.list(operands)),
            Op::Fence { ordering: Ordering::SeqCst, single_thread: false } => self.asm.fixed(MFENCE),
            _ => {}
        }
    }

    fn call_libatomic(&mut self, name: &str, pointer: Value, rest: &[(Ty, Source)], result: Option<(Ty, Operand)>) {
        let arguments = [&[(Ty::PTR, self.source(pointer))], rest, &[SEQUENTIALLY_CONSISTENT]].concat();
        self.call_routine(&["__atomic_", name, "_16"].concat(), &arguments, result);
    }

    fn atomic_store(&mut self, value: Value, pointer: Value, ordering: Option<Ordering>) {
        let (size, value) = (size_of_scalar(self.body.type_of(value)), self.source(value));
        if size == Octa {
            return self.call_libatomic("store", pointer, &[(Ty::I128, value)], None);
        }
        let address = self.address(pointer);
        if ordering == Some(Ordering::SeqCst) {
            self.load(Rax, value, size);
            self.asm.binary(XCHG, size, Rax, address);
        } else {
            self.store(address, value, size);
        }
    }

    /// An address that stays good while `%rax`, `%rcx` and `%rdx` change.
    fn steady_address(&mut self, pointer: Value) -> Address {
        let pointer = self.source(pointer);
        if pointer.reads(Rcx) || pointer.reads(Rdx) {
            self.load(R11, pointer, Quad);
            return Address::at(R11, 0);
        }
        self.pointed_to(pointer, R11)
    }

    fn read_modify_write(&mut self, op: RmwOp, ty: Ty, pointer: Value, value: Source) {
        let (address, size) = (self.steady_address(pointer), size_of_scalar(ty));
        match op {
            RmwOp::Xchg => {
                self.load(Rax, value, size);
                self.asm.binary(XCHG, size, Rax, address);
            }
            RmwOp::Add | RmwOp::Sub => {
                self.load(Rax, value, size);
                if op == RmwOp::Sub {
                    self.asm.unary(NEG, size, Rax);
                }
                self.asm.fixed(LOCK);
                self.asm.binary(XADD, size, Rax, address);
            }
            _ if ty == Ty::HALF => self.refuse("atomic arithmetic on '_Float16'"),
            _ => {
                let again = self.asm.new_label();
                self.load(Rcx, value, size);
                self.load(Rax, address.into(), size);
                self.asm.bind(again);
                self.combine_into_rdx(op, size);
                self.asm.fixed(LOCK);
                self.asm.binary(CMPXCHG, size, Rdx, address);
                self.asm.jump_if(Condition::NotEqual, again);
            }
        }
        self.copy(self.destination(), Rax.into(), size);
    }

    /// `%rdx = %rax op %rcx`.
    fn combine_into_rdx(&mut self, op: RmwOp, size: Size) {
        self.load(Rdx, Rax.into(), size);
        let replaces = match op {
            RmwOp::Max => Condition::Less,
            RmwOp::Min => Condition::Greater,
            RmwOp::UMax => Condition::Below,
            RmwOp::UMin => Condition::Above,
            RmwOp::FAdd | RmwOp::FSub => {
                self.load(Xmm14, Rax.into(), size);
                self.load(Xmm15, Rcx.into(), size);
                self.asm.binary(if op == RmwOp::FAdd { ADDS } else { SUBS }.at(size), Long, Xmm14, Xmm15);
                return self.load(Rdx, Xmm14.into(), size);
            }
            RmwOp::Nand => {
                self.apply(AND, size, Rdx.into(), Rcx.into());
                return self.asm.unary(NOT, size, Rdx);
            }
            RmwOp::And => return self.apply(AND, size, Rdx.into(), Rcx.into()),
            RmwOp::Or => return self.apply(OR, size, Rdx.into(), Rcx.into()),
            _ => return self.apply(XOR, size, Rdx.into(), Rcx.into()),
        };
        self.apply(CMP, size, Rdx.into(), Rcx.into());
        self.asm.binary(cmov(replaces), size.widened(), Rdx, Rcx);
    }

    fn read_modify_write_large(&mut self, op: RmwOp, pointer: Value, value: Source) {
        use RmwOp::*;
        let name = match op {
            Xchg => "exchange".into(),
            Add | Sub | And | Nand | Or | Xor => ["fetch_", op.keyword()].concat(),
            _ => return self.refuse(format!("an atomic '{}' of 16 bytes", op.keyword())),
        };
        self.call_libatomic(&name, pointer, &[(Ty::I128, value)], Some((Ty::I128, self.destination())));
    }

    fn compare_exchange(&mut self, result: Ty, operands: &[Value]) {
        let (ty, to) = (self.body.type_of(operands[1]), self.destination().address());
        let (expected, new) = (self.source(operands[1]), self.source(operands[2]));
        let succeeded = to.plus(self.types.member(result, 1).1 as i32).into();
        if bits_of(ty) > 64 {
            self.copy_value(ty, to.into(), expected);
            let arguments = [(Ty::PTR, Source::Address(to)), (Ty::I128, new), SEQUENTIALLY_CONSISTENT];
            return self.call_libatomic("compare_exchange", operands[0], &arguments, Some((Ty::I1, succeeded)));
        }
        let (address, size) = (self.steady_address(operands[0]), size_of_scalar(ty));
        self.load(Rax, expected, size);
        let new = self.in_register(new, size, Rcx);
        self.asm.fixed(LOCK);
        self.asm.binary(CMPXCHG, size, new, address);
        self.store(to, Rax.into(), size);
        self.set_boolean(succeeded, Condition::Equal.into(), Byte);
    }
}
