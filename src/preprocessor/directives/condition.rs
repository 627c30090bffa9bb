//! The value of a `#if` expression (C11 6.10.1p4), in which every integer is an `intmax_t` or a `uintmax_t`.

use crate::diagnostics::registry::Lexical;
use crate::lexer::literal::{self, Encoding, Number};
use crate::lexer::{Kind, Token};
use crate::preprocessor::{Preprocessor, limits};

#[derive(Clone, Copy, Debug)]
pub struct Value {
    bits: u64,
    is_unsigned: bool,
}

impl Value {
    fn truth(holds: bool) -> Self {
        Value { bits: holds.into(), is_unsigned: false }
    }

    pub fn is_true(self) -> bool {
        self.bits != 0
    }

    /// The number that the bits stand for.
    pub fn exact(self) -> i128 {
        if self.is_unsigned { self.bits.into() } else { (self.bits as i64).into() }
    }
}

struct Evaluator<'a, 'o> {
    preprocessor: &'a mut Preprocessor<'o>,
    /// What is unread. The last token, the end of the line, is never taken.
    tokens: &'a [Token],
    /// Cleared in an operand that `&&`, `||` or `?:` does not evaluate, where division by zero is no error.
    is_evaluated: bool,
    depth: usize,
}

const COMMA: u8 = 1;
const CONDITIONAL: u8 = 2;

/// How tightly a binary operator binds; 0 for any other token.
fn precedence(kind: Kind) -> u8 {
    match kind {
        Kind::Comma => COMMA,
        Kind::Question => CONDITIONAL,
        Kind::PipePipe => 3,
        Kind::AmpAmp => 4,
        Kind::Pipe => 5,
        Kind::Caret => 6,
        Kind::Amp => 7,
        Kind::EqualEqual | Kind::BangEqual => 8,
        Kind::Less | Kind::Greater | Kind::LessEqual | Kind::GreaterEqual => 9,
        Kind::LessLess | Kind::GreaterGreater => 10,
        Kind::Plus | Kind::Minus => 11,
        Kind::Star | Kind::Slash | Kind::Percent => 12,
        _ => 0,
    }
}

impl Preprocessor<'_> {
    /// Replaces the macros among the operands of a directive, and evaluates them.
    pub(super) fn evaluate(&mut self, mut operands: Vec<Token>) -> Option<Value> {
        let was_in_condition = std::mem::replace(&mut self.expander.in_condition, true);
        self.expand_operands(&mut operands);
        self.expander.in_condition = was_in_condition;
        // A placemarker is what a faulty `defined` leaves, and that has been reported.
        if operands.iter().any(|token| token.kind == Kind::Placemarker) {
            return None;
        }
        let mut evaluator = Evaluator { preprocessor: self, tokens: &operands, is_evaluated: true, depth: 0 };
        let value = evaluator.expression(CONDITIONAL)?;
        evaluator.expect(Kind::EndOfDirective)?;
        Some(value)
    }
}

impl Evaluator<'_, '_> {
    fn next(&mut self) -> Token {
        let token = self.tokens[0];
        self.tokens = &self.tokens[usize::from(self.tokens.len() > 1)..];
        token
    }

    fn expect(&mut self, kind: Kind) -> Option<()> {
        let fault = match self.next() {
            token if token.kind == kind => return Some(()),
            token if matches!(token.kind, Kind::EndOfDirective | Kind::RightParen | Kind::Colon | Kind::Comma) => {
                let expected = if kind.is_punctuator() { format!("'{}'", kind.text()) } else { kind.text().into() };
                (token.span, Lexical::ExpectedInCondition { expected })
            }
            token => (token.span, Lexical::InvalidConditionOperator),
        };
        self.preprocessor.fail(fault.0, fault.1)
    }

    fn nested(&mut self, is_evaluated: bool, read: impl FnOnce(&mut Self) -> Option<Value>) -> Option<Value> {
        if self.depth == limits::CONDITION_DEPTH {
            let (what, limit) = ("levels of nesting in a preprocessor expression", limits::CONDITION_DEPTH);
            return self.preprocessor.stop(self.tokens[0].span, Lexical::LimitExceeded { what, limit });
        }
        let outer = self.is_evaluated;
        (self.depth, self.is_evaluated) = (self.depth + 1, outer && is_evaluated);
        let value = read(self);
        (self.depth, self.is_evaluated) = (self.depth - 1, outer);
        value
    }

    /// Operands joined by operators that bind at least as tightly as `weakest`.
    fn expression(&mut self, weakest: u8) -> Option<Value> {
        let mut left = self.unary()?;
        while precedence(self.tokens[0].kind) >= weakest {
            let operator = self.next();
            if operator.kind == Kind::Question {
                left = self.conditional(left.is_true())?;
                continue;
            }
            let is_needed = !matches!((operator.kind, left.is_true()), (Kind::AmpAmp, false) | (Kind::PipePipe, true));
            let right = self.nested(is_needed, |this| this.expression(precedence(operator.kind) + 1))?;
            left = self.binary(operator, left, right)?;
        }
        Some(left)
    }

    fn conditional(&mut self, holds: bool) -> Option<Value> {
        let then = self.nested(holds, |this| this.expression(COMMA))?;
        self.expect(Kind::Colon)?;
        let otherwise = self.nested(!holds, |this| this.expression(CONDITIONAL))?;
        Some(Value {
            bits: if holds { then.bits } else { otherwise.bits },
            is_unsigned: then.is_unsigned || otherwise.is_unsigned,
        })
    }

