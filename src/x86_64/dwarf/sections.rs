//! The finished sections: bytes, and the places in them that the linker must fill.

use crate::ir::GlobalId;
use gimli::LittleEndian;
use gimli::write::{self, DwarfUnit, EndianVec, RelocateWriter, RelocationTarget, Sections};

#[derive(Debug)]
pub struct Section {
    pub name: &'static str,
    pub bytes: Vec<u8>,
    /// In the order of their offsets.
    pub relocations: Vec<Relocation>,
}

#[derive(Clone, Copy, Debug)]
pub struct Relocation {
    pub offset: usize,
    /// Four or eight bytes.
    pub size: u8,
    pub addend: i64,
    pub target: Target,
}

#[derive(Clone, Copy, Debug)]
pub enum Target {
    /// A mark in a function's own code, even if the linker picks another definition of its name.
    /// An object file only uses mark 0, the function's start.
    Mark(GlobalId, u32),
    Global(GlobalId),
    /// The offset of a thread-local variable in its module's block.
    ThreadOffset(GlobalId),
    Section(&'static str),
}

#[derive(Clone)]
struct Writer {
    bytes: EndianVec<LittleEndian>,
    relocations: Vec<write::Relocation>,
}

impl RelocateWriter for Writer {
    type Writer = EndianVec<LittleEndian>;

    fn writer(&self) -> &Self::Writer {
        &self.bytes
    }

    fn writer_mut(&mut self) -> &mut Self::Writer {
        &mut self.bytes
    }

    fn relocate(&mut self, relocation: write::Relocation) {
        self.relocations.push(relocation);
    }
}

/// Encodes the unit, whose symbols are indices into `targets`.
pub fn encode(dwarf: &mut DwarfUnit, targets: &[Target]) -> write::Result<Vec<Section>> {
    let mut written = Sections::new(Writer { bytes: EndianVec::new(LittleEndian), relocations: Vec::new() });
    dwarf.write(&mut written)?;
    let mut sections = Vec::new();
    written.for_each_mut(|id, writer| -> write::Result<()> {
        let mut section = Section { name: id.name(), bytes: writer.bytes.take(), relocations: Vec::new() };
        for &write::Relocation { offset, size, addend, target, .. } in &writer.relocations {
            let target = match target {
                RelocationTarget::Symbol(index) => targets[index],
                RelocationTarget::Section(id) => Target::Section(id.name()),
            };
            // gimli can only relocate the operand of `DW_OP_addr`; a thread offset is a constant of the same size.
            if let Target::ThreadOffset(_) = target {
                section.bytes[offset - 1] = gimli::DW_OP_const8u.0;
            }
            section.relocations.push(Relocation { offset, size, addend, target });
        }
        section.relocations.sort_by_key(|relocation| relocation.offset);
        sections.extend((!section.bytes.is_empty()).then_some(section));
        Ok(())
    })?;
    Ok(sections)
}
