//! The walk over an expression. `None` means that it does not fold.

use super::{Address, Base, FloatFormat, Value};
use crate::sema::builtins::Builtin;
use crate::sema::tree::{BinaryOperator, CastKind, Conditional, Expr, ExprFlags, ExprKind, StmtKind, UnaryOperator};
use crate::sema::{Flags, Unit};
use crate::types::{Type, Types};

pub(super) struct Evaluator<'u> {
    pub unit: &'u Unit,
    pub types: &'u Types,
    /// The first operand of the GNU `?:` being evaluated.
    shared: Option<Value>,
}

impl<'u> Evaluator<'u> {
    pub fn new(unit: &'u Unit) -> Self {
        Evaluator { unit, types: &unit.types, shared: None }
    }

    pub fn value(&mut self, expr: &Expr) -> Option<Value> {
        if expr.is(ExprFlags::RUNTIME) || (self.unit.floating.accesses_environment && self.uses_environment(expr)) {
            return None;
        } else if expr.is_lvalue() {
            return self.load(expr);
        }
        Some(match expr.kind {
            ExprKind::Integer(value) | ExprKind::Measured(value) => Value::Integer(value.into()),
            ExprKind::WideInteger(&value) => Value::Integer(value as i128),
            ExprKind::Character(value) => Value::Integer(self.types.integer(expr.ty)?.wrap(value.into())),
            ExprKind::Float(&bits) => Value::Float(bits),
            ExprKind::Imaginary(part) => Value::complex(self.zero(part.ty), self.value(part)?),
            ExprKind::NullPtr => Value::Integer(0),
            ExprKind::Enumerator(id) => Value::Integer(self.types[id].value),
            ExprKind::Cast { kind, operand, .. } => self.cast(kind, operand, expr.ty)?,
            ExprKind::Unary { operator, operand } => self.unary(operator, operand, expr.ty)?,
            ExprKind::Binary { operator, left, right, .. } => self.binary(operator, left, right, expr.ty)?,
            ExprKind::Conditional(conditional) => self.conditional(conditional)?,
            ExprKind::Shared => self.shared.clone()?,
            ExprKind::Member { .. } | ExprKind::Subscript { .. } => self.load(expr)?,
            ExprKind::Builtin(call) => self.builtin(call, expr.ty)?,
            ExprKind::SizeOf { of, .. } => Value::Integer(self.types.size_of(of)?.into()),
            ExprKind::LabelAddress(label) => {
                Value::Address(Address { base: Base::Label(self.unit[label].function, label), offset: 0 })
            }
            ExprKind::Statements(block) => match block.kind {
                StmtKind::Compound([only]) if !self.types.is_void(expr.ty) => match only.kind {
                    StmtKind::Expr(value) => self.value(value)?,
                    _ => return None,
                },
                _ => return None,
            },
            _ => return None,
        })
    }

    /// C11 F.8.4: whether an operation may round or raise an exception, which it then does at run time.
    #[cold]
    fn uses_environment(&self, expr: &Expr) -> bool {
        let is_floating = |expr: &Expr| self.types.is_float(expr.ty) || self.types.is_complex(expr.ty);
        match expr.kind {
            ExprKind::Binary { left, right, .. } => is_floating(left) || is_floating(right),
            ExprKind::Cast { kind: CastKind::LvalueToRvalue | CastKind::NoOp, .. } => false,
            // 6.6p6: this may be part of an integer constant expression.
            ExprKind::Cast { operand: Expr { kind: ExprKind::Float(_), .. }, .. } if !is_floating(expr) => false,
            ExprKind::Cast { operand, .. } => is_floating(operand) || is_floating(expr),
            ExprKind::Builtin(call) => matches!(call.builtin, Builtin::Math(_)),
            _ => false,
        }
    }

    #[inline]
    pub fn integer(&mut self, expr: &Expr) -> Option<i128> {
        self.plain_integer(expr)
            .or_else(|| if let Value::Integer(value) = self.value(expr)? { Some(value) } else { None })
    }

    /// A short cut for the commonest forms, such as `(short) -1`, that builds no `Value`. `None` for any other form.
    #[inline(always)]
    pub fn plain_integer(&self, expr: &Expr) -> Option<i128> {
        let leaf = |expr: &Expr| match expr.kind {
            ExprKind::Integer(value) => Some(i128::from(value)),
            ExprKind::Enumerator(id) => Some(self.types[id].value),
            _ => None,
        };
        let signed = |expr: &Expr| match expr.kind {
            ExprKind::Unary { operator: UnaryOperator::Negate, operand } => {
                Some(self.types.integer(expr.ty)?.wrap(leaf(operand)?.wrapping_neg()))
            }
            _ => leaf(expr),
        };
        match expr.kind {
            ExprKind::Cast { kind: CastKind::Integral, operand, .. } => {
                Some(self.types.integer(expr.ty)?.wrap(signed(operand)?))
            }
            _ => signed(expr),
        }
    }

