//! Settles the references that need no linker, and builds the symbol table for the rest.

use super::file::ENCODER;
use super::{Object, Place, Relocation, Target};
use crate::ir::{GlobalId, GlobalKind, Linkage, Visibility};
use crate::x86_64::output::sections::alignment;
use object::elf::{self, SymbolBind, SymbolInfo, SymbolOther, SymbolSection, SymbolType};
use object::write::elf::Sym;

/// The null symbol and the file's name come before the symbols of the sections.
const FIRST_SECTION_SYMBOL: u32 = 2;

#[derive(Default)]
pub struct Symbols {
    pub table: Vec<u8>,
    pub names: Vec<u8>,
    /// The symbols whose section numbers are too large for their field, with those numbers.
    pub large_indices: Vec<(u32, u32)>,
    pub count: u32,
    pub local_count: u32,
    /// Numbers in the table.
    of_globals: Vec<u32>,
    of_routines: Vec<u32>,
}

impl Symbols {
    #[inline]
    pub fn number(&self, target: Target) -> u32 {
        match target {
            Target::Global(global) => self.of_globals[global.index()],
            Target::Section(section) => FIRST_SECTION_SYMBOL + section,
            Target::Routine(routine) => self.of_routines[routine as usize],
        }
    }

    fn add(&mut self, name: &[&[u8]], symbol: Sym) -> u32 {
        let st_name = if name.is_empty() { 0 } else { add_name(&mut self.names, name) };
        let large_index = ENCODER.symbol(&mut self.table, &Sym { st_name, ..symbol });
        self.large_indices.extend(large_index.map(|index| (self.count, index)));
        self.count += 1;
        self.count - 1
    }
}

/// Adds the concatenation of `parts` to a string table, and returns its offset.
pub fn add_name(table: &mut Vec<u8>, parts: &[&[u8]]) -> u32 {
    let offset = table.len() as u32;
    parts.iter().for_each(|part| table.extend_from_slice(part));
    table.push(0);
    offset
}

fn undefined(binding: SymbolBind, kind: SymbolType) -> Sym {
    let (st_info, st_other, st_shndx) = (SymbolInfo::new(binding, kind), SymbolOther(0), SymbolSection(0));
    Sym { section: None, st_name: 0, st_info, st_other, st_shndx, st_value: 0, st_size: 0 }
}

