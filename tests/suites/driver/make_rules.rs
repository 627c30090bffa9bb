//! The `-M` family.

use std::fs::File;
use std::time::{Duration, SystemTime};

use super::Sandbox;
use crate::support::Run;

tests! {
    rules_name_targets_and_headers,
    rule_files_are_named_after_the_output,
    missing_headers_can_be_generated,
    odd_names_stay_names_for_make needs "make",
}

fn write_sources(it: &Sandbox) {
    it.write("src/a.c", "#include <stdio.h>\n#include \"a.h\"\n#include \"a.h\"\n");
    it.write("src/a.h", "");
}

fn rules_name_targets_and_headers(it: &Sandbox) {
    write_sources(it);
    assert_eq!(it.compile("-MM src/a.c"), "a.o: src/a.c src/a.h\n");
    assert_eq!(it.compile("-MM -MP -MT '$(A)' -MQ '$(B)' src/a.c"), "$(A) $$(B): src/a.c src/a.h\nsrc/a.h:\n");
    assert!(it.compile("-M src/a.c").contains(" /usr/include/stdio.h"));
}

fn rule_files_are_named_after_the_output(it: &Sandbox) {
    write_sources(it);
    it.compile("-MMD -c src/a.c");
    it.compile("-MMD -c src/a.c -o src/b.o");
    it.compile("-Wp,-MMD,c.rule -c src/a.c");
    it.compile("-MM src/a.c -o d.rule");
    assert_eq!(it.read("src/b.d"), "src/b.o: src/a.c src/a.h\n");
    assert_eq!(["a.d", "c.rule", "d.rule"].map(|name| it.read(name)), ["a.o: src/a.c src/a.h\n"; 3]);
}

fn missing_headers_can_be_generated(it: &Sandbox) {
    it.write("a.c", "#include \"later.h\"\n");
    assert_eq!(it.compile("-MM -MG a.c"), "a.o: a.c later.h\n");
    it.refuse("-MM a.c", "later.h");
}

fn odd_names_stay_names_for_make(it: &Sandbox) {
    it.write("Makefile", "include a.d\na.o:\n\ttouch a.o\n");
    let is_current = || it.tool("make --question a.o").outcome().status.code();
    for name in ["a b.h", "$(error no).h", "#.h", "a:b.h", "100%.h", "x=y.h", "[a].h", "a|b.h", r"a\ b.h", "é.h"] {
        it.write(name, "");
        it.write("a.c", &format!("#include \"{name}\"\n"));
        it.compile("-c -MMD -MP a.c");
        assert_eq!(is_current(), Some(0), "{name}");
        File::open(it.path(name)).unwrap().set_modified(SystemTime::now() + Duration::from_secs(60)).unwrap();
        assert_eq!(is_current(), Some(1), "{name}");
        std::fs::remove_file(it.path(name)).unwrap();
        assert_eq!(is_current(), Some(1), "{name}");
    }
    it.write("a;b.h", "");
    it.write("a.c", "#include \"a;b.h\"\n");
    it.refuse("-MM a.c", "cannot be written in a Make rule");
}
