//! Casts (C11 6.5.4).

use super::Typed;
use crate::ast;
use crate::diagnostics::registry::Semantic;
use crate::sema::checker::{Checked, Checker};
use crate::sema::tree::{CastKind, Expr, ExprKind};
use crate::source::Span;
use crate::types::{Class, Type};

impl<'a> Checker<'_, 'a> {
    #[inline(never)]
    pub(super) fn cast(&mut self, name: &'a ast::TypeName<'a>, operand: &'a ast::Expr<'a>, span: Span) -> Typed<'a> {
        self.sized(|this| {
            let (ty, value) = (this.type_name(name), this.operand(operand));
            let (ty, value) = (this.types().without_atomic(ty?).unqualified(), value?);
            let (kind, operand) = this.explicit_conversion(value, ty, span)?;
            Ok(this.node(ExprKind::Cast { kind, operand, is_explicit: true }, ty, span, operand.inherited()))
        })
    }

    fn explicit_conversion(&mut self, value: &'a Expr<'a>, to: Type, span: Span) -> Checked<(CastKind, &'a Expr<'a>)> {
        let (types, from) = (self.types(), value.ty);
        let kind = match (to.class(), from.class()) {
            (Class::Void, _) => CastKind::ToVoid,
            (Class::Pointer, Class::Pointer) => CastKind::NoOp,
            _ if types.is_scalar(to) && types.is_scalar(from) => {
                self.check_scalar_cast(value, to, span)?;
                return Ok(self.conversion(value, to));
            }
            (Class::Vector, _) | (_, Class::Vector) if !types.is_record(to) => self.vector_cast(value, to, span)?,
            _ if types.is_incomplete(to) => return self.fail(span, Semantic::CastToIncomplete { ty: self.show(to) }),
            (Class::Record, _) if types.compatible_unqualified(to, from) => {
                self.warn(span, Semantic::CastToOwnRecord { ty: self.show(to) });
                CastKind::NoOp
            }
            _ if types.is_union(to) => self.union_cast(value, to, span)?,
            _ if types.is_scalar(to) => return self.fail(value.span, Semantic::ScalarRequired { ty: self.show(from) }),
            _ => return self.fail_at(span, value, Semantic::ScalarRequired { ty: self.show(to) }),
        };
        Ok((kind, value))
    }

    /// 6.5.4p4: pointers and floating types do not convert, and `nullptr_t` only to a pointer or `bool`.
    fn check_scalar_cast(&mut self, value: &Expr, to: Type, span: Span) -> Checked<()> {
        let (types, from) = (self.types(), value.ty);
        let is_valid = match (to.class(), from.class()) {
            (Class::NullPtr, _) => self.is_null(value),
            (_, Class::NullPtr) => types.is_pointer(to) || types.is_bool(to),
            (Class::Pointer, _) => types.is_integer(from),
            (_, Class::Pointer) => types.is_integer(to),
            _ => true,
        };
        if is_valid {
            Ok(())
        } else {
            self.fail_at(span, value, Semantic::InvalidCast { from: self.show(from), to: self.show(to) })
        }
    }

    /// GNU C: the bytes are kept, so the sizes must agree.
    fn vector_cast(&mut self, value: &Expr, to: Type, span: Span) -> Checked<CastKind> {
        let types = self.types();
        let has_bits = |ty| types.is_vector(ty) || types.is_integer(ty) && !types.is_bool(ty);
        if has_bits(to) && has_bits(value.ty) && types.size_of(to) == types.size_of(value.ty) {
            return Ok(CastKind::BitCast);
        }
        self.fail_at(span, value, Semantic::InvalidVectorCast { from: self.show(value.ty), to: self.show(to) })
    }

    /// GNU C: the value becomes the member that has its type.
    fn union_cast(&mut self, value: &Expr, union: Type, span: Span) -> Checked<CastKind> {
        let types = self.types();
        let fields = types.record(union).map_or(&[][..], |id| types.fields(id));
        if !fields.iter().any(|field| !field.is_padding() && types.compatible_unqualified(field.ty, value.ty)) {
            return self.fail_at(span, value, Semantic::NoSuchUnionMember { ty: self.show(value.ty) });
        }
        self.warn(span, Semantic::CastToUnion);
        Ok(CastKind::ToUnion)
    }
}
