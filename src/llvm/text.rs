//! LLVM's spelling of strings and identifiers, and a cache of what has been spelled.

pub use crate::ir::text::{DIGITS, Short, Text};

/// Room is made for the longest spelling of this many bytes at a time.
const QUOTED_AT_ONCE: usize = 16 << 10;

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

impl Text {
    /// Any bytes, between double quotes.
    pub fn push_quoted(&mut self, text: &[u8]) {
        self.push(b"\"");
        for part in text.chunks(QUOTED_AT_ONCE) {
            let (room, mut end) = (self.make_room_at(self.len(), part.len() * size_of::<Short>()), 0);
            for escape in part.iter().map(|&byte| &ESCAPES[usize::from(byte)]) {
                room[end..end + escape.len()].copy_from_slice(escape);
                end += usize::from(escape[3]);
            }
            self.set_len(self.len() + end);
        }
        self.push(b"\"");
    }

    /// A name, in quotes if it needs them.
    pub fn push_identifier(&mut self, name: &[u8]) {
        if is_plain(name) { self.push(name) } else { self.push_quoted(name) }
    }
}

/// Short words, each padded and with its length in the last byte.
pub const fn padded_words<const COUNT: usize>(words: &[&str]) -> [[u8; 16]; COUNT] {
    let (mut table, mut index) = ([[0; 16]; COUNT], 0);
    while index < COUNT {
        table[index].split_at_mut(words[index].len()).0.copy_from_slice(words[index].as_bytes());
        table[index][15] = words[index].len() as u8;
        index += 1;
    }
    table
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
    /// Writes the text for `id`, if that is known, and gives its end.
    #[inline(always)]
    pub fn write_at(&self, out: &mut Text, at: usize, id: usize) -> Option<usize> {
        let entry = &self.0[id % ENTRIES];
        if entry.id == id as u32 { Some(out.write_at(at, &entry.padded, entry.padded[27].into())) } else { None }
    }

    pub fn remember(&mut self, id: usize, text: &[u8]) {
        let entry = &mut self.0[id % ENTRIES];
        if text.len() < entry.padded.len() {
            entry.padded[..text.len()].copy_from_slice(text);
            (entry.id, entry.padded[27]) = (id as u32, text.len() as u8);
        }
    }
}
