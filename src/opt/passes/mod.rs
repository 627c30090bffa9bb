//! The passes, under LLVM's names.

pub mod codegenprepare;
pub mod dce;
pub mod dse;
pub mod function_attrs;
pub mod globaldce;
pub mod globalopt;
pub mod gvn;
pub mod indvars;
pub mod inline;
pub mod instcombine;
pub mod licm;
pub mod loop_rotate;
pub mod loop_unroll;
pub mod lower_expect;
pub mod mem2reg;
pub mod sccp;
pub mod simplifycfg;
pub mod sroa;
pub mod tailcallelim;

use std::fmt;
use std::str::FromStr;

/// Defines [`Pass`] from a row for each: its variant, its name and what it does.
macro_rules! passes {
    ($($variant:ident $name:literal $summary:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Pass {
            $(#[doc = $summary] $variant,)*
        }

        impl Pass {
            pub const ALL: &[Pass] = &[$(Pass::$variant),*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Pass::$variant => $name,)*
                }
            }

            /// One sentence, for help texts.
            pub fn summary(self) -> &'static str {
                match self {
                    $(Pass::$variant => $summary,)*
                }
            }
        }
    };
}

passes! {
    AlwaysInline "always-inline" "Replaces calls to `always_inline` functions by their bodies."
    Mem2Reg "mem2reg" "Turns local variables into SSA values, with phis where paths join."
    Sroa "sroa" "Splits local structs, unions and arrays into scalars, and turns those into SSA values."
    LowerExpect "lower-expect" "Turns `__builtin_expect` into a mark on the block that seldom runs."
    InstCombine "instcombine" "Rewrites instructions into simpler ones, by algebra."
    SimplifyCfg "simplifycfg" "Merges and removes blocks, threads jumps, and turns small branches into selects."
    TailCallElim "tailcallelim" "Turns a function's last call to itself into a loop."
    GlobalOpt "globalopt" "Finds the static variables that are never written, or reached only by name."
    Inline "inline" "Replaces calls by the bodies of small functions, callees first."
    FunctionAttrs "function-attrs" "Finds the functions that write no memory, or touch none."
    Sccp "sccp" "Finds the values that are constant on every path that can be taken."
    Gvn "gvn" "Reuses values that were already computed or loaded."
    LoopRotate "loop-rotate" "Moves a loop's test from its top to its bottom."
    Licm "licm" "Moves what is the same on every iteration out of its loop."
    LoopUnroll "loop-unroll" "Writes out small loops that run a few times."
    IndVars "indvars" "Widens loop counters that index memory to 64 bits."
    Dse "dse" "Drops stores that nothing reads."
    CodeGenPrepare "codegenprepare" "Repeats cheap addresses and comparisons in each block that uses them."
    Dce "dce" "Drops instructions that no effect depends on."
    GlobalDce "globaldce" "Drops static functions and variables that nothing refers to."
}

impl fmt::Display for Pass {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
    }
}

#[derive(Debug, thiserror::Error)]
#[error("unknown pass '{0}'; the passes are {names}", names = Pass::ALL.iter().map(|pass| pass.name()).collect::<Vec<_>>().join(", "))]
pub struct UnknownPass(pub String);

impl FromStr for Pass {
    type Err = UnknownPass;

    fn from_str(name: &str) -> Result<Pass, UnknownPass> {
        Pass::ALL.iter().copied().find(|pass| pass.name() == name).ok_or_else(|| UnknownPass(name.into()))
    }
}