impl Object<'_> {
    pub(super) fn symbols(&mut self) -> Symbols {
        let module = self.module;
        let is_referenced = self.settle_local_references();
        let mut symbols = Symbols { names: vec![0], of_globals: vec![0; module.globals.len()], ..Symbols::default() };
        symbols.table.reserve(ENCODER.sym_size() as usize * (module.emitted.len() + self.contents.len() + 8));
        symbols.add(&[], undefined(elf::STB_LOCAL, elf::STT_NOTYPE));
        let file_name = crate::x86_64::output::file_name(module);
        symbols.add(&[&file_name], Sym { st_shndx: elf::SHN_ABS, ..undefined(elf::STB_LOCAL, elf::STT_FILE) });
        for section in 1..=self.contents.len() as u32 {
            symbols.add(&[], Sym { section: Some(section), ..undefined(elf::STB_LOCAL, elf::STT_SECTION) });
        }
        // The local symbols must come first.
        for is_local in [true, false] {
            symbols.local_count = symbols.count;
            for &id in module.emitted.iter().filter(|&&id| self.is_local(id) == is_local) {
                let global = &module[id];
                let is_named = global.is_definition()
                    && !matches!(global.linkage, Linkage::Private | Linkage::AvailableExternally);
                if is_named || is_referenced[id.index()] {
                    let prefix: &[u8] = if global.linkage == Linkage::Private { b".L" } else { b"" };
                    symbols.of_globals[id.index()] = symbols.add(&[prefix, &global.name], self.symbol(id));
                }
            }
        }
        for name in self.routines.iter().map(String::as_bytes) {
            let own =
                module.emitted.iter().find(|&&id| *module[id].name == *name).map(|id| symbols.of_globals[id.index()]);
            let number = own.filter(|&number| number != 0);
            let number = number.unwrap_or_else(|| symbols.add(&[name], undefined(elf::STB_GLOBAL, elf::STT_NOTYPE)));
            symbols.of_routines.push(number);
        }
        symbols
    }

    #[inline]
    fn is_local(&self, id: GlobalId) -> bool {
        self.module[id].is_local() && self.module[id].is_definition()
    }

    /// The definition that an alias stands for, or any other global itself.
    fn aliased(&self, id: GlobalId) -> GlobalId {
        let target =
            |&id: &GlobalId| if let GlobalKind::Alias(target) = self.module[id].kind { Some(target) } else { None };
        std::iter::successors(Some(id), target).take(self.module.globals.len()).last().unwrap_or(id)
    }

    fn symbol(&self, id: GlobalId) -> Sym {
        let (global, original) = (&self.module[id], self.aliased(id));
        let place = self.places[original.index()];
        let binding = match global.linkage {
            _ if self.is_local(id) => elf::STB_LOCAL,
            Linkage::Weak | Linkage::ExternWeak => elf::STB_WEAK,
            _ => elf::STB_GLOBAL,
        };
        let kind = match self.module[original].as_variable() {
            Some(variable) if variable.thread_local.is_some() => elf::STT_TLS,
            _ if place.is_none() && global.linkage != Linkage::Common => elf::STT_NOTYPE,
            Some(_) => elf::STT_OBJECT,
            None => elf::STT_FUNC,
        };
        let visibility = match global.visibility {
            Visibility::Default => elf::STV_DEFAULT,
            Visibility::Hidden => elf::STV_HIDDEN,
            Visibility::Protected => elf::STV_PROTECTED,
        };
        let symbol = Sym { st_other: SymbolOther(0).with_visibility(visibility), ..undefined(binding, kind) };
        match (place, global.as_variable()) {
            (Some(Place { section, offset, size, .. }), _) => {
                Sym { section: Some(section + 1), st_value: offset, st_size: size, ..symbol }
            }
            (None, Some(variable)) if global.linkage == Linkage::Common => {
                let (st_size, st_value) = (self.module.types.size(variable.ty).max(1), alignment(self.module, global));
                Sym { st_shndx: elf::SHN_COMMON, st_value, st_size, ..symbol }
            }
            _ => symbol,
        }
    }

    /// Fills in distances within one section, and refers to other local definitions by their sections.
    /// Returns, by global, whether a relocation still names it.
    fn settle_local_references(&mut self) -> Vec<bool> {
        let mut is_referenced = vec![false; self.module.globals.len()];
        for section in 0..self.contents.len() {
            let mut relocations = std::mem::take(&mut self.contents[section].relocations);
            relocations.retain_mut(|relocation| {
                self.refer_by_section(relocation);
                let Relocation { offset, addend, kind, target } = *relocation;
                match target {
                    Target::Section(own) if own as usize == section && kind == elf::R_X86_64_PC32 => {
                        let distance = (addend - offset as i64) as i32;
                        self.contents[section].bytes[offset as usize..][..4].copy_from_slice(&distance.to_le_bytes());
                        return false;
                    }
                    Target::Global(global) => is_referenced[global.index()] = true,
                    _ => {}
                }
                true
            });
            self.contents[section].relocations = relocations;
        }
        is_referenced
    }

    #[inline]
    fn refer_by_section(&self, relocation: &mut Relocation) {
        let kind = if relocation.kind == elf::R_X86_64_PLT32 { elf::R_X86_64_PC32 } else { relocation.kind };
        // An addend would lead the linker to another string of a merged section, or to none.
        if let Target::Global(global) = relocation.target
            && matches!(kind, elf::R_X86_64_PC32 | elf::R_X86_64_64)
            && let Some(place) = self.places[global.index()].filter(|place| place.is_local)
            && (!place.is_merged || kind == elf::R_X86_64_64 && relocation.addend == 0)
        {
            let addend = relocation.addend.wrapping_add(place.offset as i64);
            *relocation = Relocation { kind, addend, target: Target::Section(place.section), ..*relocation };
        }
    }
}