    fn binary(&mut self, operator: Token, left: Value, right: Value) -> Option<Value> {
        let is_unsigned = left.is_unsigned || right.is_unsigned;
        let [a, b] = [left, right].map(|value| Value { is_unsigned, ..value }.exact());
        let exact = match operator.kind {
            Kind::Comma => return Some(right),
            Kind::LessLess | Kind::GreaterGreater => return Some(self.shift(operator, left, right.bits)),
            Kind::PipePipe => return Some(Value::truth(a != 0 || b != 0)),
            Kind::AmpAmp => return Some(Value::truth(a != 0 && b != 0)),
            Kind::EqualEqual => return Some(Value::truth(a == b)),
            Kind::BangEqual => return Some(Value::truth(a != b)),
            Kind::Less => return Some(Value::truth(a < b)),
            Kind::Greater => return Some(Value::truth(a > b)),
            Kind::LessEqual => return Some(Value::truth(a <= b)),
            Kind::GreaterEqual => return Some(Value::truth(a >= b)),
            Kind::Slash | Kind::Percent if b == 0 && self.is_evaluated => {
                let operation = if operator.kind == Kind::Slash { "division" } else { "remainder" };
                return self.preprocessor.fail(operator.span, Lexical::ConditionDividesByZero { operation });
            }
            Kind::Slash => a.checked_div(b).unwrap_or(0),
            Kind::Percent => a.checked_rem(b).unwrap_or(0),
            Kind::Star => a.wrapping_mul(b),
            Kind::Plus => a + b,
            Kind::Minus => a - b,
            Kind::Amp => a & b,
            Kind::Caret => a ^ b,
            _ => a | b,
        };
        Some(self.wrapped(operator, exact, is_unsigned))
    }

    /// The result has the type of the left operand. Counts out of range are treated as clang treats them.
    fn shift(&mut self, operator: Token, left: Value, count: u64) -> Value {
        let exact = match operator.kind {
            Kind::LessLess => left.exact() << count.min(64),
            _ => left.exact() >> count.min(63),
        };
        self.wrapped(operator, exact, left.is_unsigned)
    }

    fn wrapped(&mut self, operator: Token, exact: i128, is_unsigned: bool) -> Value {
        if self.is_evaluated && !is_unsigned && i64::try_from(exact).is_err() {
            self.preprocessor.warn(operator.span, |_| Lexical::ConditionOverflows);
        }
        Value { bits: exact as u64, is_unsigned }
    }

    fn unary(&mut self) -> Option<Value> {
        let token = self.next();
        match token.kind {
            Kind::Number => self.number(token),
            Kind::Character => self.character(token),
            Kind::LeftParen => {
                let value = self.nested(true, |this| this.expression(COMMA))?;
                self.expect(Kind::RightParen).map(|()| value)
            }
            Kind::Plus | Kind::Minus | Kind::Tilde | Kind::Bang => {
                let operand = self.nested(true, Self::unary)?;
                Some(match token.kind {
                    Kind::Plus => operand,
                    Kind::Minus => self.wrapped(token, -operand.exact(), operand.is_unsigned),
                    Kind::Tilde => Value { bits: !operand.bits, ..operand },
                    _ => Value::truth(!operand.is_true()),
                })
            }
            Kind::True | Kind::False => Some(Value::truth(token.kind == Kind::True)),
            kind if kind.is_name() => self.leftover_name(token),
            Kind::EndOfDirective | Kind::RightParen => self.preprocessor.fail(token.span, Lexical::ExpectedValue),
            _ => self.preprocessor.fail(token.span, Lexical::InvalidConditionOperand),
        }
    }

    /// A name that is no macro counts as 0, even if it is a keyword.
    fn leftover_name(&mut self, token: Token) -> Option<Value> {
        if self.tokens[0].kind == Kind::LeftParen {
            let name = self.preprocessor.name(token.symbol);
            return self.preprocessor.fail(token.span, Lexical::UndefinedFunctionMacro { name });
        }
        if self.is_evaluated {
            self.preprocessor.warn(token.span, |this| Lexical::UndefinedInCondition { name: this.name(token.symbol) });
        }
        Some(Value::truth(false))
    }

    fn number(&mut self, token: Token) -> Option<Value> {
        let (dialect, context) = (&self.preprocessor.options.dialect, &mut self.preprocessor.lexer.context);
        let text = context.interner.spellings().bytes(token.symbol);
        let integer = match literal::number(text, token.span, dialect, &mut context.diagnostics)? {
            Number::Integer(integer) if !integer.imaginary => integer,
            _ => return self.preprocessor.fail(token.span, Lexical::FloatingInCondition),
        };
        let Ok(bits) = u64::try_from(integer.value) else {
            return self.preprocessor.fail(token.span, Lexical::IntegerTooLarge);
        };
        let is_too_large_for_signed = i64::try_from(bits).is_err();
        if is_too_large_for_signed && integer.is_decimal && !integer.unsigned && self.is_evaluated {
            self.preprocessor.warn(token.span, |_| Lexical::ImplicitlyUnsignedInCondition);
        }
        Some(Value { bits, is_unsigned: integer.unsigned || is_too_large_for_signed })
    }

    fn character(&mut self, token: Token) -> Option<Value> {
        let (dialect, context) = (&self.preprocessor.options.dialect, &mut self.preprocessor.lexer.context);
        let text = context.interner.spellings().bytes(token.symbol);
        let character = literal::character(text, token.span, dialect, &mut context.diagnostics)?;
        let is_unsigned = match character.encoding {
            Encoding::Plain => !dialect.char_is_signed,
            Encoding::Wide => !dialect.target.characters_are_signed(),
            _ => true,
        };
        Some(Value { bits: character.value as u64, is_unsigned })
    }
}
