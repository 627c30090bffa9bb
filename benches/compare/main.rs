//! `cargo bench [-- WORD...]`: miniclang beside clang, gcc and tcc, as Markdown tables.
//!
//! A row is measured if its name holds every word, as in `cargo bench -- sqlite -O1`. Whole processes are timed, in
//! turns, so that a change in the machine's load touches each compiler alike. `MINICLANG` names another binary.

mod compile_speed;
#[path = "../../tests/libraries/corpus.rs"]
mod corpus;
mod measure;
mod run_speed;
mod subjects;

use std::process::Command;

#[derive(Clone)]
pub struct Compiler {
    pub name: &'static str,
    pub program: String,
}

pub struct Bench {
    /// miniclang, and then the peers that are installed.
    pub compilers: Vec<Compiler>,
    words: Vec<String>,
    pub work: tempfile::TempDir,
}

impl Bench {
    pub fn wants(&self, row: &str) -> bool {
        self.words.iter().all(|word| row.contains(word))
    }
}

fn main() {
    let own = std::env::var("MINICLANG").unwrap_or(env!("CARGO_BIN_EXE_miniclang").into());
    let installed = |name, programs: &[&str]| {
        let program = programs.iter().find(|program| Command::new(program).arg("-v").output().is_ok());
        program.map(|&program| Compiler { name, program: program.into() }).or_else(|| {
            eprintln!("{name} is not installed, so it is left out");
            None
        })
    };
    let compilers = [
        installed("miniclang", &[&own]),
        installed("clang", &["clang-22", "clang"]),
        installed("gcc", &["gcc"]),
        installed("tcc", &["tcc"]),
    ];
    let bench = Bench {
        compilers: compilers.into_iter().flatten().collect(),
        words: std::env::args().skip(1).filter(|word| word != "--bench").collect(),
        work: tempfile::tempdir().expect("a temporary directory"),
    };
    compile_speed::report(&bench);
    run_speed::report(&bench);
}
