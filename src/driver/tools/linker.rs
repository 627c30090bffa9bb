//! The system's linker, with the start-up files and libraries that a C program needs.

use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::libraries::SystemLibraries;
use crate::driver::error::{Error, Result};
use crate::driver::options::{Input, Options};
use crate::driver::output::Destination;
use crate::target::Target;

#[derive(Clone, Debug, Default)]
pub struct LinkOptions {
    /// `-fuse-ld=`.
    pub linker: Option<OsString>,
    /// `-L`.
    pub directories: Vec<PathBuf>,
    /// `LIBRARY_PATH`.
    pub late_directories: Vec<PathBuf>,
    pub linkage: Linkage,
    pub shared: bool,
    pub relocatable: bool,
    pub fixed_address: bool,
    pub threads: bool,
    pub no_start_files: bool,
    pub no_default_libraries: bool,
    pub static_libgcc: bool,
    /// For the linker, wherever they stood on the command line.
    pub flags: Vec<&'static str>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Linkage {
    #[default]
    Dynamic,
    Static,
    StaticPie,
}

/// What the linker makes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Image {
    Relocatable,
    Shared,
    Pie,
    Fixed,
    StaticPie,
    Static,
}

impl LinkOptions {
    pub fn is_library(&self) -> bool {
        self.shared || self.relocatable
    }

    fn image(&self) -> Image {
        match self.linkage {
            _ if self.relocatable => Image::Relocatable,
            _ if self.shared => Image::Shared,
            Linkage::Static => Image::Static,
            Linkage::StaticPie => Image::StaticPie,
            Linkage::Dynamic if self.fixed_address => Image::Fixed,
            Linkage::Dynamic => Image::Pie,
        }
    }
}

/// C for the one thing that glibc needs of GCC's `crtbegin.o`, for machines that have no GCC.
pub const CRTBEGIN_SOURCE: &str = include_str!("crtbegin.c");

pub struct Linker<'a> {
    options: &'a Options,
    image: Image,
    system: SystemLibraries,
}

impl<'a> Linker<'a> {
    pub fn new(options: &'a Options) -> Self {
        Linker { options, image: options.link.image(), system: SystemLibraries::of(options) }
    }

    /// Whether the caller must add an object made from [`CRTBEGIN_SOURCE`].
    pub fn lacks_crtbegin(&self) -> bool {
        self.uses_start_files() && self.system.find("crtbegin.o").is_none()
    }

    /// Links the command line's inputs, with `objects` in the places of its sources and any further ones last.
    pub fn link(&self, objects: &[PathBuf], destination: &Destination) -> Result<()> {
        let link = &self.options.link;
        let mut command = Command::new(self.program()?);
        self.describe_image(&mut command);
        let (start_files, end_files) = self.start_and_end_files()?;
        command.args(&link.flags).args(start_files);
        for directory in link.directories.iter().chain(&link.late_directories).chain(&self.system.directories) {
            command.arg(joined("-L", directory));
        }
        let mut objects = objects.iter();
        for input in &self.options.inputs {
            match input {
                Input::Source(..) => command.args(objects.next()),
                Input::LinkerFile(path) => command.arg(super::as_operand(path)),
                Input::LinkerArgument(argument) => command.arg(argument),
            };
        }
        command.args(objects).args(self.default_libraries()).args(end_files);
        super::make("linker", command, destination, self.options)
    }

    fn program(&self) -> Result<PathBuf> {
        match &self.options.link.linker {
            Some(path) if path.as_bytes().contains(&b'/') => Ok(path.into()),
            Some(name) if name != "ld" => {
                let name = joined("ld.", name.as_ref());
                // A linker such as lld serves every target under one name.
                let unprefixed = || super::find_binutil(&name, Target::host()?).ok();
                super::find_binutil(&name, self.options.target()).ok().or_else(unprefixed).ok_or_else(|| {
                    let advice = "install that linker, or leave out -fuse-ld".into();
                    Error::MissingTool { name: name.to_string_lossy().into(), advice }
                })
            }
            _ => super::find_binutil("ld".as_ref(), self.options.target()),
        }
    }

