//! The walk over expressions, in the order of their evaluation. Operands that are not evaluated are left out.

use super::Inspector;
use super::flow::{Access, Block, Cause, Choice};
use super::unused::Discard;
use crate::sema::builtins::Builtin;
use crate::sema::tree::*;
use crate::sema::{Flags, constant};

impl Inspector<'_> {
    #[inline(always)]
    pub(super) fn expression(&mut self, expr: &Expr) {
        if self.is_worth_a_look(expr) {
            self.operation(expr);
        }
    }

    #[inline(always)]
    pub(super) fn is_worth_a_look(&self, expr: &Expr) -> bool {
        expr.is(ExprFlags::NOTEWORTHY) || self.is_thorough
    }

    fn operation(&mut self, expr: &Expr) {
        match expr.kind {
            ExprKind::Cast {
                kind: CastKind::LvalueToRvalue,
                operand: &Expr { kind: ExprKind::Local(id), span, .. },
                ..
            } => {
                self.flow.access(id, Access::Read, span);
            }
            ExprKind::Local(id) => {
                self.note_change(id);
                self.flow.access(id, Access::Write, expr.span);
            }
            ExprKind::Cast { kind, operand, is_explicit } => self.cast(expr, kind, operand, is_explicit),
            ExprKind::Unary { operator, operand } => self.unary(expr, operator, operand),
            ExprKind::Binary { operator, left, right, .. } => self.binary(expr, operator, left, right),
            ExprKind::Assign { target, value, .. } => {
                self.check_self_assignment(expr, target, value);
                self.stored_value(self.bit_field(target), value);
                self.accessed(target);
            }
            ExprKind::CompoundAssign(assignment) => {
                self.expression(assignment.value);
                self.modified(assignment.target);
                self.check_right_operand(expr, assignment.operator, assignment.value, assignment.operand_ty);
            }
            ExprKind::Conditional(conditional) => self.conditional(conditional),
            ExprKind::Member { base, .. } => self.expression(base),
            ExprKind::Subscript { base, index, .. } => self.subscript(expr, base, index, false),
            ExprKind::Call(call) => self.call(call),
            ExprKind::Builtin(call) => self.builtin_call(call),
            ExprKind::SizeOf { operand: Some(operand), .. } => self.check_size_of(expr, operand),
            ExprKind::CompoundLiteral(initializer) => self.initializer(initializer),
            ExprKind::Statements(block) => self.statements_with_value(block),
            ExprKind::VaArg(list) => self.expression(list),
            ExprKind::WithSizes(with) => {
                self.sizes(with.sizes);
                self.expression(with.operand);
            }
            _ => {}
        }
    }

    pub(super) fn initializer(&mut self, initializer: &Initializer) {
        match *initializer {
            Initializer::Zero | Initializer::String(_) | Initializer::Bytes(_) => {}
            Initializer::Expr(value) => {
                self.check_full_expression(value);
                self.expression(value);
            }
            Initializer::Elements(runs) => runs.iter().for_each(|run| match run.value {
                Initializer::Expr(value) => self.element(value),
                _ => self.initializer(&run.value),
            }),
            Initializer::Fields(fields) => fields.iter().for_each(|&(field, ref value)| match value {
                Initializer::Expr(value) if self.types[field].bit_width.is_some() => {
                    self.stored_value(Some(field), value)
                }
                Initializer::Expr(value) => self.element(value),
                _ => self.initializer(value),
            }),
            Initializer::Update(whole, parts) => {
                self.expression(whole);
                self.initializer(parts);
            }
        }
    }

    fn cast(&mut self, cast: &Expr, kind: CastKind, operand: &Expr, is_explicit: bool) {
        match kind {
            CastKind::LvalueToRvalue => return self.accessed(operand),
            CastKind::ArrayToPointer => return self.addressed(operand),
            // `(void) x` is how to say that `x` does not matter.
            CastKind::ToVoid if matches!(operand.without_implicit_casts().kind, ExprKind::Local(_)) => return,
            CastKind::Integral if !is_explicit => self.check_integer_conversion(operand, cast.ty, false),
            CastKind::FloatToInteger if !is_explicit => self.check_floating_literal(operand, cast.ty),
            CastKind::NoOp => self.check_allocation(cast, operand),
            CastKind::PointerToBoolean if !is_explicit => self.check_address_as_truth(operand),
            CastKind::PointerToInteger | CastKind::IntegerToPointer if is_explicit => {
                self.check_pointer_cast(cast, operand)
            }
            _ => {}
        }
        self.expression(operand);
    }

    fn unary(&mut self, expr: &Expr, operator: UnaryOperator, operand: &Expr) {
        use UnaryOperator::*;
        match operator {
            AddressOf => return self.addressed(operand),
            PreIncrement | PreDecrement | PostIncrement | PostDecrement => return self.modified(operand),
            Not => self.check_address_as_truth(operand),
            Negate if !operand.is(ExprFlags::RUNTIME) => self.check_negation(expr, operand),
            Complement if self.is_thorough => self.check_complement(expr, operand),
            _ => {}
        }
        self.expression(operand);
    }

    /// An lvalue that is read or written.
    fn accessed(&mut self, lvalue: &Expr) {
        if let ExprKind::Unary { operator: UnaryOperator::Dereference, operand } = lvalue.kind {
            self.check_dereference(lvalue, operand);
        }
        self.expression(lvalue);
    }

    /// An lvalue that is read and then written, so it had to have a value already.
    fn modified(&mut self, lvalue: &Expr) {
        match lvalue.kind {
            ExprKind::Local(id) => {
                self.note_change(id);
                self.flow.access(id, Access::Read, lvalue.span);
            }
            _ => self.expression(lvalue),
        }
    }

    /// An lvalue of which only the address is wanted, so it may lie just past the end of an array.
    fn addressed(&mut self, lvalue: &Expr) {
        match lvalue.kind {
            ExprKind::Subscript { base, index, .. } => self.subscript(lvalue, base, index, true),
            ExprKind::Member { base, is_arrow: false, .. } => self.addressed(base),
            _ => self.expression(lvalue),
        }
    }

    fn subscript(&mut self, expr: &Expr, base: &Expr, index: &Expr, allows_end: bool) {
        self.check_subscript(expr, base, index, allows_end);
        match base.kind {
            ExprKind::Cast { kind: CastKind::ArrayToPointer, operand, .. } if !allows_end => self.expression(operand),
            _ => self.expression(base),
        }
        self.expression(index);
    }

    fn binary(&mut self, expr: &Expr, operator: BinaryOperator, left: &Expr, right: &Expr) {
        match operator {
            BinaryOperator::LogicalAnd | BinaryOperator::LogicalOr => {
                let end = self.flow.new_block();
                self.branch(expr, Choice::And, end, end);
                return self.flow.resume_at(end);
            }
            BinaryOperator::Comma => self.discarded(left, Discard::LeftOperand),
            _ => self.expression(left),
        }
        self.expression(right);
        self.check_precedence(expr, operator, left, right);
        match operator.is_comparison() {
            true => self.check_comparison(expr, operator, left, right),
            false => self.check_arithmetic(expr, operator, left, right),
        }
    }

    /// Ends the current block with the edges that `condition` can take.
    pub(super) fn branch(&mut self, condition: &Expr, choice: Choice, on_true: Block, on_false: Block) {
        if let ExprKind::Binary {
            operator: operator @ (BinaryOperator::LogicalAnd | BinaryOperator::LogicalOr),
            left,
            right,
            ..
        } = condition.kind
        {
            self.check_logical(condition, operator, left, right);
            let second = self.flow.new_block();
            match operator {
                BinaryOperator::LogicalAnd => self.branch(left, Choice::And, second, on_false),
                _ => self.branch(left, Choice::Or, on_true, second),
            }
            self.flow.resume_at(second);
            return self.branch(right, choice, on_true, on_false);
        }
        self.check_address_as_truth(condition);
        if self.is_worth_a_look(condition) {
            self.check_truth(condition);
            self.operation(condition);
        }
        let (from, known) = (self.flow.current(), self.known_truth(condition));
        for (to, is_true) in [(on_true, true), (on_false, false)] {
            if known != Some(!is_true) {
                self.flow.edge(from, to, Some(Cause { choice, is_true, span: condition.span }));
            }
        }
    }

    /// Beyond constants, `x & 0` and `x * 0` are false: that is how a disabled feature's mask reads.
    fn known_truth(&self, condition: &Expr) -> Option<bool> {
        match condition.kind {
            ExprKind::Binary { operator: BinaryOperator::BitAnd | BinaryOperator::Multiply, left, right, .. }
                if self.constant(left) == Some(0) || self.constant(right) == Some(0) =>
            {
                Some(false)
            }
            _ => constant::fold_condition(self.unit, condition),
        }
    }

    fn conditional(&mut self, conditional: &Conditional) {
        self.check_conditional_precedence(conditional);
        conditional.shared.into_iter().for_each(|shared| self.expression(shared));
        let [on_true, on_false, end] = std::array::from_fn(|_| self.flow.new_block());
        self.branch(conditional.condition, Choice::Conditional, on_true, on_false);
        self.flow.resume_at(on_true);
        self.expression(conditional.then);
        self.flow.jump_then(end, on_false);
        self.expression(conditional.otherwise);
        self.flow.flow_into(end);
    }

    fn call(&mut self, call: &Call) {
        let function = call.function();
        match function {
            Some(id) => self.check_arguments(id, call.arguments),
            None => self.expression(call.callee),
        }
        call.arguments.iter().for_each(|argument| self.expression(argument));
        if function.is_some() && function == self.function.map(|caller| caller.id) {
            self.flow.call_self();
        }
        let signature = self.types.pointee(call.callee.ty).and_then(|callee| self.types.signature(callee));
        if signature.is_some_and(|it| it.noreturn) || function.is_some_and(|id| self.unit[id].is(Flags::NORETURN)) {
            self.flow.jump(Block::EXIT);
        }
    }

    fn builtin_call(&mut self, call: &BuiltinCall) {
        call.library.into_iter().for_each(|id| self.check_arguments(id, call.arguments));
        if !matches!(call.builtin, Builtin::ConstantP | Builtin::ObjectSize | Builtin::Assume) {
            call.arguments.iter().for_each(|argument| self.expression(argument));
        }
        let is_impossible =
            call.builtin == Builtin::Assume && call.arguments.iter().any(|it| self.known_truth(it) == Some(false));
        if is_impossible || matches!(call.builtin, Builtin::Unreachable | Builtin::Trap | Builtin::Longjmp) {
            self.flow.jump(Block::EXIT);
        }
    }
}
