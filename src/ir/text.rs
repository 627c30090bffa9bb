//! The buffer in which both back ends build their text, a few bytes at a time.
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
