//! Each program in `c_tests` must print its `.out` file and exit with 0, by every way of compiling it.

use std::collections::HashSet;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use libtest_mimic::Trial;

use crate::support::{Case, Run, clang, compiled_program, miniclang, text, trial, verifying_clang};

const LIBRARIES: [&str; 3] = ["-lm", "-latomic", "-pthread"];

/// The compiler lists its passes when it is given one that it does not know.
static PASSES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let complaint = text(&miniclang().arg("--passes=?").outcome().stderr);
    complaint.trim().split_once("some of ").unwrap().1.split(", ").map(String::from).collect()
});

pub fn trials() -> Vec<Trial> {
    let mut trials = Vec::new();
    for case in Case::all_in("c_tests") {
        let mut add = |suite: &str, way: &str, tools: &[&str], test: fn(&Case, &str, &Path)| {
            let (case, level) = (case.clone(), if way.ends_with("O1") { "-O1" } else { "-O0" });
            let name = format!("{suite}::{}::{way}", case.name);
            trials.push(trial(name, tools, move || test(&case, level, tempfile::tempdir().unwrap().path())));
        };
        add("programs", "native-O0", &[], natively);
        add("programs", "native-O1", &[], natively);
        add("programs", "assembled-O1", &[], through_assembly);
        add("programs", "llvm-O0", &[clang()], through_llvm);
        add("programs", "llvm-O1", &[clang()], through_llvm);
        add("programs", "llvm15-O0", &["clang-15"], is_read_by_llvm_15);
        add("passes", "alone", &[], with_each_pass_alone);
    }
    trials
}

fn natively(case: &Case, level: &str, work: &Path) {
    let object = work.join("program.o");
    case.compile(&[level, "--verify-each", "-c"]).arg("-o").arg(&object).succeed();
    link_and_run(case, miniclang().arg(object), work);
}

/// As distributions build: with debug information, hardened, and fit for a shared library.
fn through_assembly(case: &Case, level: &str, work: &Path) {
    let flags = [level, "-S", "-g", "-fPIC", "-fstack-protector-strong", "-fstack-clash-protection"];
    let assembly = work.join("program.s");
    case.compile(&flags).arg("-o").arg(&assembly).succeed();
    link_and_run(case, miniclang().arg(assembly), work);
}

fn through_llvm(case: &Case, level: &str, work: &Path) {
    let ir = work.join("program.ll");
    case.compile(&[level, "--verify-each", "-S", "-emit-llvm"]).arg("-o").arg(&ir).succeed();
    link_and_run(case, verifying_clang().arg(ir), work);
}

fn is_read_by_llvm_15(case: &Case, level: &str, work: &Path) {
    let ir = work.join("program.ll");
    case.compile(&[level, "-S", "-emit-llvm"]).arg("-o").arg(&ir).succeed();
    Command::new("clang-15").args(["-w", "-c", "-o", "/dev/null"]).arg(ir).succeed();
}

/// Each pass, on the IR as lowered and on SSA form. Equal objects are run only once.
fn with_each_pass_alone(case: &Case, _: &str, work: &Path) {
    let (object, mut seen) = (work.join("program.o"), HashSet::new());
    for list in PASSES.iter().flat_map(|pass| [format!("--passes={pass}"), format!("--passes=mem2reg,{pass}")]) {
        // A program may rely on `always_inline`, which is obeyed only if its pass is listed.
        let list = list + ",always-inline";
        case.compile(&[&list, "--verify-each", "-c"]).arg("-o").arg(&object).succeed();
        if seen.insert(std::fs::read(&object).unwrap()) {
            // The list is passed again only so that a failure names it.
            link_and_run(case, miniclang().arg(&list).arg(&object), work);
        }
    }
}

fn link_and_run(case: &Case, link: &mut Command, work: &Path) {
    let program = work.join("program");
    link.arg("-o").arg(&program).args(LIBRARIES).succeed();
    let outcome = compiled_program(program).current_dir(work).outcome();
    let expected = std::fs::read(case.path.with_extension("out")).expect("each program has a .out file");
    assert!(outcome.status.success(), "{} from {link:?}\n{}", outcome.status, text(&outcome.stderr));
    assert!(outcome.stdout == expected, "from {link:?}\n{}", difference(&text(&expected), &text(&outcome.stdout)));
}

fn difference(expected: &str, actual: &str) -> String {
    similar::TextDiff::from_lines(expected, actual).unified_diff().header("expected", "actual").to_string()
}
