//! Finding headers (C11 6.10.2). The file system is asked about each path at most once.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::{self, ErrorKind, Read};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{File, Files, builtin_headers};
use crate::preprocessor::Options;
use crate::source::{Span, Text};

/// The operand of `#include`.
#[derive(Debug)]
pub struct HeaderName {
    pub path: PathBuf,
    pub is_angled: bool,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Found {
    pub(super) file: usize,
    pub(super) path: Arc<Path>,
    pub(super) is_system: bool,
    /// The position of the directory at which `#include_next` goes on.
    next_directory: Option<usize>,
}

/// What makes two paths the same file: its device and inode.
type Identity = (u64, u64);

#[derive(Debug)]
struct Directory {
    /// `None` for the headers that are built into the compiler.
    path: Option<PathBuf>,
    is_system: bool,
    /// The subdirectories that have been asked about, and whether each exists.
    subdirectories: FxHashMap<Box<[u8]>, bool>,
}

impl Directory {
    fn new(path: Option<PathBuf>, is_system: bool) -> Self {
        Directory { path, is_system, subdirectories: FxHashMap::default() }
    }

    /// Whether `name` starts with a subdirectory that is not here. One question then answers for all of `bits/*.h`.
    fn lacks_subdirectory_of(&mut self, name: &Path) -> bool {
        let name = name.as_os_str().as_bytes();
        let (Some(path), Some(slash)) = (&self.path, name.iter().position(|&byte| byte == b'/')) else { return false };
        if let Some(exists) = self.subdirectories.get(&name[..=slash]) {
            return !exists;
        }
        let exists = path.join(OsStr::from_bytes(&name[..=slash])).try_exists().unwrap_or(true);
        self.subdirectories.insert(name[..=slash].into(), exists);
        !exists
    }
}

#[derive(Debug)]
pub struct Search {
    directories: Vec<Directory>,
    /// Those before this position serve `#include "..."` only.
    first_angled: usize,
    pub(super) files: Vec<File>,
    by_path: FxHashMap<OsString, Option<(usize, Arc<Path>)>>,
    by_identity: FxHashMap<Identity, usize>,
    /// Each path, and whether it is a system header.
    pub(super) dependencies: IndexMap<OsString, bool, FxBuildHasher>,
}

/// The directories searched for `#include "..."` only, and those searched for both forms.
pub fn search_directories(options: &Options) -> (Vec<PathBuf>, Vec<PathBuf>) {
    let (mut quote, first_angled) = directories(options);
    let angled = quote.split_off(first_angled);
    let paths = |directories: Vec<Directory>| directories.into_iter().filter_map(|directory| directory.path).collect();
    (paths(quote), paths(angled))
}

/// The directories that exist, and where the angled ones start. As in GCC, each is searched once, and one that is
/// both given with `-I` and a system directory keeps its place among the latter.
fn directories(options: &Options) -> (Vec<Directory>, usize) {
    let search = &options.search;
    let mut seen = Vec::new();
    let existing = |paths: &[PathBuf], is_system: bool, seen: &mut Vec<Identity>| {
        let mut directories = Vec::new();
        for path in paths {
            let metadata = path.metadata().ok().filter(fs::Metadata::is_dir);
            if let Some(identity) = metadata.as_ref().map(identity).filter(|identity| !seen.contains(identity)) {
                seen.push(identity);
                directories.push(Directory::new(Some(path.clone()), is_system));
            }
        }
        directories
    };
    let mut system = existing(&search.system, true, &mut seen);
    system.extend((!search.no_builtin_headers).then(|| Directory::new(None, true)));
    if !search.no_standard_directories {
        let standard = options.dialect.target.system_include_directories(search.sysroot.as_deref());
        system.extend(existing(&standard, true, &mut seen));
    }
    system.extend(existing(&search.after, true, &mut seen));
    let mut all = existing(&search.quote, false, &mut Vec::new());
    let first_angled = all.len();
    all.extend(existing(&search.user, false, &mut seen).into_iter().chain(system));
    (all, first_angled)
}

fn identity(metadata: &fs::Metadata) -> Identity {
    (metadata.dev(), metadata.ino())
}

/// A header that exists, and why it cannot be read.
type Unreadable = (PathBuf, io::Error);

impl Search {
    pub fn new(main: &Path, options: &Options) -> Self {
        let (directories, first_angled) = directories(options);
        let (files, by_path, by_identity, dependencies) = Default::default();
        let mut search = Search { directories, first_angled, files, by_path, by_identity, dependencies };
        search.depend_on(main, false);
        search
    }

