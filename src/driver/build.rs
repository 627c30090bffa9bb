//! One command's work: a job for each source, in parallel, and then the link.

use std::os::fd::AsRawFd;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::error::{Context, Error, Result};
use super::job::Job;
use super::messages::Messages;
use super::options::{Input, Language, Options, Phase};
use super::output::{self, Destination};
use super::pipeline::{self, Source};
use super::tools::linker::{self, Linker};
use crate::ir::parallel;

pub fn build(options: &Options) -> Result<()> {
    if options.inputs.is_empty() {
        return Err(Error::NoInput);
    }
    for input in &options.inputs {
        if let Input::LinkerFile(path) = input {
            path.metadata().context("read", path)?;
        }
    }
    match options.last_phase {
        Phase::Link if options.run => run(options),
        Phase::Link => {
            let destination = Destination::named(options.output.as_deref().unwrap_or(Path::new("a.out")));
            destination.refuse_to_replace(|| options.input_set())?;
            compile_and_link(options, &destination)
        }
        _ => compile_only(options),
    }
}

fn compile_only(options: &Options) -> Result<()> {
    let mut messages = Messages::new(options);
    for input in &options.inputs {
        match input {
            Input::LinkerFile(path) => messages.warning(&format!("{}: linker input unused", path.display())),
            Input::Source(path, language) if !Job::has_work(*language, options) => {
                messages.warning(&format!("{}: assembler input unused", path.display()));
            }
            Input::Source(..) | Input::LinkerArgument(_) => {}
        }
    }
    messages.print();
    let sources = options.sources().filter(|&(_, language)| Job::has_work(language, options));
    run_jobs(sources.map(|(path, language)| Job::new(path, language, options)).collect(), options)
}

fn compile_and_link(options: &Options, destination: &Destination) -> Result<()> {
    let scratch = output::scratch_directory()?;
    let object_for = |(position, (path, language)): (usize, (_, Language))| {
        Job::for_linking(path, language, scratch.path(), position, options)
    };
    let jobs: Vec<Job> = options.sources().enumerate().map(object_for).collect();
    let mut objects: Vec<PathBuf> = jobs.iter().map(|job| job.destination.path().into()).collect();
    run_jobs(jobs, options)?;
    let linker = Linker::new(options);
    if linker.lacks_crtbegin() {
        objects.push(compile_crtbegin(scratch.path(), options)?);
    }
    linker.link(&objects, destination)
}

/// Compiles our stand-in for GCC's start-up object, without the flags that the user meant for the program.
fn compile_crtbegin(directory: &Path, user_options: &Options) -> Result<PathBuf> {
    let mut options = user_options.for_own_code();
    options.settle()?;
    let path = Path::new("crtbegin.c");
    let job = Job::for_linking(path, Language::C, directory, user_options.inputs.len(), &options);
    job.compile(Source::new(path, linker::CRTBEGIN_SOURCE.into(), Language::C), &mut Messages::new(&options))?;
    Ok(job.destination.path().into())
}

/// Runs every job, even after one has failed, and gives the gravest failure.
fn run_jobs(jobs: Vec<Job>, options: &Options) -> Result<()> {
    // Jobs that print take turns, or their text would be shuffled.
    let is_printing = options.verbose || options.dry_run || jobs.iter().any(Job::writes_to_a_stream);
    let threads = if is_printing || jobs.len() < 2 { 1 } else { jobs.len().min(parallel::cores()) };
    let work = |(): &mut (), job: Job| {
        let mut messages = Messages::new(options);
        let failure = job.run(&mut messages).err();
        failure.iter().for_each(|error| messages.error(error));
        (messages, failure.map_or(0, |error| error.exit_status()))
    };
    let mut gravest = 0;
    let collect = |(messages, status): (Messages, u8)| {
        messages.print();
        gravest = gravest.max(status);
    };
    parallel::map_on_threads(threads, pipeline::STACK_BYTES, jobs, || (), work, collect);
    if gravest == 0 { Ok(()) } else { Err(Error::Reported(gravest)) }
}

/// Builds the program and becomes it, so that it has our input, our signals and our exit status.
fn run(options: &Options) -> Result<()> {
    let scratch = output::scratch_directory()?;
    let path = scratch.path().join("program");
    compile_and_link(options, &Destination::File(path.clone()))?;
    if options.dry_run {
        return Ok(());
    }
    // An open file outlives its name, so nothing is left to clean up however the program ends.
    let program = std::fs::File::open(&path).context("read", &path)?;
    drop(scratch);
    let name = options.input_files().next().unwrap_or(Path::new("a.out")).with_extension("");
    let mut command = Command::new(format!("/proc/self/fd/{}", program.as_raw_fd()));
    Err(command.arg0(&name).args(&options.program_arguments).exec()).context("run", name)
}
