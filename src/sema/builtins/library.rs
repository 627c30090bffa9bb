//! The functions of `library.txt`. A line is read only when a program names its function, so the rest cost nothing.

use memchr::memmem;

use super::operations::operation;
use crate::diagnostics::registry::Semantic;
use crate::lexer::literal::Encoding;
use crate::sema::checker::Checker;
use crate::sema::{Flags, Format, FormatFamily, Global, GlobalId, Linkage};
use crate::source::{Span, Symbol};
use crate::target::{Standard, Target};
use crate::types::{Qualifiers, SignatureForm, Type};

const TABLE: &str = include_str!("library.txt");

const HASHES: usize = 1 << 13;

/// A bit for the [`hash`] of each name in the table, so that the table is not searched for most other names.
static LISTED: [u64; HASHES / 64] = {
    let (text, mut listed, mut start, mut at) = (TABLE.as_bytes(), [0; HASHES / 64], 0, 0);
    while at < text.len() {
        if text[at] == b' ' {
            start = at + 1;
        } else if text[at] == b'(' {
            let bit = hash(text.split_at(at).0.split_at(start).1);
            listed[bit / 64] |= 1 << (bit % 64);
        }
        at += 1;
    }
    listed
};

const fn hash(mut name: &[u8]) -> usize {
    let mut hash = 0_usize;
    while let [byte, rest @ ..] = name {
        (hash, name) = (hash.wrapping_mul(33).wrapping_add(*byte as usize), rest);
    }
    hash % HASHES
}

/// The endings that pick one function from a family, each with the placeholder it fills and the type it means.
const VARIANTS: [(&str, &str, Type); 9] = [
    ("f", "real", Type::FLOAT),
    ("l", "real", Type::LONG_DOUBLE),
    ("l", "word", Type::LONG),
    ("ll", "word", Type::LONG_LONG),
    ("8", "bits", Type::UNSIGNED_CHAR),
    ("16", "bits", Type::UNSIGNED_SHORT),
    ("32", "bits", Type::UNSIGNED_INT),
    ("64", "bits", Type::UNSIGNED_LONG),
    ("f128", "real", Type::FLOAT128),
];

/// One line of the table.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prototype {
    header: &'static str,
    result: &'static str,
    name: &'static str,
    parameters: &'static str,
    attributes: &'static str,
    /// What the placeholder stands for.
    variant: Option<Type>,
}

impl Prototype {
    fn find(name: &str) -> Option<Prototype> {
        let bit = hash(name.as_bytes());
        if LISTED[bit / 64] >> (bit % 64) & 1 == 0 {
            return None;
        }
        let is_whole_name = |&at: &usize| TABLE[..at].ends_with(' ') && TABLE[at + name.len()..].starts_with('(');
        let at = memmem::find_iter(TABLE.as_bytes(), name).find(is_whole_name)?;
        let (before, after) = TABLE.split_at(at);
        let (name, after) = after.lines().next()?.split_once('(')?;
        let (parameters, attributes) = after.split_once(')')?;
        let header = before[before.rfind('<')? + 1..].split_once('>')?.0;
        Some(Prototype {
            header,
            result: before.rsplit_once('\n')?.1.trim_end(),
            name,
            parameters,
            attributes,
            variant: None,
        })
    }

    /// Whether a type in it is the placeholder, or one made from it.
    fn uses(&self, placeholder: &str) -> bool {
        let uses = |text: &str| text.contains(placeholder) || placeholder == "real" && text.contains("complex");
        uses(self.result) || uses(self.parameters)
    }

    fn has(&self, attribute: &str) -> bool {
        self.attributes.split(' ').any(|word| word == attribute)
    }

    /// Whether the C library defines it.
    fn is_in_library(&self) -> bool {
        !matches!(self.header, "builtin" | "bare") && self.name != "alloca"
    }

    fn format(&self) -> Option<Format> {
        let family =
            if self.has("printf") { FormatFamily::Printf } else { self.has("scanf").then_some(FormatFamily::Scanf)? };
        let string = self.parameters.matches(',').count() as u16 - 1;
        Some(Format { family, string, first_argument: self.parameters.ends_with("...").then_some(string + 1) })
    }
}

