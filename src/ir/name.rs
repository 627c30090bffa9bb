//! Names of values and blocks. They are only hints: the printer adds a number where two collide, as LLVM does.

use super::Value;
use super::instruction::keywords;
use crate::source::Symbol;
use std::ops::Range;

/// An identifier from the source, then a fixed text, then perhaps a number: `x`, `x.addr`, `add`, `s.coerce0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Name {
    pub symbol: Symbol,
    pub hint: Hint,
    /// One more than the number to print, or zero for none.
    pub number: u16,
}

impl Name {
    /// A value that is printed as `%0`, `%1`...
    pub const NONE: Name = Name { symbol: Symbol::EMPTY, hint: Hint::None, number: 0 };

    pub fn new(symbol: Symbol, hint: Hint) -> Name {
        Name { symbol, hint, number: 0 }
    }

    /// Whether this is other than [`Name::NONE`], found with no branch.
    #[inline]
    pub fn is_some(self) -> bool {
        self.symbol.0 | self.hint as u32 | u32::from(self.number) != 0
    }

    pub fn numbered(self, number: usize) -> Name {
        Name { number: if number + 1 < usize::from(DERIVED) { number as u16 + 1 } else { 0 }, ..self }
    }

    /// The name that `base` is printed with, and then `hint`: `tmp3.real` for a part of `%tmp3`.
    pub fn derived(base: Value, hint: Hint) -> Name {
        Name { symbol: Symbol(base.0), hint, number: DERIVED }
    }

    /// The value that a derived name is built on. Such a name's `symbol` and `number` mean nothing.
    pub fn base(self) -> Option<Value> {
        (self.number == DERIVED).then_some(Value(self.symbol.0))
    }
}

/// The `number` that marks a derived name.
const DERIVED: u16 = u16::MAX;

/// The name of something that clang makes and then deletes. It is never printed, but it shifts others' numbers.
#[derive(Clone, Debug)]
pub struct ErasedName {
    pub name: Name,
    /// It is taken just before the instruction `start` is named, and is free again just before `end` is.
    pub lifetime: Range<u32>,
}

impl From<Hint> for Name {
    fn from(hint: Hint) -> Name {
        Name::new(Symbol::EMPTY, hint)
    }
}

impl From<Symbol> for Name {
    fn from(symbol: Symbol) -> Name {
        Name::new(symbol, Hint::None)
    }
}

