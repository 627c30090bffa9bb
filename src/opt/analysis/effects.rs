//! What an instruction does besides yielding a value, and what is known about the functions that it may call.

use crate::ir::*;

/// What is known about each global beyond what its declaration says.
#[derive(Clone, Copy, Debug, Default)]
pub struct Facts {
    /// Found by `function-attrs`. It says nothing of whether the function returns.
    pub memory: Memory,
    /// Found by `globalopt`: a static variable that is only ever reached by its name.
    pub is_unaliased: bool,
    /// The function calls `setjmp` or its kin, so control may enter it again where no edge shows it.
    pub is_reentered: bool,
}

/// What a call may do to memory that its caller can see, from least to most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Memory {
    Untouched,
    Read,
    #[default]
    Written,
}

/// All that a pass may read outside the function that it is changing.
#[derive(Clone, Copy)]
pub struct Program<'a> {
    pub module: &'a Module,
    /// By global.
    pub facts: &'a [Facts],
}

/// A `memcpy`, `memmove` or `memset` that is not volatile.
#[derive(Clone, Copy)]
pub struct Transfer {
    pub to: Value,
    pub to_align: Align,
    pub source: Source,
    pub length: Value,
}

#[derive(Clone, Copy)]
pub enum Source {
    Copy(Value, Align),
    Fill(Value),
}

impl Program<'_> {
    /// The intrinsic that an operation calls, with its arguments.
    #[inline]
    pub fn intrinsic<'b>(&self, body: &'b Body, op: Op) -> Option<(Intrinsic, &'b [Value])> {
        let Op::Call { callee, arguments, .. } = op else { return None };
        Some((self.module.called(callee)?.intrinsic?, body.list(arguments)))
    }

    #[inline]
    pub fn transfer(&self, body: &Body, op: Op) -> Option<Transfer> {
        let Op::Call { signature, .. } = op else { return None };
        let (intrinsic, &[to, from, length, Value::FALSE]) = self.intrinsic(body, op)? else { return None };
        let align = |position: usize| self.module[signature].parameters[position].align.unwrap_or(Align::ONE);
        let source = match intrinsic {
            Intrinsic::Memcpy | Intrinsic::Memmove => Source::Copy(from, align(1)),
            Intrinsic::Memset => Source::Fill(from),
            _ => return None,
        };
        Some(Transfer { to, to_align: align(0), source, length })
    }

    /// What an operation may do to memory. Volatile and atomic accesses count as writes, so nothing moves past them.
    #[inline]
    pub fn memory(&self, op: Op) -> Memory {
        match op {
            Op::Load { access, .. } if access.is_plain() => Memory::Read,
            Op::Call { callee, signature, .. } => self.call_memory(callee, signature),
            Op::Load { .. } | Op::Store { .. } | Op::AtomicRmw { .. } | Op::CmpXchg { .. } => Memory::Written,
            Op::Asm { .. } | Op::Fence { .. } => Memory::Written,
            _ => Memory::Untouched,
        }
    }

    fn call_memory(&self, callee: Value, signature: SignatureId) -> Memory {
        let Some((global, function)) = callee.as_global().zip(self.module.called(callee)) else {
            return Memory::Written;
        };
        let own = match function.intrinsic {
            Some(Intrinsic::Prefetch | Intrinsic::Assume) => Memory::Untouched,
            _ => promised_memory(function).min(self.facts[global.index()].memory),
        };
        own.max(self.argument_memory(signature))
    }

    /// A `const` function still reads the structs that it is passed, and writes the one that it returns.
    fn argument_memory(&self, signature: SignatureId) -> Memory {
        let of = |parameter: &Parameter| match parameter.passing {
            Passing::StructReturn(_) => Memory::Written,
            Passing::ByVal(_) => Memory::Read,
            _ => Memory::Untouched,
        };
        self.module[signature].parameters.iter().map(of).max().unwrap_or(Memory::Untouched)
    }

    /// Whether an operation has to run although its value is unused.
    #[inline]
    pub fn has_effect(&self, op: Op) -> bool {
        match op {
            Op::Call { callee, signature, .. } => self.module.called(callee).is_none_or(|function| {
                promised_memory(function).max(self.argument_memory(signature)) == Memory::Written
                    || function.attributes.contains(FunctionAttributes::NO_RETURN)
            }),
            _ => op.is_terminator() || self.memory(op) == Memory::Written,
        }
    }

    /// Whether an operation may run where the program would not have run it: it cannot trap, and needs no memory.
    #[inline]
    pub fn is_speculatable(&self, body: &Body, op: Op) -> bool {
        use BinaryOp::{SDiv, SRem, UDiv, URem};
        match op {
            // The least integer divided by -1 traps as a division by zero does.
            Op::Binary { op: SDiv | SRem | UDiv | URem, right, .. } => {
                body.as_int(right).is_some_and(|divisor| divisor != 0 && divisor != -1)
            }
            Op::Binary { .. } | Op::FNeg { .. } | Op::ICmp { .. } | Op::FCmp { .. } | Op::Cast { .. } => true,
            Op::Gep { .. } | Op::Select { .. } | Op::ExtractValue { .. } | Op::InsertValue { .. } => true,
            Op::ShuffleVector { .. } => true,
            Op::ExtractElement { index, .. } | Op::InsertElement { index, .. } => index.is_constant(),
            _ => self.intrinsic(body, op).is_some_and(|(intrinsic, _)| is_arithmetic(intrinsic)),
        }
    }
}

