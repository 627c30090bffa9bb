//! The main file of a translation unit.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::driver::error::{Context, Result};
use crate::driver::options::Language;
use crate::source::Text;

pub struct Source {
    /// The name for messages and `__FILE__`.
    pub path: PathBuf,
    pub text: Text,
    pub language: Language,
}

impl Source {
    pub fn new(path: &Path, text: Text, language: Language) -> Source {
        Source { path: path.into(), text, language }
    }

    pub fn name_of(input: &Path) -> &Path {
        if input.as_os_str() == "-" { Path::new("<stdin>") } else { input }
    }

    /// Reads the file at `path`, or standard input if that is `-`.
    pub fn read(path: &Path, language: Language) -> Result<Source> {
        if path.as_os_str() == "-" {
            let mut bytes = Vec::new();
            io::stdin().read_to_end(&mut bytes).context("read", "<stdin>")?;
            return Ok(Source::new(Source::name_of(path), bytes.into(), language));
        }
        let text = File::open(path).and_then(|file| {
            let size = file.metadata()?.len();
            Text::read(file, size)
        });
        Ok(Source::new(path, text.context("read", path)?, language))
    }
}
