//! Random programs from Csmith must print the checksum that clang's builds of them print.

use std::process::Command;

use libtest_mimic::Trial;

use crate::support::{Run, clang, compiled_program, miniclang, trial};

const SEEDS: std::ops::RangeInclusive<u32> = 1..=12;

const FLAGS: [&str; 2] = ["-w", "-I/usr/include/csmith"];

pub fn trials() -> Vec<Trial> {
    SEEDS.map(|seed| trial(format!("csmith::seed-{seed}"), &["csmith", clang()], move || check(seed))).collect()
}

fn check(seed: u32) {
    let work = tempfile::tempdir().unwrap();
    Command::new("csmith").current_dir(&work).args(["--seed", &seed.to_string(), "-o", "random.c"]).succeed();
    let checksum_by = |compiler: &mut Command| {
        compiler.current_dir(&work).args(FLAGS).arg("random.c").succeed();
        compiled_program(work.path().join("a.out")).succeed()
    };
    let expected = checksum_by(&mut Command::new(clang()));
    assert_eq!(checksum_by(miniclang().arg("--verify-each")), expected);
    assert_eq!(checksum_by(miniclang().args(["--verify-each", "-O1"])), expected);
    assert_eq!(checksum_by(miniclang().arg("--backend=llvm")), expected);
}
