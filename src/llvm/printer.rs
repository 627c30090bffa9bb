//! The text being written, and how its smallest parts are spelled.

use super::Options;
use super::metadata::Locations;
use super::names::Names;
use super::types::SpelledTypes;
use crate::ir::{Align, Body, GlobalId, Module};

pub struct Printer<'a> {
    pub module: &'a Module,
    pub options: Options<'a>,
    pub out: Vec<u8>,
    /// The function being printed. Between functions, the body is an empty one.
    pub function: Option<GlobalId>,
    pub body: &'a Body,
    pub names: Names,
    pub spelled_types: SpelledTypes,
    pub locations: Option<Locations<'a>>,
}

impl<'a> Printer<'a> {
    pub fn new(module: &'a Module, options: Options<'a>, body: &'a Body) -> Self {
        let (out, names, spelled_types) = Default::default();
        Printer { module, options, out, function: None, body, names, spelled_types, locations: None }
    }

    /// Prints the items with commas between them.
    #[inline]
    pub fn commas<T>(&mut self, items: impl IntoIterator<Item = T>, mut print: impl FnMut(&mut Self, T)) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                put!(self, ", ");
            }
            print(self, item);
        }
    }

    /// The text of one thing, apart from what has been written.
    pub fn text_of(&mut self, item: impl Print) -> String {
        let start = self.out.len();
        item.print(self);
        String::from_utf8_lossy(&self.out.split_off(start)).into_owned()
    }
}

pub trait Print {
    fn print(self, printer: &mut Printer);
}

impl Print for &str {
    #[inline(always)]
    fn print(self, printer: &mut Printer) {
        push(&mut printer.out, self.as_bytes());
    }
}

/// Printed only if present.
impl<T: Print> Print for Option<T> {
    #[inline(always)]
    fn print(self, printer: &mut Printer) {
        if let Some(item) = self {
            item.print(printer);
        }
    }
}

impl<A: Print, B: Print> Print for (A, B) {
    #[inline(always)]
    fn print(self, printer: &mut Printer) {
        put!(printer, self.0, self.1);
    }
}

macro_rules! print_in_decimal {
    ($($ty:ty),*) => {$(
        impl Print for $ty {
            #[inline]
            fn print(self, printer: &mut Printer) {
                push_decimal(&mut printer.out, self);
            }
        }
    )*};
}

print_in_decimal!(u16, u32, u64, usize, i32, i64, i128);

/// Appends the first `length` bytes of `padded`. Copying a fixed length needs no call.
#[inline(always)]
pub fn push_padded<const SIZE: usize>(out: &mut Vec<u8>, padded: &[u8; SIZE], length: usize) {
    push_start_of(out, padded, length);
}

/// Appends all of `text`.
#[inline(always)]
pub fn push(out: &mut Vec<u8>, text: &[u8]) {
    push_start_of(out, text, text.len());
}

/// `extend_from_slice` is not always inlined, and then even three bytes cost a call to `memcpy`. On SQLite those
/// calls take more than 16 million instructions.
#[inline(always)]
fn push_start_of(out: &mut Vec<u8>, text: &[u8], length: usize) {
    #[cold]
    fn make_room(out: &mut Vec<u8>, size: usize) {
        out.reserve(size);
    }
    let end = out.len();
    if out.capacity() - end < text.len() {
        make_room(out, text.len());
    }
    // SAFETY: there is room for all of `text` after `end`, and a shared slice cannot overlap a vector that is borrowed
    // mutably. The new length covers only bytes that have just been written.
    unsafe {
        out.as_mut_ptr().add(end).copy_from_nonoverlapping(text.as_ptr(), text.len());
        out.set_len(end + length.min(text.len()));
    }
}

#[inline]
pub fn push_decimal<T: itoa::Integer + TryInto<u16>>(out: &mut Vec<u8>, number: T) {
    // Nearly all numbers are short.
    let digit = |number: u16| b'0' + (number % 10) as u8;
    match number.try_into() {
        Ok(small @ 0..10) => out.push(digit(small)),
        Ok(small @ 10..100) => push(out, &[digit(small / 10), digit(small)]),
        Ok(small @ 100..1000) => push(out, &[digit(small / 100), digit(small / 10), digit(small)]),
        _ => push(out, itoa::Buffer::new().format(number).as_bytes()),
    }
}

impl Print for Align {
    #[inline(always)]
    fn print(self, printer: &mut Printer) {
        match self.bytes() {
            bytes @ ..10 => push(&mut printer.out, &[b'a', b'l', b'i', b'g', b'n', b' ', b'0' + bytes as u8]),
            bytes => put!(printer, "align ", bytes),
        }
    }
}

/// Any bytes, between double quotes.
pub struct Quoted<'t>(pub &'t [u8]);

impl Print for Quoted<'_> {
    fn print(self, printer: &mut Printer) {
        push_quoted(&mut printer.out, self.0);
    }
}

fn push_quoted(out: &mut Vec<u8>, text: &[u8]) {
    const HEX: &[u8; 16] = b"0123456789ABCDEF";
    out.push(b'"');
    for &byte in text {
        match byte {
            b'\\' => push(out, b"\\\\"),
            b' '..=b'~' if byte != b'"' => out.push(byte),
            _ => push(out, &[b'\\', HEX[usize::from(byte >> 4)], HEX[usize::from(byte & 15)]]),
        }
    }
    out.push(b'"');
}

/// Whether a name can stand after `%` or `@` with no quotes.
pub fn is_plain(name: &[u8]) -> bool {
    const PLAIN: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0u8);
        while byte < 128 {
            table[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'.' | b'_');
            byte += 1;
        }
        table
    };
    name.first().is_some_and(|first| !first.is_ascii_digit()) && name.iter().all(|&byte| PLAIN[usize::from(byte)])
}

pub fn push_identifier(out: &mut Vec<u8>, name: &[u8]) {
    if is_plain(name) { push(out, name) } else { push_quoted(out, name) }
}

impl Print for GlobalId {
    fn print(self, printer: &mut Printer) {
        printer.out.push(b'@');
        push_identifier(&mut printer.out, &printer.module[self].name);
    }
}
