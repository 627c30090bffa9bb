//! Writes the file: its header, the sections, their relocations, the symbols, and the table of sections.

use super::symbols::{Symbols, add_name};
use super::{Contents, Object, Relocation};
use crate::x86_64::Pieces;
use object::write::elf::{Encoder, FileHeader, FileHeaderLayout, Rel, SectionHeader};
use object::{LittleEndian, elf};
use std::mem::take;
use std::sync::LazyLock;

pub static ENCODER: LazyLock<Encoder<LittleEndian>> =
    LazyLock::new(|| Encoder::new(LittleEndian, true, elf::EM_X86_64));

/// The linker copies each section, so its place in the file needs no more alignment than this.
const FILE_ALIGN: u64 = 16;

struct File {
    /// The first is for the file's header.
    pieces: Pieces,
    size: u64,
    /// All but the null one, so each section's number is its place here plus one.
    headers: Vec<SectionHeader>,
    names: Vec<u8>,
}

impl File {
    fn new() -> File {
        File { pieces: vec![Vec::new()], size: ENCODER.file_header_size(), headers: Vec::new(), names: vec![0] }
    }

    /// Returns where the bytes start.
    fn append(&mut self, bytes: Vec<u8>) -> u64 {
        let start = self.size.next_multiple_of(FILE_ALIGN);
        let padding = vec![0; (start - self.size) as usize];
        self.size = start + bytes.len() as u64;
        self.pieces.extend([padding, bytes]);
        start
    }

    /// Returns the section's number.
    fn section(&mut self, name: &[&[u8]], header: SectionHeader, bytes: Vec<u8>) -> u32 {
        let sh_name = add_name(&mut self.names, name);
        self.named_section(SectionHeader { sh_name, ..header }, bytes)
    }

    fn named_section(&mut self, header: SectionHeader, bytes: Vec<u8>) -> u32 {
        let (sh_size, sh_offset) = (header.sh_size.max(bytes.len() as u64), self.append(bytes));
        self.headers.push(SectionHeader { sh_offset, sh_size, ..header });
        self.headers.len() as u32
    }

    /// Returns the number of the symbol table.
    fn symbols(&mut self, symbols: &mut Symbols) -> u32 {
        let names = self.section(&[b".strtab"], ENCODER.strtab_section_header(), take(&mut symbols.names));
        let header = ENCODER.symtab_section_header(names, symbols.local_count);
        let table = self.section(&[b".symtab"], header, take(&mut symbols.table));
        if !symbols.large_indices.is_empty() {
            let mut indices = vec![[0; 4]; symbols.count as usize];
            symbols.large_indices.iter().for_each(|&(symbol, index)| indices[symbol as usize] = index.to_le_bytes());
            self.section(&[b".symtab_shndx"], ENCODER.symtab_shndx_section_header(table), indices.into_flattened());
        }
        table
    }

    fn finish(mut self) -> Pieces {
        let (sh_name, names) = (add_name(&mut self.names, &[b".shstrtab"]), take(&mut self.names));
        let shstrtab_index = self.named_section(SectionHeader { sh_name, ..ENCODER.strtab_section_header() }, names);
        let (e_shoff, section_num) = (self.append(Vec::new()), self.headers.len() as u32 + 1);
        let (layout, mut table) =
            (FileHeaderLayout { e_shoff, section_num, shstrtab_index, ..Default::default() }, Vec::new());
        ENCODER.null_section_header(&mut table, &layout);
        self.headers.iter().for_each(|header| ENCODER.section_header(&mut table, header));
        self.pieces.push(table);
        let header = FileHeader { e_type: elf::ET_REL, e_machine: elf::EM_X86_64, ..Default::default() };
        ENCODER.file_header(&mut self.pieces[0], &header, &layout).expect("the header is for the encoder's machine");
        self.pieces
    }
}

fn encode_relocations(relocations: &[Relocation], symbols: &Symbols) -> Vec<u8> {
    let encoder = *ENCODER;
    let mut bytes = Vec::with_capacity(encoder.rel_size(true) as usize * relocations.len());
    for &Relocation { offset, addend, kind, target } in relocations {
        let entry = Rel { r_offset: offset, r_sym: symbols.number(target), r_type: kind, r_addend: addend };
        encoder.relocation(&mut bytes, true, &entry);
    }
    bytes
}

impl Object<'_> {
    pub(super) fn finish(mut self) -> Pieces {
        self.contents.resize_with(self.sections.list.len(), Contents::default);
        let (mut symbols, mut file) = (self.symbols(), File::new());
        for ((name, attributes), contents) in self.sections.list.iter().zip(&mut self.contents) {
            let header = SectionHeader {
                sh_type: attributes.kind,
                sh_flags: attributes.flags,
                sh_size: contents.size,
                sh_addralign: contents.align.max(1),
                sh_entsize: attributes.flags.contains(elf::SHF_STRINGS).into(),
                ..SectionHeader::default()
            };
            file.section(&[name], header, take(&mut contents.bytes));
        }
        let sh_link = file.symbols(&mut symbols);
        let relocated = self.sections.list.keys().zip(&self.contents).zip(1..);
        for ((name, contents), sh_info) in relocated.filter(|((_, contents), _)| !contents.relocations.is_empty()) {
            let header = SectionHeader { sh_link, sh_info, ..ENCODER.relocation_section_header(true) };
            file.section(&[b".rela", name], header, encode_relocations(&contents.relocations, &symbols));
        }
        file.finish()
    }
}
