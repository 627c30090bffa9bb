//! Every flag that the driver knows, and whether it is implemented, harmless to ignore or refused.
//!
//! In a spelling, `-o <file>` takes the next word and `-o<file>` the rest of its own. The longest spelling wins.

use clap_complete::Shell;

use super::flag::{Flag, Section, Spelling, Support, Value, Values, flags};
use super::manual::Manual;
use crate::driver::make_rule::RuleTarget;
use crate::driver::options::{Backend, DiagnosticFormat, Dump, Language, Phase, Query};
use crate::driver::tools::linker::Linkage;
use crate::ir::{Relocation, StackProtector, TlsModel, Visibility};
use crate::preprocessor::MacroOption;
use crate::target::Standard::{C11, C17, C23, C89, C99};

pub static SECTIONS: &[Section] = &[
    Section { heading: "What to make", flags: PRODUCTS },
    Section { heading: "Looking inside", flags: INSPECTION },
    Section { heading: "Language", flags: LANGUAGE },
    Section { heading: "Preprocessor", flags: PREPROCESSOR },
    Section { heading: "Make rules", flags: DEPENDENCIES },
    Section { heading: "Diagnostics", flags: DIAGNOSTICS },
    Section { heading: "Code generation", flags: CODE },
    Section { heading: "Assembling and linking", flags: LINKING },
    Section { heading: "Information", flags: INFORMATION },
    Section { heading: "Accepted and ignored", flags: IGNORED },
    Section { heading: "Refused", flags: REFUSED },
];

pub fn spellings() -> impl Iterator<Item = (&'static Flag, &'static Spelling)> {
    let flags = SECTIONS.iter().flat_map(|section| section.flags);
    flags.flat_map(|flag| flag.spellings.iter().map(move |spelling| (flag, spelling)))
}

/// Whether the IR depends on `flag`.
pub fn shapes_ir(flag: &Flag) -> bool {
    [LANGUAGE, PREPROCESSOR, CODE].iter().any(|section| section.as_ptr_range().contains(&std::ptr::from_ref(flag)))
}

static PRODUCTS: &[Flag] = flags! {
    "-o <file>" "-o<file>" "--output=<file>" => set(|o, v| o.output = Some(v.path()))
        "Write the output to <file>; - is standard output";
    "-E" => set(|o, _| o.stop_after(Phase::Preprocess)) "Only preprocess";
    "-fsyntax-only" => set(|o, _| o.stop_after(Phase::Check)) "Only report errors and warnings";
    "-S" => set(|o, _| o.stop_after(Phase::Compile)) "Write assembly, or LLVM IR with -emit-llvm";
    "-c" => set(|o, _| o.stop_after(Phase::Assemble)) "Write an object file for each input, and do not link";
    "-emit-llvm" => set(|o, _| o.emit_llvm = true) "Write LLVM IR: text with -S, bitcode with -c --backend=llvm";
    "--run" => set(|o, _| o.run = true) "Compile, run with the arguments after --, and leave nothing behind";
    "--backend=<name>" => choose(["native" => Backend::Native, "llvm" => Backend::Llvm] |o, it| o.backend = it)
        "Generate code with the built-in back end (the default) or an installed clang";
    "-x <language>" "-x<language>" => choose([
        "c" => Some(Language::C), "c-header" => Some(Language::Header), "cpp-output" => Some(Language::PreprocessedC),
        "assembler" => Some(Language::Assembly), "assembler-with-cpp" => Some(Language::AssemblyWithMacros),
        "none" => None
    ] |o, it| o.language = it) "Read the inputs that follow as <language>, whatever their names";
    "-Xclang <flag>" => unwrap(|v| vec![v.word()]) "The same as <flag> alone";
};

