//! The control-flow graph of a function as boxes and labelled arrows, for Graphviz (`--dot-cfg`) and for the page.

use crate::ir::{BlockId, Body, GlobalId, Module, Op};
use crate::llvm::{self, Listing, Subject};
use indexmap::IndexMap;
use std::io::{self, Write};

/// An arrow stands for at most this many cases by name.
const MOST_CASES: usize = 4;

/// The arrows that leave `block`, one for each target, with the conditions under which they are taken.
pub fn arrows(body: &Body, block: BlockId, listing: &mut Listing) -> Vec<(BlockId, String)> {
    let conditions: Vec<String> = match body[body.terminator(block)].op {
        Op::CondBr { .. } => vec!["true".into(), "false".into()],
        Op::Switch { cases, .. } => {
            let values = body.tables[cases.index()].iter().map(|&(value, _)| listing.value(value));
            std::iter::once("default".into()).chain(values).collect()
        }
        _ => Vec::new(),
    };
    let mut conditions = conditions.into_iter();
    let mut targets: IndexMap<BlockId, Vec<String>> = IndexMap::new();
    body.successors(block).for_each(|target| targets.entry(target).or_default().extend(conditions.next()));
    let label = |mut conditions: Vec<String>| {
        if conditions.len() > MOST_CASES {
            conditions.splice(MOST_CASES - 1.., ["…".into()]);
        }
        conditions.join(", ")
    };
    targets.into_iter().map(|(target, conditions)| (target, label(conditions))).collect()
}

/// One graph, with a cluster for each function.
pub fn write_dot(module: &Module, functions: &[(GlobalId, &Body)], out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "digraph \"{}\" {{", escape(&String::from_utf8_lossy(&module.source_name)))?;
    writeln!(out, "  graph [fontname=monospace, labeljust=l];")?;
    writeln!(out, "  node [fontname=monospace, fontsize=10, shape=box];")?;
    writeln!(out, "  edge [fontname=monospace, fontsize=10];")?;
    for (number, &(id, body)) in functions.iter().enumerate() {
        writeln!(out, "  subgraph cluster_{number} {{")?;
        writeln!(out, "    label=\"{}\";", escape(&String::from_utf8_lossy(&module[id].name)))?;
        write_blocks(number, body, &mut Listing::new(module, id, body, llvm::Options::default()), out)?;
        writeln!(out, "  }}")?;
    }
    writeln!(out, "}}")
}

fn write_blocks(function: usize, body: &Body, listing: &mut Listing, out: &mut dyn Write) -> io::Result<()> {
    let node = |block: BlockId| format!("f{function}_b{}", block.0);
    for lines in listing.lines().split(|line| line.subject == Subject::Nothing) {
        let mut lines = lines.iter().filter(|line| line.subject != Subject::Header);
        let Some(&llvm::Line { subject: Subject::Label(block), .. }) = lines.next() else { continue };
        // `\l` ends a line that is set flush left.
        let code: String = lines.flat_map(|line| line.text.lines()).map(|text| escape(text) + "\\l").collect();
        writeln!(out, "    {} [label=\"{}:\\l{code}\"];", node(block), escape(&listing.block(block)[1..]))?;
        for (target, label) in arrows(body, block, listing) {
            let attributes = if label.is_empty() { label } else { format!(" [label=\"{}\"]", escape(&label)) };
            writeln!(out, "    {} -> {}{attributes};", node(block), node(target))?;
        }
    }
    Ok(())
}

/// Text for a quoted string. Graphviz reads both backslash escapes and HTML entities there.
fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;").replace(char::is_control, " ")
}
