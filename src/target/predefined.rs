//! The predefined macros (C11 6.10.8), as the text of `#define` directives.
//!
//! We identify as GNU C 4.2.1 and Clang 17: with less, glibc's headers erase attributes that decide layout. Macros
//! that would promise intrinsics or inline library bodies, such as `__SSE2__` and `__OPTIMIZE__`, are left out.

use super::{Dialect, Standard, Target};

/// The options of code generation that a program can see through macros.
#[derive(Clone, Copy, Debug)]
pub struct CodeModel {
    /// Whether the code is position-independent, and whether it is so for an executable.
    pub pic: bool,
    pub pie: bool,
    /// `-O1` and up.
    pub optimize: bool,
    /// 0 for none, 1 for `-fstack-protector`, 2 for `-strong`, 3 for `-all`.
    pub stack_protector: u8,
    pub pthread: bool,
}

impl Default for CodeModel {
    fn default() -> Self {
        CodeModel { pic: true, pie: true, optimize: false, stack_protector: 0, pthread: false }
    }
}

impl Dialect {
    /// The macros that the standard requires of a C implementation.
    pub fn standard_macros(&self, is_assembly: bool) -> String {
        let version = match self.standard {
            _ if is_assembly => Some("__ASSEMBLER__ 1"),
            Standard::C89 => None,
            Standard::C99 => Some("__STDC_VERSION__ 199901L"),
            Standard::C11 => Some("__STDC_VERSION__ 201112L"),
            Standard::C17 => Some("__STDC_VERSION__ 201710L"),
            Standard::C23 => Some("__STDC_VERSION__ 202311L"),
        };
        let hosted = if self.freestanding { "__STDC_HOSTED__ 0" } else { "__STDC_HOSTED__ 1" };
        let constant = ["__STDC__ 1", "__STDC_UTF_16__ 1", "__STDC_UTF_32__ 1"];
        let embed = ["__STDC_EMBED_NOT_FOUND__ 0", "__STDC_EMBED_FOUND__ 1", "__STDC_EMBED_EMPTY__ 2"];
        directives(constant.into_iter().chain(embed).chain([hosted]).chain(version))
    }

    /// The macros that depend on options other than the target.
    pub fn option_macros(&self, model: &CodeModel) -> String {
        let rows: [(bool, &[&str]); 14] = [
            (self.gnu, &["linux 1", "unix 1"]),
            (!self.gnu, &["__STRICT_ANSI__ 1"]),
            (self.gnu89_inline, &["__GNUC_GNU_INLINE__ 1"]),
            (!self.gnu89_inline, &["__GNUC_STDC_INLINE__ 1"]),
            (!self.char_is_signed, &["__CHAR_UNSIGNED__ 1"]),
            (!self.math_errno, &["__NO_MATH_ERRNO__ 1"]),
            (self.standard >= Standard::C23, &["__CHAR8_TYPE__ unsigned char"]),
            (model.pic, &["__PIC__ 2", "__pic__ 2"]),
            (model.pie, &["__PIE__ 2", "__pie__ 2"]),
            (!model.optimize, &["__NO_INLINE__ 1"]),
            (model.stack_protector == 1, &["__SSP__ 1"]),
            (model.stack_protector == 2, &["__SSP_STRONG__ 2"]),
            (model.stack_protector == 3, &["__SSP_ALL__ 3"]),
            (model.pthread, &["_REENTRANT 1"]),
        ];
        directives(rows.iter().filter(|(applies, _)| *applies).flat_map(|(_, macros)| macros.iter().copied()))
    }
}

impl Target {
    /// The macros that name the compiler and the machine, and describe its types.
    pub fn macros(self) -> &'static str {
        match self {
            Target::X86_64 => concat!(include_str!("macros/common.h"), include_str!("macros/x86_64.h")),
            Target::Aarch64 => concat!(include_str!("macros/common.h"), include_str!("macros/aarch64.h")),
        }
    }
}

fn directives<'a>(definitions: impl Iterator<Item = &'a str>) -> String {
    definitions.flat_map(|definition| ["#define ", definition, "\n"]).collect()
}
