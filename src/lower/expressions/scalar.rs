//! Expressions whose value is one IR value: integers, floats, pointers and vectors.

use super::NO_VALUE;
use crate::lower::prelude::*;
use crate::types::Class as TypeClass;

impl FunctionLowerer<'_> {
    #[inline(never)]
    pub fn scalar(&mut self, expr: &Expr) -> Value {
        self.at(expr.span, |this| this.scalar_here(expr))
    }

    #[inline(always)]
    fn scalar_here(&mut self, expr: &Expr) -> Value {
        let ty = expr.ty;
        match expr.kind {
            ExprKind::Cast { kind: CastKind::LvalueToRvalue, operand, .. } => self.read(expr, operand),
            ExprKind::Cast { kind: kind @ CastKind::Integral, operand, is_explicit: false } => {
                self.scalar_cast(kind, self.unpromoted(operand), ty)
            }
            ExprKind::Cast { kind, operand, is_explicit: false } => self.scalar_cast(kind, operand, ty),
            ExprKind::Cast { kind, operand, .. } => {
                self.outline_type(ty);
                self.scalar_cast(kind, operand, ty)
            }
            ExprKind::Integer(value) | ExprKind::Measured(value) => self.integer(ty, value.into()),
            ExprKind::WideInteger(&value) => self.integer(ty, value as i128),
            ExprKind::Character(value) => self.integer(ty, value.into()),
            ExprKind::Enumerator(id) => {
                let enumerator = &self.unit.types[id];
                self.outline_type(self.unit.types[enumerator.owner].ty);
                self.integer(ty, enumerator.value)
            }
            ExprKind::Float(&bits) => {
                let ty = self.cx.value_type(ty);
                self.ir.body.constant(Constant::Float(ty, bits))
            }
            ExprKind::NullPtr => Value::NULL,
            ExprKind::Binary { operator, left, right, .. } => self.scalar_binary(operator, left, right, expr),
            ExprKind::Unary { operator, operand } if !expr.is_lvalue() => self.scalar_unary(operator, operand, expr),
            ExprKind::Assign { target, value, .. } => self.assign(target, value),
            ExprKind::CompoundAssign(assignment) => self.compound_assign(assignment).scalar(),
            ExprKind::Call(call) => self.scalar_call(call, ty),
            ExprKind::Conditional(parts) => self.with_shared(parts.shared, |this| this.scalar_conditional(parts, ty)),
            ExprKind::Shared => self.shared.expect("it is inside `?:`").scalar(),
            ExprKind::Builtin(call) => self.builtin(call, expr).scalar(),
            ExprKind::SizeOf { of, operand } => self.size_of_expression(of, operand),
            ExprKind::Statements(block) => match self.statement_expression(block, ty, None) {
                Some(address) => self.load_scalar(Place::declared(address, ty)),
                None => NO_VALUE,
            },
            ExprKind::LabelAddress(label) => self.label_address(label),
            ExprKind::VaArg(list) => {
                let place = self.va_arg(list, ty);
                self.load_scalar(place)
            }
            ExprKind::WithSizes(&WithSizes { sizes, operand }) => {
                self.evaluate_sizes(sizes);
                self.scalar(operand)
            }
            ExprKind::Subscript { base, index, .. } if self.unit.types.is_vector(base.ty) => self.lane(base, index, ty),
            ExprKind::Error | ExprKind::Imaginary(_) => unreachable!("only valid scalars are lowered here"),
            _ => self.read_any(expr, expr),
        }
    }

    #[inline]
    fn integer(&mut self, ty: Type, value: i128) -> Value {
        let ty = self.cx.value_type(ty);
        self.int(ty, value)
    }

    /// The value of `object`, which `expr` reads.
    #[inline(always)]
    fn read(&mut self, expr: &Expr, object: &Expr) -> Value {
        // One expression in three is a local variable.
        if let ExprKind::Local(id) = object.kind
            && let Some(address) = self.locals[id.index()]
            && expr.is(ExprFlags::RUNTIME)
            && self.cx.lower(object.ty).is_plain
        {
            return self.load(address, object.ty.is_volatile(), Name::NONE);
        }
        self.read_any(expr, object)
    }

    /// A constant that is known is not loaded.
    #[inline(never)]
    fn read_any(&mut self, expr: &Expr, object: &Expr) -> Value {
        if !expr.is(ExprFlags::RUNTIME)
            && let Some(value) = self.known_value(expr, object)
        {
            return value;
        }
        if let ExprKind::Subscript { base, index, .. } = object.kind
            && self.unit.types.is_vector(base.ty)
        {
            return self.lane(base, index, expr.ty);
        }
        let place = self.place(object);
        match place.ty.class() {
            TypeClass::Void => NO_VALUE,
            TypeClass::NullPtr => Value::NULL,
            _ => self.load_scalar(place),
        }
    }

    /// C11 6.5.16.1.
    #[inline(never)]
    fn assign(&mut self, target: &Expr, value: &Expr) -> Value {
        let value = self.scalar(value);
        let place = self.place(target);
        self.store_scalar(value, place)
    }

    #[inline(never)]
    fn known_value(&mut self, expr: &Expr, object: &Expr) -> Option<Value> {
        let (base, may_be_known) = match object.kind {
            ExprKind::Local(_) | ExprKind::Global(_) => (None, object.ty.is_const()),
            ExprKind::Member { base, .. } => (Some(base), self.unit.types.is_integer(expr.ty)),
            _ => return None,
        };
        let value = may_be_known.then(|| constant::fold(self.unit, expr))??;
        if let constant::Value::LabelDifference(..) = value {
            return None;
        }
        base.into_iter().for_each(|base| self.discard(base));
        Some(self.constant_scalar(expr.ty, &value))
    }

    /// The IR value of a folded scalar.
    pub fn constant_scalar(&mut self, ty: Type, value: &constant::Value) -> Value {
        self.note_labels_in(value);
        let constant = match (value, self.cx.value_type(ty)) {
            (constant::Value::Aggregate(_), _) => self.cx.constant(ty, Some(value)),
            (_, ty) => self.cx.scalar_constant(ty, value),
        };
        self.ir.body.constant(constant)
    }

    fn lane(&mut self, vector: &Expr, index: &Expr, ty: Type) -> Value {
        let (vector, index, ty) = (self.scalar(vector), self.scalar(index), self.cx.value_type(ty));
        self.ir.emit(Op::ExtractElement { vector, index }, ty, Hint::Vecext)
    }

    /// C11 6.5.3.4p2: the operand is evaluated only if it is a variable length array.
    fn size_of_expression(&mut self, of: Type, operand: Option<&Expr>) -> Value {
        if let Some(operand) = operand.filter(|_| self.unit.types.is_variable_length_array(of)) {
            self.discard(operand);
        }
        self.size_of_type(of)
    }

    #[inline(never)]
    fn scalar_unary(&mut self, operator: UnaryOperator, operand: &Expr, expr: &Expr) -> Value {
        use UnaryOperator::*;
        match operator {
            AddressOf => self.addressed(operand).address.pointer,
            Dereference => self.read_any(expr, expr),
            PreIncrement | PreDecrement | PostIncrement | PostDecrement => self.increment(operator, operand).scalar(),
            Plus | Negate if self.has_excess_precision(expr.ty) => self.rounded_to_half(expr),
            Plus => self.scalar(operand),
            Negate => {
                let value = self.scalar(operand);
                self.negate(value, expr.ty)
            }
            Complement => {
                let value = self.scalar(operand);
                self.not(value, Hint::Not)
            }
            Not if self.unit.types.is_vector(operand.ty) => {
                let value = self.scalar(operand);
                let zero = self.zero(self.type_of(value));
                self.compare(BinaryOperator::Equal, value, zero, operand.ty, expr.ty)
            }
            Not => {
                let holds = self.condition(operand);
                let (fails, ty) = (self.not(holds, Hint::Lnot), self.cx.value_type(expr.ty));
                self.cast(CastOp::ZExt, fails, ty, Hint::LnotExt)
            }
            Real | Imaginary => match (self.operand(operand), operator) {
                (Operand::Complex(parts), _) => parts[usize::from(operator == Imaginary)],
                (real, Real) => real.scalar(),
                (real, _) => self.zero(self.type_of(real.scalar())),
            },
        }
    }

    #[inline(never)]
    fn scalar_binary(&mut self, operator: BinaryOperator, left: &Expr, right: &Expr, expr: &Expr) -> Value {
        use BinaryOperator::*;
        let types = &self.unit.types;
        match operator {
            Comma => {
                self.discard(left);
                self.ir.ensure_block();
                self.scalar(right)
            }
            LogicalAnd | LogicalOr => self.logical(operator == LogicalAnd, left, right, expr.ty),
            Equal | NotEqual if types.is_complex(left.ty) || types.is_complex(right.ty) => {
                let holds = self.compare_complex(operator == Equal, left, right);
                self.convert(holds, Type::BOOL, expr.ty)
            }
            Add | Subtract if types.is_pointer(expr.ty) => self.pointee(expr).address.pointer,
            _ if self.has_excess_precision(expr.ty) => self.rounded_to_half(expr),
            _ => {
                let values = [self.scalar(left), self.scalar(right)];
                match types.pointee(left.ty) {
                    _ if operator.is_comparison() => self.compare(operator, values[0], values[1], left.ty, expr.ty),
                    Some(pointee) => self.pointer_difference(values[0], values[1], pointee),
                    None => self.arithmetic(operator, values, [Some(left), Some(right)], expr.ty),
                }
            }
        }
    }
}
