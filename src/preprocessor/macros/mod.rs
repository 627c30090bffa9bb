//! Macro replacement (C11 6.10.3), and the table of definitions.
//!
//! Most macros of a header are never used, so a replacement list that cannot be wrong is not even split into tokens
//! until it is first needed. A definition is never changed or removed: `#undef` only unbinds its name.

mod arguments;
mod builtin;
mod define;
mod expand;
mod operators;
mod queries;
mod substitute;

use std::ops::{Index, IndexMut, Range};

pub use builtin::Builtin;
pub(super) use define::closing_parenthesis;
pub use expand::Expander;

use crate::lexer::{Interner, MacroId, Token};
use crate::source::{Span, Symbol};

/// A range of positions in a vector of tokens.
#[derive(Clone, Copy, Debug, Default)]
pub struct Run {
    start: u32,
    end: u32,
}

impl Run {
    fn new(start: usize, end: usize) -> Self {
        Run { start: start as u32, end: end as u32 }
    }

    fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    fn len(self) -> usize {
        (self.end - self.start) as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Object,
    Function,
    /// Its last parameter takes the remaining arguments.
    Variadic,
    Builtin(Builtin),
}

#[derive(Clone, Copy, Debug)]
pub struct Macro {
    pub form: Form,
    /// From the name to the end of the replacement list.
    pub span: Span,
    parameters: Run,
    body: Body,
    /// C11 6.10.3.4p2: set while its replacement is being rescanned.
    is_active: bool,
}

#[derive(Clone, Copy, Debug)]
enum Body {
    /// Still text, from this offset to the end of the line.
    Unread(u32),
    Tokens(Run),
}

#[derive(Debug, Default)]
pub struct Macros {
    definitions: Vec<Macro>,
    /// The parameters and replacement lists of all definitions.
    tokens: Vec<Token>,
    /// After `#pragma GCC poison`, each replacement list must be read at once.
    has_poison: bool,
}

impl Macros {
    pub fn new(interner: &mut Interner) -> Self {
        let mut macros =
            Macros { definitions: Vec::with_capacity(2560), tokens: Vec::with_capacity(4096), has_poison: false };
        for &(name, builtin) in Builtin::NAMED {
            let name = interner.intern(name.as_bytes());
            macros.bind_builtin(interner, name, builtin);
        }
        macros
    }

    pub fn bind_builtin(&mut self, interner: &mut Interner, name: Symbol, builtin: Builtin) {
        let (parameters, body) = (Run::default(), Body::Tokens(Run::default()));
        let id = self.add(Macro { form: Form::Builtin(builtin), span: Span::NONE, parameters, body, is_active: false });
        interner.bind(name, Some(id));
        self.has_poison |= builtin == Builtin::Poisoned;
    }

    fn add(&mut self, definition: Macro) -> MacroId {
        self.definitions.push(definition);
        MacroId::MIN.saturating_add(self.definitions.len() as u32 - 1)
    }
}

impl Index<MacroId> for Macros {
    type Output = Macro;

    #[inline]
    fn index(&self, id: MacroId) -> &Macro {
        &self.definitions[id.get() as usize - 1]
    }
}

impl IndexMut<MacroId> for Macros {
    #[inline]
    fn index_mut(&mut self, id: MacroId) -> &mut Macro {
        &mut self.definitions[id.get() as usize - 1]
    }
}
