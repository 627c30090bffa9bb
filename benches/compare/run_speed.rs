//! How fast the code that each compiler makes runs.

use std::path::Path;
use std::process::Command;

use crate::Bench;
use crate::corpus::{LIBRARIES, Library};
use crate::measure;

/// Makes each workload last about half a second when it is well optimised.
const SCALE: u32 = 10;

const WORKLOADS: [&str; 3] = ["lua", "bzip2", "sqlite"];

/// Stands for a second step, in which LLVM generates code from our IR and runs none of its own passes.
const TO_LLVM: &str = "-O1 -S -emit-llvm";

/// A compiler and its flags. The others are measured against the first.
const BUILDS: [(&str, &str); 7] = [
    ("clang", "-O2"),
    ("miniclang", "-O1"),
    ("miniclang", TO_LLVM),
    ("miniclang", "-O0"),
    ("clang", "-O0"),
    ("gcc", "-O2"),
    ("tcc", ""),
];

pub fn report(bench: &Bench) {
    let is_wanted =
        |library: &&Library| WORKLOADS.contains(&library.name) && bench.wants(&format!("workload {}", library.name));
    let libraries: Vec<&Library> = LIBRARIES.iter().filter(is_wanted).collect();
    if libraries.is_empty() {
        return;
    }
    let heading = BUILDS.map(|(compiler, flags)| format!("{compiler} {flags}")).join(" | ");
    println!("\n## Run speed\n\nSpeed as a fraction of the first column's.\n");
    println!("| workload | {heading} |\n|---|{}", "---:|".repeat(BUILDS.len()));
    let mut products = vec![Some(1.0); BUILDS.len()];
    for library in &libraries {
        let speeds = speeds(bench, library);
        print_row(library.name, &speeds);
        products = products.iter().zip(speeds).map(|(&product, speed)| Some(product? * speed?)).collect();
    }
    let root = |product: f64| product.powf(1.0 / libraries.len() as f64);
    print_row("geometric mean", &products.into_iter().map(|product| product.map(root)).collect::<Vec<_>>());
}

fn print_row(name: &str, speeds: &[Option<f64>]) {
    let cells: Vec<_> =
        speeds.iter().map(|speed| speed.map_or("fails".into(), |speed| format!("{speed:.2}"))).collect();
    println!("| {name} | {} |", cells.join(" | "));
}

fn speeds(bench: &Bench, library: &Library) -> Vec<Option<f64>> {
    let script = |(position, (compiler, flags)): (usize, (&str, &str))| {
        let directory = bench.work.path().join(format!("{}-{position}", library.name));
        let program = build(bench, library, compiler, flags, &directory).map(|()| directory.join("a.out"))?;
        let printed = Command::new(&program).args(library.workload_arguments(1)).output().ok()?.stdout;
        let words = [vec![program], library.workload_arguments(SCALE)].concat();
        let is_right = printed == std::fs::read(library.own_file("out")).ok()?;
        is_right.then(|| vec![words.iter().map(|word| word.display().to_string()).collect()])
    };
    let scripts: Vec<_> = BUILDS.into_iter().enumerate().map(script).collect();
    let costs = measure::in_turns(&scripts, bench.work.path());
    costs.iter().map(|cost| Some(costs[0]?.cpu.div_duration_f64(cost.as_ref()?.cpu))).collect()
}

fn build(bench: &Bench, library: &Library, compiler: &str, flags: &str, directory: &Path) -> Option<()> {
    let command = |name: &str, flags: &str| {
        let mut command = Command::new(&bench.compilers.iter().find(|it| it.name == name)?.program);
        command.current_dir(directory).arg("-w").args(flags.split_whitespace());
        Some(command)
    };
    let finish = |command: &mut Command| command.arg("-lm").status().ok()?.success().then_some(());
    std::fs::create_dir(directory).ok()?;
    finish(command(compiler, flags)?.args(library.flags()).args(library.workload_sources()))?;
    if flags != TO_LLVM {
        return Some(());
    }
    let modules: Vec<_> = directory.read_dir().ok()?.flatten().map(|entry| entry.path()).collect();
    finish(command("clang", "-O2 -Xclang -disable-llvm-passes")?.args(modules))
}
