//! Attributes, GNU's and C23's. Each is implemented, known to be a mere hint, or refused.

mod arguments;
mod deprecation;
mod placement;
mod table;
mod types;

pub use table::has_attribute;
pub(super) use table::{Known, Subject};

use super::checker::{Checked, Checker};
use super::{Attributes, Flags, GlobalId};
use crate::ast::{self};
use crate::diagnostics::registry::Semantic;
use crate::types::Type;
use table::Meaning;

/// What the attributes of one declaration ask for.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Requests<'a> {
    pub flags: Flags,
    /// Most declarations have none.
    pub values: Option<&'a Values>,
}

/// The requests that are more than a flag.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Values {
    pub attributes: Attributes,
    pub cleanup: Option<GlobalId>,
}

impl Values {
    const NONE: Values = Values { attributes: Attributes::NONE, cleanup: None };
}

impl<'a> Requests<'a> {
    pub fn attributes(&self) -> &'a Attributes {
        self.values.map_or(&Attributes::NONE, |values| &values.attributes)
    }

    pub fn cleanup(&self) -> Option<GlobalId> {
        self.values?.cleanup
    }

    pub fn has(&self, flags: Flags) -> bool {
        self.flags.intersects(flags)
    }
}

impl<'a> Checker<'_, 'a> {
    /// What the attributes and `_Alignas` specifiers of a declaration ask for an entity of type `ty`.
    #[inline(always)]
    pub fn requests(
        &mut self,
        specifiers: &ast::Specifiers<'a>,
        declarator: &ast::Declarator<'a>,
        subject: Subject,
        ty: Type,
    ) -> Requests<'a> {
        if specifiers.is_unadorned() && !declarator.has_attributes() {
            return Requests::default();
        }
        self.written_requests(specifiers, declarator, subject, ty)
    }

    #[inline(never)]
    fn written_requests(
        &mut self,
        specifiers: &ast::Specifiers<'a>,
        declarator: &ast::Declarator<'a>,
        subject: Subject,
        ty: Type,
    ) -> Requests<'a> {
        let (mut flags, mut values) = (Flags::empty(), Values::NONE);
        let mut read = |attributes: ast::Attributes<'a>| {
            attributes.iter().for_each(|attribute| _ = self.request(attribute, subject, ty, &mut flags, &mut values));
        };
        read(specifiers.attributes);
        // As in GCC, those after a `*` also speak of what is declared.
        for derivation in declarator.derivations {
            if let ast::DerivationKind::Pointer { attributes, .. } = derivation.kind {
                read(attributes);
            }
        }
        read(declarator.attributes);
        if !specifiers.alignments.is_empty() {
            flags |= Flags::ALIGNAS;
            _ = self.alignment_specifiers(specifiers, subject, ty, &mut values.attributes.align);
        }
        Requests { flags, values: (values != Values::NONE).then(|| &*self.arena.alloc(values)) }
    }

    /// The same for a tag, an enumerator, a label or a statement.
    pub fn requests_of(&mut self, attributes: ast::Attributes<'a>, subject: Subject) -> Requests<'a> {
        let specifiers = ast::Specifiers { attributes, ..ast::Specifiers::default() };
        self.requests(&specifiers, &ast::Declarator::default(), subject, Type::ERROR)
    }

    /// `requests` and what `more` says.
    pub fn merged_requests(&self, requests: Requests<'a>, more: &Attributes) -> Requests<'a> {
        let values = self.arena.alloc(requests.values.cloned().unwrap_or(Values::NONE));
        values.attributes.merge(more);
        Requests { values: Some(values), ..requests }
    }

    fn attribute_name(&self, attribute: &ast::Attribute) -> String {
        String::from_utf8_lossy(ast::Attribute::bare(self.spellings.bytes(attribute.name.symbol))).into_owned()
    }

    fn request(
        &mut self,
        attribute: &ast::Attribute<'a>,
        subject: Subject,
        ty: Type,
        flags: &mut Flags,
        Values { attributes: values, cleanup }: &mut Values,
    ) -> Checked<()> {
        let (span, meaning) = (attribute.name.span, self.applicable_meaning(attribute, subject)?);
        match meaning {
            Meaning::Flag(flag) => *flags |= self.flag_attribute(attribute, flag)?,
            Meaning::Noreturn => *flags |= self.flag_attribute(attribute, Flags::NORETURN)?,
            Meaning::Retired(flag) => {
                *flags |= flag;
                values.message = self.optional_argument(attribute, Self::text_argument)?;
            }
            Meaning::Alias(flag) => {
                *flags |= flag;
                let target = self.optional_argument(attribute, Self::text_argument)?;
                values.alias = target.or(values.alias);
                if target.is_none() && flag != Flags::WEAK_REFERENCE {
                    return self.wrong_attribute_arguments(attribute, "a string");
                }
            }
            Meaning::Aligned => values.align = values.align.max(Some(self.aligned_attribute(attribute)?)),
            Meaning::Cleanup => *cleanup = Some(self.cleanup_attribute(attribute, ty)?),
            Meaning::Constructor => values.constructor = Some(self.priority(attribute)?),
            Meaning::Destructor => values.destructor = Some(self.priority(attribute)?),
            Meaning::Fallthrough => *flags |= Flags::FALLTHROUGH,
            Meaning::Format => values.format = self.format_attribute(attribute, ty)?,
            Meaning::FormatArgument => values.format_argument = self.format_argument_attribute(attribute, ty)?,
            Meaning::Nodiscard => {
                *flags |= Flags::WARN_UNUSED_RESULT;
                self.optional_argument(attribute, Self::text_argument)?;
            }
            Meaning::Nonnull => values.nonnull |= self.nonnull_attribute(attribute, ty)?,
            Meaning::Section => {
                let section = self.sole_text_argument(attribute)?;
                if self.texts_differ(Some(*values.section.get_or_insert(section)), Some(section)) {
                    self.warn(span, Semantic::ConflictingSection);
                }
            }
            Meaning::TlsModel => values.tls_model = Some(self.tls_model_attribute(attribute)?),
            Meaning::Visibility => {
                let visibility = self.visibility_attribute(attribute)?;
                if *values.visibility.get_or_insert(visibility) != visibility {
                    return self.fail(span, Semantic::ConflictingVisibility);
                }
            }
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
}