static INSPECTION: &[Flag] = flags! {
    "-dump-tokens" => set(|o, _| o.dump = Some(Dump::Tokens)) "Print the tokens after preprocessing";
    "-ast-dump" => set(|o, _| o.dump = Some(Dump::Tree)) "Print the syntax tree";
    "-ast-dump=<format>" => choose(["json" => Dump::JsonTree, "default" => Dump::Tree] |o, it| o.dump = Some(it))
        "The same, for tools or for people";
    "-dump-scopes" => set(|o, _| o.dump = Some(Dump::Scopes)) "Print each scope with its declarations and types";
    "--dot-cfg" => set(|o, _| o.dump = Some(Dump::Graph)) "Print the control-flow graphs for Graphviz";
    "--explore" => set(|o, _| o.dump = Some(Dump::Page)) "Write an HTML page that shows every stage";
    "--compare" => set(|o, _| o.dump = Some(Dump::Comparison)) "Compare the IR with the installed clang's";
    "--compare=<file>" => set(|o, v| o.compare_with(v.path())) "Compare the IR with the IR saved in <file>";
    "--eval <expression>" "--eval=<expression>" => set(|o, v| o.expression = Some(v.bytes()))
        "Print the value and type of a constant expression";
    "--filter=<function>" "--filter <function>" => set(|o, v| o.filter = Some(v.text()))
        "Narrow a dump to one function";
    "-fverbose-asm" => set(|o, _| o.source_comments = true) "Show source lines as comments in IR and assembly";
    "-fno-verbose-asm" => set(|o, _| o.source_comments = false) "Leave source lines out (the default)";
    "--passes=<list>" => passes(|o, v| o.passes.list = Some(v.passes())) "Run these passes, separated by commas";
    "--print-after=<pass>" => passes(|o, v| o.passes.print_after.extend(v.passes())) "Print the IR after each run of <pass>";
    "--print-changed" => set(|o, _| o.passes.print_changed = true) "Print each function that a pass has changed";
    "--verify-each" => set(|o, _| o.passes.verify_each = true) "Verify the IR after lowering and after each pass";
    "-ftime-report" => set(|o, _| o.time_report = true) "Report the time that each phase and pass takes";
};

