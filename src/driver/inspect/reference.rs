//! The IR to compare with: saved in a file, or made by clang while we go on with our own work.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use crate::driver::error::{Context, Error, Result};
use crate::driver::options::{Language, Options};
use crate::driver::tools::{self, clang};
use crate::explore::page::Reference;
use crate::source::SourceMap;

pub enum Pending {
    Saved(Reference),
    Running { name: String, clang: Child, ir: File },
}

pub fn start(input: &Path, language: Language, sources: &SourceMap, options: &Options) -> Result<Pending> {
    if let Some(path) = &options.comparison_file {
        let text = String::from_utf8_lossy(&std::fs::read(path).context("read", path)?).into_owned();
        return Ok(Pending::Saved(Reference { name: path.display().to_string(), text }));
    }
    let program = clang::find()?;
    let mut command = Command::new(&program);
    command.args(["-S", "-emit-llvm", "-w", "-Qunused-arguments", "-fno-discard-value-names", "-o", "-"]);
    command.args(&options.ir_flags).args(["-x", if language == Language::PreprocessedC { "cpp-output" } else { "c" }]);
    if input.as_os_str() != "-" && input.is_file() {
        command.arg(tools::as_operand(input)).stdin(Stdio::null());
    } else {
        // We have drained the pipe, so clang gets a copy.
        command.arg("-").stdin(file_holding(sources.text(sources.main_file())).context("copy", input)?);
    }
    if options.verbose {
        tools::show(&command);
    }
    let ir = tempfile::tempfile().context("make a temporary file in", std::env::temp_dir())?;
    let clang =
        ir.try_clone().and_then(|ir| command.stdout(ir).stderr(Stdio::piped()).spawn()).context("run", &program)?;
    Ok(Pending::Running { name: program.file_name().unwrap_or_default().to_string_lossy().into(), clang, ir })
}

impl Pending {
    pub fn finish(self) -> Result<Reference> {
        let (name, clang, mut ir) = match self {
            Pending::Saved(reference) => return Ok(reference),
            Pending::Running { name, clang, ir } => (name, clang, ir),
        };
        let output = clang.wait_with_output().context("run", &name)?;
        if !output.status.success() {
            return Err(Error::ClangRefused { name, messages: String::from_utf8_lossy(&output.stderr).trim().into() });
        }
        let mut text = Vec::new();
        ir.rewind().and_then(|()| ir.read_to_end(&mut text)).context("read the output of", &name)?;
        Ok(Reference { name, text: String::from_utf8_lossy(&text).into_owned() })
    }
}

fn file_holding(text: &[u8]) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(text)?;
    file.rewind()?;
    Ok(file)
}
