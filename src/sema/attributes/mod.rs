//! Attributes, GNU's and C23's. Each is implemented, known to be a mere hint, or refused.

mod arguments;
mod table;
mod types;

pub(super) use table::Subject;
pub use table::has_attribute;

use super::checker::{Checked, Checker};
use super::{Attributes, Flags, GlobalId};
use crate::ast;
use crate::diagnostics::registry::Semantic;
use crate::types::Type;
use table::{Meaning, bare};

/// What the attributes of one declaration ask for.
#[derive(Clone, Debug)]
pub(super) struct Requests {
    pub flags: Flags,
    pub values: Attributes,
    pub cleanup: Option<GlobalId>,
    pub falls_through: bool,
}

impl Requests {
    pub const NONE: Requests =
        Requests { flags: Flags::empty(), values: Attributes::NONE, cleanup: None, falls_through: false };

    pub fn has(&self, flags: Flags) -> bool {
        self.flags.intersects(flags)
    }
}

/// Every attribute that speaks of what `declarator` declares. As in GCC, those after a `*` do too.
fn written_on<'a>(
    specifiers: &ast::Specifiers<'a>,
    declarator: &ast::Declarator<'a>,
) -> impl Iterator<Item = &'a ast::Attribute<'a>> + use<'a> {
    let inner = declarator.derivations.iter().flat_map(|derivation| match derivation.kind {
        ast::DerivationKind::Pointer { attributes, .. } => attributes,
        _ => &[],
    });
    specifiers.attributes.iter().chain(inner).chain(declarator.attributes)
}

