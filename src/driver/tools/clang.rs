//! An installed clang, which `--backend=llvm` uses as a code generator and `--compare` as the reference.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::driver::error::{Error, Result};
use crate::driver::options::{Options, Phase};
use crate::driver::output::Destination;
use crate::ir::Relocation;

/// The first that reads opaque pointers by default.
const OLDEST_VERSION: u32 = 15;

/// Finds the newest clang on `PATH`, under the name `clang` or `clang-N`.
pub fn find() -> Result<PathBuf> {
    let directories = super::path_directories();
    let entries = directories.iter().filter_map(|directory| directory.read_dir().ok()).flatten().flatten();
    let versioned = entries.filter_map(|entry| Some((version_in_name(&entry.file_name())?, entry.path())));
    let plain = directories.iter().map(|directory| directory.join("clang")).find(|path| super::is_executable(path));
    let candidates = plain.and_then(|path| Some((version_of(&path)?, path))).into_iter().chain(versioned);
    let usable = candidates.filter(|(version, path)| *version >= OLDEST_VERSION && super::is_executable(path));
    // Of equals, the first on `PATH`.
    usable.min_by_key(|(version, _)| std::cmp::Reverse(*version)).map(|(_, path)| path).ok_or_else(|| {
        let advice = format!("put clang {OLDEST_VERSION} or later on PATH, as with 'apt install clang-19'");
        Error::MissingTool { name: "clang".into(), advice }
    })
}

fn version_in_name(name: &std::ffi::OsStr) -> Option<u32> {
    name.to_str()?.strip_prefix("clang-")?.parse().ok()
}

/// Asks for the major version, unless the program is this one under another name.
fn version_of(clang: &Path) -> Option<u32> {
    let banner = String::from_utf8(Command::new(clang).arg("--version").output().ok()?.stdout).ok()?;
    let (vendor, version) = banner.split_once("clang version ")?;
    version.split('.').next()?.parse().ok().filter(|_| !vendor.starts_with("miniclang"))
}

/// Optimises the LLVM IR in the file `ir`, and makes of it what the command line asks for.
pub fn generate_code(ir: &Path, destination: &Destination, options: &Options) -> Result<()> {
    let mut command = Command::new(find()?);
    command.arg(format!("--target={}", options.target().triple())).arg(format!("-O{}", options.optimization));
    command.arg(if options.last_phase == Phase::Compile { "-S" } else { "-c" });
    command.arg(match options.code.relocation {
        Relocation::Static => "-fno-pic",
        Relocation::Pie => "-fPIE",
        Relocation::Pic => "-fPIC",
    });
    command.args(options.emit_llvm.then_some("-emit-llvm"));
    command.args(options.function_sections.then_some("-ffunction-sections"));
    command.args(options.data_sections.then_some("-fdata-sections"));
    command.args(["-Wno-override-module", "-Qunused-arguments", "-x", "ir"]).arg(super::as_operand(ir));
    super::make("clang", command, destination, options)
}
