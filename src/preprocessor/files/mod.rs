//! The files being read: entering and leaving them, and not entering a header that has nothing more to say.

mod builtin_headers;
mod predefines;
mod search;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

pub use search::{Found, HeaderName, search_directories};

use super::print::Transition;
use super::{Options, Preprocessor, limits};
use crate::diagnostics::registry::Lexical;
use crate::lexer::Input;
use crate::source::{LineCounter, Presumed, Span, Symbol, Text};
use search::Search;

/// A file that the output depends on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dependency {
    pub path: PathBuf,
    pub is_system: bool,
}

/// A file, by whatever paths it is reached.
#[derive(Debug)]
struct File {
    text: Arc<Text>,
    /// A macro whose definition excludes all of the text.
    guard: Option<Symbol>,
    was_entered: bool,
    is_once_only: bool,
}

/// One reading of a file, or of text that we made.
#[derive(Debug)]
pub struct OpenFile {
    /// `None` for the main file and for our own text.
    found: Option<Found>,
    /// Where it really is, whatever `#line` says.
    pub path: Arc<Path>,
    pub presumed: Presumed,
    pub lines: LineCounter,
    /// The offset of its first token, where an include guard would start.
    pub first_token: u32,
    /// How many `#if` sections were open before it.
    pub outer_conditionals: usize,
    /// Whether it is the list of numbers that `#embed` stands for.
    pub is_resource: bool,
}

#[derive(Debug)]
pub struct Files {
    pub current: OpenFile,
    /// The files that are waiting for an `#include` to end, outermost first.
    includers: Vec<(OpenFile, Input)>,
    search: Search,
    pub main_path: Arc<Path>,
    /// The main file, until reading starts.
    unread_main: Option<Arc<Text>>,
    pub bytes_read: usize,
    /// The moment of `__DATE__` and `__TIME__`.
    pub started: SystemTime,
}

impl OpenFile {
    fn new(presumed: Presumed, lines: LineCounter) -> Self {
        let path = Arc::clone(&presumed.path);
        OpenFile { found: None, path, presumed, lines, first_token: 0, outer_conditionals: 0, is_resource: false }
    }

    pub fn presumed_line(&mut self, offset: u32) -> u32 {
        self.lines.line_at(offset).wrapping_add(self.presumed.line_shift)
    }
}

impl Files {
    pub fn new(path: &Path, text: Arc<Text>, options: &Options) -> Self {
        let main_path: Arc<Path> = path.into();
        let presumed = Presumed { path: Arc::clone(&main_path), line_shift: 0, is_system: false, depth: 0 };
        Files {
            current: OpenFile::new(presumed, LineCounter::new(Arc::clone(&text), 0)),
            includers: Vec::new(),
            search: Search::new(path, options),
            main_path,
            bytes_read: text.len(),
            unread_main: Some(text),
            started: SystemTime::now(),
        }
    }

    fn current_file(&mut self) -> Option<&mut File> {
        Some(&mut self.search.files[self.current.found.as_ref()?.file])
    }

    pub fn set_guard(&mut self, guard: Symbol) {
        if let Some(file) = self.current_file() {
            file.guard = Some(guard);
        }
    }

    pub fn include_only_once(&mut self) {
        if let Some(file) = self.current_file() {
            file.is_once_only = true;
        }
    }

    pub fn into_dependencies(self) -> Vec<Dependency> {
        self.search
            .dependencies
            .into_iter()
            .map(|(path, is_system)| Dependency { path: path.into(), is_system })
            .collect()
    }
}

