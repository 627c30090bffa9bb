//! What has a name inside a function, and how that is printed.

use super::Names;
use crate::ir::{BlockId, InstId};
use crate::llvm::printer::{Print, Printer};

pub trait Named: Copy {
    /// In `Names::locals`.
    fn position(self, names: &Names) -> usize;
}

impl Named for InstId {
    fn position(self, _: &Names) -> usize {
        self.index()
    }
}

impl Named for BlockId {
    fn position(self, names: &Names) -> usize {
        names.first_block + self.index()
    }
}

#[derive(Clone, Copy)]
pub struct ParameterAt(pub usize);

impl Named for ParameterAt {
    fn position(self, names: &Names) -> usize {
        names.first_parameter + self.0
    }
}

/// A name between two fixed texts, which is quicker than the three apart. Any `%` ends the first.
pub struct Between<T>(pub &'static str, pub T, pub &'static str);

impl<T: Named> Print for Between<T> {
    #[inline(always)]
    fn print_at(self, printer: &mut Printer, at: usize) -> usize {
        printer.names.write_at(&mut printer.out, at, self.0, printer.names.of(self.1), self.2)
    }
}

impl Print for BlockId {
    #[inline]
    fn print_at(self, printer: &mut Printer, at: usize) -> usize {
        Between("%", self, "").print_at(printer, at)
    }
}
