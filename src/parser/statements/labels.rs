//! Labelled statements (C11 6.8.1).

use smallvec::SmallVec;

use super::Place;
use crate::ast::{Attributes, Label, LabelKind, Labeled, Stmt, StmtKind};
use crate::diagnostics::registry::Syntax;
use crate::lexer::Kind;
use crate::parser::{Grammar, Parsed, Reported};
use crate::source::Span;

impl<'a> Grammar<'_, 'a> {
    #[inline]
    pub(super) fn at_label(&mut self) -> bool {
        match self.kind() {
            Kind::Identifier => self.peek(1).kind == Kind::Colon,
            kind => matches!(kind, Kind::Case | Kind::Default),
        }
    }

    /// A run of labels and their statement. The `attributes` of the first label have been read, from `start` on.
    #[inline(never)]
    pub(super) fn labeled_statement(&mut self, start: Span, mut attributes: Attributes<'a>) -> &'a Stmt<'a> {
        let mut labels = SmallVec::<[Label; 4]>::new();
        while self.at_label() {
            let start = self.token().span;
            let kind = self.label(std::mem::take(&mut attributes));
            labels.push(Label { kind, span: self.since(start) });
        }
        let statement = if self.at(Kind::RightBrace) {
            self.warn_before_c23(self.token().span, "label at end of compound statement");
            self.stmt(self.cursor.previous.after(), StmtKind::Null)
        } else {
            self.statement(Place::BlockItem)
        };
        if let StmtKind::Declaration(_) | StmtKind::StaticAssert(_) = statement.kind {
            self.warn_before_c23(statement.span, "label followed by a declaration");
        }
        self.stmt(start, StmtKind::Labeled(self.alloc(Labeled { labels: self.list(&labels), statement })))
    }

    /// `identifier :`, `case constant-expression :` or `default :`
    fn label(&mut self, leading: Attributes<'a>) -> LabelKind<'a> {
        if self.at(Kind::Identifier) {
            let name = self.name();
            self.bump();
            // GNU attributes after the colon are the label's. Standard ones belong to the statement.
            let trailing = self.gnu_attributes();
            return LabelKind::Named(name, self.joined(leading, trailing));
        }
        let keyword = self.bump();
        if keyword.kind == Kind::Default {
            self.label_colon("after 'default'");
            return LabelKind::Default;
        }
        let kind = self.case_values().unwrap_or_else(|Reported| {
            self.skip_until(&[Kind::Colon]);
            LabelKind::Case { value: self.error_expr(keyword.span), last: None }
        });
        self.label_colon("after 'case'");
        kind
    }

    /// A value, or GNU `first ... last`.
    fn case_values(&mut self) -> Parsed<LabelKind<'a>> {
        let value = self.constant_expression()?;
        if !self.eat(Kind::Ellipsis) {
            return Ok(LabelKind::Case { value, last: None });
        }
        self.diagnostics.report(self.cursor.previous, Syntax::C2yFeature { what: "a case range" });
        Ok(LabelKind::Case { value, last: Some(self.constant_expression()?) })
    }

    fn label_colon(&mut self, place: &'static str) {
        if self.expect_in(Kind::Colon, place).is_err() && !self.at_start_of_line() {
            self.skip_until(&[Kind::Colon]);
            let _ = self.eat(Kind::Colon) || self.eat(Kind::Semicolon);
        }
    }
}
