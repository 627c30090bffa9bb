//! Where output goes. A file is written under another name and renamed when it is whole, so a failure leaves the
//! old one as it was, and no reader sees half of the new one.

use std::borrow::Borrow;
use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use tempfile::{TempDir, TempPath};

use super::error::{Context, Error, Result};
use super::interrupt;

const TEMPORARY_PREFIX: &str = ".miniclang-";

/// Files, known by device and inode.
#[derive(Clone, Debug)]
pub struct FileSet(FxHashSet<(u64, u64)>);

impl FileSet {
    pub fn new<'a>(paths: impl Iterator<Item = &'a Path>) -> Self {
        FileSet(paths.filter_map(identity).collect())
    }
}

fn identity(path: &Path) -> Option<(u64, u64)> {
    fs::metadata(path).ok().map(|found| (found.dev(), found.ino()))
}

#[derive(Clone, Debug)]
pub enum Destination {
    StandardOutput,
    /// A regular file, or a name that is still free.
    File(PathBuf),
    /// A device or a pipe, such as `/dev/null`, which a rename would destroy.
    Device(PathBuf),
}

impl Destination {
    /// What a name on the command line means. A symbolic link stands for the file that it leads to.
    pub fn named(path: &Path) -> Destination {
        if path.as_os_str() == "-" {
            return Destination::StandardOutput;
        }
        match fs::symlink_metadata(path) {
            // `/dev/stdout` may lead to a regular file, but one that the caller has open.
            Ok(found) if found.is_symlink() && !path.starts_with("/dev") && !path.starts_with("/proc") => {
                fs::canonicalize(path).map_or_else(|_| Destination::File(path.into()), |real| Destination::named(&real))
            }
            Ok(found) if !found.is_file() => Destination::Device(path.into()),
            _ => Destination::File(path.into()),
        }
    }

    pub fn path(&self) -> &Path {
        match self {
            Destination::StandardOutput => Path::new("<stdout>"),
            Destination::File(path) | Destination::Device(path) => path,
        }
    }

    /// Fails if writing here would replace one of the files that `inputs` gives, under whatever name. They are asked
    /// for only if there is something to replace.
    pub fn refuse_to_replace<S: Borrow<FileSet>>(&self, inputs: impl FnOnce() -> S) -> Result<()> {
        match self {
            Destination::File(path) if identity(path).is_some_and(|own| inputs().borrow().0.contains(&own)) => {
                Err(Error::OutputIsInput(path.clone()))
            }
            _ => Ok(()),
        }
    }

    /// Starts a new version of the output.
    pub fn open(&self) -> Result<Draft<'_>> {
        let opened = match self {
            // Not `Stdout` itself, which would search every block for line breaks.
            Destination::StandardOutput => io::stdout().as_fd().try_clone_to_owned().map(|fd| (fd.into(), None)),
            Destination::Device(path) => File::options().append(true).open(path).map(|file| (file, None)),
            Destination::File(path) => temporary_file_beside(path).map(|(file, name)| (file, Some(name))),
        };
        let (file, temporary) = opened.context("write", self.path())?;
        Ok(Draft { destination: self, file, temporary })
    }

    pub fn write_with(&self, write: impl FnOnce(&mut File) -> io::Result<()>) -> Result<()> {
        let mut draft = self.open()?;
        write(&mut draft.file).context("write", self.path())?;
        draft.publish()
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        self.write_with(|file| file.write_all(bytes))
    }

    /// Has a tool `make` the output at the path that it is given. That path ends as the real one does, because a
    /// linker may record the name.
    pub fn make_with(&self, make: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
        let directory = match self {
            Destination::File(path) => temporary_directory_in(parent(path)).context("write", path)?,
            Destination::StandardOutput | Destination::Device(_) => scratch_directory()?,
        };
        let made = directory.path().join(self.path().file_name().unwrap_or("output".as_ref()));
        make(&made)?;
        match self {
            // A tool that was only asked for its version makes nothing.
            _ if !made.exists() => Ok(()),
            Destination::File(path) => fs::rename(&made, path).context("write", path),
            _ => self.write_with(|file| file.write_all(&fs::read(&made)?)),
        }
    }
}

/// Output that is being written. If it is dropped unpublished, a file keeps its old contents.
pub struct Draft<'a> {
    destination: &'a Destination,
    pub file: File,
    temporary: Option<TempPath>,
}

impl Draft<'_> {
    pub fn publish(self) -> Result<()> {
        let path = self.destination.path();
        match self.temporary {
            // Dropping `name` deletes the old version, which has taken it.
            Some(name) if !exchange(&name, path) => name.persist(path).map_err(io::Error::from).context("write", path),
            _ => Ok(()),
        }
    }
}

/// Swaps two files atomically, if both exist and the file system can. Renaming over the old file would do as well,
/// but ext4 then starts to write the new one to disk before it returns, which takes a millisecond for every 5 MB.
#[cfg(target_os = "linux")]
fn exchange(one: &Path, other: &Path) -> bool {
    use rustix::fs::{CWD, RenameFlags, renameat_with};
    renameat_with(CWD, one, CWD, other, RenameFlags::EXCHANGE).is_ok()
}

#[cfg(not(target_os = "linux"))]
fn exchange(_: &Path, _: &Path) -> bool {
    false
}

/// A private directory for intermediate files, which is removed when it is dropped.
pub fn scratch_directory() -> Result<TempDir> {
    let place = std::env::temp_dir();
    temporary_directory_in(&place).context("make a temporary directory in", place)
}

fn temporary_directory_in(place: &Path) -> io::Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(TEMPORARY_PREFIX).permissions(Permissions::from_mode(0o700));
    let directory = builder.tempdir_in(place).map_err(without_temporary_name)?;
    interrupt::remove_on_signal(directory.path());
    Ok(directory)
}

fn temporary_file_beside(path: &Path) -> io::Result<(File, TempPath)> {
    let mut builder = tempfile::Builder::new();
    // The user's umask takes away from these permissions, as for any new file.
    builder.prefix(TEMPORARY_PREFIX).permissions(Permissions::from_mode(0o666));
    Ok(builder.tempfile_in(parent(path)).map_err(without_temporary_name)?.into_parts())
}

fn without_temporary_name(error: io::Error) -> io::Error {
    match error.kind() {
        io::ErrorKind::NotFound => io::Error::from_raw_os_error(libc::ENOENT),
        kind => kind.into(),
    }
}

fn parent(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
