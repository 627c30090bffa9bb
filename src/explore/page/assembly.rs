//! The x86-64 code of each function.

use super::pane::{Row, Stage, Syntax};
use super::places::Places;
use crate::ir::{Body, GlobalId, Module};
use crate::x86_64;

pub const ASSEMBLY: Stage = Stage {
    id: "assembly",
    title: "Assembly",
    introduction: "The back end picks x86-64 instructions and registers. The destination is the last operand.",
    options: "-S -fverbose-asm",
    syntax: Syntax::Assembly,
};

pub fn rows(module: &Module, functions: &[(GlobalId, &Body)], options: x86_64::Options, places: &Places) -> Vec<Row> {
    let mut rows = Vec::new();
    for &(id, _) in functions {
        rows.extend((!rows.is_empty()).then(Row::default));
        let (first, lines) = (rows.len(), x86_64::list_function(module, places.sources, id, options));
        rows.extend(lines.into_iter().map(|line| Row::code(line.text, places.at(line.span))));
        if let Some(row) = rows.get_mut(first) {
            row.function = String::from_utf8_lossy(&module[id].name).into();
        }
    }
    rows
}
