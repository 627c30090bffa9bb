//! Hands each intrinsic to the code for it.

use super::prelude::*;
use smallvec::SmallVec;

const VA_LIST_SIZE: u32 = 24;

impl Selector<'_, '_> {
    pub(super) fn intrinsic(&mut self, intrinsic: Intrinsic, arguments: &[Value]) {
        use Intrinsic::*;
        match intrinsic {
            Memcpy | Memmove | Memset => self.memory_intrinsic(intrinsic, arguments),
            SAddWithOverflow => self.checked_arithmetic(BinaryOp::Add, true, arguments),
            UAddWithOverflow => self.checked_arithmetic(BinaryOp::Add, false, arguments),
            SSubWithOverflow => self.checked_arithmetic(BinaryOp::Sub, true, arguments),
            USubWithOverflow => self.checked_arithmetic(BinaryOp::Sub, false, arguments),
            SMulWithOverflow => self.checked_arithmetic(BinaryOp::Mul, true, arguments),
            UMulWithOverflow => self.checked_arithmetic(BinaryOp::Mul, false, arguments),
            ThreadLocalAddress => self.thread_local_address(self.destination(), arguments[0]),
            FrameAddress | ReturnAddress => {
                let frame = self.frame_pointer(arguments[0]);
                let result = if intrinsic == FrameAddress { frame.into() } else { Address::at(frame, 8).into() };
                self.copy(self.destination(), result, Quad);
            }
            _ => {
                let sources: SmallVec<[Source; 4]> = arguments.iter().map(|&argument| self.source(argument)).collect();
                let (result, operand) =
                    (self.body[self.inst].ty, arguments.first().map(|&first| self.body.type_of(first)));
                match self.types.as_vector(result) {
                    _ if result == Ty::VOID => self.effect(intrinsic, &sources),
                    Some(_) => self.lanewise_intrinsic(intrinsic, arguments),
                    None => self.pure_intrinsic(intrinsic, operand.unwrap_or(result), self.destination(), &sources),
                }
            }
        }
    }

    /// An intrinsic with no result.
    fn effect(&mut self, intrinsic: Intrinsic, arguments: &[Source]) {
        use Intrinsic::*;
        match intrinsic {
            VaStart => self.start_variable_arguments(arguments[0]),
            VaCopy => {
                let to = self.pointed_to(arguments[0], R11);
                self.copy_bytes(to, arguments[1], VA_LIST_SIZE);
            }
            VaEnd | Assume => {}
            StackRestore => self.load(Rsp, arguments[0], Quad),
            Longjmp => self.long_jump(arguments[0]),
            Trap => self.asm.fixed(UD2),
            DebugTrap => self.asm.fixed(INT3),
            Pause => self.asm.fixed(PAUSE),
            Prefetch => {
                let locality = arguments[2].immediate(Long).unwrap_or(3) as usize % 4;
                let address = self.pointed_to(arguments[0], R11);
                self.asm.unary([PREFETCHNTA, PREFETCHT2, PREFETCHT1, PREFETCHT0][locality], Long, address);
            }
            _ => self.refuse_intrinsic(intrinsic),
        }
    }

    /// An intrinsic that gives a scalar. `ty` is that of its first operand, if it has one.
    pub(super) fn pure_intrinsic(&mut self, intrinsic: Intrinsic, ty: Ty, to: Operand, operands: &[Source]) {
        use Intrinsic::*;
        match (intrinsic, operands) {
            (Expect, _) => self.copy_value(ty, to, operands[0]),
            (ObjectSize, &[_, wants_least, ..]) => {
                self.copy(to, Source::Immediate(if wants_least == Source::Immediate(0) { -1 } else { 0 }), Quad);
            }
            (PtrMask, &[pointer, mask]) => self.binary(BinaryOp::And, ty, to, pointer, mask),
            (Setjmp, &[buffer]) => self.set_jump(to, buffer),
            (StackSave, _) => self.copy(to, Rsp.into(), Quad),
            (ThreadPointer, _) => {
                self.load_from_thread(Rax, 0);
                self.copy(to, Rax.into(), Quad);
            }
            (FltRounds, _) => self.rounding_mode(to),
            (Ctlz | Cttz, &[value, zero_is_poison]) => {
                self.count_zeros(intrinsic == Ctlz, ty, to, value, zero_is_poison == Source::Immediate(0));
            }
            (Ctpop, &[value]) => self.count_ones(ty, to, value),
            (Bswap | BitReverse, &[value]) if !is_wide_integer(ty) => {
                self.reverse(intrinsic == BitReverse, ty, to, value)
            }
            (Fshl | Fshr, &[high, low, count]) => self.funnel_shift(intrinsic == Fshl, ty, to, [high, low], count),
            (Abs, &[value, _]) => self.integer_magnitude(ty, to, value),
            (FMulAdd, &[left, right, addend]) => self.multiply_add(ty, to, [left, right, addend]),
            (Fabs, &[value]) => self.float_magnitude(ty, to, value),
            (CopySign, &[magnitude, sign]) => self.copy_sign(ty, to, magnitude, sign),
            (Sqrt, &[value]) => self.square_root(ty, to, value),
            (IsFpClass, &[value, Source::Immediate(mask)]) => self.is_in_classes(ty, to, value, mask),
            (Fma | Floor | Ceil | Trunc | Round | Rint | NearbyInt, _) => {
                self.call_libm(intrinsic.keyword(), ty, to, operands)
            }
            (MinNum, _) => self.call_libm("fmin", ty, to, operands),
            (MaxNum, _) => self.call_libm("fmax", ty, to, operands),
            _ => self.refuse_intrinsic(intrinsic),
        }
    }

    /// `FLT_ROUNDS`, from the x87 control word's bits 10 and 11: to nearest, down, up or towards zero.
    fn rounding_mode(&mut self, to: Operand) {
        let (control, modes) = (self.temporary(2), self.asm.literal(&[1, 3, 2, 0]));
        self.asm.unary(FNSTCW, Long, control);
        self.load(Rax, control.into(), Word);
        self.shift_register(SHR, Long, Rax, 10);
        let mode = self.extended(Rax.into(), 2, false, Quad, Rax);
        let entry = self.add_index(modes, mode.into(), 64, 1);
        self.load(Rax, entry.into(), Byte);
        self.copy(to, Rax.into(), Long);
    }

    pub(super) fn refuse_intrinsic(&mut self, intrinsic: Intrinsic) {
        self.refuse(format!("'llvm.{}' with operands of this type", intrinsic.keyword()));
    }
}
