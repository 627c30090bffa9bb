//! The operations behind the builtins. One operation serves a whole family, such as `clz`, `clzl` and `clzll`:
//! the types of the converted arguments and of the call tell the members apart.

/// Arguments are rvalues of the parameters' types unless a comment says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Builtin {
    /// `(list)`. Here and below, a list is as for `ExprKind::VaArg`.
    VaStart,
    VaEnd,
    /// `(to, from)`
    VaCopy,
    /// `(value, expected)`, with a third argument for `expect_with_probability`.
    Expect,
    /// `(value)`: gives its argument.
    Unpredictable,
    /// `(condition)`, which is not evaluated if it has side effects.
    Assume,
    /// `(pointer, alignment)` or `(pointer, alignment, offset)`.
    AssumeAligned,
    Unreachable,
    Trap,
    DebugTrap,
    /// `(address)`, then perhaps the constants `is_write` and `locality`.
    Prefetch,
    /// Its argument is not evaluated. It always folds.
    ConstantP,
    /// `(pointer, kind)`. The pointer is not evaluated. It folds when the object is known.
    ObjectSize,
    /// `(size)`, or `(size, alignment in bits)`.
    Alloca,
    /// `(level)`, a constant.
    FrameAddress,
    ReturnAddress,
    /// `extract_return_addr` and `frob_return_addr`, which give their argument on our targets.
    ExtractReturnAddress,
    ThreadPointer,
    /// `(begin, end)`
    ClearCache,
    /// `__builtin_ia32_pause`
    Pause,
    /// `(buffer)`
    Setjmp,
    /// `(buffer, 1)`
    Longjmp,
    /// `(value)`, with a second argument, the result for zero, in `clzg` and `ctzg`.
    CountLeadingZeros,
    CountTrailingZeros,
    CountRedundantSignBits,
    FindFirstSet,
    PopCount,
    Parity,
    ByteSwap,
    BitReverse,
    /// `(value, amount)`
    RotateLeft,
    RotateRight,
    /// `abs`, `labs` and `llabs`.
    Abs,
    /// `(a, b, result pointer)`. In the generic forms the three integer types may all differ.
    Overflow(Arithmetic),
    /// `(a, b, carry in, pointer to carry out)`: one step of adding or subtracting long numbers.
    WithCarry(Arithmetic),
    Memcpy,
    Mempcpy,
    Memmove,
    Memset,
    Bzero,
    /// A library function that only the evaluator treats specially. If the call does not fold, it is an ordinary one.
    Foldable(StringFunction),
    /// `inf` and `huge_val`. It always folds.
    Infinity,
    /// `(string)`. If it does not fold, it is a call to the library.
    Nan {
        is_signalling: bool,
    },
    /// A `<math.h>` function that LLVM has an instruction for.
    Math(MathFunction),
    /// `(value)`, of any real floating type.
    Classify(FloatClass),
    /// `(nan, infinite, normal, subnormal, zero, value)`
    FpClassify,
    /// `(a, b)`, of one real floating type.
    Compare(FloatComparison),
    FltRounds,
    /// `(real, imaginary)`
    Complex,
    ComplexReal,
    ComplexImaginary,
    ComplexConjugate,
    /// `(a, b, constant indices...)`
    ShuffleVector,
    /// `(vector)`: converts each element to the element type of the call.
    ConvertVector,
    /// The first argument points to the object. Orderings are `int`s and need not be constant.
    Atomic(AtomicFamily, AtomicOperation),
    /// `(order)`. `__sync_synchronize` has no argument and is sequentially consistent.
    ThreadFence,
    SignalFence,
    /// `(size, pointer)`, or `(size)` for the `__c11_` form. If it does not fold, it calls `__atomic_is_lock_free`.
    IsLockFree,
    /// `(size, pointer)`. It always folds.
    AlwaysLockFree,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StringFunction {
    Strlen,
    Strcmp,
    Strncmp,
    Memcmp,
    Strchr,
    Memchr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MathFunction {
    Fabs,
    Copysign,
    Ceil,
    Floor,
    Trunc,
    Rint,
    Nearbyint,
    Round,
    Fmax,
    Fmin,
    /// From here on they may set `errno`, so under `-fmath-errno` they are calls to the library.
    Sqrt,
    Fma,
    Fmod,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatClass {
    IsNan,
    IsInfinite,
    /// -1, 0 or 1.
    InfinitySign,
    IsFinite,
    IsNormal,
    IsSubnormal,
    IsZero,
    IsSignalling,
    SignBit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatComparison {
    Greater,
    GreaterEqual,
    Less,
    LessEqual,
    LessGreater,
    Unordered,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AtomicFamily {
    /// `__c11_atomic_*`: the object is `_Atomic`, and adding to a pointer counts elements.
    C11,
    /// `__atomic_*` with operands by value. Adding to a pointer counts bytes.
    Gnu,
    /// `__atomic_load`, `_store`, `_exchange` and `_compare_exchange`: operands and results go through pointers.
    GnuIndirect,
    /// `__sync_*`: no ordering is passed, and every operand has the object's type.
    Sync,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AtomicOperation {
    /// `(object, value)`
    Init,
    /// `(object, order)`; indirect: `(object, result, order)`.
    Load,
    /// `(object, value, order)`; `__sync_lock_release` is `(object)`.
    Store,
    /// `(object, value, order)`; indirect: `(object, value, result, order)`; sync: `(object, value)`.
    Exchange,
    /// GNU: `(object, expected pointer, desired, is_weak, success, failure)`; C11 has no `is_weak` argument;
    /// `__sync_bool_compare_and_swap` is `(object, expected, desired)`.
    CompareExchange {
        is_weak: bool,
    },
    /// `__sync_val_compare_and_swap(object, expected, desired)`
    CompareAndSwapValue,
    /// `(object, operand, order)`, giving the old value. For a pointer, the operand is a `ptrdiff_t` unless sync.
    FetchThen(AtomicUpdate),
    /// The same, giving the new value.
    ThenFetch(AtomicUpdate),
    /// `(object, order)`, on one byte.
    TestAndSet,
    Clear,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AtomicUpdate {
    Add,
    Subtract,
    And,
    Or,
    Xor,
    Nand,
    Min,
    Max,
}
