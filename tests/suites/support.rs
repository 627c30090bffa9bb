//! What every suite needs: finding cases and tools, and running commands.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use libtest_mimic::Trial;
use walkdir::WalkDir;

pub const MINICLANG: &str = env!("CARGO_BIN_EXE_miniclang");

/// A path in the checkout.
pub fn in_project(path: impl AsRef<Path>) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A C file that is a test.
#[derive(Clone)]
pub struct Case {
    pub path: PathBuf,
    /// The path below the suite's folder, without `.c`.
    pub name: String,
}

impl Case {
    /// The cases in and below `folder`.
    pub fn all_in(folder: &str) -> Vec<Case> {
        let root = in_project(folder);
        let paths = WalkDir::new(&root).sort_by_file_name().into_iter().flatten().map(|entry| entry.into_path());
        let name = |path: &Path| path.strip_prefix(&root).unwrap().with_extension("").display().to_string();
        paths
            .filter(|path| path.extension() == Some("c".as_ref()))
            .map(|path| Case { name: name(&path), path })
            .collect()
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&std::fs::read(&self.path).unwrap()).into_owned()
    }

    pub fn file_name(&self) -> &str {
        self.path.file_name().unwrap().to_str().unwrap()
    }

    /// Those on a first line `// flags: ...`.
    pub fn flags(&self) -> Vec<String> {
        let text = self.text();
        shlex::split(text.lines().next().and_then(|line| line.strip_prefix("// flags:")).unwrap_or_default()).unwrap()
    }

    /// The compiler, in the case's folder, given `flags`, the case's own, and the case.
    pub fn compile(&self, flags: &[&str]) -> Command {
        let mut command = miniclang();
        command.current_dir(self.path.parent().unwrap()).args(flags).args(self.flags());
        command.arg(self.file_name());
        command
    }
}

/// The compiler, out of reach of the variables that would change its answers.
pub fn miniclang() -> Command {
    let mut command = Command::new(MINICLANG);
    for variable in ["CPATH", "C_INCLUDE_PATH", "LIBRARY_PATH", "SOURCE_DATE_EPOCH", "CLICOLOR_FORCE", "NO_COLOR"] {
        command.env_remove(variable);
    }
    command
}

/// A program that the compiler made. A miscompiled loop fails the test, and does not hang it.
pub fn compiled_program(path: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new("timeout");
    command.arg("300").arg(path);
    command
}

pub trait Run {
    fn outcome(&mut self) -> Output;

    /// Gives standard output, and fails the test unless the exit status is 0.
    fn succeed(&mut self) -> String;
}

impl Run for Command {
    fn outcome(&mut self) -> Output {
        self.stdin(Stdio::null()).output().unwrap_or_else(|error| panic!("cannot start {self:?}: {error}"))
    }

    fn succeed(&mut self) -> String {
        let Output { status, stdout, stderr } = self.outcome();
        assert!(status.success(), "{self:?} ended with {status}\n{}{}", text(&stdout), text(&stderr));
        text(&stdout)
    }
}

pub fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

pub fn find_on_path(name: &str) -> Option<PathBuf> {
    let path = std::env::var_os("PATH")?;
    std::env::split_paths(&path).map(|directory| directory.join(name)).find(|candidate| candidate.is_file())
}

/// The clang that serves as the reference: version 22, or else the newest that reads our IR.
pub fn clang() -> &'static str {
    static NAME: std::sync::LazyLock<String> = std::sync::LazyLock::new(|| {
        let mut names = (15..=22).rev().map(|version| format!("clang-{version}"));
        names.find(|name| find_on_path(name).is_some()).unwrap_or("clang-22".into())
    });
    &NAME
}

/// Clang, set to run LLVM's verifier on the IR that it is given.
pub fn verifying_clang() -> Command {
    let mut command = Command::new(clang());
    command.arg("-w").args((clang() == "clang-22").then_some("-fverify-intermediate-code"));
    command
}

/// A test that fails by panicking. It is skipped if one of `tools` is not installed, except under CI.
pub fn trial(name: String, tools: &[&str], test: impl FnOnce() + Send + 'static) -> Trial {
    let is_skipped = std::env::var_os("CI").is_none() && tools.iter().any(|tool| find_on_path(tool).is_none());
    let run = || {
        test();
        Ok(())
    };
    Trial::test(name, run).with_ignored_flag(is_skipped)
}
