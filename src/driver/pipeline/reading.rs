//! The preprocessor and the parser as producers for a [`Feed`](super::feed::Feed): batches of tokens, and chunks of
//! syntax trees. Each item owns its data, so it can cross to another thread.

use bumpalo::Bump;

use super::feed::Producer;
use crate::ast::ExternalDeclaration;
use crate::diagnostics::Diagnostics;
use crate::lexer::Batch;
use crate::parser::{Parser, TokenSource};
use crate::preprocessor::Preprocessor;
use crate::source::Spellings;

/// How much source text makes a thread worth its start, for the preprocessor and for the parser.
const BYTES_WORTH_A_THREAD: usize = 256 << 10;
const CHUNKS_WORTH_A_THREAD: usize = 24;

/// Headers are mostly comments and dead text, and a main file of some size is sure to include many.
const WEIGHT_OF_MAIN_FILE: usize = 32;

/// A chunk ends with the declaration that takes its trees past one of these sizes. Small chunks let checking start
/// early. Once the parser has a thread, large ones spare switches between threads, and still fit in the cache.
const FIRST_CHUNK_BYTES: usize = 32 << 10;
const CHUNK_BYTES: usize = 192 << 10;

impl Producer for &mut Preprocessor<'_> {
    type Item = Batch;
    type Spent = Batch;

    fn produce(&mut self, spent: Option<Batch>) -> (Batch, bool) {
        spent.into_iter().for_each(|spent| self.recycle(spent));
        let batch = self.next_batch();
        let is_last = batch.is_last();
        (batch, is_last)
    }

    fn is_worth_a_thread(&self) -> bool {
        self.bytes_read() + WEIGHT_OF_MAIN_FILE * self.main_file_size() >= BYTES_WORTH_A_THREAD
    }
}

type Declarations<'a> = Vec<ExternalDeclaration<'a>>;

self_cell::self_cell! {
    /// Some external declarations, and the arena that holds them.
    pub struct Trees {
        owner: Bump,
        #[covariant]
        dependent: Declarations,
    }
}

pub struct Chunk {
    pub trees: Trees,
    /// The symbols that are new since the previous chunk.
    pub spellings: Spellings,
    /// Any errors or pragmas among these came with the last declaration.
    pub diagnostics: Diagnostics,
    pub is_last: bool,
}

pub struct Reader<Source> {
    parser: Parser<Source>,
    diagnostics: Diagnostics,
    spellings_sent: usize,
    chunks_sent: usize,
}

impl<Source> Reader<Source> {
    pub fn new(parser: Parser<Source>) -> Self {
        Reader { parser, diagnostics: Diagnostics::default(), spellings_sent: 0, chunks_sent: 0 }
    }
}

impl<Source: TokenSource + Send> Producer for Reader<Source> {
    type Item = Chunk;
    type Spent = Bump;

    fn produce(&mut self, spent: Option<Bump>) -> (Chunk, bool) {
        let size = if self.is_worth_a_thread() { CHUNK_BYTES } else { FIRST_CHUNK_BYTES };
        // An arena that one huge declaration has stretched is not worth keeping.
        let reused = spent.filter(|arena| (size..8 * size).contains(&arena.allocated_bytes()));
        let mut arena = reused.unwrap_or_else(|| Bump::with_capacity(size * 4 / 3));
        arena.reset();
        let (errors, mut is_last) = (self.diagnostics.error_count(), true);
        let trees = Trees::new(arena, |arena| {
            let mut declarations = Vec::with_capacity(256);
            while let Some(declaration) = self.parser.external_declaration(arena, &mut self.diagnostics) {
                declarations.push(declaration);
                let is_eventful = self.diagnostics.error_count() > errors || !self.diagnostics.pragmas().is_empty();
                if is_eventful || arena.allocated_bytes() - arena.chunk_capacity() >= size {
                    is_last = false;
                    break;
                }
            }
            declarations
        });
        let mut spellings = Spellings::default();
        spellings.append_from(self.parser.spellings(), self.spellings_sent);
        (self.spellings_sent, self.chunks_sent) = (self.parser.spellings().count(), self.chunks_sent + 1);
        (Chunk { trees, spellings, diagnostics: self.diagnostics.hand_over(errors), is_last }, is_last)
    }

    fn is_worth_a_thread(&self) -> bool {
        self.chunks_sent >= CHUNKS_WORTH_A_THREAD
    }
}
