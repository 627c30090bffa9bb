//! A module as text for GNU `as`.

use super::sections::{Attributes, Sections, TEXT, alignment};
use crate::ir::{Constant, Derived, GlobalId, GlobalKind, Linkage, Module, Ty, Variable, Visibility};
use crate::source::{SourceMap, Span};
use crate::x86_64::assembler::{Assembler, Printer};
use crate::x86_64::data::{self, Anchor, Piece, Sum};
use crate::x86_64::functions::{self, Compiler};
use crate::x86_64::plan::GlobalFacts;
use crate::x86_64::{Line, Options, Pieces, Unsupported, dwarf};
use object::elf;

/// How many bytes of data go on one line.
const LINE_BYTES: usize = 64;

const PIECE_BYTES: usize = 64 << 10;

/// `as` acts on these even inside the quotes around a symbol's name.
const UNQUOTABLE: &[u8] = b"\"\\,;@";

/// A function as text, without the directives that choose its sections.
struct Listing<'a> {
    id: GlobalId,
    code: Vec<u8>,
    literals: Vec<u8>,
    debug: Option<dwarf::Function<'a>>,
}

struct Writer<'a> {
    module: &'a Module,
    /// What has been written before the text that `out` holds.
    pieces: Pieces,
    out: Printer<'a>,
    sections: Sections,
    current: Option<usize>,
}

pub fn write(module: &Module, sources: &SourceMap, options: Options) -> Result<Pieces, Vec<Unsupported>> {
    let (unit, globals) = (dwarf::Unit::new(module, sources, true), GlobalFacts::of_all(module));
    let (out, sections) = (Printer::new(module, None), Sections::of(module, options));
    let mut writer = Writer { module, pieces: Vec::new(), out, sections, current: None };
    writer.heading(unit.as_ref());
    let mut describer = unit.as_ref().map(dwarf::Writer::new);
    let mut unsupported = functions::for_each(
        module,
        || compiler(module, &globals, sources, options),
        |compiler, id| list(compiler, id, unit.as_ref()),
        |mut listing| {
            writer.function(&mut listing);
            describer.iter_mut().zip(&listing.debug).for_each(|(describer, debug)| describer.function(debug));
        },
    );
    for &id in &module.emitted {
        writer.other_global(id);
        writer.set_aside_if_long();
    }
    writer.callbacks();
    describer.into_iter().flat_map(dwarf::Writer::finish).for_each(|section| writer.debug_section(&section));
    writer.out.text("\t.section\t.note.GNU-stack,\"\",@progbits\n");
    unsupported.append(&mut writer.sections.unsupported);
    for global in module.emitted.iter().map(|&id| &module[id]) {
        if let Some(&byte) = global.name.iter().find(|byte| UNQUOTABLE.contains(byte)) {
            let what = format!("writing a symbol name with '{}' as assembly text", char::from(byte));
            unsupported.push(Unsupported { span: global.span, what });
        }
    }
    writer.pieces.push(writer.out.take());
    if unsupported.is_empty() { Ok(writer.pieces) } else { Err(unsupported) }
}

/// The code of one function, line by line.
pub fn list_function(module: &Module, sources: &SourceMap, id: GlobalId, options: Options) -> Vec<Line> {
    let globals = GlobalFacts::of_all(module);
    let mut compiler = compiler(module, &globals, sources, options);
    compiler.assembler.text().origins = Some(Vec::new());
    let code = list(&mut compiler, id, None).code;
    let mut origins = compiler.assembler.text().origins.take().into_iter().flatten().peekable();
    let (mut offset, mut span) = (0, Span::NONE);
    let line = |text: &[u8]| {
        while let Some(origin) = origins.next_if(|origin| origin.0 <= offset) {
            span = origin.1;
        }
        offset += text.len();
        Line { text: String::from_utf8_lossy(text.trim_ascii_end()).into(), span }
    };
    code.split_inclusive(|&byte| byte == b'\n').map(line).collect()
}

fn compiler<'a>(
    module: &'a Module,
    globals: &'a [GlobalFacts],
    sources: &'a SourceMap,
    options: Options,
) -> Compiler<'a> {
    let printer = Printer::new(module, options.source_comments.then_some(sources));
    Compiler::new(module, globals, options, Assembler::new(Some(printer)))
}

fn list<'a>(compiler: &mut Compiler<'a>, id: GlobalId, unit: Option<&'a dwarf::Unit<'a>>) -> Listing<'a> {
    compiler.assembler.text().global(id).text(":\n\t.cfi_startproc\n");
    let debug = compiler.compile(id, unit);
    let code = compiler.assembler.text().text("\t.cfi_endproc\n").take();
    compiler.assembler.print_literals();
    Listing { id, code, literals: compiler.assembler.text().take(), debug }
}

