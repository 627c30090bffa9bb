//! The dump of expressions.

use super::{Builder, Node};
use crate::ast::{Assignment, Association, Binary, Expr, ExprKind, ExprOrType, MemberAccess, UnaryOperator};

impl Builder<'_> {
    pub(super) fn expr(&self, expr: &Expr) -> Node {
        let node = |kind: &'static str| Node::new(kind, expr.span);
        match expr.kind {
            ExprKind::Error => node("Error"),
            ExprKind::Identifier(symbol) => node("Identifier").saying(self.spellings.text(symbol)),
            ExprKind::Number(symbol) => node("Number").saying(self.spellings.text(symbol)),
            ExprKind::Character(symbol) => node("Character").saying(self.spellings.text(symbol)),
            ExprKind::String(pieces) => self.string("String", pieces),
            ExprKind::Bool(value) => node("Bool").saying(value.to_string()),
            ExprKind::Nullptr => node("Nullptr"),
            ExprKind::Parenthesized(inner) => node("Parenthesized").with([self.expr(inner)]),
            ExprKind::Generic(generic) => node("Generic")
                .with([self.operand(generic.controlling)])
                .with(generic.associations.iter().map(|association| self.association(association))),
            ExprKind::Subscript { base, index } => node("Subscript").with(self.exprs(&[base, index])),
            ExprKind::Call(call) => node("Call").with([self.expr(call.callee)]).with(self.exprs(call.arguments)),
            ExprKind::Member(MemberAccess { base, is_arrow, name: member, .. }) => {
                let operator = if is_arrow { "->" } else { "." };
                node("Member").saying(format!("{operator}{}", self.spellings.text(member))).with([self.expr(base)])
            }
            ExprKind::CompoundLiteral { ty, initializer } => {
                node("CompoundLiteral").with([self.type_name(ty), self.initializer_list(initializer)])
            }
            ExprKind::Unary { operator, operand, .. } => {
                let is_postfix = matches!(operator, UnaryOperator::PostIncrement | UnaryOperator::PostDecrement);
                node(if is_postfix { "Postfix" } else { "Unary" })
                    .saying(operator.spelling())
                    .with([self.expr(operand)])
            }
            ExprKind::Sizeof(operand) => node("Sizeof").with([self.operand(operand)]),
            ExprKind::Alignof(operand) => node("Alignof").with([self.operand(operand)]),
            ExprKind::Cast { ty, operand } => node("Cast").with([self.type_name(ty), self.expr(operand)]),
            ExprKind::Binary(Binary { operator, left, right, .. }) => {
                node("Binary").saying(operator.spelling()).with(self.exprs(&[left, right]))
            }
            ExprKind::Conditional(it) => {
                let operands = [Some(it.condition), it.then, Some(it.otherwise)];
                node("Conditional").with(operands.into_iter().flatten().map(|operand| self.expr(operand)))
            }
            ExprKind::Assign(Assignment { operator, target, value, .. }) => {
                let spelling = format!("{}=", operator.map_or("", |operator| operator.spelling()));
                node("Assign").saying(spelling).with(self.exprs(&[target, value]))
            }
            ExprKind::Statements(block) => node("StatementExpression").with([self.block(block)]),
            ExprKind::LabelAddress(label) => node("LabelAddress").saying(self.word(label)),
            ExprKind::VaArg { list, ty } => node("VaArg").with([self.expr(list), self.type_name(ty)]),
            ExprKind::Offsetof(it) => node("Offsetof").with([self.type_name(it.ty)]).with(self.designators(it.path)),
            ExprKind::TypesCompatible(first, second) => {
                node("TypesCompatible").with([self.type_name(first), self.type_name(second)])
            }
            ExprKind::ConvertVector { vector, ty } => {
                node("ConvertVector").with([self.expr(vector), self.type_name(ty)])
            }
        }
    }

    pub(super) fn exprs(&self, exprs: &[&Expr]) -> Vec<Node> {
        exprs.iter().map(|expr| self.expr(expr)).collect()
    }

    pub(super) fn operand(&self, operand: ExprOrType) -> Node {
        match operand {
            ExprOrType::Expr(expr) => self.expr(expr),
            ExprOrType::Type(ty) => self.type_name(ty),
        }
    }

    fn association(&self, &Association { ty, value }: &Association) -> Node {
        Node::new("Association", ty.map_or(value.span, |ty| ty.span.to(value.span)))
            .saying_if(ty.is_none(), "default")
            .with(ty.map(|ty| self.type_name(ty)))
            .with([self.expr(value)])
    }
}
