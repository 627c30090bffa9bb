//! A whole module, part by part. The parts are printed in parallel and written in order.

use super::Options;
use super::attributes::Groups;
use super::instructions::is_unknown_to_llvm_15;
use super::metadata::Numbering;
use super::output::Output;
use super::printer::{Printer, Quoted};
use crate::ir::{Body, Constant, GlobalId, GlobalKind, Module, Relocation, parallel};
use crate::target::Target;
use std::io::{self, Write};

/// In the order of the text.
#[derive(Clone, Copy)]
enum Part {
    Preamble,
    Variable(GlobalId),
    Aliases,
    Function(GlobalId),
    Epilogue,
}

pub fn print(module: &Module, options: &Options, sink: &mut (dyn Write + Send)) -> io::Result<()> {
    let (groups, numbering) = (Groups::of(module), options.sources.and_then(|map| Numbering::of(module, map)));
    let (no_body, output, mut parts) = (Body::default(), Output::new(sink), parts(module));
    let shares = parallel::shares(&mut parts, |&part| weight(module, part));
    parallel::map_in_order(
        shares.into_iter().enumerate().collect(),
        || Printer::new(module, *options, &no_body),
        |printer, (position, share)| {
            let output = &output;
            printer.out = output.empty_buffer();
            printer.outlet = Some(Box::new(move |text| output.write_early(position, text)));
            share.iter().for_each(|&part| printer.part(part, &groups, numbering.as_ref()));
            std::mem::take(&mut printer.out)
        },
        |text| output.finish_share(text),
    );
    output.outcome()
}

fn parts(module: &Module) -> Vec<Part> {
    let emitted = module.emitted.iter().copied();
    let variables = emitted.clone().filter(|&id| module[id].as_variable().is_some()).map(Part::Variable);
    let functions = emitted.filter(|&id| module[id].as_function().is_some()).map(Part::Function);
    [Part::Preamble]
        .into_iter()
        .chain(variables)
        .chain([Part::Aliases])
        .chain(functions)
        .chain([Part::Epilogue])
        .collect()
}

/// Roughly how many instructions take as long to print.
fn weight(module: &Module, part: Part) -> usize {
    match part {
        Part::Function(id) => module.body_of(id).map_or(1, |body| body.insts.len()),
        Part::Variable(id) => match module[id].as_variable().and_then(|variable| variable.initializer.as_ref()) {
            Some(data @ (Constant::Aggregate(..) | Constant::Data(..))) => {
                2 + module.types.size(data.ty()) as usize / 16
            }
            _ => 2,
        },
        Part::Preamble | Part::Aliases | Part::Epilogue => 1,
    }
}

impl<'a> Printer<'a> {
    fn part(&mut self, part: Part, groups: &Groups, numbering: Option<&'a Numbering<'a>>) {
        match part {
            Part::Preamble => self.preamble(),
            Part::Variable(id) => {
                self.variable(id);
                put!(self, numbering.and_then(|numbering| numbering.of_global(id)).map(|node| (", !dbg ", node)), "\n");
            }
            Part::Aliases => {
                self.special_arrays();
                self.aliases();
            }
            Part::Function(id) => self.function(id, groups, numbering),
            Part::Epilogue => {
                self.attribute_groups(groups);
                self.module_flags();
                numbering.into_iter().for_each(|numbering| self.debug_metadata(numbering));
            }
        }
    }

    fn preamble(&mut self) {
        let module = self.module;
        let layout = match module.target {
            Target::X86_64 => "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128",
            Target::Aarch64 => "e-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128",
        };
        put!(self, "; ModuleID = '");
        self.comment_text(&module.source_name);
        put!(self, "'\nsource_filename = ", Quoted(&module.source_name), "\n");
        put!(self, "target datalayout = \"", layout, "\"\ntarget triple = \"", module.target.triple(), "\"\n");
        put!(self, (!module.assembly.is_empty()).then_some("\n"));
        for statement in &module.assembly {
            for line in statement.strip_suffix(b"\n").unwrap_or(statement).split(|&byte| byte == b'\n') {
                put!(self, "module asm ", Quoted(line), "\n");
            }
        }
        self.struct_definitions();
        put!(self, module.emitted.iter().any(|&id| module[id].as_variable().is_some()).then_some("\n"));
    }

    fn aliases(&mut self) {
        let module = self.module;
        let mut gap = Some("\n");
        for &id in &module.emitted {
            if let GlobalKind::Alias(target) = module[id].kind {
                put!(self, gap.take());
                self.alias(id, target);
            }
        }
    }

    fn function(&mut self, id: GlobalId, groups: &Groups, numbering: Option<&'a Numbering<'a>>) {
        let Some(function) = self.module[id].as_function().filter(|function| !is_unknown_to_llvm_15(function)) else {
            return;
        };
        put!(self, "\n");
        let Some(body) = self.module.body_of(id) else {
            self.function_header(id, function, groups.number(function));
            return put!(self, "\n");
        };
        parallel::working_on(self.module[id].span);
        self.enter_function(id, body);
        self.locations = numbering.and_then(|numbering| numbering.locations(id, body));
        self.function_header(id, function, groups.number(function));
        put!(self, numbering.and_then(|numbering| numbering.of_global(id)).map(|node| (" !dbg ", node)));
        self.blocks();
    }

    fn module_flags(&mut self) {
        let mut flags = vec![(1u32, "wchar_size", 4u16)];
        let relocation = self.module.options.relocation;
        // LLVM 15 and later disagree on how `PIC Level` merges, and each upgrades "error" (1) to its own way.
        flags.extend((relocation != Relocation::Static).then_some((1, "PIC Level", 2)));
        flags.extend((relocation == Relocation::Pie).then_some((7, "PIE Level", 2)));
        if let Some(debug) = self.module.debug.as_ref().filter(|_| self.options.sources.is_some()) {
            flags.extend([(7, "Dwarf Version", debug.dwarf_version), (2, "Debug Info Version", 3)]);
        }
        put!(self, "\n!llvm.module.flags = !{");
        self.commas(0..flags.len(), |printer, number| put!(printer, "!", number));
        put!(self, "}\n\n");
        for (number, (behaviour, name, value)) in flags.into_iter().enumerate() {
            put!(self, "!", number, " = !{i32 ", behaviour, ", !\"", name, "\", i32 ", value, "}\n");
        }
    }
}
