//! Diagnostics as text for a person. The first line of each is clang's, so that editors can parse it.
//!
//! ```text
//! In file included from main.c:1:
//! shape.h:4:13: error: member reference type 'struct box *' is a pointer
//!     4 |     return b.side;
//!       |            ~^
//!   fix |     return b->side;
//!       = C11 6.5.2.3p1
//! ```

use std::fmt::Write;

use anstyle::{AnsiColor, Style};

use super::snippet::{GUTTER, Snippet, printable};
use super::{Item, Report, Severity};
use crate::source::{SourceMap, Span};

/// A longer chain of macro expansions is shown by its two ends.
const MOST_MACRO_STEPS: usize = 6;

/// The styles of the parts of a message, which are all plain when colour is off.
#[derive(Clone, Copy, Default)]
pub(super) struct Palette {
    strong: Style,
    error: Style,
    warning: Style,
    note: Style,
    pub mark: Style,
    pub gutter: Style,
}

impl Palette {
    fn new(is_colored: bool) -> Self {
        let bold = |color: AnsiColor| color.on_default().bold();
        let colored = Palette {
            strong: Style::new().bold(),
            error: bold(AnsiColor::Red),
            warning: bold(AnsiColor::Magenta),
            note: bold(AnsiColor::Cyan),
            mark: bold(AnsiColor::Green),
            gutter: AnsiColor::Blue.on_default(),
        };
        if is_colored { colored } else { Palette::default() }
    }
}

impl Report<'_> {
    /// Every item, and a line that counts them.
    pub fn text(&self, is_colored: bool) -> String {
        let mut writer = Writer::new(self.sources, is_colored);
        self.items.iter().for_each(|item| writer.item(item));
        let count = |is_error: bool, noun: &str| {
            let placed = self.items.iter().filter(|item| item.diagnostic.span != Span::NONE);
            let count = placed.filter(|item| (item.severity > Severity::Warning) == is_error).count();
            (count > 0).then(|| format!("{count} {noun}{}", if count == 1 { "" } else { "s" }))
        };
        let counts: Vec<_> = [count(false, "warning"), count(true, "error")].into_iter().flatten().collect();
        if !counts.is_empty() {
            _ = writeln!(writer.out, "{} generated.", counts.join(" and "));
        }
        writer.out
    }

    /// One item, without colour.
    pub fn item_text(&self, item: &Item) -> String {
        let mut writer = Writer::new(self.sources, false);
        writer.item(item);
        writer.out
    }
}

struct Writer<'a> {
    out: String,
    sources: &'a SourceMap,
    palette: Palette,
    /// The include stack that was shown last, which is not repeated.
    include_stack: Vec<Span>,
}

impl<'a> Writer<'a> {
    fn new(sources: &'a SourceMap, is_colored: bool) -> Self {
        Writer { out: String::new(), sources, palette: Palette::new(is_colored), include_stack: Vec::new() }
    }

    fn item(&mut self, Item { severity, diagnostic, flag }: &Item) {
        let style = if *severity == Severity::Warning { self.palette.warning } else { self.palette.error };
        let flag = if flag.is_empty() { String::new() } else { format!(" [{flag}]") };
        self.includes(diagnostic.span);
        self.heading(diagnostic.span, style, severity.text(), &format!("{}{flag}", diagnostic.message));
        self.snippet(Snippet { caret: diagnostic.span, labels: &diagnostic.labels, fixes: &diagnostic.fixes });
        for (_, remark) in diagnostic.notes.iter().filter(|(span, _)| *span == Span::NONE) {
            self.remark(&format!("note: {remark}"));
        }
        if !diagnostic.entry.clause.is_empty() {
            self.remark(&format!("see {}", diagnostic.entry.citation()));
        }
        self.macro_steps(diagnostic.span);
        for (span, note) in diagnostic.notes.iter().filter(|(span, _)| *span != Span::NONE) {
            self.note(*span, note);
        }
    }

    fn includes(&mut self, span: Span) {
        let stack = self.sources.include_stack(span);
        if stack != self.include_stack {
            for location in stack.iter().rev().filter_map(|&directive| self.sources.locate(directive)) {
                _ = writeln!(self.out, "In file included from {}:{}:", location.path.display(), location.line);
            }
            self.include_stack = stack;
        }
    }

    fn heading(&mut self, span: Span, style: Style, severity: &str, message: &str) {
        let strong = self.palette.strong;
        let place = match self.sources.locate(span) {
            Some(location) => format!("{}:{}:{}", location.path.display(), location.line, location.column),
            None => "miniclang".to_owned(),
        };
        let message = printable(message.as_bytes());
        _ = writeln!(self.out, "{strong}{place}: {strong:#}{style}{severity}: {style:#}{strong}{message}{strong:#}");
    }

    fn note(&mut self, span: Span, message: &str) {
        self.heading(span, self.palette.note, "note", message);
        self.snippet(Snippet { caret: span, labels: &[], fixes: &[] });
    }

    /// A line that belongs to no place.
    fn remark(&mut self, text: &str) {
        let gutter = self.palette.gutter;
        _ = writeln!(self.out, "{gutter}{:GUTTER$} ={gutter:#} {text}", "");
    }

    fn snippet(&mut self, snippet: Snippet) {
        snippet.write(&mut self.out, self.sources, self.palette);
    }

    fn macro_steps(&mut self, span: Span) {
        let steps = self.sources.macro_steps(span);
        let skipped = MOST_MACRO_STEPS / 2..steps.len().saturating_sub(MOST_MACRO_STEPS / 2);
        for (index, step) in steps.iter().rev().enumerate() {
            if !skipped.contains(&index) {
                self.note(step.spelled_at, &format!("expanded from macro '{}'", String::from_utf8_lossy(step.name)));
            } else if index == skipped.start {
                self.remark(&format!("note: {} more expansions are not shown", skipped.len()));
            }
        }
    }
}