impl Preprocessor<'_> {
    /// Enters the main file and, on top of it, the predefined macros. Does nothing the second time.
    pub(super) fn start(&mut self) {
        let Some(text) = self.files.unread_main.take() else { return };
        if let Some((file, input)) = self.open(text, self.files.current.presumed.clone(), Span::NONE) {
            (self.files.current, self.lexer.input) = (file, input);
            self.list_transition(self.lexer.input.offset(), Transition::Rename);
            self.enter_predefines();
        }
    }

    /// Reads a header next, unless that could have no effect.
    pub(super) fn include_file(&mut self, found: Found, at: Span, is_import: bool) {
        let file = &mut self.files.search.files[found.file];
        file.is_once_only |= is_import;
        let (text, guard, is_used_up) = (Arc::clone(&file.text), file.guard, file.is_once_only && file.was_entered);
        file.was_entered = true;
        if is_used_up || guard.is_some_and(|guard| self.is_defined(guard)) {
            return;
        }
        if self.files.includers.len() >= limits::INCLUDE_DEPTH {
            self.stop::<()>(at, Lexical::LimitExceeded { what: "levels of #include", limit: limits::INCLUDE_DEPTH });
            return;
        }
        let Presumed { is_system, depth, .. } = self.files.current.presumed;
        let (path, is_system) = (Arc::clone(&found.path), is_system || found.is_system);
        if self.enter(text, Presumed { path, line_shift: 0, is_system, depth: depth.saturating_add(1) }, at) {
            self.files.current.found = Some(found);
            self.list_entry(at, self.lexer.input.offset());
            self.lexer.peek();
            self.files.current.first_token = self.lexer.input.offset();
        }
    }

    /// Reads the text of an `#embed` next. It claims to be on the line of the directive.
    pub(super) fn enter_resource(&mut self, text: Vec<u8>, at: Span) {
        let line_shift = self.files.current.presumed_line(self.source_map.file_start(at.start)).wrapping_sub(1);
        if self.enter(Arc::new(text.into()), Presumed { line_shift, ..self.files.current.presumed.clone() }, at) {
            self.files.current.is_resource = true;
            self.list_transition(self.lexer.input.offset(), Transition::Silent);
        }
    }

    fn enter(&mut self, text: Arc<Text>, presumed: Presumed, at: Span) -> bool {
        self.files.bytes_read += text.len();
        let Some((file, input)) = self.open(text, presumed, at) else { return false };
        let includer =
            (std::mem::replace(&mut self.files.current, file), std::mem::replace(&mut self.lexer.input, input));
        self.files.includers.push(includer);
        true
    }

    fn open(&mut self, text: Arc<Text>, presumed: Presumed, at: Span) -> Option<(OpenFile, Input)> {
        if let Some(encoding) = foreign_encoding(&text) {
            return self.stop(at, Lexical::UnsupportedEncoding { encoding, path: presumed.path.display().to_string() });
        }
        let Some(base) = self.source_map.enter_file(Arc::clone(&text), presumed.clone(), at) else {
            return self.stop(at, Lexical::LimitExceeded { what: "bytes of source", limit: limits::SOURCE_BYTES });
        };
        let file = OpenFile::new(presumed, LineCounter::new(Arc::clone(&text), base));
        Some((OpenFile { outer_conditionals: self.conditionals.len(), ..file }, Input::new(text, base)))
    }

    /// Goes back to the file that included the current one. `false` at the end of the translation unit.
    pub(super) fn leave_file(&mut self) -> bool {
        self.check_conditionals_closed();
        let Some((file, input)) = self.files.includers.pop().filter(|_| !self.is_stopped) else { return false };
        let transition = if self.files.current.is_resource { Transition::Silent } else { Transition::Return };
        (self.files.current, self.lexer.input) = (file, input);
        let resumed =
            if self.lexer.input.is_at_line_start() { self.lexer.input.offset() } else { self.lexer.next_line_offset() };
        self.start_region(resumed, transition);
        true
    }

    /// Records what the current file claims to be from offset `start` on.
    pub(super) fn start_region(&mut self, start: u32, transition: Transition) {
        self.source_map.start_region(start, self.files.current.presumed.clone());
        self.list_transition(start, transition);
    }
}

/// The encoding that a byte order mark announces, unless it is UTF-8.
fn foreign_encoding(text: &[u8]) -> Option<&'static str> {
    match text {
        [0xff, 0xfe, 0, 0, ..] => Some("UTF-32 (LE)"),
        [0, 0, 0xfe, 0xff, ..] => Some("UTF-32 (BE)"),
        [0xff, 0xfe, ..] => Some("UTF-16 (LE)"),
        [0xfe, 0xff, ..] => Some("UTF-16 (BE)"),
        _ => None,
    }
}
