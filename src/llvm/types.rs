//! Types, and the definitions of named structs that open a module.

use super::printer::{Print, Printer};
use crate::ir::{Constant, Derived, GlobalKind, Inst, Module, Op, Parameter, Passing, SignatureId, Struct, Ty};

impl Print for Ty {
    #[inline(always)]
    fn print(self, printer: &mut Printer) {
        if !printer.spelled_types.push_to(&mut printer.out, self.index()) {
            printer.new_type(self);
        }
    }
}

impl Printer<'_> {
    #[inline(never)]
    fn new_type(&mut self, ty: Ty) {
        let start = self.out.len();
        self.spell_type(ty);
        self.spelled_types.remember(ty.index(), &self.out.as_bytes()[start..]);
    }

    fn spell_type(&mut self, ty: Ty) {
        match (ty, self.module.types.derived(ty)) {
            (_, Some(&Derived::Array { element, length })) => put!(self, "[", length, " x ", element, "]"),
            (_, Some(&Derived::Vector { element, length })) => put!(self, "<", length, " x ", element, ">"),
            (_, Some(Derived::Struct(Struct { name: Some(name), .. }))) => {
                put!(self, "%");
                self.out.push_identifier(name.as_bytes());
            }
            (_, Some(Derived::Struct(record))) => self.fields(record),
            (Ty::VOID, _) => put!(self, "void"),
            (Ty::PTR, _) => put!(self, "ptr"),
            (Ty::HALF, _) => put!(self, "half"),
            (Ty::FLOAT, _) => put!(self, "float"),
            (Ty::DOUBLE, _) => put!(self, "double"),
            (Ty::X86_FP80, _) => put!(self, "x86_fp80"),
            (Ty::FP128, _) => put!(self, "fp128"),
            _ => put!(self, "i", ty.int_bits()),
        }
    }

    fn fields(&mut self, record: &Struct) {
        self.braces(record, &record.fields, |printer, &field| put!(printer, field));
    }

    /// The members of a struct type or constant: `{ a, b }`, or `<{ a, b }>` if it is packed.
    pub fn braces<T>(&mut self, record: &Struct, members: &[T], print: impl FnMut(&mut Self, &T)) {
        let space = (!members.is_empty()).then_some(" ");
        put!(self, record.packed.then_some("<"), "{", space);
        self.commas(members, print);
        put!(self, space, "}", record.packed.then_some(">"));
    }

    /// Defines each named struct that the module uses, in the order of first use.
    pub fn struct_definitions(&mut self) {
        let structs = UsedStructs::of(self.module);
        put!(self, (!structs.is_empty()).then_some("\n"));
        for (ty, record) in structs {
            put!(self, ty, " = type ");
            self.fields(record);
            put!(self, "\n");
        }
    }
}

struct UsedStructs<'a> {
    module: &'a Module,
    seen: Vec<bool>,
    seen_signatures: Vec<bool>,
    found: Vec<(Ty, &'a Struct)>,
}

impl<'a> UsedStructs<'a> {
    fn of(module: &'a Module) -> Vec<(Ty, &'a Struct)> {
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
            body.insts.iter().for_each(|&inst| used.inst(inst, function.signature));
            body.asms.iter().for_each(|asm| used.signature(asm.signature));
            body.constants().for_each(|constant| used.constant(constant));
        }
        used.found
    }

    /// Nearly all instructions bring nothing new, and this finds that out with one branch.
    #[inline(always)]
    fn inst(&mut self, Inst { op, ty }: Inst, known: SignatureId) {
        let allocated = if let Op::Alloca { allocated, .. } = op { allocated } else { ty };
        let named = if let Op::Gep { source, .. } = op { source } else { allocated };
        let signature = if let Op::Call { signature, .. } = op { signature } else { known };
        if !(self.seen[ty.index()] & self.seen[named.index()] & self.seen_signatures[signature.index()]) {
            self.ty(ty);
            self.ty(named);
            self.signature(signature);
        }
    }

    #[inline(always)]
    fn ty(&mut self, ty: Ty) {
        if !std::mem::replace(&mut self.seen[ty.index()], true) {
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

    fn signature(&mut self, id: SignatureId) {
        if std::mem::replace(&mut self.seen_signatures[id.index()], true) {
            return;
        }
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
