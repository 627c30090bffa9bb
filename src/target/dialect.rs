//! The options that change what a program means.

use super::Target;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standard {
    C89,
    C99,
    C11,
    C17,
    C23,
}

#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    pub target: Target,
    pub standard: Standard,
    /// `-std=gnu*` rather than `-std=c*`.
    pub gnu: bool,
    pub trigraphs: bool,
    /// `-fasm`: `asm` is a keyword even in strict C.
    pub asm_keyword: bool,
    /// `-fgnu89-inline`, which C89 implies.
    pub gnu89_inline: bool,
    pub char_is_signed: bool,
    /// `-fwrapv`: signed overflow wraps.
    pub wrapv: bool,
    /// `-fcommon`: tentative definitions are merged by the linker.
    pub common: bool,
    pub short_enums: bool,
    pub freestanding: bool,
    /// Whether library functions such as `memcpy` are known by name; `-fno-builtin` clears it.
    pub builtins: bool,
    pub math_errno: bool,
    /// `-ftrapping-math`: every function is compiled as under `#pragma STDC FENV_ACCESS ON`.
    pub trapping_math: bool,
}

impl Dialect {
    /// The default, gnu17.
    pub fn new(target: Target) -> Self {
        Dialect {
            target,
            standard: Standard::C17,
            gnu: true,
            trigraphs: false,
            asm_keyword: false,
            gnu89_inline: false,
            char_is_signed: target.characters_are_signed(),
            wrapv: false,
            common: false,
            short_enums: false,
            freestanding: false,
            builtins: true,
            math_errno: true,
            trapping_math: false,
        }
    }
}
