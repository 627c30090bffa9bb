//! Help, the man page, shell completions and the reference page, all made from the table of flags.

use std::fmt::Write;

use clap::Command;
use clap_complete::Shell;

use super::definition::{self, in_clang_spelling};
use super::flag::{Flag, Support, Values, pass_names};
use super::table::SECTIONS;

#[derive(Clone, Copy, Debug)]
pub enum Manual {
    Help,
    ManPage,
    Markdown,
    Completions(Shell),
}

const EXAMPLES: &str = "Examples:
  miniclang --run hello.c             compile and run
  miniclang -O1 a.c b.c -o program    build a program
  miniclang -S -emit-llvm hello.c     write LLVM IR to hello.ll
  miniclang --explore hello.c         write hello.html, which shows every stage

Flags are spelled as clang spells them, and @file reads more from a file.
--help-markdown also lists the flags that are ignored or refused.";

const REFERENCE_PREFACE: &str = "# Flags

Every flag is implemented, harmless to ignore, or refused; any other is an error. `miniclang --help-markdown` writes
this page. [command-line.md](command-line.md) explains inputs, outputs and the environment.

";

impl Manual {
    pub fn render(self) -> std::io::Result<String> {
        let mut bytes = Vec::new();
        Ok(match self {
            Manual::Help => in_clang_spelling(&whole_command().render_help().to_string()).replace("\n      -", "\n  -"),
            Manual::Markdown => markdown(),
            Manual::ManPage => {
                clap_mangen::Man::new(whole_command()).render(&mut bytes)?;
                in_clang_spelling(&String::from_utf8_lossy(&bytes))
                    .replace(r"\-\-_", r"\-")
                    .replace(r"_\fR \fI", r"\fR\fI")
            }
            Manual::Completions(shell) => {
                // A flag with no separator before its value, such as `-W<warning>`, is not a word to complete.
                let words = whole_command().mut_args(|it| if is_glued(&it) { it.long(None) } else { it });
                let words =
                    words.get_arguments().filter(|it| it.get_long().is_some() || it.get_id() == definition::INPUTS);
                clap_complete::generate(
                    shell,
                    &mut Command::new("miniclang").disable_help_flag(true).args(words),
                    "miniclang",
                    &mut bytes,
                );
                in_clang_spelling(&String::from_utf8_lossy(&bytes)).replace(" -l _", " -o ")
            }
        })
    }
}

fn is_glued(argument: &clap::Arg) -> bool {
    argument.get_long().is_some_and(|name| name.ends_with('_'))
}

fn whole_command() -> Command {
    let mut command = definition::command(std::iter::empty())
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .version(env!("CARGO_PKG_VERSION"))
        .disable_version_flag(true)
        .override_usage("miniclang [flag]... file... [-- argument...]")
        .next_line_help(true)
        .after_help(EXAMPLES);
    for section in SECTIONS {
        for flag in section.flags.iter().filter(|flag| !matches!(flag.support, Support::Ignored | Support::Refused)) {
            let others: Vec<_> = flag.spellings[1..].iter().map(|spelling| spelling.synopsis).collect();
            let also = if others.is_empty() { String::new() } else { format!(" [also: {}]", others.join(", ")) };
            let help = format!("{}{also}", flag.help);
            command = command.arg(definition::argument(flag).help(help).help_heading(section.heading));
        }
    }
    command
}

fn markdown() -> String {
    let mut page = String::from(REFERENCE_PREFACE);
    for section in SECTIONS {
        let _ = write!(page, "## {}\n\n| Flag | Meaning |\n|---|---|\n", section.heading);
        page.extend(section.flags.iter().map(markdown_row));
        page.push('\n');
    }
    page.trim_end().to_owned() + "\n"
}

fn markdown_row(flag: &Flag) -> String {
    let spellings: Vec<_> = flag.spellings.iter().map(|spelling| format!("`{}`", spelling.synopsis)).collect();
    let values = match flag.values {
        Values::OneOf(names) => format!(": `{}`", names.join("`, `")),
        Values::Passes => format!(": `{}`", pass_names().join("`, `")),
        Values::Any | Values::Number => String::new(),
    };
    format!("| {} | {}{values} |\n", spellings.join(", "), flag.help.replace('<', "\\<"))
}
