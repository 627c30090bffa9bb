//! The builtins that no prototype describes, because they take operands of many types.

use super::{Arithmetic, AtomicFamily, AtomicOperation, Builtin, FloatClass, FloatComparison, atomic};
use crate::ast;
use crate::sema::checker::{Checked, Checker};
use crate::sema::expressions::{Purpose, Typed};
use crate::sema::tree::{Expr, ExprFlags, ExprKind};
use crate::source::{Span, Symbol};
use crate::types::{Length, Qualifiers, Type, TypeKind};

#[derive(Clone, Copy, Debug)]
pub(super) enum Generic {
    /// With the least and the most arguments that it takes.
    Operation(Builtin, usize, usize),
    Atomic(AtomicFamily, AtomicOperation),
    /// These three leave no call in the tree.
    ChooseExpr,
    ClassifyType,
    FunctionName,
}

pub(super) fn lookup(name: &[u8]) -> Option<Generic> {
    use Builtin::*;
    let Some(name) = name.strip_prefix(b"__builtin_") else {
        return atomic::lookup(name).map(|(family, operation)| Generic::Atomic(family, operation));
    };
    let (builtin, least, most) = match name {
        b"choose_expr" => return Some(Generic::ChooseExpr),
        b"classify_type" => return Some(Generic::ClassifyType),
        b"FUNCTION" => return Some(Generic::FunctionName),
        b"va_start" | b"stdarg_start" => (VaStart, 2, 2),
        b"c23_va_start" => (VaStart, 1, usize::MAX),
        b"va_end" => (VaEnd, 1, 1),
        b"va_copy" => (VaCopy, 2, 2),
        b"constant_p" => (ConstantP, 1, 1),
        b"clzg" => (CountLeadingZeros, 1, 2),
        b"ctzg" => (CountTrailingZeros, 1, 2),
        b"popcountg" => (PopCount, 1, 1),
        b"add_overflow" => (Overflow(Arithmetic::Add), 3, 3),
        b"sub_overflow" => (Overflow(Arithmetic::Subtract), 3, 3),
        b"mul_overflow" => (Overflow(Arithmetic::Multiply), 3, 3),
        b"isnan" => (Classify(FloatClass::IsNan), 1, 1),
        b"isinf" => (Classify(FloatClass::IsInfinite), 1, 1),
        b"isinf_sign" => (Classify(FloatClass::InfinitySign), 1, 1),
        b"isfinite" => (Classify(FloatClass::IsFinite), 1, 1),
        b"isnormal" => (Classify(FloatClass::IsNormal), 1, 1),
        b"issubnormal" => (Classify(FloatClass::IsSubnormal), 1, 1),
        b"iszero" => (Classify(FloatClass::IsZero), 1, 1),
        b"issignaling" => (Classify(FloatClass::IsSignalling), 1, 1),
        b"signbit" | b"signbitf" | b"signbitl" => (Classify(FloatClass::SignBit), 1, 1),
        b"fpclassify" => (FpClassify, 6, 6),
        b"isgreater" => (Compare(FloatComparison::Greater), 2, 2),
        b"isgreaterequal" => (Compare(FloatComparison::GreaterEqual), 2, 2),
        b"isless" => (Compare(FloatComparison::Less), 2, 2),
        b"islessequal" => (Compare(FloatComparison::LessEqual), 2, 2),
        b"islessgreater" => (Compare(FloatComparison::LessGreater), 2, 2),
        b"isunordered" => (Compare(FloatComparison::Unordered), 2, 2),
        b"complex" => (Complex, 2, 2),
        b"shufflevector" => (ShuffleVector, 3, usize::MAX),
        _ => return None,
    };
    Some(Generic::Operation(builtin, least, most))
}