keywords! {
    /// The fixed part of a name, as clang spells it.
    Hint {
        None "" Dot "." DotAddr ".addr" DotCoerce ".coerce" Entry "entry" Retval "retval"
        DotSroa ".sroa." Exit "exit" Tailrecurse "tailrecurse" Accumulator "accumulator" Preheader "preheader"
        // Suffixes and the frame.
        DotIndirectAddr ".indirect_addr" DotRealp ".realp" DotImagp ".imagp" DotReal ".real" DotImag ".imag"
        DotAligned ".aligned" AggResult "agg.result" SavedStack "saved_stack"
        VlaExpr "__vla_expr" Vla "vla" CleanupDestSlot "cleanup.dest.slot"
        // Temporaries.
        Tmp "tmp" AggTmp "agg.tmp" AggTmpEnsured "agg.tmp.ensured" RefTmp "ref.tmp" UndefAggTmp "undef.agg.tmp"
        DotCompoundliteral ".compoundliteral" Coerce "coerce" TmpCoerce "tmp.coerce" CoerceDive "coerce.dive"
        CoerceValPi "coerce.val.pi" CoerceValIi "coerce.val.ii" CoerceValIp "coerce.val.ip" ByvalTemp "byval-temp"
        AtomicToNonatomicTemp "atomic-to-nonatomic.temp" Fenv "fenv"
        // Statements.
        IfThen "if.then" IfElse "if.else" IfEnd "if.end" WhileCond "while.cond" WhileBody "while.body"
        WhileEnd "while.end" DoBody "do.body" DoCond "do.cond" DoEnd "do.end" ForCond "for.cond"
        ForCondCleanup "for.cond.cleanup" ForBody "for.body" ForInc "for.inc" ForEnd "for.end" SwBb "sw.bb"
        SwDefault "sw.default" SwEpilog "sw.epilog" SwCaserange "sw.caserange" Inbounds "inbounds" Return "return"
        Unreachable "unreachable" Indirectgoto "indirectgoto" IndirectGotoDest "indirect.goto.dest" Cleanup "cleanup"
        CleanupDest "cleanup.dest" CleanupCont "cleanup.cont"
        // Operators.
        Add "add" Sub "sub" Mul "mul" Div "div" Rem "rem" Shl "shl" Shr "shr" And "and" Or "or" Xor "xor" Not "not"
        Neg "neg" Fneg "fneg" Cmp "cmp" Inc "inc" Dec "dec" Lnot "lnot" LnotExt "lnot.ext" Conv "conv" Tobool "tobool"
        ShProm "sh_prom" Sext "sext" Call "call" Storedv "storedv" Loadedv "loadedv" Ext "ext" Unpromotion "unpromotion"
        Cond "cond" CondTrue "cond.true" CondFalse "cond.false" CondEnd "cond.end" LandLhsTrue "land.lhs.true"
        LandRhs "land.rhs" LandEnd "land.end" LandExt "land.ext" LorLhsFalse "lor.lhs.false" LorRhs "lor.rhs"
        LorEnd "lor.end" LorExt "lor.ext"
        // Addresses.
        Arrayidx "arrayidx" Arraydecay "arraydecay" Idxprom "idxprom" IdxExt "idx.ext" IdxNeg "idx.neg" AddPtr "add.ptr"
        IncdecPtr "incdec.ptr" VlaIndex "vla.index" VlaInc "vla.inc" SubPtrLhsCast "sub.ptr.lhs.cast"
        SubPtrRhsCast "sub.ptr.rhs.cast" SubPtrSub "sub.ptr.sub" SubPtrDiv "sub.ptr.div"
        VlaNegsize "vla.negsize"
        // Bit-fields.
        BfLoad "bf.load" BfShl "bf.shl" BfAshr "bf.ashr" BfLshr "bf.lshr" BfClear "bf.clear" BfCast "bf.cast"
        BfValue "bf.value" BfSet "bf.set" BfResultShl "bf.result.shl" BfResultAshr "bf.result.ashr"
        BfResultCast "bf.result.cast"
        // Initialisers.
        ArrayinitElement "arrayinit.element" ArrayinitStart "arrayinit.start" ArrayinitEnd "arrayinit.end"
        ArrayinitBody "arrayinit.body" ArrayinitCur "arrayinit.cur" ArrayinitNext "arrayinit.next"
        ArrayinitDone "arrayinit.done"
        // Vectors.
        Vecext "vecext" Vecins "vecins" Vecinit "vecinit" SplatSplatinsert "splat.splatinsert" SplatSplat "splat.splat"
        Shuffle "shuffle"
        // Complex numbers.
        AddR "add.r" AddI "add.i" SubR "sub.r" SubI "sub.i" NegR "neg.r" NegI "neg.i" ConjI "conj.i" MulRl "mul.rl"
        MulRr "mul.rr" MulR "mul.r" MulIl "mul.il" MulIr "mul.ir" MulI "mul.i" MulAc "mul_ac" MulBd "mul_bd"
        MulAd "mul_ad" MulBc "mul_bc" MulReal "mul_r" MulImaginary "mul_i" IsnanCmp "isnan_cmp"
        ComplexMulImagNan "complex_mul_imag_nan" ComplexMulLibcall "complex_mul_libcall"
        ComplexMulCont "complex_mul_cont" RealMulPhi "real_mul_phi" ImagMulPhi "imag_mul_phi" CmpR "cmp.r" CmpI "cmp.i"
        AndRi "and.ri" OrRi "or.ri" CondR "cond.r" CondI "cond.i"
        // Atomics.
        AtomicLoad "atomic-load" AtomicTemp "atomic-temp" DotAtomictmp ".atomictmp" AtomicOp "atomic_op"
        AtomicCont "atomic_cont" AtomicContinue "atomic.continue" CmpxchgBool "cmpxchg.bool"
        CmpxchgStoreExpected "cmpxchg.store_expected" CmpxchgContinue "cmpxchg.continue" Monotonic "monotonic"
        Acquire "acquire" Release "release" Acqrel "acqrel" Seqcst "seqcst"
        // Variable arguments.
        GpOffsetP "gp_offset_p" GpOffset "gp_offset" FitsInGp "fits_in_gp" FpOffsetP "fp_offset_p" FpOffset "fp_offset"
        FitsInFp "fits_in_fp" RegSaveArea "reg_save_area" OverflowArgAreaP "overflow_arg_area_p"
        OverflowArgArea "overflow_arg_area" OverflowArgAreaNext "overflow_arg_area.next" VaargInReg "vaarg.in_reg"
        VaargInMem "vaarg.in_mem" VaargEnd "vaarg.end" VaargAddr "vaarg.addr" VaargMaybeReg "vaarg.maybe_reg"
        VaargOnStack "vaarg.on_stack" VaargsAddr "vaargs.addr" GrOffsP "gr_offs_p" GrOffs "gr_offs" VrOffsP "vr_offs_p"
        VrOffs "vr_offs" AlignRegoffs "align_regoffs" AlignedRegoffs "aligned_regoffs" NewRegOffs "new_reg_offs"
        Inreg "inreg" RegTopP "reg_top_p" RegTop "reg_top" StackP "stack_p" Stack "stack" NewStack "new_stack"
        // Builtins and assembly.
        Cast "cast" Iszero "iszero" Isneg "isneg" Isinf "isinf" Isnormal "isnormal" Ffs "ffs" Expval "expval"
        UnreachableCont "unreachable.cont" FpclassifyEnd "fpclassify_end" FpclassifyNotZero "fpclassify_not_zero"
        FpclassifyNotNan "fpclassify_not_nan" FpclassifyNotInf "fpclassify_not_inf" FpclassifyResult "fpclassify_result"
        Asmresult "asmresult" AsmFallthrough "asm.fallthrough" AsmTarget "asm.target" LongjmpCont "longjmp.cont"
    }
}
