//! The buffer in which both back ends build their text, a few bytes at a time.
//!
//! A copy of varying length costs a call and a mispredicted branch. So short pieces are kept padded to a fixed size:
//! all of one is copied, and the end moves on by its true length.
//!
//! The methods that end in `_at` take the end from the caller and give the new one back. A caller that writes many
//! pieces then keeps it in a register, and tells the text with `set_len` when it is done.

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

    /// The bytes up to `length` have been written.
    #[inline(always)]
    pub fn set_len(&mut self, length: usize) {
        self.end = length;
    }

    /// The `size` bytes from `at` on, if the buffer has them yet.
    #[inline(always)]
    pub fn room_at(&mut self, at: usize, size: usize) -> Option<&mut [u8]> {
        self.bytes.get_mut(at..at + size)
    }

    pub fn make_room_at(&mut self, at: usize, size: usize) -> &mut [u8] {
        if self.bytes.len() < at + size {
            // A text that outgrows its first piece is moved once, and not at every doubling.
            if !self.bytes.is_empty() {
                self.bytes.reserve(USUAL_BYTES.saturating_sub(self.bytes.len()));
            }
            self.bytes.resize(at + size + GROWTH_BYTES, 0);
        }
        &mut self.bytes[at..at + size]
    }

    /// Writes `padded`, of which the first `length` bytes count.
    #[inline(always)]
    pub fn write_at(&mut self, at: usize, padded: &[u8], length: usize) -> usize {
        match self.room_at(at, padded.len()) {
            Some(room) => room.copy_from_slice(padded),
            None => self.grow_and_write(at, padded),
        }
        at + length
    }

    #[cold]
    fn grow_and_write(&mut self, at: usize, text: &[u8]) {
        self.make_room_at(at, text.len()).copy_from_slice(text);
    }

    #[inline(always)]
    pub fn write_decimal_at(&mut self, at: usize, number: u64) -> usize {
        match DIGITS.get(number as usize) {
            Some(digits) => self.write_at(at, digits, digits[3].into()),
            None => self.write_long_decimal_at(at, number),
        }
    }

    #[inline(never)]
    fn write_long_decimal_at(&mut self, at: usize, number: u64) -> usize {
        let (at, rest) = (self.write_decimal_at(at, number / 1000), DIGITS[(number % 1000) as usize]);
        // Zeros go in front of the last group. It is put together in a register, and stored once.
        let (zeros, missing) = (u32::from_le_bytes(*b"000\0"), 8 * (3 - u32::from(rest[3])));
        self.write_at(at, &(u32::from_le_bytes(rest) << missing | zeros).to_le_bytes(), 3)
    }

    /// Appends the first `length` bytes of `padded`.
    #[inline(always)]
    pub fn push_padded(&mut self, padded: &[u8], length: usize) {
        self.end = self.write_at(self.end, padded, length);
    }

    #[inline(always)]
    pub fn push(&mut self, text: &[u8]) {
        self.push_padded(text, text.len());
    }

    #[inline(always)]
    pub fn push_decimal(&mut self, number: u64) {
        self.end = self.write_decimal_at(self.end, number);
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_keep_their_inner_zeros() {
        for number in [0, 7, 999, 1000, 1007, 20_040, 123_456, 1_000_000, 9_000_000_001, u64::MAX] {
            let mut text = Text::default();
            text.push_decimal(number);
            assert_eq!(text.as_bytes(), number.to_string().as_bytes());
        }
    }
}