static LANGUAGE: &[Flag] = flags! {
    "-std=<standard>" "--std=<standard>" => choose([
        "c89" | "c90" | "iso9899:1990" => (C89, false), "gnu89" | "gnu90" => (C89, true),
        "c99" | "c9x" | "iso9899:1999" => (C99, false), "gnu99" | "gnu9x" => (C99, true),
        "c11" | "c1x" | "iso9899:2011" => (C11, false), "gnu11" | "gnu1x" => (C11, true),
        "c17" | "c18" | "iso9899:2017" | "iso9899:2018" => (C17, false), "gnu17" | "gnu18" => (C17, true),
        "c23" | "c2x" | "iso9899:2024" => (C23, false), "gnu23" | "gnu2x" => (C23, true)
    ] |o, it| o.set_standard(it)) "The dialect of C; the default is gnu17";
    "-ansi" => set(|o, _| o.set_standard((C89, false))) "The same as -std=c89";
    "-trigraphs" "-ftrigraphs" => set(|o, _| o.preprocessor.dialect.trigraphs = true) "Replace trigraphs, as -std=c17 and older do";
    "-fgnu89-inline" => set(|o, _| o.preprocessor.dialect.gnu89_inline = true) "Give inline its GNU C89 meaning";
    "-fno-gnu89-inline" => set(|o, _| o.preprocessor.dialect.gnu89_inline = false) "Give inline its C99 meaning";
    "-fsigned-char" "-fno-unsigned-char" => set(|o, _| o.char_is_signed = Some(true)) "Make plain char signed";
    "-funsigned-char" "-fno-signed-char" => set(|o, _| o.char_is_signed = Some(false)) "Make plain char unsigned";
    "-fwrapv" "-fno-strict-overflow" => set(|o, _| o.preprocessor.dialect.wrapv = true) "Make signed overflow wrap around";
    "-fno-wrapv" "-fstrict-overflow" => set(|o, _| o.preprocessor.dialect.wrapv = false) "Leave it undefined (the default)";
    "-fcommon" => set(|o, _| o.preprocessor.dialect.common = true) "Let the linker merge tentative definitions";
    "-fno-common" => set(|o, _| o.preprocessor.dialect.common = false) "Make them ordinary definitions (the default)";
    "-fshort-enums" => set(|o, _| o.preprocessor.dialect.short_enums = true) "Give each enum the smallest type that holds it";
    "-fno-short-enums" => set(|o, _| o.preprocessor.dialect.short_enums = false) "Make enums at least int (the default)";
    "-ffreestanding" => set(|o, _| o.preprocessor.dialect.freestanding = true) "Assume no C library";
    "-fhosted" => set(|o, _| o.preprocessor.dialect.freestanding = false) "Assume a C library (the default)";
    "-fno-builtin" "-fno-builtin-<function>" => set(|o, _| o.preprocessor.dialect.builtins = false)
        "Assume nothing about any library function from its name";
    "-fbuiltin" => set(|o, _| o.preprocessor.dialect.builtins = true) "Know library functions by name (the default)";
    "-fasm" => set(|o, _| o.preprocessor.dialect.asm_keyword = true) "Make `asm` a keyword under -std=c*, too";
    "-ftrapping-math" => set(|o, _| o.preprocessor.dialect.trapping_math = true)
        "Keep every floating-point exception, as #pragma STDC FENV_ACCESS ON does";
    "-fno-trapping-math" => set(|o, _| o.preprocessor.dialect.trapping_math = false)
        "Let floating-point operations be folded and moved (the default)";
    "-fno-math-errno" => set(|o, _| o.preprocessor.dialect.math_errno = false) "Assume that nothing reads errno after math calls";
    "-fmath-errno" => set(|o, _| o.preprocessor.dialect.math_errno = true) "Let math functions set errno (the default)";
    "--target=<triple>" "-target <triple>" => set(|o, v| o.triple = Some(v.text()))
        "Compile for x86_64-linux-gnu or aarch64-linux-gnu; the default is the host";
    "--sysroot=<directory>" "--sysroot <directory>" "-isysroot <directory>" => set(|o, v| o.preprocessor.search.sysroot = Some(v.path()))
        "Find the system's headers and libraries under <directory>";
};

static PREPROCESSOR: &[Flag] = flags! {
    "-D <macro>" "-D<macro>" => set(|o, v| o.preprocessor.macros.push(MacroOption::Define(v.word())))
        "Define NAME as 1, or NAME=VALUE";
    "-U <macro>" "-U<macro>" => set(|o, v| o.preprocessor.macros.push(MacroOption::Undefine(v.word())))
        "Undefine a macro";
    "-I <directory>" "-I<directory>" => set(|o, v| o.preprocessor.search.user.push(v.path()))
        "Search <directory> for headers, before CPATH";
    "-iquote <directory>" "-iquote<directory>" => set(|o, v| o.preprocessor.search.quote.push(v.path()))
        "Search it first, for quoted names only";
    "-isystem <directory>" "-isystem<directory>" => set(|o, v| o.preprocessor.search.system.push(v.path()))
        "Search it for system headers, before C_INCLUDE_PATH";
    "-idirafter <directory>" "-idirafter<directory>" => set(|o, v| o.preprocessor.search.after.push(v.path()))
        "Search it last";
    "-include <file>" "-include<file>" "--include=<file>" => set(|o, v| o.preprocessor.forced_includes.push(v.path()))
        "Include <file> before the first line";
    "-nostdinc" => set(|o, _| o.drop_standard_includes()) "Search neither the system's nor the compiler's headers";
    "-nostdlibinc" => set(|o, _| o.preprocessor.search.no_standard_directories = true) "Do not search the system's headers";
    "-nobuiltininc" => set(|o, _| o.preprocessor.search.no_builtin_headers = true) "Do not search the compiler's";
    "-undef" => set(|o, _| o.preprocessor.system_macros = false) "Predefine only the standard's macros";
    "-P" => set(|o, _| o.omit_line_markers = true) "With -E, print no line markers";
    "-dM" => set(|o, _| o.print_macros = true) "With -E, print the macros that are defined at the end";
    "-dD" => set(|o, _| o.print_definitions = true) "With -E, keep each #define and #undef";
    "-ffile-prefix-map=<old=new>" => set(|o, v| o.map_prefix(v.path_pair())) "Both of the next two";
    "-fmacro-prefix-map=<old=new>" => set(|o, v| o.preprocessor.prefix_map.push(v.path_pair()))
        "Rewrite paths in __FILE__";
    "-fdebug-prefix-map=<old=new>" => set(|o, v| o.debug_prefix_map.push(v.path_pair()))
        "Rewrite paths in debug information";
    "-fdebug-compilation-dir=<directory>" => set(|o, v| o.debug_directory = Some(v.path()))
        "Name it in debug information, in place of the working directory";
    "-Wp,<flags>" => unwrap(preprocessor_flags) "The same as <flags>, which commas separate";
    "-Xpreprocessor <flag>" => unwrap(|v| vec![v.word()]) "The same as <flag> alone";
};

