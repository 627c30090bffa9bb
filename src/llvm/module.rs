//! A whole module, section by section. Functions are printed in parallel and written in order.

use super::Options;
use super::attributes::Groups;
use super::function::Predecessors;
use super::instructions::is_unknown_to_llvm_15;
use super::metadata::Numbering;
use super::printer::{Printer, Quoted};
use crate::ir::{Body, GlobalId, GlobalKind, Module, Relocation, parallel};
use crate::target::Target;
use std::io::{self, Write};
use std::sync::Mutex;

/// Text is written out once this much has gathered, so the buffer stays in the cache.
const FLUSH_BYTES: usize = 128 << 10;

pub fn print(module: &Module, options: &Options, sink: &mut (dyn Write + Send)) -> io::Result<()> {
    let (groups, numbering) = (Groups::of(module), options.sources.and_then(|map| Numbering::of(module, map)));
    let no_body = Body::default();
    let mut printer = Printer::new(module, *options, &no_body);
    printer.preamble();
    printer.variables(numbering.as_ref(), sink)?;
    printer.functions(&groups, numbering.as_ref(), sink)?;
    printer.attribute_groups(&groups);
    printer.module_flags();
    if let Some(numbering) = &numbering {
        printer.debug_metadata(numbering);
    }
    printer.flush(sink)
}

impl<'a> Printer<'a> {
    fn flush(&mut self, sink: &mut dyn Write) -> io::Result<()> {
        sink.write_all(&self.out)?;
        self.out.clear();
        Ok(())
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
    }

    fn variables(&mut self, numbering: Option<&Numbering>, sink: &mut dyn Write) -> io::Result<()> {
        let module = self.module;
        let mut gap = Some("\n");
        for &id in &module.emitted {
            let Some(variable) = module[id].as_variable() else { continue };
            put!(self, gap.take());
            self.variable(id, variable);
            put!(self, numbering.and_then(|numbering| numbering.of_global(id)).map(|node| (", !dbg ", node)), "\n");
            if self.out.len() >= FLUSH_BYTES {
                self.flush(sink)?;
            }
        }
        self.special_arrays();
        let mut gap = Some("\n");
        for &id in &module.emitted {
            if let GlobalKind::Alias(target) = module[id].kind {
                put!(self, gap.take());
                self.alias(id, target);
            }
        }
        Ok(())
    }

    fn functions(
        &mut self,
        groups: &Groups,
        numbering: Option<&'a Numbering<'a>>,
        sink: &mut (dyn Write + Send),
    ) -> io::Result<()> {
        let (module, options, no_body) = (self.module, self.options, self.body);
        let mut functions: Vec<GlobalId> =
            module.emitted.iter().copied().filter(|&id| module[id].as_function().is_some()).collect();
        let shares = parallel::shares(&mut functions, |&id| module.body_of(id).map_or(1, |body| body.insts.len()));
        let mut outcome = self.flush(sink);
        let spare_buffers = Mutex::new(vec![std::mem::take(&mut self.out)]);
        parallel::map_in_order(
            shares,
            || (Printer::new(module, options, no_body), Predecessors::default()),
            |(printer, predecessors), share| {
                printer.out = spare_buffers.lock().ok().and_then(|mut spare| spare.pop()).unwrap_or_default();
                share.iter().for_each(|&id| printer.function(id, groups, numbering, predecessors));
                std::mem::take(&mut printer.out)
            },
            |mut text| {
                if outcome.is_ok() {
                    outcome = sink.write_all(&text);
                }
                text.clear();
                if let Ok(mut spare) = spare_buffers.lock() {
                    spare.push(text);
                }
            },
        );
        outcome
    }

    fn function(
        &mut self,
        id: GlobalId,
        groups: &Groups,
        numbering: Option<&'a Numbering<'a>>,
        predecessors: &mut Predecessors,
    ) {
        let Some(function) = self.module[id].as_function().filter(|function| !is_unknown_to_llvm_15(function)) else {
            return;
        };
        put!(self, "\n");
        let Some(body) = self.module.body_of(id) else {
            self.function_header(id, function, groups.number(function));
            return put!(self, "\n");
        };
        parallel::working_on(self.module[id].span);
        self.enter_function(id, body, predecessors);
        self.locations = numbering.and_then(|numbering| numbering.locations(id, body));
        self.function_header(id, function, groups.number(function));
        put!(self, numbering.and_then(|numbering| numbering.of_global(id)).map(|node| (" !dbg ", node)));
        self.blocks(predecessors);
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
