//! The functions of `library.txt` that the compiler carries out itself, by name.

use super::{Arithmetic, Builtin, MathFunction, StringFunction};

/// What the compiler does itself in place of a call.
pub(super) fn operation(name: &str) -> Option<Builtin> {
    use Builtin::*;
    Some(match name {
        "expect" | "expect_with_probability" => Expect,
        "unpredictable" => Unpredictable,
        "assume" => Assume,
        "assume_aligned" => AssumeAligned,
        "unreachable" => Unreachable,
        "trap" => Trap,
        "debugtrap" => DebugTrap,
        "prefetch" => Prefetch,
        "object_size" | "dynamic_object_size" => ObjectSize,
        "alloca" | "alloca_with_align" => Alloca,
        "frame_address" => FrameAddress,
        "return_address" => ReturnAddress,
        "extract_return_addr" | "frob_return_addr" => ExtractReturnAddress,
        "thread_pointer" => ThreadPointer,
        "__clear_cache" => ClearCache,
        "ia32_pause" => Pause,
        "setjmp" => Setjmp,
        "longjmp" => Longjmp,
        "clz" | "clzs" => CountLeadingZeros,
        "ctz" | "ctzs" => CountTrailingZeros,
        "clrsb" => CountRedundantSignBits,
        "ffs" => FindFirstSet,
        "popcount" => PopCount,
        "parity" => Parity,
        "bswap" => ByteSwap,
        "bitreverse" => BitReverse,
        "rotateleft" => RotateLeft,
        "rotateright" => RotateRight,
        "abs" | "labs" | "llabs" => Abs,
        "addc" => WithCarry(Arithmetic::Add),
        "subc" => WithCarry(Arithmetic::Subtract),
        "sadd_overflow" | "uadd_overflow" => Overflow(Arithmetic::Add),
        "ssub_overflow" | "usub_overflow" => Overflow(Arithmetic::Subtract),
        "smul_overflow" | "umul_overflow" => Overflow(Arithmetic::Multiply),
        "__sync_synchronize" | "__atomic_thread_fence" | "__c11_atomic_thread_fence" => ThreadFence,
        "__atomic_signal_fence" | "__c11_atomic_signal_fence" => SignalFence,
        "__atomic_is_lock_free" | "__c11_atomic_is_lock_free" => IsLockFree,
        "__atomic_always_lock_free" => AlwaysLockFree,
        _ => return string_operation(name).or_else(|| floating_operation(name)),
    })
}

fn string_operation(name: &str) -> Option<Builtin> {
    use {Builtin::*, StringFunction::*};
    Some(match name {
        "memcpy" | "memcpy_inline" => Memcpy,
        "mempcpy" => Mempcpy,
        "memmove" => Memmove,
        "memset" | "memset_inline" => Memset,
        "bzero" => Bzero,
        "strlen" => Foldable(Strlen),
        "strcmp" => Foldable(Strcmp),
        "strncmp" => Foldable(Strncmp),
        "memcmp" | "bcmp" => Foldable(Memcmp),
        "strchr" => Foldable(Strchr),
        "memchr" => Foldable(Memchr),
        _ => return None,
    })
}

fn floating_operation(name: &str) -> Option<Builtin> {
    use {Builtin::*, MathFunction::*};
    Some(match name {
        "inf" | "huge_val" => Infinity,
        "nan" | "nans" => Nan { is_signalling: name == "nans" },
        "flt_rounds" => FltRounds,
        "creal" => ComplexReal,
        "cimag" => ComplexImaginary,
        "conj" => ComplexConjugate,
        "fabs" => Math(Fabs),
        "copysign" => Math(Copysign),
        "ceil" => Math(Ceil),
        "floor" => Math(Floor),
        "trunc" => Math(Trunc),
        "rint" => Math(Rint),
        "nearbyint" => Math(Nearbyint),
        "round" => Math(Round),
        "fmax" => Math(Fmax),
        "fmin" => Math(Fmin),
        "sqrt" => Math(Sqrt),
        "fma" => Math(Fma),
        "fmod" => Math(Fmod),
        _ => return None,
    })
}
