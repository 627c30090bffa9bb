//! Our own C tests with a few tokens or bytes changed. Whatever the change, the compiler must end with status 0 or 1,
//! what it accepts must verify, and it must nearly always accept and reject what clang does.
//!
//! The seeds are fixed. `MUTANTS=2000` asks for more than the usual number, and `MUTANT_SEED=7` for other ones.

use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use libtest_mimic::Trial;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::support::{Case, MINICLANG, Run, text, trial};

const USUAL_COUNT: u64 = 300;

/// Tokens that a mutant may gain though its original has none.
const VOCABULARY: &str = "void char int long unsigned double _Bool _Complex struct union enum typedef static extern \
    register const volatile restrict inline _Atomic _Alignas sizeof typeof if else for do while switch case default \
    goto break continue return 0 1 -1 1.5 4294967296 'a' \"s\" ( ) [ ] { } , ; : ? . -> ... * & + - ! ~ ++ = += == < % #";

/// The programs, and the files that test diagnostics.
static ORIGINALS: LazyLock<Vec<Case>> = LazyLock::new(|| ["c_tests", "tests/diagnostics"].map(Case::all_in).concat());

#[derive(Clone, Copy, Debug)]
enum Change {
    Delete,
    Repeat,
    SwapWithNext,
    /// The new piece is drawn from the same file or, for one half of the indices, from outside it.
    Replace(Index),
    Insert(Index),
}

#[derive(Clone, Copy, PartialEq)]
enum Grain {
    Tokens,
    Bytes,
}

pub fn trials() -> Vec<Trial> {
    vec![
        trial("mutants::tokens".into(), &[], || for_each_mutant(Grain::Tokens, &ORIGINALS, survives)),
        trial("mutants::bytes".into(), &[], || for_each_mutant(Grain::Bytes, &ORIGINALS, survives)),
        trial("mutants::agree_with_clang".into(), &["clang-22"], agree_with_clang),
    ]
}

fn setting(name: &str, usual: u64) -> u64 {
    std::env::var(name).map_or(usual, |value| value.parse().unwrap())
}

fn for_each_mutant(grain: Grain, originals: &[Case], mut check: impl FnMut(&Case, &Path, &str)) {
    let change = prop_oneof![
        Just(Change::Delete),
        Just(Change::Repeat),
        Just(Change::SwapWithNext),
        any::<Index>().prop_map(Change::Replace),
        any::<Index>().prop_map(Change::Insert),
    ];
    let changes = || prop::collection::vec((any::<Index>(), change.clone()), 1..=3);
    // Most get one change, since a second is likely to hide behind the first.
    let recipes = (any::<Index>(), prop_oneof![3 => changes().prop_map(|all| all[..1].to_vec()), 1 => changes()]);
    let mut runner =
        TestRunner::new(Config { rng_seed: RngSeed::Fixed(setting("MUTANT_SEED", 1)), ..Config::default() });
    let directory = tempfile::tempdir().unwrap();
    for _ in 0..setting("MUTANTS", USUAL_COUNT) {
        let (which, changes) = recipes.new_tree(&mut runner).unwrap().current();
        let original = which.get(originals);
        let (source, path) = (original.text(), directory.path().join(original.file_name()));
        let mutant = mutate(source.as_bytes(), grain, &changes);
        std::fs::write(&path, &mutant).unwrap();
        let difference =
            similar::TextDiff::from_lines(&source, text(&mutant)).unified_diff().context_radius(0).to_string();
        check(original, &path, &format!("{}\n{difference}", original.name));
    }
}

