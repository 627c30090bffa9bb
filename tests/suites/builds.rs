//! `tests/builds/project` under each build system: it is built, run, rebuilt after a header is edited, and run again.

use std::fs;
use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use libtest_mimic::Trial;

use crate::support::{MINICLANG, Run, in_project, trial};

pub fn trials() -> Vec<Trial> {
    let build = |name: &str, tools: &[&str], test: fn(Project)| {
        trial(format!("builds::{name}"), tools, move || test(Project::copy()))
    };
    vec![
        build("make", &["make"], |project| project.check(MAKE, "program")),
        build("cmake", &["cmake", "make"], cmake),
        build("meson", &["meson", "ninja"], meson),
        build("autotools", &["autoreconf", "automake", "libtoolize", "make"], autotools),
        build("ccache", &["ccache", "make"], ccache),
        build("distcc", &["distcc", "make"], distcc),
    ]
}

const MAKE: &str = "make -f plain.mk";

struct Project {
    directory: tempfile::TempDir,
    environment: Vec<(&'static str, String)>,
}

impl Project {
    fn copy() -> Project {
        let directory = tempfile::tempdir().unwrap();
        for entry in in_project("tests/builds/project").read_dir().unwrap().flatten() {
            fs::copy(entry.path(), directory.path().join(entry.file_name())).unwrap();
        }
        Project { directory, environment: vec![("CC", MINICLANG.into())] }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    fn run(&self, line: &str) -> String {
        let words: Vec<&str> = line.split(' ').collect();
        let mut command = Command::new(words[0]);
        command.args(&words[1..]).current_dir(&self.directory).envs(self.environment.clone()).succeed()
    }

    fn check(&self, build: &str, program: &str) {
        self.run(build);
        assert_eq!(Command::new(self.path(program)).succeed(), "24 10 1\n");
        // File times advance in ticks, and the header must be newer than the objects.
        std::thread::sleep(Duration::from_millis(50));
        fs::write(self.path("factor.h"), "#define FACTOR 3\n").unwrap();
        self.run(build);
        assert_eq!(Command::new(self.path(program)).succeed(), "36 15 1\n");
    }
}

fn cmake(project: Project) {
    let log = project.run("cmake -B out -DCMAKE_BUILD_TYPE=RelWithDebInfo");
    assert!(log.contains("Detecting C compiler ABI info - done"), "{log}");
    project.check("cmake --build out", "out/program");
}

fn meson(project: Project) {
    project.run("meson setup out");
    project.check("ninja -C out", "out/program");
    assert!(project.run("ninja -C out").contains("no work to do"));
}

fn autotools(project: Project) {
    project.run("autoreconf --install");
    project.run("sh configure");
    project.check("make", "program");
    assert!(project.path(".libs/libdiagonal.so.1").exists() && project.path(".libs/libdiagonal.a").exists());
}

fn ccache(mut project: Project) {
    let cache = project.path("cache").display().to_string();
    project.environment = vec![("CC", format!("ccache {MINICLANG}")), ("CCACHE_DIR", cache)];
    project.check(MAKE, "program");
    project.run("ccache --zero-stats");
    project.run(&format!("{MAKE} --always-make"));
    assert!(project.run("ccache --print-stats").lines().any(|line| line == "cache_miss\t0"));
    assert_eq!(Command::new(project.path("program")).succeed(), "36 15 1\n");
}

fn distcc(mut project: Project) {
    // The server gives up root, so it needs a compiler that anyone can reach. It may run no other command.
    let compiler = project.path("miniclang").display().to_string();
    project.run(&format!("install -m 755 {MINICLANG} {compiler}"));
    fs::write(project.path("commands"), format!("{compiler}\n")).unwrap();
    fs::set_permissions(&project.directory, fs::Permissions::from_mode(0o755)).unwrap();
    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let mut server = Command::new("distccd");
    server.args(["--daemon", "--no-detach", "--log-stderr", "--jobs=1", "--listen=127.0.0.1", "--allow=127.0.0.1"]);
    server.arg(format!("--port={port}")).env("DISTCC_CMDLIST", project.path("commands")).stderr(Stdio::null());
    let _server = Server(server.spawn().unwrap());
    let waits = (0..200).map(|_| std::thread::sleep(Duration::from_millis(50)));
    assert!(waits.map(|()| TcpStream::connect(("127.0.0.1", port))).any(|connection| connection.is_ok()));
    project.environment = vec![
        ("CC", format!("distcc {compiler}")),
        ("DISTCC_HOSTS", format!("127.0.0.1:{port}")),
        ("DISTCC_DIR", project.directory.path().display().to_string()),
        ("DISTCC_FALLBACK", "0".into()),
    ];
    project.check(MAKE, "program");
}

/// Stops the server however the test ends. `SIGTERM` lets it stop its workers too.
struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        Command::new("sh").args(["-c", "kill $0", &self.0.id().to_string()]).outcome();
        let _ = self.0.wait();
    }
}
