//! From offsets back to files, lines, include stacks and macro expansions.
//!
//! The preprocessor records as little as it can while it runs; everything else is worked out on demand. Each reading
//! of a file takes its own range of offsets, and so does each expansion of a macro.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use indexmap::IndexSet;

use super::span::{FIRST_ARGUMENT_OFFSET, FIRST_MACRO_OFFSET};
use super::{Span, Text};

#[derive(Debug, Default)]
pub struct SourceMap {
    /// In order of their offsets. The first is the main file.
    inclusions: Vec<Inclusion>,
    /// In order of their offsets.
    expansions: Vec<Expansion>,
    /// How many offsets the expansions have taken.
    expanded: u32,
    /// How many regions there are, in all inclusions.
    regions: u32,
}

/// One reading of a file.
#[derive(Debug)]
struct Inclusion {
    start: u32,
    text: Arc<Text>,
    /// The header name in the `#include`, or `Span::NONE`.
    included_at: Span,
    regions: Vec<Region>,
}

/// A stretch of an inclusion that is read without a break: up to an `#include`, `#line` or line marker.
#[derive(Debug)]
struct Region {
    start: u32,
    /// The rank of the region in the translation unit.
    order: u32,
    presumed: Presumed,
}

/// What a stretch of text claims to be, once `#line` and line markers are obeyed (C11 6.10.4).
#[derive(Clone, Debug)]
pub struct Presumed {
    pub path: Arc<Path>,
    /// Added to physical line numbers, modulo 2<sup>32</sup>.
    pub line_shift: u32,
    pub is_system: bool,
    /// How many `#include` directives lead here, counting those that line markers tell of.
    pub depth: u32,
}

#[derive(Clone, Copy, Debug)]
struct Expansion {
    start: u32,
    /// The file offset of the macro's name in its `#define`, to which `start` corresponds.
    definition: u32,
    /// From the macro's name to the closing parenthesis.
    invocation: Span,
}

/// A place in a file.
#[derive(Clone, Copy, Debug)]
pub struct Location<'a> {
    /// The presumed file name and line, for messages and debug information.
    pub path: &'a Path,
    pub line: u32,
    /// In bytes, from 1.
    pub column: u32,
    /// The file that really holds the place, with the line and the byte position there.
    pub text: &'a Text,
    pub physical_line: u32,
    pub position: usize,
}

impl<'a> Location<'a> {
    /// The bytes from the start of the line up to the place.
    pub fn line_before(&self) -> &'a [u8] {
        &self.text[self.position + 1 - self.column as usize..self.position]
    }
}

/// File offsets whose lines are numbered without a break, for a caller that locates many places near each other.
#[derive(Clone, Debug, Default)]
pub(super) struct Stretch<'a> {
    pub offsets: Range<u32>,
    /// The offset of the text's first byte, and the position in it of each line.
    pub text_start: u32,
    pub line_starts: &'a [u32],
    pub line_shift: u32,
}

/// One step of the chain of expansions that produced a token.
#[derive(Clone, Copy, Debug)]
pub struct MacroStep<'a> {
    pub name: &'a [u8],
    /// The place in the macro's replacement list.
    pub spelled_at: Span,
}

/// Recording, for the preprocessor.
impl SourceMap {
    /// Gives a file its offsets and returns the first, or `None` if too few are left.
    pub fn enter_file(&mut self, text: Arc<Text>, presumed: Presumed, included_at: Span) -> Option<u32> {
        // The offset after the last byte stands for the end of the file.
        let start = self.inclusions.last().map_or(1, |last| last.start + last.text.len() as u32 + 1);
        if start as usize + text.len() >= FIRST_ARGUMENT_OFFSET as usize {
            return None;
        }
        self.inclusions.push(Inclusion { start, text, included_at, regions: Vec::new() });
        self.start_region(start, presumed);
        Some(start)
    }

    /// Notes that reading goes on at file offset `start`, after an included file or a change of line numbers.
    pub fn start_region(&mut self, start: u32, presumed: Presumed) {
        let index = self.inclusion_index(start);
        self.inclusions[index].regions.push(Region { start, order: self.regions, presumed });
        self.regions += 1;
    }

    /// The text that holds file offset `offset`, and the offset of its first byte.
    pub fn file_at(&self, offset: u32) -> (Arc<Text>, u32) {
        let inclusion = &self.inclusions[self.inclusion_index(offset)];
        (Arc::clone(&inclusion.text), inclusion.start)
    }

