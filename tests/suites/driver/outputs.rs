//! Where output goes, and what a failure leaves.

use std::fs::{self, File};
use std::os::unix::fs::{FileTypeExt, symlink};
use std::os::unix::process::ExitStatusExt;

use super::{HELLO, Sandbox};
use crate::support::{Run, text};

tests! {
    outputs_are_named_after_inputs,
    failure_keeps_the_old_output,
    an_input_is_never_replaced,
    unusable_files_are_named,
    a_pipe_stays_a_pipe,
    a_link_leads_to_the_output,
    a_full_device_is_an_error,
    an_interrupt_leaves_nothing_behind,
    every_input_is_tried_and_reported_in_order,
    preprocessed_text_compiles_with_its_places,
}

fn outputs_are_named_after_inputs(it: &Sandbox) {
    it.write("src/a.b.c", "int x;\n");
    for flags in ["-c", "-S", "-S -emit-llvm", "-fsyntax-only"] {
        it.compile(&format!("{flags} src/a.b.c"));
    }
    it.compile("hello.c");
    assert_eq!(it.listing(), "a.b.ll a.b.o a.b.s a.out hello.c src");
}

fn failure_keeps_the_old_output(it: &Sandbox) {
    it.write("old", "precious");
    it.write("bad.c", "int x;\n#error no\n");
    it.write("unlinkable.c", "int absent(void);\nint main(void) { return absent(); }\n");
    it.write("warned.c", "#warning hmm\nint x;\n");
    it.write("bad.s", "no such instruction\n");
    for arguments in ["-E bad.c", "-S -emit-llvm bad.c", "-c -MD bad.c", "-Werror -c warned.c", "-c bad.s"] {
        it.refuse(&format!("{arguments} -o old"), "");
    }
    it.refuse("unlinkable.c -o old", "linker command failed");
    assert_eq!(it.read("old"), "precious");
}

fn an_input_is_never_replaced(it: &Sandbox) {
    symlink("hello.c", it.path("soft")).unwrap();
    fs::hard_link(it.path("hello.c"), it.path("hard")).unwrap();
    for arguments in ["-o hello.c", "-c -o ./hello.c", "-E -o soft", "-S -o hard", "-c -MD -MF hello.c"] {
        it.refuse(&format!("hello.c {arguments}"), "is also an input");
    }
    it.write("user.c", "#include \"hello.c\"\n");
    it.refuse("user.c -o hello.c", "is also an input");
    assert_eq!(it.read("hello.c"), HELLO);
}

fn unusable_files_are_named(it: &Sandbox) {
    it.write("folder.c/file", "");
    it.refuse("-c absent.c", "cannot read 'absent.c': No such file or directory");
    it.refuse("hello.c absent.o", "cannot read 'absent.o'");
    it.refuse("-c folder.c", "cannot read 'folder.c'");
    it.refuse("-c hello.c -o absent/hello.o", "cannot write 'absent/hello.o': No such file or directory");
    it.refuse("hello.c -o folder.c", "cannot write 'folder.c'");
}

/// A pipe of our own stands in for `/dev/null`, which a failing test would destroy.
fn a_pipe_stays_a_pipe(it: &Sandbox) {
    it.tool("mkfifo pipe").succeed();
    for flags in ["-c", ""] {
        let path = it.path("pipe");
        let reader = std::thread::spawn(|| fs::read(path).unwrap());
        it.compile(&format!("{flags} hello.c -o pipe"));
        assert!(fs::metadata(it.path("pipe")).unwrap().file_type().is_fifo());
        assert!(reader.join().unwrap().starts_with(b"\x7fELF"));
    }
}

fn a_link_leads_to_the_output(it: &Sandbox) {
    it.write("real", "old");
    symlink("real", it.path("link")).unwrap();
    it.compile("-S -emit-llvm hello.c -o link");
    assert!(it.path("link").is_symlink() && it.read("real").contains("@main"));
}

fn a_full_device_is_an_error(it: &Sandbox) {
    let outcome = it.command("-E hello.c").stdout(File::create("/dev/full").unwrap()).outcome();
    assert_eq!(outcome.status.code(), Some(1));
    assert_eq!(text(&outcome.stderr), "miniclang: error: cannot write '<stdout>': No space left on device\n");
}

fn an_interrupt_leaves_nothing_behind(it: &Sandbox) {
    it.tool("mkfifo slow.c").succeed();
    let mut compiler = it.command("slow.c").spawn().unwrap();
    // Opening the pipe waits until the compiler is reading it, with its temporary directory made.
    let _writer = File::create(it.path("slow.c")).unwrap();
    assert!(it.listing().starts_with(".miniclang"));
    it.tool(&format!("sh -c 'kill {}'", compiler.id())).succeed();
    assert_eq!(compiler.wait().unwrap().signal(), Some(libc::SIGTERM));
    assert_eq!(it.listing(), "hello.c slow.c");
}

fn every_input_is_tried_and_reported_in_order(it: &Sandbox) {
    it.write("slow.c", &("int x;\n".repeat(50_000) + "int a = ;\n"));
    it.write("quick.c", "int b = ;\n");
    let outcome = it.command("-c slow.c quick.c hello.c").outcome();
    let said = text(&outcome.stderr);
    assert_eq!(outcome.status.code(), Some(1));
    assert!(said.starts_with("slow.c:50001:") && said.contains("\nquick.c:1:"), "{said}");
    assert_eq!(it.listing(), "hello.c hello.o quick.c slow.c");
}

fn preprocessed_text_compiles_with_its_places(it: &Sandbox) {
    it.compile("-E hello.c -o hello.i");
    assert_eq!(it.compile("--run hello.i"), "hello\n");
    it.write("bad.c", "#include <stdio.h>\n\nint x = y;\n");
    it.compile("-E bad.c -o bad.i");
    it.refuse("-c bad.i", "bad.c:3:9: error:");
}
