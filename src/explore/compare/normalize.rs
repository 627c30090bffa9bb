//! Reads LLVM text from any clang, or from us, and strips what does not change the meaning of a function.
//!
//! ```text
//! %call = call noundef i32 @f(ptr noundef @.str) #2, !dbg !7
//!     shape: % = call i32 @f ( ptr [3 x i8] c"hi\00" )     locals: call
//! ```
//!
//! Gone are comments, metadata, linkage and the hints that come and go between LLVM versions. The names of values and
//! blocks are set apart from the shape, and a private constant stands for its contents.

use super::words::{Word, words};
use indexmap::IndexMap;
use rustc_hash::FxHashMap;

const HINTS: [&str; 18] = [
    "allocalign",
    "dead_on_return",
    "dead_on_unwind",
    "disjoint",
    "dso_local",
    "hidden",
    "internal",
    "local_unnamed_addr",
    "nneg",
    "noalias",
    "nocapture",
    "nonnull",
    "noundef",
    "nuw",
    "protected",
    "returned",
    "samesign",
    "writable",
];

const HINTS_WITH_ARGUMENTS: [&str; 6] =
    ["captures", "dereferenceable", "dereferenceable_or_null", "initializes", "nofpclass", "range"];

/// These gained the suffix `.p0` after LLVM 15.
const RENAMED_INTRINSICS: [&str; 6] = [
    "@llvm.va_start",
    "@llvm.va_end",
    "@llvm.va_copy",
    "@llvm.stacksave",
    "@llvm.stackrestore",
    "@llvm.thread.pointer",
];

/// The header, a label, an instruction or a case of a `switch`.
#[derive(Debug, Default)]
pub struct Line<'a> {
    /// The place in the module's text, from 0.
    pub number: usize,
    pub original: &'a str,
    /// The line with its names, but without what is ignored.
    pub text: String,
    /// What has to be equal for two lines to match.
    pub shape: String,
    /// The values and blocks that the line names, in order, without `%`.
    pub locals: Vec<String>,
    /// How many of the `locals`, from the first, are defined here.
    pub defined: usize,
    /// Each private constant that the line uses, with its contents.
    pub constants: Vec<(&'a str, String)>,
}

type Constants<'a> = FxHashMap<&'a str, String>;

/// The definitions in `module`, by name.
pub fn functions(module: &str) -> IndexMap<&str, Vec<Line<'_>>> {
    let constants: Constants = module.lines().filter_map(private_constant).collect();
    let mut functions = IndexMap::new();
    let mut lines = module.lines().enumerate();
    while let Some((number, header)) = lines.find(|(_, line)| line.starts_with("define ")) {
        let Some(name) = words(header).find_map(|word| word.text.strip_prefix('@')) else { continue };
        let body = lines.by_ref().take_while(|(_, line)| line.trim_end() != "}");
        let code = std::iter::once((number, header)).chain(body).filter(|(_, line)| !is_debug_record(line));
        let lines = code.map(|(number, line)| normalize(number, line, &constants));
        let mut function: Vec<Line> = lines.filter(|line| !line.shape.is_empty()).collect();
        label_entry(&mut function);
        functions.insert(name.trim_matches('"'), function);
    }
    functions
}

/// The name and contents in a line such as `@.str = private unnamed_addr constant [2 x i8] c"a\00", align 1`.
fn private_constant(line: &str) -> Option<(&str, String)> {
    let (name, rest) = line.strip_prefix('@').and(line.split_once(" = private "))?;
    let mut parts = significant(rest.split_once("constant ")?.1);
    if let [.., comma, align, _] = parts[..]
        && (comma.text, align.text) == (",", "align")
    {
        parts.truncate(parts.len() - 3);
    }
    // The constants that it points to are numbered in an order that means nothing.
    let text = |word: &Word| [word.gap, if word.text.starts_with('@') { "@" } else { stable_name(word.text) }].concat();
    Some((name, parts.iter().map(text).collect()))
}

