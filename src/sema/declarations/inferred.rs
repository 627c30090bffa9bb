//! Objects that take their type from their initialiser: C23 `auto` (6.7.10), and GNU `__auto_type`.

use super::declarators::Place;
use super::objects::Source;
use crate::ast::{self, StorageClass};
use crate::diagnostics::registry::Semantic;
use crate::sema::attributes::Subject;
use crate::sema::checker::{Checked, Checker};
use crate::sema::tree::Expr;
use crate::types::Type;

impl<'a> Checker<'_, 'a> {
    #[inline(never)]
    pub(super) fn inferred_object(
        &mut self,
        name: ast::Name,
        specifiers: &'a ast::Specifiers<'a>,
        syntax: &'a ast::InitDeclarator<'a>,
    ) {
        let value = match syntax.initializer {
            Some(ast::Initializer::Expr(value)) if specifiers.storage != Some(StorageClass::Typedef) => {
                self.operand(value)
            }
            _ => self.fail(name.span, Semantic::CannotInfer),
        };
        let base = value.and_then(|value| self.inferred_base(value, syntax.declarator));
        let base =
            base.and_then(|base| self.qualified(base, specifiers.qualifiers, specifiers.span)).unwrap_or(Type::ERROR);
        let ty = self.declared_type(base, specifiers, syntax.declarator, Place::Ordinary);
        let subject = if self.scopes.is_file_scope() || specifiers.storage == Some(StorageClass::Static) {
            Subject::STATIC
        } else {
            Subject::AUTOMATIC
        };
        let mut item = self.item(name, ty, specifiers, syntax.declarator, subject);
        self.object(&mut item, Some(Source::Checked(value)));
    }

    /// What is left of the type of `value` when each `*` of the declarator is taken off it.
    fn inferred_base(&mut self, value: &Expr, declarator: &ast::Declarator) -> Checked<Type> {
        let peel = |ty, derivation: &ast::Derivation| {
            self.types().pointee(ty).filter(|_| matches!(derivation.kind, ast::DerivationKind::Pointer { .. }))
        };
        declarator
            .derivations
            .iter()
            .try_fold(value.ty, peel)
            .map_or_else(|| self.fail(declarator.span, Semantic::CannotInfer), Ok)
    }
}