    fn describe_image(&self, command: &mut Command) {
        let (emulation, loader) = match self.options.target() {
            Target::X86_64 => ("elf_x86_64", "/lib64/ld-linux-x86-64.so.2"),
            Target::Aarch64 => ("aarch64linux", "/lib/ld-linux-aarch64.so.1"),
        };
        command.args(self.options.preprocessor.search.sysroot.iter().map(|root| joined("--sysroot=", root)));
        command.args(["-m", emulation]);
        if self.image != Image::Relocatable {
            command.args(["--hash-style=gnu", "--build-id", "--eh-frame-hdr", "-z", "relro"]);
        }
        match self.image {
            Image::Relocatable => command.arg("-r"),
            Image::Shared => command.arg("-shared"),
            Image::Pie => command.args(["-pie", "-dynamic-linker", loader]),
            Image::Fixed => command.args(["-dynamic-linker", loader]),
            Image::StaticPie => command.args(["-static", "-pie", "--no-dynamic-linker", "-z", "text"]),
            Image::Static => command.arg("-static"),
        };
    }

    fn uses_start_files(&self) -> bool {
        !self.options.link.no_start_files && self.image != Image::Relocatable
    }

    /// The objects that go before the program's own, and those that go after.
    fn start_and_end_files(&self) -> Result<(Vec<PathBuf>, Vec<PathBuf>)> {
        if !self.uses_start_files() {
            return Ok(Default::default());
        }
        let (entry, begin, end) = match self.image {
            Image::Relocatable | Image::Shared => (None, "crtbeginS.o", "crtendS.o"),
            Image::Pie => (Some("Scrt1.o"), "crtbeginS.o", "crtendS.o"),
            Image::StaticPie => (Some("rcrt1.o"), "crtbeginS.o", "crtendS.o"),
            Image::Fixed => (Some("crt1.o"), "crtbegin.o", "crtend.o"),
            Image::Static => (Some("crt1.o"), "crtbeginT.o", "crtend.o"),
        };
        let from_libc = |name: &str| {
            let advice = "install the C library's development files, as with 'apt install libc6-dev'".into();
            self.system.find(name).ok_or(Error::MissingTool { name: name.into(), advice })
        };
        let start = entry.into_iter().chain(["crti.o"]).map(from_libc).chain(self.system.find(begin).map(Ok));
        let end = self.system.find(end).into_iter().chain([from_libc("crtn.o")?]);
        Ok((start.collect::<Result<_>>()?, end.collect()))
    }

    /// The C library, and libgcc for the arithmetic that has no instruction.
    fn default_libraries(&self) -> Vec<&'static str> {
        let link = &self.options.link;
        if link.no_default_libraries || self.image == Image::Relocatable {
            return Vec::new();
        }
        let is_static = matches!(self.image, Image::Static | Image::StaticPie);
        let runtime: &[&str] = match (self.system.find("libgcc.a").is_some(), is_static || link.static_libgcc) {
            (true, true) => &["-lgcc", "-lgcc_eh"],
            (true, false) => &["-lgcc", "--as-needed", "-lgcc_s", "--no-as-needed"],
            (false, false) if self.system.find("libgcc_s.so.1").is_some() => {
                &["--as-needed", "-l:libgcc_s.so.1", "--no-as-needed"]
            }
            (false, _) => &[],
        };
        let libc: &[&str] = if link.threads { &["-lpthread", "-lc"] } else { &["-lc"] };
        // In a group, each of the static libraries can use the others.
        if is_static {
            [&["--start-group"], runtime, libc, &["--end-group"]].concat()
        } else {
            [runtime, libc].concat()
        }
    }
}

fn joined(flag: &str, value: &Path) -> OsString {
    [flag.as_ref(), value.as_os_str()].into_iter().collect()
}
