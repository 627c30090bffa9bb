//! Reading flags, and answering questions.

use std::fs::File;

use super::Sandbox;
use crate::support::{Run, in_project, text};

tests! {
    bad_flags_are_explained,
    protections_are_never_dropped_silently,
    conflicting_flags_are_refused,
    macro_flags_keep_their_order,
    header_directories_are_searched_in_order,
    response_files_nest_and_quote,
    tutorial_spellings_work,
    standard_input_is_c,
    unknown_warnings_can_be_made_errors,
    colour_follows_flags_and_environment,
    source_date_epoch_replaces_the_clock,
    prefix_maps_hide_the_directory,
    probes_are_answered,
    manuals_use_clangs_spellings,
    reference_lists_every_flag,
    passes_can_be_watched_and_timed,
}

fn bad_flags_are_explained(it: &Sandbox) {
    it.refuse("-fsyntax-onyl hello.c", "did you mean '-fsyntax-only'?");
    it.refuse("-sdt=c11 hello.c", "did you mean '-std=c11'?");
    it.refuse("-?", "unknown argument: '-?'");
    it.refuse("-std=c12 hello.c", "invalid value 'c12' in '-std=<standard>'; expected one of c89");
    it.refuse("--passes=mem2reg,magic hello.c", "invalid value 'mem2reg,magic'");
    it.refuse("-ferror-limit=many hello.c", "expected a number");
    it.refuse("hello.c -o", "argument to '-o' is missing");
    it.refuse("--target=mips-linux-gnu hello.c", "unknown target");
    it.refuse("", "no input files");
}

fn protections_are_never_dropped_silently(it: &Sandbox) {
    for flag in ["-fsanitize=address", "-fcf-protection", "-ftrapv", "-m32", "-mavx2", "-fpack-struct", "--coverage"] {
        it.refuse(&format!("{flag} -c hello.c"), &format!("unsupported option '{flag}'"));
    }
    assert!(it.command("-m64 -pipe -fno-strict-aliasing -funroll-loops -c hello.c").outcome().stderr.is_empty());
}

fn conflicting_flags_are_refused(it: &Sandbox) {
    it.refuse("-c hello.c hello.c -o both.o", "cannot specify -o");
    it.refuse("--run -c hello.c", "--run makes no file");
    it.refuse("-emit-llvm hello.c", "add -S");
    it.refuse("-c -emit-llvm hello.c", "--backend=llvm");
    it.refuse("--target=aarch64-linux-gnu -c hello.c", "--backend=llvm");
    it.refuse("-c other.cpp", "is C++");
}

fn macro_flags_keep_their_order(it: &Sandbox) {
    it.write("names.c", "A B C F(2) FORCED\n");
    it.write("forced.h", "#define FORCED C\n");
    let printed = it.compile("-E -P -include forced.h -DA -UA -UB -D B=2 -Wp,-DC=3 '-DF(x)=x;x' names.c");
    assert_eq!(printed.trim(), "A 2 3 2;2 3");
}

fn header_directories_are_searched_in_order(it: &Sandbox) {
    for directory in ["quote", "user", "variable", "system"] {
        it.write(&format!("{directory}/chain.h"), &format!("{directory}\n#include_next <chain.h>\n"));
    }
    it.write("after/chain.h", "after\n");
    it.write("chain.c", "#include \"chain.h\"\n");
    let mut command = it.command("-E -P -idirafter after -isystem system -Iuser -iquote quote chain.c");
    let printed = command.env("CPATH", "variable").succeed();
    assert_eq!(printed.split_whitespace().collect::<Vec<_>>(), ["quote", "user", "variable", "system", "after"]);
    it.refuse("-nostdinc -c hello.c", "stdio.h");
}

fn response_files_nest_and_quote(it: &Sandbox) {
    it.write("two words.c", "TEXT\n");
    it.write("outer", "\u{feff}-E\r\n@inner 'two words.c'");
    it.write("inner", "-P \"-DTEXT=a b\"");
    assert_eq!(it.compile("@outer").trim(), "a b");
    it.write("endless", "@endless");
    it.refuse("@endless", "nested more than");
    it.refuse("@absent", "cannot read 'absent'");
}

fn tutorial_spellings_work(it: &Sandbox) {
    let plain = it.compile("-S -emit-llvm -o - hello.c");
    assert!(plain.contains("define dso_local i32 @main()"));
    assert_eq!(it.compile("-S -emit-llvm -Xclang -disable-O0-optnone -fno-discard-value-names -o - hello.c"), plain);
    assert_eq!(it.compile("-fsyntax-only -Xclang -ast-dump hello.c"), it.compile("-ast-dump hello.c"));
    assert!(it.compile("-fsyntax-only -Xclang -dump-tokens hello.c").contains("'main'"));
}

fn standard_input_is_c(it: &Sandbox) {
    let outcome = it.command("--run -").stdin(File::open(it.path("hello.c")).unwrap()).output().unwrap();
    assert_eq!(text(&outcome.stdout), "hello\n");
    assert!(it.compile("-E -dM -").contains("#define __clang_major__ 17\n"));
}