    fn depend_on(&mut self, path: &Path, is_system: bool) {
        let mut path = path.as_os_str().as_bytes();
        while let Some(rest) = path.strip_prefix(b"./") {
            path = &rest[rest.iter().take_while(|&&byte| byte == b'/').count()..];
        }
        if !self.dependencies.contains_key(OsStr::from_bytes(path)) {
            self.dependencies.insert(OsStr::from_bytes(path).into(), is_system);
        }
    }

    /// The file at `path`, which `read` supplies if it has not been asked for before.
    fn remembered(
        &mut self,
        path: PathBuf,
        read: impl FnOnce(&mut Self, &Path) -> io::Result<Option<usize>>,
    ) -> Result<Option<(usize, Arc<Path>)>, Unreadable> {
        if let Some(known) = self.by_path.get(path.as_os_str()) {
            return Ok(known.clone());
        }
        let found = read(self, &path).map_err(|error| (path.clone(), error))?.map(|file| (file, path.as_path().into()));
        self.by_path.insert(path.into(), found.clone());
        Ok(found)
    }

    fn read_from_disk(&mut self, path: &Path) -> io::Result<Option<usize>> {
        let handle = match fs::File::open(path) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => return Ok(None),
            handle => handle?,
        };
        let metadata = handle.metadata()?;
        if metadata.is_dir() {
            return Ok(None);
        }
        if let Some(&file) = self.by_identity.get(&identity(&metadata)) {
            return Ok(Some(file));
        }
        self.by_identity.insert(identity(&metadata), self.files.len());
        Ok(Some(self.add(Text::read(handle, metadata.len())?)))
    }

    fn add(&mut self, text: Text) -> usize {
        self.files.push(File { text: Arc::new(text), guard: None, was_entered: false, is_once_only: false });
        self.files.len() - 1
    }
}

impl Files {
    /// The directory of the current file, which is searched first for a name in quotes.
    fn own_directory(&self, name: &HeaderName) -> Option<&Path> {
        let directory = self.current.path.parent().filter(|parent| !parent.as_os_str().is_empty());
        (!name.is_angled || name.path.is_absolute()).then(|| directory.unwrap_or(Path::new(".")))
    }

    fn first_directory(&self, name: &HeaderName) -> usize {
        if name.is_angled { self.search.first_angled } else { 0 }
    }

    /// Searches for a header; if `is_next`, only past the directory in which the current file was found.
    pub fn find(&mut self, name: &HeaderName, is_next: bool) -> Result<Option<Found>, Unreadable> {
        let current_directory = self.current.found.as_ref().and_then(|found| found.next_directory);
        let resumed = current_directory.filter(|_| is_next && !name.path.is_absolute());
        if let Some(path) = self.own_directory(name).filter(|_| resumed.is_none()).map(|own| own.join(&name.path))
            && let Some((file, path)) = self.search.remembered(path, Search::read_from_disk)?
        {
            let is_system = self.current.presumed.is_system;
            self.search.depend_on(&path, is_system);
            return Ok(Some(Found { file, path, is_system, next_directory: None }));
        }
        for position in resumed.unwrap_or(self.first_directory(name))..self.search.directories.len() {
            if self.search.directories[position].lacks_subdirectory_of(&name.path) {
                continue;
            }
            let Directory { path: directory, is_system, .. } = &self.search.directories[position];
            let (is_system, is_on_disk) = (*is_system || self.current.presumed.is_system, directory.is_some());
            let found = match (directory, builtin_headers::named(&name.path)) {
                (Some(directory), _) => self.search.remembered(directory.join(&name.path), Search::read_from_disk)?,
                (None, Some((path, text))) => {
                    self.search.remembered(path.into(), |search, _| Ok(Some(search.add(text.into()))))?
                }
                (None, None) => None,
            };
            if let Some((file, path)) = found {
                if is_on_disk {
                    self.search.depend_on(&path, is_system);
                }
                return Ok(Some(Found { file, path, is_system, next_directory: Some(position + 1) }));
            }
        }
        Ok(None)
    }

    /// Up to `extent` bytes of what `#embed` names. It is searched for as a header is.
    pub fn read_resource(&mut self, name: &HeaderName, extent: usize) -> Option<Vec<u8>> {
        let listed = self.search.directories[self.first_directory(name)..].iter().filter_map(|it| it.path.as_deref());
        let (path, bytes) = self.own_directory(name).into_iter().chain(listed).find_map(|directory| {
            let (path, mut bytes) = (directory.join(&name.path), Vec::new());
            fs::File::open(&path).ok()?.take(extent as u64).read_to_end(&mut bytes).ok()?;
            Some((path, bytes))
        })?;
        self.search.depend_on(&path, self.current.presumed.is_system);
        Some(bytes)
    }

    /// `-MG`: the header is yet to be generated.
    pub fn note_missing(&mut self, name: &HeaderName) {
        self.search.depend_on(&name.path, false);
    }
}
