//! Thread-local storage, in the models of Drepper's "ELF Handling For Thread-Local Storage".

use super::moves::work_register;
use super::prelude::*;
use crate::ir::TlsModel;
use crate::x86_64::assembler::Callee;
use crate::x86_64::machine::Symbol;
use crate::x86_64::plan::thread_model;

impl Selector<'_, '_> {
    /// The address of a thread-local variable. The linker may rewrite these sequences, so their shape is fixed.
    pub(super) fn thread_local_address(&mut self, to: Operand, variable: Value) {
        let model = thread_model(self.function.module, variable);
        let (Some(global), Some(model)) = (variable.as_global(), model) else {
            return self.refuse("a thread-local access to something other than a thread-local variable");
        };
        let mut reg = work_register(to, Rax);
        match model {
            TlsModel::LocalExec => {
                self.load_from_thread(reg, 0);
                let address = Address { base: Some(reg), ..Address::of(Symbol::ThreadOffset(global)) };
                self.asm.binary(LEA, Quad, reg, address);
            }
            TlsModel::InitialExec => {
                self.load_from_thread(reg, 0);
                self.apply(ADD, Quad, reg.into(), Address::of(Symbol::GotThreadOffset(global)).into());
            }
            TlsModel::GeneralDynamic | TlsModel::LocalDynamic => {
                self.asm.fixed(TLS_LEA_PADDING);
                self.asm.binary(LEA, Quad, Rdi, Address::of(Symbol::ThreadIndex(global)));
                self.asm.fixed(TLS_CALL_PADDING);
                self.asm.call(Callee::Routine("__tls_get_addr"));
                reg = Rax;
            }
        }
        self.copy(to, reg.into(), Quad);
    }

    /// Reads the thread's control block, whose first word is its own address.
    pub(super) fn load_from_thread(&mut self, reg: Reg, offset: i32) {
        self.asm.binary(MOV_FROM_THREAD, Quad, reg, Address::default().plus(offset));
    }
}