/// Here, unlike on the command line, `-MD` and `-MMD` are followed by the name of the file.
fn preprocessor_flags(list: Value) -> Vec<std::ffi::OsString> {
    let mut words: Vec<_> = list.split_at_commas().collect();
    if words.len() > 1 && (words[0] == "-MD" || words[0] == "-MMD") {
        words.insert(1, "-MF".into());
    }
    words
}

static DEPENDENCIES: &[Flag] = flags! {
    "-M" => set(|o, _| o.only_make_rule(true)) "Print a Make rule that names every header, and do not compile";
    "-MM" => set(|o, _| o.only_make_rule(false)) "The same, without system headers";
    "-MD" => set(|o, _| o.rule.request(true)) "Write the rule to a .d file while compiling";
    "-MMD" => set(|o, _| o.rule.request(false)) "The same, without system headers";
    "-MF <file>" "-MF<file>" => set(|o, v| o.rule.file = Some(v.path())) "Write the rule to <file>";
    "-MT <target>" "-MT<target>" => set(|o, v| o.rule.targets.push(RuleTarget::Verbatim(v.bytes()))) "Name a target of the rule";
    "-MQ <target>" "-MQ<target>" => set(|o, v| o.rule.targets.push(RuleTarget::File(v.path()))) "The same, quoted for Make";
    "-MP" => set(|o, _| o.rule.phony_headers = true) "Add an empty rule for each header";
    "-MG" => set(|o, _| o.preprocessor.allow_missing_headers = true)
        "With -M, list a missing header as one that will be generated";
};

static DIAGNOSTICS: &[Flag] = flags! {
    "-W<warning>" => set(|o, v| o.add_warning_flag(v.text()))
        "Enable a warning or group (-Wall, -Wextra); also -Wno-..., -Werror, -Werror=... and -Wno-error=...";
    "-w" => set(|o, _| o.policy.ignore_warnings = true) "Show no warnings";
    "-pedantic" "--pedantic" => set(|o, _| o.policy.pedantic = true) "Warn about extensions to ISO C";
    "-pedantic-errors" "--pedantic-errors" => set(|o, _| o.policy.pedantic_errors = true) "Reject extensions to ISO C";
    "-ferror-limit=<count>" "-fmax-errors=<count>" => count(|o, v| o.policy.error_limit = v.number())
        "Stop after this many errors; the default is 20, and 0 means never";
    "-fcolor-diagnostics" "-fdiagnostics-color" => set(|o, _| o.color = Some(true)) "Always use colour";
    "-fno-color-diagnostics" "-fno-diagnostics-color" => set(|o, _| o.color = Some(false)) "Never use colour";
    "-fdiagnostics-color=<when>" => choose(["always" => Some(true), "never" => Some(false), "auto" => None]
        |o, it| o.color = it) "When to use colour; the default is on a terminal, unless NO_COLOR is set";
    "-fdiagnostics-format=<format>" => choose(["clang" => DiagnosticFormat::Text, "sarif" => DiagnosticFormat::Sarif]
        |o, it| o.diagnostic_format = it) "Write diagnostics for people or for tools";
};

