//! Where tokens come from: batches, taken from the preprocessor as the parser runs out.

use std::mem;

use super::Grammar;
use crate::lexer::{Batch, Kind, Pragma, Token};
use crate::preprocessor::Preprocessor;
use crate::source::{Spellings, Symbol};

/// All that the grammar knows of the preprocessor.
pub(super) trait TokenSource {
    /// The next batch. `spent` is an earlier one whose memory can be used again. Not called after `Kind::Eof`.
    fn next_batch(&mut self, spent: Batch) -> Batch;

    fn spellings(&self) -> &Spellings;
}

impl TokenSource for Preprocessor<'_> {
    fn next_batch(&mut self, spent: Batch) -> Batch {
        Preprocessor::next_batch(self, spent)
    }

    fn spellings(&self) -> &Spellings {
        Preprocessor::spellings(self)
    }
}

/// What the batches have brought besides tokens.
#[derive(Default)]
pub(super) struct Input {
    /// Indexed by the symbols of `Kind::Pragma` tokens, which are renumbered as they arrive.
    pragmas: Vec<Pragma>,
    spent: Batch,
    is_finished: bool,
}

impl<'a> Grammar<'_, 'a> {
    /// Drops the tokens that have been read and adds at least one more. Past the end, `Kind::Eof` repeats.
    #[cold]
    pub(super) fn refill(&mut self) {
        let last = self.cursor.buffer.last().copied();
        self.cursor.buffer.drain(..mem::take(&mut self.cursor.position));
        if self.input.is_finished {
            return self.cursor.buffer.extend(last);
        }
        let mut batch = self.source.next_batch(mem::take(&mut self.input.spent));
        self.input.is_finished = batch.is_last();
        self.names.grow(self.source.spellings().count());
        self.diagnostics.append(mem::take(&mut batch.diagnostics));
        self.input.adopt_pragmas(&mut batch);
        if self.cursor.buffer.is_empty() {
            mem::swap(&mut self.cursor.buffer, &mut batch.tokens);
        } else {
            self.cursor.buffer.append(&mut batch.tokens);
        }
        self.input.spent = batch;
    }

    /// Ends the file here, after a fatal error.
    pub(super) fn abandon_input(&mut self) {
        let end = Token::new(Kind::Eof, Symbol::EMPTY, self.token().span);
        self.input.is_finished = true;
        self.cursor.buffer.truncate(self.cursor.position);
        self.insert_token(end);
    }

    /// Reads a `Kind::Pragma` token.
    pub(super) fn pragma(&mut self) -> &'a Pragma {
        let index = self.bump().symbol.index();
        self.alloc(self.input.pragmas[index])
    }
}

impl Input {
    fn adopt_pragmas(&mut self, batch: &mut Batch) {
        if batch.pragmas.is_empty() {
            return;
        }
        for token in batch.tokens.iter_mut().filter(|token| token.kind == Kind::Pragma) {
            token.symbol.0 += self.pragmas.len() as u32;
        }
        self.pragmas.append(&mut batch.pragmas);
    }
}