    pub fn truth(&mut self, expr: &Expr) -> Option<bool> {
        let value = self.value(expr)?;
        self.is_true(&value, expr.ty)
    }

    pub fn is_true(&self, value: &Value, ty: Type) -> Option<bool> {
        match value {
            Value::Integer(value) => Some(*value != 0),
            Value::Float(bits) => Some(!FloatFormat::of(self.types, ty)?.is_zero(*bits)),
            Value::Address(address) => (!self.is_weak(address.base)).then_some(true),
            Value::LabelDifference(..) => None,
            Value::Aggregate(_) => {
                let ((real, imaginary), part) = (value.parts()?, self.types.element(ty)?);
                Some(self.is_true(&real, part)? || self.is_true(&imaginary, part)?)
            }
        }
    }

    /// Whether the linker may give this symbol another definition, or none.
    pub fn is_weak(&self, base: Base) -> bool {
        matches!(base, Base::Global(id) if self.unit[id].is(Flags::WEAK | Flags::WEAK_REFERENCE))
    }

    fn unary(&mut self, operator: UnaryOperator, operand: &Expr, ty: Type) -> Option<Value> {
        match operator {
            UnaryOperator::Plus => self.value(operand),
            UnaryOperator::Not if !self.types.is_vector(ty) => Some(Value::of_bool(!self.truth(operand)?)),
            UnaryOperator::AddressOf => self.address(operand),
            UnaryOperator::Negate | UnaryOperator::Complement => {
                let value = self.value(operand)?;
                self.negate(value, ty, operator == UnaryOperator::Complement)
            }
            UnaryOperator::Real | UnaryOperator::Imaginary => self.part(operator, operand),
            _ => None,
        }
    }

    /// `__real__` or `__imag__` of any arithmetic operand.
    pub fn part(&mut self, operator: UnaryOperator, operand: &Expr) -> Option<Value> {
        let value = self.value(operand)?;
        let (real, imaginary) = value.parts().unwrap_or_else(|| (value, self.zero(operand.ty)));
        Some(if operator == UnaryOperator::Real { real } else { imaginary })
    }

    fn binary(&mut self, operator: BinaryOperator, left: &Expr, right: &Expr, ty: Type) -> Option<Value> {
        match operator {
            BinaryOperator::LogicalAnd => Some(Value::of_bool(self.truth(left)? && self.truth(right)?)),
            BinaryOperator::LogicalOr => Some(Value::of_bool(self.truth(left)? || self.truth(right)?)),
            BinaryOperator::Comma => self.value(left).and_then(|_| self.value(right)),
            _ => {
                let (a, b) = (self.value(left)?, self.value(right)?);
                self.operate(operator, (a, left.ty), (b, right.ty), ty)
            }
        }
    }

    fn conditional(&mut self, conditional: &Conditional) -> Option<Value> {
        let outer = match conditional.shared {
            Some(shared) => {
                let value = self.value(shared)?;
                self.shared.replace(value)
            }
            None => self.shared.clone(),
        };
        let chosen = if self.truth(conditional.condition)? { conditional.then } else { conditional.otherwise };
        let value = self.value(chosen);
        self.shared = outer;
        value
    }

    /// The address of an lvalue or of a function. One computed from a null pointer is an integer.
    pub fn address(&mut self, expr: &Expr) -> Option<Value> {
        let start_of = |base| Some(Value::Address(Address { base, offset: 0 }));
        match expr.kind {
            ExprKind::Global(id) if !self.unit[id].is(Flags::THREAD_LOCAL) => start_of(Base::Global(id)),
            ExprKind::Local(id) => start_of(Base::Local(id)),
            ExprKind::String(id) => start_of(Base::String(id)),
            ExprKind::Unary { operator: UnaryOperator::Dereference, operand } => self.value(operand),
            ExprKind::Unary { operator: UnaryOperator::Real, operand } => self.address(operand),
            ExprKind::Unary { operator: UnaryOperator::Imaginary, operand } => {
                self.address(operand)?.offset_by(self.types.size_of(expr.ty)? as i64)
            }
            ExprKind::Member { base, field, is_arrow, .. } => {
                let record = if is_arrow { self.value(base)? } else { self.address(base)? };
                record.offset_by(self.types[field].offset() as i64)
            }
            ExprKind::Subscript { base, index, .. } if self.types.is_pointer(base.ty) => {
                let (pointer, index) = (self.value(base)?, self.integer(index)?);
                pointer.offset_by((index as i64).wrapping_mul(self.types.size_of(expr.ty)? as i64))
            }
            _ => None,
        }
    }
}
