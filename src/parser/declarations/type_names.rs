//! Type names (C11 6.7.7).

use super::{Context, Naming};
use crate::ast::{SpecifierFlags, Specifiers, TypeName};
use crate::diagnostics::registry::Syntax;
use crate::lexer::Kind;
use crate::parser::{Grammar, Parsed, Reported};

impl<'a> Grammar<'_, 'a> {
    /// `specifier-qualifier-list abstract-declarator?`
    pub(in crate::parser) fn type_name(&mut self) -> Parsed<&'a TypeName<'a>> {
        if !self.starts_specifiers(self.token()) && !self.at(Kind::Identifier) {
            return Err(self.expected("a type"));
        }
        self.type_name_in(Context::TypeName)
    }

    /// The type name of a cast, a `sizeof` or a compound literal, before it is known which.
    #[inline]
    pub(in crate::parser) fn type_name_in_expression(&mut self) -> Parsed<&'a TypeName<'a>> {
        self.type_name_in(Context::Cast)
    }

    fn type_name_in(&mut self, context: Context) -> Parsed<&'a TypeName<'a>> {
        let specifiers = self.specifiers(context, &[]);
        let declarator = self.declarator(Naming::Forbidden);
        if declarator.is_invalid {
            return Err(Reported);
        }
        Ok(self.alloc(TypeName { specifiers, declarator, span: self.since(specifiers.span) }))
    }

    /// Refuses the storage class of a type name that has proved not to be that of a compound literal.
    #[inline]
    pub(in crate::parser) fn without_storage_class(&mut self, ty: &'a TypeName<'a>) -> &'a TypeName<'a> {
        let storage_flags = SpecifierFlags::THREAD_LOCAL | SpecifierFlags::CONSTEXPR;
        let &Specifiers { storage, flags, span, .. } = ty.specifiers;
        if storage.is_none() && !flags.intersects(storage_flags) {
            return ty;
        }
        self.diagnostics.report(span, Syntax::SpecifierInTypeName { what: "storage class" });
        let specifiers = self.alloc(Specifiers { storage: None, flags: flags - storage_flags, ..*ty.specifiers });
        self.alloc(TypeName { specifiers, ..*ty })
    }
}
