//! Debug information as DWARF.
//!
//! While a function is emitted, its [`Function`] sets a mark wherever the source position or the scope changes.
//! In an object file the marks become offsets; in assembly text they are labels, and `as` builds the line table
//! from `.loc` directives. [`Unit::finish`] then describes everything in terms of marks.

mod entries;
mod marks;
mod sections;
mod types;

pub use marks::{Function, Row, Slot};
pub use sections::{Relocation, Section, Target};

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
    /// File names as the debugger is to see them. File number 1 is the first, the main file.
    files: IndexSet<Vec<u8>, FxBuildHasher>,
    file_numbers: FxHashMap<&'a OsStr, u32>,
}

impl<'a> Unit<'a> {
    pub fn new(module: &'a Module, sources: &'a SourceMap) -> Option<Self> {
        let info = module.debug.as_ref()?;
        let (mut files, mut file_numbers) = (IndexSet::default(), FxHashMap::default());
        for path in [info.main_file.as_path()].into_iter().chain(sources.paths()) {
            file_numbers.entry(path.as_os_str()).or_insert_with(|| {
                // `#line` can give any name, but DWARF ends a name at a null and a table at an empty name.
                let name = dwarf_string(info.file_name(path));
                files.insert_full(if name.is_empty() { b"<unnamed>".to_vec() } else { name }).0 as u32 + 1
            });
        }
        Some(Unit { module, info, sources, files, file_numbers })
    }

    /// The number and name for each `.file` directive of assembly text.
    pub fn file_directives(&self) -> impl Iterator<Item = (u32, &[u8])> {
        (1..).zip(self.files.iter().map(Vec::as_slice))
    }

    fn file_number(&self, path: &Path) -> u32 {
        self.file_numbers.get(path.as_os_str()).copied().unwrap_or(1)
    }
}

fn dwarf_string(mut text: Vec<u8>) -> Vec<u8> {
    text.retain(|&byte| byte != 0);
    text
}