static CODE: &[Flag] = flags! {
    "-O<level>" => choose([
        "0" => "0", "1" | "" => "1", "2" => "2", "3" | "4" | "fast" => "3", "s" => "s", "z" => "z", "g" => "g"
    ] |o, it| o.optimization = it) "Optimise. The built-in back end treats every level but 0 alike";
    "-g" "-g1" "-g2" "-g3" "-ggdb" "-ggdb1" "-ggdb2" "-ggdb3" "-gdwarf" "-gline-tables-only"
        => set(|o, _| o.debug = true) "Write debug information";
    "-gdwarf-<version>" => choose(["2" | "3" | "4" => 4, "5" => 5] |o, it| (o.debug, o.dwarf_version) = (true, it))
        "The same, in DWARF 5 (the default) or else 4";
    "-g0" "-ggdb0" => set(|o, _| o.debug = false) "Write none (the default)";
    "-fPIC" "-fpic" => set(|o, _| o.code.relocation = Relocation::Pic) "Make code for a shared library";
    "-fPIE" "-fpie" => set(|o, _| o.code.relocation = Relocation::Pie)
        "Make code for a position-independent executable (the default)";
    "-fno-pic" "-fno-PIC" "-fno-pie" "-fno-PIE" => set(|o, _| o.code.relocation = Relocation::Static)
        "Make code for a fixed address; link it with -no-pie";
    "-fvisibility=<visibility>" => choose([
        "default" => Visibility::Default, "hidden" | "internal" => Visibility::Hidden,
        "protected" => Visibility::Protected
    ] |o, it| o.visibility = it) "The visibility of definitions that do not state one";
    "-ftls-model=<model>" => choose([
        "global-dynamic" => TlsModel::GeneralDynamic, "local-dynamic" => TlsModel::LocalDynamic,
        "initial-exec" => TlsModel::InitialExec, "local-exec" => TlsModel::LocalExec
    ] |o, it| o.tls_model = Some(it)) "How thread-local variables are reached";
    "-ffp-contract=<when>" => choose(["on" | "fast" => true, "off" => false] |o, it| o.fp_contract = it)
        "Whether a * b + c may be rounded once, on a target with that instruction";
    "-ffunction-sections" => set(|o, _| o.function_sections = true) "Put each function in its own section";
    "-fno-function-sections" => set(|o, _| o.function_sections = false) "Put them together (the default)";
    "-fdata-sections" => set(|o, _| o.data_sections = true) "Put each variable in its own section";
    "-fno-data-sections" => set(|o, _| o.data_sections = false) "Put them together (the default)";
    "-fstack-protector" => set(|o, _| o.code.stack_protector = StackProtector::Buffers)
        "Guard the frames that hold a character buffer";
    "-fstack-protector-strong" => set(|o, _| o.code.stack_protector = StackProtector::Strong)
        "Guard the frames that hold an array, or a local whose address is taken";
    "-fstack-protector-all" => set(|o, _| o.code.stack_protector = StackProtector::All) "Guard every frame";
    "-fno-stack-protector" => set(|o, _| o.code.stack_protector = StackProtector::Off) "Guard none (the default)";
    "-fstack-clash-protection" => set(|o, _| o.code.stack_clash_protection = true) "Touch each page of a large frame";
    "-fno-stack-clash-protection" => set(|o, _| o.code.stack_clash_protection = false) "Do not (the default)";
    "-fomit-frame-pointer" => set(|o, _| o.omit_frame_pointer = Some(true))
        "Allow functions without a frame pointer, as optimising does";
    "-fno-omit-frame-pointer" => set(|o, _| o.omit_frame_pointer = Some(false)) "Keep the frame pointer";
    "-fdiscard-value-names" => set(|o, _| o.discard_names = true) "Number the values and blocks in LLVM IR";
    "-fno-discard-value-names" => set(|o, _| o.discard_names = false) "Name them after the source (the default)";
};

