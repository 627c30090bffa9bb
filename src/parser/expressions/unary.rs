//! Unary operators (C11 6.5.3) and casts (6.5.4).

use super::Precedence;
use crate::ast::{Expr, ExprKind, ExprOrType, TypeName, UnaryOperator};
use crate::diagnostics::registry::Syntax;
use crate::lexer::Kind;
use crate::parser::{Grammar, Parsed};
use crate::source::Span;
use crate::target::Standard;

impl<'a> Grammar<'_, 'a> {
    /// C11 6.5.4, and so any unary, postfix or primary expression. `primary` is its start, if that has been read.
    #[inline(always)]
    pub(super) fn cast_expression_from(&mut self, primary: Option<&'a Expr<'a>>) -> Parsed<&'a Expr<'a>> {
        match primary {
            Some(primary) => self.postfix_operations(primary),
            None if self.at(Kind::LeftParen) => self.cast_or_parenthesized(),
            None => self.prefixed_expression(),
        }
    }

    /// A cast expression that starts with something other than a name, a number or a parenthesis.
    #[inline(never)]
    fn prefixed_expression(&mut self) -> Parsed<&'a Expr<'a>> {
        let operator = match self.kind() {
            Kind::Sizeof | Kind::Alignof | Kind::GnuAlignof => return self.size_or_alignment(),
            Kind::AmpAmp => return self.label_address(),
            Kind::PlusPlus => UnaryOperator::PreIncrement,
            Kind::MinusMinus => UnaryOperator::PreDecrement,
            Kind::Amp => UnaryOperator::AddressOf,
            Kind::Star => UnaryOperator::Dereference,
            Kind::Plus => UnaryOperator::Plus,
            Kind::Minus => UnaryOperator::Minus,
            Kind::Tilde => UnaryOperator::BitNot,
            Kind::Bang => UnaryOperator::LogicalNot,
            Kind::Real => UnaryOperator::Real,
            Kind::Imag => UnaryOperator::Imaginary,
            Kind::Extension => UnaryOperator::Extension,
            _ => return self.primary_expression().and_then(|primary| self.postfix_operations(primary)),
        };
        let start = self.bump().span;
        let operand = self.operand()?;
        if operator == UnaryOperator::Extension {
            self.diagnostics.allow_extensions(self.since(start));
        }
        Ok(self.expr(self.since(start), ExprKind::Unary { operator, operator_at: start.start, operand }))
    }

    /// The operand of a prefix operator or a cast.
    fn operand(&mut self) -> Parsed<&'a Expr<'a>> {
        self.tighter_than(Precedence::Multiplicative)
    }

    /// `( type-name ) cast-expression`, or a postfix expression that starts with a parenthesis.
    #[inline(never)]
    fn cast_or_parenthesized(&mut self) -> Parsed<&'a Expr<'a>> {
        let start = self.token().span;
        match self.type_or_postfix_expression()? {
            ExprOrType::Expr(expr) => Ok(expr),
            ExprOrType::Type(ty) => {
                let operand = self.operand()?;
                Ok(self.expr(self.since(start), ExprKind::Cast { ty, operand }))
            }
        }
    }

    /// At a `(`: either `( type-name )`, or the whole postfix expression that starts here.
    #[inline(always)]
    fn type_or_postfix_expression(&mut self) -> Parsed<ExprOrType<'a>> {
        let opening = self.bump();
        let primary = if self.at_type_name() || self.at_storage_class_of_literal() {
            let ty = self.type_name_in_expression();
            let ty = self.close(opening, ty)?;
            if !self.at(Kind::LeftBrace) {
                return Ok(ExprOrType::Type(self.without_storage_class(ty)));
            }
            self.compound_literal(opening.span, ty)?
        } else {
            self.parenthesized_expression(opening)?
        };
        self.postfix_operations(primary).map(ExprOrType::Expr)
    }

    /// C11 6.5.2.5: `( type-name ) { initializer-list }`
    #[inline(never)]
    fn compound_literal(&mut self, start: Span, ty: &'a TypeName<'a>) -> Parsed<&'a Expr<'a>> {
        self.introduced_in(Standard::C99, start, "a compound literal");
        let initializer = self.initializer_list()?;
        Ok(self.expr(self.since(start), ExprKind::CompoundLiteral { ty, initializer }))
    }

    /// C11 6.5.3.4: `sizeof` or `_Alignof`.
    #[inline(never)]
    fn size_or_alignment(&mut self) -> Parsed<&'a Expr<'a>> {
        let keyword = self.bump();
        let operand = if self.at(Kind::LeftParen) {
            self.nested(Self::type_or_postfix_expression)?
        } else if self.starts_type_name(self.token()) {
            ExprOrType::Type(self.bare_type_name(keyword.kind)?)
        } else {
            ExprOrType::Expr(self.operand()?)
        };
        if keyword.kind == Kind::Alignof {
            self.introduced_in(Standard::C11, keyword.span, "'_Alignof'");
            if let ExprOrType::Expr(_) = operand {
                self.diagnostics.report(keyword.span, Syntax::AlignofExpression { keyword: self.spelling(keyword) });
            }
        }
        let kind = if keyword.kind == Kind::Sizeof { ExprKind::Sizeof(operand) } else { ExprKind::Alignof(operand) };
        Ok(self.expr(self.since(keyword.span), kind))
    }

    /// The mistake in `sizeof int`.
    #[cold]
    fn bare_type_name(&mut self, keyword: Kind) -> Parsed<&'a TypeName<'a>> {
        let ty = self.type_name()?;
        let before = Span { end: ty.span.start, ..ty.span };
        let error = Syntax::TypeNeedsParentheses { keyword: keyword.text() };
        self.diagnostics.report(ty.span, error).fix(before, "(").fix(ty.span.after(), ")");
        Ok(ty)
    }

    /// GNU `&&label`.
    #[inline(never)]
    fn label_address(&mut self) -> Parsed<&'a Expr<'a>> {
        let start = self.bump().span;
        let label = self.identifier()?;
        self.diagnostics.report(start, Syntax::LabelAsValue { what: "address-of-label" });
        Ok(self.expr(start.to(label.span), ExprKind::LabelAddress(label)))
    }
}
