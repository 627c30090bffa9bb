//! Real C libraries, for the tests and the benchmarks. Cargo fetches them inside the crates of `tests/crates`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use Files::{All, Except, Only};

pub struct Library {
    pub name: &'static str,
    package: &'static str,
    /// The folder in the package. It is matched by its start, so that a patch release can rename it.
    folder: &'static str,
    files: Files,
    defines: &'static [&'static str],
    /// Whether `tests/libraries/NAME.c` exercises it, and if so the script that this program runs.
    workload: Option<Option<&'static str>>,
}

/// The sources in a folder, named without `.c`.
enum Files {
    All,
    Only(&'static str),
    /// Those that other files include are not compiled alone.
    Except(&'static str),
}

const BZIP2_FILES: Files = Only("blocksort bzlib compress crctable decompress huffman randtable");
const PCRE2_FILES: Files = Except("pcre2_jit_match pcre2_jit_misc pcre2_ucptables");
const PCRE2_DEFINES: &[&str] = &["-DHAVE_CONFIG_H", "-DHAVE_MEMMOVE", "-DPCRE2_CODE_UNIT_WIDTH=8", "-DSUPPORT_UNICODE"];

#[rustfmt::skip]
pub static LIBRARIES: [Library; 9] = [
    Library { name: "sqlite", package: "libsqlite3-sys", folder: "sqlite3", files: Only("sqlite3"), defines: &[], workload: Some(Some("sqlite.sql")) },
    Library { name: "lua", package: "lua-src", folder: "lua-5.4", files: All, defines: &["-DLUA_USE_POSIX"], workload: Some(Some("lua.lua")) },
    Library { name: "bzip2", package: "bzip2-sys", folder: "bzip2-1", files: BZIP2_FILES, defines: &[], workload: Some(None) },
    Library { name: "zlib", package: "libz-sys", folder: "src/zlib", files: All, defines: &["-DHAVE_UNISTD_H"], workload: Some(None) },
    Library { name: "lz4", package: "lz4-sys", folder: "liblz4/lib", files: All, defines: &[], workload: None },
    Library { name: "zstd", package: "zstd-sys", folder: "zstd/lib/compress", files: All, defines: &[], workload: None },
    Library { name: "quickjs", package: "rquickjs-sys", folder: "quickjs", files: Only("quickjs dtoa libregexp libunicode"), defines: &["-D_GNU_SOURCE"], workload: None },
    Library { name: "pcre2", package: "pcre2-sys", folder: "upstream/src", files: PCRE2_FILES, defines: PCRE2_DEFINES, workload: None },
    Library { name: "tree-sitter", package: "tree-sitter", folder: "src", files: Except("lib"), defines: &[], workload: None },
];

impl Library {
    pub fn sources(&self) -> Vec<PathBuf> {
        let is_wanted = |stem: &str| match self.files {
            All => true,
            Only(names) => names.split(' ').any(|name| name == stem),
            Except(names) => names.split(' ').all(|name| name != stem),
        };
        let mut sources = children(&self.directory());
        sources.retain(|path| name_of(path).strip_suffix(".c").is_some_and(is_wanted));
        sources
    }

    pub fn flags(&self) -> Vec<String> {
        let folders = [self.directory(), self.directory().with_file_name("include")];
        let includes = folders.iter().filter(|folder| folder.is_dir()).map(|folder| format!("-I{}", folder.display()));
        self.defines.iter().map(|&define| define.into()).chain(includes).collect()
    }

    pub fn has_workload(&self) -> bool {
        self.workload.is_some()
    }

    /// The library's sources, and that of the program which exercises it.
    pub fn workload_sources(&self) -> Vec<PathBuf> {
        [self.sources(), vec![self.own_file("c")]].concat()
    }

    /// The program's running time is proportional to `scale`. At scale 1 it prints `NAME.out`.
    pub fn workload_arguments(&self, scale: u32) -> Vec<PathBuf> {
        let script = self.workload.flatten().map(|script| tests_folder().join("libraries").join(script));
        script.into_iter().chain([scale.to_string().into()]).collect()
    }

    pub fn own_file(&self, extension: &str) -> PathBuf {
        tests_folder().join("libraries").join(self.name).with_extension(extension)
    }

    fn directory(&self) -> PathBuf {
        let packages = METADATA["packages"].as_array().unwrap();
        let package = packages.iter().find(|package| package["name"] == self.package).unwrap();
        let wanted = Path::new(package["manifest_path"].as_str().unwrap()).with_file_name(self.folder);
        children(wanted.parent().unwrap()).into_iter().find(|path| name_of(path).starts_with(name_of(&wanted))).unwrap()
    }
}

/// Asking for it downloads the crates.
static METADATA: LazyLock<serde_json::Value> = LazyLock::new(|| {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["metadata", "--locked", "--format-version=1"]).current_dir(tests_folder().join("crates"));
    let answer = cargo.output().unwrap();
    assert!(answer.status.success(), "{}", String::from_utf8_lossy(&answer.stderr));
    serde_json::from_slice(&answer.stdout).unwrap()
});

fn tests_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests")
}

fn children(directory: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = directory.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

fn name_of(path: &Path) -> &str {
    path.file_name().unwrap().to_str().unwrap()
}
