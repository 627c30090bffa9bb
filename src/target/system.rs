//! The machine we run on, and where a target keeps its headers. No other compiler is asked.

use std::path::{Path, PathBuf};

use super::Target;

impl Target {
    /// The machine this compiler runs on, if it is one that we compile for.
    pub fn host() -> Option<Target> {
        Target::from_architecture(std::env::consts::ARCH).filter(|_| cfg!(target_os = "linux"))
    }

    /// Reads `ARCH-linux-gnu` or `ARCH-VENDOR-linux-gnu`, in which `-gnu` may be left out.
    pub fn from_triple(triple: &str) -> Option<Target> {
        let parts: Vec<&str> = triple.strip_suffix("-gnu").unwrap_or(triple).split('-').collect();
        match parts[..] {
            [architecture, "linux"] | [architecture, _, "linux"] => Target::from_architecture(architecture),
            _ => None,
        }
    }

    pub fn from_architecture(name: &str) -> Option<Target> {
        match name {
            "x86_64" | "amd64" => Some(Target::X86_64),
            "aarch64" | "arm64" => Some(Target::Aarch64),
            _ => None,
        }
    }

    /// What Debian and its descendants call the target's subdirectories of `/usr/include` and `/usr/lib`.
    pub fn multiarch(self) -> &'static str {
        match self {
            Target::X86_64 => "x86_64-linux-gnu",
            Target::Aarch64 => "aarch64-linux-gnu",
        }
    }

    /// The directories that may hold the C library's headers, in the order of search. They need not all exist.
    pub fn system_include_directories(self, sysroot: Option<&Path>) -> Vec<PathBuf> {
        let root = sysroot.unwrap_or(Path::new("/"));
        let is_foreign = Target::host() != Some(self);
        let mut directories = vec![root.join("usr/local/include")];
        // Where a cross toolchain's packages install the C library.
        directories.extend(is_foreign.then(|| root.join("usr").join(self.multiarch()).join("include")));
        directories.push(root.join("usr/include").join(self.multiarch()));
        directories.extend(sysroot.map(|root| root.join("include")));
        directories.push(root.join("usr/include"));
        directories
    }
}
