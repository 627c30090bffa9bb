//! Calls of the functions that the compiler knows. One that folds is its value; most others are an intrinsic or a few
//! instructions; the rest are calls to the library function of the same name.

mod atomic;
mod bits;
mod floating;
mod machine;
mod overflow;
mod sync;

use super::expressions::NO_VALUE;
use super::prelude::*;
use crate::sema::builtins::Builtin;

impl FunctionLowerer<'_> {
    pub fn builtin(&mut self, call: &BuiltinCall, expr: &Expr) -> Operand {
        use Builtin::*;
        let (arguments, ty) = (call.arguments, expr.ty);
        if self.cx.lower(ty).class == Class::Scalar
            && !self.is_plain_math_call(call)
            && let Some(value @ (constant::Value::Integer(_) | constant::Value::Float(_))) =
                constant::fold(self.unit, expr)
        {
            return Operand::Scalar(self.constant_scalar(ty, &value));
        }
        Operand::Scalar(match call.builtin {
            Atomic(family, operation) => return self.atomic_builtin(family, operation, arguments, ty),
            Complex => return Operand::Complex([self.scalar(arguments[0]), self.scalar(arguments[1])]),
            ComplexConjugate => {
                let [real, imaginary] = self.complex(arguments[0]);
                return Operand::Complex([real, self.negate_part(imaginary, Hint::Neg)]);
            }
            ComplexReal | ComplexImaginary => self.complex(arguments[0])[usize::from(call.builtin == ComplexImaginary)],
            CountLeadingZeros
            | CountTrailingZeros
            | CountRedundantSignBits
            | FindFirstSet
            | PopCount
            | Parity
            | ByteSwap
            | BitReverse
            | RotateLeft
            | RotateRight
            | Abs => self.bit_builtin(call.builtin, arguments, ty),
            Overflow(operation) => self.checked_arithmetic(operation, arguments),
            WithCarry(operation) => self.with_carry(operation, arguments),
            Math(function) => match self.math_builtin(function, arguments) {
                Some(value) => value,
                None => return self.library_builtin(call, ty),
            },
            Classify(class) => self.classify(class, arguments[0]),
            FpClassify => self.fpclassify(arguments),
            Compare(comparison) => self.quiet_comparison(comparison, arguments),
            Memcpy | Mempcpy | Memmove | Memset | Bzero => self.memory_builtin(call.builtin, arguments),
            ShuffleVector => self.shuffle(arguments, ty),
            ConvertVector => {
                let vector = self.scalar(arguments[0]);
                self.convert(vector, arguments[0].ty, ty)
            }
            ThreadFence | SignalFence => self.fence(arguments.first().copied(), call.builtin == SignalFence),
            Foldable(_) | Nan { .. } | Infinity => return self.library_builtin(call, ty),
            Expect | Unpredictable | Assume | AssumeAligned | Unreachable | ConstantP | ObjectSize | Prefetch => {
                self.hint_builtin(call.builtin, arguments, ty)
            }
            VaStart => self.va_builtin(Intrinsic::VaStart, &arguments[..1]),
            VaEnd => self.va_builtin(Intrinsic::VaEnd, arguments),
            VaCopy => self.va_builtin(Intrinsic::VaCopy, arguments),
            Alloca => self.alloca(arguments),
            FrameAddress => self.frame_builtin(Intrinsic::FrameAddress, arguments),
            ReturnAddress => self.frame_builtin(Intrinsic::ReturnAddress, arguments),
            ExtractReturnAddress => self.scalar(arguments[0]),
            Setjmp | Longjmp => self.non_local_jump(call.builtin, arguments[0]),
            ClearCache => self.clear_cache(arguments),
            IsLockFree | AlwaysLockFree => self.is_lock_free(arguments),
            FltRounds => self.intrinsic(Intrinsic::FltRounds, Ty::I32, &[], Name::NONE),
            ThreadPointer => self.intrinsic(Intrinsic::ThreadPointer, Ty::PTR, &[], Name::NONE),
            Trap => self.intrinsic(Intrinsic::Trap, Ty::VOID, &[], Name::NONE),
            DebugTrap => self.intrinsic(Intrinsic::DebugTrap, Ty::VOID, &[], Name::NONE),
            Pause => self.intrinsic(Intrinsic::Pause, Ty::VOID, &[], Name::NONE),
        })
    }

    /// Clang folds `__builtin_fabs(-1)`, but not `fabs(-1)`.
    fn is_plain_math_call(&self, call: &BuiltinCall) -> bool {
        let has_prefix = |id: sema::GlobalId| self.cx.spellings.bytes(self.unit[id].name).starts_with(b"__builtin_");
        matches!(call.builtin, Builtin::Abs | Builtin::Math(_) | Builtin::Nan { .. })
            && call.library.is_some_and(|id| !has_prefix(id))
    }

    fn scalars(&mut self, arguments: &[&Expr]) -> SmallVec<[Value; 4]> {
        arguments.iter().map(|argument| self.scalar(argument)).collect()
    }

    /// An argument that must be an integer constant.
    fn constant_argument(&self, argument: Option<&&Expr>) -> Option<i128> {
        constant::fold_integer(self.unit, argument?)
    }

    fn library_builtin(&mut self, call: &BuiltinCall, ty: Type) -> Operand {
        let Some(function) = call.library else {
            self.unsupported("this builtin with arguments that are not constant");
            return self.poison_operand(ty);
        };
        self.cx.refer_to(function);
        let values: Vec<Operand> = call.arguments.iter().map(|argument| self.operand(argument)).collect();
        self.call_declared(function, &values)
    }

    fn memory_builtin(&mut self, builtin: Builtin, arguments: &[&Expr]) -> Value {
        let target = self.pointee(arguments[0]).address;
        if let Builtin::Memset | Builtin::Bzero = builtin {
            let byte = if builtin == Builtin::Memset { self.scalar(arguments[1]) } else { self.int(Ty::I8, 0) };
            let byte = self.resize(byte, Ty::I8, false, Name::NONE);
            let size = self.scalar(arguments[arguments.len() - 1]);
            self.memset(target, byte, size, false);
            return target.pointer;
        }
        let (source, size) = (self.pointee(arguments[1]).address, self.scalar(arguments[2]));
        let intrinsic = if builtin == Builtin::Memmove { Intrinsic::Memmove } else { Intrinsic::Memcpy };
        self.transfer(intrinsic, target, source, size, false);
        if builtin == Builtin::Mempcpy { self.step(Ty::I8, target.pointer, size, Name::NONE) } else { target.pointer }
    }

    fn shuffle(&mut self, arguments: &[&Expr], ty: Type) -> Value {
        let (left, right, ty) = (self.scalar(arguments[0]), self.scalar(arguments[1]), self.cx.value_type(ty));
        let lane = |index| match self.constant_argument(Some(index)) {
            Some(position @ 0..) => Constant::Int(Ty::I32, position),
            _ => Constant::Poison(Ty::I32),
        };
        let lanes: Box<[Constant]> = arguments[2..].iter().map(lane).collect();
        let mask = Constant::Aggregate(self.cx.ir_types_mut().vector(Ty::I32, lanes.len() as u32), lanes);
        let mask = self.ir.body.constant(mask);
        self.ir.emit(Op::ShuffleVector { left, right, mask }, ty, Hint::Shuffle)
    }

    /// Builtins that tell an optimiser something, or ask it.
    fn hint_builtin(&mut self, builtin: Builtin, arguments: &[&Expr], ty: Type) -> Value {
        let result = self.cx.value_type(ty);
        match builtin {
            Builtin::Expect if self.cx.program.options.optimizing => {
                let values = self.scalars(arguments);
                self.intrinsic(Intrinsic::Expect, result, &values[..2], Hint::Expval)
            }
            Builtin::Assume if arguments[0].has_side_effects() => NO_VALUE,
            Builtin::Assume => {
                let holds = self.condition(arguments[0]);
                self.intrinsic(Intrinsic::Assume, Ty::VOID, &[holds], Name::NONE)
            }
            Builtin::Unreachable => {
                self.end_with_unreachable(Hint::UnreachableCont);
                NO_VALUE
            }
            Builtin::ConstantP => self.zero(result),
            Builtin::ObjectSize => {
                self.object_size(arguments[0], self.constant_argument(arguments.get(1)).unwrap_or(0))
            }
            Builtin::Prefetch => {
                let address = self.scalar(arguments[0]);
                let [is_write, locality, is_data] = [(1, 0), (2, 3), (3, 1)].map(|(index, default)| {
                    self.int(Ty::I32, self.constant_argument(arguments.get(index)).unwrap_or(default))
                });
                self.intrinsic(Intrinsic::Prefetch, Ty::VOID, &[address, is_write, locality, is_data], Name::NONE)
            }
            _ => self.scalars(arguments)[0],
        }
    }

    /// Ends the open block, and opens one for the rest of the expression.
    fn end_with_unreachable(&mut self, next: Hint) {
        self.ir.terminate(Op::Unreachable);
        let after = self.ir.block(next);
        self.ir.start(after);
    }

    /// Bit 1 of `kind` asks for a lower bound rather than an upper one. The pointer's side effects never happen.
    fn object_size(&mut self, pointer: &Expr, kind: i128) -> Value {
        let wants_least = kind & 2 != 0;
        if kind == 3 || pointer.has_side_effects() {
            return self.int(Ty::I64, if wants_least { 0 } else { -1 });
        }
        let arguments = [self.scalar(pointer), wants_least.into(), Value::TRUE, Value::FALSE];
        self.intrinsic(Intrinsic::ObjectSize, Ty::I64, &arguments, Name::NONE)
    }
}
