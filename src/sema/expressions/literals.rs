//! The types of constants (C11 6.4.4) and string literals (6.4.5).

use rustc_apfloat::{Float, Status};

use super::Typed;
use crate::ast;
use crate::diagnostics::registry::Semantic;
use crate::lexer::literal::{self, Encoding, FloatingLiteral, FloatingSuffix, IntegerLiteral, IntegerWidth, Number};
use crate::sema::StringId;
use crate::sema::checker::{Checked, Checker, Reported};
use crate::sema::constant::{FloatFormat, with_format};
use crate::sema::tree::{ExprFlags, ExprKind};
use crate::source::{Span, Symbol};
use crate::target::Standard;
use crate::types::{IntegerFormat, Length, Type};

impl<'a> Checker<'_, 'a> {
    #[inline(never)]
    pub(in crate::sema) fn number(&mut self, spelling: Symbol, span: Span) -> Typed<'a> {
        match self.plain_int(spelling) {
            Some(value) => Ok(self.leaf(ExprKind::Integer(value.into()), Type::INT, span)),
            None => self.other_number(spelling, span),
        }
    }

    /// The value of a constant that is only digits and has type `int`. Each spelling is read once.
    #[inline(always)]
    pub(in crate::sema) fn plain_int(&mut self, spelling: Symbol) -> Option<u32> {
        self.file.plain_integers.get(spelling).checked_sub(1).or_else(|| self.read_plain_int(spelling))
    }

    #[inline(never)]
    fn read_plain_int(&mut self, spelling: Symbol) -> Option<u32> {
        let value = i32::try_from(literal::short_integer(self.spellings.bytes(spelling))?.value).ok()? as u32;
        self.file.plain_integers.replace(spelling, value + 1);
        Some(value)
    }

    #[inline(never)]
    fn other_number(&mut self, spelling: Symbol, span: Span) -> Typed<'a> {
        let text = self.spellings.bytes(spelling);
        let (part, is_imaginary) = match literal::number(text, span, &self.unit.dialect, self.diagnostics) {
            Some(Number::Integer(integer)) => (self.integer_literal(integer, span)?, integer.imaginary),
            Some(Number::Floating(floating)) => (self.floating_literal(&floating, span)?, floating.imaginary),
            None => return Err(Reported),
        };
        if !is_imaginary {
            return Ok(part);
        }
        let ty = self.unit.types.complex_of(part.ty);
        Ok(self.leaf(ExprKind::Imaginary(part), ty, span))
    }

    /// 6.4.4.1p5: the first type of a list that can hold the value.
    fn integer_literal(&mut self, literal: IntegerLiteral, span: Span) -> Typed<'a> {
        if literal.width == IntegerWidth::BitPrecise {
            return self.bit_precise_literal(literal, span);
        }
        let value = literal.value as u64;
        let (may_be_signed, may_be_unsigned) = (!literal.unsigned, literal.unsigned || !literal.is_decimal);
        let (long, unsigned_long) = match literal.width {
            IntegerWidth::LongLong => (Type::LONG_LONG, Type::UNSIGNED_LONG_LONG),
            _ => (Type::LONG, Type::UNSIGNED_LONG),
        };
        let ty = match literal.width {
            IntegerWidth::Int if may_be_signed && i32::try_from(value).is_ok() => Type::INT,
            IntegerWidth::Int if may_be_unsigned && u32::try_from(value).is_ok() => Type::UNSIGNED_INT,
            _ if may_be_signed && i64::try_from(value).is_ok() => long,
            _ if may_be_unsigned => unsigned_long,
            _ => {
                self.report(span, Semantic::ImplicitlyUnsignedLiteral);
                Type::UNSIGNED_LONG_LONG
            }
        };
        Ok(self.leaf(ExprKind::Integer(value), ty, span))
    }

    /// C23 6.4.4.2p6: the narrowest `_BitInt` that holds the value.
    fn bit_precise_literal(&mut self, literal: IntegerLiteral, span: Span) -> Typed<'a> {
        let bits = (128 - literal.value.leading_zeros()).max(1) + u32::from(!literal.unsigned);
        if bits > 128 {
            return self.fail(span, Semantic::BitIntTooWide);
        }
        let ty = self.unit.types.bit_int(IntegerFormat { bits: bits as u8, signed: !literal.unsigned });
        let wide = |_| ExprKind::WideInteger(self.arena.alloc(literal.value));
        Ok(self.leaf(u64::try_from(literal.value).map_or_else(wide, ExprKind::Integer), ty, span))
    }

    fn floating_literal(&mut self, literal: &FloatingLiteral, span: Span) -> Typed<'a> {
        let ty = match literal.suffix {
            FloatingSuffix::Double => Type::DOUBLE,
            FloatingSuffix::Float => Type::FLOAT,
            FloatingSuffix::LongDouble => Type::LONG_DOUBLE,
            FloatingSuffix::Float16 => Type::FLOAT16,
            FloatingSuffix::Float128 => Type::FLOAT128,
        };
        let format = FloatFormat::of(self.types(), ty).ok_or(Reported)?;
        let (bits, status) = with_format!(format, F => {
            let rounded = literal.value::<F>();
            (rounded.value.to_bits(), rounded.status)
        });
        if status.contains(Status::OVERFLOW) || status.contains(Status::UNDERFLOW) && format.is_zero(bits) {
            let how = if format.is_zero(bits) { "small" } else { "large" };
            self.report(span, Semantic::FloatingLiteralRange { how, ty: self.show(ty) });
        }
        Ok(self.leaf(ExprKind::Float(self.arena.alloc(bits)), ty, span))
    }

    pub(super) fn character(&mut self, spelling: Symbol, span: Span) -> Typed<'a> {
        let text = self.spellings.bytes(spelling);
        let character = literal::character(text, span, &self.unit.dialect, self.diagnostics).ok_or(Reported)?;
        let ty =
            if character.encoding == Encoding::Plain { Type::INT } else { self.character_type(character.encoding) };
        Ok(self.leaf(ExprKind::Character(character.value), ty, span))
    }

    pub(in crate::sema) fn character_type(&self, encoding: Encoding) -> Type {
        match encoding {
            Encoding::Utf8 if self.is_at_least(Standard::C23) => Type::UNSIGNED_CHAR,
            Encoding::Plain | Encoding::Utf8 => Type::CHAR,
            Encoding::Utf16 => Type::UNSIGNED_SHORT,
            Encoding::Wide if self.types().target.characters_are_signed() => Type::INT,
            Encoding::Utf32 | Encoding::Wide => Type::UNSIGNED_INT,
        }
    }

    pub(super) fn string(&mut self, pieces: ast::StringLiteral, span: Span) -> Typed<'a> {
        let id = self.string_literal(pieces)?;
        Ok(self.node(ExprKind::String(id), self.unit.strings[id].ty, span, ExprFlags::LVALUE))
    }

    pub fn string_literal(&mut self, pieces: ast::StringLiteral) -> Checked<StringId> {
        let spellings = self.spellings;
        let texts = pieces.iter().map(|piece| (spellings.bytes(piece.spelling), piece.span));
        let string = literal::string(texts, &self.unit.dialect, self.diagnostics).ok_or(Reported)?;
        let length = (string.bytes.len() / string.encoding.unit_size()) as u64 + 1;
        let ty = self.unit.types.array_of(self.character_type(string.encoding), Length::Fixed(length));
        Ok(self.unit.strings.add(&string.bytes, ty, pieces[0].span.to(pieces[pieces.len() - 1].span)))
    }

    /// A string that is text for the compiler or the assembler, and so has no prefix.
    pub(in crate::sema) fn plain_string(&mut self, pieces: ast::StringLiteral) -> Checked<StringId> {
        let id = self.string_literal(pieces)?;
        let literal = self.unit.strings[id];
        match self.types().element(literal.ty) {
            Some(Type::CHAR) => Ok(id),
            _ => self.fail(literal.span, Semantic::WideStringAsText),
        }
    }
}
