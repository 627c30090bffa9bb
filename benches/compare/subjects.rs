//! The C that is compiled: small files, generated tables and real libraries.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use crate::corpus::LIBRARIES;

pub struct Subject {
    pub name: &'static str,
    pub flags: Vec<String>,
    pub sources: Vec<PathBuf>,
    /// The sources of a whole program, if there is one.
    pub program: Option<Vec<PathBuf>>,
    /// Whether that program ends at once, so that `--run` measures the compiler.
    pub is_trivial: bool,
}

const MAIN: &str = "int main(void) { puts(\"Hello, world\"); }\n";

const HEADERS: &str = "assert ctype errno fcntl inttypes limits math pthread setjmp signal stdarg stdio stdlib string \
                       sys/socket sys/stat sys/wait time unistd";

pub fn all(directory: &Path) -> Vec<Subject> {
    let includes: String = HEADERS.split(' ').map(|header| format!("#include <{header}.h>\n")).collect();
    let texts = [("hello", format!("#include <stdio.h>\n{MAIN}")), ("headers", includes + MAIN), ("tables", tables())];
    let generated = texts.map(|(name, text)| {
        let path = directory.join(name).with_extension("c");
        std::fs::write(&path, text).expect("room for a generated file");
        let is_trivial = name != "tables";
        Subject {
            name,
            flags: Vec::new(),
            program: is_trivial.then(|| vec![path.clone()]),
            sources: vec![path],
            is_trivial,
        }
    });
    let real = LIBRARIES.iter().map(|library| Subject {
        name: library.name,
        flags: library.flags(),
        sources: library.sources(),
        program: library.has_workload().then(|| library.workload_sources()),
        is_trivial: false,
    });
    generated.into_iter().chain(real).collect()
}

/// What `xxd -i` and parser generators write: a long array of bytes, and a long array of records.
fn tables() -> String {
    let scramble = |n: u32| n.wrapping_mul(2_654_435_761) >> 16;
    let mut text = String::from("const unsigned char bytes[] = {");
    for n in 0..500_000 {
        let _ = write!(text, "{}0x{:02x},", if n % 12 == 0 { "\n  " } else { " " }, scramble(n) % 256);
    }
    text += "\n};\nconst struct record { const char *name; int code; short next; double weight; } records[] = {\n";
    for n in 0..20_000 {
        let _ = writeln!(text, "  {{\"name{n}\", {}, -{}, {}.25}},", scramble(n), n % 999, n % 71);
    }
    text + "};\n"
}
