//! What the command line tells the preprocessor.

use std::ffi::OsString;
use std::path::PathBuf;

use crate::target::{CodeModel, Dialect};

#[derive(Clone, Debug)]
pub struct Options {
    pub dialect: Dialect,
    pub code_model: CodeModel,
    pub language: Language,
    /// `-D` and `-U`, in the order given.
    pub macros: Vec<MacroOption>,
    /// `-undef` clears it: only the macros that the standard requires are then predefined.
    pub system_macros: bool,
    /// `-include`, in the order given.
    pub forced_includes: Vec<PathBuf>,
    pub search: SearchOptions,
    /// `-MG`: a missing header is listed as a dependency, and is no error.
    pub allow_missing_headers: bool,
    /// `-ffile-prefix-map=OLD=NEW` and `-fmacro-prefix-map=`, for `__FILE__`. The longest match wins.
    pub prefix_map: Vec<(PathBuf, PathBuf)>,
    /// `SOURCE_DATE_EPOCH`, which replaces the clock in `__DATE__`, `__TIME__` and `__TIMESTAMP__`.
    pub source_date_epoch: Option<i64>,
    pub queries: Queries,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    C,
    /// A `.i` file: no macros are predefined, and `-D`, `-U` and `-include` have had their effect already.
    Preprocessed,
    /// A `.S` file: `#` also starts comments, and quotes need not match.
    Assembly,
}

#[derive(Clone, Debug)]
pub enum MacroOption {
    /// `NAME`, `NAME=body` or `NAME(parameters)=body`.
    Define(OsString),
    Undefine(OsString),
}

/// Where headers are looked for, in this order.
#[derive(Clone, Debug, Default)]
pub struct SearchOptions {
    /// `-iquote`: for `#include "..."` only.
    pub quote: Vec<PathBuf>,
    /// `-I`, then `CPATH`.
    pub user: Vec<PathBuf>,
    /// `-isystem`, then `C_INCLUDE_PATH`.
    pub system: Vec<PathBuf>,
    /// `-nostdinc` or `-nobuiltininc`: leave out the compiler's own headers.
    pub no_builtin_headers: bool,
    /// `-nostdinc` or `-nostdlibinc`: leave out the target's directories.
    pub no_standard_directories: bool,
    pub sysroot: Option<PathBuf>,
    /// `-idirafter`.
    pub after: Vec<PathBuf>,
}

/// Answers that only later stages know, from the tables that implement the features.
#[derive(Clone, Copy, Debug)]
pub struct Queries {
    pub has_builtin: fn(name: &str, dialect: &Dialect) -> bool,
    /// For a GNU attribute. The name comes without surrounding underscores.
    pub has_attribute: fn(name: &str) -> bool,
    /// The flag comes without `-W`.
    pub has_warning: fn(flag: &str) -> bool,
}

impl Options {
    /// What an empty command line means.
    pub fn new(dialect: Dialect, queries: Queries) -> Self {
        Options {
            dialect,
            code_model: CodeModel::default(),
            language: Language::C,
            macros: Vec::new(),
            system_macros: true,
            forced_includes: Vec::new(),
            search: SearchOptions::default(),
            allow_missing_headers: false,
            prefix_map: Vec::new(),
            source_date_epoch: None,
            queries,
        }
    }
}
