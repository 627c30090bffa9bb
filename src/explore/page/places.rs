//! From the compiler's spans to ranges of the text that the page shows.

use super::pane::{Range, Row, Style};
use crate::explore::explain::count;
use crate::source::{SourceMap, Span};

/// Folds show this many rows of headers in one pane. Beyond that they only say what they stand for.
const MOST_FOLDED_ROWS: usize = 40_000;

pub struct Places<'a> {
    pub sources: &'a SourceMap,
    /// The part of a file that is shown, in file offsets.
    pub shown: Span,
    /// Its text, with bytes that are not UTF-8 replaced.
    pub text: String,
    /// For each byte that is shown and for the end, the position in `text` in UTF-16 units.
    positions: Vec<u32>,
}

impl<'a> Places<'a> {
    pub fn new(sources: &'a SourceMap, shown: Span) -> Self {
        let (mut text, mut positions, mut position) = (String::new(), Vec::new(), 0);
        for chunk in sources.text(shown).utf8_chunks() {
            let valid = chunk.valid().chars().map(|character| (character, character.len_utf8()));
            for (character, bytes) in valid.chain(chunk.invalid().iter().map(|_| (char::REPLACEMENT_CHARACTER, 1))) {
                text.push(character);
                positions.extend(std::iter::repeat_n(position, bytes));
                position += character.len_utf16() as u32;
            }
        }
        positions.push(position);
        Places { sources, shown, text, positions }
    }

    /// Where the user sees `span`, if that is in the text that is shown.
    pub fn at(&self, span: Span) -> Option<Range> {
        let Span { start, end } = self.sources.file_span(span);
        let position = |offset: u32| self.positions.get(offset.checked_sub(self.shown.start)? as usize).copied();
        Some([position(start)?, position(end.min(self.shown.end))?])
    }

    /// For a span outside the text, the header name in the `#include` that brought it in. `Span::NONE` stands for
    /// the command line and the compiler's own declarations.
    pub fn include_of(&self, span: Span) -> Option<Span> {
        let include = || self.sources.include_stack(span).into_iter().find(|&it| self.at(it).is_some());
        self.at(span).is_none().then(|| include().unwrap_or(Span::NONE))
    }

    /// The rows of `items`, with each run that came through one `#include` folded away under a line that counts them.
    pub fn fold_headers<T>(
        &self,
        items: &[T],
        noun: &str,
        span_of: impl Fn(&T) -> Span,
        mut rows_of: impl FnMut(&[T]) -> Vec<Row>,
    ) -> Vec<Row> {
        let includes: Vec<Option<Span>> = items.iter().map(|item| self.include_of(span_of(item))).collect();
        let (mut rows, mut rest, mut folded) = (Vec::new(), items, 0);
        for run in includes.chunk_by(|left, right| left == right) {
            let items = rest.split_off(..run.len()).unwrap_or_default();
            let Some(include) = run[0] else {
                rows.append(&mut rows_of(items));
                continue;
            };
            let mut fold = self.fold(include, &count(items.len() as u64, noun));
            let inside = if folded + items.len() <= MOST_FOLDED_ROWS { rows_of(items) } else { Vec::new() };
            if inside.is_empty() {
                fold.aside = "too many to show".into();
            }
            folded += inside.len();
            rows.push(fold);
            rows.extend(inside.into_iter().map(Row::deeper));
        }
        rows
    }

    fn fold(&self, include: Span, amount: &str) -> Row {
        let header = if include == Span::NONE { b"before the file" } else { self.sources.text(include) };
        let text = format!("{amount} from {}", String::from_utf8_lossy(header));
        Row { closed: true, at: self.at(include), ..Row::styled(Style::Remark, 0, text) }
    }
}