fn mutate(source: &[u8], grain: Grain, changes: &[(Index, Change)]) -> Vec<u8> {
    let every_byte: Vec<u8> = (0..=u8::MAX).collect();
    let (mut pieces, foreign): (Vec<&[u8]>, Vec<&[u8]>) = match grain {
        Grain::Tokens => (tokens(source), VOCABULARY.split(' ').map(str::as_bytes).collect()),
        Grain::Bytes => (source.chunks(1).collect(), every_byte.chunks(1).collect()),
    };
    let is_code = |piece: &[u8]| grain == Grain::Bytes || !(piece[0].is_ascii_whitespace() || piece.starts_with(b"//"));
    let gap: &[u8] = if grain == Grain::Tokens { b" " } else { b"" };
    for &(place, change) in changes {
        let places: Vec<usize> =
            (0..pieces.len()).filter(|&at| !pieces[at].is_empty() && is_code(pieces[at])).collect();
        let Some(&at) = places.get(place.index(places.len().max(1))) else { break };
        let draw = |index: Index| match index.index(2 * places.len()).checked_sub(places.len()) {
            Some(own) => pieces[places[own]],
            None => foreign[index.index(1 << 20) % foreign.len()],
        };
        match change {
            Change::Delete => pieces[at] = gap,
            Change::Repeat => _ = pieces.splice(at..at, [pieces[at], gap]),
            Change::SwapWithNext => pieces.swap(at, *places.iter().find(|&&next| next > at).unwrap_or(&at)),
            Change::Replace(index) => _ = pieces.splice(at..=at, [gap, draw(index), gap]),
            Change::Insert(index) => _ = pieces.splice(at..at, [gap, draw(index), gap]),
        }
    }
    pieces.concat()
}

/// Words, string literals, line comments, runs of operator characters and single bytes: near enough to C's tokens.
fn tokens(mut rest: &[u8]) -> Vec<&[u8]> {
    let mut tokens = Vec::new();
    while let Some(&first) = rest.first() {
        let run = |belongs: fn(&u8) -> bool| rest.iter().take_while(|byte| belongs(byte)).count();
        let length = match first {
            b'/' if rest.starts_with(b"//") => run(|&byte| byte != b'\n'),
            b'"' => rest.windows(2).position(|pair| pair[0] != b'\\' && pair[1] == b'"').map_or(1, |end| end + 2),
            _ => run(|byte| byte.is_ascii_alphanumeric() || *byte == b'_').max(run(|byte| b"+-<>=&|".contains(byte))),
        };
        let (token, after) = rest.split_at(length.max(1));
        tokens.push(token);
        rest = after;
    }
    tokens
}

/// `compiler` on a mutant, with the flags and the headers of its original. `timeout` turns a hang into a failure.
fn compile(compiler: &str, original: &Case, mutant: &Path, flags: &[&str]) -> Command {
    let mut command = Command::new("timeout");
    command.args(["60", compiler]).args(original.flags()).args(flags).arg("-I").arg(original.path.parent().unwrap());
    command.arg(mutant);
    command
}

fn survives(original: &Case, mutant: &Path, description: &str) {
    let flags = ["-Wall", "-Wextra", "-S", "-emit-llvm", "--verify-each", "-o", "/dev/null"];
    let outcome = compile(MINICLANG, original, mutant, &flags).outcome();
    let messages = text(&outcome.stderr);
    let is_orderly = outcome.status.success() || outcome.status.code() == Some(1) && messages.contains("error");
    assert!(is_orderly && !messages.contains("internal compiler error"), "{description}{}\n{messages}", outcome.status);
}

/// Only programs are mutated here, since a file that is meant to be wrong would agree too easily.
fn agree_with_clang() {
    let (mut total, mut accepted, mut disagreements) = (0, 0, Vec::new());
    for_each_mutant(Grain::Tokens, &Case::all_in("c_tests"), |original, mutant, description| {
        let [ours, theirs] = [MINICLANG, "clang-22"]
            .map(|compiler| compile(compiler, original, mutant, &["-fsyntax-only", "-w"]).outcome());
        (total, accepted) = (total + 1, accepted + usize::from(theirs.status.success()));
        if ours.status.success() != theirs.status.success() {
            let first_line = |messages: &[u8]| text(messages).lines().next().unwrap_or("accepts").to_owned();
            disagreements.push(format!(
                "{description}miniclang: {}\nclang: {}\n",
                first_line(&ours.stderr),
                first_line(&theirs.stderr)
            ));
        }
    });
    let summary =
        format!("{}\n{} of {total} disagree; clang accepts {accepted}", disagreements.join("\n"), disagreements.len());
    assert!(disagreements.len() * 100 <= total, "{summary}");
    if std::env::var_os("MUTANTS").is_some() {
        println!("{summary}");
    }
}
