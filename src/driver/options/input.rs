//! The inputs on a command line, and the language that each is in.

use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use crate::driver::error::{Error, Result};

/// Files and linker arguments share one list, because the linker depends on their order.
#[derive(Clone, Debug)]
pub enum Input {
    Source(PathBuf, Language),
    /// An object, a library or a linker script.
    LinkerFile(PathBuf),
    LinkerArgument(OsString),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    C,
    Header,
    PreprocessedC,
    Assembly,
    AssemblyWithMacros,
}

impl Input {
    /// Takes the language from `-x`, or else from the file's extension. Standard input is C.
    pub fn file(path: PathBuf, chosen: Option<Language>) -> Input {
        let language = chosen.or(match extension(&path) {
            b"c" => Some(Language::C),
            b"h" => Some(Language::Header),
            b"i" => Some(Language::PreprocessedC),
            b"s" => Some(Language::Assembly),
            b"S" | b"sx" => Some(Language::AssemblyWithMacros),
            _ => (path.as_os_str() == "-").then_some(Language::C),
        });
        match language {
            Some(language) => Input::Source(path, language),
            None => Input::LinkerFile(path),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Input::Source(path, _) | Input::LinkerFile(path) => Some(path),
            Input::LinkerArgument(_) => None,
        }
    }

    /// Keeps source in another language from the linker, whose complaint would be baffling.
    pub fn refuse_other_languages(&self) -> Result<()> {
        let Input::LinkerFile(path) = self else { return Ok(()) };
        let language = match extension(path) {
            b"cc" | b"cpp" | b"cxx" | b"c++" | b"C" | b"ii" | b"hh" | b"hpp" | b"hxx" => "C++",
            b"m" | b"mm" => "Objective-C",
            b"ll" | b"bc" => "LLVM IR",
            _ => return Ok(()),
        };
        Err(Error::ForeignInput { path: path.clone(), language })
    }
}

fn extension(path: &Path) -> &[u8] {
    path.extension().unwrap_or_default().as_bytes()
}
