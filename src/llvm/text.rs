//! A buffer that is written a few bytes at a time, and LLVM's spelling of numbers, strings and identifiers.
//!
//! A copy of varying length costs a call and a mispredicted branch. So short pieces are kept padded to a fixed size:
//! all of one is copied, and the end moves on by its true length.

use std::fmt;

/// How far past the end the buffer is cleared at a time.
const GROWTH_BYTES: usize = 16 << 10;

/// Enough for most shares of a module.
const USUAL_BYTES: usize = 320 << 10;

#[derive(Default)]
pub struct Text {
    /// What lies beyond `end` means nothing.
    bytes: Vec<u8>,
    end: usize,
}

/// Up to three bytes, and then their count.
pub type Short = [u8; 4];

/// The digits of the numbers below a thousand.
pub static DIGITS: [Short; 1000] = {
    let (mut table, mut number) = ([[0; 4]; 1000], 0);
    while number < table.len() {
        let (first, second, third) = (digit(number / 100), digit(number / 10), digit(number));
        table[number] = match number {
            ..10 => [third, 0, 0, 1],
            10..100 => [second, third, 0, 2],
            _ => [first, second, third, 3],
        };
        number += 1;
    }
    table
};

/// Each byte as it is spelled between quotes.
static ESCAPES: [Short; 256] = {
    const HEX: &[u8; 16] = b"0123456789ABCDEF";
    let (mut table, mut byte) = ([[0; 4]; 256], 0);
    while byte < table.len() {
        table[byte] = match byte as u8 {
            b'\\' => [b'\\', b'\\', 0, 2],
            plain @ b' '..=b'~' if plain != b'"' => [plain, 0, 0, 1],
            _ => [b'\\', HEX[byte >> 4], HEX[byte & 15], 3],
        };
        byte += 1;
    }
    table
};

/// The last digit of a number.
const fn digit(number: usize) -> u8 {
    b'0' + (number % 10) as u8
}

impl Text {
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.end]
    }

    pub fn len(&self) -> usize {
        self.end
    }

    pub fn truncate(&mut self, length: usize) {
        self.end = self.end.min(length);
    }

    /// The next `size` bytes, which count only as far as `advance` then says.
    #[inline(always)]
    pub fn room(&mut self, size: usize) -> &mut [u8] {
        let wanted = self.end..self.end + size;
        if self.bytes.len() < wanted.end {
            self.grow(wanted.end);
        }
        &mut self.bytes[wanted]
    }

    #[inline(always)]
    pub fn advance(&mut self, length: usize) {
        self.end += length;
    }

    #[cold]
    fn grow(&mut self, end: usize) {
        // Address space costs nothing until it is touched, and moving the text would.
        self.bytes.reserve(USUAL_BYTES.saturating_sub(self.bytes.len()));
        self.bytes.resize(end + GROWTH_BYTES, 0);
    }

    /// Appends the first `length` bytes of `padded`.
    #[inline(always)]
    pub fn push_padded(&mut self, padded: &[u8], length: usize) {
        self.room(padded.len()).copy_from_slice(padded);
        self.advance(length);
    }

    #[inline(always)]
    pub fn push(&mut self, text: &[u8]) {
        self.push_padded(text, text.len());
    }

    #[inline(always)]
    pub fn push_decimal(&mut self, number: u64) {
        match DIGITS.get(number as usize) {
            Some(digits) => self.push_padded(digits, digits[3].into()),
            None => self.push_long_decimal(number),
        }
    }

    #[inline(never)]
    fn push_long_decimal(&mut self, number: u64) {
        let rest = (number % 1000) as usize;
        self.push_decimal(number / 1000);
        self.push(&[digit(rest / 100), digit(rest / 10), digit(rest)]);
    }

    /// Any bytes, between double quotes.
    pub fn push_quoted(&mut self, text: &[u8]) {
        self.push(b"\"");
        for part in text.chunks(GROWTH_BYTES) {
            let (room, mut end) = (self.room(part.len() * size_of::<Short>()), 0);
            for escape in part.iter().map(|&byte| &ESCAPES[usize::from(byte)]) {
                room[end..end + escape.len()].copy_from_slice(escape);
                end += usize::from(escape[3]);
            }
            self.advance(end);
        }
        self.push(b"\"");
    }

    /// A name, in quotes if it needs them.
    pub fn push_identifier(&mut self, name: &[u8]) {
        if is_plain(name) { self.push(name) } else { self.push_quoted(name) }
    }

    /// Lets `write!` append to the text, with no result to check.
    pub fn write_fmt(&mut self, arguments: fmt::Arguments) {
        fmt::write(self, arguments).expect("appending cannot fail");
    }
}

impl fmt::Write for Text {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push(text.as_bytes());
        Ok(())
    }
}

/// Whether a name can stand after `%` or `@` with no quotes.
pub fn is_plain(name: &[u8]) -> bool {
    static PLAIN: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0u8);
        while byte < 128 {
            table[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'.' | b'_');
            byte += 1;
        }
        table
    };
    name.first().is_some_and(|first| !first.is_ascii_digit()) && name.iter().all(|&byte| PLAIN[usize::from(byte)])
}

/// The text of short things that are printed again and again, by their ids. Ids that are far apart share an entry.
pub struct Spelled(Box<[Spelling; ENTRIES]>);

const ENTRIES: usize = 512;

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Spelling {
    id: u32,
    /// The last byte is the length.
    padded: [u8; 28],
}

impl Default for Spelled {
    fn default() -> Self {
        Spelled(Box::new([Spelling { id: u32::MAX, padded: [0; 28] }; ENTRIES]))
    }
}

impl Spelled {
    /// Appends the text for `id`, and says whether that is known.
    #[inline(always)]
    pub fn push_to(&self, out: &mut Text, id: usize) -> bool {
        let entry = &self.0[id % ENTRIES];
        if entry.id == id as u32 {
            out.push_padded(&entry.padded, entry.padded[27].into());
        }
        entry.id == id as u32
    }

    pub fn remember(&mut self, id: usize, text: &[u8]) {
        let entry = &mut self.0[id % ENTRIES];
        if text.len() < entry.padded.len() {
            entry.padded[..text.len()].copy_from_slice(text);
            (entry.id, entry.padded[27]) = (id as u32, text.len() as u8);
        }
    }
}
