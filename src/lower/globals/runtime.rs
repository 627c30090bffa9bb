//! Functions that lowering calls although the source does not: LLVM's intrinsics and run-time support.

use crate::ir::{FunctionAttributes, GlobalKind, Parameter, Signature, SignatureId};
use crate::lower::prelude::*;
use rustc_hash::FxHashMap;

/// The declaration and call-site signature for an intrinsic at one type, with the alignments of its two pointers.
pub type Intrinsics = FxHashMap<(Intrinsic, Ty, [Option<Align>; 2]), (GlobalId, SignatureId)>;

impl Context<'_> {
    /// A function of the C library, libgcc or libatomic.
    pub fn runtime_function(&mut self, name: &str, signature: SignatureId) -> GlobalId {
        let global = self.support_function(name, signature, None);
        self.note_reference(global)
    }

    pub fn direct_signature(&mut self, result: Ty, parameters: &[Ty]) -> SignatureId {
        let parameters = parameters.iter().map(|&ty| Parameter::direct(ty)).collect();
        let signature = Signature { result: Parameter::direct(result), parameters, variadic_after: None };
        self.program.module.intern_signature(signature)
    }

    /// An intrinsic, and the signature of a call to it whose first two arguments have these alignments.
    pub fn intrinsic(
        &mut self,
        intrinsic: Intrinsic,
        result: Ty,
        parameters: &[Ty],
        aligns: [Option<Align>; 2],
    ) -> (GlobalId, SignatureId) {
        let key = (intrinsic, parameters.first().copied().unwrap_or(Ty::VOID), aligns);
        let known = self.program.symbols.intrinsics.get(&key).copied();
        let (global, signature) = known.unwrap_or_else(|| {
            let declared = self.direct_signature(result, parameters);
            let name = format!("llvm.{}{}", intrinsic.keyword(), self.suffixes(intrinsic, key.1));
            let global = self.support_function(&name, declared, Some(intrinsic));
            let mut call = self.program.module[declared].clone();
            call.parameters.iter_mut().zip(aligns).for_each(|(parameter, align)| parameter.align = align);
            let found = (global, self.program.module.intern_signature(call));
            self.program.symbols.intrinsics.insert(key, found);
            found
        });
        (self.note_reference(global), signature)
    }

    fn support_function(&mut self, name: &str, signature: SignatureId, intrinsic: Option<Intrinsic>) -> GlobalId {
        let global = self.named(name.as_bytes());
        let attributes = match intrinsic {
            Some(Intrinsic::Setjmp) => FunctionAttributes::RETURNS_TWICE,
            _ => FunctionAttributes::empty(),
        };
        let function = ir::Function { signature, body: None, attributes, intrinsic };
        self.program.module[global].kind = GlobalKind::Function(function);
        global
    }

    /// The types that LLVM 15 spells after an intrinsic's name, given that of its first parameter.
    fn suffixes(&self, intrinsic: Intrinsic, first: Ty) -> String {
        use Intrinsic::*;
        match intrinsic {
            Memcpy | Memmove => ".p0.p0.i64".to_owned(),
            Memset | PtrMask => ".p0.i64".to_owned(),
            ObjectSize => ".i64.p0".to_owned(),
            FrameAddress => ".p0".to_owned(),
            VaStart | VaEnd | VaCopy | StackSave | StackRestore | ReturnAddress | ThreadPointer => String::new(),
            Trap | DebugTrap | Assume | Pause | FltRounds | Setjmp | Longjmp => String::new(),
            _ => format!(".{}", self.suffix(first)),
        }
    }

    fn suffix(&self, ty: Ty) -> String {
        match self.ir_types().as_vector(ty) {
            Some((element, length)) => format!("v{length}{}", self.suffix(element)),
            None if ty == Ty::PTR => "p0".to_owned(),
            None => format!("{}{}", if ty.is_float() { 'f' } else { 'i' }, ty.scalar_bits().unwrap_or(0)),
        }
    }
}
