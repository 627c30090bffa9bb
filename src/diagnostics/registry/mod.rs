//! Every diagnostic the compiler can give, worded once, in a table per stage.

/// Defines a table: an enum of messages, and the registry entry of each.
macro_rules! diagnostics {
    ($(#[$doc:meta])* $table:ident {
        $($name:ident $({ $($field:ident: $ty:ty),* })? => $level:expr, $clause:literal, $message:literal;)*
    }) => {
        $(#[$doc])*
        #[derive(Debug, thiserror::Error)]
        pub enum $table {
            $(#[error($message)] $name $({ $($field: $ty),* })?,)*
        }

        impl $crate::diagnostics::registry::Kind for $table {
            const ENTRIES: &'static [$crate::diagnostics::registry::Entry] = {
                use $crate::diagnostics::registry::{Entry, Level::*};
                &[$(Entry { name: stringify!($name), level: $level, clause: $clause, message: $message },)*]
            };

            fn entry(&self) -> &'static $crate::diagnostics::registry::Entry {
                enum Position { $($name,)* }
                match self {
                    $(Self::$name { .. } => &Self::ENTRIES[Position::$name as usize],)*
                }
            }
        }
    };
}

mod control;
mod emission;
mod lexical;
mod semantic;
mod syntax;
#[cfg(test)]
mod tests;
mod warnings;

pub use control::Control;
pub use emission::Emission;
pub use lexical::Lexical;
pub use semantic::Semantic;
pub use syntax::Syntax;
pub use warnings::Suspicious;

/// How a diagnostic is treated when no flag or pragma speaks of it. The text is clang's flag, without `-W`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// Compilation stops here.
    Fatal,
    Error,
    /// An error that `-Wno-...` lifts, so the stage must go on as if it were a warning.
    DefaultError(&'static str),
    Warning(&'static str),
    /// A warning about code that ISO C forbids; `-pedantic-errors` makes it an error.
    Extension(&'static str),
    /// Silent until its flag, or a group such as `-Wall`, asks for it.
    Off(&'static str),
    /// An extension that is silent until its flag or `-pedantic` asks for it.
    Pedantic(&'static str),
}

impl Level {
    /// The flag that controls a diagnostic, which is empty if only `-w` does. `None` if it is always an error.
    pub fn flag(self) -> Option<&'static str> {
        use Level::*;
        match self {
            Fatal | Error => None,
            DefaultError(flag) | Warning(flag) | Extension(flag) | Off(flag) | Pedantic(flag) => Some(flag),
        }
    }
}

#[derive(Debug)]
pub struct Entry {
    pub name: &'static str,
    pub level: Level,
    /// The C11 clause that is broken, or empty.
    pub clause: &'static str,
    pub message: &'static str,
}

impl Entry {
    /// The clause with the name of its standard, which is C11 unless the clause names another.
    pub fn citation(&self) -> String {
        if self.clause.starts_with('C') { self.clause.to_owned() } else { format!("C11 {}", self.clause) }
    }
}

/// A table of diagnostics.
pub trait Kind: std::error::Error {
    const ENTRIES: &'static [Entry];

    fn entry(&self) -> &'static Entry;
}
