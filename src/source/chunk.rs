//! Looking at sixteen bytes at once, which is how words, lines and dead text are scanned.

use wide::u8x16;

#[derive(Clone, Copy)]
pub struct Chunk(u8x16);

impl Chunk {
    pub const SIZE: usize = 16;

    #[inline(always)]
    pub fn new(bytes: &[u8; Chunk::SIZE]) -> Self {
        Chunk(u8x16::new(*bytes))
    }

    /// The bytes from `at`, with zeros in place of those past the end.
    #[inline(always)]
    pub fn padded(text: &[u8], at: usize) -> Self {
        let rest = text.get(at..).unwrap_or_default();
        rest.first_chunk().map_or_else(|| Chunk::from_short(rest), Chunk::new)
    }

    #[inline(never)]
    fn from_short(rest: &[u8]) -> Self {
        let mut bytes = [0; Chunk::SIZE];
        bytes[..rest.len()].copy_from_slice(rest);
        Chunk::new(&bytes)
    }

    /// The first `length` bytes, then zeros.
    #[inline(always)]
    pub fn prefix(self, length: usize) -> [u8; Chunk::SIZE] {
        const MASKS: [u128; Chunk::SIZE] = {
            let (mut masks, mut length) = ([0; Chunk::SIZE], 0);
            while length < Chunk::SIZE {
                masks[length] = (1 << (8 * length)) - 1;
                length += 1;
            }
            masks
        };
        (self.0 & u8x16::new(MASKS[length].to_le_bytes())).to_array()
    }

    /// How many letters, digits and underscores the chunk starts with.
    #[inline(always)]
    pub fn word_length(self) -> usize {
        let letters = Chunk(self.0 | u8x16::splat(b'a' - b'A')).within(b'a', b'z');
        (letters | self.within(b'0', b'9') | self.any_of([b'_'])).move_mask().trailing_ones() as usize
    }

    /// How many spaces and tabs the chunk starts with.
    #[inline(always)]
    pub fn blank_length(self) -> usize {
        self.any_of([b' ', b'\t']).move_mask().trailing_ones() as usize
    }

    /// A bit for each place that holds one of `bytes`.
    #[inline(always)]
    pub fn places_of<const N: usize>(self, bytes: [u8; N]) -> u16 {
        self.any_of(bytes).move_mask() as u16
    }

    #[inline(always)]
    fn within(self, low: u8, high: u8) -> u8x16 {
        let distance = self.0 - u8x16::splat(low);
        distance.min(u8x16::splat(high - low)).cmp_eq(distance)
    }

    #[inline(always)]
    fn any_of<const N: usize>(self, bytes: [u8; N]) -> u8x16 {
        bytes.iter().fold(u8x16::splat(0), |found, &byte| found | self.0.cmp_eq(u8x16::splat(byte)))
    }
}

/// The position of the first of `stops` from `at` on, or the length of the text.
#[inline(always)]
pub fn find<const N: usize>(text: &[u8], mut at: usize, stops: [u8; N]) -> usize {
    while at < text.len() {
        match Chunk::padded(text, at).places_of(stops) {
            0 => at += Chunk::SIZE,
            found => return at + found.trailing_zeros() as usize,
        }
    }
    text.len()
}

/// The end of the run that starts at `at`, of which `measure` tells how much lies in a chunk.
#[inline(always)]
pub fn run_end(text: &[u8], mut at: usize, measure: impl Fn(Chunk) -> usize) -> usize {
    loop {
        let length = measure(Chunk::padded(text, at));
        at += length;
        if length < Chunk::SIZE {
            return at;
        }
    }
}
