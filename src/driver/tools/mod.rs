//! The other programs that a build may need. Each is started directly, never through a shell.

pub mod assembler;
pub mod clang;
pub mod libraries;
pub mod linker;

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::error::{Context, Error, Result};
use super::options::Options;
use super::output::Destination;
use crate::target::Target;

/// The directories of `PATH`, and then the system's own, in case a build has emptied it.
pub fn program_directories() -> Vec<PathBuf> {
    let mut directories = path_directories();
    directories.push("/usr/bin".into());
    directories
}

fn path_directories() -> Vec<PathBuf> {
    std::env::var_os("PATH").map_or_else(Vec::new, |list| std::env::split_paths(&list).collect())
}

fn is_executable(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| found.is_file() && found.permissions().mode() & 0o111 != 0)
}

/// Finds one of the GNU binary utilities, whose name has a prefix if it is for another machine.
pub fn find_binutil(name: &OsStr, target: Target) -> Result<PathBuf> {
    let is_foreign = Target::host() != Some(target);
    let prefix = if is_foreign { format!("{}-", target.multiarch()) } else { String::new() };
    let name: std::ffi::OsString = [prefix.as_ref(), name].into_iter().collect();
    let mut candidates = program_directories().into_iter().map(|directory| directory.join(&name));
    candidates.find(|path| is_executable(path)).ok_or_else(|| {
        let package = if is_foreign { format!("binutils-{}", target.multiarch()) } else { "binutils".into() };
        let advice = format!("install it, as with 'apt install {}'", package.replace('_', "-"));
        Error::MissingTool { name: name.to_string_lossy().into(), advice }
    })
}

/// Runs `command`, to which `-o` is added so that it makes `destination`. `role` names the tool in messages.
fn make(role: &'static str, mut command: Command, destination: &Destination, options: &Options) -> Result<()> {
    if options.dry_run {
        show(command.arg("-o").arg(destination.path()));
        return Ok(());
    }
    destination.make_with(|path| {
        command.arg("-o").arg(path);
        if options.verbose {
            show(&command);
        }
        let status = command.status().context("run", command.get_program())?;
        if status.success() { Ok(()) } else { Err(Error::ToolFailed { role, status }) }
    })
}

/// Prints a command so that a shell would read it back as the same words. CMake parses this line.
pub fn show(command: &Command) {
    let mut line = Vec::new();
    for word in std::iter::once(command.get_program()).chain(command.get_args()).map(OsStr::as_bytes) {
        line.push(b' ');
        if !word.is_empty() && word.iter().all(|byte| byte.is_ascii_alphanumeric() || b"-_=+/.,:".contains(byte)) {
            line.extend(word);
        } else {
            line.extend(shlex::bytes::try_quote(word).unwrap_or_default().iter());
        }
    }
    line.push(b'\n');
    super::messages::print(&line);
}

/// A path as an argument that a tool cannot take for a flag or a response file.
pub fn as_operand(path: &Path) -> PathBuf {
    match path.as_os_str().as_bytes() {
        [b'-' | b'@', ..] => Path::new(".").join(path),
        _ => path.into(),
    }
}