impl<'a> Checker<'_, 'a> {
    /// What the attributes and `_Alignas` specifiers of a declaration ask for an entity of type `ty`.
    #[inline]
    pub fn requests(
        &mut self,
        specifiers: &ast::Specifiers<'a>,
        declarator: &ast::Declarator<'a>,
        subject: Subject,
        ty: Type,
    ) -> Requests {
        let mut requests = Requests::NONE;
        written_on(specifiers, declarator)
            .for_each(|attribute| _ = self.request(attribute, subject, ty, &mut requests));
        if !specifiers.alignments.is_empty() {
            _ = self.alignment_specifiers(specifiers, subject, ty, &mut requests.values.align);
        }
        requests
    }

    /// The same for a tag, an enumerator, a label or a statement.
    pub fn requests_of(&mut self, attributes: ast::Attributes<'a>, subject: Subject) -> Requests {
        let mut requests = Requests::NONE;
        attributes.iter().for_each(|attribute| _ = self.request(attribute, subject, Type::ERROR, &mut requests));
        requests
    }

    fn meaning(&self, attribute: &ast::Attribute) -> Option<(Meaning, Subject)> {
        let word = |name: ast::Name| bare(self.spellings.bytes(name.symbol));
        match attribute.syntax {
            ast::AttributeSyntax::Standard { vendor: None } => table::standard(word(attribute.name)),
            ast::AttributeSyntax::Standard { vendor: Some(vendor) }
                if !matches!(word(vendor), b"gnu" | b"clang" | b"_Clang") =>
            {
                None
            }
            _ => table::gnu(word(attribute.name)),
        }
    }

    fn attribute_name(&self, attribute: &ast::Attribute) -> String {
        String::from_utf8_lossy(bare(self.spellings.bytes(attribute.name.symbol))).into_owned()
    }

    fn request(
        &mut self,
        attribute: &ast::Attribute<'a>,
        subject: Subject,
        ty: Type,
        requests: &mut Requests,
    ) -> Checked<()> {
        let span = attribute.name.span;
        let Some((meaning, subjects)) = self.meaning(attribute) else {
            self.warn(span, Semantic::UnknownAttribute { name: self.attribute_name(attribute) });
            return Ok(());
        };
        if !subjects.intersects(subject) {
            let name = self.attribute_name(attribute);
            if matches!(meaning, Meaning::Section | Meaning::Alias(_) | Meaning::TlsModel | Meaning::Fallthrough) {
                return self.fail(span, Semantic::MisplacedAttribute { name });
            }
            self.warn(span, Semantic::IgnoredAttribute { name });
            return Ok(());
        }
        let values = &mut requests.values;
        match meaning {
            Meaning::Flag(flag) => requests.flags |= self.flag_attribute(attribute, flag)?,
            Meaning::Noreturn => requests.flags |= self.flag_attribute(attribute, Flags::NORETURN)?,
            Meaning::Retired(flag) => {
                requests.flags |= flag;
                values.message = self.optional_argument(attribute, Self::text_argument)?;
            }
            Meaning::Alias(flag) => {
                requests.flags |= flag;
                let target = self.optional_argument(attribute, Self::text_argument)?;
                values.alias = target.or(values.alias);
                if target.is_none() && flag != Flags::WEAK_REFERENCE {
                    return self.wrong_attribute_arguments(attribute, "a string");
                }
            }
            Meaning::Aligned => values.align = values.align.max(Some(self.aligned_attribute(attribute)?)),
            Meaning::Cleanup => requests.cleanup = Some(self.cleanup_attribute(attribute, ty)?),
            Meaning::Constructor => values.constructor = Some(self.priority(attribute)?),
            Meaning::Destructor => values.destructor = Some(self.priority(attribute)?),
            Meaning::Fallthrough => requests.falls_through = true,
            Meaning::Format => values.format = self.format_attribute(attribute, ty)?,
            Meaning::FormatArgument => values.format_argument = self.format_argument_attribute(attribute, ty)?,
            Meaning::Nonnull => values.nonnull |= self.nonnull_attribute(attribute, ty)?,
            Meaning::Section => values.section = Some(self.sole_text_argument(attribute)?),
            Meaning::TlsModel => values.tls_model = Some(self.tls_model_attribute(attribute)?),
            Meaning::Visibility => values.visibility = Some(self.visibility_attribute(attribute)?),
            Meaning::Refused => {
                return self.fail(span, Semantic::UnsupportedAttribute { name: self.attribute_name(attribute) });
            }
            Meaning::Mode | Meaning::VectorSize if attribute.arguments.len() != 1 => {
                return self.wrong_attribute_arguments(attribute, "one argument");
            }
            Meaning::Mode | Meaning::VectorSize | Meaning::Hint | Meaning::Tolerated => {}
        }
        Ok(())
    }

    /// What is itself deprecated or unavailable may use others that are.
    pub fn is_inside_retired(&self) -> bool {
        let mut attributes = self.declaring.iter().copied().flatten();
        attributes.any(|attribute| matches!(self.meaning(attribute), Some((Meaning::Retired(_), _))))
            || self.body.function.is_some_and(|function| self.unit[function].is(Flags::DEPRECATED | Flags::UNAVAILABLE))
    }

    /// Remembers that the type, member or enumerator whose name is declared at `name` is deprecated, if it is.
    pub fn note_deprecation(&mut self, name: crate::source::Span, requests: &Requests) {
        if requests.has(Flags::DEPRECATED) {
            self.file.deprecated.insert(name, requests.values.message);
        }
    }
}

impl Attributes {
    /// Adds what a later declaration says.
    pub(super) fn merge(&mut self, later: &Attributes) {
        *self = Attributes {
            align: self.align.max(later.align),
            asm_label: self.asm_label.or(later.asm_label),
            section: later.section.or(self.section),
            alias: later.alias.or(self.alias),
            visibility: later.visibility.or(self.visibility),
            tls_model: later.tls_model.or(self.tls_model),
            constructor: later.constructor.or(self.constructor),
            destructor: later.destructor.or(self.destructor),
            format: later.format.or(self.format),
            format_argument: later.format_argument.or(self.format_argument),
            nonnull: self.nonnull | later.nonnull,
            message: later.message.or(self.message),
        };
    }
}
