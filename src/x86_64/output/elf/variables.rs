//! Adds the variables to the object, and the lists of constructors and destructors.

use super::{Object, Target};
use crate::ir::{Constant, GlobalId};
use crate::x86_64::data::{self, Anchor, Piece, Sum};
use crate::x86_64::output::sections::alignment;
use object::elf;

/// A scalar in a variable that is made from addresses.
pub struct Reference {
    section: usize,
    offset: u64,
    size: usize,
    sum: Sum,
}

impl Object<'_> {
    pub(super) fn add_variables(&mut self) {
        let module = self.module;
        for &id in &module.emitted {
            let initializer = module[id].as_variable().and_then(|variable| variable.initializer.as_ref());
            if let (Some(initializer), Some(section)) = (initializer, self.sections.holding(id)) {
                self.add_variable(id, section, initializer);
            }
        }
        for (section, function) in std::mem::take(&mut self.sections.callbacks) {
            let offset = self.append(section, &[0; 8], 8, 0);
            self.contents[section].relocate(offset, elf::R_X86_64_64, (Target::Global(function), 0));
        }
    }

    fn add_variable(&mut self, id: GlobalId, section: usize, initializer: &Constant) {
        let module = self.module;
        let size = module.types.size(initializer.ty());
        // Distinct objects have distinct addresses, even if they are empty.
        let start = self.contents(section).reserve(size.max(1), alignment(module, &module[id]));
        self.place(id, section, start, size);
        if self.sections.list[section].kind == elf::SHT_NOBITS {
            return;
        }
        let image = &mut self.contents[section].bytes;
        if let Constant::Data(_, bytes) = initializer {
            image.resize(start as usize, 0);
            image.extend_from_slice(bytes);
            return image.resize((start + size.max(1)) as usize, 0);
        }
        image.resize((start + size.max(1)) as usize, 0);
        data::for_each_piece(&module.types, initializer, start, &mut |offset, piece| match piece {
            Piece::Bytes(bytes) => {
                self.contents[section].bytes[offset as usize..][..bytes.len()].copy_from_slice(bytes)
            }
            Piece::Reference(sum, size) => {
                let reference = Reference { section, offset, size: size as usize, sum: sum.unwrap_or_default() };
                match reference.sum.added {
                    Some(Anchor::Block(..)) => self.references_to_blocks.push(reference),
                    _ => self.add_reference(reference),
                }
            }
        });
    }

    pub(super) fn add_references_to_blocks(&mut self) {
        std::mem::take(&mut self.references_to_blocks).into_iter().for_each(|reference| self.add_reference(reference));
    }

    fn add_reference(&mut self, Reference { section, offset, size, sum }: Reference) {
        let locate = |anchor: Anchor| match anchor {
            Anchor::Global(global) => (Target::Global(global), 0),
            Anchor::Block(function, block) => match self.block_addresses.get(&(function, block)) {
                Some(&offset) => self.within(function, offset.into()),
                None => (Target::Global(function), 0),
            },
        };
        let (added, subtracted) = (sum.added.map(locate), sum.subtracted.map(locate));
        let contents = &mut self.contents[section];
        let Some((target, addend)) = added.map(|(target, start)| (target, start.wrapping_add(sum.number))) else {
            return;
        };
        match subtracted {
            Some((_, start)) => {
                contents.bytes[offset as usize..][..size]
                    .copy_from_slice(&addend.wrapping_sub(start).to_le_bytes()[..size]);
            }
            None => {
                contents.relocate(offset, if size == 8 { elf::R_X86_64_64 } else { elf::R_X86_64_32 }, (target, addend))
            }
        }
    }
}
