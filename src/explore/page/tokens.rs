//! The tokens that reach the parser, one to a row and as text.

use super::pane::{Row, Stage, Syntax};
use super::places::Places;
use crate::explore::explain::code;
use crate::lexer::{Flags, Token};
use crate::source::Spellings;

pub const TOKENS: Stage = Stage {
    id: "tokens",
    title: "Tokens",
    introduction: "The lexer cuts the text into words. These are the ones that are left once macros are expanded.",
    options: "-dump-tokens",
    syntax: Syntax::Tokens,
};

pub const PREPROCESSED: Stage = Stage {
    id: "preprocessed",
    title: "Preprocessed",
    introduction: "What the parser reads: headers included, macros expanded, comments and directives gone.",
    options: "-E",
    syntax: Syntax::C,
};

pub fn token_rows(tokens: &[Token], spellings: &Spellings, places: &Places) -> Vec<Row> {
    let row = |token: &Token| {
        let steps = places.sources.macro_steps(token.span);
        let names: Vec<_> = steps.iter().rev().map(|step| String::from_utf8_lossy(step.name)).collect();
        Row {
            label: token.kind.name(),
            aside: if names.is_empty() { String::new() } else { format!("from {}", names.join(" → ")) },
            ..Row::code(String::from_utf8_lossy(token.spelling(spellings)), places.at(token.span))
        }
    };
    places.fold_headers(tokens, "token", |token| token.span, |tokens| tokens.iter().map(row).collect())
}

pub fn preprocessed_rows(tokens: &[Token], spellings: &Spellings, places: &Places) -> Vec<Row> {
    let lines: Vec<&[Token]> = tokens.chunk_by(|_, next| !next.flags.contains(Flags::START_OF_LINE)).collect();
    let rows = |lines: &[&[Token]]| lines.iter().map(|line| line_row(line, spellings, places)).collect();
    places.fold_headers(&lines, "line", |line| line[0].span, rows)
}

fn line_row(line: &[Token], spellings: &Spellings, places: &Places) -> Row {
    let place = places.sources.locate(line[0].span);
    let written = place.map(|place| place.text.line(place.physical_line)).unwrap_or_default();
    let mut text = written[..written.len() - written.trim_ascii_start().len()].to_vec();
    let mut macros = Vec::new();
    for (index, token) in line.iter().enumerate() {
        text.extend((index > 0 && token.follows_space()).then_some(b' '));
        text.extend_from_slice(token.spelling(spellings));
        let outermost = places.sources.macro_steps(token.span).pop();
        let name = outermost.map(|step| code(&String::from_utf8_lossy(step.name)));
        macros.extend(name.filter(|name| !macros.contains(name)));
    }
    let ranges = line.iter().filter_map(|token| places.at(token.span));
    let at = ranges.reduce(|all, range| [all[0].min(range[0]), all[1].max(range[1])]);
    let note = if macros.is_empty() { String::new() } else { format!("Expanded here: {}.", macros.join(", ")) };
    Row { note, ..Row::code(String::from_utf8_lossy(&text), at) }
}
