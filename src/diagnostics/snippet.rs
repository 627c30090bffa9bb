//! Lines of source with marks under them, lined up whatever tabs and wide characters they hold.
//!
//! ```text
//!     6 |     int n = p * 2.0;
//!       |             ~ ^ ~~~
//!       |             |   double
//!       |             int *
//! ```

use std::fmt::Write;
use std::ops::Range;

use unicode_width::UnicodeWidthChar;

use super::text::Palette;
use crate::source::{Location, SourceMap, Span};

/// The width of the line numbers.
pub(super) const GUTTER: usize = 5;
const TAB_STOP: usize = 8;
/// A longer line is cut down to about this many bytes around its first mark.
const LONGEST_LINE: usize = 200;

pub(super) struct Snippet<'a> {
    pub caret: Span,
    pub labels: &'a [(Span, String)],
    pub fixes: &'a [(Span, String)],
}

/// A range of bytes in a file, with its label or its replacement.
struct Mark<'a> {
    location: Location<'a>,
    bytes: Range<usize>,
    text: &'a str,
}

impl<'a> Mark<'a> {
    fn new(sources: &'a SourceMap, span: Span, text: &'a str) -> Option<Self> {
        let (location, Span { start, end }) = (sources.locate(span)?, sources.file_span(span));
        Some(Mark { location, bytes: location.position..location.position + (end - start) as usize, text })
    }

    fn is_on_line_of(&self, other: &Mark) -> bool {
        self.is_in_file_of(other) && self.location.physical_line == other.location.physical_line
    }

    fn is_in_file_of(&self, other: &Mark) -> bool {
        std::ptr::eq(self.location.text, other.location.text)
    }

    /// The part of the mark's line that is shown.
    fn window(&self) -> Range<usize> {
        let Location { text, physical_line, position, .. } = self.location;
        let line_start = text.line_start(physical_line);
        let start = if position - line_start < LONGEST_LINE { line_start } else { position - LONGEST_LINE / 2 };
        let rest = &text[position..text.len().min(position + LONGEST_LINE)];
        start..position + memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())
    }
}

impl Snippet<'_> {
    pub fn write(&self, out: &mut String, sources: &SourceMap, palette: Palette) {
        let Some(caret) = Mark::new(sources, self.caret, "") else { return };
        let labels = self.labels.iter().filter_map(|(span, text)| Mark::new(sources, *span, text));
        let mut marks: Vec<_> = labels.filter(|label| label.is_in_file_of(&caret)).collect();
        marks.extend(Mark::new(sources, self.caret, ""));
        marks.sort_by_key(|mark| mark.bytes.start);
        let mut rows = Rows { out, palette };
        for line in marks.chunk_by(Mark::is_on_line_of) {
            rows.marked_line(line, line[0].is_on_line_of(&caret).then_some(&caret));
        }
        let fixes = self.fixes.iter().filter(|(span, _)| !span.is_from_macro_body());
        let mut fixes: Vec<_> = fixes.filter_map(|(span, text)| Mark::new(sources, *span, text)).collect();
        fixes.sort_by_key(|fix| fix.bytes.start);
        fixes.chunk_by(Mark::is_on_line_of).for_each(|line| rows.fixed_line(line));
    }
}

struct Rows<'a> {
    out: &'a mut String,
    palette: Palette,
}

impl Rows<'_> {
    fn row(&mut self, gutter: &str, text: &str) {
        let style = self.palette.gutter;
        _ = writeln!(self.out, "{style}{gutter:>GUTTER$} |{style:#} {}", text.trim_end());
    }

    fn marks_row(&mut self, text: &str) {
        let style = self.palette.mark;
        self.row("", &format!("{style}{}{style:#}", text.trim_end()));
    }

    /// A line of source, a row of `~` and `^`, and a row for each label from right to left.
    fn marked_line(&mut self, marks: &[Mark], caret: Option<&Mark>) {
        let anchor = caret.unwrap_or(&marks[0]);
        let (text, window) = (anchor.location.text, anchor.window());
        let (line, width) = render(&text[window.clone()]);
        let column = |at: usize| render(&text[window.start..at.clamp(window.start, window.end)]).1.min(width);
        self.row(&anchor.location.line.to_string(), &line);
        let mut underline = vec![b' '; width + 1];
        for mark in marks {
            underline.iter_mut().take(column(mark.bytes.end)).skip(column(mark.bytes.start)).for_each(|it| *it = b'~');
        }
        if let Some(caret) = caret {
            underline[column(caret.bytes.start)] = b'^';
        }
        self.marks_row(&String::from_utf8_lossy(&underline));
        let mut labelled: Vec<_> = marks.iter().filter(|mark| !mark.text.is_empty()).collect();
        while let Some(label) = labelled.pop() {
            let mut lead = vec![b' '; column(label.bytes.start)];
            for stem in labelled.iter().map(|earlier| column(earlier.bytes.start)) {
                lead.get_mut(stem).into_iter().for_each(|cell| *cell = b'|');
            }
            self.marks_row(&format!("{}{}", String::from_utf8_lossy(&lead), label.text));
        }
    }

    /// The line as it would be after `fixes`, or only the new line if a fix adds one.
    fn fixed_line(&mut self, fixes: &[Mark]) {
        let (text, window) = (fixes[0].location.text, fixes[0].window());
        let (mut line, mut done) = (Vec::new(), window.start);
        for fix in fixes {
            line.extend_from_slice(&text[done..fix.bytes.start.clamp(done, window.end)]);
            line.extend_from_slice(fix.text.as_bytes());
            done = fix.bytes.end.clamp(done, window.end);
        }
        line.extend_from_slice(&text[done..window.end]);
        self.row("fix", &printable(&line[..memchr::memchr(b'\n', &line).unwrap_or(line.len())]));
    }
}

/// `bytes` with tabs expanded, and with an escape for whatever a terminal would act on instead of showing.
pub(super) fn printable(bytes: &[u8]) -> String {
    render(bytes).0
}

/// The printable text, and the number of columns that it takes.
fn render(bytes: &[u8]) -> (String, usize) {
    // Most lines are plain ASCII throughout.
    let (plain, rest) = bytes.split_at(bytes.iter().take_while(|byte| matches!(byte, b' '..=b'~')).count());
    let (mut text, mut columns) = (String::from_utf8_lossy(plain).into_owned(), plain.len());
    for chunk in rest.utf8_chunks() {
        for character in chunk.valid().chars() {
            let is_direction_mark = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
            let (shown, width) = match character.width() {
                Some(width) if !is_direction_mark && !character.is_control() => (character.to_string(), Some(width)),
                _ if character == '\t' => (" ".repeat(TAB_STOP - columns % TAB_STOP), None),
                _ => (format!("<U+{:04X}>", u32::from(character)), None),
            };
            columns += width.unwrap_or(shown.len());
            text += &shown;
        }
        for byte in chunk.invalid() {
            _ = write!(text, "<{byte:02X}>");
            columns += "<FF>".len();
        }
    }
    (text, columns)
}
