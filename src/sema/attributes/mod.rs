//! Attributes, GNU's and C23's. Each is implemented, known to be a mere hint, or refused.

mod arguments;
mod table;
mod types;

pub use table::has_attribute;
pub(super) use table::{Known, Subject};

use super::checker::{Checked, Checker};
use super::{Attributes, Flags, GlobalId};
use crate::ast::{self, AttributeTarget};
use crate::diagnostics::registry::{Semantic, Syntax};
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
        written_on(specifiers, declarator)
            .for_each(|attribute| _ = self.request(attribute, subject, ty, &mut flags, &mut values));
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

    fn meaning(&mut self, attribute: &ast::Attribute) -> Option<Known> {
        let word = |name: ast::Name| ast::Attribute::bare(self.spellings.bytes(name.symbol));
        match attribute.syntax {
            ast::AttributeSyntax::Standard { vendor: None } => table::standard(word(attribute.name)),
            ast::AttributeSyntax::Standard { vendor: Some(vendor) }
                if !matches!(word(vendor), b"gnu" | b"clang" | b"_Clang") =>
            {
                None
            }
            _ => *self
                .file
                .gnu_attributes
                .entry(attribute.name.symbol)
                .or_insert_with(|| table::gnu(word(attribute.name))),
        }
    }

    fn attribute_name(&self, attribute: &ast::Attribute) -> String {
        String::from_utf8_lossy(ast::Attribute::bare(self.spellings.bytes(attribute.name.symbol))).into_owned()
    }

    /// What `attribute` means on `subject`. If it means nothing there, that is reported.
    fn applicable_meaning(&mut self, attribute: &ast::Attribute, subject: Subject) -> Checked<Meaning> {
        let span = attribute.name.span;
        let Some((meaning, subjects)) = self.meaning(attribute) else {
            return self.fail(span, Semantic::UnknownAttribute { name: self.attribute_name(attribute) });
        };
        if subjects.intersects(if attribute.target == AttributeTarget::Entity { subject } else { Subject::TYPE }) {
            return Ok(meaning);
        }
        let name = self.attribute_name(attribute);
        let has_vendor = matches!(attribute.syntax, ast::AttributeSyntax::Standard { vendor: Some(_) });
        // Clang only warns of the rest.
        let place = match (attribute.target, meaning) {
            (AttributeTarget::Entity, _) if subject == Subject::STATEMENT => "to a statement",
            (
                AttributeTarget::Entity,
                Meaning::Section | Meaning::Alias(_) | Meaning::TlsModel | Meaning::Fallthrough | Meaning::Noreturn,
            ) => "here",
            (AttributeTarget::SpecifiedType, _) if meaning != Meaning::VectorSize => "to types",
            (AttributeTarget::DerivedType, _) if !has_vendor => "to types",
            _ => return self.fail(span, Semantic::IgnoredAttribute { name }),
        };
        self.fail(span, Semantic::MisplacedAttribute { name, place })
    }

    /// C23 6.7p4: `[[...]]` before the specifiers speaks of the declarators, so there must be one.
    pub fn refuse_leading_attributes(&mut self, specifiers: &ast::Specifiers) {
        let is_leading = |it: &&ast::Attribute| it.is_standard() && it.target == AttributeTarget::Entity;
        if let Some(attribute) = specifiers.attributes.iter().find(is_leading) {
            self.report(attribute.span, Syntax::MisplacedAttributeList);
        }
    }

    /// The attributes of a declaration that has no declarator.
    pub fn check_attributes_alone(&mut self, specifiers: &ast::Specifiers) {
        let has_type = !matches!(specifiers.ty, ast::TypeSpecifier::Implicit);
        if has_type {
            self.refuse_leading_attributes(specifiers);
        }
        for attribute in specifiers.attributes.iter().filter(|it| !has_type || it.target != AttributeTarget::Entity) {
            _ = self.applicable_meaning(attribute, Subject::TYPE_NAME);
        }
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

    /// What is itself deprecated or unavailable may use others that are.
    pub fn is_inside_retired(&mut self) -> bool {
        let mut attributes = self.declaring.into_iter().flatten();
        attributes.any(|attribute| matches!(self.meaning(attribute), Some((Meaning::Retired(_), _))))
            || self.body.function.is_some_and(|function| self.unit[function].is(Flags::RETIRED))
    }

    /// Remembers that the type, member or enumerator that is declared as `name` is deprecated, if it is.
    #[inline]
    pub fn note_deprecation(&mut self, name: ast::Name, requests: Requests) {
        if requests.has(Flags::DEPRECATED) {
            self.file.deprecated.insert(name.span, requests.attributes().message);
            self.file.deprecated_names.replace(name.symbol, true);
        }
    }
}

impl Attributes {
    /// Adds what a later declaration says.
    pub(super) fn merge(&mut self, later: &Attributes) {
        *self = Attributes {
            align: self.align.max(later.align),
            asm_label: later.asm_label.or(self.asm_label),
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