    pub fn expansion_count(&self) -> usize {
        self.expansions.len()
    }

    /// Gives an expansion its offsets. `definition` runs from the macro's name to the end of its replacement list.
    /// Returns the distance from the spans there to those of this expansion, or `None` if too few offsets are left.
    #[inline]
    pub fn enter_expansion(&mut self, definition: Span, invocation: Span) -> Option<u32> {
        let start = FIRST_MACRO_OFFSET + self.expanded;
        self.expanded = start.checked_add(definition.end - definition.start + 1)? - FIRST_MACRO_OFFSET;
        self.expansions.push(Expansion { start, definition: definition.start, invocation });
        Some(start - definition.start)
    }
}

/// Queries. Each takes any span or offset: in a file, in a macro's argument or in an expansion.
impl SourceMap {
    /// Where the user sees the start of `span`: in a macro's argument if it was written there, or else at the name
    /// of the outermost macro. `None` for `Span::NONE`.
    pub fn locate(&self, span: Span) -> Option<Location<'_>> {
        let offset = self.file_start(span.start);
        let inclusion = self.inclusion(offset)?;
        let (text, presumed) = (&*inclusion.text, &inclusion.region(offset).presumed);
        let position = ((offset - inclusion.start) as usize).min(text.len());
        let physical_line = text.line_number(position);
        let line = physical_line.wrapping_add(presumed.line_shift);
        let column = (position - text.line_start(physical_line)) as u32 + 1;
        Some(Location { path: &presumed.path, line, column, text, physical_line, position })
    }

    /// The stretch around a file offset, and its presumed file name.
    pub(super) fn stretch(&self, offset: u32) -> Option<(Stretch<'_>, &Path)> {
        let inclusion = self.inclusion(offset)?;
        let Region { start, presumed, .. } = inclusion.region(offset);
        let next = inclusion.regions.get(inclusion.regions.partition_point(|region| region.start <= offset));
        let offsets = *start..next.map_or(inclusion.start + inclusion.text.len() as u32 + 1, |next| next.start);
        let (text_start, line_starts) = (inclusion.start, inclusion.text.line_starts());
        Some((Stretch { offsets, text_start, line_starts, line_shift: presumed.line_shift }, &presumed.path))
    }

    /// [`Location::line_before`], without the cost of counting lines.
    pub fn line_before(&self, span: Span) -> Option<&[u8]> {
        let offset = self.file_start(span.start);
        let before = self.inclusion(offset).and_then(|it| it.text.get(..(offset - it.start) as usize))?;
        before.rsplit(|byte| matches!(byte, b'\n' | b'\r')).next()
    }

    /// The text that the user sees as `span`, in file offsets. It is empty if the ends are in different files or in
    /// the wrong order, so `end - start` is a length in bytes from the position that [`Self::locate`] gives.
    pub fn file_span(&self, span: Span) -> Span {
        let (start, end) = (self.file_start(span.start), self.file_end(span.end));
        let is_one_range = start <= end && self.inclusion_index(start) == self.inclusion_index(end);
        Span { start, end: if is_one_range { end } else { start } }
    }

    /// The bytes of [`Self::file_span`].
    pub fn text(&self, span: Span) -> &[u8] {
        let Span { start, end } = self.file_span(span);
        let bytes =
            self.inclusion(start).and_then(|it| it.text.get((start - it.start) as usize..(end - it.start) as usize));
        bytes.unwrap_or_default()
    }

    /// The macros whose replacement lists `span` came through, innermost first.
    pub fn macro_steps(&self, span: Span) -> Vec<MacroStep<'_>> {
        let (mut span, mut steps) = (span, Vec::new());
        while let Some(expansion) = self.expansion(span.start) {
            let ends_here = self.expansion(span.end).is_some_and(|other| other.start == expansion.start);
            let within = Span { start: span.start, end: if ends_here { span.end.max(span.start) } else { span.start } };
            let spelled_at = within.shifted(expansion.definition.wrapping_sub(expansion.start));
            let definition = self.text(Span { start: expansion.definition, end: spelled_at.start });
            let is_in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..);
            steps.push(MacroStep { name: &definition[..definition.iter().take_while(is_in_name).count()], spelled_at });
            span = expansion.invocation;
        }
        steps
    }

    /// The `#include` directives that led to the file of `span`, innermost first.
    pub fn include_stack(&self, span: Span) -> Vec<Span> {
        let parent = |span: &Span| {
            self.inclusion(self.file_start(span.start)).map(|it| it.included_at).filter(|&at| at != Span::NONE)
        };
        std::iter::successors(parent(&span), parent).collect()
    }

    /// What the place where the user sees `span` claims to be.
    pub fn presumed(&self, span: Span) -> Option<&Presumed> {
        let offset = self.file_start(span.start);
        Some(&self.inclusion(offset)?.region(offset).presumed)
    }

    /// Every path that [`Self::locate`] can give, each once, in the order of first inclusion.
    pub fn paths(&self) -> Vec<&Path> {
        let regions = self.inclusions.iter().flat_map(|inclusion| &inclusion.regions);
        regions.map(|region| &*region.presumed.path).collect::<IndexSet<_>>().into_iter().collect()
    }

    /// Whether the user sees `span` in a system header. A system macro that is used in the user's file is not.
    pub fn is_in_system_header(&self, span: Span) -> bool {
        self.presumed(span).is_some_and(|presumed| presumed.is_system)
    }

    /// Whether the first token of `span` was written in the replacement list of a system header's macro.
    pub fn is_from_system_macro(&self, span: Span) -> bool {
        let definition = self.expansion(span.start).map(|it| Span { start: it.definition, end: it.definition });
        definition.is_some_and(|definition| self.is_in_system_header(definition))
    }

    /// All of the file that was named on the command line.
    pub fn main_file(&self) -> Span {
        self.inclusions
            .first()
            .map_or(Span::NONE, |main| Span { start: main.start, end: main.start + main.text.len() as u32 })
    }

    /// Whether the user sees `span` in the file that was named on the command line.
    pub fn is_in_main_file(&self, span: Span) -> bool {
        self.presumed(span).is_some_and(|presumed| presumed.depth == 0)
    }

    /// A key that sorts places as the compiler meets them: the region, the file offset, then the offset in each
    /// expansion from the outermost inwards.
    pub fn translation_key(&self, span: Span) -> impl Ord + Clone + use<> {
        let (mut offset, mut nested) = (span.start, Vec::new());
        while let Some(expansion) = self.expansion(offset) {
            nested.push(offset);
            offset = expansion.invocation.start;
        }
        nested.reverse();
        let offset = offset % FIRST_ARGUMENT_OFFSET;
        (self.inclusion(offset).map(|inclusion| inclusion.region(offset).order), offset, nested)
    }

    /// The file offset at which the user sees something that starts at `offset`.
    pub fn file_start(&self, mut offset: u32) -> u32 {
        while let Some(expansion) = self.expansion(offset) {
            offset = expansion.invocation.start;
        }
        offset % FIRST_ARGUMENT_OFFSET
    }

    /// [`Self::file_start`], for one of many places that are near each other. `last` is kept from call to call.
    #[inline]
    pub(super) fn file_start_near(&self, mut offset: u32, last: &mut usize) -> u32 {
        while offset >= FIRST_MACRO_OFFSET {
            *last = super::search::find_near(&self.expansions, *last, offset, |expansion| expansion.start);
            offset = self.expansions[*last].invocation.start;
        }
        offset % FIRST_ARGUMENT_OFFSET
    }

    /// The file offset at which the user sees the end of something that ends at `offset`.
    pub fn file_end(&self, mut offset: u32) -> u32 {
        while let Some(expansion) = self.expansion(offset) {
            offset = expansion.invocation.end;
        }
        offset % FIRST_ARGUMENT_OFFSET
    }

    fn expansion(&self, offset: u32) -> Option<&Expansion> {
        if offset < FIRST_MACRO_OFFSET {
            return None;
        }
        self.expansions[..self.expansions.partition_point(|expansion| expansion.start <= offset)].last()
    }

    fn inclusion_index(&self, offset: u32) -> usize {
        self.inclusions.partition_point(|inclusion| inclusion.start <= offset).wrapping_sub(1)
    }

    fn inclusion(&self, offset: u32) -> Option<&Inclusion> {
        self.inclusions.get(self.inclusion_index(offset))
    }
}

impl Inclusion {
    fn region(&self, offset: u32) -> &Region {
        &self.regions[self.regions.partition_point(|region| region.start <= offset) - 1]
    }
}
