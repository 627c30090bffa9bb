//! The syntax tree, a node to a row.

use super::pane::{Row, Stage, Syntax};
use super::places::Places;
use crate::ast::dump::Node;

pub const TREE: Stage = Stage {
    id: "tree",
    title: "Syntax tree",
    introduction: "The parser groups the tokens by C's grammar. Names are not looked up yet, and types are unknown.",
    options: "-ast-dump",
    syntax: Syntax::Tree,
};

pub fn rows(trees: &[Node], places: &Places) -> Vec<Row> {
    let rows = |trees: &[Node]| {
        let mut rows = Vec::new();
        for tree in trees {
            let root = rows.len();
            add(tree, 0, places, &mut rows);
            if tree.is_function_definition() && rows[root].at.is_some() {
                rows[root].function = tree.name.clone().unwrap_or_default();
            }
            // Inside the fold of a header, a line for each declaration is enough to begin with.
            rows[root].closed = rows[root].at.is_none();
        }
        rows
    };
    places.fold_headers(trees, "declaration", |tree| tree.span, rows)
}

fn add(node: &Node, depth: u32, places: &Places, rows: &mut Vec<Row>) {
    rows.push(Row { label: node.kind, depth, ..Row::code(&node.detail, places.at(node.span)) });
    node.children.iter().for_each(|child| add(child, depth + 1, places, rows));
}
