//! The tools that passes change a function with.

mod builder;
mod copy;
mod duplicate;
mod flow;
mod intrinsics;
mod joins;
mod preheaders;
mod promote;
mod ssa;
mod substitution;

pub use builder::Builder;
pub use copy::{Copier, compact};
pub use duplicate::{Duplication, duplicate, is_duplicable};
pub use flow::Flow;
pub use intrinsics::Declared;
pub use preheaders::{add_preheaders, preheader};
pub use promote::Promoter;
pub use ssa::SsaBuilder;
pub use substitution::Substitution;
