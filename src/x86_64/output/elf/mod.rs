//! A module as an ELF relocatable object (gABI chapter 4, psABI chapter 4).
//!
//! ```text
//! variables, code and debug information -> Object (contents and relocations) -> symbols -> file
//! ```

mod code;
mod file;
mod symbols;
mod variables;

use super::sections::{Attributes, Sections, TEXT};
use crate::ir::{BlockId, GlobalId, Module};
use crate::source::SourceMap;
use crate::x86_64::assembler::Assembler;
use crate::x86_64::functions::{self, Compiler};
use crate::x86_64::plan::GlobalFacts;
use crate::x86_64::{Options, Pieces, Unsupported, dwarf};
use indexmap::IndexSet;
use object::elf::{self, RelocationType, SectionFlags};
use rustc_hash::{FxBuildHasher, FxHashMap};

/// A section that is not loaded.
const UNLOADED: Attributes = Attributes { kind: elf::SHT_PROGBITS, flags: SectionFlags(0) };

/// A little more than is usual, so that the code is seldom copied to a larger buffer.
const BYTES_PER_INST: usize = 4;
const INSTS_PER_RELOCATION: usize = 12;

#[derive(Default)]
struct Contents {
    bytes: Vec<u8>,
    /// More than the bytes, in a section that holds only zeros.
    size: u64,
    align: u64,
    relocations: Vec<Relocation>,
}

#[derive(Clone, Copy)]
struct Relocation {
    offset: u64,
    addend: i64,
    kind: RelocationType,
    target: Target,
}

#[derive(Clone, Copy)]
enum Target {
    Global(GlobalId),
    Section(u32),
    /// One of the object's `routines`.
    Routine(u32),
}

/// Where a definition is.
#[derive(Clone, Copy)]
struct Place {
    section: u32,
    offset: u64,
    size: u64,
    /// Whether no other object can see it, so that it is sure to be the definition that its name means.
    is_local: bool,
    /// Whether it is in a section of strings, each of which the linker moves on its own.
    is_merged: bool,
}

struct Object<'a> {
    module: &'a Module,
    sections: Sections,
    /// By section.
    contents: Vec<Contents>,
    /// By global.
    places: Vec<Option<Place>>,
    /// Offsets from the starts of their functions.
    block_addresses: FxHashMap<(GlobalId, BlockId), u32>,
    /// These wait for the functions to be placed.
    references_to_blocks: Vec<variables::Reference>,
    routines: IndexSet<String, FxBuildHasher>,
    /// The section `.eh_frame` and the offset of its common entry, once there is a function.
    frames: Option<(usize, u64)>,
}

/// Gives `None` if the module holds assembly that only `as` can read.
pub fn write(module: &Module, sources: &SourceMap, options: Options) -> Result<Option<Pieces>, Vec<Unsupported>> {
    if !module.assembly.is_empty() {
        return Ok(None);
    }
    let (unit, globals) = (dwarf::Unit::new(module, sources, false), GlobalFacts::of_all(module));
    // Whichever thread is the first to have code also lays out the data, while the others go on.
    let (mut object, new_object) = (None, || Object::new(module, options));
    let (mut describer, mut is_incomplete) = (unit.as_ref().map(dwarf::Writer::new), false);
    let mut unsupported = functions::for_each(
        module,
        || Compiler::new(module, &globals, options, Assembler::new(None)),
        |compiler, id| {
            let debug = compiler.compile(id, unit.as_ref());
            (id, compiler.assembler.finish_code(), debug)
        },
        |(id, code, debug)| {
            object.get_or_insert_with(new_object).add_function(id, &code);
            is_incomplete |= code.is_incomplete;
            if let (Some(describer), Some(mut debug)) = (&mut describer, debug) {
                debug.offsets = code.marks;
                describer.function(&debug);
            }
        },
    );
    let mut object = object.unwrap_or_else(new_object);
    unsupported.append(&mut object.sections.unsupported);
    if !unsupported.is_empty() {
        return Err(unsupported);
    }
    if is_incomplete {
        return Ok(None);
    }
    object.add_references_to_blocks();
    object.add_debug_sections(describer.map(dwarf::Writer::finish).unwrap_or_default());
    // Without this section, the linker makes the stack executable.
    object.sections.named(b".note.GNU-stack", UNLOADED);
    Ok(Some(object.finish()))
}

