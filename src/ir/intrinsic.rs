//! The LLVM intrinsics that lowering uses. Each use declares a global with the full name, such as `llvm.ctlz.i32`.
//!
//! Names are those of LLVM 15, which later versions upgrade as they read.

use super::instruction::keywords;

keywords! {
    /// The keyword is the name between `llvm.` and the type suffixes.
    Intrinsic {
        Memcpy "memcpy" Memmove "memmove" Memset "memset"
        VaStart "va_start" VaEnd "va_end" VaCopy "va_copy"
        StackSave "stacksave" StackRestore "stackrestore"
        FrameAddress "frameaddress" ReturnAddress "returnaddress" Setjmp "eh.sjlj.setjmp" Longjmp "eh.sjlj.longjmp"
        ThreadLocalAddress "threadlocal.address" ThreadPointer "thread.pointer"
        Trap "trap" DebugTrap "debugtrap" Assume "assume" Expect "expect" Prefetch "prefetch" Pause "x86.sse2.pause"
        ObjectSize "objectsize" PtrMask "ptrmask"
        Ctlz "ctlz" Cttz "cttz" Ctpop "ctpop" Bswap "bswap" BitReverse "bitreverse" Fshl "fshl" Fshr "fshr" Abs "abs"
        SAddWithOverflow "sadd.with.overflow" UAddWithOverflow "uadd.with.overflow"
        SSubWithOverflow "ssub.with.overflow" USubWithOverflow "usub.with.overflow"
        SMulWithOverflow "smul.with.overflow" UMulWithOverflow "umul.with.overflow"
        FMulAdd "fmuladd" Fma "fma" Fabs "fabs" CopySign "copysign" Sqrt "sqrt" IsFpClass "is.fpclass"
        Floor "floor" Ceil "ceil" Trunc "trunc" Round "round" Rint "rint" NearbyInt "nearbyint"
        MinNum "minnum" MaxNum "maxnum" FltRounds "flt.rounds"
    }
}