/// What the declaration of a function promises. The promise covers returning too, so an unused call may go.
fn promised_memory(function: &Function) -> Memory {
    if function.intrinsic.is_some_and(is_arithmetic) || function.attributes.contains(FunctionAttributes::READ_NONE) {
        Memory::Untouched
    } else if function.attributes.contains(FunctionAttributes::READ_ONLY) {
        Memory::Read
    } else {
        Memory::Written
    }
}

/// Whether an intrinsic only computes a value from its arguments.
fn is_arithmetic(intrinsic: Intrinsic) -> bool {
    use Intrinsic::*;
    matches!(intrinsic, ThreadLocalAddress | ThreadPointer | Expect | ObjectSize | PtrMask)
        || matches!(intrinsic, Ctlz | Cttz | Ctpop | Bswap | BitReverse | Fshl | Fshr | Abs)
        || matches!(intrinsic, SAddWithOverflow | UAddWithOverflow | SSubWithOverflow | USubWithOverflow)
        || matches!(intrinsic, SMulWithOverflow | UMulWithOverflow)
        || matches!(intrinsic, FMulAdd | Fma | Fabs | CopySign | Sqrt | IsFpClass | MinNum | MaxNum)
        || matches!(intrinsic, Floor | Ceil | Trunc | Round | Rint | NearbyInt)
}

/// Whether the definition in this module is the one that runs: neither the linker nor the loader can put another in
/// its place. A C99 `inline` definition counts, as 6.7.4p7 lets a call use either.
pub fn is_final(global: &Global) -> bool {
    match global.linkage {
        Linkage::Internal | Linkage::Private | Linkage::AvailableExternally => true,
        Linkage::External => global.dso_local,
        Linkage::Weak | Linkage::ExternWeak | Linkage::Common => false,
    }
}

/// Whether a call runs just the code that is here: the definition is final, and no external one stands behind it.
pub fn is_exact(global: &Global) -> bool {
    is_final(global) && global.linkage != Linkage::AvailableExternally
}

/// Whether a callee is `setjmp` or one of its kin.
pub fn returns_twice(module: &Module, callee: Value) -> bool {
    module.called(callee).is_some_and(|function| function.attributes.contains(FunctionAttributes::RETURNS_TWICE))
}

pub fn calls_setjmp(module: &Module, body: &Body) -> bool {
    body.placed_insts().any(|inst| matches!(body[inst].op, Op::Call { callee, .. } if returns_twice(module, callee)))
}
