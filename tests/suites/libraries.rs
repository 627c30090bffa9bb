//! SQLite, Lua, bzip2 and zlib, unchanged, must print what clang's builds of them print. Other libraries must compile.

use std::path::Path;
use std::process::Command;

use libtest_mimic::Trial;

use crate::corpus::{LIBRARIES, Library};
use crate::support::{MINICLANG, Run, clang, compiled_program, in_project, miniclang, trial, verifying_clang};

pub fn trials() -> Vec<Trial> {
    let mut trials = Vec::new();
    for library in &LIBRARIES {
        let mut add = |way: &str, tools: &[&str], test: fn(&Library, &str, &Path)| {
            for level in ["-O0", "-O1"] {
                let name = format!("libraries::{}::{way}{level}", library.name);
                trials.push(trial(name, tools, move || test(library, level, tempfile::tempdir().unwrap().path())));
            }
        };
        if library.has_workload() {
            add("native", &[], natively);
            add("llvm", &[clang()], through_llvm);
        }
        add("reproducible", &["taskset"], is_the_same_on_one_core);
    }
    trials.push(trial("crates::debug".into(), &[], crates_work));
    trials
}

fn natively(library: &Library, level: &str, work: &Path) {
    miniclang()
        .current_dir(work)
        .arg(level)
        .args(library.flags())
        .args(library.workload_sources())
        .arg("-lm")
        .succeed();
    check_workload(library, work);
}

fn through_llvm(library: &Library, level: &str, work: &Path) {
    let flags = [level, "-S", "-emit-llvm"];
    miniclang().current_dir(work).args(flags).args(library.flags()).args(library.workload_sources()).succeed();
    let modules: Vec<_> = work.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    verifying_clang().current_dir(work).args(modules).arg("-lm").succeed();
    check_workload(library, work);
}

fn check_workload(library: &Library, work: &Path) {
    let printed = compiled_program(work.join("a.out")).args(library.workload_arguments(1)).succeed();
    assert_eq!(printed, std::fs::read_to_string(library.own_file("out")).unwrap());
}

/// On one core no thread is started, so this compares the two ways of sharing out the work.
fn is_the_same_on_one_core(library: &Library, level: &str, work: &Path) {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let cores = status.lines().find_map(|line| line.strip_prefix("Cpus_allowed_list:")).unwrap();
    let link = |cores: &str| {
        let mut command = Command::new("taskset");
        command.args(["-c", cores, MINICLANG, level, "-g", "-fPIC", "-shared"]).env("SOURCE_DATE_EPOCH", "0");
        command.current_dir(work).args(library.flags()).args(library.sources()).succeed();
        std::fs::read(work.join("a.out")).unwrap()
    };
    assert!(link(cores.trim()) == link(cores.trim().split(['-', ',']).next().unwrap()));
}

/// Those of the twelve that have the least Rust to compile.
fn crates_work() {
    let crates = ["bzip2", "libz-sys", "lz4", "mimalloc", "onig", "zstd"];
    let mut check = Command::new(in_project("tests/crates/check.sh"));
    let printed = check.args(crates).env("MINICLANG", MINICLANG).env("PROFILES", "dev").succeed();
    assert_eq!(printed, crates.map(|name| format!("{name}: ok\n")).concat());
}
