//! Assignment (C11 6.5.16), whose conversion also serves initialisers, arguments and `return`.

use super::Typed;
use crate::ast;
use crate::diagnostics::registry::Semantic;
use crate::sema::checker::{Checked, Checker, Reported, caret};
use crate::sema::tree::{BinaryOperator, CastKind, CompoundAssign, Expr, ExprFlags, ExprKind};
use crate::source::Span;
use crate::types::{Class, Qualifiers, RecordId, Type, TypeKind};

/// Why a value is being converted, for messages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::sema) enum Purpose {
    /// With the offset of the `=`.
    Assigning(u32),
    Initializing,
    Passing,
    Returning,
}

/// How a conversion breaks 6.5.16.1p1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fault {
    Incompatible,
    IntegerToPointer,
    PointerToInteger,
    DiscardsQualifiers,
    NestedQualifiers,
    PointerSign,
    FunctionPointers,
    Pointers,
    FunctionAndVoid,
}

impl<'a> Checker<'_, 'a> {
    #[inline(never)]
    pub(super) fn assignment(&mut self, syntax: &ast::Assignment<'a>, span: Span) -> Typed<'a> {
        let (target, value) = (self.expression(syntax.target), self.operand(syntax.value));
        let (target, value, at) = (target?, value?, syntax.operator_at);
        self.require_modifiable(target, at)?;
        let ty = self.types().without_atomic(target.ty).unqualified();
        let flags = |value: &Expr| target.inherited() | value.inherited() | ExprFlags::STORE;
        if let Some(operator) = syntax.operator {
            let assignment = self.compound_assignment(operator, at, target, value)?;
            return Ok(self.node(ExprKind::CompoundAssign(assignment), ty, span, flags(assignment.value)));
        }
        let value = self.assign(value, target.ty, Purpose::Assigning(at))?;
        Ok(self.node(ExprKind::Assign { target, value, at }, ty, span, flags(value)))
    }

    /// 6.5.16.2: checked as `target op value` is, and then as an assignment of that.
    #[inline(never)]
    fn compound_assignment(
        &mut self,
        operator: BinaryOperator,
        at: u32,
        target: &'a Expr<'a>,
        value: &'a Expr<'a>,
    ) -> Checked<&'a CompoundAssign<'a>> {
        let current = self.rvalue(target)?;
        let (left, right, result_ty) = self.operation(operator, at, current, value)?;
        let types = self.types();
        if types.is_pointer(result_ty) != types.is_pointer(current.ty)
            || types.is_vector(result_ty) != types.is_vector(current.ty)
        {
            let result = self.node(ExprKind::Error, result_ty, value.span, ExprFlags::RUNTIME);
            self.report_fault(Fault::Incompatible, result, current.ty, Purpose::Assigning(at));
            return Err(Reported);
        }
        // A real target is made complex, where a real operand of `*` would stay real.
        let operand_ty = if types.is_complex(result_ty) { result_ty } else { left.ty };
        Ok(self.arena.alloc(CompoundAssign { operator, target, value: right, operand_ty, result_ty, at }))
    }

    /// 6.3.2.1p1.
    #[inline(always)]
    pub(in crate::sema) fn require_modifiable(&mut self, target: &Expr, at: u32) -> Checked<()> {
        let types = self.types();
        let has_const_member = |id: RecordId| types[id].member_qualifiers.contains(Qualifiers::CONST);
        let is_modifiable = !types.is_array(target.ty)
            && !types.is_incomplete(target.ty)
            && !types.record(target.ty).is_some_and(has_const_member);
        if is_modifiable && target.is_lvalue() && !target.ty.is_const() {
            Ok(())
        } else {
            self.refuse_modification(target, at)
        }
    }

    #[cold]
    fn refuse_modification(&mut self, target: &Expr, at: u32) -> Checked<()> {
        let (types, ty) = (self.types(), self.show(target.ty));
        let declaration = match target.kind {
            ExprKind::Local(id) => Some(("variable", self.unit[id].name, self.unit[id].span)),
            ExprKind::Global(id) => Some(("variable", self.unit[id].name, self.unit[id].span)),
            ExprKind::Member { field, .. } if types[field].ty.is_const() => {
                Some(("member", types[field].name, types[field].span))
            }
            _ => None,
        };
        let mut note = None;
        let kind = match declaration {
            _ if types.is_array(target.ty) => Semantic::TypeNotAssignable { what: "array", ty },
            _ if types.is_function(target.ty) => Semantic::TypeNotAssignable { what: "non-object", ty },
            _ if types.is_incomplete(target.ty) => Semantic::TypeNotAssignable { what: "incomplete", ty },
            _ if !target.is_lvalue() => Semantic::NotAssignable,
            _ if !target.ty.is_const() => Semantic::AssignToConstMember { ty },
            Some((what, name, place)) => {
                let name = self.text(name);
                note = Some((place, format!("{what} '{name}' declared const here")));
                Semantic::AssignToConst { what, name, ty }
            }
            None => Semantic::ReadOnly,
        };
        self.report(caret(at), kind).label(target.span, "").notes.extend(note);
        Err(Reported)
    }

    /// 6.5.16.1: converts an rvalue as if by assignment to an object of type `to`.
    #[inline(always)]
    pub(in crate::sema) fn assign(&mut self, value: &'a Expr<'a>, to: Type, purpose: Purpose) -> Typed<'a> {
        if self.types().same_plain(value.ty, to) {
            Ok(value)
        } else {
            self.assign_other(value, to.unqualified(), purpose)
        }
    }

    #[inline(never)]
    fn assign_other(&mut self, value: &'a Expr<'a>, to: Type, purpose: Purpose) -> Typed<'a> {
        let (types, from) = (self.types(), value.ty);
        let inner = |ty| types.pointee(ty).unwrap_or(ty);
        let fault = match (to.class(), from.class()) {
            _ if types.is_arithmetic(to) && types.is_arithmetic(from) => None,
            (Class::Pointer, Class::Pointer) => {
                self.pointer_fault(inner(to), inner(from)).filter(|_| !self.is_null(value))
            }
            (Class::Pointer | Class::NullPtr, _) if self.is_null(value) => {
                if types.is_integer(from) && !matches!(value.kind, ExprKind::Integer(_)) && !self.is_unevaluated {
                    self.warn(value.span, Semantic::NonLiteralNull { ty: self.show(to) });
                }
                None
            }
            (Class::Error, _) => return Err(Reported),
            (Class::Atomic, _) => {
                let value = self.assign(value, types.without_atomic(to), purpose)?;
                return Ok(self.implicit(CastKind::NonAtomicToAtomic, value, to));
            }
            (Class::Pointer, _) if types.is_integer(from) => Some(Fault::IntegerToPointer),
            (_, Class::Pointer | Class::NullPtr) if types.is_bool(to) => None,
            (_, Class::Pointer) if types.is_integer(to) => Some(Fault::PointerToInteger),
            _ if types.compatible_unqualified(to, from) => return Ok(self.implicit(CastKind::NoOp, value, to)),
            (Class::Vector, Class::Vector) if types.size_of(to) == types.size_of(from) => {
                return Ok(self.implicit(CastKind::BitCast, value, to));
            }
            _ => Some(Fault::Incompatible),
        };
        if let Some(fault) = fault {
            self.report_fault(fault, value, to, purpose);
            if fault == Fault::Incompatible {
                return Err(Reported);
            }
        }
        Ok(self.convert(value, to))
    }

    /// Whether `assign` would say nothing.
    pub(super) fn assigns_cleanly(&self, value: &Expr, to: Type) -> bool {
        let types = self.types();
        match (types.pointee(to), types.pointee(value.ty)) {
            (Some(_), _) if self.is_null(value) => true,
            (Some(to), Some(from)) => self.pointer_fault(to, from).is_none(),
            _ => types.is_arithmetic(to) && types.is_arithmetic(value.ty) || types.compatible_unqualified(to, value.ty),
        }
    }

    /// What is wrong with making a pointer to `to` from a pointer to `from`.
    fn pointer_fault(&self, to: Type, from: Type) -> Option<Fault> {
        let types = self.types();
        let dropped = (!to.qualifiers().contains(from.qualifiers())).then_some(Fault::DiscardsQualifiers);
        if types.compatible_unqualified(to, from) {
            return dropped;
        } else if types.is_void(to) || types.is_void(from) {
            return if types.is_function(to) || types.is_function(from) {
                Some(Fault::FunctionAndVoid)
            } else {
                dropped
            };
        }
        let (mut inner_to, mut inner_from) = (to, from);
        while let (Some(to), Some(from)) = (types.pointee(inner_to), types.pointee(inner_from)) {
            (inner_to, inner_from) = (to, from);
        }
        Some(match (types.kind(to), types.kind(from)) {
            (TypeKind::Integer(a), TypeKind::Integer(b)) if a.rank() == b.rank() => {
                dropped.unwrap_or(Fault::PointerSign)
            }
            (TypeKind::Function(_), TypeKind::Function(_)) => Fault::FunctionPointers,
            _ if types.same(inner_to.unqualified(), inner_from.unqualified()) => Fault::NestedQualifiers,
            _ => Fault::Pointers,
        })
    }

    #[cold]
    fn report_fault(&mut self, fault: Fault, value: &Expr, to: Type, purpose: Purpose) {
        let written = value.without_implicit_casts();
        let from = if self.types().is_array(written.ty) || self.types().is_function(written.ty) {
            written.ty
        } else {
            value.ty
        };
        let (source, target) = (self.show(from), self.show(to));
        let bad = if fault == Fault::Incompatible { "incompatible " } else { "" };
        let action = match purpose {
            Purpose::Assigning(_) => {
                format!("assigning to {target} from {bad}{}{source}", if bad.is_empty() { "" } else { "type " })
            }
            Purpose::Initializing => format!("initializing {target} with an expression of {bad}type {source}"),
            Purpose::Passing => format!("passing {source} to parameter of {bad}type {target}"),
            Purpose::Returning => format!("returning {source} from a function with {bad}result type {target}"),
        };
        let mending = self.mending_operator(value, to).filter(|_| fault != Fault::DiscardsQualifiers);
        let action = action + mending.map_or("", |(_, advice)| advice);
        let kind = match fault {
            Fault::FunctionAndVoid => Semantic::FunctionAndVoidPointer { action },
            Fault::Incompatible => Semantic::IncompatibleTypes { action },
            Fault::IntegerToPointer => Semantic::IntConversion { direction: "integer to pointer", action },
            Fault::PointerToInteger => Semantic::IntConversion { direction: "pointer to integer", action },
            Fault::DiscardsQualifiers => Semantic::DiscardsQualifiers { action, place: "" },
            Fault::NestedQualifiers => Semantic::DiscardsQualifiers { action, place: " in nested pointer types" },
            Fault::PointerSign => Semantic::PointerSign { action },
            Fault::FunctionPointers => Semantic::IncompatibleFunctionPointers { action },
            Fault::Pointers => Semantic::IncompatiblePointers { action },
        };
        let place = if let Purpose::Assigning(at) = purpose { caret(at) } else { value.span };
        let diagnostic = self.report(place, kind).label(value.span, "");
        if let Some((operator, _)) = mending {
            diagnostic.fix(Span { end: value.span.start, ..value.span }, operator);
        }
    }

    /// The `*` or `&` that would give `value` the type `to`, and words that say so.
    fn mending_operator(&self, value: &Expr, to: Type) -> Option<(&'static str, &'static str)> {
        let (types, written) = (self.types(), value.without_implicit_casts());
        let points_to =
            |pointer, ty| types.pointee(pointer).is_some_and(|pointee| types.compatible_unqualified(pointee, ty));
        if matches!(written.kind, ExprKind::Binary { .. } | ExprKind::Conditional(_) | ExprKind::String(_)) {
            None
        } else if points_to(value.ty, to) {
            Some(("*", "; dereference with *"))
        } else {
            (written.is_lvalue() && points_to(to, written.ty)).then_some(("&", "; take the address with &"))
        }
    }
}
