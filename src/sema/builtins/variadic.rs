//! Variable arguments (C11 7.16): the type `va_list` and the operations on it.

use super::Builtin;
use crate::ast;
use crate::diagnostics::registry::Semantic;
use crate::lexer::names::*;
use crate::sema::Flags;
use crate::sema::checker::{Checked, Checker};
use crate::sema::expressions::Typed;
use crate::sema::tree::{ExprFlags, ExprKind};
use crate::source::{Span, Symbol};
use crate::target::{Standard, Target};
use crate::types::{MemberRequest, RecordKind, RecordRequest, Type, Types};

/// The record that each target's ABI document defines for `va_list`.
pub fn va_list_tag(types: &mut Types) -> Type {
    const POINTER: Type = Type::VOID_POINTER;
    let (tag, members): (Symbol, &[(Symbol, Type)]) = match types.target {
        Target::X86_64 => (
            VA_LIST_TAG,
            &[
                (GP_OFFSET, Type::UNSIGNED_INT),
                (FP_OFFSET, Type::UNSIGNED_INT),
                (OVERFLOW_ARG_AREA, POINTER),
                (REG_SAVE_AREA, POINTER),
            ],
        ),
        Target::Aarch64 => (
            VA_LIST,
            &[(STACK, POINTER), (GR_TOP, POINTER), (VR_TOP, POINTER), (GR_OFFS, Type::INT), (VR_OFFS, Type::INT)],
        ),
    };
    let request =
        |&(name, ty)| MemberRequest { name, span: Span::NONE, ty, bit_width: None, align: None, is_packed: false };
    let record = types.add_record(RecordKind::Struct, tag, Span::NONE);
    types.complete_record(record, &members.iter().map(request).collect::<Vec<_>>(), RecordRequest::default());
    types[record].ty
}

impl<'a> Checker<'_, 'a> {
    /// A pointer to the record where `va_list` is an array, and an lvalue where it is the record itself.
    fn va_list(&mut self, list: &'a ast::Expr<'a>) -> Typed<'a> {
        let list = if self.types().target == Target::X86_64 { self.operand(list)? } else { self.expression(list)? };
        let record = match self.types().target {
            Target::X86_64 => self.types().pointee(list.ty),
            Target::Aarch64 => list.is_lvalue().then_some(list.ty),
        };
        match record {
            Some(record) if self.types().plain(record) == self.unit.va_list_tag => {
                self.expose_address(list, list.span).map(|()| list)
            }
            _ => self.bad_argument(list, "a 'va_list'"),
        }
    }

    pub(in crate::sema) fn va_arg(
        &mut self,
        list: &'a ast::Expr<'a>,
        name: &'a ast::TypeName<'a>,
        span: Span,
    ) -> Typed<'a> {
        let (list, ty) = (self.va_list(list), self.type_name(name));
        let (list, ty) = (list?, ty?.unqualified());
        self.require_complete(ty, name.span, |ty| Semantic::IncompleteArgument { ty })?;
        if self.types().is_array(ty) || self.types().is_function(ty) {
            return self.fail(name.span, Semantic::VaArgOfArray { ty: self.show(ty) });
        }
        let promoted = self.types().promoted_argument(ty);
        if !self.types().compatible_unqualified(ty, promoted) {
            self.report(name.span, Semantic::VaArgPromotable { ty: self.show(ty), promoted: self.show(promoted) });
        }
        Ok(self.node(ExprKind::VaArg(list), ty, span, list.inherited() | ExprFlags::EFFECT))
    }

    /// `va_start`, `va_end` or `va_copy`.
    pub(super) fn va_operation(
        &mut self,
        builtin: Builtin,
        arguments: &'a [&'a ast::Expr<'a>],
        span: Span,
    ) -> Typed<'a> {
        let list = self.va_list(arguments[0])?;
        if builtin == Builtin::VaCopy {
            let source = self.va_list(arguments[1])?;
            return Ok(self.builtin_node(builtin, &[list, source], Type::VOID, span));
        } else if builtin == Builtin::VaStart {
            self.check_va_start(arguments.get(1).copied(), span)?;
        }
        Ok(self.builtin_node(builtin, &[list], Type::VOID, span))
    }

    fn check_va_start(&mut self, last: Option<&'a ast::Expr<'a>>, span: Span) -> Checked<()> {
        let Some(function) = self.body.function else {
            return self.fail(span, Semantic::VaStartMisplaced { place: "outside a function" });
        };
        if self.types().signature(self.unit[function].ty).is_some_and(|signature| !signature.is_variadic()) {
            return self.fail(span, Semantic::VaStartMisplaced { place: "in function with fixed args" });
        }
        let Some(last) = last else { return Ok(()) };
        match self.expression(last)?.kind {
            ExprKind::Local(id) if Some(id) == self.body.last_parameter => {
                let (types, ty) = (self.types(), self.unit[id].ty);
                if self.unit[id].is(Flags::REGISTER) || !types.compatible_unqualified(ty, types.promoted_argument(ty)) {
                    self.warn(last.span, Semantic::VaStartPromoted);
                }
            }
            // C23's `va_start` passes a zero.
            ExprKind::Integer(0) if self.is_at_least(Standard::C23) => {}
            _ => _ = self.report(last.span, Semantic::VaStartNotLast),
        }
        Ok(())
    }
}
