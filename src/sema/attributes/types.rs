//! The attributes that change a type: `mode`, `vector_size` and `noreturn`.

use super::table::Meaning;
use crate::ast;
use crate::diagnostics::registry::Semantic;
use crate::sema::checker::{Checked, Checker, Reported};
use crate::types::{IntegerKind, Type, TypeKind};

/// The largest vector, in bytes.
const MAX_VECTOR_SIZE: u64 = 1 << 16;

impl<'a> Checker<'_, 'a> {
    /// Applies any `mode` or `vector_size` among `attributes`.
    #[inline(always)]
    pub fn reshaped(&mut self, ty: Type, attributes: ast::Attributes<'a>) -> Checked<Type> {
        if attributes.is_empty() { Ok(ty) } else { self.reshape_by_all(ty, attributes) }
    }

    #[inline(never)]
    fn reshape_by_all(&mut self, ty: Type, attributes: ast::Attributes<'a>) -> Checked<Type> {
        attributes.iter().try_fold(ty, |ty, attribute| self.reshape(ty, attribute))
    }

    fn reshape(&mut self, ty: Type, attribute: &ast::Attribute<'a>) -> Checked<Type> {
        // Both take one argument, which most attributes do not.
        if attribute.arguments.len() != 1 || attribute.target != ast::AttributeTarget::Entity || ty.is_error() {
            return Ok(ty);
        }
        match self.meaning(attribute) {
            Some((Meaning::Mode, _)) => Ok(self.with_mode(ty, attribute)?.with(ty.qualifiers())),
            Some((Meaning::VectorSize, _)) => self.vector_type(ty, attribute),
            _ => Ok(ty),
        }
    }

    fn vector_type(&mut self, element: Type, attribute: &ast::Attribute<'a>) -> Checked<Type> {
        let (size, types) = (self.integer_argument(attribute, attribute.arguments[0])?, self.types());
        if !matches!(types.kind(element), TypeKind::Integer(_) | TypeKind::Float(_)) || types.is_bool(element) {
            return self.fail(attribute.name.span, Semantic::InvalidVectorElement { ty: self.show(element) });
        }
        let stride = types.size_of(element).ok_or(Reported)?;
        match u64::try_from(size) {
            Ok(size @ 1..=MAX_VECTOR_SIZE) if size % stride == 0 => {
                Ok(self.unit.types.vector_of(element, (size / stride) as u32))
            }
            _ => self.fail(attribute.name.span, Semantic::InvalidVectorSize { limit: MAX_VECTOR_SIZE }),
        }
    }

    /// A mode is one of GCC's names for a machine format. `V4SI` is a vector of four `SI`.
    fn with_mode(&mut self, ty: Type, attribute: &ast::Attribute<'a>) -> Checked<Type> {
        let mode =
            self.word_argument(attribute.arguments[0]).and_then(|word| std::str::from_utf8(word).ok()).unwrap_or("");
        let scalar = mode.strip_prefix('V').map_or(mode, |rest| rest.trim_start_matches(|c: char| c.is_ascii_digit()));
        let lanes: Option<u8> = mode[..mode.len() - scalar.len()].get(1..).and_then(|count| count.parse().ok());
        match (self.scalar_mode(scalar, ty), lanes) {
            (Some(element), Some(count @ 1..)) if self.types().is_real(element) => {
                Ok(self.unit.types.vector_of(element, count.into()))
            }
            (Some(ty), None) if scalar == mode => Ok(ty),
            _ => self.wrong_attribute_arguments(attribute, "a machine mode that suits the type"),
        }
    }

    fn scalar_mode(&mut self, mode: &str, ty: Type) -> Option<Type> {
        let types = self.types();
        if types.is_integer(ty) {
            let kind = match mode {
                "QI" | "byte" => IntegerKind::SignedChar,
                "HI" => IntegerKind::Short,
                "SI" => IntegerKind::Int,
                "DI" | "word" | "pointer" | "unwind_word" => IntegerKind::Long,
                "TI" => IntegerKind::Int128,
                _ => return None,
            };
            return Some(Type::integer(if types.is_signed(ty) { kind } else { kind.to_unsigned() }));
        }
        let is_x87 = types.target.long_double_is_x87();
        let real = match mode.strip_suffix(if types.is_complex(ty) { 'C' } else { 'F' })? {
            _ if !types.is_arithmetic(ty) => return None,
            "H" => Type::FLOAT16,
            "S" => Type::FLOAT,
            "D" => Type::DOUBLE,
            "T" if is_x87 => Type::FLOAT128,
            "T" => Type::LONG_DOUBLE,
            "X" if is_x87 => Type::LONG_DOUBLE,
            _ => return None,
        };
        Some(if types.is_complex(ty) { self.unit.types.complex_of(real) } else { real })
    }

    /// Marks a function type, or the one that `ty` points to, as never returning.
    pub fn never_returning(&mut self, ty: Type) -> Type {
        match self.types().kind(ty) {
            TypeKind::Function(signature) => self.unit.types.function_with(signature.never_returning()),
            TypeKind::Pointer(pointee) if self.types().is_function(pointee) => {
                let function = self.never_returning(pointee);
                self.unit.types.pointer_to(function).with(ty.qualifiers())
            }
            _ => ty,
        }
    }
}
