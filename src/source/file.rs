//! The text of one file, and its lines.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Deref;
use std::sync::OnceLock;

use memmap2::{Mmap, MmapOptions, UncheckedAdvice};
use rustix::buffer::spare_capacity;

use super::lines;

/// From this size up, mapping a file is cheaper than copying it.
const SMALLEST_MAPPED_FILE: u64 = 64 * 1024;

/// Counting lines reads a whole file in again, and gives it back in steps of this many bytes.
const RELEASED_AT_ONCE: usize = 1 << 20;

/// The bytes of a source file, exactly as saved.
#[derive(Debug)]
pub struct Text {
    storage: Storage,
    /// Found only when a line number is wanted.
    line_starts: OnceLock<Vec<u32>>,
}

#[derive(Debug)]
enum Storage {
    Embedded(&'static [u8]),
    Owned(Vec<u8>),
    Mapped(Mmap),
}

impl Text {
    fn new(storage: Storage) -> Self {
        Text { storage, line_starts: OnceLock::new() }
    }

    /// Reads an open file whose metadata gives `size`, which is 0 for a pipe.
    pub fn read(file: File, size: u64) -> io::Result<Self> {
        if size >= SMALLEST_MAPPED_FILE {
            // SAFETY: the mapping is private and read-only, and every access to it is bounds-checked. As in other
            // compilers, a source file is assumed not to be rewritten in place while it is being compiled.
            let mapping = unsafe { MmapOptions::new().len(size as usize).map_copy_read_only(&file) };
            return Ok(Text::new(Storage::Mapped(mapping?)));
        }
        // One system call reads a regular file whole, into memory that need not be cleared first.
        let mut bytes = Vec::with_capacity(size as usize);
        if size == 0 || rustix::io::read(&file, spare_capacity(&mut bytes)) != Ok(size as usize) {
            file.take(u64::from(super::span::FIRST_ARGUMENT_OFFSET)).read_to_end(&mut bytes)?;
        }
        Ok(bytes.into())
    }

    /// Lets the system take back the memory of the first `length` bytes. They are read in again if they are wanted.
    pub fn release(&self, length: usize) {
        if let Storage::Mapped(mapping) = &self.storage {
            // SAFETY: nothing writes to the mapping, so the pages that are read in again hold the same bytes.
            let _ = unsafe { mapping.unchecked_advise_range(UncheckedAdvice::DontNeed, 0, length) };
        }
    }

    /// The number, from 1, of the line that holds byte `position`.
    pub fn line_number(&self, position: usize) -> u32 {
        self.line_starts().partition_point(|&start| start as usize <= position) as u32
    }

    /// Where line `number` starts.
    pub fn line_start(&self, number: u32) -> usize {
        self.line_starts()[number as usize - 1] as usize
    }

    /// Line `number`, without its line break.
    pub fn line(&self, number: u32) -> &[u8] {
        let rest = &self[self.line_start(number)..];
        &rest[..memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())]
    }

    pub(super) fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let mut starts = vec![0];
            (0..self.len()).step_by(lines::BLOCK).for_each(|at| {
                let mut breaks = lines::breaks_in_block(self, at);
                while breaks != 0 {
                    starts.push(at as u32 + breaks.trailing_zeros() + 1);
                    breaks &= breaks - 1;
                }
                if at != 0 && at % RELEASED_AT_ONCE == 0 {
                    self.release(at);
                }
            });
            starts
        })
    }
}

impl Deref for Text {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match &self.storage {
            Storage::Embedded(bytes) => bytes,
            Storage::Owned(bytes) => bytes,
            Storage::Mapped(bytes) => bytes,
        }
    }
}

impl From<Vec<u8>> for Text {
    fn from(bytes: Vec<u8>) -> Self {
        Text::new(Storage::Owned(bytes))
    }
}

impl From<&'static str> for Text {
    fn from(text: &'static str) -> Self {
        Text::new(Storage::Embedded(text.as_bytes()))
    }
}
