//! What the built-in back end's objects do when they meet each other, the linker and a faulty program.

use std::os::unix::process::ExitStatusExt;

use super::Sandbox;
use crate::support::{Run, text};

tests! {
    thread_locals_work_in_every_model,
    weak_common_and_aliased_symbols_resolve,
    unused_sections_can_be_dropped,
    sections_may_outnumber_the_header_field,
    an_overflow_hits_the_canary,
    the_stack_is_not_executable,
    assembled_text_has_the_symbols_of_the_object,
    only_unknown_assembly_goes_to_the_assembler,
    frame_entries_may_follow_a_variable,
    addresses_resolve_to_the_second_file,
}

fn thread_locals_work_in_every_model(it: &Sandbox) {
    it.write(
        "library.c",
        "_Thread_local int shared = 40;\nstatic _Thread_local long own;\nint bump(void) { return shared += ++own; }\n",
    );
    it.write("main.c", "#include <stdio.h>\nextern _Thread_local int shared;\nint bump(void);\nint main(void) { bump(), bump(); printf(\"%d\", shared); }\n");
    for model in ["global-dynamic", "local-dynamic", "initial-exec"] {
        it.compile(&format!("-shared -fPIC -ftls-model={model} library.c -o library.so"));
        assert_eq!(it.compile("--run main.c ./library.so"), "43", "{model}");
    }
    for flags in ["", "-fPIC", "-fPIC -static", "-fno-pic -no-pie"] {
        assert_eq!(it.compile(&format!("--run {flags} main.c library.c")), "43", "{flags}");
    }
}

fn weak_common_and_aliased_symbols_resolve(it: &Sandbox) {
    it.write("strong.c", "int tentative;\nint choice(void) { return tentative = 2; }\n");
    it.write(
        "main.c",
        "#include <stdio.h>\nint tentative;\n__attribute__((weak)) int choice(void) { return 1; }\n\
        __attribute__((weak)) extern int absent;\nstatic int original(void) { return 3; }\n\
        int alias(void) __attribute__((alias(\"original\")));\n\
        int main(void) { int chosen = choice(); printf(\"%d %d %d %d\", chosen, tentative, &absent == 0, alias()); }\n",
    );
    for flags in ["", "-O1", "-fPIC", "-static -fno-pic"] {
        assert_eq!(it.compile(&format!("--run -fcommon {flags} main.c strong.c")), "2 2 1 3", "{flags}");
    }
}

fn unused_sections_can_be_dropped(it: &Sandbox) {
    it.write("unused.c", "void missing(void);\nvoid (*unused_pointer)(void) = missing;\nvoid unused(void) { missing(); }\nint main(void) {}\n");
    it.refuse("-Wl,--gc-sections unused.c", "linker command failed");
    it.compile("--run -ffunction-sections -fdata-sections -Wl,--gc-sections unused.c");
}

fn sections_may_outnumber_the_header_field(it: &Sandbox) {
    let variables: String = (0..66_000).map(|number| format!("int v{number} = {number};\n")).collect();
    it.write(
        "many.c",
        &format!("{variables}int printf(const char *, ...);\nint main(void) {{ printf(\"%d\", v65999); }}\n"),
    );
    assert_eq!(it.compile("--run -fdata-sections many.c"), "65999");
}

fn an_overflow_hits_the_canary(it: &Sandbox) {
    it.write(
        "overflow.c",
        "int main(void) { volatile char buffer[16]; for (volatile int i = 0; i < 28; i++) buffer[i] = 1; }\n",
    );
    for flags in ["-fstack-protector", "-fstack-protector-strong -O1", "-fstack-protector-all"] {
        it.compile(&format!("{flags} overflow.c"));
        let outcome = it.tool("./a.out").outcome();
        assert_eq!(outcome.status.signal(), Some(libc::SIGABRT), "{flags}");
        assert!(text(&outcome.stderr).contains("stack smashing detected"), "{flags}");
    }
}

fn the_stack_is_not_executable(it: &Sandbox) {
    it.compile("-S hello.c");
    for input in ["hello.c", "hello.s"] {
        it.compile(input);
        let segments = it.tool("readelf --wide --segments a.out").succeed();
        assert!(segments.lines().any(|line| line.contains("GNU_STACK") && line.contains(" RW ")), "{segments}");
    }
}

fn assembled_text_has_the_symbols_of_the_object(it: &Sandbox) {
    it.write("data.c", include_str!("../../x86_64/data_and_sections.c"));
    it.compile("-c data.c -o direct.o");
    it.compile("-S data.c");
    it.compile("-c data.s -o assembled.o");
    let symbols = |object: &str| it.tool(&format!("nm --print-size --extern-only {object}")).succeed();
    assert!(symbols("direct.o").contains("D odd name"));
    assert_eq!(symbols("direct.o"), symbols("assembled.o"));
}

fn only_unknown_assembly_goes_to_the_assembler(it: &Sandbox) {
    let program = r#"int printf(const char *, ...);
        int main(void) {
            long least = 9, other = 4;
            __asm__(".p2align 6\n cmp %1, %0; cmovg %1, %0 # the lesser\n" EXTRA : "+r"(least) : "m"(other));
            printf("%ld", least);
        }"#;
    for (extra, flags, needs_assembler) in
        [("", "", false), ("", "-O1 -g", false), ("1:", "", true), ("", "-Wa,-W", true)]
    {
        it.write("least.c", &format!("#define EXTRA \"{extra}\"\n{program}"));
        let outcome = it.command(&format!("-v --run {flags} least.c")).outcome();
        assert_eq!(text(&outcome.stdout), "4", "{extra} {flags}");
        assert_eq!(text(&outcome.stderr).contains("least.s"), needs_assembler, "{extra} {flags}");
    }
}

fn frame_entries_may_follow_a_variable(it: &Sandbox) {
    it.write("frames.c", "const long end __attribute__((section(\".eh_frame\"))) = 0;\nvoid function(void) {}\n");
    it.compile("-c frames.c");
    assert!(it.tool("readelf --debug-dump=frames frames.o").succeed().contains("FDE cie=00000008"));
}

fn addresses_resolve_to_the_second_file(it: &Sandbox) {
    it.write("main.c", "#line 7 \"second.c\"\nvoid function(void) {}\n");
    it.compile("-g -c main.c");
    assert_eq!(it.tool("addr2line --basenames -e main.o 0").succeed(), "second.c:7\n");
}
