//! The views of the compiler's work: `--compare`, `--dot-cfg`, `--filter`, `--eval`, and the page in a browser.

use std::process::{Command, Output};

use libtest_mimic::Trial;

use crate::support::{Case, MINICLANG, Run, clang, in_project, miniclang, text, trial};

const TWO_FUNCTIONS: &str = "\
#define STEP 2
struct pair { int first, second; };
int rise(int low) { return low + STEP; }
int fall(int high) { while (high > 9) high -= STEP; return high; }
";

pub fn trials() -> Vec<Trial> {
    let tests: [(&str, fn()); 10] = [
        ("saved_ir_needs_no_clang", saved_ir_needs_no_clang),
        ("comparison_exits_with_2_on_trouble", comparison_exits_with_2_on_trouble),
        ("filter_narrows_every_view", filter_narrows_every_view),
        ("filter_suggests_a_name", filter_suggests_a_name),
        ("graph_has_labelled_edges", graph_has_labelled_edges),
        ("graph_keeps_names_as_text", graph_keeps_names_as_text),
        ("source_lines_become_comments", source_lines_become_comments),
        ("tree_as_json", tree_as_json),
        ("expressions_are_evaluated", expressions_are_evaluated),
        ("large_file_is_refused_a_page", large_file_is_refused_a_page),
    ];
    let mut trials: Vec<Trial> = tests.map(|(name, test)| trial(format!("explore::{name}"), &[], test)).into();
    trials.push(trial("explore::clang_gets_the_same_flags".into(), &[clang()], clang_gets_the_same_flags));
    trials.push(trial("explore::always_inline_matches_clang".into(), &["clang-22"], always_inline_matches_clang));
    for example in Case::all_in("examples") {
        let name = format!("explore::examples/{}_matches_clang", example.name);
        trials.push(trial(name, &["clang-22"], move || drop(example.compile(&["--compare"]).succeed())));
    }
    trials.push(trial("browser::page".into(), &["chromium", "npm", "clang-22"], page_in_a_browser));
    trials
}

/// Runs the compiler on `input.c` in a folder that holds only `files`.
fn run_among(files: &[(&str, &str)], flags: &[&str], prepare: impl FnOnce(&mut Command)) -> Output {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, contents)| std::fs::write(folder.path().join(name), contents).unwrap());
    let mut command = miniclang();
    prepare(command.current_dir(folder.path()).arg("input.c").args(flags));
    command.outcome()
}

fn run(source: &str, flags: &[&str]) -> Output {
    run_among(&[("input.c", source)], flags, |_| {})
}

fn view(source: &str, flags: &[&str]) -> String {
    let output = run(source, flags);
    assert!(output.status.success(), "{flags:?}: {}", text(&output.stderr));
    text(&output.stdout) + &text(&output.stderr)
}

fn saved_ir_needs_no_clang() {
    let ours = view(TWO_FUNCTIONS, &["-S", "-emit-llvm", "-fdiscard-value-names", "-o", "-"]);
    let compare = |saved: &str, color| {
        let files = [("input.c", TWO_FUNCTIONS), ("saved.ll", saved)];
        let output = run_among(&files, &["--compare=saved.ll", color], |command| _ = command.env("PATH", ""));
        (output.status.code(), text(&output.stdout))
    };
    assert_eq!(compare(&ours, "-fno-color-diagnostics"), (Some(0), "2 of 2 functions match\n".into()));
    let (status, diff) = compare(&ours.replace("add nsw", "add"), "-fno-color-diagnostics");
    assert_eq!(status, Some(1));
    assert!(diff.starts_with("--- saved.ll: rise\n+++ miniclang: rise\n"), "{diff}");
    assert!(diff.contains("\n-  %4 = add i32 %3, 2\n+  %add = add nsw i32 %0, 2\n"), "{diff}");
    assert!(diff.ends_with("\n1 of 2 functions match\n"), "{diff}");
    assert!(compare(&ours.replace("add nsw", "add"), "-fcolor-diagnostics").1.contains("\x1b[31m-"));
}

fn always_inline_matches_clang() {
    let source = include_str!("../ir/always_inline_copy.c");
    assert_eq!(view(source, &["--compare"]), "1 of 1 functions match\n");
}

fn clang_gets_the_same_flags() {
    let source = "int f(char c) { return c + AMOUNT; }";
    assert_eq!(view(source, &["--compare", "-DAMOUNT=3", "-fwrapv", "-funsigned-char"]), "1 of 1 functions match\n");
}

