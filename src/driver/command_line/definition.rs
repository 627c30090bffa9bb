//! The table of flags as a clap command.
//!
//! Every flag becomes a long option. What clap cannot express is marked in the option's name, and the marks are
//! taken out of whatever clap prints:
//!
//! | clang             | clap                      |
//! |-------------------|---------------------------|
//! | `-fPIC`           | `--_fPIC`                 |
//! | `-W<warning>`     | `--_W_ <warning>`         |
//! | `-std=<standard>` | `--_stdEQUALS=<standard>` |

use std::ffi::{OsStr, OsString};

use clap::builder::{PossibleValuesParser, ValueParser};
use clap::{Arg, ArgAction, Command, ValueHint, value_parser};

use super::flag::{Flag, Form, Value, Values, parse_passes};

/// The id of the positional argument.
pub const INPUTS: &str = "file";

/// Tells `--compare=<file>` from `--compare`.
pub const EQUALS_MARK: &str = "EQUALS";

pub fn id(flag: &Flag) -> &'static str {
    flag.spellings[0].synopsis
}

/// A command that takes inputs and `flags`.
pub fn command(flags: impl Iterator<Item = &'static Flag>) -> Command {
    let inputs = Arg::new(INPUTS).action(ArgAction::Append).value_parser(ValueParser::os_string());
    let inputs = inputs.value_hint(ValueHint::FilePath).help("C, assembly, objects and libraries; - is standard input");
    Command::new("miniclang").disable_help_flag(true).arg(inputs).args(flags.map(argument))
}

pub fn argument(flag: &'static Flag) -> Arg {
    let spelling = &flag.spellings[0];
    let parser = match flag.values {
        Values::Any => ValueParser::os_string(),
        Values::Number => value_parser!(u32).into(),
        Values::Passes => ValueParser::new(parse_passes),
        Values::OneOf(names) => PossibleValuesParser::new(names).into(),
    };
    // Even a switch appends an empty value, so that clap remembers where each occurrence was.
    let argument = Arg::new(id(flag)).long(long_name(flag)).action(ArgAction::Append).value_parser(parser);
    match spelling.form {
        Form::Switch => argument.num_args(0).default_missing_value(""),
        _ => argument.value_name(spelling.placeholder()).require_equals(spelling.name().ends_with('=')),
    }
}

/// The word that gives `flag` its `value`.
pub fn clap_word(flag: &Flag, value: &OsStr) -> OsString {
    let equals = if flag.spellings[0].form == Form::Switch { "" } else { "=" };
    Value(value).after(&format!("--{}{equals}", long_name(flag)))
}

fn long_name(flag: &Flag) -> String {
    let (name, form) = (flag.spellings[0].name(), flag.spellings[0].form);
    let mark = match form {
        Form::Joined if name.ends_with('=') => EQUALS_MARK,
        Form::Joined => "_",
        Form::Switch | Form::Separate => "",
    };
    match name.trim_end_matches('=').strip_prefix("--") {
        Some(long) => format!("{long}{mark}"),
        None => format!("_{}{mark}", name[1..].trim_end_matches('=')),
    }
}

/// Takes the marks out of plain text that clap has written.
pub fn in_clang_spelling(text: &str) -> String {
    text.replace(EQUALS_MARK, "").replace("--_", "-").replace("_ <", "<")
}