static LINKING: &[Flag] = flags! {
    "-l <library>" "-l<library>" => set(|o, v| o.add_linker_arguments([v.after("-l")])) "Link with a library";
    "-L <directory>" "-L<directory>" => set(|o, v| o.link.directories.push(v.path()))
        "Search <directory> for libraries, before LIBRARY_PATH and the system's";
    "-shared" "--shared" => set(|o, _| o.link.shared = true) "Make a shared library";
    "-static" "--static" => set(|o, _| o.link.linkage = Linkage::Static) "Use no shared libraries";
    "-static-pie" => set(|o, _| o.link.linkage = Linkage::StaticPie) "The same, and position-independent";
    "-pie" => set(|o, _| o.link.fixed_address = false) "Make a position-independent executable (the default)";
    "-no-pie" "-nopie" => set(|o, _| o.link.fixed_address = true) "Make an executable with a fixed address";
    "-r" => set(|o, _| o.link.relocatable = true) "Merge the inputs into one object file";
    "-pthread" => set(|o, _| o.link.threads = true) "Define _REENTRANT and link with POSIX threads";
    "-rdynamic" => set(|o, _| o.link.flags.push("--export-dynamic")) "Export every symbol of an executable";
    "-s" => set(|o, _| o.link.flags.push("-s")) "Strip the symbols";
    "-nostartfiles" => set(|o, _| o.link.no_start_files = true) "Leave out the C library's start-up code";
    "-nodefaultlibs" => set(|o, _| o.link.no_default_libraries = true) "Leave out the C library and libgcc";
    "-nostdlib" => set(|o, _| (o.link.no_start_files, o.link.no_default_libraries) = (true, true)) "Leave out both";
    "-static-libgcc" => set(|o, _| o.link.static_libgcc = true) "Never use the shared libgcc";
    "-fuse-ld=<linker>" => set(|o, v| o.link.linker = Some(v.word())) "Link with ld.<linker>, or the one at that path";
    "-Wl,<arguments>" => set(|o, v| o.add_linker_arguments(v.split_at_commas()))
        "Pass <arguments>, which commas separate, to the linker";
    "-Xlinker <argument>" => set(|o, v| o.add_linker_arguments([v.word()])) "Pass one argument to the linker";
    "-T <script>" "-T<script>" => set(|o, v| o.add_linker_arguments([v.after("-T")])) "Use a linker script";
    "-e <symbol>" => set(|o, v| o.add_linker_arguments(["-e".into(), v.word()])) "Start the program at <symbol>";
    "-u <symbol>" => set(|o, v| o.add_linker_arguments(["-u".into(), v.word()])) "Link in whatever defines <symbol>";
    "-rpath <directory>" => set(|o, v| o.add_linker_arguments(["-rpath".into(), v.word()]))
        "Have the program look for shared libraries in <directory>";
    "-z <keyword>" => set(|o, v| o.add_linker_arguments(["-z".into(), v.word()])) "Pass -z <keyword> to the linker";
    "-Wa,<arguments>" => set(|o, v| o.assembler_arguments.extend(v.split_at_commas()))
        "Pass <arguments>, which commas separate, to the assembler";
    "-Xassembler <argument>" => set(|o, v| o.assembler_arguments.push(v.word())) "Pass one argument to the assembler";
};

