//! Sessions of gdb on the programs in `tests/debugger`.
//!
//! A line `// gdb: COMMAND` gives a command, and the lines `//> TEXT` after it give what it must print, in order.
//! A `$NAME` in a command stands for the number of the line that ends with `// NAME`.

use std::path::Path;
use std::process::Command;

use libtest_mimic::Trial;

use crate::support::{Case, Run, clang, miniclang, text, trial};

const VERIFIER: &str = "llvm-dwarfdump-22";

/// Comes between the outputs of two commands.
const SEPARATOR: &str = "~~~~";

const WAYS: [(&str, &[&str]); 4] = [
    ("object", &["-c"]),
    ("dwarf-4", &["-c", "-gdwarf-4"]),
    ("assembled", &["-S"]),
    ("llvm", &["-c", "--backend=llvm"]),
];

pub fn trials() -> Vec<Trial> {
    let of_case = |case: Case| {
        WAYS.map(|(way, flags)| {
            let (name, case) = (format!("debugger::{}::{way}", case.name), case.clone());
            let tools: &[&str] = if way == "llvm" { &["gdb", VERIFIER, clang()] } else { &["gdb", VERIFIER] };
            trial(name, tools, move || debug(&case, flags, tempfile::tempdir().unwrap().path()))
        })
    };
    Case::all_in("tests/debugger").into_iter().flat_map(of_case).collect()
}

fn debug(case: &Case, flags: &[&str], work: &Path) {
    let (compiled, program) =
        (work.join(if flags[0] == "-S" { "program.s" } else { "program.o" }), work.join("program"));
    case.compile(&[&["-g"], flags].concat()).arg("-o").arg(&compiled).succeed();
    miniclang().arg(&compiled).arg("-o").arg(&program).succeed();
    // `ld` merges the ends of LLVM's strings, which the verifier then takes for a fault.
    let verified = if flags.contains(&"--backend=llvm") { &compiled } else { &program };
    Command::new(VERIFIER).arg("--verify").arg(verified).succeed();

    let session = session(&case.text());
    let mut gdb = Command::new("gdb");
    gdb.args(["--batch", "--nx"]).arg(program).env_remove("DEBUGINFOD_URLS");
    for (command, _) in &session {
        gdb.args(["-ex", command, "-ex", &format!("echo {SEPARATOR}")]);
    }
    let outcome = gdb.outcome();
    let (printed, errors) = (text(&outcome.stdout), text(&outcome.stderr));
    assert_eq!(printed.matches(SEPARATOR).count(), session.len(), "{printed}{errors}");
    for ((command, expected), mut answer) in session.iter().zip(printed.split(SEPARATOR)) {
        for part in expected {
            let Some((_, rest)) = answer.split_once(part) else {
                panic!("'{command}' lacks '{part}':\n{printed}{errors}")
            };
            answer = rest;
        }
    }
}

fn session(source: &str) -> Vec<(String, Vec<String>)> {
    let line_of = |name: &str| source.lines().position(|line| line.ends_with(&format!("// {name}"))).unwrap() + 1;
    let mut session: Vec<(String, Vec<String>)> = Vec::new();
    for line in source.lines() {
        if let Some(command) = line.strip_prefix("// gdb: ") {
            let command =
                command.split_once('$').map_or(command.into(), |(start, name)| format!("{start}{}", line_of(name)));
            session.push((command, Vec::new()));
        } else if let Some(expected) = line.strip_prefix("//> ") {
            session.last_mut().unwrap().1.push(expected.into());
        }
    }
    session
}
