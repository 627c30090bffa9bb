//! The type that declaration specifiers name (C11 6.7.2, 6.7.3), and type names (6.7.7).

use super::declarators::Place;
use crate::ast::{self, BasicType, TypeSpecifier};
use crate::diagnostics::registry::{Semantic, Syntax};
use crate::sema::Flags;
use crate::sema::attributes::Subject;
use crate::sema::checker::{Checked, Checker, Reported};
use crate::sema::scope::{Entity, Namespace};
use crate::sema::tree::VlaSize;
use crate::source::Span;
use crate::target::{Standard, Target};
use crate::types::{IntegerFormat, Qualifiers, Type, TypeKind};

fn basic_type(basic: BasicType) -> Type {
    match basic {
        BasicType::Void => Type::VOID,
        BasicType::Bool => Type::BOOL,
        BasicType::Char => Type::CHAR,
        BasicType::SignedChar => Type::SIGNED_CHAR,
        BasicType::UnsignedChar => Type::UNSIGNED_CHAR,
        BasicType::Short => Type::SHORT,
        BasicType::UnsignedShort => Type::UNSIGNED_SHORT,
        BasicType::Int => Type::INT,
        BasicType::UnsignedInt => Type::UNSIGNED_INT,
        BasicType::Long => Type::LONG,
        BasicType::UnsignedLong => Type::UNSIGNED_LONG,
        BasicType::LongLong => Type::LONG_LONG,
        BasicType::UnsignedLongLong => Type::UNSIGNED_LONG_LONG,
        BasicType::Int128 => Type::INT128,
        BasicType::UnsignedInt128 => Type::UNSIGNED_INT128,
        BasicType::Float16 => Type::FLOAT16,
        BasicType::Float => Type::FLOAT,
        BasicType::Double => Type::DOUBLE,
        BasicType::LongDouble => Type::LONG_DOUBLE,
        BasicType::Float128 => Type::FLOAT128,
    }
}

