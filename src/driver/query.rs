//! Answers to the questions that build systems ask a compiler before they use it.

use std::path::PathBuf;

use super::error::{Context, Result};
use super::options::{Options, Query};
use super::tools::{self, libraries::SystemLibraries};

/// The clang whose identity the predefined macros claim.
const CLANG_VERSION: &str = "17.0.0";

pub fn answer(query: &Query, options: &Options) -> Result<String> {
    let line = match query {
        Query::Manual(manual) => return manual.render().context("write", "<stdout>"),
        Query::Version => return Ok(banner(options)),
        Query::ClangVersion => CLANG_VERSION.into(),
        Query::Triple => options.target().triple().into(),
        Query::Multiarch => options.target().multiarch().into(),
        Query::SearchDirectories => {
            let (programs, libraries) = (tools::program_directories(), libraries(options).directories);
            format!("programs: ={}\nlibraries: ={}", as_list(&programs), as_list(&libraries))
        }
        // What is not found is echoed, as other compilers do.
        Query::Program(name) => {
            let found = tools::find_binutil(name.as_os_str(), options.target());
            found.as_ref().unwrap_or(name).display().to_string()
        }
        Query::Library(name) => libraries(options).find(name).as_ref().unwrap_or(name).display().to_string(),
    };
    Ok(line + "\n")
}

/// Meson takes the first version here for clang's, and decides from it which standards to allow.
pub fn banner(options: &Options) -> String {
    let (version, triple) = (env!("CARGO_PKG_VERSION"), options.target().triple());
    format!(
        "miniclang: clang version {CLANG_VERSION} compatible\nminiclang {version}\nTarget: {triple}\nThread model: posix\n"
    )
}

/// The block that `-v` prints, from which CMake and editors learn where the system's headers are.
pub fn header_search_list(options: &Options) -> String {
    let (quoted, angled) = crate::preprocessor::search_directories(&options.preprocessor);
    let lines =
        |list: &[PathBuf]| list.iter().map(|directory| format!(" {}\n", directory.display())).collect::<String>();
    format!(
        "#include \"...\" search starts here:\n{}#include <...> search starts here:\n{}End of search list.\n",
        lines(&quoted),
        lines(&angled)
    )
}

fn libraries(options: &Options) -> SystemLibraries {
    let mut libraries = SystemLibraries::of(options);
    libraries.directories.splice(0..0, options.link.late_directories.iter().cloned());
    libraries
}

fn as_list(directories: &[PathBuf]) -> String {
    directories.iter().map(|directory| directory.display().to_string()).collect::<Vec<_>>().join(":")
}