pub(super) fn lookup(name: &[u8], target: Target) -> Option<Prototype> {
    let name = std::str::from_utf8(name).ok()?;
    let (name, is_prefixed) = name.strip_prefix("__builtin_").map_or((name, false), |name| (name, true));
    // In `saddl_overflow` the ending is that of the first word.
    let (stem, tail) = name.split_at(name.strip_suffix("_overflow").unwrap_or(name).len());
    let variant = |&(ending, placeholder, ty): &(&str, &str, Type)| {
        let family = Prototype::find(&[stem.strip_suffix(ending).filter(|stem| !stem.is_empty())?, tail].concat())?;
        (family.uses(placeholder) && (is_prefixed || ty != Type::FLOAT128))
            .then_some(Prototype { variant: Some(ty), ..family })
    };
    let exact = Prototype::find(name).filter(|prototype| !prototype.uses("bits") && !name.is_empty());
    let prototype = exact.or_else(|| VARIANTS.iter().find_map(variant))?;
    let is_available = match prototype.header {
        "builtin" | "prefixed" => is_prefixed && (target == Target::X86_64 || !name.starts_with("ia32_")),
        "bare" => !is_prefixed,
        _ => true,
    };
    is_available.then_some(prototype)
}

/// The symbol behind `__builtin_name`. It is `name`, but for what the compiler's support library defines.
fn library_symbol(name: &[u8], target: Target) -> &[u8] {
    match name {
        b"powif" => b"__powisf2",
        b"powi" => b"__powidf2",
        b"powil" if target.long_double_is_x87() => b"__powixf2",
        b"powil" | b"powif128" => b"__powitf2",
        _ => name,
    }
}

impl Checker<'_, '_> {
    /// The line for `name`, if the dialect lets the compiler assume what that name means.
    fn known_prototype(&self, name: Symbol) -> Option<Prototype> {
        let (text, dialect) = (self.spellings.bytes(name), &self.unit.dialect);
        let is_allowed =
            |prototype: &Prototype| dialect.builtins && !dialect.freestanding && (dialect.gnu || !prototype.has("gnu"));
        lookup(text, dialect.target).filter(|prototype| text.starts_with(b"__") || is_allowed(prototype))
    }

    /// Declares a builtin, or a library function that is used without its header.
    #[inline(never)]
    pub(in crate::sema) fn declare_library_function(&mut self, name: Symbol, span: Span) -> Option<GlobalId> {
        let text = self.spellings.bytes(name);
        if let Some(id) = self.scopes.linked(name) {
            return Some(id).filter(|&id| {
                self.unit[id].is(Flags::IMPLICIT) && (text.starts_with(b"__") || self.unit[id].is(Flags::LIBRARY))
            });
        }
        let prototype = self.known_prototype(name)?;
        let ty = self.prototype_type(&prototype, Type::VOID_POINTER);
        let flags = Flags::FUNCTION | Flags::IMPLICIT | Flags::REFERENCED;
        let id = self.unit.add_global(Global::new(name, span, ty, Linkage::External, flags));
        self.scopes.link(name, id);
        self.adopt_prototype(id, &prototype);
        if let Some(plain) = text.strip_prefix(b"__builtin_") {
            self.unit[id].attributes_mut().asm_label =
                Some(self.symbol_name(library_symbol(plain, self.types().target)));
        } else if prototype.header != "bare" {
            let (name, ty) = (self.text(name), self.show(ty));
            let kind = match self.is_at_least(Standard::C99) {
                true => Semantic::UndeclaredLibraryFunction { name: name.clone(), ty },
                false => Semantic::ImplicitLibraryFunctionInC89 { name: name.clone(), ty },
            };
            self.report(span, kind).suggest_header(&name);
        }
        Some(id)
    }