fn unknown_warnings_can_be_made_errors(it: &Sandbox) {
    let outcome = it.command("-Wimaginary -fsyntax-only hello.c").outcome();
    assert!(outcome.status.success() && text(&outcome.stderr).contains("unknown warning option '-Wimaginary'"));
    it.refuse("-Wimaginary -Werror=unknown-warning-option -c hello.c", "unknown warning option");
}

fn colour_follows_flags_and_environment(it: &Sandbox) {
    it.write("bad.c", "int x = ;\n");
    let is_coloured = |flag: &str, variables: &[(&str, &str)]| {
        it.command(&format!("{flag} -c bad.c")).envs(variables.iter().copied()).outcome().stderr.contains(&0x1b)
    };
    assert!(!is_coloured("", &[]));
    assert!(is_coloured("", &[("CLICOLOR_FORCE", "1")]));
    assert!(!is_coloured("", &[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
    assert!(is_coloured("-fcolor-diagnostics", &[("NO_COLOR", "1")]));
}

fn source_date_epoch_replaces_the_clock(it: &Sandbox) {
    it.write("date.c", "__DATE__ __TIME__\n");
    let printed = it.command("-E -P date.c").env("SOURCE_DATE_EPOCH", "86461").succeed();
    assert_eq!(printed.trim(), "\"Jan  2 1970\" \"00:01:01\"");
    assert_eq!(it.command("-E date.c").env("SOURCE_DATE_EPOCH", "soon").outcome().status.code(), Some(1));
}

fn prefix_maps_hide_the_directory(it: &Sandbox) {
    let object_in = |directory: &str| {
        it.write(&format!("{directory}/file.c"), "const char *name = __FILE__;\n");
        let place = it.path(directory).canonicalize().unwrap();
        let mut command = it.command("-g -c -o file.o");
        command.arg(format!("-ffile-prefix-map={}=.", place.display())).arg(place.join("file.c"));
        command.current_dir(&place).succeed();
        std::fs::read(place.join("file.o")).unwrap()
    };
    assert!(object_in("here") == object_in("elsewhere"));
}

fn probes_are_answered(it: &Sandbox) {
    assert!(it.compile("--version").starts_with("miniclang: clang version 17.0.0 compatible\nminiclang 0."));
    assert_eq!(it.compile("-dumpmachine --target=aarch64-linux-gnu"), "aarch64-unknown-linux-gnu\n");
    assert!(it.compile("-Wl,--version").contains("GNU"));
    assert!(it.compile("-print-prog-name=ld").ends_with("/ld\n"));
    assert!(it.compile("-print-file-name=crti.o").ends_with("/crti.o\n"));
    assert!(it.compile("-print-search-dirs").contains("\nlibraries: =/"));
    let plan = text(&it.command("-### hello.c 'a b.c'").outcome().stderr);
    assert!(plan.contains("/ld ") && plan.contains(" -lc "), "{plan}");
    assert_eq!(it.listing(), "hello.c");
    assert!(text(&it.command("-v -E hello.c").outcome().stderr).contains(" /usr/include\nEnd of search list.\n"));
}

fn manuals_use_clangs_spellings(it: &Sandbox) {
    assert!(it.compile("--help").contains("\n  -std=<standard>"));
    assert!(it.compile("--man-page").contains(r"\fB\-fPIC\fR"));
    assert!(it.compile("--completions=fish").contains(" -o fPIC "));
    assert!(it.compile("--completions=zsh").contains("-fPIC["));
    it.write("completions", &it.compile("--completions=bash"));
    let complete = "source completions; COMP_WORDS=(miniclang -fsynt); COMP_CWORD=1; \
                    _miniclang miniclang -fsynt miniclang; echo ${COMPREPLY[*]}";
    assert_eq!(it.tool("bash -c").arg(complete).succeed(), "-fsyntax-only\n");
}

fn reference_lists_every_flag(it: &Sandbox) {
    let page = std::fs::read_to_string(in_project("docs/flags.md")).unwrap();
    assert!(page == it.compile("--help-markdown"), "run: miniclang --help-markdown > docs/flags.md");
}

fn passes_can_be_watched_and_timed(it: &Sandbox) {
    it.write("sum.c", "int sum(int n) { int s = 0; while (n) s += n--; return s; }\n");
    let said = |flags: &str| text(&it.command(&format!("-c sum.c {flags}")).outcome().stderr);
    let after = said("--passes=mem2reg,dce --print-after=mem2reg");
    assert!(after.starts_with("; *** IR after mem2reg on sum ***") && after.contains("%s.0 = phi"), "{after}");
    assert_eq!(said("--passes=mem2reg,mem2reg --print-changed"), after);
    let times = said("-O1 -ftime-report");
    assert!(times.contains("  lower ") && times.contains("  gvn "), "{times}");
}
