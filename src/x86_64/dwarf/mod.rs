//! Debug information as DWARF.
//!
//! While a function is emitted, its [`Function`] sets a mark wherever the source position or the scope changes.
//! In an object file the marks become offsets; in assembly text they are labels, and `as` builds the line table
//! from `.loc` directives. The [`Writer`] then describes the function in terms of marks.
//!
//! Everything is encoded as it comes. A tree of entries, as `gimli` builds, took as much memory as all the rest.

mod entries;
mod lines;
mod locator;
mod marks;
mod ranges;
mod scopes;
mod sections;
mod subprograms;
mod types;
mod writer;

pub use locator::Row;
pub use marks::{Function, Slot};
pub use sections::{Relocation, Section, Target, push_unsigned};
pub use writer::Writer;

use crate::ir::Module;
use crate::ir::debug::DebugInfo;
use crate::source::SourceMap;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::ffi::OsStr;
use std::path::Path;

/// A module that was compiled with `-g`.
pub struct Unit<'a> {
    module: &'a Module,
    info: &'a DebugInfo,
    sources: &'a SourceMap,
    is_for_assembler: bool,
    version: u16,
    directory: Vec<u8>,
    /// File names as the debugger is to see them. The first is the main file.
    files: IndexSet<Vec<u8>, FxBuildHasher>,
    /// Places in `files`.
    file_indices: FxHashMap<&'a OsStr, u32>,
}

impl<'a> Unit<'a> {
    pub fn new(module: &'a Module, sources: &'a SourceMap, is_for_assembler: bool) -> Option<Self> {
        let info = module.debug.as_ref()?;
        let (mut files, mut file_indices) = (IndexSet::default(), FxHashMap::default());
        for path in [info.main_file.as_path()].into_iter().chain(sources.paths()) {
            file_indices.entry(path.as_os_str()).or_insert_with(|| {
                // `#line` can give any name, but DWARF ends a name at a null and a table at an empty name.
                let name = without_nulls(info.file_name(path));
                files.insert_full(if name.is_empty() { b"<unnamed>".to_vec() } else { name }).0 as u32
            });
        }
        // Version 4 numbers files as `.file` directives do.
        let version = if is_for_assembler { 4 } else { info.dwarf_version };
        let directory = without_nulls(info.directory.clone());
        Some(Unit { module, info, sources, is_for_assembler, version, directory, files, file_indices })
    }

    /// The number and name for each `.file` directive of assembly text.
    pub fn file_directives(&self) -> impl Iterator<Item = (u32, &[u8])> {
        (self.main_file()..).zip(self.files.iter().map(Vec::as_slice))
    }

    /// Files are numbered from 0 in DWARF 5, and from 1 before it.
    fn main_file(&self) -> u32 {
        u32::from(self.version < 5)
    }

    fn file_number(&self, path: &Path) -> u32 {
        self.main_file() + self.file_indices.get(path.as_os_str()).copied().unwrap_or(0)
    }
}

fn without_nulls(mut text: Vec<u8>) -> Vec<u8> {
    text.retain(|&byte| byte != 0);
    text
}