    /// Gives a function that the program declared what is known of the library function of that name.
    #[inline(never)]
    pub(in crate::sema) fn recognize_library_function(&mut self, id: GlobalId) {
        let Global { name, span, ty, linkage: Linkage::External, .. } = self.unit[id] else { return };
        // 7.13.1.1: the C library leaves it to the compiler to know these.
        if matches!(
            self.spellings.bytes(name),
            b"setjmp" | b"_setjmp" | b"sigsetjmp" | b"__sigsetjmp" | b"savectx" | b"vfork" | b"getcontext"
        ) {
            self.unit[id].flags |= Flags::RETURNS_TWICE;
        }
        let Some(prototype) = self.known_prototype(name) else { return };
        let expected = self.prototype_type(&prototype, Type::ERROR);
        let known = self.prototype_type(&prototype, Type::VOID_POINTER);
        let types = self.types();
        let lacks_prototype = types.signature(ty).is_some_and(|signature| signature.form == SignatureForm::Unspecified);
        let has_same_result =
            types.signature(ty).zip(types.signature(known)).is_some_and(|(a, b)| types.compatible(a.result, b.result));
        if lacks_prototype && has_same_result {
            self.unit[id].ty = known;
        } else if !types.compatible(ty, expected) {
            let note = format!("'{}' is a builtin with type {}", self.text(name), self.show(known));
            self.report(span, Semantic::IncompatibleLibraryRedeclaration { name: self.text(name) })
                .note(Span::NONE, note);
            return;
        }
        self.adopt_prototype(id, &prototype);
    }

    fn adopt_prototype(&mut self, id: GlobalId, prototype: &Prototype) {
        let global = &mut self.unit[id];
        global.builtin = operation(prototype.name);
        global.flags.set(Flags::LIBRARY, prototype.is_in_library());
        for (attribute, flag) in [("noreturn", Flags::NORETURN), ("const", Flags::CONST), ("pure", Flags::PURE)] {
            global.flags |= if prototype.has(attribute) { flag } else { Flags::empty() };
        }
        if let Some(format) = prototype.format() {
            global.attributes_mut().format.get_or_insert(format);
        }
    }

    /// `opaque` is the type to take for `any*`.
    fn prototype_type(&mut self, prototype: &Prototype, opaque: Type) -> Type {
        let mut named = |text| if text == "any*" { opaque } else { self.named_type(text, prototype.variant) };
        let result = named(prototype.result);
        let listed = prototype.parameters.split(", ").filter(|text| !matches!(*text, "" | "..."));
        let parameters: Vec<Type> = listed.map(named).collect();
        let form =
            if prototype.parameters.ends_with("...") { SignatureForm::Variadic } else { SignatureForm::Prototype };
        self.unit.types.function(result, &parameters, form)
    }

    fn named_type(&mut self, text: &str, variant: Option<Type>) -> Type {
        if let Some(pointee) = text.strip_suffix('*') {
            let pointee = self.named_type(pointee, variant);
            return self.unit.types.pointer_to(pointee);
        }
        match text.split_once(' ') {
            Some(("const", rest)) => return self.named_type(rest, variant).with(Qualifiers::CONST),
            Some(("volatile", rest)) => return self.named_type(rest, variant).with(Qualifiers::VOLATILE),
            _ => {}
        }
        match (text, variant) {
            ("real" | "word" | "bits", Some(variant)) => variant,
            ("complex", _) => self.unit.types.complex_of(variant.unwrap_or(Type::DOUBLE)),
            ("size_t" | "unsigned long", _) | ("uword", Some(Type::LONG)) => Type::UNSIGNED_LONG,
            ("unsigned long long", _) | ("uword", Some(Type::LONG_LONG)) => Type::UNSIGNED_LONG_LONG,
            ("unsigned" | "uword", _) => Type::UNSIGNED_INT,
            ("int" | "word", _) => Type::INT,
            ("double" | "real", _) => Type::DOUBLE,
            ("void", _) => Type::VOID,
            ("bool", _) => Type::BOOL,
            ("char", _) => Type::CHAR,
            ("unsigned short", _) => Type::UNSIGNED_SHORT,
            ("long", _) => Type::LONG,
            ("long long", _) => Type::LONG_LONG,
            ("float", _) => Type::FLOAT,
            ("long double", _) => Type::LONG_DOUBLE,
            ("wchar_t", _) => self.character_type(Encoding::Wide),
            ("va_list", _) if self.types().target == Target::X86_64 => {
                self.unit.types.pointer_to(self.unit.va_list_tag)
            }
            ("va_list", _) => self.unit.va_list_tag,
            _ => unreachable!("library.txt names the unknown type '{text}'"),
        }
    }
}
