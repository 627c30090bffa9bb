//! Statements (C11 6.8).

mod asm;
mod asm_registers;
mod asm_template;
mod jumps;
mod switch;

pub(super) use jumps::Barrier;

use rustc_hash::FxHashMap;

use super::attributes::Subject;
use super::checker::{Checked, Checker, Reported};
use super::expressions::{Purpose, Typed};
use super::scope::{Entity, ScopeKind};
use super::tree::{CastKind, Declared, Expr, ExprFlags, ExprKind, For, LabelKind, Stmt, StmtKind, StmtLabel};
use super::{Flags, Global, GlobalId, LocalId};
use crate::ast;
use crate::diagnostics::registry::Semantic;
use crate::source::{Span, Symbol};
use crate::target::Standard;
use crate::types::Type;

/// The function being defined, and the statements that are open in it.
#[derive(Default)]
pub(super) struct Body {
    pub function: Option<GlobalId>,
    /// Its unqualified result type.
    result: Option<Type>,
    pub last_parameter: Option<LocalId>,
    /// It is an inline definition (6.7.4p7).
    pub is_external_inline: bool,
    pub floating: super::FloatingPragmas,
    /// The typedef names declared in it that nothing has used yet.
    pub unused_typedefs: FxHashMap<Type, ast::Name>,
    is_in_loop: bool,
    switch: Option<switch::OpenSwitch>,
    jumps: jumps::Jumps,
    /// How many named labels have been defined so far.
    named_labels: u32,
    /// How many labels the innermost `switch` has so far.
    case_labels: u32,
}

impl Body {
    pub fn of_function(id: GlobalId, function: &Global, result: Type, last_parameter: Option<LocalId>) -> Self {
        let is_external_inline = function.is_inline_definition() && !function.is(Flags::GNU_INLINE);
        Body { function: Some(id), result: Some(result), last_parameter, is_external_inline, ..Body::default() }
    }
}

