//! Adds a function to the object: its code, its literals and its entry in `.eh_frame`.

use super::{Object, Target};
use crate::ir::GlobalId;
use crate::x86_64::assembler::{COMMON_ENTRY, Destination, MachineCode};
use crate::x86_64::machine::Symbol;
use crate::x86_64::output::sections::{Attributes, alignment};
use object::elf::{self, RelocationType};

/// `int3`, which fills the gaps between functions.
const TRAP: u8 = 0xcc;

impl Object<'_> {
    pub(super) fn add_function(&mut self, id: GlobalId, code: &MachineCode) {
        let Some(section) = self.sections.holding(id) else { return };
        let align = alignment(self.module, &self.module[id]).max(code.align);
        let offset = self.append(section, &code.bytes, align, TRAP);
        self.place(id, section, offset, code.bytes.len() as u64);
        self.block_addresses.extend(code.block_addresses.iter().map(|&(block, at)| ((id, block), at)));
        let literals = if code.literals.is_empty() { (0, 0) } else { self.add_literals(id, code) };
        for relocation in &code.relocations {
            let (kind, (target, start)) = self.resolve(id, code, literals, relocation.destination);
            let at = offset + u64::from(relocation.offset);
            self.contents[section].relocate(at, kind, (target, start + i64::from(relocation.addend)));
        }
        self.add_frame_entry(id, code);
    }

    /// Returns their section and offset.
    fn add_literals(&mut self, id: GlobalId, code: &MachineCode) -> (u32, i64) {
        let section = self.sections.for_literals(&self.module[id]);
        let start = self.append(section, &code.literals, 16, 0);
        for (table, targets) in &code.jump_tables {
            for (&target, entry) in targets.iter().zip((0..).step_by(4)) {
                // The linker measures from the entry, and the code from the table.
                let target = self.within(id, i64::from(target + entry));
                self.contents[section].relocate(start + u64::from(table + entry), elf::R_X86_64_PC32, target);
            }
        }
        (section as u32, start as i64)
    }

    #[inline]
    fn resolve(
        &mut self,
        id: GlobalId,
        code: &MachineCode,
        literals: (u32, i64),
        destination: Destination,
    ) -> (RelocationType, (Target, i64)) {
        let symbol = |kind: RelocationType, global: GlobalId| (kind, (Target::Global(global), 0));
        match destination {
            Destination::Call(global) => symbol(elf::R_X86_64_PLT32, global),
            Destination::Routine(index) => {
                let routine = self.routines.insert_full(code.routines[index as usize].clone()).0;
                (elf::R_X86_64_PLT32, (Target::Routine(routine as u32), 0))
            }
            Destination::Operand(operand) => match operand {
                Symbol::Global(global) => symbol(elf::R_X86_64_PC32, global),
                // Such an entry is only read by `movq`, which the linker may turn into `leaq`.
                Symbol::Got(global) => symbol(elf::R_X86_64_REX_GOTPCRELX, global),
                Symbol::ThreadOffset(global) => symbol(elf::R_X86_64_TPOFF32, global),
                Symbol::GotThreadOffset(global) => symbol(elf::R_X86_64_GOTTPOFF, global),
                Symbol::ThreadIndex(global) => symbol(elf::R_X86_64_TLSGD, global),
                Symbol::Block(block) => {
                    let offset = self.block_addresses.get(&(id, block)).copied().unwrap_or(0);
                    (elf::R_X86_64_PC32, self.within(id, offset.into()))
                }
                Symbol::Literal(offset) => {
                    (elf::R_X86_64_PC32, (Target::Section(literals.0), literals.1 + i64::from(offset)))
                }
            },
        }
    }

    /// A frame description entry (psABI 4.2.4).
    fn add_frame_entry(&mut self, id: GlobalId, code: &MachineCode) {
        let (section, common_entry) = self.frames.unwrap_or_else(|| {
            let section =
                self.sections.named(b".eh_frame", Attributes { kind: elf::SHT_X86_64_UNWIND, flags: elf::SHF_ALLOC });
            let offset = self.append(section, &COMMON_ENTRY, 8, 0);
            *self.frames.insert((section, offset))
        });
        let function = self.within(id, 0);
        let contents = &mut self.contents[section];
        let size = (17 + code.unwind.len()).next_multiple_of(8) as u32;
        let start = contents.reserve(size.into(), 8);
        // The length of the rest, the distance back to the common entry, the function's address, and its size.
        let fields = [size - 4, (start - common_entry) as u32 + 4, 0, code.bytes.len() as u32].map(u32::to_le_bytes);
        contents.bytes.extend_from_slice(fields.as_flattened());
        contents.relocate(start + 8, elf::R_X86_64_PC32, function);
        // No augmentation data. Zeros after the instructions are no-ops.
        contents.bytes.push(0);
        contents.bytes.extend_from_slice(&code.unwind);
        contents.bytes.resize(contents.size as usize, 0);
    }
}