fn is_debug_record(line: &str) -> bool {
    let line = line.trim_start();
    ["#dbg_", "call void @llvm.dbg.", "tail call void @llvm.dbg."].iter().any(|start| line.starts_with(start))
}

/// The words of a line, less hints, attribute groups and metadata.
fn significant(line: &str) -> Vec<Word<'_>> {
    let mut kept: Vec<Word> = Vec::new();
    let mut words = words(line);
    let mut spare_gap = None;
    while let Some(word) = words.next() {
        if word.text.starts_with('!') {
            kept.pop_if(|last| last.text == ",");
            break;
        }
        if HINTS_WITH_ARGUMENTS.contains(&word.text) && !words.rest().starts_with(':') {
            words.skip_parentheses();
        } else if !(word.text.starts_with('#') || HINTS.contains(&word.text)) || words.rest().starts_with(':') {
            kept.push(Word { gap: spare_gap.take().filter(|gap: &&str| gap.is_empty()).unwrap_or(word.gap), ..word });
            continue;
        }
        spare_gap.get_or_insert(word.gap);
    }
    kept
}

fn is_record_type(word: &str) -> bool {
    word.strip_prefix('%')
        .is_some_and(|name| ["struct.", "union."].iter().any(|it| name.trim_matches('"').starts_with(it)))
}

/// A type without the number that makes it unique, or an intrinsic under its oldest name.
fn stable_name(word: &str) -> &str {
    match word.rsplit_once('.') {
        Some((stem, "p0")) if RENAMED_INTRINSICS.contains(&stem) => stem,
        Some((stem, number)) if is_record_type(stem) && number.bytes().all(|byte| byte.is_ascii_digit()) => stem,
        _ => word,
    }
}

fn normalize<'a>(number: usize, original: &'a str, constants: &Constants<'a>) -> Line<'a> {
    let mut line = Line { number, original, ..Line::default() };
    let mut words = significant(original);
    let is_header = original.starts_with("define ");
    words.pop_if(|last| is_header && last.text == "{");
    respell_thread_local_address(&mut words);
    let second = words.get(1).map(|word| word.text);
    for (index, word) in words.iter().enumerate() {
        line.text.extend([word.gap, word.text]);
        let local = word.text.strip_prefix('%').filter(|_| !is_record_type(word.text));
        if let Some(name) = local.or((index == 0 && second == Some(":")).then_some(word.text)) {
            line.locals.push(name.to_owned());
            line.shape.push('%');
        } else if let Some(contents) = constants.get(word.text) {
            line.constants.push((word.text, contents.clone()));
            line.shape.push_str(contents);
        } else {
            line.shape.push_str(stable_name(word.text));
        }
        line.shape.push(' ');
    }
    line.defined = if is_header { line.locals.len() } else { usize::from(matches!(second, Some(":" | "="))) };
    line
}

/// LLVM 15 has no `llvm.threadlocal.address`, so we print the call as a cast that does nothing.
fn respell_thread_local_address(words: &mut Vec<Word>) {
    if let [result, equals, .., variable, _] = words[..]
        && words.iter().any(|word| word.text == "@llvm.threadlocal.address.p0")
    {
        let cast = ["bitcast", "ptr", variable.text, "to", "ptr"].map(|text| Word { gap: " ", text });
        *words = [result, equals].into_iter().chain(cast).collect();
    }
}

/// An entry block that has no name has no label either. It takes the first number after the parameters.
fn label_entry(function: &mut Vec<Line>) {
    let [header, first, ..] = &function[..] else { return };
    if first.shape != "% : " {
        let name = header.locals.iter().filter(|name| name.parse::<u32>().is_ok()).count().to_string();
        let (number, text, shape) = (header.number, format!("{name}:"), "% : ".to_owned());
        function.insert(1, Line { number, text, shape, locals: vec![name], defined: 1, ..Line::default() });
    }
}
