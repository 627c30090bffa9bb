//! Declares the intrinsics that a pass is going to call. That changes the module, so it is done beforehand.

use crate::ir::*;
use crate::source::Span;

/// An intrinsic that the module declares.
#[derive(Clone, Copy)]
pub struct Declared {
    global: GlobalId,
    signature: SignatureId,
}

impl Declared {
    /// `suffix` spells the types, as `.p0.p0.i64` does in `llvm.memcpy.p0.p0.i64`.
    pub fn new(module: &mut Module, intrinsic: Intrinsic, suffix: &str, result: Ty, parameters: &[Ty]) -> Declared {
        let name = format!("llvm.{}{suffix}", intrinsic.keyword()).into_bytes().into();
        let parameters = parameters.iter().copied().map(Parameter::direct).collect();
        let signature =
            module.intern_signature(Signature { result: Parameter::direct(result), parameters, variadic_after: None });
        if let Some(&global) = module.emitted.iter().find(|&&global| module[global].name == name) {
            return Declared { global, signature };
        }
        let global = GlobalId::new(module.globals.len());
        let attributes = FunctionAttributes::empty();
        module.globals.push(Global {
            name,
            kind: GlobalKind::Function(Function { signature, body: None, attributes, intrinsic: Some(intrinsic) }),
            linkage: Linkage::External,
            visibility: Visibility::Default,
            dso_local: false,
            used: false,
            section: None,
            align: None,
            span: Span::NONE,
        });
        module.emitted.push(global);
        Declared { global, signature }
    }

    pub fn call(self, body: &mut Body, arguments: &[Value]) -> Op {
        Op::Call { callee: self.global.into(), signature: self.signature, arguments: body.create_list(arguments) }
    }
}
