//! The assembler, the linker, `--run` and `--backend=llvm`.

use std::fs::File;
use std::os::unix::fs::symlink;
use std::os::unix::process::ExitStatusExt;

use super::Sandbox;
use crate::support::{Run, find_on_path, text};

tests! {
    every_kind_of_executable_runs,
    libraries_are_found_and_keep_their_order,
    shared_libraries_are_loaded_at_run_time,
    sources_may_share_a_name,
    assembly_inputs_are_assembled,
    run_passes_on_arguments_input_and_status,
    only_binutils_are_needed,
    llvm_generates_code_and_bitcode needs "clang-22",
}

fn every_kind_of_executable_runs(it: &Sandbox) {
    it.write(
        "exit.c",
        "#include <stdlib.h>\n#include <stdio.h>\n\
        static void bye(void) { puts(\"bye\"); }\n\
        __attribute__((constructor)) static void early(void) { atexit(bye); }\n",
    );
    for flags in ["", "-no-pie", "-fno-pic -no-pie", "-static", "-static-pie", "-pthread -s", "-fuse-ld=bfd"] {
        it.compile(&format!("{flags} hello.c exit.c"));
        assert_eq!(it.run("a.out"), "hello\nbye\n", "{flags}");
    }
    it.compile("-r hello.c exit.c -o both.o");
    assert_eq!(it.compile("--run both.o"), "hello\nbye\n");
    it.refuse("-nostdlib hello.c", "linker command failed");
    it.refuse("-fuse-ld=imaginary hello.c", "cannot find 'ld.imaginary'");
}

fn libraries_are_found_and_keep_their_order(it: &Sandbox) {
    it.write("main.c", "#include <stdio.h>\nint answer(void);\nint main(void) { printf(\"%d\", answer()); }\n");
    for number in [1, 2] {
        it.write("lib/answer.c", &format!("int answer(void) {{ return {number}; }}\n"));
        it.compile("-c lib/answer.c");
        it.tool(&format!("ar rcs lib/lib{number}.a answer.o")).succeed();
    }
    assert_eq!(it.compile("--run main.c -l2 lib/lib1.a -Llib"), "2");
    assert_eq!(it.command("--run main.c -Wl,-l,1 -l2").env("LIBRARY_PATH", "lib").succeed(), "1");
}

fn shared_libraries_are_loaded_at_run_time(it: &Sandbox) {
    it.write(
        "plugin.c",
        "int host(void);\nint secret;\n\
        __attribute__((visibility(\"default\"))) int plugin(void) { return host() + 1; }\n",
    );
    it.write(
        "host.c",
        "#include <dlfcn.h>\n#include <stdio.h>\nint host(void) { return 41; }\n\
        int main(void) {\n\
            void *library = dlopen(\"./plugin.so\", RTLD_NOW);\n\
            printf(\"%d %d\", ((int (*)(void))dlsym(library, \"plugin\"))(), dlsym(library, \"secret\") != 0);\n\
        }\n",
    );
    it.compile("-shared -fPIC -fvisibility=hidden plugin.c -o plugin.so");
    assert_eq!(it.compile("--run -rdynamic host.c -ldl"), "42 0");
}

fn sources_may_share_a_name(it: &Sandbox) {
    it.write("other/hello.c", "int other;\n");
    assert_eq!(it.compile("--run hello.c other/hello.c"), "hello\n");
}

fn assembly_inputs_are_assembled(it: &Sandbox) {
    let function = |name, value| format!(".globl {name}\n{name}: movl ${value}, %eax\nret\n.section .note.GNU-stack\n");
    it.write("plain.s", &function("plain", "40"));
    it.write("macros.S", &format!("# it's a comment\n{}", function("macros", "(VALUE)")));
    it.write("main.text", "int plain(void), macros(void);\nint main(void) { return plain() + macros(); }\n");
    let outcome = it.command("--run -DVALUE=2 -x c main.text -x none plain.s macros.S").outcome();
    assert_eq!((outcome.status.code(), text(&outcome.stderr)), (Some(42), String::new()));
}

fn run_passes_on_arguments_input_and_status(it: &Sandbox) {
    it.write(
        "echo.c",
        "#include <signal.h>\n#include <stdio.h>\n\
        int main(int argc, char **argv) {\n\
            if (argc == 1) raise(SIGPIPE);\n\
            printf(\"%s|%s|%c\", argv[1], argv[2], getchar());\n\
            return 7;\n\
        }\n",
    );
    let input = File::open(it.path("hello.c")).unwrap();
    let outcome = it.command("--run echo.c -- -o '@a b'").stdin(input).output().unwrap();
    assert_eq!((text(&outcome.stdout).as_str(), outcome.status.code()), ("-o|@a b|#", Some(7)));
    assert_eq!(it.command("--run echo.c").outcome().status.signal(), Some(libc::SIGPIPE));
    assert_eq!(it.listing(), "echo.c hello.c");
}

fn only_binutils_are_needed(it: &Sandbox) {
    std::fs::create_dir(it.path("bin")).unwrap();
    symlink(find_on_path("ld").unwrap(), it.path("bin/ld")).unwrap();
    assert_eq!(it.command("--run hello.c").env("PATH", it.path("bin")).succeed(), "hello\n");
    let outcome = it.command("--backend=llvm hello.c").env("PATH", it.path("bin")).outcome();
    assert!(text(&outcome.stderr).contains("cannot find 'clang'; put clang 15 or later on PATH"));
}

fn llvm_generates_code_and_bitcode(it: &Sandbox) {
    assert_eq!(it.compile("--backend=llvm -O2 --run hello.c"), "hello\n");
    it.compile("--backend=llvm -c -emit-llvm hello.c");
    assert!(it.read("hello.bc").starts_with("BC"));
    it.write("twice.c", "int twice(int x) { return x + x; }\n");
    assert!(it.compile("--backend=llvm --target=aarch64-linux-gnu -O2 -S -o - twice.c").contains("w0, w0, #1"));
}
