//! Which section each definition goes to, and what the attributes of each section are.

use crate::ir::{Constant, Global, GlobalId, GlobalKind, Linkage, Module, Relocation, Variable};
use crate::x86_64::data::{self, Content};
use crate::x86_64::{Options, Unsupported};
use indexmap::IndexMap;
use object::elf::{self, SectionFlags, SectionType};
use rustc_hash::FxBuildHasher;

/// Above this size, contents cannot be reached from `%rip` (psABI 3.5.1).
const MAX_INITIALIZED_SIZE: u64 = 1 << 31;

/// `.text` is always there, and is the first section.
pub const TEXT: usize = 0;

/// The priority of a constructor that was given none.
const DEFAULT_PRIORITY: u16 = u16::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attributes {
    pub kind: SectionType,
    pub flags: SectionFlags,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Standard {
    Text,
    ReadOnly,
    /// Strings that the linker may merge.
    Strings,
    /// Read-only once the dynamic linker has filled in its addresses.
    Relocated,
    Data,
    Bss,
    ThreadData,
    ThreadBss,
}

impl Standard {
    fn describe(self) -> (&'static str, Attributes) {
        use elf::{SHF_ALLOC, SHF_EXECINSTR, SHF_MERGE, SHF_STRINGS, SHF_TLS, SHF_WRITE, SHT_NOBITS, SHT_PROGBITS};
        let (name, kind, flags) = match self {
            Standard::Text => (".text", SHT_PROGBITS, SHF_EXECINSTR),
            Standard::ReadOnly => (".rodata", SHT_PROGBITS, SHF_ALLOC),
            Standard::Strings => (".rodata.str1.1", SHT_PROGBITS, SHF_MERGE | SHF_STRINGS),
            Standard::Relocated => (".data.rel.ro", SHT_PROGBITS, SHF_WRITE),
            Standard::Data => (".data", SHT_PROGBITS, SHF_WRITE),
            Standard::Bss => (".bss", SHT_NOBITS, SHF_WRITE),
            Standard::ThreadData => (".tdata", SHT_PROGBITS, SHF_WRITE | SHF_TLS),
            Standard::ThreadBss => (".tbss", SHT_NOBITS, SHF_WRITE | SHF_TLS),
        };
        (name, Attributes { kind, flags: flags | SHF_ALLOC })
    }

    fn of(module: &Module, global: &Global, variable: &Variable, content: Content) -> Standard {
        let is_fixed = content != Content::Addresses || module.options.relocation == Relocation::Static;
        match (variable.thread_local.is_some(), variable.constant, content) {
            (true, _, Content::Zeros) => Standard::ThreadBss,
            (true, ..) => Standard::ThreadData,
            (_, true, _) if is_mergeable_string(module, global, variable) => Standard::Strings,
            (_, true, _) if is_fixed => Standard::ReadOnly,
            (_, true, _) => Standard::Relocated,
            (.., Content::Zeros) => Standard::Bss,
            _ => Standard::Data,
        }
    }
}

fn is_mergeable_string(module: &Module, global: &Global, variable: &Variable) -> bool {
    let Some(Constant::Data(ty, bytes)) = &variable.initializer else { return false };
    variable.unnamed_addr
        && global.section.is_none()
        && alignment(module, global) == 1
        && module.types.offset_of(*ty, 1) == 1
        && memchr::memchr(0, bytes).is_some_and(|end| end + 1 == bytes.len())
}

/// The kind of section that the gABI and linkers take a name to mean.
fn kind_named(name: &[u8]) -> SectionType {
    let kinds = [
        (".bss", elf::SHT_NOBITS),
        (".tbss", elf::SHT_NOBITS),
        (".note", elf::SHT_NOTE),
        (".init_array", elf::SHT_INIT_ARRAY),
        (".fini_array", elf::SHT_FINI_ARRAY),
        (".preinit_array", elf::SHT_PREINIT_ARRAY),
    ];
    let has_prefix = |prefix: &str| matches!(name.strip_prefix(prefix.as_bytes()), Some([] | [b'.', ..]));
    kinds.into_iter().find(|(prefix, _)| has_prefix(prefix)).map_or(elf::SHT_PROGBITS, |(_, kind)| kind)
}

pub fn alignment(module: &Module, global: &Global) -> u64 {
    match &global.kind {
        GlobalKind::Variable(variable) => global.align.unwrap_or(module.types.align(variable.ty)).bytes(),
        _ => global.align.map_or(16, |align| align.bytes().max(16)),
    }
}

/// Sections are known by their places in `list`.
pub struct Sections {
    pub list: IndexMap<Vec<u8>, Attributes, FxBuildHasher>,
    /// By global, for those that have contents in this object.
    homes: Vec<Option<u32>>,
    /// Each constructor and destructor, with the section that lists it.
    pub callbacks: Vec<(usize, GlobalId)>,
    pub unsupported: Vec<Unsupported>,
    function_sections: bool,
    /// By [`Standard`], for those that are in the list.
    standard: [Option<usize>; 8],
}

impl Sections {
    pub fn of(module: &Module, options: Options) -> Sections {
        let (list, callbacks, unsupported) = Default::default();
        let (homes, function_sections) = (vec![None; module.globals.len()], options.function_sections);
        let mut sections = Sections { list, homes, callbacks, unsupported, function_sections, standard: [None; 8] };
        sections.standard(Standard::Text, None);
        for &id in &module.emitted {
            sections.homes[id.index()] = sections.choose(module, &module[id], options).map(|home| home as u32);
        }
        for (name, callbacks) in [(".init_array", &module.constructors), (".fini_array", &module.destructors)] {
            for &(priority, function) in callbacks {
                let name = if priority == DEFAULT_PRIORITY { name.into() } else { format!("{name}.{priority:05}") };
                let attributes = Attributes { kind: kind_named(name.as_bytes()), ..Standard::Data.describe().1 };
                let section = sections.named(name.as_bytes(), attributes);
                sections.callbacks.push((section, function));
            }
        }
        sections
    }

    #[inline]
    pub fn holding(&self, global: GlobalId) -> Option<usize> {
        self.homes[global.index()].map(|home| home as usize)
    }

    /// The section for a function's constants and jump tables.
    pub fn for_literals(&mut self, function: &Global) -> usize {
        self.standard(Standard::ReadOnly, self.function_sections.then_some(&function.name))
    }

    fn choose(&mut self, module: &Module, global: &Global, options: Options) -> Option<usize> {
        // Assembly text has no way to write these.
        if global.name.iter().any(|&byte| matches!(byte, 0 | b'\n')) || global.name.is_empty() {
            self.refuse(global, "a symbol name that is empty or has a line break or a null character");
        }
        if !global.is_definition() || matches!(global.linkage, Linkage::AvailableExternally | Linkage::Common) {
            return None;
        }
        let (standard, content, is_apart) = match &global.kind {
            GlobalKind::Alias(_) => return None,
            GlobalKind::Function(_) => (Standard::Text, Content::Bytes, options.function_sections),
            GlobalKind::Variable(variable) => {
                let content = data::content(&module.types, variable.initializer.as_ref()?);
                let standard = Standard::of(module, global, variable, content);
                (standard, content, options.data_sections && standard != Standard::Strings)
            }
        };
        let section = match &global.section {
            Some(name) => self.named(name, Attributes { kind: kind_named(name), ..standard.describe().1 }),
            None => self.standard(standard, is_apart.then_some(&global.name)),
        };
        let size = global.as_variable().map_or(0, |variable| module.types.size(variable.ty));
        let problem = match self.list[section].kind {
            _ if content == Content::Inexpressible => "this arithmetic on addresses in an initializer",
            _ if global.section.as_ref().is_some_and(|name| name.contains(&0)) => "a null character in a section name",
            elf::SHT_NOBITS if content != Content::Zeros => "putting contents in a section that holds only zeros",
            kind if kind != elf::SHT_NOBITS && size >= MAX_INITIALIZED_SIZE => "an initialized object of 2 GiB or more",
            _ => return Some(section),
        };
        self.refuse(global, problem);
        None
    }

    fn refuse(&mut self, global: &Global, what: &str) {
        self.unsupported.push(Unsupported { span: global.span, what: what.into() });
    }

    /// A standard section, or one like it for a single symbol.
    fn standard(&mut self, standard: Standard, owner: Option<&[u8]>) -> usize {
        let (name, attributes) = standard.describe();
        if let Some(owner) = owner {
            return self.named(&[name.as_bytes(), b".", owner].concat(), attributes);
        }
        let section = self.standard[standard as usize].unwrap_or_else(|| self.named(name.as_bytes(), attributes));
        *self.standard[standard as usize].insert(section)
    }

    /// A section allows whatever any of its contents need.
    pub fn named(&mut self, name: &[u8], attributes: Attributes) -> usize {
        let Some((index, _, known)) = self.list.get_full_mut(name) else {
            return self.list.insert_full(name.to_vec(), attributes).0;
        };
        known.flags |= attributes.flags;
        index
    }
}
