//! The state of printing, and how the smallest parts of the IR print themselves.

use super::Options;
use super::metadata::Locations;
use super::names::Names;
use super::predecessors::Predecessors;
use super::text::{Spelled, Text, padded_words};
use crate::ir::{Align, BinaryOp, Body, CastOp, GlobalId, Module};
use std::hint::select_unpredictable;

/// Text is passed on once this much has gathered, so that the buffer stays in the cache.
const FULL_BYTES: usize = 256 << 10;

/// Empties the text, if that can be written out yet.
pub type Outlet<'a> = Box<dyn Fn(&mut Text) + 'a>;

pub struct Printer<'a> {
    pub module: &'a Module,
    pub options: Options<'a>,
    pub out: Text,
    pub outlet: Option<Outlet<'a>>,
    /// The function being printed. Before the first, the body is an empty one.
    pub function: Option<GlobalId>,
    pub body: &'a Body,
    pub names: Names,
    pub predecessors: Predecessors,
    pub locations: Option<Box<Locations<'a>>>,
    pub spelled_types: Spelled,
    spelled_globals: Spelled,
}

impl<'a> Printer<'a> {
    pub fn new(module: &'a Module, options: Options<'a>, body: &'a Body) -> Self {
        Printer {
            module,
            options,
            out: Text::default(),
            outlet: None,
            function: None,
            body,
            names: Names::default(),
            predecessors: Predecessors::default(),
            locations: None,
            spelled_types: Spelled::default(),
            spelled_globals: Spelled::default(),
        }
    }

    /// Runs `print` on a text that ends at `at`, and gives the end that it leaves.
    #[inline(always)]
    pub fn at(&mut self, at: usize, print: impl FnOnce(&mut Self)) -> usize {
        self.out.set_len(at);
        print(self);
        self.out.len()
    }

    /// To be called often, wherever nothing will look back at the text so far.
    #[inline]
    pub fn pass_on_if_full(&mut self) {
        if self.out.len() >= FULL_BYTES
            && let Some(outlet) = &self.outlet
        {
            outlet(&mut self.out);
        }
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

    /// Takes out the text that has been printed.
    pub fn take_text(&mut self) -> String {
        let text = String::from_utf8_lossy(self.out.as_bytes()).into_owned();
        self.out.truncate(0);
        text
    }

    #[inline(never)]
    fn spell_global(&mut self, global: GlobalId) {
        let start = self.out.len();
        put!(self, "@");
        self.out.push_identifier(&self.module[global].name);
        self.spelled_globals.remember(global.index(), &self.out.as_bytes()[start..]);
    }
}

/// A type gives one of the two methods. The parts of common instructions give `print_at`, so that the end of the text
/// stays in a register from one part to the next.
pub trait Print: Sized {
    #[inline(always)]
    fn print(self, printer: &mut Printer) {
        put!(printer, self);
    }

    /// Writes from `at` on, and gives the end.
    #[inline(always)]
    fn print_at(self, printer: &mut Printer, at: usize) -> usize {
        printer.at(at, |printer| self.print(printer))
    }
}

impl Print for &str {
    #[inline(always)]
    fn print_at(self, printer: &mut Printer, at: usize) -> usize {
        printer.out.write_at(at, self.as_bytes(), self.len())
    }
}

/// Printed only if present.
impl<T: Print> Print for Option<T> {
    #[inline(always)]
    fn print_at(self, printer: &mut Printer, at: usize) -> usize {
        if let Some(item) = self { item.print_at(printer, at) } else { at }
    }
}

/// Printed only if the condition holds, with no branch on it.
pub struct When(pub bool, pub &'static str);

impl Print for When {
    #[inline(always)]
    fn print_at(self, printer: &mut Printer, at: usize) -> usize {
        printer.out.write_at(at, self.1.as_bytes(), select_unpredictable(self.0, self.1.len(), 0))
    }
}

impl<A: Print, B: Print> Print for (A, B) {
    #[inline(always)]
    fn print_at(self, printer: &mut Printer, at: usize) -> usize {
        put_at!(printer, at, self.0, self.1)
    }
}

macro_rules! print_in_decimal {
    ($($ty:ty),*) => {$(
        impl Print for $ty {
            #[inline(always)]
            fn print_at(self, printer: &mut Printer, at: usize) -> usize {
                printer.out.write_decimal_at(at, self as u64)
            }
        }
    )*};
}

print_in_decimal!(u16, u32, u64, usize);

macro_rules! print_as_keyword {
    ($($ty:ty),*) => {$(
        impl Print for $ty {
            #[inline(always)]
            fn print_at(self, printer: &mut Printer, at: usize) -> usize {
                static PADDED: [[u8; 16]; <$ty>::KEYWORDS.len()] = padded_words(<$ty>::KEYWORDS);
                let padded = &PADDED[self as usize];
                printer.out.write_at(at, padded, padded[15].into())
            }
        }
    )*};
}

print_as_keyword!(BinaryOp, CastOp);

impl Print for i64 {
    #[inline]
    fn print_at(self, printer: &mut Printer, at: usize) -> usize {
        put_at!(printer, at, When(self < 0, "-"), self.unsigned_abs())
    }
}

impl Print for i128 {
    fn print(self, printer: &mut Printer) {
        put!(printer, itoa::Buffer::new().format(self));
    }
}

impl Print for Align {
    fn print(self, printer: &mut Printer) {
        put!(printer, "align ", self.bytes());
    }
}

/// Any bytes, between double quotes.
pub struct Quoted<'t>(pub &'t [u8]);

impl Print for Quoted<'_> {
    fn print(self, printer: &mut Printer) {
        printer.out.push_quoted(self.0);
    }
}

impl Print for GlobalId {
    #[inline]
    fn print_at(self, printer: &mut Printer, at: usize) -> usize {
        let known = printer.spelled_globals.write_at(&mut printer.out, at, self.index());
        known.unwrap_or_else(|| printer.at(at, |printer| printer.spell_global(self)))
    }
}