impl<'a> Checker<'_, 'a> {
    /// The outermost block, which shares the scope of the parameters.
    pub fn function_body(&mut self, block: &'a ast::Block<'a>) -> &'a Stmt<'a> {
        let body = self.compound(block, block.opening_brace.to(block.closing_brace));
        self.check_jumps();
        for name in std::mem::take(&mut self.body.unused_typedefs).into_values() {
            self.warn(name.span, Semantic::UnusedTypedef { name: self.text(name.symbol) });
        }
        body
    }

    /// Builds a statement, noting what kinds of label turn up inside it.
    #[inline(always)]
    fn spanning(&mut self, span: Span, check: impl FnOnce(&mut Self) -> StmtKind<'a>) -> &'a Stmt<'a> {
        let (named, cases) = (self.body.named_labels, self.body.case_labels);
        let kind = check(self);
        let (contains_label, contains_case) = (self.body.named_labels != named, self.body.case_labels != cases);
        self.arena.alloc(Stmt { kind, span, contains_label, contains_case })
    }

    /// Each common kind of statement builds its own node, since to copy a `StmtKind` that was just returned is slow.
    #[inline(always)]
    fn statement(&mut self, statement: &'a ast::Stmt<'a>) -> &'a Stmt<'a> {
        use ast::StmtKind as Syntax;
        let span = statement.span;
        match statement.kind {
            Syntax::Expr(expr) => self.spanning(span, |this| StmtKind::Expr(this.discarded(expr))),
            Syntax::Block(block) => self.block(block, span),
            Syntax::If(syntax) => self.if_statement(syntax, span),
            Syntax::Declaration(syntax) => {
                self.spanning(span, |this| StmtKind::Declaration(this.block_declaration(syntax)))
            }
            Syntax::Return(value) => self.spanning(span, |this| StmtKind::Return(this.returned_value(value, span))),
            Syntax::Null => self.spanning(span, |_| StmtKind::Null),
            _ => self.rarer_statement(statement),
        }
    }

    #[inline(never)]
    fn rarer_statement(&mut self, statement: &'a ast::Stmt<'a>) -> &'a Stmt<'a> {
        self.spanning(statement.span, |this| this.rarer_statement_kind(statement).unwrap_or(StmtKind::Null))
    }

    #[inline(always)]
    fn rarer_statement_kind(&mut self, statement: &'a ast::Stmt<'a>) -> Checked<StmtKind<'a>> {
        use ast::StmtKind as Syntax;
        let span = statement.span;
        Ok(match statement.kind {
            Syntax::StaticAssert(assertion) => self.static_assertion(assertion).map(|()| StmtKind::Declaration(&[]))?,
            Syntax::LocalLabels(names) => self.local_labels(names),
            Syntax::Pragma(pragma) => {
                self.pragma(pragma);
                StmtKind::Null
            }
            Syntax::Labeled(labeled) => self.labeled(labeled),
            Syntax::Attributed(attributed) => self.attributed(attributed)?,
            Syntax::Switch { condition, body } => {
                self.in_substatement_scope(span, |this| this.switch(condition, body, span))
            }
            Syntax::While { condition, body } => self.in_loop(span, |this| StmtKind::While {
                condition: this.condition(condition),
                body: this.substatement(body),
            }),
            Syntax::Do { body, condition } => self.in_loop(span, |this| StmtKind::Do {
                body: this.substatement(body),
                condition: this.condition(condition),
            }),
            Syntax::For(syntax) => self.in_block(span, |this| this.for_statement(syntax)),
            Syntax::Goto(name) => self.goto(name, span)?,
            Syntax::ComputedGoto(address) => self.indirect_goto(address, span)?,
            Syntax::Continue if self.body.is_in_loop => StmtKind::Continue,
            Syntax::Break if self.body.is_in_loop || self.body.switch.is_some() => StmtKind::Break,
            Syntax::Continue => self.fail(span, Semantic::MisplacedStatement { keyword: "continue", place: "loop" })?,
            Syntax::Break => {
                self.fail(span, Semantic::MisplacedStatement { keyword: "break", place: "loop or switch" })?
            }
            Syntax::Asm(syntax) => self.asm_statement(syntax, span)?,
            Syntax::Error => StmtKind::Expr(self.recover(Err(Reported), span)),
            Syntax::Expr(_)
            | Syntax::Block(_)
            | Syntax::If(_)
            | Syntax::Declaration(_)
            | Syntax::Return(_)
            | Syntax::Null => unreachable!("`statement` checks the common kinds"),
        })
    }

    /// 6.8.2. The caller opens its scope.
    #[inline(never)]
    fn compound(&mut self, block: &'a ast::Block<'a>, span: Span) -> &'a Stmt<'a> {
        self.spanning(span, |this| {
            StmtKind::Compound(this.arena.alloc_slice_fill_iter(block.items.iter().map(|item| this.statement(item))))
        })
    }

    #[inline(never)]
    fn block(&mut self, block: &'a ast::Block<'a>, span: Span) -> &'a Stmt<'a> {
        self.in_block(span, |this| this.compound(block, span))
    }

    /// 6.8.4.1.
    #[inline(never)]
    fn if_statement(&mut self, syntax: &'a ast::If<'a>, span: Span) -> &'a Stmt<'a> {
        self.in_substatement_scope(span, |this| {
            this.spanning(span, |this| StmtKind::If {
                condition: this.condition(syntax.condition),
                then: this.substatement(syntax.then),
                otherwise: syntax.otherwise.map(|otherwise| this.substatement(otherwise)),
            })
        })
    }

    #[inline(always)]
    fn in_block<T>(&mut self, span: Span, check: impl FnOnce(&mut Self) -> T) -> T {
        self.in_block_if(true, span, check)
    }

    #[inline(always)]
    fn in_block_if<T>(&mut self, is_block: bool, span: Span, check: impl FnOnce(&mut Self) -> T) -> T {
        let (barrier, floating) = (self.body.jumps.barrier, self.file.pragmas.floating);
        if is_block {
            self.scopes.enter(ScopeKind::Block);
        }
        let result = check(self);
        if is_block {
            self.leave_scope(span, Symbol::EMPTY);
            (self.body.jumps.barrier, self.file.pragmas.floating) = (barrier, floating);
        }
        result
    }

    /// 6.8.4p3, 6.8.5p5: since C99 a selection or a loop is a block, as is each statement in it.
    #[inline(always)]
    fn in_substatement_scope<T>(&mut self, span: Span, check: impl FnOnce(&mut Self) -> T) -> T {
        self.in_block_if(self.is_at_least(Standard::C99), span, check)
    }

    #[inline(never)]
    fn substatement(&mut self, statement: &'a ast::Stmt<'a>) -> &'a Stmt<'a> {
        // Braces make their own scope.
        let is_block = self.is_at_least(Standard::C99) && !matches!(statement.kind, ast::StmtKind::Block(_));
        self.in_block_if(is_block, statement.span, |this| this.statement(statement))
    }

    fn in_loop(&mut self, span: Span, check: impl FnOnce(&mut Self) -> StmtKind<'a>) -> StmtKind<'a> {
        let outer = std::mem::replace(&mut self.body.is_in_loop, true);
        let kind = self.in_substatement_scope(span, check);
        self.body.is_in_loop = outer;
        kind
    }

    #[inline(always)]
    fn discarded(&mut self, expr: &'a ast::Expr<'a>) -> &'a Expr<'a> {
        let value = self.operand(expr);
        self.recover(value, expr.span)
    }

    /// 6.8.4.1p1, 6.8.5p2.
    fn condition(&mut self, expr: &'a ast::Expr<'a>) -> &'a Expr<'a> {
        let value = self.operand(expr).and_then(|value| match self.types().is_scalar(value.ty) {
            true => Ok(value),
            false => self.fail(expr.span, Semantic::ConditionType { wanted: "scalar", ty: self.show(value.ty) }),
        });
        self.recover(value, expr.span)
    }

    #[inline(never)]
    fn for_statement(&mut self, syntax: &'a ast::For<'a>) -> StmtKind<'a> {
        let init = Some(self.statement(syntax.init)).filter(|init| !matches!(init.kind, StmtKind::Null));
        // 6.8.5p3, which C23 drops.
        if let Some(&Stmt { kind: StmtKind::Declaration(steps), span, .. }) = init
            && !self.is_at_least(Standard::C23)
            && (steps.iter().any(|step| !matches!(step, Declared::Local { .. } | Declared::Sizes(_)))
                || self.scopes.bindings_here().any(|binding| matches!(binding.entity, Entity::Enumerator(_))))
        {
            self.warn(span, Semantic::NonAutomaticInFor);
        }
        self.in_loop(syntax.body.span, |this| {
            let condition = syntax.condition.map(|condition| this.condition(condition));
            let (step, body) = (syntax.step.map(|step| this.discarded(step)), this.substatement(syntax.body));
            StmtKind::For(this.arena.alloc(For { init, condition, step, body }))
        })
    }

    /// 6.8.1.
    #[inline(never)]
    fn labeled(&mut self, labeled: &'a ast::Labeled<'a>) -> StmtKind<'a> {
        let labels = self.arena.alloc_slice_fill_iter(labeled.labels.iter().map(|label| {
            let kind = match label.kind {
                ast::LabelKind::Named(name, attributes) => self.define_label(name, attributes).map(LabelKind::Named),
                ast::LabelKind::Case { value, last } => self.case_label(value, last, label.span),
                ast::LabelKind::Default => self.default_label(label.span),
            };
            StmtLabel { kind: kind.unwrap_or(LabelKind::Default), span: label.span }
        }));
        StmtKind::Labeled { labels, body: self.statement(labeled.statement) }
    }

    #[inline(never)]
    fn attributed(&mut self, attributed: &'a ast::Attributed<'a>) -> Checked<StmtKind<'a>> {
        let falls_through = self.requests_of(attributed.attributes, Subject::STATEMENT).has(Flags::FALLTHROUGH);
        match self.statement(attributed.statement).kind {
            kind if !falls_through => Ok(kind),
            StmtKind::Null if self.body.switch.is_some() => Ok(StmtKind::Fallthrough),
            _ => self.fail(attributed.attributes[0].span, Semantic::MisplacedFallthrough),
        }
    }

    /// 6.8.6.4.
    #[inline(never)]
    fn returned_value(&mut self, value: Option<&'a ast::Expr<'a>>, span: Span) -> Option<&'a Expr<'a>> {
        let (function, result) = (self.body.function?, self.body.result?);
        let name = |this: &Self| this.text(this.unit[function].name);
        let is_void = self.types().is_void(result);
        let Some(syntax) = value else {
            if !is_void && !result.is_error() {
                self.warn(span, Semantic::ReturnWithoutValue { name: name(self) });
            }
            return None;
        };
        let value = self.operand(syntax).and_then(|value| {
            if !is_void {
                return self.assign(value, result, Purpose::Returning);
            } else if self.types().is_void(value.ty) {
                self.warn(span, Semantic::ReturnOfVoid { name: name(self) });
                return Ok(value);
            }
            self.report(span, Semantic::ReturnWithValue { name: name(self) }).label(value.span, "");
            Ok(self.implicit(CastKind::ToVoid, value, Type::VOID))
        });
        Some(self.recover(value, syntax.span))
    }

    /// GNU `({ ... })`, whose value is that of its last statement.
    #[inline(never)]
    pub fn statement_expression(&mut self, block: &'a ast::Block<'a>, span: Span) -> Typed<'a> {
        if self.body.function.is_none() {
            return self.fail(span, Semantic::OutsideFunction { what: "statement expression" });
        }
        let (errors, initializing) = (self.diagnostics.error_count(), std::mem::take(&mut self.initializing));
        let compound = self.in_block(span, |this| {
            this.raise_barrier(Barrier::StatementExpression, span, None);
            this.compound(block, span)
        });
        self.initializing = initializing;
        let StmtKind::Compound(items) = compound.kind else { return Err(Reported) };
        let mut last = items.last().copied();
        while let Some(&Stmt { kind: StmtKind::Labeled { body, .. }, .. }) = last {
            last = Some(body);
        }
        let value = last.and_then(|last| if let StmtKind::Expr(value) = last.kind { Some(value) } else { None });
        let mut flags =
            value.filter(|_| items.len() == 1 && !compound.contains_label).map_or(ExprFlags::EFFECT, Expr::inherited);
        flags.set(ExprFlags::CONTAINS_LABEL, compound.contains_label);
        let ty = value.map_or(Type::VOID, |value| value.ty);
        if ty.is_error() || self.diagnostics.error_count() > errors {
            return Err(Reported);
        }
        Ok(self.node(ExprKind::Statements(compound), ty, span, flags))
    }
}
