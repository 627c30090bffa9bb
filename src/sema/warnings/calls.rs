//! Arguments that do not suit the function they are passed to.

use super::{Inspector, is_same_name};
use crate::diagnostics::registry::Suspicious;
use crate::sema::tree::{Call, CastKind, Expr, ExprFlags, ExprKind};
use crate::sema::{Flags, GlobalId};

impl Inspector<'_> {
    pub(super) fn check_arguments(&mut self, id: GlobalId, arguments: &[&Expr]) {
        let function = &self.unit[id];
        let attributes = function.attributes();
        if let Some(format) = attributes.format {
            self.check_format(format, arguments);
            self.check_nonnull(
                u64::from(function.is(Flags::LIBRARY)) << format.string.min(63) & !attributes.nonnull,
                arguments,
            );
        }
        if attributes.nonnull != 0 {
            self.check_nonnull(attributes.nonnull, arguments);
        }
        if !function.is(Flags::LIBRARY) {
            return;
        }
        let name = self.unit.link_name(id, self.spellings);
        if let (b"memset" | b"memcpy" | b"memmove" | b"strncpy" | b"strncat", &[target, _, length])
        | (b"snprintf", &[target, length, ..]) = (name, arguments)
        {
            self.check_room(id, target, length);
        }
        match (name, arguments) {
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
            (b"abs" | b"labs" | b"llabs" | b"fabs" | b"fabsf" | b"fabsl", &[value]) => {
                self.check_absolute_value(id, value)
            }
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

    /// A constant `length` that is more than the array `target` holds.
    fn check_room(&mut self, function: GlobalId, target: &Expr, length: &Expr) {
        let array = target.without_implicit_casts();
        if self.types.is_array(array.ty)
            && self.name_of(array).is_some()
            && let Some((room, length)) = self.types.size_of(array.ty).zip(self.constant(length))
            && length > room.into()
        {
            let function = self.text(self.unit[function].name);
            self.warn_if_reached(target.span, Suspicious::BufferOverflows { function, room, length });
        }
    }

    /// `malloc` of a constant size, converted to a pointer to something larger.
    pub(super) fn check_allocation(&mut self, cast: &Expr, operand: &Expr) {
        if let ExprKind::Call(call @ &Call { arguments: &[size], .. }) = operand.kind
            && call.function().is_some_and(|id| {
                self.unit[id].is(Flags::LIBRARY) && self.unit.link_name(id, self.spellings) == b"malloc"
            })
            && let Some(pointee) =
                self.types.pointee(cast.ty).filter(|&it| !self.types.is_void(it) && !self.types.is_function(it))
            && let Some((needed, size)) = self.types.size_of(pointee).zip(self.constant(size))
            && (1..needed.into()).contains(&size)
        {
            self.warn(operand.span, Suspicious::AllocationTooSmall { size, ty: self.show(pointee), needed });
        }
    }

    /// `memset(p, 0, sizeof p)`.
    fn check_length(&mut self, function: GlobalId, pointers: &[&Expr], length: &Expr) {
        if matches!(length.without_implicit_casts().kind, ExprKind::Binary { operator, .. } if operator.is_comparison())
        {
            self.warn(length.caret(), Suspicious::LengthIsComparison { function: self.text(self.unit[function].name) });
        }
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
        let ExprKind::Cast {
            kind: CastKind::Integral | CastKind::FloatToInteger | CastKind::IntegerToFloat,
            operand,
            is_explicit: false,
        } = value.kind
        else {
            return;
        };
        let function = self.text(self.unit[function].name);
        let kind = match self.types.integer(operand.ty) {
            None => Suspicious::AbsoluteOfFloating { function },
            Some(format) if !format.signed => Suspicious::AbsoluteOfUnsigned { ty: self.show(operand.ty) },
            Some(_) if self.types.is_float(value.ty) => Suspicious::AbsoluteOfInteger { function },
            Some(_) if self.types.size_of(operand.ty) <= self.types.size_of(value.ty) => return,
            Some(_) => Suspicious::AbsoluteTruncates { function, from: self.show(operand.ty), to: self.show(value.ty) },
        };
        self.warn(value.span, kind);
    }
}
