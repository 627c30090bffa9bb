//! The dump of statements and external definitions.

use super::{Builder, Node};
use crate::ast::{Asm, AsmOperand, Block, Expr, ExternalDeclaration, For, Label, LabelKind, Stmt, StmtKind};
use crate::lexer::Pragma;
use crate::source::Span;

impl Builder<'_> {
    pub(super) fn external_declaration(&self, declaration: &ExternalDeclaration) -> Node {
        match *declaration {
            ExternalDeclaration::Declaration(declaration) => self.declaration(declaration),
            ExternalDeclaration::Function(function) => {
                let name = self.word(function.declarator.name);
                Node { name: Some(name.clone()), ..Node::new("FunctionDefinition", function.span) }
                    .saying(name)
                    .with([self.specifiers(function.specifiers), self.declarator(function.declarator)])
                    .with(function.parameter_declarations.iter().map(|declaration| self.declaration(declaration)))
                    .with([self.block(function.body)])
            }
            ExternalDeclaration::StaticAssert(assertion) => self.static_assert(assertion),
            ExternalDeclaration::Asm(text) => self.string("Asm", text),
            ExternalDeclaration::Pragma(pragma) => self.pragma(pragma, Span::NONE),
        }
    }

    pub(super) fn block(&self, block: &Block) -> Node {
        Node::new("Block", block.opening_brace.to(block.closing_brace)).with(block.items.iter().map(|it| self.stmt(it)))
    }

    fn stmt(&self, stmt: &Stmt) -> Node {
        let node = |kind: &'static str| Node::new(kind, stmt.span);
        match stmt.kind {
            StmtKind::Error => node("Error"),
            StmtKind::Null => node("Null"),
            StmtKind::Expr(expr) => self.expr(expr),
            StmtKind::Declaration(declaration) => self.declaration(declaration),
            StmtKind::StaticAssert(assertion) => self.static_assert(assertion),
            StmtKind::LocalLabels(names) => node("LocalLabels").with(names.iter().map(|&it| self.named("Label", it))),
            StmtKind::Pragma(pragma) => self.pragma(pragma, stmt.span),
            StmtKind::Labeled(it) => {
                node("Labeled").with(it.labels.iter().map(|label| self.label(label))).with([self.stmt(it.statement)])
            }
            StmtKind::Attributed(it) => {
                node("Attributed").with(self.attributes(it.attributes)).with([self.stmt(it.statement)])
            }
            StmtKind::Block(block) => self.block(block),
            StmtKind::If(it) => node("If")
                .with([self.expr(it.condition), self.stmt(it.then)])
                .with(it.otherwise.map(|otherwise| self.stmt(otherwise))),
            StmtKind::Switch { condition, body } => node("Switch").with([self.expr(condition), self.stmt(body)]),
            StmtKind::While { condition, body } => node("While").with([self.expr(condition), self.stmt(body)]),
            StmtKind::Do { body, condition } => node("Do").with([self.stmt(body), self.expr(condition)]),
            StmtKind::For(For { init, condition, step, body }) => {
                let clause = |expr: Option<&Expr>| expr.map_or(Node::new("Null", Span::NONE), |expr| self.expr(expr));
                node("For").with([self.stmt(init), clause(*condition), clause(*step), self.stmt(body)])
            }
            StmtKind::Goto(label) => node("Goto").saying(self.word(label)),
            StmtKind::ComputedGoto(address) => node("ComputedGoto").with([self.expr(address)]),
            StmtKind::Continue => node("Continue"),
            StmtKind::Break => node("Break"),
            StmtKind::Return(value) => node("Return").with(value.map(|value| self.expr(value))),
            StmtKind::Asm(asm) => self.asm(node("Asm"), asm),
        }
    }

    fn label(&self, &Label { kind, span }: &Label) -> Node {
        match kind {
            LabelKind::Named(name, attributes) => self.named("Label", name).with(self.attributes(attributes)),
            LabelKind::Case { value, last } => {
                Node::new("Case", span).with([self.expr(value)]).with(last.map(|last| self.expr(last)))
            }
            LabelKind::Default => Node::new("Default", span),
        }
    }

    fn asm(&self, node: Node, asm: &Asm) -> Node {
        let operand = |kind: &'static str, operand: &AsmOperand| {
            self.string(kind, operand.constraint).saying(self.word(operand.name)).with([self.expr(operand.value)])
        };
        node.saying_if(asm.is_volatile, "volatile")
            .saying_if(asm.is_goto, "goto")
            .with([self.string("Template", asm.template)])
            .with(asm.outputs.iter().map(|output| operand("Output", output)))
            .with(asm.inputs.iter().map(|input| operand("Input", input)))
            .with(asm.clobbers.iter().map(|clobber| self.string("Clobber", clobber)))
            .with(asm.labels.iter().map(|&label| self.named("Label", label)))
    }

    pub(super) fn pragma(&self, pragma: &Pragma, span: Span) -> Node {
        let (node, text) = (Node::new("Pragma", span), |symbol| self.spellings.text(symbol));
        match *pragma {
            Pragma::Pack(bytes) => node.saying("pack").saying(bytes.map(|it| it.to_string()).unwrap_or_default()),
            Pragma::Weak { name, target } => {
                node.saying("weak").saying(text(name)).saying(target.map(text).unwrap_or_default())
            }
            Pragma::Visibility(visibility) => node
                .saying("visibility")
                .saying(visibility.map(|it| format!("{it:?}").to_lowercase()).unwrap_or_default()),
            Pragma::RedefineExtname { name, assembler_name } => {
                node.saying("redefine_extname").saying(text(name)).saying(text(assembler_name))
            }
            Pragma::FenvAccess(is_on) => node.saying("FENV_ACCESS").saying(if is_on { "ON" } else { "OFF" }),
            Pragma::FpContract(is_on) => node.saying("FP_CONTRACT").saying(if is_on { "ON" } else { "OFF" }),
        }
    }
}
