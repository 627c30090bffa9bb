//! From the words of the command line to [`Options`].
//!
//! Clang's spellings (`-fPIC`, `-Idir`, `-std=c11`) are not ones that clap reads, so each word is first looked up
//! in the [`table`] and respelled as a long option. clap then checks the values, and the flags take effect in the
//! order in which they were written. Only the flags that occur are described to clap, because describing all of
//! them takes longer than compiling a small file.

mod definition;
mod flag;
pub mod manual;
mod response_file;
mod table;

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;

use clap::ArgMatches;
use clap::error::{ContextKind, ErrorKind};

use super::error::{Error, Result};
use super::options::Options;
use flag::{Flag, Form, Spelling, Support, Value, Values};

/// Reads the arguments that follow the program's name.
pub fn parse(mut words: Vec<OsString>, options: &mut Options) -> Result<()> {
    if let Some(separator) = words.iter().position(|word| word == "--") {
        options.program_arguments = words.drain(separator..).skip(1).collect();
    }
    let (flags, words) = respell(response_file::expand(words)?, &mut options.ir_flags)?;
    let command = definition::command(flags.iter().copied()).no_binary_name(true);
    let matches = command.try_get_matches_from(words).map_err(|error| explain(&error, &flags))?;
    for (flag, value) in in_written_order(&matches, &flags) {
        match flag.map(|flag| &flag.support) {
            Some(Support::Implemented(effect)) => effect(options, value),
            _ => options.add_file(value.path()),
        }
    }
    if !options.run {
        // With no program to take them, the words after `--` are files, as they are for clang.
        std::mem::take(&mut options.program_arguments).into_iter().for_each(|word| options.add_file(word.into()));
    }
    options.settle()
}

/// Gives the implemented flags that occur in `words`, and the same command line in clap's spelling.
/// Those that shape the IR are also added, unchanged, to `ir_flags`.
fn respell(mut words: Vec<OsString>, ir_flags: &mut Vec<OsString>) -> Result<(Vec<&'static Flag>, Vec<OsString>)> {
    let (mut flags, mut respelled) = (Vec::<&Flag>::new(), Vec::with_capacity(words.len()));
    words.reverse();
    while let Some(word) = words.pop() {
        if !word.as_bytes().starts_with(b"-") || word == "-" {
            respelled.push(word);
            continue;
        }
        let (flag, spelling) = look_up(&word)?;
        let value = match spelling.form {
            Form::Separate => words.pop().ok_or(Error::MissingValue(spelling.name()))?,
            Form::Switch | Form::Joined => OsStr::from_bytes(&word.as_bytes()[spelling.name().len()..]).into(),
        };
        match flag.support {
            Support::Implemented(_) => {
                respelled.push(definition::clap_word(flag, &value));
                if table::shapes_ir(flag) {
                    ir_flags.extend([word].into_iter().chain((spelling.form == Form::Separate).then_some(value)));
                }
                if !flags.iter().any(|seen| std::ptr::eq(*seen, flag)) {
                    flags.push(flag);
                }
            }
            Support::Wrapper(contents) => words.extend(contents(Value(&value)).into_iter().rev()),
            Support::Ignored => {}
            Support::Refused => return Err(Error::RefusedFlag { flag: Value(&word).text(), reason: flag.help }),
        }
    }
    Ok((flags, respelled))
}

/// The flag with the longest spelling that matches `word`. Of two as long, the one without a joined value.
fn look_up(word: &OsStr) -> Result<(&'static Flag, &'static Spelling)> {
    let matching = table::spellings().filter(|(_, spelling)| spelling.matches(word.as_bytes()));
    let best = matching.max_by_key(|(_, spelling)| (spelling.name().len(), spelling.form != Form::Joined));
    best.ok_or_else(|| unknown(Value(word).text()))
}

fn unknown(word: String) -> Error {
    let (name, value) = word.split_at(word.find('=').map_or(word.len(), |equals| equals + 1));
    let usable = table::spellings().filter(|(flag, _)| !matches!(flag.support, Support::Refused));
    let distances = usable.map(|(_, spelling)| (strsim::osa_distance(name, spelling.name()), spelling.name()));
    match distances.min().filter(|&(distance, _)| distance <= (name.len() / 4).min(3)) {
        Some((_, nearest)) => Error::MisspelledFlag { suggestion: format!("{nearest}{value}"), flag: word },
        None => Error::UnknownFlag(word),
    }
}

/// Each occurrence of a flag, or of an input (`None`), with its value.
fn in_written_order<'a>(matches: &'a ArgMatches, flags: &[&'static Flag]) -> Vec<(Option<&'static Flag>, Value<'a>)> {
    let mut occurrences = Vec::new();
    for flag in flags.iter().copied().map(Some).chain([None]) {
        let id = flag.map_or(definition::INPUTS, definition::id);
        let values = matches.get_raw(id).into_iter().flatten().map(Value);
        occurrences.extend(matches.indices_of(id).into_iter().flatten().zip(values.map(|value| (flag, value))));
    }
    occurrences.sort_by_key(|&(index, _)| index);
    occurrences.into_iter().map(|(_, occurrence)| occurrence).collect()
}

/// Words clap's complaint with the flag as clang spells it.
fn explain(error: &clap::Error, flags: &[&'static Flag]) -> Error {
    let context = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let argument = definition::in_clang_spelling(&context(ContextKind::InvalidArg));
    let flag = flags.iter().find(|flag| argument == flag.spellings[0].synopsis);
    let expected = match (flag.map(|flag| &flag.values), error.kind()) {
        (Some(Values::OneOf(names)), _) => format!("one of {}", names.join(", ")),
        (Some(Values::Passes), _) => format!("some of {}", flag::pass_names().join(", ")),
        (_, ErrorKind::InvalidUtf8) => "UTF-8 text".into(),
        _ => "a number".into(),
    };
    Error::InvalidValue { flag: argument, value: context(ContextKind::InvalidValue), expected }
}
