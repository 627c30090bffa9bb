//! How long each compiler takes, through each interface.

use std::path::{Path, PathBuf};

use crate::measure::{self, Cost, Script};
use crate::subjects::{self, Subject};
use crate::{Bench, Compiler};

#[derive(Clone, Copy)]
enum Interface {
    /// A process for each file, with these flags.
    FileByFile(&'static str),
    OneCall,
    Make,
    Link,
    Run,
}

/// Each with its name, and the peers that do not have it. tcc accepts `-O1` and `-fsyntax-only`, but ignores them.
const INTERFACES: [(&str, Interface, &[&str]); 12] = [
    ("-E", Interface::FileByFile("-E"), &[]),
    ("-fsyntax-only", Interface::FileByFile("-fsyntax-only"), &["tcc"]),
    ("-S -emit-llvm", Interface::FileByFile("-S -emit-llvm"), &["gcc", "tcc"]),
    ("-S", Interface::FileByFile("-S"), &["tcc"]),
    ("-c", Interface::FileByFile("-c"), &[]),
    ("-c -g", Interface::FileByFile("-c -g"), &[]),
    ("-c -Wall -Wextra", Interface::FileByFile("-c -Wall -Wextra"), &[]),
    ("-c -O1", Interface::FileByFile("-c -O1"), &["tcc"]),
    ("-c, in one call", Interface::OneCall, &[]),
    ("make -j2", Interface::Make, &[]),
    ("link", Interface::Link, &[]),
    ("--run", Interface::Run, &[]),
];

pub fn report(bench: &Bench) {
    let names: Vec<_> = bench.compilers.iter().map(|compiler| compiler.name).collect();
    println!(
        "\n## Compile speed\n\nWall ms / CPU ms / peak MiB, and a peer's wall time as a multiple of miniclang's.\n"
    );
    println!("| compile | {} |\n|---|{}", names.join(" | "), "---:|".repeat(names.len()));
    for subject in subjects::all(bench.work.path()) {
        for (name, interface, lacking) in INTERFACES {
            let row = format!("{} `{name}`", subject.name);
            if !bench.wants(&format!("compile {row}")) {
                continue;
            }
            let script = |compiler: &Compiler| script(interface, &subject, compiler, bench.work.path());
            let offers = |compiler: &&Compiler| !lacking.contains(&compiler.name);
            let scripts: Vec<_> = bench.compilers.iter().map(|it| Some(it).filter(offers).and_then(script)).collect();
            if scripts[0].is_some() {
                let costs = measure::in_turns(&scripts, bench.work.path());
                let cells =
                    (0..costs.len()).map(|at| cell(scripts[at].is_some(), costs[at], costs[0].filter(|_| at > 0)));
                println!("| {row} | {} |", cells.collect::<Vec<_>>().join(" | "));
            }
        }
    }
}

fn cell(was_run: bool, cost: Option<Cost>, own: Option<Cost>) -> String {
    let Some(cost) = cost else { return if was_run { "fails" } else { "" }.into() };
    let ratio = own.map(|own| format!(" **{:.2}x**", cost.wall.div_duration_f64(own.wall))).unwrap_or_default();
    let (wall, cpu) = (cost.wall.as_secs_f64() * 1e3, cost.cpu.as_secs_f64() * 1e3);
    format!("{wall:.1} / {cpu:.1} / {:.0}{ratio}", cost.peak_mib)
}

/// The commands by which `compiler` does the work, or `None` if the interface makes no sense for the subject.
fn script(interface: Interface, subject: &Subject, compiler: &Compiler, directory: &Path) -> Option<Script> {
    let command = |flags: &str, files: &[PathBuf], last: &str| -> Vec<String> {
        let words = |text: &str| text.split_whitespace().map(String::from).collect::<Vec<_>>();
        let files = files.iter().map(|file| file.display().to_string()).collect();
        [vec![compiler.program.clone()], subject.flags.clone(), words(flags), files, words(last)].concat()
    };
    let is_several = subject.sources.len() > 1;
    match interface {
        Interface::FileByFile(flags) => {
            Some(subject.sources.chunks(1).map(|file| command(flags, file, "-o output")).collect())
        }
        Interface::OneCall => is_several.then(|| vec![command("-c", &subject.sources, "")]),
        Interface::Make => is_several.then(|| vec![make(subject, compiler, directory)]),
        Interface::Link => {
            let libraries = if subject.is_trivial { "" } else { "-lm" };
            Some(vec![command("-o program", subject.program.as_ref()?, libraries)])
        }
        Interface::Run => subject.is_trivial.then(|| match compiler.name {
            "miniclang" => vec![command("--run", &subject.sources, "")],
            "tcc" => vec![command("-run", &subject.sources, "")],
            _ => {
                vec![command("-o program", &subject.sources, ""), vec![directory.join("program").display().to_string()]]
            }
        }),
    }
}

/// Make's built-in rule compiles each file, so no Makefile is needed.
fn make(subject: &Subject, compiler: &Compiler, directory: &Path) -> Vec<String> {
    let folder = subject.sources[0].parent().unwrap_or(directory).display();
    let settings =
        [format!("CC={}", compiler.program), format!("CFLAGS={}", subject.flags.join(" ")), format!("VPATH={folder}")];
    let objects = subject.sources.iter().filter_map(|source| Some(format!("{}.o", source.file_stem()?.display())));
    ["make", "-j2", "-B", "-f", "/dev/null"].map(String::from).into_iter().chain(settings).chain(objects).collect()
}
