//! Writes the file: its header, the sections, their relocations, the symbols, and the table of sections.

use super::symbols::{Symbols, add_name};
use super::{Contents, Object};
use crate::x86_64::output::sections::TEXT;
use object::write::elf::{Encoder, FileHeader, FileHeaderLayout, Rel, SectionHeader};
use object::{LittleEndian, elf};
use std::sync::LazyLock;

pub static ENCODER: LazyLock<Encoder<LittleEndian>> =
    LazyLock::new(|| Encoder::new(LittleEndian, true, elf::EM_X86_64));

/// The linker copies each section, so its place in the file needs no more alignment than this.
const FILE_ALIGN: usize = 16;

struct File {
    bytes: Vec<u8>,
    /// All but the null one, so each section's number is its place here plus one.
    headers: Vec<SectionHeader>,
    names: Vec<u8>,
}

impl File {
    /// Adds a section whose contents are what `write` appends, and returns its number.
    fn section(&mut self, name: &[&[u8]], header: SectionHeader, write: impl FnOnce(&mut File)) -> u32 {
        let (sh_name, start) = (add_name(&mut self.names, name), self.align());
        write(self);
        let sh_size = header.sh_size.max(self.bytes.len() as u64 - start);
        self.headers.push(SectionHeader { sh_name, sh_offset: start, sh_size, ..header });
        self.headers.len() as u32
    }

    fn align(&mut self) -> u64 {
        self.bytes.resize(self.bytes.len().next_multiple_of(FILE_ALIGN), 0);
        self.bytes.len() as u64
    }

    /// Returns the number of the symbol table.
    fn symbols(&mut self, symbols: &Symbols) -> u32 {
        let names =
            self.section(&[b".strtab"], ENCODER.strtab_section_header(), |file| file.bytes.extend(&symbols.names));
        let header = ENCODER.symtab_section_header(names, symbols.local_count);
        let table = self.section(&[b".symtab"], header, |file| file.bytes.extend(&symbols.table));
        if !symbols.large_indices.is_empty() {
            let mut indices = vec![[0; 4]; symbols.count as usize];
            symbols.large_indices.iter().for_each(|&(symbol, index)| indices[symbol as usize] = index.to_le_bytes());
            let header = ENCODER.symtab_shndx_section_header(table);
            self.section(&[b".symtab_shndx"], header, |file| file.bytes.extend(indices.as_flattened()));
        }
        table
    }

    fn finish(mut self) -> Vec<u8> {
        let shstrtab_index =
            self.section(&[b".shstrtab"], ENCODER.strtab_section_header(), |file| file.bytes.extend(&file.names));
        let section_num = self.headers.len() as u32 + 1;
        let layout = FileHeaderLayout { e_shoff: self.align(), section_num, shstrtab_index, ..Default::default() };
        ENCODER.null_section_header(&mut self.bytes, &layout);
        self.headers.iter().for_each(|header| ENCODER.section_header(&mut self.bytes, header));
        let (mut start, header) =
            (Vec::new(), FileHeader { e_type: elf::ET_REL, e_machine: elf::EM_X86_64, ..Default::default() });
        ENCODER.file_header(&mut start, &header, &layout).expect("the header is for the encoder's machine");
        self.bytes[..start.len()].copy_from_slice(&start);
        self.bytes
    }
}

impl Object<'_> {
    pub(super) fn finish(mut self) -> Vec<u8> {
        self.contents.resize_with(self.sections.list.len(), Contents::default);
        let symbols = self.symbols();
        let room = |contents: &Contents| contents.bytes.len() + 24 * contents.relocations.len() + 256;
        let total =
            self.contents.iter().map(room).sum::<usize>() + 2 * symbols.table.len() + symbols.names.len() + 1024;
        // The code is most of the file, and fresh memory is dear, so its buffer becomes the file's.
        let mut bytes = std::mem::take(&mut self.contents[TEXT].bytes);
        bytes.reserve(total - bytes.len());
        bytes.splice(..0, std::iter::repeat_n(0, ENCODER.file_header_size() as usize));
        let mut file = File { bytes, headers: Vec::new(), names: vec![0] };
        for ((name, attributes), contents) in self.sections.list.iter().zip(&self.contents) {
            let header = SectionHeader {
                sh_type: attributes.kind,
                sh_flags: attributes.flags,
                sh_size: contents.size,
                sh_addralign: contents.align.max(1),
                sh_entsize: attributes.flags.contains(elf::SHF_STRINGS).into(),
                ..SectionHeader::default()
            };
            file.section(&[name], header, |file| file.bytes.extend(&contents.bytes));
        }
        file.headers[TEXT].sh_offset = ENCODER.file_header_size();
        let sh_link = file.symbols(&symbols);
        let encoder = *ENCODER;
        let relocated = self.sections.list.keys().zip(&self.contents).zip(1..);
        for ((name, contents), sh_info) in relocated.filter(|((_, contents), _)| !contents.relocations.is_empty()) {
            file.section(
                &[b".rela", name],
                SectionHeader { sh_link, sh_info, ..encoder.relocation_section_header(true) },
                |file| {
                    for relocation in &contents.relocations {
                        let (r_offset, r_sym) = (relocation.offset, symbols.number(relocation.target));
                        let entry = Rel { r_offset, r_sym, r_type: relocation.kind, r_addend: relocation.addend };
                        encoder.relocation(&mut file.bytes, true, &entry);
                    }
                },
            );
        }
        file.finish()
    }
}
