//! A number that only counts up, kept as its digits so that writing it is one copy.

use crate::llvm::printer::push_padded;

#[derive(Clone, Copy)]
pub struct Counter {
    value: u32,
    /// The text, with its first digit in the lowest byte.
    digits: u128,
    length: usize,
    /// What adds one to the last digit.
    step: u128,
}

impl Counter {
    pub const ZERO: Counter = Counter { value: 0, digits: b'0' as u128, length: 1, step: 1 };

    #[inline]
    pub fn advance(&mut self) {
        self.value += 1;
        self.digits += self.step;
        if self.value.is_multiple_of(10) {
            *self = Counter::at(self.value);
        }
    }

    #[inline]
    pub fn write(&self, out: &mut Vec<u8>) {
        push_padded(out, &self.digits.to_le_bytes(), self.length);
    }

    fn at(value: u32) -> Counter {
        let (mut digits, mut length, mut rest) = (0, 0, value);
        while rest > 0 {
            (digits, length, rest) = (digits << 8 | u128::from(b'0' + (rest % 10) as u8), length + 1, rest / 10);
        }
        Counter { value, digits, length, step: 1 << (8 * (length - 1)) }
    }
}

impl Default for Counter {
    fn default() -> Self {
        Counter::ZERO
    }
}
