//! Finds the named structs that a module uses, in the order of first use. Only those are defined in its text.

use crate::ir::{Constant, Derived, GlobalKind, Inst, Module, Op, Parameter, Passing, SignatureId, Struct, Ty};

pub struct UsedStructs<'a> {
    module: &'a Module,
    seen: Vec<bool>,
    seen_signatures: Vec<bool>,
    found: Vec<(Ty, &'a Struct)>,
}

impl<'a> UsedStructs<'a> {
    pub fn of(module: &'a Module) -> Vec<(Ty, &'a Struct)> {
        let seen = vec![false; module.types.count()];
        let seen_signatures = vec![false; module.signatures.len()];
        let mut used = UsedStructs { module, seen, seen_signatures, found: Vec::new() };
        for variable in module.emitted.iter().filter_map(|&global| module[global].as_variable()) {
            used.ty(variable.ty);
            variable.initializer.iter().for_each(|initializer| used.constant(initializer));
        }
        for &global in &module.emitted {
            let GlobalKind::Function(function) = &module[global].kind else { continue };
            used.signature(function.signature);
            let Some(body) = module.body_of(global) else { continue };
            body.insts.iter().for_each(|inst| used.inst(inst));
            body.asms.iter().for_each(|asm| used.signature(asm.signature));
            body.constants().for_each(|constant| used.constant(constant));
        }
        used.found
    }

    #[inline(always)]
    fn inst(&mut self, inst: &Inst) {
        self.ty(inst.ty);
        match inst.op {
            Op::Alloca { allocated: ty, .. } | Op::Gep { source: ty, .. } => self.ty(ty),
            Op::Call { signature, .. } => self.signature(signature),
            _ => {}
        }
    }

    #[inline(always)]
    fn ty(&mut self, ty: Ty) {
        if ty.is_derived() && !std::mem::replace(&mut self.seen[ty.index()], true) {
            self.new_type(ty);
        }
    }

    #[inline(never)]
    fn new_type(&mut self, ty: Ty) {
        match self.module.types.derived(ty) {
            Some(Derived::Struct(record)) => {
                self.found.extend(record.name.is_some().then_some((ty, record)));
                record.fields.iter().for_each(|&field| self.ty(field));
            }
            Some(&Derived::Array { element, .. }) => self.ty(element),
            _ => {}
        }
    }

    #[inline(always)]
    fn signature(&mut self, id: SignatureId) {
        if !std::mem::replace(&mut self.seen_signatures[id.index()], true) {
            self.new_signature(id);
        }
    }

    fn new_signature(&mut self, id: SignatureId) {
        let signature = &self.module[id];
        for &Parameter { ty, passing, .. } in signature.parameters.iter().chain([&signature.result]) {
            self.ty(ty);
            if let Passing::ByVal(pointee) | Passing::StructReturn(pointee) | Passing::ElementType(pointee) = passing {
                self.ty(pointee);
            }
        }
    }

    fn constant(&mut self, constant: &Constant) {
        constant.walk(&mut |part| self.ty(if let Constant::Gep(gep) = part { gep.source } else { part.ty() }));
    }
}
