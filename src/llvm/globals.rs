//! Variables, aliases, function headers, and the arrays through which LLVM learns of constructors.

use super::names::{Between, ParameterAt};
use super::printer::{Printer, Quoted};
use crate::ir::{Function, Global, GlobalId, GlobalKind, Linkage, TlsModel, Variable, Visibility};

impl Printer<'_> {
    /// Linkage, locality and visibility, each followed by a space where it is not the default.
    fn linkage(&mut self, global: &Global) {
        let is_declared_variable = global.as_variable().is_some() && !global.is_definition();
        if global.linkage != Linkage::External || is_declared_variable {
            put!(self, global.linkage.keyword(), " ");
        }
        if matches!(global.linkage, Linkage::Internal | Linkage::Private) {
            return;
        }
        match global.visibility {
            Visibility::Default => put!(self, global.dso_local.then_some("dso_local ")),
            visibility => put!(self, visibility.keyword(), " "),
        }
    }

    fn thread_local(&mut self, variable: &Variable) {
        match variable.thread_local {
            Some(TlsModel::GeneralDynamic) => put!(self, "thread_local "),
            Some(model) => put!(self, "thread_local(", model.keyword(), ") "),
            None => {}
        }
    }

    fn placement(&mut self, global: &Global, separator: &str) {
        if let Some(section) = &global.section {
            put!(self, separator, "section ", Quoted(section));
        }
        put!(self, global.align.map(|align| (separator, align)));
    }

    pub fn variable(&mut self, id: GlobalId) {
        let global = &self.module[id];
        let Some(variable) = global.as_variable() else { return };
        put!(self, id, " = ");
        self.linkage(global);
        self.thread_local(variable);
        put!(self, variable.unnamed_addr.then_some("unnamed_addr "));
        put!(self, if variable.constant { "constant " } else { "global " }, variable.ty);
        put!(self, variable.initializer.as_ref().map(|initializer| (" ", initializer)));
        self.placement(global, ", ");
    }

    pub fn alias(&mut self, id: GlobalId, target: GlobalId) {
        let module = self.module;
        put!(self, id, " = ");
        self.linkage(&module[id]);
        let mut aliased = &module[target].kind;
        while let &GlobalKind::Alias(next) = aliased {
            aliased = &module[next].kind;
        }
        if let GlobalKind::Variable(variable) = aliased {
            self.thread_local(variable);
            put!(self, "alias ", variable.ty);
        } else if let GlobalKind::Function(function) = aliased {
            let signature = &module[function.signature];
            put!(self, "alias ", signature.result.ty, " ");
            self.parameter_list(signature, |printer, _, parameter| put!(printer, parameter.ty));
        }
        put!(self, ", ptr ", target, "\n");
    }

    /// From `define` or `declare` up to the body. `group` is the number of its attributes.
    pub fn function_header(&mut self, id: GlobalId, function: &Function, group: Option<usize>) {
        let (global, signature) = (&self.module[id], &self.module[function.signature]);
        put!(self, if function.body.is_some() { "define " } else { "declare " });
        self.linkage(global);
        self.result(signature.result);
        put!(self, id);
        self.parameter_list(signature, |printer, index, parameter| {
            put!(printer, parameter);
            if function.body.is_some() {
                put!(printer, Between(" %", ParameterAt(index), ""));
            }
        });
        put!(self, group.map(|group| (" #", group)));
        self.placement(global, " ");
    }

    pub fn special_arrays(&mut self) {
        const ENTRY: &str = "{ i32, ptr, ptr }";
        let module = self.module;
        for (name, functions) in [("ctors", &module.constructors), ("dtors", &module.destructors)] {
            if !functions.is_empty() {
                put!(self, "@llvm.global_", name, " = appending global [", functions.len(), " x ", ENTRY, "] [");
                self.commas(functions, |printer, &(priority, function)| {
                    put!(printer, ENTRY, " { i32 ", priority, ", ptr ", function, ", ptr null }");
                });
                put!(self, "]\n");
            }
        }
        let used: Vec<GlobalId> = module.emitted.iter().copied().filter(|&global| module[global].used).collect();
        if !used.is_empty() {
            put!(self, "@llvm.compiler.used = appending global [", used.len(), " x ptr] [");
            self.commas(used, |printer, global| put!(printer, "ptr ", global));
            put!(self, "], section \"llvm.metadata\"\n");
        }
    }
}
