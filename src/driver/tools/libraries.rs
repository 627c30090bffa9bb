//! Where a target's libraries and start-up files are, found without asking another compiler.

use std::path::{Path, PathBuf};

use crate::driver::options::Options;
use crate::target::Target;

/// The system's library directories that exist, in the order of search.
pub struct SystemLibraries {
    pub directories: Vec<PathBuf>,
}

impl SystemLibraries {
    pub fn of(options: &Options) -> Self {
        let root = options.preprocessor.search.sysroot.as_deref().unwrap_or(Path::new("/"));
        let (target, multiarch) = (options.target(), options.target().multiarch());
        let mut directories = Vec::from_iter(gcc_runtime(root, target).or_else(|| gcc_runtime(Path::new("/"), target)));
        let usual = [
            &format!("usr/lib/{multiarch}"),
            &format!("lib/{multiarch}"),
            // Where a cross toolchain's packages install the C library.
            &format!("usr/{multiarch}/lib"),
            "usr/lib64",
            "lib64",
            "usr/lib",
            "lib",
        ];
        directories.extend(usual.iter().map(|directory| root.join(directory)).filter(|path| path.is_dir()));
        SystemLibraries { directories }
    }

    pub fn find(&self, name: impl AsRef<Path>) -> Option<PathBuf> {
        self.directories.iter().map(|directory| directory.join(&name)).find(|path| path.exists())
    }
}

/// The directory of the newest GCC's `libgcc.a` and `crtbegin.o`: `usr/lib/gcc/TRIPLE/VERSION`.
fn gcc_runtime(root: &Path, target: Target) -> Option<PathBuf> {
    let children = |path: PathBuf| path.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let triples = ["usr/lib/gcc", "usr/lib/gcc-cross", "usr/lib64/gcc"].iter().flat_map(|it| children(root.join(it)));
    let versions = triples.filter(|path| Target::from_triple(&name(path)) == Some(target)).flat_map(children);
    let number = |path: &PathBuf| name(path).split('.').map(|part| part.parse().unwrap_or(0)).collect::<Vec<u32>>();
    versions.filter(|path| path.join("crtbegin.o").exists()).max_by_key(|path| (number(path), path.clone()))
}
