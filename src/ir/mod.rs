//! The intermediate representation: LLVM's, cut down to what C needs and stored in flat tables.
//!
//! A [`Module`] holds types, signatures and globals. A function's [`Body`] holds its own instructions and
//! constants, and only reads the module, so bodies can be optimised and emitted in parallel.
//! There are no use lists: a pass that needs users computes them.

/// Defines a dense `u32` id for the entries of a table.
macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub u32);

        impl $name {
            pub fn new(index: usize) -> Self {
                Self(index as u32)
            }

            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}

pub mod analysis;
mod body;
mod constant;
pub mod debug;
mod edit;
pub mod fold;
mod index;
mod instruction;
mod intrinsic;
mod module;
mod name;
pub mod parallel;
mod signature;
pub mod text;
mod types;
mod value;
pub mod verify;
mod visit;

pub use body::*;
pub use constant::*;
pub use index::*;
pub use instruction::*;
pub use intrinsic::*;
pub use module::*;
pub use name::*;
pub use signature::*;
pub use types::*;
pub use value::*;
