//! A dump as an indented tree, or as JSON.

use std::fmt::Write;

use serde_json::{Value, json};

use super::Node;
use crate::source::{Location, SourceMap, Span};

pub fn text(nodes: &[Node], sources: &SourceMap) -> String {
    let mut out = String::new();
    nodes.iter().for_each(|node| write_tree(&mut out, node, &mut String::new(), sources));
    out
}

fn write_tree(out: &mut String, node: &Node, indent: &mut String, sources: &SourceMap) {
    *out += node.kind;
    if let Some((first, last)) = ends(node.span, sources) {
        _ = write!(out, " <{}:{}", first.line, first.column);
        if first.position != last.position {
            _ = write!(out, ", {}:{}", last.line, last.column);
        }
        out.push('>');
    }
    _ = writeln!(out, "{}{}", if node.detail.is_empty() { "" } else { " " }, node.detail);
    for (index, child) in node.children.iter().enumerate() {
        let (branch, trunk) = if index + 1 == node.children.len() { ("`-", "  ") } else { ("|-", "| ") };
        _ = write!(out, "{indent}{branch}");
        *indent += trunk;
        write_tree(out, child, indent, sources);
        indent.truncate(indent.len() - trunk.len());
    }
}

pub fn json(nodes: &[Node], sources: &SourceMap) -> String {
    let children: Vec<_> = nodes.iter().map(|node| to_json(node, sources)).collect();
    format!("{:#}\n", json!({ "kind": "TranslationUnit", "children": children }))
}

fn to_json(node: &Node, sources: &SourceMap) -> Value {
    let mut object = json!({ "kind": node.kind });
    if !node.detail.is_empty() {
        object["detail"] = node.detail.as_str().into();
    }
    if let Some((first, last)) = ends(node.span, sources) {
        let place = |location: Location| json!({ "line": location.line, "column": location.column });
        object["range"] = json!({ "file": first.path.to_string_lossy(), "first": place(first), "last": place(last) });
    }
    if !node.children.is_empty() {
        object["children"] = node.children.iter().map(|child| to_json(child, sources)).collect();
    }
    object
}

/// The places of the first and the last byte of `span`.
fn ends(span: Span, sources: &SourceMap) -> Option<(Location<'_>, Location<'_>)> {
    let Span { start, end } = sources.file_span(span);
    let last = end.saturating_sub(1).max(start);
    Some((sources.locate(span)?, sources.locate(Span { start: last, end })?))
}
