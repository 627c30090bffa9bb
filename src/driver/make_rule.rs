//! The `-M` family: a rule for Make that names the files which an object was made from.

use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use super::error::{Error, Result};

/// Lines are continued before they pass this column.
const WIDTH: usize = 75;

#[derive(Clone, Debug, Default)]
pub struct RuleOptions {
    pub wanted: bool,
    /// `-M` and `-MM`: the rule is the only output.
    pub replaces_output: bool,
    pub with_system_headers: bool,
    pub file: Option<PathBuf>,
    pub targets: Vec<RuleTarget>,
    /// `-MP`: deleting a header then causes a rebuild, and not an error.
    pub phony_headers: bool,
}

#[derive(Clone, Debug)]
pub enum RuleTarget {
    /// `-MT`: Make's syntax, written as it is.
    Verbatim(Vec<u8>),
    /// `-MQ`: a file's name.
    File(PathBuf),
}

impl RuleOptions {
    pub fn request(&mut self, with_system_headers: bool) {
        (self.wanted, self.with_system_headers) = (true, with_system_headers);
    }

    /// The rule by which `object`, unless other targets were named, depends on `source` and `headers`.
    pub fn render(&self, object: &Path, source: Option<&Path>, headers: &[&Path]) -> Result<Vec<u8>> {
        let unnamed = [RuleTarget::File(object.into())];
        let mut words = Vec::new();
        for target in if self.targets.is_empty() { &unnamed[..] } else { &self.targets } {
            words.push(match target {
                RuleTarget::Verbatim(text) => text.clone(),
                RuleTarget::File(path) => quote(path, Role::Target)?,
            });
        }
        words.last_mut().into_iter().for_each(|last| last.push(b':'));
        for path in source.iter().chain(headers) {
            words.push(quote(without_leading_dot(path), Role::Prerequisite)?);
        }
        let mut rule = wrap(&words);
        for header in headers.iter().filter(|_| self.phony_headers) {
            rule.extend(quote(without_leading_dot(header), Role::Target)?);
            rule.extend(b":\n");
        }
        Ok(rule)
    }
}

fn without_leading_dot(path: &Path) -> &Path {
    path.strip_prefix(".").unwrap_or(path)
}

fn wrap(words: &[Vec<u8>]) -> Vec<u8> {
    let (mut text, mut column) = (Vec::new(), 0);
    for word in words {
        if column > 0 && column + 1 + word.len() > WIDTH - 2 {
            text.extend(b" \\\n ");
            column = 1;
        }
        if column > 0 {
            text.push(b' ');
            column += 1;
        }
        text.extend(word);
        column += word.len();
    }
    text.push(b'\n');
    text
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Target,
    Prerequisite,
}

/// Writes a file's name so that Make reads it as that name, and never as a variable, a recipe or a pattern.
fn quote(path: &Path, role: Role) -> Result<Vec<u8>> {
    let name = path.as_os_str().as_bytes();
    if name.ends_with(b"\\") || name.iter().any(|byte| b"\n\r\t;".contains(byte)) {
        return Err(Error::UnfitForMake(path.into()));
    }
    let mut quoted = Vec::with_capacity(name.len());
    for (position, &byte) in name.iter().enumerate() {
        let is_special = match byte {
            b' ' | b'#' | b':' | b'*' | b'?' | b'[' => true,
            b'%' => role == Role::Target,
            b'|' => role == Role::Prerequisite,
            _ => false,
        };
        if is_special {
            // Backslashes are literal, except that those before a special character must be doubled.
            let backslashes = name[..position].iter().rev().take_while(|&&before| before == b'\\').count();
            quoted.extend(std::iter::repeat_n(b'\\', backslashes + 1));
        }
        match byte {
            b'$' => quoted.extend(b"$$"),
            // No escape hides `=` from Make, but it looks for assignments before it expands functions.
            b'=' if role == Role::Target => quoted.extend(b"$(strip =)"),
            _ => quoted.push(byte),
        }
    }
    Ok(quoted)
}
