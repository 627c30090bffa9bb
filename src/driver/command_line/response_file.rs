//! `@file`: arguments that are read from a file, quoted as for a shell.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::Path;

use crate::driver::error::{Context, Error, Result};

/// Stops a file that names itself.
const DEEPEST_NESTING: usize = 16;

/// Replaces each `@file` with the words in that file.
pub fn expand(words: Vec<OsString>) -> Result<Vec<OsString>> {
    let mut expanded = Vec::with_capacity(words.len());
    expand_into(&mut expanded, words, 0)?;
    Ok(expanded)
}

fn expand_into(expanded: &mut Vec<OsString>, words: Vec<OsString>, depth: usize) -> Result<()> {
    for word in words {
        let Some(path) = word.as_bytes().strip_prefix(b"@").map(OsStr::from_bytes).map(Path::new) else {
            expanded.push(word);
            continue;
        };
        if depth == DEEPEST_NESTING {
            return Err(Error::NestedResponseFile { path: path.into(), limit: DEEPEST_NESTING });
        }
        let text = std::fs::read(path).context("read", path)?;
        let text: Vec<u8> = text
            .strip_prefix("\u{feff}".as_bytes())
            .unwrap_or(&text)
            .iter()
            .copied()
            .filter(|&byte| byte != b'\r')
            .collect();
        let words = shlex::bytes::split(&text).ok_or_else(|| Error::UnclosedQuote(path.into()))?;
        expand_into(expanded, words.into_iter().map(OsString::from_vec).collect(), depth + 1)?;
    }
    Ok(())
}
