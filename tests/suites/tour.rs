//! Runs each `$ command` in the `console` blocks of docs/tour.md, and checks that it prints what the page says.
//!
//! `INSTA_UPDATE=always ./run_tests.sh tour` writes the present outputs into the page.

use std::path::Path;
use std::process::Command;

use libtest_mimic::Trial;

use crate::support::{MINICLANG, Run, in_project, trial};

pub fn trials() -> Vec<Trial> {
    vec![trial("tour::outputs_are_current".into(), &[], check)]
}

fn check() {
    let path = in_project("docs/tour.md");
    let written = std::fs::read_to_string(&path).unwrap();
    assert!(written.contains("```console\n$ "), "the tour has no commands");
    let current = with_current_outputs(&written);
    if std::env::var("INSTA_UPDATE").is_ok_and(|update| update == "always") {
        return std::fs::write(path, current).unwrap();
    }
    let difference = similar::TextDiff::from_lines(&written, &current).unified_diff().to_string();
    assert!(written == current, "docs/tour.md is out of date:\n{difference}");
}

fn with_current_outputs(page: &str) -> String {
    let (mut current, mut is_in_console) = (String::new(), false);
    for line in page.lines() {
        let is_fence = line.starts_with("```");
        match line.strip_prefix("$ ") {
            Some(command) if is_in_console => current += &format!("{line}\n{}", output_of(command)),
            _ if is_in_console && !is_fence => {}
            _ => current += &format!("{line}\n"),
        }
        if is_fence {
            is_in_console = line == "```console";
        }
    }
    current
}

fn output_of(command: &str) -> String {
    let path = format!("{}:{}", Path::new(MINICLANG).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let mut shell = Command::new("bash");
    shell.args(["-o", "pipefail", "-c", &format!("exec 2>&1; {command}")]);
    shell.env("PATH", path).env("NO_COLOR", "1").current_dir(in_project("")).succeed()
}
