//! A final name, in a form that is quick to copy.

use super::stems::{StemId, Stems};
use crate::llvm::text::{DIGITS, Short, Text};
use smallvec::SmallVec;
use std::hint::select_unpredictable;

/// A stem, and perhaps a number.
#[derive(Clone, Copy)]
pub struct Parts {
    pub stem: StemId,
    /// Zero for none.
    pub number: u32,
}

impl Parts {
    /// With no `%` and no quotes.
    pub fn spelling(self, stems: &Stems) -> SmallVec<[u8; 32]> {
        let mut spelling = SmallVec::from_slice(stems.spelling(self.stem));
        if self.number != 0 {
            spelling.extend_from_slice(itoa::Buffer::new().format(self.number).as_bytes());
        }
        spelling
    }
}

/// The text of a name, padded, with its length in the last byte. If it is too long for that, or needs quotes, the
/// length is `LONG` and the first bytes give its position among the function's long names.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub struct Local([u8; 16]);

const MAX_LENGTH: usize = 15;
const LONG: u8 = u8::MAX;

impl Local {
    /// Of what is yet to be numbered, or has no value.
    pub const UNNAMED: Local = Local([0; 16]);

    /// A name that needs no quotes, if it is short enough.
    pub fn short(text: &[u8]) -> Option<Local> {
        let mut bytes = [0; 16];
        bytes[..MAX_LENGTH].get_mut(..text.len())?.copy_from_slice(text);
        bytes[MAX_LENGTH] = text.len() as u8;
        Some(Local(bytes))
    }

    pub fn long(position: usize) -> Local {
        Local((u128::from(LONG) << (8 * MAX_LENGTH) | position as u128).to_le_bytes())
    }

    fn len(&self) -> usize {
        self.0[MAX_LENGTH].into()
    }

    pub fn is_unnamed(&self) -> bool {
        self.len() == 0
    }

    fn is_long(&self) -> bool {
        self.len() > MAX_LENGTH
    }

    pub fn is_number(&self) -> bool {
        !self.is_long() && self.0[0].is_ascii_digit()
    }

    /// Appends a number if there is one, and says whether the name is then a short one.
    #[inline(always)]
    pub fn append(&mut self, number: u32, is_present: bool) -> bool {
        let length = self.len();
        match (self.0.get_mut(length..length + size_of::<Short>()), DIGITS.get(number as usize)) {
            (Some(room), Some(digits)) => {
                room.copy_from_slice(digits);
                self.0[MAX_LENGTH] = length as u8 + select_unpredictable(is_present, digits[3], 0);
                true
            }
            _ if is_present => self.append_exactly(number),
            _ => !self.is_long(),
        }
    }

    #[inline(never)]
    fn append_exactly(&mut self, mut number: u32) -> bool {
        let digits = self.len()..self.len() + number.checked_ilog10().unwrap_or(0) as usize + 1;
        let Some(room) = self.0[..MAX_LENGTH].get_mut(digits.clone()) else { return false };
        for digit in room.iter_mut().rev() {
            (*digit, number) = (b'0' + (number % 10) as u8, number / 10);
        }
        self.0[MAX_LENGTH] = digits.end as u8;
        true
    }

    /// The text of a short name, or else the position of a long one.
    pub fn text(&self) -> Result<&[u8], usize> {
        self.0[..MAX_LENGTH].get(..self.len()).ok_or(u128::from_le_bytes(self.0) as usize)
    }

    /// Writes a short name between two fixed texts, if there is room, and gives the end.
    #[inline(always)]
    pub fn write_at(&self, out: &mut Text, at: usize, before: &str, after: &str) -> Option<usize> {
        let length @ ..=MAX_LENGTH = self.len() else { return None };
        let (room, end) = (out.room_at(at, before.len() + self.0.len() + after.len())?, before.len() + length);
        room[..before.len()].copy_from_slice(before.as_bytes());
        room[before.len()..][..self.0.len()].copy_from_slice(&self.0);
        room[end..][..after.len()].copy_from_slice(after.as_bytes());
        Some(at + end + after.len())
    }
}
