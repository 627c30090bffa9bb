//! Links the `miniclang` command statically and at a fixed address. Loading shared libraries and relocating the
//! program would take a quarter of the time of compiling a small file.
//!
//! `-C target-feature=+crt-static` would do, but cargo can give it only to every crate at once, and procedural macros
//! cannot be built with it. So each shared library that rustc asks for is answered by a script that names the archive.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

/// What the standard library links on GNU/Linux, and the archive that holds the same code.
const LIBRARIES: [(&str, &str); 7] =
    [("c", "c"), ("dl", "dl"), ("gcc_s", "gcc_eh"), ("m", "m"), ("pthread", "pthread"), ("rt", "rt"), ("util", "util")];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let setting = |name: &str| env::var(name).unwrap_or_default();
    let is_native = setting("TARGET") == setting("HOST") && setting("TARGET").ends_with("-linux-gnu");
    if !cfg!(feature = "static") || !is_native || setting("CARGO_CFG_TARGET_FEATURE").contains("crt-static") {
        return Ok(());
    }
    let directory = PathBuf::from(setting("OUT_DIR"));
    for (shared, archive) in LIBRARIES {
        let script = format!("GROUP(-l:lib{archive}.a -l:libgcc_eh.a -l:libgcc.a -l:libc.a)");
        fs::write(directory.join(format!("lib{shared}.so")), script)?;
    }
    let arguments = [format!("-L{}", directory.display()), "-static".into(), "-no-pie".into()];
    // Not every system has the archives.
    if links_and_runs(&setting("RUSTC"), &arguments, &directory)? {
        arguments.iter().for_each(|argument| println!("cargo::rustc-link-arg-bins={argument}"));
    }
    Ok(())
}

/// Tries the linker's arguments on a program that needs threads and unwinding.
fn links_and_runs(rustc: &str, arguments: &[String], directory: &Path) -> io::Result<bool> {
    let (source, program) = (directory.join("probe.rs"), directory.join("probe"));
    fs::write(&source, "fn main() { assert!(std::thread::spawn(|| panic!()).join().is_err()) }")?;
    let mut compile = Command::new(rustc);
    compile.arg(&source).arg("-o").arg(&program);
    compile.args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")));
    compile.args(env::var("CARGO_ENCODED_RUSTFLAGS").unwrap_or_default().split_terminator('\x1f'));
    compile.args(arguments.iter().map(|argument| format!("-Clink-arg={argument}")));
    let succeeds = |command: &mut Command| command.output().is_ok_and(|output| output.status.success());
    Ok(succeeds(&mut compile) && succeeds(&mut Command::new(&program)))
}
