//! What a compilation is for: the machine, and the dialect of C.

mod dialect;
mod predefined;
mod system;

pub use dialect::{Dialect, Standard};
pub use predefined::CodeModel;

/// A supported machine. Both run Linux with glibc, are little-endian and use the LP64 data model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    X86_64,
    Aarch64,
}

impl Target {
    pub fn triple(self) -> &'static str {
        match self {
            Target::X86_64 => "x86_64-pc-linux-gnu",
            Target::Aarch64 => "aarch64-unknown-linux-gnu",
        }
    }

    /// Whether plain `char` and `wchar_t` are signed.
    pub fn characters_are_signed(self) -> bool {
        self == Target::X86_64
    }

    /// Whether `long double` is the 80-bit x87 format rather than IEEE binary128. Both take 16 bytes.
    pub fn long_double_is_x87(self) -> bool {
        self == Target::X86_64
    }
}
