//! Builtins that reach the stack or the processor.

use crate::lower::expressions::NO_VALUE;
use crate::lower::prelude::*;
use crate::sema::builtins::Builtin;

impl FunctionLowerer<'_> {
    pub(super) fn va_builtin(&mut self, intrinsic: Intrinsic, lists: &[&Expr]) -> Value {
        let lists: SmallVec<[Value; 2]> = lists.iter().map(|list| self.va_list(list).pointer).collect();
        self.intrinsic(intrinsic, Ty::VOID, &lists, Name::NONE)
    }

    /// The arguments are the size, and perhaps an alignment in bits.
    pub(super) fn alloca(&mut self, arguments: &[&Expr]) -> Value {
        let bytes = self.constant_argument(arguments.get(1)).map_or(16, |bits| bits as u64 / 8);
        let (count, align) = (Some(self.scalar(arguments[0])), Align::from_bytes(bytes));
        self.ir.emit(Op::Alloca { allocated: Ty::I8, count, align }, Ty::PTR, Name::NONE)
    }

    pub(super) fn frame_builtin(&mut self, intrinsic: Intrinsic, arguments: &[&Expr]) -> Value {
        let level = self.int(Ty::I32, self.constant_argument(arguments.first()).unwrap_or(0));
        self.intrinsic(intrinsic, Ty::PTR, &[level], Name::NONE)
    }

    /// `__builtin_setjmp` or `__builtin_longjmp`. The buffer holds the frame pointer, the address to resume at, which
    /// the intrinsic fills in, and the stack pointer.
    pub(super) fn non_local_jump(&mut self, builtin: Builtin, buffer: &Expr) -> Value {
        if self.cx.target() != Target::X86_64 {
            self.unsupported("'__builtin_setjmp' or '__builtin_longjmp' on this target");
        }
        let buffer = self.pointee(buffer).address.retyped(Ty::PTR);
        if builtin == Builtin::Longjmp {
            self.intrinsic(Intrinsic::Longjmp, Ty::VOID, &[buffer.pointer], Name::NONE);
            self.end_with_unreachable(Hint::LongjmpCont);
            return NO_VALUE;
        }
        let frame = self.frame_builtin(Intrinsic::FrameAddress, &[]);
        self.store(frame, buffer, false);
        let (stack, third) = (self.intrinsic(Intrinsic::StackSave, Ty::PTR, &[], Name::NONE), self.int(Ty::I64, 2));
        let pointer = self.step(Ty::PTR, buffer.pointer, third, Name::NONE);
        self.store(stack, Address { pointer, align: buffer.align.at_offset(16), ..buffer }, false);
        self.intrinsic(Intrinsic::Setjmp, Ty::I32, &[buffer.pointer], Name::NONE)
    }

    pub(super) fn clear_cache(&mut self, arguments: &[&Expr]) -> Value {
        let range = self.scalars(arguments);
        match self.cx.target() {
            // Its instruction cache is coherent.
            Target::X86_64 => NO_VALUE,
            Target::Aarch64 => self.call_runtime("__clear_cache", Ty::VOID, &range),
        }
    }

    pub(super) fn is_lock_free(&mut self, arguments: &[&Expr]) -> Value {
        let mut values = self.scalars(arguments);
        values.resize(2, Value::NULL);
        self.call_runtime("__atomic_is_lock_free", Ty::I1, &values)
    }
}
