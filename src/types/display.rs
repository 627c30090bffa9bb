//! Types as text, in C's own declarator syntax.

use super::*;
use crate::source::{Spellings, Symbol};
use crate::target::Standard;

/// Typedefs can make a type exponentially long when written out; parameter lists past this length are elided.
const MAX_PRINTED_PARAMETERS: usize = 512;

impl Types {
    /// The type as the user spelled it, such as `const size_t *`.
    pub fn display(&self, ty: Type, spellings: &Spellings) -> String {
        self.declaration(ty, "", spellings)
    }

    /// A declaration of `name` with this type, such as `int (*name)[3]`.
    pub fn declaration(&self, ty: Type, name: &str, spellings: &Spellings) -> String {
        Printer::new(self, spellings, true).print(ty, name.to_owned())
    }

    /// The type with its typedef names replaced by what they stand for.
    pub fn display_resolved(&self, ty: Type, spellings: &Spellings) -> String {
        Printer::new(self, spellings, false).print(ty, String::new())
    }

    /// The type for a message, with its quotes: `'int'`, or `'size_t' (aka 'unsigned long')`.
    pub fn quoted(&self, ty: Type, spellings: &Spellings) -> String {
        let (spelled, resolved) = (self.display(ty, spellings), self.display_resolved(ty, spellings));
        if spelled == resolved { format!("'{spelled}'") } else { format!("'{spelled}' (aka '{resolved}')") }
    }
}

impl Qualifiers {
    /// The keywords, separated by spaces.
    pub fn spelling(self) -> String {
        let keywords: Vec<String> = self.iter_names().map(|(name, _)| name.to_lowercase()).collect();
        keywords.join(" ")
    }
}

struct Printer<'t> {
    types: &'t Types,
    spellings: &'t Spellings,
    keeps_typedefs: bool,
    parameters_printed: usize,
}

impl<'t> Printer<'t> {
    fn new(types: &'t Types, spellings: &'t Spellings, keeps_typedefs: bool) -> Self {
        Printer { types, spellings, keeps_typedefs, parameters_printed: 0 }
    }

    /// Wraps `declarator` in each layer of `ty`, from the outside in, and puts the specifiers before it.
    fn print(&mut self, mut ty: Type, mut declarator: String) -> String {
        loop {
            if let Some(id) = self.types.typedef(ty).filter(|_| self.keeps_typedefs) {
                let typedef = self.types[id];
                // Once a conversion has dropped a qualifier that the typedef holds, its name no longer fits.
                if ty.qualifiers().contains(typedef.ty.qualifiers()) {
                    let name = self.spellings.text(typedef.name);
                    return join(ty.qualifiers() - typedef.ty.qualifiers(), &name, &declarator);
                }
            }
            let is_pointer = declarator.starts_with('*');
            let grouped = |declarator: String| if is_pointer { format!("({declarator})") } else { declarator };
            (ty, declarator) = match self.types.kind(ty) {
                TypeKind::Pointer(pointee) => {
                    let qualifiers = ty.qualifiers().spelling();
                    let gap = if qualifiers.is_empty() || declarator.is_empty() { "" } else { " " };
                    (pointee, format!("*{qualifiers}{gap}{declarator}"))
                }
                TypeKind::Array { element, length } => {
                    let length = match length {
                        Length::Fixed(length) => length.to_string(),
                        Length::Unknown => String::new(),
                        Length::Variable(_) => "*".to_owned(),
                    };
                    (element.with(ty.qualifiers()), format!("{}[{length}]", grouped(declarator)))
                }
                TypeKind::Function(ref signature) => {
                    (signature.result, format!("{}({})", grouped(declarator), self.parameters(signature)))
                }
                kind => return join(ty.qualifiers(), &self.specifier(kind), &declarator),
            };
        }
    }

    fn parameters(&mut self, signature: &Signature) -> String {
        let parameters = self.types.parameters(signature);
        self.parameters_printed += parameters.len();
        if !signature.has_prototype() {
            return String::new();
        } else if self.parameters_printed > MAX_PRINTED_PARAMETERS {
            return "/* ... */".to_owned();
        }
        let mut list: Vec<String> = parameters.iter().map(|&ty| self.print(ty, String::new())).collect();
        if signature.is_variadic() {
            list.push("...".to_owned());
        }
        if list.is_empty() { "void".to_owned() } else { list.join(", ") }
    }

    fn specifier(&mut self, kind: TypeKind) -> String {
        let types = self.types;
        match kind {
            TypeKind::Void => "void".to_owned(),
            TypeKind::NullPtr => "nullptr_t".to_owned(),
            TypeKind::Integer(IntegerKind::Bool) if types.dialect.standard >= Standard::C23 => "bool".to_owned(),
            TypeKind::Integer(kind) => kind.name().to_owned(),
            TypeKind::Float(kind) => kind.name().to_owned(),
            TypeKind::BitInt(format) => {
                format!("{}_BitInt({})", if format.signed { "" } else { "unsigned " }, format.bits)
            }
            TypeKind::Complex(part) => format!("_Complex {}", self.print(part, String::new())),
            TypeKind::Atomic(value) => format!("_Atomic({})", self.print(value, String::new())),
            TypeKind::Vector { element, count } => {
                let element = self.print(element, String::new());
                format!("__attribute__((__vector_size__({count} * sizeof({element})))) {element}")
            }
            TypeKind::Record(id) => self.tagged(types[id].kind.keyword(), types[id].tag, types[id].typedef_name),
            TypeKind::Enum(id) => self.tagged("enum", types[id].tag, types[id].typedef_name),
            _ => "<error>".to_owned(),
        }
    }

    fn tagged(&self, keyword: &str, tag: Symbol, typedef_name: Symbol) -> String {
        match (tag, typedef_name) {
            (Symbol::EMPTY, Symbol::EMPTY) => format!("{keyword} (unnamed)"),
            (Symbol::EMPTY, name) => self.spellings.text(name).into_owned(),
            (tag, _) => format!("{keyword} {}", self.spellings.text(tag)),
        }
    }
}

fn join(qualifiers: Qualifiers, specifier: &str, declarator: &str) -> String {
    let before = if qualifiers.is_empty() { "" } else { " " };
    let after = if declarator.is_empty() || declarator.starts_with('[') { "" } else { " " };
    format!("{}{before}{specifier}{after}{declarator}", qualifiers.spelling())
}
