//! What each stage makes of `tests/STAGE/name.c`, compared with `name.snap` beside it.
//!
//! `INSTA_UPDATE=always ./run_tests.sh STAGE` records new and changed snapshots.

use libtest_mimic::Trial;

use crate::support::{Case, Run, text, trial};

/// Each stage's folder, and the flags that show its work.
const STAGES: [(&str, &[&str]); 7] = [
    ("lexer", &["-dump-tokens"]),
    ("preprocessor", &["-E", "-P"]),
    ("parser", &["-ast-dump"]),
    ("sema", &["-dump-scopes"]),
    ("ir", &["-S", "-emit-llvm", "--verify-each"]),
    ("opt", &["-S", "-emit-llvm", "--verify-each"]),
    ("x86_64", &["-S", "--verify-each"]),
];

pub fn trials() -> Vec<Trial> {
    let of_stage = |(stage, flags): (&'static str, &'static [&str])| {
        let cases = Case::all_in(&format!("tests/{stage}")).into_iter();
        cases.map(move |case| trial(format!("{stage}::{}", case.name), &[], move || check(stage, flags, &case)))
    };
    STAGES.into_iter().flat_map(of_stage).collect()
}

fn check(stage: &str, flags: &[&str], case: &Case) {
    let outcome = case.compile(&[&["--target=x86_64-linux-gnu", "-o", "-"], flags].concat()).outcome();
    let (output, messages) = (text(&outcome.stdout), text(&outcome.stderr));
    assert!(matches!(outcome.status.code(), Some(0 | 1)), "{}\n{messages}", outcome.status);
    let shown = if stage == "opt" { definitions_in(&output) } else { output } + &messages;
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(case.path.parent().unwrap());
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!(case.file_name().trim_end_matches(".c"), shown));
}

/// The variables and function bodies of a module, without the lines that are the same in every one.
fn definitions_in(ir: &str) -> String {
    let is_routine =
        |line: &str| ["; ", "source_filename", "target", "attributes", "!"].iter().any(|it| line.starts_with(it));
    let lines: Vec<&str> = ir.lines().filter(|line| !is_routine(line)).collect();
    lines.join("\n").trim().to_owned() + "\n"
}
