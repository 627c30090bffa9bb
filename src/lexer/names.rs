//! Names with fixed symbols, which every compilation interns first.

use crate::source::Symbol;

macro_rules! names {
    ($($constant:ident $text:literal,)*) => {
        #[expect(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Position { $($constant,)* }

        $(pub const $constant: Symbol = Symbol(Position::$constant as u32);)*

        /// The spellings, in the order of their symbols.
        pub const ALL: &[&str] = &[$($text,)*];
    };
}

names! {
    EMPTY "",
    MAIN "main",
    BUILTIN_VA_LIST "__builtin_va_list",
    INT128_T "__int128_t",
    UINT128_T "__uint128_t",
    DEFINED "defined",
    VA_ARGS "__VA_ARGS__",
    VA_OPT "__VA_OPT__",
    ZERO "0",
    ONE "1",
    DEFINE "define",
    UNDEF "undef",
    INCLUDE "include",
    INCLUDE_NEXT "include_next",
    IMPORT "import",
    EMBED "embed",
    IF "if",
    IFDEF "ifdef",
    IFNDEF "ifndef",
    ELIF "elif",
    ELIFDEF "elifdef",
    ELIFNDEF "elifndef",
    ELSE "else",
    ENDIF "endif",
    LINE "line",
    ERROR "error",
    WARNING "warning",
    PRAGMA "pragma",
    IDENT "ident",
    SCCS "sccs",
    VA_LIST_TAG "__va_list_tag",
    GP_OFFSET "gp_offset",
    FP_OFFSET "fp_offset",
    OVERFLOW_ARG_AREA "overflow_arg_area",
    REG_SAVE_AREA "reg_save_area",
    VA_LIST "__va_list",
    STACK "__stack",
    GR_TOP "__gr_top",
    VR_TOP "__vr_top",
    GR_OFFS "__gr_offs",
    VR_OFFS "__vr_offs",
}
