//! Each file in `tests/diagnostics` must give errors on exactly the lines marked `// expect-error`. One that has no
//! such mark must give exactly the warnings marked `// expect-warning: -Wname`.

use std::collections::BTreeSet;

use libtest_mimic::Trial;

use crate::support::{Case, Run, in_project, miniclang, text, trial};

pub fn trials() -> Vec<Trial> {
    let coverage = trial("diagnostics::every_row_has_a_case".into(), &[], every_row_has_a_case);
    let cases = Case::all_in("tests/diagnostics").into_iter();
    let screen = trial("diagnostics::default_warnings_need_no_flag".into(), &[], default_warnings_need_no_flag);
    cases
        .map(|case| trial(format!("diagnostics::{}", case.name), &[], move || check(&case)))
        .chain([coverage, screen])
        .collect()
}

/// Compiling to assembly also reaches what only lowering and the back end can diagnose.
const FLAGS: [&str; 4] = ["-S", "-o", "/dev/null", "-ferror-limit=0"];

/// A unit test keeps the reference equal to the registry.
fn every_row_has_a_case() {
    let sarif =
        |case: &Case| text(&case.compile(&[&FLAGS[..], &["-fdiagnostics-format=sarif"]].concat()).outcome().stderr);
    let mut logs: String = Case::all_in("tests/diagnostics").iter().map(sarif).collect();
    // One diagnostic arises only from an expression on the command line.
    logs += &text(&miniclang().args(["-fdiagnostics-format=sarif", "--eval", "1 / 0"]).outcome().stderr);
    let reference = std::fs::read_to_string(in_project("docs/diagnostics-reference.md")).unwrap();
    let names = reference.lines().filter_map(|line| line.strip_prefix("| ")?.split(' ').next());
    let untested: Vec<_> =
        names.filter(|&name| name != "Name" && !logs.contains(&format!(r#""ruleId": "{name}""#))).collect();
    assert!(untested.is_empty(), "no file in tests/diagnostics gives {untested:?}");
}

/// Asking for a warning that is off by default makes the walk look at every expression, and not only at the noteworthy
/// ones. It must find no more of the default warnings.
fn default_warnings_need_no_flag() {
    for case in Case::all_in("tests/diagnostics/warnings") {
        let messages =
            |flags: &[&str]| text(&miniclang().arg("-fsyntax-only").args(flags).arg(&case.path).outcome().stderr);
        let findings = |flags| {
            let messages = messages(flags);
            let lines = messages.lines().filter(|line| line.contains(" [-W") && !line.contains("[-Wunused-label]"));
            lines.map(str::to_owned).collect::<Vec<_>>()
        };
        assert_eq!(findings(&[]), findings(&["-Wunused-label"]), "{}", case.name);
    }
}

/// Lines with errors, and lines with warnings together with their flags.
#[derive(Debug, Default)]
struct Findings {
    errors: BTreeSet<usize>,
    warnings: BTreeSet<(usize, String)>,
}

fn check(case: &Case) {
    let outcome = case.compile(&FLAGS).outcome();
    let messages = text(&outcome.stderr);
    let (expected, actual) = (marked_in(&case.text()), reported_in(&messages, case.file_name()));
    assert_eq!(actual.errors, expected.errors, "the lines with errors differ\n{messages}");
    assert_eq!(outcome.status.code(), Some(i32::from(!expected.errors.is_empty())), "{messages}");
    if expected.errors.is_empty() {
        assert_eq!(actual.warnings, expected.warnings, "the warnings differ\n{messages}");
    }
}

fn marked_in(source: &str) -> Findings {
    let mut findings = Findings::default();
    for (number, line) in (1..).zip(source.lines()) {
        findings.errors.extend(line.contains("expect-error").then_some(number));
        let flags = line.split("expect-warning: ").skip(1).filter_map(|rest| rest.split_whitespace().next());
        findings.warnings.extend(flags.map(|flag| (number, flag.to_owned())));
    }
    findings
}

fn reported_in(messages: &str, file: &str) -> Findings {
    let mut findings = Findings::default();
    for line in messages.lines() {
        let [name, number, _column, severity, message] = line.splitn(5, ':').collect::<Vec<_>>()[..] else { continue };
        let Some(number) = number.parse().ok().filter(|_| name == file) else { continue };
        match (severity.trim(), message.rsplit_once(" [-W")) {
            ("error" | "fatal error", _) => findings.errors.insert(number),
            ("warning", Some((_, flag))) => {
                findings.warnings.insert((number, format!("-W{}", flag.split([',', ']']).next().unwrap())))
            }
            _ => continue,
        };
    }
    findings
}
