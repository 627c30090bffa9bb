//! Implicit conversions (C11 6.3). Each becomes a node, in the steps that clang takes.

use super::Typed;
use crate::diagnostics::registry::Semantic;
use crate::sema::Flags;
use crate::sema::checker::{Checked, Checker};
use crate::sema::constant::is_integer_constant;
use crate::sema::tree::{BinaryOperator, CastKind, Expr, ExprFlags, ExprKind, UnaryOperator};
use crate::source::{Span, Symbol};
use crate::types::{Class, Field, Type, TypeKind};

impl<'a> Checker<'_, 'a> {
    #[inline(always)]
    pub(in crate::sema) fn implicit(&self, kind: CastKind, operand: &'a Expr<'a>, ty: Type) -> &'a Expr<'a> {
        self.node(ExprKind::Cast { kind, operand, is_explicit: false }, ty, operand.span, operand.inherited())
    }

    /// 6.3.2.1p2-4: an lvalue is read, and an array or a function becomes a pointer.
    #[inline(always)]
    pub(in crate::sema) fn rvalue(&mut self, expr: &'a Expr<'a>) -> Typed<'a> {
        match expr.ty.class() {
            Class::NarrowInteger | Class::Integer | Class::Pointer | Class::Float => {
                Ok(if expr.is_lvalue() { self.load(expr) } else { expr })
            }
            _ => self.rvalue_of_other(expr),
        }
    }

    #[inline(never)]
    fn rvalue_of_other(&mut self, expr: &'a Expr<'a>) -> Typed<'a> {
        match self.types().kind(expr.ty) {
            TypeKind::Array { element, .. } => {
                // Clang lets an array inside a `register` structure decay.
                if !self.take_address(expr) && matches!(expr.kind, ExprKind::Local(_)) {
                    return self.fail(expr.span, Semantic::AddressOf { what: "register variable" });
                }
                let pointer = self.unit.types.pointer_to(element.with(expr.ty.qualifiers()));
                Ok(self.implicit(CastKind::ArrayToPointer, expr, pointer))
            }
            TypeKind::Function(_) => {
                let pointer = self.unit.types.pointer_to(expr.ty);
                Ok(self.implicit(CastKind::FunctionToPointer, expr, pointer))
            }
            TypeKind::Atomic(value) => {
                let atomic = if expr.is_lvalue() { self.load(expr) } else { expr };
                atomic.flags.set(atomic.flags.get() | ExprFlags::EFFECT);
                Ok(self.implicit(CastKind::AtomicToNonAtomic, atomic, value))
            }
            TypeKind::Void => Ok(expr),
            _ if expr.is_lvalue() => {
                self.require_complete(expr.ty, expr.span, |ty| Semantic::IncompleteValue { ty })?;
                Ok(self.load(expr))
            }
            _ => Ok(expr),
        }
    }

    #[inline(always)]
    fn load(&self, operand: &'a Expr<'a>) -> &'a Expr<'a> {
        let mut flags = operand.inherited();
        if operand.ty.is_volatile() {
            flags |= ExprFlags::EFFECT;
        } else if !flags.contains(ExprFlags::RUNTIME) && !operand.ty.is_const() && !self.may_be_literal(operand) {
            flags |= ExprFlags::RUNTIME;
        }
        let kind = ExprKind::Cast { kind: CastKind::LvalueToRvalue, operand, is_explicit: false };
        self.node(kind, operand.ty.unqualified(), operand.span, flags)
    }

    /// String literals and compound literals are not `const`, yet reading them folds.
    #[inline(always)]
    fn may_be_literal(&self, mut lvalue: &Expr) -> bool {
        loop {
            lvalue = match lvalue.kind {
                ExprKind::Local(_) => return false,
                ExprKind::Global(id) => return self.unit[id].name == Symbol::EMPTY,
                ExprKind::Member { base, is_arrow: false, .. } => base,
                ExprKind::Subscript {
                    base: &Expr { kind: ExprKind::Cast { kind: CastKind::ArrayToPointer, operand, .. }, .. },
                    ..
                } => operand,
                _ => return true,
            };
        }
    }

    /// Notes that the address of an object escapes, which 6.5.3.2p1 forbids for one declared `register`.
    pub(in crate::sema) fn expose_address(&mut self, lvalue: &Expr, span: Span) -> Checked<()> {
        if self.take_address(lvalue) {
            Ok(())
        } else {
            self.fail(span, Semantic::AddressOf { what: "register variable" })
        }
    }

    /// Marks the object that `lvalue` is part of. Returns whether that may have an address.
    fn take_address(&mut self, mut lvalue: &Expr) -> bool {
        while let ExprKind::Member { base, is_arrow: false, .. }
        | ExprKind::Unary { operator: UnaryOperator::Real | UnaryOperator::Imaginary, operand: base } =
            lvalue.kind
        {
            lvalue = base;
        }
        let flags = match lvalue.kind {
            ExprKind::Local(id) => &mut self.unit[id].flags,
            ExprKind::Global(id) => &mut self.unit[id].flags,
            _ => return true,
        };
        *flags |= Flags::ADDRESS_TAKEN;
        !flags.contains(Flags::REGISTER)
    }

    /// The bit-field whose value `expr` is.
    #[inline]
    pub(in crate::sema) fn bit_field(&self, mut expr: &Expr) -> Option<&Field> {
        use UnaryOperator::{PreDecrement, PreIncrement};
        loop {
            expr = match expr.kind {
                ExprKind::Member { field, .. } => {
                    return Some(&self.types()[field]).filter(|field| field.bit_width.is_some());
                }
                ExprKind::Cast { kind: CastKind::LvalueToRvalue, operand, .. } => operand,
                ExprKind::Assign { target, .. } => target,
                ExprKind::CompoundAssign(assignment) => assignment.target,
                ExprKind::Binary { operator: BinaryOperator::Comma, right, .. } => right,
                ExprKind::Unary { operator: PreIncrement | PreDecrement, operand } => operand,
                _ => return None,
            };
        }
    }

    /// 6.3.1.1p2. As in GCC, a narrow bit-field of any standard type promotes by its width.
    #[inline(always)]
    pub(in crate::sema) fn promote(&self, value: &'a Expr<'a>) -> &'a Expr<'a> {
        match value.ty.class() {
            Class::NarrowInteger | Class::Integer | Class::Enum if value.ty != Type::INT => self.promote_integer(value),
            _ => value,
        }
    }

    fn promote_integer(&self, value: &'a Expr<'a>) -> &'a Expr<'a> {
        let types = self.types();
        let promoted = match value.ty.class() {
            Class::NarrowInteger => return self.implicit(CastKind::Integral, value, Type::INT),
            _ => match self.bit_field(value).and_then(|field| field.bit_width) {
                Some(32) if !types.is_signed(value.ty) => Type::UNSIGNED_INT,
                Some(..=32) => Type::INT,
                _ => types.promoted(value.ty),
            },
        };
        if types.same_plain(promoted, value.ty) { value } else { self.implicit(CastKind::Integral, value, promoted) }
    }

    /// 6.5.2.2p6: promotes an argument that has no parameter type to match.
    pub(in crate::sema) fn promote_argument(&self, value: &'a Expr<'a>) -> &'a Expr<'a> {
        match self.types().plain(value.ty) {
            Type::FLOAT => self.implicit(CastKind::Floating, value, Type::DOUBLE),
            Type::NULLPTR => self.implicit(CastKind::NullToPointer, value, Type::VOID_POINTER),
            _ => self.promote(value),
        }
    }

    /// 6.3.1.8: the common type of two promoted arithmetic types.
    #[inline(never)]
    pub(in crate::sema) fn common_type(&mut self, a: Type, b: Type) -> Type {
        let types = self.types();
        if types.same_plain(a, b) {
            return if a == b { a } else { types.plain(a) };
        } else if let (Type::INT, other) | (other, Type::INT) = (a, b)
            && other.class() == Class::Integer
        {
            // `int` has the lowest rank of all that is promoted.
            return other;
        }
        let real = self.common_real_type(types.element(a).unwrap_or(a), types.element(b).unwrap_or(b));
        if types.is_complex(a) || types.is_complex(b) { self.unit.types.complex_of(real) } else { real }
    }

    fn common_real_type(&self, a: Type, b: Type) -> Type {
        let types = self.types();
        let (Some(left), Some(right)) = (types.integer(a), types.integer(b)) else {
            return if types.float(a) >= types.float(b) { a } else { b };
        };
        // A standard type outranks a `_BitInt` of its width.
        let kind = |ty| if let TypeKind::Integer(kind) = types.kind(ty) { Some(kind) } else { None };
        let a_is_higher = (left.bits, kind(a).map(|kind| kind.rank()), !left.signed)
            >= (right.bits, kind(b).map(|kind| kind.rank()), !right.signed);
        let (higher, lower) = if a_is_higher { (a, right) } else { (b, left) };
        match kind(higher) {
            Some(kind) if left.bits == right.bits && !lower.signed => Type::integer(kind.to_unsigned()),
            _ => higher,
        }
    }

    /// Promotes two arithmetic operands and converts them to their common type, which is given too.
    /// A real operand stays real beside a complex floating one (6.3.1.8p1).
    #[inline(always)]
    pub(in crate::sema) fn balance(
        &mut self,
        left: &'a Expr<'a>,
        right: &'a Expr<'a>,
    ) -> (&'a Expr<'a>, &'a Expr<'a>, Type) {
        let (left, right) = (self.promote(left), self.promote(right));
        if left.ty == right.ty {
            return (left, right, left.ty);
        }
        let common = self.common_type(left.ty, right.ty);
        (self.convert_beside(left, right, common), self.convert_beside(right, left, common), common)
    }

    #[inline(always)]
    fn convert_beside(&self, operand: &'a Expr<'a>, other: &Expr, common: Type) -> &'a Expr<'a> {
        let types = self.types();
        let has_floating_parts =
            |ty| types.is_complex(ty) && types.element(ty).is_some_and(|part| types.is_float(part));
        let stays_real = has_floating_parts(other.ty) && types.is_real(operand.ty);
        self.convert(operand, if stays_real { types.element(common).unwrap_or(common) } else { common })
    }

    /// Converts a scalar to the unqualified scalar type `to`, if it has another.
    #[inline]
    pub(in crate::sema) fn convert(&self, value: &'a Expr<'a>, to: Type) -> &'a Expr<'a> {
        if self.types().same_plain(value.ty, to) { value } else { self.convert_other(value, to) }
    }

    #[inline(never)]
    fn convert_other(&self, value: &'a Expr<'a>, to: Type) -> &'a Expr<'a> {
        match (value.ty.class(), to.class()) {
            (Class::NarrowInteger | Class::Integer, Class::Integer) => self.implicit(CastKind::Integral, value, to),
            _ => {
                let (kind, operand) = self.conversion(value, to);
                self.implicit(kind, operand, to)
            }
        }
    }

    /// The last step in converting a scalar to `to`, and the operand that the steps before it give.
    pub(super) fn conversion(&self, value: &'a Expr<'a>, to: Type) -> (CastKind, &'a Expr<'a>) {
        use {CastKind::*, Class as Is};
        let types = self.types();
        let part = |complex| types.element(complex).unwrap_or(complex).unqualified();
        let kind = match (value.ty.class(), to.class()) {
            _ if types.same_plain(value.ty, to) => NoOp,
            (_, Is::Pointer | Is::NullPtr) if self.is_null(value) => NullToPointer,
            (Is::Pointer, Is::Pointer) => NoOp,
            (_, Is::Pointer) => IntegerToPointer,
            (from, _) if types.is_bool(to) => match from {
                Is::Pointer | Is::NullPtr => PointerToBoolean,
                Is::Float => FloatToBoolean,
                Is::Complex => ComplexToBoolean,
                _ => IntegerToBoolean,
            },
            (Is::Pointer, _) => PointerToInteger,
            (Is::Complex, Is::Complex) => Complex,
            (_, Is::Complex) => return (RealToComplex, self.convert(value, part(to))),
            (Is::Complex, _) if types.plain(to) == part(value.ty) => ComplexToReal,
            (Is::Complex, _) => return self.conversion(self.implicit(ComplexToReal, value, part(value.ty)), to),
            (Is::Float, Is::Float) => Floating,
            (Is::Float, _) => FloatToInteger,
            (_, Is::Float) => IntegerToFloat,
            _ => Integral,
        };
        (kind, value)
    }

    /// 6.3.2.3p3: a null pointer constant, or any value of type `nullptr_t`.
    pub(in crate::sema) fn is_null(&self, value: &Expr) -> bool {
        match value.kind {
            _ if value.ty.class() == Class::NullPtr => true,
            ExprKind::Integer(number) => number == 0,
            ExprKind::Cast { kind: CastKind::NullToPointer, operand, is_explicit } => {
                let points_to_void = |pointee: Type| self.types().is_void(pointee) && pointee.qualifiers().is_empty();
                !is_explicit
                    || self.types().pointee(value.ty).is_some_and(points_to_void) && self.types().is_integer(operand.ty)
            }
            _ => is_integer_constant(self.unit, value) == Some(0),
        }
    }
}
