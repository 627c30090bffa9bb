//! What an attribute means where it is written, and the places where it means nothing.

use super::table;
use super::table::Meaning;
use super::{Known, Subject};
use crate::ast::{self, AttributeTarget};
use crate::diagnostics::registry::{Semantic, Syntax};
use crate::sema::checker::{Checked, Checker};

impl Checker<'_, '_> {
    pub(super) fn meaning(&mut self, attribute: &ast::Attribute) -> Option<Known> {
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

    /// What `attribute` means on `subject`. If it means nothing there, that is reported.
    pub(super) fn applicable_meaning(&mut self, attribute: &ast::Attribute, subject: Subject) -> Checked<Meaning> {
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
        let standard = specifiers.attributes.iter().filter(|attribute| attribute.is_standard());
        for attribute in standard.filter(|attribute| !has_type || attribute.target != AttributeTarget::Entity) {
            _ = self.applicable_meaning(attribute, Subject::TYPE_NAME);
        }
    }
}