impl<'a> Object<'a> {
    /// With the variables, and no functions yet.
    fn new(module: &'a Module, options: Options) -> Self {
        let (block_addresses, references_to_blocks, routines, frames) = Default::default();
        let insts: usize = module.bodies.iter().map(|body| body.insts.len()).sum();
        let mut contents = vec![Contents::default()];
        contents[TEXT].bytes.reserve(insts * BYTES_PER_INST);
        contents[TEXT].relocations.reserve(insts / INSTS_PER_RELOCATION);
        let (sections, places) = (Sections::of(module, options), vec![None; module.globals.len()]);
        let mut object =
            Object { module, sections, contents, places, block_addresses, references_to_blocks, routines, frames };
        object.add_variables();
        object
    }

    fn contents(&mut self, section: usize) -> &mut Contents {
        if self.contents.len() <= section {
            self.contents.resize_with(section + 1, Contents::default);
        }
        &mut self.contents[section]
    }

    /// Adds bytes to a section, after as many `padding` bytes as `align` needs, and returns their offset.
    fn append(&mut self, section: usize, bytes: &[u8], align: u64, padding: u8) -> u64 {
        let contents = self.contents(section);
        let offset = contents.reserve(bytes.len() as u64, align);
        contents.bytes.resize(offset as usize, padding);
        contents.bytes.extend_from_slice(bytes);
        offset
    }

    fn place(&mut self, id: GlobalId, section: usize, offset: u64, size: u64) {
        let is_local = self.module[id].is_local();
        let is_merged = self.sections.list[section].flags.contains(elf::SHF_MERGE);
        self.places[id.index()] = Some(Place { section: section as u32, offset, size, is_local, is_merged });
    }

    /// The section and offset of a place in a function of this object.
    fn within(&self, function: GlobalId, offset: i64) -> (Target, i64) {
        let place = self.places[function.index()].expect("functions are placed before what refers into them");
        (Target::Section(place.section), place.offset as i64 + offset)
    }

    fn add_debug_sections(&mut self, sections: Vec<dwarf::Section>) {
        for dwarf::Section { name, bytes, relocations } in sections {
            let translate = |&dwarf::Relocation { offset, size, addend, target }| {
                let kind = match (target, size) {
                    (dwarf::Target::ThreadOffset(_), _) => elf::R_X86_64_DTPOFF64,
                    (_, 4) => elf::R_X86_64_32,
                    _ => elf::R_X86_64_64,
                };
                let (target, addend) = match target {
                    dwarf::Target::Mark(function, _) => self.within(function, addend),
                    dwarf::Target::Global(global) | dwarf::Target::ThreadOffset(global) => {
                        (Target::Global(global), addend)
                    }
                    dwarf::Target::Section(name) => {
                        (Target::Section(self.sections.named(name.as_bytes(), UNLOADED) as u32), addend)
                    }
                };
                Relocation { offset: offset as u64, addend, kind, target }
            };
            let relocations = relocations.iter().map(translate).collect();
            let section = self.sections.named(name.as_bytes(), UNLOADED);
            *self.contents(section) = Contents { size: bytes.len() as u64, align: 1, bytes, relocations };
        }
    }
}

impl Contents {
    fn reserve(&mut self, size: u64, align: u64) -> u64 {
        let offset = self.size.next_multiple_of(align);
        (self.size, self.align) = (offset.saturating_add(size).min(i64::MAX as u64), self.align.max(align));
        offset
    }

    fn relocate(&mut self, offset: u64, kind: RelocationType, (target, addend): (Target, i64)) {
        self.relocations.push(Relocation { offset, addend, kind, target });
    }
}
