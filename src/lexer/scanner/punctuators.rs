//! Punctuators (C11 6.4.6). The tables are derived from the spellings of [`Kind`] at compile time.

use super::{Cursor, Scanner, byte_table};
use crate::lexer::{Flags, Kind, Token};
use crate::source::Symbol;

/// The bytes that matter in or after a punctuator. `0` stands for any digit, and the space for all other bytes.
const SIGNIFICANT: &[u8] = b" 0\\[](){}.-+&*~!/%<>=^|?:;,#";

const DIGRAPHS: [(&[u8], Kind); 6] = [
    (b"%:%:", Kind::HashHash),
    (b"%:", Kind::Hash),
    (b"<:", Kind::LeftBracket),
    (b":>", Kind::RightBracket),
    (b"<%", Kind::LeftBrace),
    (b"%>", Kind::RightBrace),
];

/// The position of each byte in [`SIGNIFICANT`].
const COLUMNS: [u8; 256] = byte_table!(|byte| {
    let mut column = SIGNIFICANT.len() - 1;
    while column > 0 && SIGNIFICANT[column] != if byte.is_ascii_digit() { b'0' } else { byte } {
        column -= 1;
    }
    column as u8
});

const WIDTH: usize = SIGNIFICANT.len().next_power_of_two();

/// By the columns of two bytes: the longest punctuator that they start with, and its length, which is 0 for none.
type PairTable = [[(Kind, u8); WIDTH]; WIDTH];

const fn column(byte: u8) -> usize {
    COLUMNS[byte as usize] as usize % WIDTH
}

static LONGEST: PairTable = {
    let mut table = [[(Kind::Unknown, 0); WIDTH]; WIDTH];
    let mut index = 0;
    while index < Kind::ALL.len() * WIDTH {
        let (kind, second) = (Kind::ALL[index / WIDTH], index % WIDTH);
        match *kind.text().as_bytes() {
            _ if !kind.is_punctuator() => {}
            [first] if table[column(first)][second].1 == 0 => table[column(first)][second] = (kind, 1),
            [first, second] => table[column(first)][column(second)] = (kind, 2),
            _ => {}
        }
        index += 1;
    }
    table
};

/// [`LONGEST`], without the pairs that may start something else: a longer punctuator, a digraph, a number, a comment,
/// a directive, a trigraph or a splice.
static SETTLED: PairTable = {
    const OPEN: &[&[u8; 2]] = &[b"<<", b">>", b"..", b".0", b"/*", b"//", b"<:", b":>", b"<%", b"%>", b"%:"];
    let mut table = LONGEST;
    let mut index = 0;
    while index < WIDTH {
        if index < OPEN.len() {
            table[column(OPEN[index][0])][column(OPEN[index][1])].1 = 0;
        }
        table[column(b'#')][index].1 = 0;
        table[index][column(b'?')].1 = 0;
        table[index][column(b'\\')].1 = 0;
        index += 1;
    }
    table
};

/// The punctuator that starts with two bytes and its length, if no other byte and no dialect could change that.
#[inline(always)]
pub fn settled_by(first: u8, second: u8) -> Option<(Kind, usize)> {
    let (kind, length) = SETTLED[column(first)][column(second)];
    (length != 0).then_some((kind, length.into()))
}

impl Scanner<'_> {
    /// C11 6.4p4: the longest punctuator at the cursor.
    pub(super) fn punctuator(&mut self, cursor: &mut Cursor) -> Option<Token> {
        let (mut characters, mut ends, mut at) = ([0; 4], [0; 4], cursor.at);
        for (character, end) in characters.iter_mut().zip(&mut ends) {
            (*character, at) = self.character(at);
            *end = at;
        }
        let may_be_digraph = self.context.rules.digraphs && matches!(characters[1], b':' | b'>' | b'%');
        let digraph = DIGRAPHS.iter().find(|(spelling, _)| may_be_digraph && characters.starts_with(spelling));
        let (kind, length) = match (characters, digraph) {
            (_, Some(&(spelling, kind))) => (kind, spelling.len() as u8),
            ([b'<', b'<', b'=', _], _) => (Kind::LessLessEqual, 3),
            ([b'>', b'>', b'=', _], _) => (Kind::GreaterGreaterEqual, 3),
            ([b'.', b'.', b'.', _], _) => (Kind::Ellipsis, 3),
            ([first, second, ..], _) => LONGEST[column(first)][column(second)],
        };
        cursor.flags.set(Flags::DIGRAPH, digraph.is_some());
        let end = ends[usize::from(length).checked_sub(1)?];
        if kind == Kind::Question || end - cursor.at != usize::from(length) {
            self.report_translations(cursor.at, end);
        }
        Some(self.take(cursor, kind, Symbol::EMPTY, end - cursor.at))
    }
}
