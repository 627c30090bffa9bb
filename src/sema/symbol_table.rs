//! A table with a row for each symbol, so that to look up a name is to index an array.

use crate::source::Symbol;

/// It reaches only as far as the last symbol that was given a value. The rest have the default.
#[derive(Debug, Default)]
pub(super) struct SymbolTable<T> {
    rows: Vec<T>,
}

impl<T: Copy + Default> SymbolTable<T> {
    /// So that a run of new names does not make it grow for each.
    const ROWS_ADDED_AT_ONCE: usize = 256;

    #[inline]
    pub fn get(&self, symbol: Symbol) -> T {
        self.rows.get(symbol.index()).copied().unwrap_or_default()
    }

    /// Gives the earlier value.
    #[inline]
    pub fn replace(&mut self, symbol: Symbol, value: T) -> T {
        if symbol.index() >= self.rows.len() {
            self.reach(symbol);
        }
        std::mem::replace(&mut self.rows[symbol.index()], value)
    }

    #[cold]
    fn reach(&mut self, symbol: Symbol) {
        self.rows.resize(symbol.index() + Self::ROWS_ADDED_AT_ONCE, T::default());
    }
}
