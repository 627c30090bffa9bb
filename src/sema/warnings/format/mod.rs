//! Format strings that disagree with the arguments after them.

mod specification;

use super::Inspector;
use super::unused::callee;
use crate::diagnostics::registry::Suspicious;
use crate::sema::constant::{self, Address, Base, Value};
use crate::sema::tree::{Expr, ExprKind};
use crate::sema::{Flags, Format, FormatFamily};
use crate::source::Span;
use crate::types::{Type, TypeKind};
use specification::{Parser, Specification, Wanted};

/// A format string and what it describes.
#[derive(Clone, Copy)]
struct Call<'e> {
    family: FormatFamily,
    /// `None` if they come in a `va_list`.
    values: Option<&'e [&'e Expr<'e>]>,
    /// Another string may be chosen instead, and use the values that this one leaves.
    has_alternative: bool,
}

impl Inspector<'_> {
    pub(super) fn check_format(&mut self, format: Format, arguments: &[&Expr]) {
        let values = format.first_argument.and_then(|first| arguments.get(usize::from(first)..));
        if let Some(string) = arguments.get(usize::from(format.string)) {
            self.check_format_argument(string, Call { family: format.family, values, has_alternative: false });
        }
    }

    fn check_format_argument(&mut self, string: &Expr, call: Call) {
        if let Some(Value::Address(Address { base: Base::String(id), offset })) = constant::fold(self.unit, string) {
            let text = self.unit.strings.bytes(id).get(offset as usize..).unwrap_or_default();
            if self.types.element(self.unit.strings[id].ty).is_some_and(|element| self.types.is_character(element)) {
                self.check_format_text(text, string.span, call);
            }
            return;
        }
        let string = string.without_casts();
        let translated = callee(string).and_then(|id| self.unit[id].attributes().format_argument);
        match (string.kind, translated) {
            (ExprKind::Conditional(it), _) => [it.then, it.otherwise]
                .into_iter()
                .for_each(|branch| self.check_format_argument(branch, Call { has_alternative: true, ..call })),
            (ExprKind::Call(inner), Some(index)) => {
                inner
                    .arguments
                    .get(usize::from(index))
                    .into_iter()
                    .for_each(|text| self.check_format_argument(text, Call { has_alternative: true, ..call }));
            }
            _ if call.family == FormatFamily::Printf
                && call.values.is_some_and(<[_]>::is_empty)
                && self.may_be_any_text(string) =>
            {
                let start = Span { end: string.span.start, ..string.span };
                self.warn(string.span, Suspicious::FormatNotLiteral).fix(start, "\"%s\", ");
            }
            _ => {}
        }
    }

    fn may_be_any_text(&self, string: &Expr) -> bool {
        let is_checked_by_callers = self.function.is_some_and(|it| self.unit[it.id].attributes().format.is_some());
        match string.kind {
            ExprKind::Local(id) if self.unit[id].is(Flags::PARAMETER) => !is_checked_by_callers,
            ExprKind::Local(_) | ExprKind::Global(_) => !string.ty.is_const(),
            ExprKind::Member { .. } | ExprKind::Subscript { .. } | ExprKind::Call(_) => true,
            _ => false,
        }
    }

    fn check_format_text(&mut self, text: &[u8], span: Span, call: Call) -> Option<()> {
        if text.contains(&0)
            || (text.is_empty() && call.values.is_none_or(|values| !values.is_empty()) && !call.has_alternative)
        {
            self.warn(span, if text.is_empty() { Suspicious::FormatEmpty } else { Suspicious::FormatHasNull });
            return None;
        }
        let mut values = call.values.map(<[_]>::iter);
        for specification in (Parser { rest: text, family: call.family }) {
            let wanted = self.check_specification(&specification, span, call.family)?;
            values = values.filter(|_| !specification.is_positional);
            let Some(values) = &mut values else { continue };
            let fields = specification.starred.iter().map(|&field| (Wanted::Value(Type::INT, 0), Some(field)));
            let is_stored = !specification.is_suppressed && !matches!(wanted, Wanted::Nothing);
            for (wanted, field) in fields.chain(is_stored.then_some((wanted, None))) {
                let Some(value) = values.next() else {
                    self.warn(span, Suspicious::FormatLacksArguments);
                    return None;
                };
                self.check_format_value(wanted, value, field, call.family);
            }
        }
        let unused = values?.next().filter(|_| !call.has_alternative)?;
        self.warn(unused.span, Suspicious::FormatExtraArgument).label(span, "");
        None
    }

    /// Gives `None` if the rest of the string cannot be understood.
    fn check_specification(
        &mut self,
        specification: &Specification,
        span: Span,
        family: FormatFamily,
    ) -> Option<Wanted> {
        let Some(conversion) = specification.conversion else {
            self.warn(span, Suspicious::FormatIncomplete);
            return None;
        };
        let wanted = specification.wanted(conversion, family);
        let part = match wanted {
            Wanted::InvalidConversion => {
                self.warn(
                    span,
                    Suspicious::FormatInvalidConversion { conversion: conversion.escape_ascii().to_string() },
                );
                return None;
            }
            Wanted::InvalidLength => Some(format!("length modifier '{}'", specification.length.escape_ascii())),
            _ => specification.meaningless_part(conversion),
        };
        if let Some(part) = part {
            self.warn(span, Suspicious::FormatMeaningless { part, conversion: conversion.into() });
        } else if let Some((ignored, present)) = specification.overridden_flag() {
            self.warn(span, Suspicious::FormatFlagIgnored { ignored, present });
        }
        Some(wanted)
    }

    fn check_format_value(&mut self, wanted: Wanted, value: &Expr, field: Option<&'static str>, family: FormatFamily) {
        let written = value.without_implicit_casts().ty;
        let (name, depth) = match wanted {
            Wanted::Value(ty, 0) if self.suits(self.types.promoted(ty), value.ty) || self.suits(ty, written) => return,
            Wanted::Value(ty, depth) => match self.behind_pointers(value.ty, depth).filter(|_| depth > 0) {
                Some(actual) if self.suits(ty, actual) || (ty == Type::CHAR && self.types.is_void(actual)) => return,
                _ => (self.types.display(ty, self.spellings), depth),
            },
            Wanted::AnyPointer(depth) if self.behind_pointers(value.ty, depth + 1).is_none() => {
                ("void".to_owned(), depth + 1)
            }
            _ => return,
        };
        let shown = if self.types.is_pointer(value.ty) { value.ty } else { written };
        let (wanted, actual) = (format!("{name} {}", "*".repeat(depth.into())).trim_end().to_owned(), self.show(shown));
        let advice = self.conversion_for(value.ty).filter(|_| family == FormatFamily::Printf && field.is_none());
        let kind = match field {
            Some(field) => Suspicious::FormatFieldNotInt { field, actual },
            None => Suspicious::FormatTypeMismatch { wanted, actual },
        };
        let diagnostic = self.warn(value.span, kind);
        advice
            .into_iter()
            .for_each(|conversion| _ = diagnostic.label(value.span, format!("this needs '%{conversion}'")));
    }

    fn behind_pointers(&self, ty: Type, depth: u8) -> Option<Type> {
        (0..depth).try_fold(ty, |ty, _| self.types.pointee(ty))
    }

    /// Integers suit whatever their sign, but `long` does not suit `long long`: elsewhere their sizes differ.
    fn suits(&self, wanted: Type, actual: Type) -> bool {
        match (self.types.kind(wanted), self.types.kind(self.types.without_enum(actual))) {
            (TypeKind::Integer(wanted), TypeKind::Integer(actual)) => wanted.rank() == actual.rank().max(1),
            (wanted, actual) => wanted == actual,
        }
    }

    fn conversion_for(&self, ty: Type) -> Option<&'static str> {
        Some(match self.types.plain(ty) {
            Type::INT => "d",
            Type::UNSIGNED_INT => "u",
            Type::LONG => "ld",
            Type::UNSIGNED_LONG => "lu",
            Type::LONG_LONG => "lld",
            Type::UNSIGNED_LONG_LONG => "llu",
            Type::DOUBLE => "f",
            Type::LONG_DOUBLE => "Lf",
            _ if self.types.is_character(self.types.pointee(ty)?) => "s",
            _ => "p",
        })
    }
}
