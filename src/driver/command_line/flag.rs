//! The shape of a row in the table of flags.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use crate::driver::options::Options;
use crate::opt::{Pass, UnknownPass};

/// Flags that are listed together.
pub struct Section {
    pub heading: &'static str,
    pub flags: &'static [Flag],
}

pub struct Flag {
    /// The ways to write it, the usual one first.
    pub spellings: &'static [Spelling],
    pub values: Values,
    pub support: Support,
    /// What it does, or why it is ignored or refused.
    pub help: &'static str,
}

/// The values that a flag accepts.
pub enum Values {
    Any,
    Number,
    /// Names of passes, separated by commas.
    Passes,
    OneOf(&'static [&'static str]),
}

pub enum Support {
    Implemented(fn(&mut Options, Value)),
    /// It carries other flags, which take its place on the command line.
    Wrapper(fn(Value) -> Vec<OsString>),
    /// Accepted, because a correct program behaves the same without it.
    Ignored,
    /// An error, because it promises something that would not be delivered.
    Refused,
}

/// One way to write a flag, such as `-c`, `-o <file>` or `-std=<standard>`.
pub struct Spelling {
    pub synopsis: &'static str,
    /// The length of the part before the value.
    name_length: usize,
    pub form: Form,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Switch,
    /// The value is the rest of the word.
    Joined,
    /// The value is the next word.
    Separate,
}

impl Spelling {
    pub const fn new(synopsis: &'static str) -> Self {
        let (bytes, mut name_length) = (synopsis.as_bytes(), 0);
        while name_length < bytes.len() {
            match bytes[name_length] {
                b'<' => return Spelling { synopsis, name_length, form: Form::Joined },
                b' ' => return Spelling { synopsis, name_length, form: Form::Separate },
                _ => name_length += 1,
            }
        }
        Spelling { synopsis, name_length, form: Form::Switch }
    }

    pub fn name(&self) -> &'static str {
        &self.synopsis[..self.name_length]
    }

    /// What stands for the value in help.
    pub fn placeholder(&self) -> &'static str {
        self.synopsis[self.name_length..].trim_matches([' ', '<', '>'])
    }

    pub fn matches(&self, word: &[u8]) -> bool {
        let name = &self.synopsis.as_bytes()[..self.name_length];
        if self.form == Form::Joined { word.starts_with(name) } else { word == name }
    }
}

/// The value given to a flag, which clap has checked against the flag's [`Values`].
#[derive(Clone, Copy)]
pub struct Value<'a>(pub &'a OsStr);

impl<'a> Value<'a> {
    pub fn word(self) -> OsString {
        self.0.into()
    }

    pub fn path(self) -> PathBuf {
        self.0.into()
    }

    pub fn bytes(self) -> Vec<u8> {
        self.0.as_bytes().into()
    }

    pub fn text(self) -> String {
        self.0.to_string_lossy().into()
    }

    pub fn number(self) -> usize {
        self.text().parse().unwrap_or_default()
    }

    pub fn passes(self) -> Vec<Pass> {
        parse_passes(&self.text()).unwrap_or_default()
    }

    /// The value, written after `prefix`.
    pub fn after(self, prefix: &str) -> OsString {
        [prefix.as_ref(), self.0].into_iter().collect()
    }

    pub fn split_at_commas(self) -> impl Iterator<Item = OsString> + 'a {
        self.0.as_bytes().split(|&byte| byte == b',').map(|part| OsStr::from_bytes(part).into())
    }

    /// The two sides of `old=new`.
    pub fn path_pair(self) -> (PathBuf, PathBuf) {
        let mut sides = self.0.as_bytes().splitn(2, |&byte| byte == b'=').map(|side| OsStr::from_bytes(side).into());
        (sides.next().unwrap_or_default(), sides.next().unwrap_or_default())
    }
}

pub fn pass_names() -> Vec<&'static str> {
    Pass::ALL.iter().map(|pass| pass.name()).collect()
}

pub fn parse_passes(list: &str) -> Result<Vec<Pass>, UnknownPass> {
    list.split(',').filter(|name| !name.is_empty()).map(str::parse).collect()
}

/// Builds a slice of [`Flag`]s. A row is its spellings, one of these, and its help:
///
/// - `set(|options, value| ...)`, or `count(...)` or `passes(...)` for a value of that kind;
/// - `choose(["name" => meaning, ...] |options, meaning| ...)`;
/// - `unwrap(|value| words)`, `ignore()` or `refuse()`.
macro_rules! flags {
    ($($($synopsis:literal)+ => $treatment:ident $details:tt $help:literal;)*) => {
        &[$({
            let (values, support) = flags!(@$treatment $details);
            Flag { spellings: &const { [$(Spelling::new($synopsis)),+] }, values, support, help: $help }
        },)*]
    };
    (@set($effect:expr)) => { (Values::Any, Support::Implemented($effect)) };
    (@count($effect:expr)) => { (Values::Number, Support::Implemented($effect)) };
    (@passes($effect:expr)) => { (Values::Passes, Support::Implemented($effect)) };
    (@choose([$($($name:literal)|+ => $meaning:expr),+] |$options:ident, $chosen:ident| $effect:expr)) => {
        (Values::OneOf(&[$($($name),+),+]), Support::Implemented(|$options, value| {
            let $chosen = match value.text().as_str() {
                $($($name)|+ => $meaning,)+
                _ => return,
            };
            $effect
        }))
    };
    (@unwrap($words:expr)) => { (Values::Any, Support::Wrapper($words)) };
    (@ignore()) => { (Values::Any, Support::Ignored) };
    (@refuse()) => { (Values::Any, Support::Refused) };
}

pub(super) use flags;