static INFORMATION: &[Flag] = flags! {
    "--help" "-help" "-h" => set(|o, _| o.query = Some(Query::Manual(Manual::Help))) "Print this help";
    "--help-markdown" => set(|o, _| o.query = Some(Query::Manual(Manual::Markdown))) "Print every flag, as Markdown";
    "--man-page" => set(|o, _| o.query = Some(Query::Manual(Manual::ManPage))) "Print the man page";
    "--completions=<shell>" => choose(["bash" => Shell::Bash, "fish" => Shell::Fish, "zsh" => Shell::Zsh]
        |o, it| o.query = Some(Query::Manual(Manual::Completions(it)))) "Print a completion script";
    "--version" => set(|o, _| o.query = Some(Query::Version)) "Print the version";
    "-v" "--verbose" => set(|o, _| o.verbose = true) "Show the search path for headers, and each command";
    "-###" => set(|o, _| o.dry_run = true) "Show each command, and run none";
    "-dumpversion" "-dumpfullversion" => set(|o, _| o.query = Some(Query::ClangVersion)) "Print the version of clang that is imitated";
    "-dumpmachine" "-print-target-triple" "--print-target-triple" => set(|o, _| o.query = Some(Query::Triple))
        "Print the target's triple";
    "-print-multiarch" "--print-multiarch" => set(|o, _| o.query = Some(Query::Multiarch))
        "Print the target's name in library paths";
    "-print-search-dirs" "--print-search-dirs" => set(|o, _| o.query = Some(Query::SearchDirectories))
        "Print where programs and libraries are sought";
    "-print-prog-name=<name>" "--print-prog-name=<name>" => set(|o, v| o.query = Some(Query::Program(v.path())))
        "Print the path of a tool";
    "-print-file-name=<name>" "--print-file-name=<name>" => set(|o, v| o.query = Some(Query::Library(v.path())))
        "Print the path of a library";
    "-print-libgcc-file-name" "--print-libgcc-file-name"
        => set(|o, _| o.query = Some(Query::Library("libgcc.a".into()))) "Print the path of libgcc.a";
};

static IGNORED: &[Flag] = flags! {
    "-disable-O0-optnone" "-disable-llvm-passes" => ignore() "The IR never has `optnone`, and LLVM has not seen it";
    "-m64" "-mcmodel=small" "-msse" "-msse2" "-mmmx" "-mfpmath=sse" "-masm=att" "-mred-zone" "-mlittle-endian"
        "-fsigned-bitfields" "-fdollars-in-identifiers" "-fno-short-wchar" "-fno-stack-check" "-fzero-initialized-in-bss"
        "-fno-blocks" "-fno-ms-extensions" "-fno-profile-arcs" "-mhard-float" "-fno-trapv"
        "-fcf-protection=none" "-fno-sanitize=<checks>" "-fno-lto" "-fno-fast-math" "-fno-rounding-math" "-fno-openmp"
        "-finput-charset=UTF-8" "-finput-charset=utf-8" "-fexec-charset=UTF-8" "-fexec-charset=utf-8"
        "-fexcess-precision=standard" "-fexcess-precision=fast" "-shared-libgcc" => ignore() "That is what happens anyway";
    "-march=<processor>" "-mtune=<processor>" "-mcpu=<processor>" "-mno-sse3" "-mno-ssse3" "-mno-sse4<version>"
        "-mno-avx<version>" "-mno-fma" => ignore()
        "The code runs on any processor of the target, and no feature macro says otherwise";
    "-fstrict-aliasing" "-fno-strict-aliasing" "-fdelete-null-pointer-checks" "-fno-delete-null-pointer-checks"
        => ignore() "The optimiser draws no conclusions from types or from a dereference";
    "-ffast-math" "-funsafe-math-optimizations" "-ffinite-math-only" "-fno-finite-math-only" "-fno-signed-zeros"
        "-fassociative-math" "-freciprocal-math" "-fmerge-all-constants"
        "-fmerge-constants" "-fno-semantic-interposition" "-fstrict-flex-arrays=<level>" "-fstrict-enums"
        "-fvisibility-inlines-hidden" => ignore()
        "These only permit shortcuts, which are not taken";
    "-flto" "-flto=<mode>" "-ffat-lto-objects" "-fno-fat-lto-objects" "-funroll-loops" "-fno-unroll-loops" "-finline"
        "-finline-functions" "-fno-inline-functions" "-fvectorize" "-fno-vectorize" "-ftree-vectorize"
        "-fno-tree-vectorize" "-fslp-vectorize" "-fno-slp-vectorize" "-foptimize-sibling-calls"
        "-fno-optimize-sibling-calls" "-falign-<what>" "-fplt" "-fno-plt" "-mno-outline" "-mno-outline-atomics"
        "-momit-leaf-frame-pointer" "-mno-omit-leaf-frame-pointer" "-fno-inline" => ignore()
        "These tune the speed or size of the code, not its meaning";
    "-funwind-tables" "-fno-unwind-tables" "-fasynchronous-unwind-tables" "-fno-asynchronous-unwind-tables"
        "-fexceptions" "-fno-exceptions" "-frtti" "-fno-rtti" => ignore()
        "Unwind tables are always written. An exception passes through C frames without running `cleanup` functions";
    "-gcolumn-info" "-gno-column-info" "-gstrict-dwarf" "-gz" "-gz=<format>" "-gsplit-dwarf" "-grecord-gcc-switches"
        "-gno-record-gcc-switches" "-fstandalone-debug" "-fno-eliminate-unused-debug-types" "-fident" "-fno-ident"
        "-gdwarf-aranges" "-gpubnames" "-ggnu-pubnames" "-fno-limit-debug-info" "-fno-standalone-debug"
        => ignore() "These adjust the form of debug information and comments";
    "-fdiagnostics-show-option" "-fno-diagnostics-show-option" "-fmessage-length=<columns>" "-fshow-column"
        "-fcaret-diagnostics" "-fno-caret-diagnostics" "-fansi-escape-codes" "-fmacro-backtrace-limit=<count>"
        "-Qunused-arguments" "-fdiagnostics-absolute-paths" "-fno-show-column" => ignore() "These adjust the form of messages";
    "-pipe" "-integrated-as" "-fintegrated-as" "-no-integrated-as" "-fno-integrated-as" "-faddrsig" "-fno-addrsig"
        "-no-canonical-prefixes" "-frandom-seed=<seed>"
        "--param=<setting>" "--param <setting>" => ignore() "These adjust how another compiler goes about its work";
};

