//! The command line, used as a person or a build system uses it, each test in an empty directory.

/// Defines `TESTS`, the list of the named functions.
macro_rules! tests {
    ($($name:ident $(needs $($tool:literal)+)?,)*) => {
        pub const TESTS: &[super::Test] = &[$((stringify!($name), &[$($($tool),+)?], $name),)*];
    };
}

mod flags;
mod linking;
mod make_rules;
mod objects;
mod outputs;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use libtest_mimic::Trial;

use crate::support::{Run, compiled_program, miniclang, text, trial};

/// A name, the tools that the test needs, and the test.
type Test = (&'static str, &'static [&'static str], fn(&Sandbox));

pub fn trials() -> Vec<Trial> {
    let tests = [flags::TESTS, outputs::TESTS, make_rules::TESTS, linking::TESTS, objects::TESTS].concat();
    let as_trial = |(name, tools, test): Test| trial(format!("driver::{name}"), tools, move || test(&Sandbox::new()));
    tests.into_iter().map(as_trial).collect()
}

const HELLO: &str = "#include <stdio.h>\nint main(void) { puts(\"hello\"); }\n";

/// A directory that holds `hello.c`, and also serves as the compiler's `TMPDIR`.
pub struct Sandbox(tempfile::TempDir);

impl Sandbox {
    fn new() -> Sandbox {
        let sandbox = Sandbox(tempfile::tempdir().unwrap());
        sandbox.write("hello.c", HELLO);
        sandbox
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        text(&fs::read(self.path(name)).unwrap())
    }

    /// The names in the directory, in order, separated by spaces.
    fn listing(&self) -> String {
        let entries = self.0.path().read_dir().unwrap().flatten();
        let mut names: Vec<String> = entries.map(|entry| entry.file_name().into_string().unwrap()).collect();
        names.sort();
        names.join(" ")
    }

    /// The compiler with `arguments`, which are quoted as for a shell.
    fn command(&self, arguments: &str) -> Command {
        let mut command = miniclang();
        command.args(shlex::split(arguments).unwrap()).current_dir(&self.0).env("TMPDIR", self.0.path());
        command
    }

    fn compile(&self, arguments: &str) -> String {
        self.command(arguments).succeed()
    }

    /// Expects exit status 1, an error that holds `message`, and no new files.
    fn refuse(&self, arguments: &str, message: &str) {
        let (before, outcome) = (self.listing(), self.command(arguments).outcome());
        let said = text(&outcome.stderr);
        assert_eq!(outcome.status.code(), Some(1), "{arguments}: {said}");
        assert!(said.contains("error: ") && said.contains(message), "{arguments}: {said}");
        assert_eq!(self.listing(), before, "{arguments}");
    }

    fn run(&self, program: &str) -> String {
        compiled_program(self.path(program)).current_dir(&self.0).succeed()
    }

    fn tool(&self, line: &str) -> Command {
        let words = shlex::split(line).unwrap();
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).current_dir(&self.0);
        command
    }
}