fn comparison_exits_with_2_on_trouble() {
    assert_eq!(run("int f(void) { return x; }", &["--compare"]).status.code(), Some(2));
    assert_eq!(run(TWO_FUNCTIONS, &["--compare=absent.ll"]).status.code(), Some(2));
    let without_clang = run_among(&[("input.c", TWO_FUNCTIONS)], &["--compare"], |command| _ = command.env("PATH", ""));
    assert_eq!(without_clang.status.code(), Some(2));
    assert!(text(&without_clang.stderr).contains("cannot find 'clang'"));
}

fn filter_narrows_every_view() {
    let views: [&[&str]; 9] = [
        &["-dump-tokens"],
        &["-E"],
        &["-ast-dump"],
        &["-ast-dump=json"],
        &["-dump-scopes"],
        &["-S", "-emit-llvm"],
        &["-S"],
        &["--dot-cfg"],
        &["-O1", "-S", "--print-changed"],
    ];
    for flags in views {
        let shown = view(TWO_FUNCTIONS, &[flags, &["--filter=rise", "-o", "-"]].concat());
        assert!(shown.contains("rise") && !shown.contains("fall") && !shown.contains("pair"), "{flags:?}:\n{shown}");
    }
}

fn filter_suggests_a_name() {
    for flag in ["-ast-dump", "-S", "--dot-cfg", "--explore"] {
        let output = run(TWO_FUNCTIONS, &[flag, "--filter=falll"]);
        assert_eq!(output.status.code(), Some(1));
        assert!(text(&output.stderr).contains("did you mean 'fall'?"), "{flag}: {}", text(&output.stderr));
    }
}

fn graph_has_labelled_edges() {
    let graph = view("int f(int n) { switch (n) { case 1: case 2: return n > 1 && n; } return 0; }", &["--dot-cfg"]);
    let labels = graph.lines().filter(|line| line.contains(" -> ")).filter_map(|line| line.split('"').nth(1));
    assert_eq!(labels.collect::<Vec<_>>(), ["default", "1, 2", "true", "false"]);
}

fn graph_keeps_names_as_text() {
    let graph = view(r#"void f(void) __asm__("a\"]; \\N &lt;"); void f(void) {}"#, &["--dot-cfg"]);
    assert!(graph.contains(r#"label="a\"]; \\N &amp;lt;";"#), "{graph}");
}

fn source_lines_become_comments() {
    for (flags, marker) in [(&["-S", "-emit-llvm"][..], ';'), (&["-S"], '#')] {
        let code = view(TWO_FUNCTIONS, &[flags, &["-fverbose-asm", "-o", "-"]].concat());
        let is_comment = |line: &str| line.trim_start().starts_with(marker) && line.ends_with("return low + STEP; }");
        assert!(code.lines().any(is_comment), "{code}");
    }
}

fn tree_as_json() {
    let json = view(r#"char *s = "\"}\n";"#, &["-ast-dump=json"]);
    let tree: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert!(tree.to_string().contains(&serde_json::to_string(r#""\"}\n""#).unwrap()), "{json}");
}

fn expressions_are_evaluated() {
    let eval = |expression: &str, flags: &[&str]| miniclang().args(["--eval", expression]).args(flags).succeed();
    assert_eq!(eval("9 - 3 * 3", &[]), "0 (int)\n");
    assert_eq!(eval("-1 < 1u", &[]), "0 (int)\n");
    assert_eq!(eval("sizeof(struct { char c; long n; })", &[]), "16 (unsigned long)\n");
    assert_eq!(eval("N / 4.0", &["-DN=3"]), "0.75 (double)\n");
    assert_eq!(eval("1 + 2", &["-dump-tokens"]).lines().filter(|line| line.starts_with("numeric_constant")).count(), 2);
    assert!(eval("1 + 2", &["-ast-dump"]).starts_with("Binary"));
    for wrong in ["x", "1 +", "1 2", ""] {
        let output = miniclang().args(["--eval", wrong]).outcome();
        assert_eq!((output.status.code(), text(&output.stdout).as_str()), (Some(1), ""), "{wrong}");
    }
}

fn large_file_is_refused_a_page() {
    let source = format!("int table[] = {{{}}};\nint first(void) {{ return table[0]; }}\n", "1,".repeat(250_000));
    let output = run(&source, &["--explore", "-o", "-"]);
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    assert!(text(&output.stderr).contains("--filter"));
    assert!(view(&source, &["--explore", "--filter=first", "-o", "-"]).len() < 200_000);
}

/// The tests themselves are in tests/browser.
fn page_in_a_browser() {
    let npm = |arguments: &[&str]| {
        Command::new("npm")
            .args(arguments)
            .env("MINICLANG", MINICLANG)
            .current_dir(in_project("tests/browser"))
            .succeed()
    };
    if !in_project("tests/browser/node_modules").exists() {
        npm(&["ci", "--no-audit", "--no-fund"]);
    }
    npm(&["test"]);
}
