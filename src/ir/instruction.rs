//! Instructions. Each means what the LLVM instruction of the same name means.

use super::{Align, BlockId, SignatureId, Ty, Value};

id! {
    /// An instruction of a body, and the value that it yields. Ids follow the order of creation.
    InstId
}

id! {
    /// A run of operands in a body's pool.
    ListId
}

id! {
    /// A body's table of cases or of indirect destinations.
    TableId
}

id! {
    /// An inline assembly statement of a body.
    AsmId
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Inst {
    pub op: Op,
    /// The type of the result, or void.
    pub ty: Ty,
}

const _: () = assert!(size_of::<Inst>() == 20);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// A deleted instruction, which is in no block.
    Removed,
    /// With no `count`, a fixed slot of the frame, which stands in the entry block.
    Alloca {
        allocated: Ty,
        count: Option<Value>,
        align: Align,
    },
    Load {
        address: Value,
        access: Access,
    },
    Store {
        value: Value,
        address: Value,
        access: Access,
    },
    /// `getelementptr source, base, index`, or with `inside`, `getelementptr source, base, 0, index`.
    /// [`super::Body::gep_step`] gives it in bytes. A narrow index is sign-extended.
    Gep {
        source: Ty,
        base: Value,
        index: Value,
        inside: bool,
        inbounds: bool,
    },
    /// `nuw` and `exact` mean what they do in LLVM; a pass that changes the operands must reconsider the flags.
    Binary {
        op: BinaryOp,
        left: Value,
        right: Value,
        flags: ArithmeticFlags,
    },
    FNeg {
        operand: Value,
    },
    ICmp {
        predicate: IntPredicate,
        left: Value,
        right: Value,
    },
    FCmp {
        predicate: FloatPredicate,
        left: Value,
        right: Value,
    },
    Cast {
        op: CastOp,
        operand: Value,
    },
    Select {
        condition: Value,
        if_true: Value,
        if_false: Value,
    },
    /// A range of the body's incoming pairs, one for each edge: two edges from one block give two equal pairs.
    Phi {
        start: u32,
        length: u32,
    },
    /// `signature` is the call site's: it has a parameter for every argument, variadic ones too.
    Call {
        callee: Value,
        signature: SignatureId,
        arguments: ListId,
    },
    /// Several register outputs come back as a struct.
    Asm {
        asm: AsmId,
        arguments: ListId,
    },
    ExtractValue {
        aggregate: Value,
        index: u32,
    },
    InsertValue {
        aggregate: Value,
        value: Value,
        index: u32,
    },
    ExtractElement {
        vector: Value,
        index: Value,
    },
    InsertElement {
        vector: Value,
        value: Value,
        index: Value,
    },
    /// `mask` is a constant vector of `i32`.
    ShuffleVector {
        left: Value,
        right: Value,
        mask: Value,
    },
    AtomicRmw {
        op: RmwOp,
        address: Value,
        value: Value,
        access: Access,
    },
    /// `operands` are the address, the expected value and the new one. Yields `{ old, i1 succeeded }`.
    CmpXchg {
        operands: ListId,
        access: Access,
        on_failure: Ordering,
        weak: bool,
    },
    Fence {
        ordering: Ordering,
        single_thread: bool,
    },

    Br {
        target: BlockId,
    },
    CondBr {
        condition: Value,
        if_true: BlockId,
        if_false: BlockId,
    },
    Switch {
        value: Value,
        default: BlockId,
        cases: TableId,
    },
    /// The table lists every block that `address` can name; its values mean nothing.
    IndirectBr {
        address: Value,
        targets: TableId,
    },
    Ret {
        value: Option<Value>,
    },
    Unreachable,
}

impl Op {
    /// Arithmetic that promises nothing about overflow.
    pub fn plain_binary(op: BinaryOp, left: Value, right: Value) -> Op {
        Op::Binary { op, left, right, flags: ArithmeticFlags::empty() }
    }

    pub fn is_fixed_slot(&self) -> bool {
        matches!(self, Op::Alloca { count: None, .. })
    }

    pub fn list_mut(&mut self) -> Option<&mut ListId> {
        match self {
            Op::Call { arguments, .. } | Op::Asm { arguments, .. } => Some(arguments),
            Op::CmpXchg { operands, .. } => Some(operands),
            _ => None,
        }
    }

