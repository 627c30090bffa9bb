//! The preprocessor and the parser as one stage, which turns text into parcels of syntax trees.

use crate::ast::{Arena, ExternalDeclaration};
use crate::diagnostics::Diagnostics;
use crate::parser::Parser;
use crate::preprocessor::Preprocessor;
use crate::source::Spellings;
use crate::target::Dialect;

/// How much source text makes a file large: enough to repay a second thread, and the traffic between two caches.
const LARGE_FILE: usize = 2 << 20;

/// A byte of the main file counts for this many of a header, which is mostly comments and dead text.
const WEIGHT_OF_MAIN_FILE: usize = 16;

/// A parcel ends with the declaration that takes its trees past this many bytes. A small one stays in the processor's
/// first cache. A large file has large ones, since waking a thread costs as much as parsing hundreds of tokens.
const SMALL_PARCEL: usize = 8 << 10;
const LARGE_PARCEL: usize = 30 << 10;

type Declarations<'a> = Vec<ExternalDeclaration<'a>>;

self_cell::self_cell! {
    /// Some external declarations, and the arena that holds them.
    struct Trees {
        owner: Arena,
        #[covariant]
        dependent: Declarations,
    }
}

/// A run of external declarations. It owns its data, so it can cross to another thread.
pub struct Parcel {
    trees: Trees,
    /// The symbols that are new since the previous parcel.
    pub spellings: Spellings,
    /// An error ends a parcel, so any among these came with the last declaration.
    pub diagnostics: Diagnostics,
    pub is_last: bool,
}

impl Parcel {
    pub fn declarations(&self) -> &[ExternalDeclaration<'_>] {
        self.trees.borrow_dependent()
    }
}

pub struct Reader<'p, 'o> {
    parser: Parser<'p, 'o>,
    diagnostics: Diagnostics,
    spellings_sent: usize,
}

impl<'p, 'o> Reader<'p, 'o> {
    pub fn new(preprocessor: &'p mut Preprocessor<'o>, dialect: Dialect, diagnostics: Diagnostics) -> Self {
        Reader { parser: Parser::new(preprocessor, dialect), diagnostics, spellings_sent: 0 }
    }

    /// Judges by what has been read so far.
    pub fn is_file_large(&self) -> bool {
        let preprocessor = self.parser.preprocessor();
        preprocessor.bytes_read() + WEIGHT_OF_MAIN_FILE * preprocessor.main_file_size() >= LARGE_FILE
    }

    /// The next parcel, in the memory of one that has been read.
    pub fn next_parcel(&mut self, spent: Option<Parcel>) -> Parcel {
        let size = if self.is_file_large() { LARGE_PARCEL } else { SMALL_PARCEL };
        let (mut arena, mut spellings) = spent.map(|it| (it.trees.into_owner(), it.spellings)).unwrap_or_default();
        arena.reset();
        let (earlier_errors, mut is_last) = (self.diagnostics.error_count(), false);
        let trees = Trees::new(arena, |arena| {
            let mut declarations = Vec::with_capacity(size / 256);
            let is_full = || arena.allocated_bytes() - arena.chunk_capacity() >= size;
            while !is_last && !is_full() && self.diagnostics.error_count() == earlier_errors {
                let declaration = self.parser.external_declaration(arena, &mut self.diagnostics);
                is_last = declaration.is_none();
                declarations.extend(declaration);
            }
            declarations
        });
        let all_spellings = self.parser.spellings();
        spellings.clear();
        spellings.append_from(all_spellings, std::mem::replace(&mut self.spellings_sent, all_spellings.count()));
        Parcel { trees, spellings, diagnostics: self.diagnostics.hand_over(earlier_errors), is_last }
    }
}
