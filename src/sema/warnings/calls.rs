//! Arguments that do not suit the function they are passed to.

use super::{Inspector, is_same_name};
use crate::diagnostics::registry::Suspicious;
use crate::sema::tree::{CastKind, Expr, ExprFlags, ExprKind};
use crate::sema::{Flags, GlobalId};

impl Inspector<'_> {
    pub(super) fn check_arguments(&mut self, id: GlobalId, arguments: &[&Expr]) {
        let function = &self.unit[id];
        let attributes = function.attributes();
        if let Some(format) = attributes.format {
            self.check_format(format, arguments);
        }
        if attributes.nonnull != 0 {
            self.check_nonnull(attributes.nonnull, arguments);
        }
        if !function.is(Flags::LIBRARY) {
            return;
        }
        match (self.unit.link_name(id, self.spellings), arguments) {
            (b"memset", &[target, value, length]) => {
                self.check_length(id, &[target], length);
                let is_literal_zero = |it: &Expr| matches!(it.without_implicit_casts().kind, ExprKind::Integer(0));
                if is_literal_zero(length) && !length.span.is_from_macro() && !is_literal_zero(value) {
                    self.warn(length.span, Suspicious::MemsetOfNothing);
                }
            }
            (b"memcpy" | b"memmove" | b"memcmp" | b"strncpy" | b"strncmp", &[first, second, length]) => {
                self.check_length(id, &[first, second], length);
            }
            (b"free", &[pointer]) => {
                if let Some(name) = self.object_pointed_into(pointer).and_then(|object| self.name_of(object)) {
                    self.warn(pointer.span, Suspicious::FreeOfNonHeap { name: self.text(name) });
                }
            }
            (b"abs" | b"labs" | b"llabs", &[value]) => self.check_absolute_value(id, value),
            _ => {}
        }
    }

    fn check_nonnull(&mut self, mask: u64, arguments: &[&Expr]) {
        for (_, argument) in (0..64).zip(arguments).filter(|&(index, _)| mask >> index & 1 != 0) {
            let is_constant_pointer = !argument.is(ExprFlags::RUNTIME) && self.types.is_pointer(argument.ty);
            if is_constant_pointer && matches!(argument.without_casts().kind, ExprKind::Integer(0) | ExprKind::NullPtr)
            {
                self.warn_if_reached(argument.span, Suspicious::NullArgument);
            }
        }
    }

    /// `memset(p, 0, sizeof p)`.
    fn check_length(&mut self, function: GlobalId, pointers: &[&Expr], length: &Expr) {
        let ExprKind::SizeOf { of, operand: Some(measured) } = length.without_implicit_casts().kind else { return };
        if let Some(pointee) = self.types.pointee(of).filter(|&pointee| !self.types.is_void(pointee))
            && pointers.iter().any(|pointer| is_same_name(pointer, measured))
        {
            let function = self.text(self.unit[function].name);
            let kind =
                Suspicious::SizeOfPointerAsLength { function, pointee: self.show(pointee), pointer: self.show(of) };
            self.warn_if_reached(measured.span, kind);
        }
    }

    fn check_absolute_value(&mut self, function: GlobalId, value: &Expr) {
        let ExprKind::Cast { kind: CastKind::Integral | CastKind::FloatToInteger, operand, is_explicit: false } =
            value.kind
        else {
            return;
        };
        let function = self.text(self.unit[function].name);
        let kind = match self.types.integer(operand.ty) {
            None => Suspicious::AbsoluteOfFloating { function },
            Some(format) if !format.signed => Suspicious::AbsoluteOfUnsigned { ty: self.show(operand.ty) },
            Some(_) if self.types.size_of(operand.ty) <= self.types.size_of(value.ty) => return,
            Some(_) => Suspicious::AbsoluteTruncates { function, from: self.show(operand.ty), to: self.show(value.ty) },
        };
        self.warn(value.span, kind);
    }
}
