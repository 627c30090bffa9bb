//! Warnings about a body without braces that looks like something it is not.
//!
//! Columns are not known here. Offsets rule out nearly all innocent code, and the few cases that are left carry a
//! [`Layout`] that is checked against the source before the warning is shown.

use crate::ast::{Stmt, StmtKind};
use crate::diagnostics::Layout;
use crate::diagnostics::registry::Syntax;
use crate::lexer::{Flags, Kind, Token};
use crate::parser::Grammar;
use crate::source::Span;

impl Grammar<'_, '_> {
    /// `body`, which starts with `first`, has just been read. `head_end` is the `)` or `else` before it.
    #[inline]
    pub(super) fn check_layout(&mut self, keyword: Token, head_end: Span, first: Token, body: &Stmt) {
        let next = self.token();
        let gap = first.span.start.wrapping_sub(head_end.end);
        if first.flags.contains(Flags::START_OF_LINE) {
            if self.at_start_of_line() && next.span.start.wrapping_sub(body.span.end) == gap {
                self.check_indentation(keyword, first, next);
            }
        } else if first.kind == Kind::Semicolon && gap <= u32::from(first.follows_space()) {
            // A wider gap may hold a macro that expands to nothing.
            self.check_empty_body(keyword, first.span, next);
        }
    }

    #[cold]
    fn check_indentation(&mut self, keyword: Token, first: Token, next: Token) {
        let is_statement = !matches!(next.kind, Kind::RightBrace | Kind::Semicolon | Kind::Else | Kind::Pragma);
        let is_written_out = [keyword, first, next].iter().all(|token| !token.span.is_from_macro());
        if is_statement && is_written_out && keyword.kind != Kind::Switch && !self.at_label() {
            let warning = Syntax::MisleadingIndentation { keyword: keyword.kind.text() };
            self.diagnostics
                .report(next.span, warning)
                .note(keyword.span, "previous statement is here")
                .only_if(Layout::Aligned(first.span, next.span))
                .only_if(Layout::IndentedBeyond(next.span, keyword.span));
        }
    }

    #[cold]
    fn check_empty_body(&mut self, keyword: Token, semicolon: Span, next: Token) {
        let statement = match keyword.kind {
            Kind::If if next.kind != Kind::Else => "if statement",
            Kind::Switch => "switch statement",
            Kind::For => "for loop",
            Kind::While => "while loop",
            _ => return,
        };
        let is_loop = matches!(keyword.kind, Kind::For | Kind::While);
        let has_next = !matches!(next.kind, Kind::RightBrace | Kind::Else | Kind::Eof) && !next.span.is_from_macro();
        if semicolon.is_from_macro() || keyword.span.is_from_macro() || (is_loop && !has_next) {
            return;
        }
        let diagnostic = self.diagnostics.report(semicolon, Syntax::EmptyBody { statement });
        diagnostic.note(Span::NONE, "put the semicolon on a separate line to silence this warning");
        // A loop with nothing to do is an idiom, unless what follows looks like its body.
        if is_loop && next.kind != Kind::LeftBrace {
            diagnostic.only_if(Layout::IndentedBeyond(next.span, keyword.span));
        }
    }

    /// `then` is the only branch of an `if`. An `else` that ends it belongs to an inner `if` (C11 6.8.4.1p3).
    #[inline]
    pub(super) fn check_dangling_else(&mut self, then: &Stmt) {
        if let Some(branch) = self.last_else.take()
            && branch.end == then.span.end
            && matches!(then.kind, StmtKind::If(_) | StmtKind::While { .. } | StmtKind::For(_))
        {
            let keyword = Span { end: branch.start + "else".len() as u32, ..branch };
            self.diagnostics.report(keyword, Syntax::DanglingElse);
        }
    }
}