impl<'a> Checker<'_, 'a> {
    pub fn type_name(&mut self, name: &'a ast::TypeName<'a>) -> Checked<Type> {
        let base = self.specified_type(name.specifiers, name.declarator);
        let mut ty = self.declared_type(base, name.specifiers, name.declarator, Place::Ordinary);
        if matches!(name.specifiers.ty, TypeSpecifier::Inferred) {
            return self.fail(name.span, Semantic::CannotInfer);
        } else if self.requests(name.specifiers, name.declarator, Subject::TYPE_NAME, ty).has(Flags::NORETURN) {
            ty = self.never_returning(ty);
        }
        if ty.is_error() { Err(Reported) } else { Ok(ty) }
    }

    /// A type name whose run-time lengths are never computed.
    pub fn unevaluated_type(&mut self, name: &'a ast::TypeName<'a>) -> Checked<Type> {
        self.with_sizes(|this| this.type_name(name)).0
    }

    /// `first` is the declarator after the specifiers. What is wrong gives the error type.
    pub(super) fn specified_type(&mut self, specifiers: &'a ast::Specifiers<'a>, first: &ast::Declarator) -> Type {
        let ty = self.type_specifier(specifiers, first).and_then(|ty| {
            let is_complex = specifiers.flags.contains(ast::SpecifierFlags::COMPLEX);
            let ty = if is_complex { self.unit.types.complex_of(ty) } else { ty };
            self.qualified(ty, specifiers.qualifiers, specifiers.span)
        });
        ty.unwrap_or(Type::ERROR)
    }

    #[inline(always)]
    fn type_specifier(&mut self, specifiers: &'a ast::Specifiers<'a>, first: &ast::Declarator) -> Checked<Type> {
        match specifiers.ty {
            TypeSpecifier::Basic(BasicType::Float128) if self.types().target != Target::X86_64 => {
                self.fail(specifiers.span, Semantic::NoFloat128)
            }
            TypeSpecifier::Basic(basic) => Ok(basic_type(basic)),
            TypeSpecifier::TypedefName(name) => self.typedef_name(name),
            TypeSpecifier::Record(record) => self.record_specifier(record, false),
            TypeSpecifier::Enum(enumeration) => self.enum_specifier(enumeration, false),
            TypeSpecifier::BitInt { width, is_unsigned } => self.bit_precise_type(width, is_unsigned),
            TypeSpecifier::Typeof { operand, is_unqualified } => self.type_of(operand, is_unqualified),
            TypeSpecifier::Atomic(name) => self.atomic_specifier(name, specifiers.span),
            TypeSpecifier::Implicit if !first.is_invalid => {
                Ok(self.implicit_int(first.name.map_or(specifiers.span, |name| name.span)))
            }
            TypeSpecifier::Error | TypeSpecifier::Implicit | TypeSpecifier::Inferred => Err(Reported),
        }
    }

    #[cold]
    pub(super) fn implicit_int(&mut self, span: Span) -> Type {
        let kind = match self.unit.dialect.standard {
            Standard::C89 => Semantic::ImplicitIntInC89,
            Standard::C23 => Semantic::MissingTypeSpecifier,
            _ => Semantic::ImplicitInt,
        };
        self.report(span, kind);
        Type::INT
    }

    #[inline(always)]
    fn typedef_name(&mut self, name: ast::Name) -> Checked<Type> {
        match self.scopes.entity(name.symbol, Namespace::Ordinary) {
            Some(Entity::Typedef(ty)) => {
                self.check_deprecated(name, |this| {
                    this.scopes.lookup(name.symbol, Namespace::Ordinary).map_or(Span::NONE, |it| it.span)
                });
                if !self.body.unused_typedefs.is_empty() {
                    self.body.unused_typedefs.remove(&ty);
                }
                Ok(ty)
            }
            // The parser takes it for a type because of a declaration that has been refused.
            _ if self.diagnostics.error_count() > 0 => Err(Reported),
            _ => self.fail(name.span, Syntax::UnknownTypeName { name: self.text(name.symbol) }),
        }
    }

    /// C23 6.7.3.1p4.
    #[inline(never)]
    fn bit_precise_type(&mut self, width: &'a ast::Expr<'a>, is_unsigned: bool) -> Checked<Type> {
        let minimum = if is_unsigned { 1 } else { 2 };
        match self.integer_constant(width)?.0 {
            bits if bits < minimum => self.fail(width.span, Semantic::BitIntTooNarrow { minimum }),
            bits @ ..=128 => Ok(self.unit.types.bit_int(IntegerFormat { bits: bits as u8, signed: !is_unsigned })),
            _ => self.fail(width.span, Semantic::BitIntTooWide),
        }
    }

    /// C23 6.7.3.6. An operand of variably modified type is evaluated.
    #[inline(never)]
    fn type_of(&mut self, operand: ast::ExprOrType<'a>, is_unqualified: bool) -> Checked<Type> {
        let (ty, operand) = self.inspected_operand(operand)?;
        if let Some(value) = operand {
            if value.is_lvalue() && self.bit_field(value).is_some() {
                return self.fail(value.span, Semantic::MeasureBitField { operator: "typeof" });
            } else if self.types().is_variably_modified(ty) && self.body.function.is_some() {
                self.sizes.push(VlaSize { id: None, value });
            }
        }
        Ok(if is_unqualified { self.types().without_atomic(ty).unqualified() } else { ty })
    }

    /// 6.7.3.
    #[inline(always)]
    pub(super) fn qualified(&mut self, ty: Type, written: ast::Qualifiers, span: Span) -> Checked<Type> {
        if written.is_empty() || ty.is_error() { Ok(ty) } else { self.add_qualifiers(ty, written, span) }
    }

    fn add_qualifiers(&mut self, mut ty: Type, written: ast::Qualifiers, span: Span) -> Checked<Type> {
        let types = self.types();
        if written.contains(ast::Qualifiers::RESTRICT)
            && types.pointee(types.base_element(ty)).is_none_or(|pointee| types.is_function(pointee))
        {
            return self.fail(span, Semantic::InvalidRestrict { ty: self.show(ty) });
        } else if written.contains(ast::Qualifiers::ATOMIC) && !types.is_atomic(ty) {
            ty = self.atomic_type(ty, span)?;
        } else if types.is_function(ty) {
            self.warn(span, Semantic::QualifiedFunction { ty: self.show(ty) });
            return Ok(ty);
        }
        Ok(ty.with(Qualifiers::from_bits_truncate(written.bits())))
    }

    /// 6.7.2.4.
    #[inline(never)]
    fn atomic_specifier(&mut self, name: &'a ast::TypeName<'a>, span: Span) -> Checked<Type> {
        let ty = self.type_name(name)?;
        if self.types().is_atomic(ty) || !ty.qualifiers().is_empty() {
            return self.fail(span, Semantic::InvalidAtomic { what: "qualified", ty: self.show(ty) });
        }
        self.atomic_type(ty, span)
    }

    /// 6.7.2.4p3.
    #[inline(never)]
    fn atomic_type(&mut self, value: Type, span: Span) -> Checked<Type> {
        let what = match self.types().kind(value) {
            TypeKind::Array { .. } => "array",
            TypeKind::Function(_) => "function",
            TypeKind::BitInt(_) => "bit-precise",
            _ if self.types().is_incomplete(value) => "incomplete",
            _ => return Ok(self.unit.types.atomic_of(value)),
        };
        self.fail(span, Semantic::InvalidAtomic { what, ty: self.show(value) })
    }
}