impl<'a> Checker<'_, 'a> {
    /// `None` if `name` is not such a builtin.
    #[inline(never)]
    pub(in crate::sema) fn call_generic_builtin(
        &mut self,
        name: Symbol,
        call: &'a ast::Call<'a>,
        span: Span,
    ) -> Option<Typed<'a>> {
        let generic = lookup(self.spellings.bytes(name))?;
        let (least, most) = match generic {
            Generic::Operation(_, least, most) => (least, most),
            Generic::Atomic(family, operation) => atomic::arity(family, operation),
            Generic::ChooseExpr => (3, 3),
            Generic::ClassifyType => (1, 1),
            Generic::FunctionName => (0, 0),
        };
        let given = call.arguments.len();
        Some(match generic {
            _ if given < least => self.wrong_argument_count(call, least, least < most, None),
            _ if given > most => self.wrong_argument_count(call, most, false, None),
            Generic::Operation(builtin, ..) => self.generic_operation(builtin, call.arguments, span),
            Generic::Atomic(family, operation) => self.atomic_operation(family, operation, call.arguments, span),
            Generic::ChooseExpr => self.choose_expr(call.arguments),
            Generic::ClassifyType => self.classify_type(call.arguments[0], span),
            Generic::FunctionName => self.caller_name(span),
        })
    }

    fn generic_operation(&mut self, builtin: Builtin, syntax: &'a [&'a ast::Expr<'a>], span: Span) -> Typed<'a> {
        let arguments = match builtin {
            Builtin::VaStart | Builtin::VaEnd | Builtin::VaCopy => return self.va_operation(builtin, syntax, span),
            Builtin::ConstantP => self.unevaluated(|this| this.arguments(syntax))?,
            _ => self.arguments(syntax)?,
        };
        let ty = match builtin {
            Builtin::ConstantP => Type::INT,
            Builtin::Overflow(_) => self.overflow_operands(arguments)?,
            Builtin::Classify(_) | Builtin::FpClassify => self.classified_operands(arguments)?,
            Builtin::Compare(_) => self.compared_operands(arguments)?,
            Builtin::Complex => self.complex_operands(arguments)?,
            Builtin::ShuffleVector => self.shuffled_operands(arguments)?,
            _ => self.counted_operands(arguments)?,
        };
        Ok(self.builtin_node(builtin, arguments, ty, span))
    }

    fn overflow_operands(&mut self, arguments: &[&Expr]) -> Checked<Type> {
        let types = self.types();
        if let Some(operand) = arguments[..2].iter().find(|operand| !types.is_integer(operand.ty)) {
            return self.bad_argument(operand, "an integer");
        }
        match types.pointee(arguments[2].ty) {
            Some(result) if types.is_integer(result) && !result.is_const() => Ok(Type::BOOL),
            _ => self.bad_argument(arguments[2], "a pointer to a non-const integer"),
        }
    }

    /// Any arguments before the last are the `int` results to choose from.
    fn classified_operands(&mut self, arguments: &mut [&'a Expr<'a>]) -> Checked<Type> {
        let last = arguments.len() - 1;
        self.convert_to_int(&mut arguments[..last])?;
        if self.types().is_float(arguments[last].ty) {
            Ok(Type::INT)
        } else {
            self.bad_argument(arguments[last], "of a real floating type")
        }
    }

    fn convert_to_int(&mut self, arguments: &mut [&'a Expr<'a>]) -> Checked<()> {
        arguments
            .iter_mut()
            .try_for_each(|argument| self.assign(argument, Type::INT, Purpose::Passing).map(|value| *argument = value))
    }

    fn compared_operands(&mut self, arguments: &mut [&'a Expr<'a>]) -> Checked<Type> {
        if arguments.iter().all(|operand| self.types().is_real(operand.ty)) {
            let (left, right, common) = self.balance(arguments[0], arguments[1]);
            arguments.copy_from_slice(&[left, right]);
            if self.types().is_float(common) {
                return Ok(Type::INT);
            }
        }
        self.bad_argument(arguments[usize::from(self.types().is_float(arguments[0].ty))], "of a real floating type")
    }

    fn complex_operands(&mut self, arguments: &[&Expr]) -> Checked<Type> {
        match (self.types().float(arguments[0].ty), self.types().float(arguments[1].ty)) {
            (None, _) => self.bad_argument(arguments[0], "of a real floating type"),
            (real, imaginary) if real != imaginary => self.bad_argument(arguments[1], "of the same type as the first"),
            _ => Ok(self.unit.types.complex_of(arguments[0].ty)),
        }
    }

    fn shuffled_operands(&mut self, arguments: &[&Expr]) -> Checked<Type> {
        let Some((element, count)) = self.vector_shape(arguments[0].ty) else {
            return self.bad_argument(arguments[0], "a vector");
        };
        if !self.types().same(arguments[0].ty, arguments[1].ty) {
            return self.bad_argument(arguments[1], "of the same type as the first");
        }
        // An index of -1 means that any value will do.
        arguments[2..].iter().try_for_each(|index| self.constant_argument(index, -1..=i128::from(count) * 2 - 1))?;
        Ok(self.unit.types.vector_of(element, arguments.len() as u32 - 2))
    }

    /// `clzg`, `ctzg` and `popcountg`, whose operand is not promoted.
    fn counted_operands(&mut self, arguments: &mut [&'a Expr<'a>]) -> Checked<Type> {
        if self.types().integer(arguments[0].ty).is_none_or(|format| format.signed) {
            return self.bad_argument(arguments[0], "an unsigned integer");
        }
        self.convert_to_int(&mut arguments[1..]).map(|()| Type::INT)
    }

    fn choose_expr(&mut self, arguments: &'a [&'a ast::Expr<'a>]) -> Typed<'a> {
        let (condition, _) = self.integer_constant(arguments[0])?;
        let (chosen, other) = if condition != 0 { (arguments[1], arguments[2]) } else { (arguments[2], arguments[1]) };
        _ = self.unevaluated(|this| this.expression(other));
        self.expression(chosen)
    }

    /// The numbers are those of GCC's `enum type_class`.
    fn classify_type(&mut self, operand: &'a ast::Expr<'a>, span: Span) -> Typed<'a> {
        let ty = self.unevaluated(|this| this.operand(operand))?.ty;
        let class = match self.types().kind(ty) {
            TypeKind::Void => 0,
            _ if self.types().is_bool(ty) => 4,
            TypeKind::Pointer(_) | TypeKind::NullPtr => 5,
            TypeKind::Float(_) => 8,
            TypeKind::Complex(_) => 9,
            TypeKind::Record(id) => 12 + u64::from(self.types()[id].is_union()),
            TypeKind::BitInt(_) => 18,
            TypeKind::Vector { .. } => 19,
            _ => 1,
        };
        Ok(self.leaf(ExprKind::Measured(class), Type::INT, span))
    }

    /// `__builtin_FUNCTION()`.
    fn caller_name(&mut self, span: Span) -> Typed<'a> {
        let name = self.spellings.bytes(self.body.function.map_or(Symbol::EMPTY, |id| self.unit[id].name));
        let ty = self.unit.types.array_of(Type::CHAR.with(Qualifiers::CONST), Length::Fixed(name.len() as u64 + 1));
        let id = self.unit.strings.add(name, ty, span);
        self.rvalue(self.node(ExprKind::String(id), ty, span, ExprFlags::LVALUE))
    }
}