    pub fn table_mut(&mut self) -> Option<&mut TableId> {
        match self {
            Op::Switch { cases: table, .. } | Op::IndirectBr { targets: table, .. } => Some(table),
            _ => None,
        }
    }

    pub fn is_terminator(&self) -> bool {
        use Op::*;
        matches!(self, Br { .. } | CondBr { .. } | Switch { .. } | IndirectBr { .. } | Ret { .. } | Unreachable)
    }
}

/// How memory is read or written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Access {
    pub align: Align,
    pub volatile: bool,
    pub atomic: Option<Ordering>,
}

impl Access {
    pub fn plain(align: Align) -> Access {
        Access { align, volatile: false, atomic: None }
    }

    /// Whether the access may be moved, merged or dropped.
    pub fn is_plain(self) -> bool {
        !self.volatile && self.atomic.is_none()
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct ArithmeticFlags: u8 {
        const NSW = 1;
        const NUW = 2;
        const EXACT = 4;
    }
}

/// Defines an enum whose variants are LLVM keywords.
macro_rules! keywords {
    ($(#[$doc:meta])* $name:ident { $($variant:ident $text:literal)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name {
            $($variant,)*
        }

        impl $name {
            pub const KEYWORDS: &[&str] = &[$($text,)*];

            pub fn keyword(self) -> &'static str {
                Self::KEYWORDS[self as usize]
            }
        }
    };
}
pub(super) use keywords;

keywords! {
    BinaryOp {
        Add "add" Sub "sub" Mul "mul" SDiv "sdiv" UDiv "udiv" SRem "srem" URem "urem"
        Shl "shl" LShr "lshr" AShr "ashr" And "and" Or "or" Xor "xor"
        FAdd "fadd" FSub "fsub" FMul "fmul" FDiv "fdiv"
    }
}

keywords! {
    CastOp {
        Trunc "trunc" ZExt "zext" SExt "sext" FpTrunc "fptrunc" FpExt "fpext"
        FpToSi "fptosi" FpToUi "fptoui" SiToFp "sitofp" UiToFp "uitofp"
        PtrToInt "ptrtoint" IntToPtr "inttoptr" Bitcast "bitcast"
    }
}

keywords! {
    IntPredicate { Eq "eq" Ne "ne" Slt "slt" Sle "sle" Sgt "sgt" Sge "sge" Ult "ult" Ule "ule" Ugt "ugt" Uge "uge" }
}

keywords! {
    /// An ordered (`o`) predicate is false when an operand is NaN; an unordered (`u`) one is true.
    FloatPredicate {
        Oeq "oeq" One "one" Olt "olt" Ole "ole" Ogt "ogt" Oge "oge" Une "une" Uge "uge" Uno "uno"
    }
}

keywords! {
    Ordering { Monotonic "monotonic" Acquire "acquire" Release "release" AcqRel "acq_rel" SeqCst "seq_cst" }
}

keywords! {
    RmwOp {
        Xchg "xchg" Add "add" Sub "sub" And "and" Nand "nand" Or "or" Xor "xor"
        Max "max" Min "min" UMax "umax" UMin "umin" FAdd "fadd" FSub "fsub"
    }
}

impl IntPredicate {
    /// The predicate that holds exactly when this one does not.
    pub fn inverse(self) -> Self {
        use IntPredicate::*;
        match self {
            Eq => Ne,
            Ne => Eq,
            Slt => Sge,
            Sle => Sgt,
            Sgt => Sle,
            Sge => Slt,
            Ult => Uge,
            Ule => Ugt,
            Ugt => Ule,
            Uge => Ult,
        }
    }

    /// The predicate that says the same with its operands exchanged.
    pub fn swapped(self) -> Self {
        use IntPredicate::*;
        match self {
            Eq | Ne => self,
            Slt => Sgt,
            Sle => Sge,
            Sgt => Slt,
            Sge => Sle,
            Ult => Ugt,
            Ule => Uge,
            Ugt => Ult,
            Uge => Ule,
        }
    }

    pub fn is_signed(self) -> bool {
        matches!(self, Self::Slt | Self::Sle | Self::Sgt | Self::Sge)
    }
}
