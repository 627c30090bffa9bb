//! The suites that test the `miniclang` command from outside. They share one binary, so that they build quickly.
//!
//! A test's name starts with its suite's, as in `programs::abi/va_arg_structs::native-O1`.

mod builds;
#[path = "../libraries/corpus.rs"]
mod corpus;
mod csmith;
mod debugger;
mod diagnostics;
mod driver;
mod explore;
mod libraries;
mod mutants;
mod programs;
mod snapshots;
mod support;
mod tour;

fn main() -> std::process::ExitCode {
    let suites = [
        libraries::trials,
        builds::trials,
        driver::trials,
        explore::trials,
        tour::trials,
        csmith::trials,
        debugger::trials,
        mutants::trials,
        snapshots::trials,
        diagnostics::trials,
        programs::trials,
    ];
    // Unlike a filter, `SUITE=ir` matches only at the start of a name.
    let wanted = std::env::var("SUITE").unwrap_or_default();
    let trials = suites.iter().flat_map(|suite| suite()).filter(|trial| trial.name().starts_with(&wanted)).collect();
    libtest_mimic::run(&libtest_mimic::Arguments::from_args(), trials).exit_code()
}
