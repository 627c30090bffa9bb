//! Any bytes, through the preprocessor, the parser and sema, and through lowering and the verifier if they pass.

#![no_main]

use std::sync::LazyLock;

use miniclang::{Compiler, Error};

/// The system's headers are left out: they would take nearly all of the time, and they never change.
static COMPILERS: LazyLock<[Compiler; 3]> = LazyLock::new(|| {
    let compiler =
        |standard| Compiler::new(&[standard, "-Wall", "-Wextra", "-pedantic", "-nostdlibinc", "--verify-each"]);
    ["-std=gnu17", "-std=c23", "-std=gnu89"].map(|standard| compiler(standard).expect("the flags are valid"))
});

/// A path could name a device or a huge file.
fn names_a_path(source: &[u8]) -> bool {
    source.windows(2).any(|pair| matches!(pair, b"\"/" | b"</" | b"./"))
}

libfuzzer_sys::fuzz_target!(|source: &[u8]| {
    if !names_a_path(source)
        && let Err(Error::Internal(fault)) = COMPILERS[source.len() % COMPILERS.len()].llvm_ir("input.c", source)
    {
        panic!("{fault}");
    }
});