static REFUSED: &[Flag] = flags! {
    "-fsanitize=<checks>" "-fsanitize-<setting>" "-ftrapv" => refuse() "no run-time checks are added";
    "-fcf-protection" "-fcf-protection=<kind>" "-mbranch-protection=<kind>" "-ftrivial-auto-var-init=<kind>"
        "-fzero-call-used-regs=<kind>" "-mretpoline" "-mspeculative-load-hardening" => refuse()
        "that protection is not implemented";
    "-pg" "--coverage" "-coverage" "-fprofile-<kind>" "-ftest-coverage" "-fcoverage-mapping" "-finstrument-functions"
        => refuse() "code is not instrumented";
    "-m32" "-mx32" "-m16" "-fshort-wchar" "-fpack-struct" "-fpack-struct=<size>" "-funsigned-bitfields"
        "-fpcc-struct-return" "-mabi=<name>" "-mcmodel=<model>" "-mms-bitfields" "-mlong-double-<bits>"
        "-msoft-float" => refuse() "only the target's standard ABI is implemented";
    "-m<feature>" => refuse() "only the target's baseline instructions and conventions are implemented";
    "-frounding-math" "-fsignaling-nans" "-ffp-model=<model>" => refuse()
        "the default floating-point environment is assumed";
    "-fexcess-precision=<style>" => refuse() "`_Float16` is always computed as `float`";
    "-fopenmp" "-fopenmp=<library>" "-fblocks" "-fms-extensions" "-traditional" "-traditional-cpp" => refuse()
        "that dialect of C is not implemented";
    "-finput-charset=<name>" "-fexec-charset=<name>" => refuse() "source and strings are always UTF-8";
    "-emit-pch" "-include-pch" => refuse() "there are no precompiled headers; use -include";
};
