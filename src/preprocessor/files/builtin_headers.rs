//! The headers that belong to the compiler rather than to the C library. They are part of the executable.

use std::os::unix::ffi::OsStrExt;
use std::path::Path;

macro_rules! headers {
    ($($name:literal),*) => {
        &[$(($name, concat!("<miniclang/", $name, ">"), include_str!(concat!("headers/", $name)))),*]
    };
}

/// Name, path and text. The angle brackets in the path tell tools such as ccache that there is no such file.
const HEADERS: &[(&str, &str, &str)] = headers![
    "cpuid.h",
    "float.h",
    "iso646.h",
    "limits.h",
    "stdalign.h",
    "stdarg.h",
    "stdatomic.h",
    "stdbool.h",
    "stdckdint.h",
    "stddef.h",
    "stdint.h",
    "stdnoreturn.h",
    "tgmath.h",
    "unwind.h"
];

/// The path and the text of a built-in header.
pub fn named(name: &Path) -> Option<(&'static str, &'static str)> {
    let row = HEADERS.iter().find(|(known, ..)| known.as_bytes() == name.as_os_str().as_bytes());
    row.map(|&(_, path, text)| (path, text))
}