impl Writer<'_> {
    fn heading(&mut self, unit: Option<&dwarf::Unit>) {
        self.out.text("\t.file\t").string(&super::file_name(self.module)).text("\n\t.text\n");
        for (number, name) in unit.into_iter().flat_map(dwarf::Unit::file_directives) {
            self.out.text("\t.file\t").number(number).text(" ").string(name).text("\n");
        }
        for statement in &self.module.assembly {
            self.out.bytes(statement).text("\n");
        }
        // The user's assembly may have left another section open.
        self.current = self.module.assembly.is_empty().then_some(TEXT);
    }

    /// Keeps the buffer small enough to stay in the cache.
    fn set_aside_if_long(&mut self) {
        if self.out.out.len() >= PIECE_BYTES {
            self.pieces.push(self.out.take());
        }
    }

    fn enter(&mut self, section: usize) {
        if self.current.replace(section) == Some(section) {
            return;
        }
        let Some((name, &Attributes { kind, flags })) = self.sections.list.get_index(section) else { return };
        if name.iter().all(|&byte| byte.is_ascii_alphanumeric() || b"._".contains(&byte)) && !name.is_empty() {
            self.out.text("\t.section\t").bytes(name).text(",\"");
        } else {
            self.out.text("\t.section\t").string(name).text(",\"");
        }
        let letters = [
            (elf::SHF_ALLOC, "a"),
            (elf::SHF_WRITE, "w"),
            (elf::SHF_EXECINSTR, "x"),
            (elf::SHF_STRINGS, "MS"),
            (elf::SHF_TLS, "T"),
        ];
        letters.into_iter().filter(|&(flag, _)| flags.contains(flag)).for_each(|(_, letter)| _ = self.out.text(letter));
        self.out.text("\",@").text(match kind {
            elf::SHT_NOBITS => "nobits",
            elf::SHT_NOTE => "note",
            elf::SHT_INIT_ARRAY => "init_array",
            elf::SHT_FINI_ARRAY => "fini_array",
            elf::SHT_PREINIT_ARRAY => "preinit_array",
            _ => "progbits",
        });
        self.out.text(if flags.contains(elf::SHF_STRINGS) { ",1\n" } else { "\n" });
    }

    fn directive(&mut self, name: &str, id: GlobalId, rest: &str) {
        self.out.text("\t").text(name).text("\t").global(id).text(rest).text("\n");
    }

    /// Says who can see a symbol.
    fn expose(&mut self, id: GlobalId) {
        let global = &self.module[id];
        match global.linkage {
            Linkage::External if global.is_definition() => self.directive(".globl", id, ""),
            Linkage::Weak | Linkage::ExternWeak => self.directive(".weak", id, ""),
            _ => {}
        }
        match global.visibility {
            Visibility::Hidden => self.directive(".hidden", id, ""),
            Visibility::Protected => self.directive(".protected", id, ""),
            Visibility::Default => {}
        }
    }

    fn begin_definition(&mut self, id: GlobalId, section: usize, kind: &str) {
        self.enter(section);
        self.expose(id);
        if self.module[id].linkage != Linkage::Private {
            self.directive(".type", id, kind);
        }
        let align = alignment(self.module, &self.module[id]);
        if align > 1 {
            self.out.text("\t.p2align\t").number(align.ilog2()).text("\n");
        }
    }

    fn function(&mut self, listing: &mut Listing) {
        let Some(section) = self.sections.holding(listing.id) else { return };
        self.out.text("\n");
        self.begin_definition(listing.id, section, ",@function");
        self.pieces.extend([self.out.take(), std::mem::take(&mut listing.code)]);
        self.out.text("\t.size\t").global(listing.id).text(", .-").global(listing.id).text("\n");
        if !listing.literals.is_empty() {
            let section = self.sections.for_literals(&self.module[listing.id]);
            self.enter(section);
            self.out.text("\t.p2align\t4\n").bytes(&listing.literals);
        }
    }

    /// Anything but the definition of a function.
    fn other_global(&mut self, id: GlobalId) {
        let global = &self.module[id];
        match (&global.kind, self.sections.holding(id)) {
            (GlobalKind::Variable(variable), Some(section)) => self.variable(id, section, variable),
            (GlobalKind::Function(_), Some(_)) => {}
            (&GlobalKind::Alias(target), _) => {
                self.expose(id);
                self.out.text("\t.set\t").global(id).text(", ").global(target).text("\n");
            }
            (GlobalKind::Variable(variable), None) if global.linkage == Linkage::Common => {
                self.expose(id);
                let (size, align) = (self.module.types.size(variable.ty).max(1), alignment(self.module, global));
                self.directive(".comm", id, &format!(",{size},{align}"));
            }
            _ => self.expose(id),
        }
    }

    fn variable(&mut self, id: GlobalId, section: usize, variable: &Variable) {
        let (types, mut reached) = (&self.module.types, 0);
        let size = types.size(variable.ty);
        self.begin_definition(id, section, ",@object");
        self.out.global(id).text(":\n");
        let unit = self.unit_of(variable.ty);
        let has_contents = self.sections.list[section].kind != elf::SHT_NOBITS;
        let initializer = variable.initializer.as_ref().filter(|_| has_contents);
        data::for_each_piece(types, initializer.unwrap_or(&Constant::Zero(variable.ty)), 0, &mut |offset, piece| {
            self.set_aside_if_long();
            self.zeros(offset - reached);
            reached = offset
                + match piece {
                    Piece::Bytes(bytes) => self.data(bytes, unit),
                    Piece::Reference(sum, size) => self.reference(sum.unwrap_or_default(), size),
                };
        });
        // Distinct objects have distinct addresses, even if they are empty.
        self.zeros(size.max(1) - reached);
        if self.module[id].linkage != Linkage::Private {
            self.out.text("\t.size\t").global(id).text(", ").number(size as i64).text("\n");
        }
    }

    /// The size of the elements, if this is an array of scalars.
    fn unit_of(&self, ty: Ty) -> Option<usize> {
        let &Derived::Array { element, .. } = self.module.types.derived(ty)? else { return None };
        if element.is_derived() { self.unit_of(element) } else { Some(self.module.types.size(element) as usize) }
    }

    fn zeros(&mut self, count: u64) {
        if count != 0 {
            self.out.text("\t.zero\t").number(count as i64).text("\n");
        }
    }

    /// Writes bytes as the numbers or the string that they most likely are. Returns how many they were.
    fn data(&mut self, bytes: &[u8], unit: Option<usize>) -> u64 {
        match unit.unwrap_or(bytes.len()) {
            unit @ (2 | 4 | 8) if bytes.len().is_multiple_of(unit) => {
                bytes.chunks(unit).for_each(|n| self.out.integer(n))
            }
            _ if bytes.len() == 1 => self.out.integer(bytes),
            _ => bytes.chunks(LINE_BYTES).for_each(|line| {
                let (directive, text) =
                    line.strip_suffix(b"\0").map_or(("\t.ascii\t", line), |text| ("\t.asciz\t", text));
                self.out.text(directive).string(text).text("\n");
            }),
        }
        bytes.len() as u64
    }

    fn reference(&mut self, sum: Sum, size: u64) -> u64 {
        self.out.data_directive(size);
        for (sign, anchor) in [("", sum.added), ("-", sum.subtracted)] {
            match anchor {
                Some(Anchor::Global(global)) => self.out.text(sign).global(global),
                Some(Anchor::Block(function, block)) => self.out.text(sign).block_address(function, block),
                None => continue,
            };
        }
        self.out.addend(sum.number).text("\n");
        size
    }

    fn callbacks(&mut self) {
        for (section, function) in std::mem::take(&mut self.sections.callbacks) {
            self.enter(section);
            self.out.text("\t.p2align\t3\n\t.quad\t").global(function).text("\n");
        }
    }

    fn debug_section(&mut self, section: &dwarf::Section) {
        self.out.text("\t.section\t").text(section.name).text(",\"\",@progbits\n.L").text(section.name).text(":\n");
        let mut reached = 0;
        for &dwarf::Relocation { offset, size, addend, target } in &section.relocations {
            self.data(&section.bytes[reached..offset], Some(1));
            reached = offset + usize::from(size);
            self.out.data_directive(size.into());
            match target {
                dwarf::Target::Mark(function, mark) => self.out.mark_name(function, mark),
                dwarf::Target::Global(global) => self.out.global(global),
                dwarf::Target::ThreadOffset(global) => self.out.global(global).text("@dtpoff"),
                dwarf::Target::Section(name) => self.out.text(".L").text(name),
            };
            self.out.addend(addend).text("\n");
            self.set_aside_if_long();
        }
        self.data(&section.bytes[reached..], Some(1));
    }
}
