//! Conversions that lose part of a value.

use super::Inspector;
use super::range::Range;
use crate::diagnostics::Layout;
use crate::diagnostics::registry::Suspicious;
use crate::sema::constant::{self, Value};
use crate::sema::tree::*;
use crate::source::Symbol;
use crate::types::{EnumId, FieldId, IntegerFormat, Type, TypeKind};

impl Inspector<'_> {
    /// Walks a value in a braced list.
    #[inline]
    pub(super) fn element(&mut self, value: &Expr) {
        match value.kind {
            _ if !self.is_worth_a_look(value) => {}
            ExprKind::Cast { kind: CastKind::Integral, operand, is_explicit: false } => {
                self.check_integer_conversion(operand, value.ty, true);
                self.expression(operand);
            }
            _ => self.expression(value),
        }
    }

    pub(super) fn check_integer_conversion(&mut self, operand: &Expr, to: Type, is_in_list: bool) {
        if let TypeKind::Enum(target) = self.types.kind(to) {
            self.check_enum_conversion(operand, target, to);
        }
        if let ExprKind::Conditional(it) = operand.kind {
            // Which branch is dead is known only for a constant condition.
            let truth = self.constant(it.condition).map(|value| value != 0);
            let live = [(it.then, true), (it.otherwise, false)].into_iter().filter(|&(_, when)| truth != Some(!when));
            return live.for_each(|(branch, _)| {
                self.check_integer_conversion(branch.without_implicit_casts(), to, is_in_list)
            });
        }
        if operand.is(ExprFlags::RUNTIME) {
            return;
        }
        let (Some(source), Some(target)) = (self.types.integer(operand.ty), self.types.integer(to)) else { return };
        let Some(value) = (source.bits > target.bits).then(|| self.constant(operand)).flatten() else { return };
        let needed = Range::of_value(value).bits;
        // Bytes are often listed, or written in hexadecimal, with no thought of their sign.
        let is_byte_in_list = is_in_list && self.types.is_character(to);
        let changes_sign =
            needed == u32::from(target.bits) && value > 0 && source.signed && target.signed && !is_byte_in_list;
        if needed > target.bits.into() || (changes_sign && !operand.span.is_from_macro()) {
            let (before, after) = (source.display(value), target.display(target.wrap(value)));
            let kind = Suspicious::ConstantChanges { from: self.show(operand.ty), to: self.show(to), before, after };
            let diagnostic = self.warn_if_reached(operand.caret(), kind).label(operand.span, "");
            if changes_sign && matches!(operand.kind, ExprKind::Integer(_)) {
                diagnostic.only_if(Layout::IsDecimal(operand.span));
            }
        }
    }

    fn check_enum_conversion(&mut self, operand: &Expr, target: EnumId, to: Type) {
        if let Some(source) = self.named_enum(operand).filter(|&source| source != target && self.is_named(target)) {
            self.warn(
                operand.span,
                Suspicious::EnumConversion { from: self.show(self.types[source].ty), to: self.show(to) },
            );
        }
    }

    /// The enumeration that a value belongs to. One without a name is only a list of constants.
    pub(super) fn named_enum(&self, value: &Expr) -> Option<EnumId> {
        let id = match (value.kind, self.types.kind(value.ty)) {
            (ExprKind::Enumerator(id), _) => self.types[id].owner,
            (_, TypeKind::Enum(id)) => id,
            _ => return None,
        };
        self.is_named(id).then_some(id)
    }

    fn is_named(&self, id: EnumId) -> bool {
        self.types[id].tag != Symbol::EMPTY || self.types[id].typedef_name != Symbol::EMPTY
    }

    /// Walks a value that is assigned or initialises a member, which may be a bit-field.
    pub(super) fn stored_value(&mut self, bit_field: Option<FieldId>, value: &Expr) {
        let Some(field) = bit_field else { return self.expression(value) };
        let written = value.without_implicit_casts();
        match self.truncation(field, written) {
            Some(kind) => _ = self.warn(written.caret(), kind).label(written.span, ""),
            None => self.expression(value),
        }
    }

    fn truncation(&self, field: FieldId, written: &Expr) -> Option<Suspicious> {
        let field = &self.types[field];
        let format = IntegerFormat { bits: field.bit_width?.max(1), signed: self.types.is_signed(field.ty) };
        let before = self.constant(written).filter(|_| !self.types.is_bool(field.ty))?;
        let source = self.types.integer(written.ty)?;
        // `-1` and `~0` ask for every bit, however many there are.
        let is_mask =
            matches!(written.kind, ExprKind::Unary { operator: UnaryOperator::Negate | UnaryOperator::Complement, .. });
        let needed = if is_mask {
            Range::of_value(IntegerFormat { signed: true, ..source }.wrap(before)).bits
        } else {
            source.bits.into()
        };
        let after = format.wrap(before);
        match (before, format.bits) {
            _ if needed <= format.bits.into() || after == before => None,
            (1, 1) if written.span.is_from_macro() => None,
            (1, 1) => Some(Suspicious::OneBitFieldTruncates { from: self.show(written.ty) }),
            _ => Some(Suspicious::BitFieldTruncates { from: self.show(written.ty), before, after }),
        }
    }

    pub(super) fn check_floating_literal(&mut self, operand: &Expr, to: Type) {
        let literal = match operand.kind {
            ExprKind::Unary { operator: UnaryOperator::Negate | UnaryOperator::Plus, operand } => operand,
            _ => operand,
        };
        if !matches!(literal.kind, ExprKind::Float(_)) {
            return;
        }
        let before = match (constant::fold(self.unit, operand), self.types.plain(operand.ty)) {
            (Some(Value::Float(bits)), Type::DOUBLE) => f64::from_bits(bits as u64),
            (Some(Value::Float(bits)), Type::FLOAT) => f32::from_bits(bits as u32).to_string().parse().unwrap_or(0.0),
            _ => return,
        };
        if self.types.integer(to).is_some_and(|format| format.bits < 128 && !format.holds(before as i128)) {
            self.warn(literal.span, Suspicious::LiteralOutOfRange { from: self.show(operand.ty), to: self.show(to) });
        } else if before.fract() != 0.0 && before.is_finite() {
            let (from, to) = (self.show(operand.ty), self.show(to));
            self.warn(literal.span, Suspicious::LiteralChanges { from, to, before, after: before.trunc() + 0.0 });
        }
    }

    /// An explicit cast between a pointer and an integer that is too small to hold one.
    pub(super) fn check_pointer_cast(&mut self, cast: &Expr, operand: &Expr) {
        let is_to_pointer = self.types.is_pointer(cast.ty);
        let (pointer, integer) = if is_to_pointer { (cast.ty, operand.ty) } else { (operand.ty, cast.ty) };
        let is_small = matches!(self.types.kind(integer), TypeKind::Integer(_))
            && self.types.integer(integer).is_some_and(|format| (8..64).contains(&format.bits));
        if !is_small || (is_to_pointer && self.constant(operand).is_some()) {
            return;
        }
        let (from, to) = (self.show(operand.ty), self.show(cast.ty));
        let kind = match (is_to_pointer, self.types.pointee(pointer).is_some_and(|pointee| self.types.is_void(pointee)))
        {
            (true, true) => Suspicious::SmallIntegerToVoidPointer { from, to },
            (true, false) => Suspicious::SmallIntegerToPointer { from, to },
            (false, true) => Suspicious::VoidPointerToSmallInteger { from, to },
            (false, false) => Suspicious::PointerToSmallInteger { from, to },
        };
        self.warn(cast.span, kind);
    }
}
