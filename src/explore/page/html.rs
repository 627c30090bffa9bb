//! Puts the page together: the template, its style sheet and scripts, and the data as JSON.

use super::pane::{Content, Stage};
use super::source::Source;
use serde::Serialize;
use std::io::{self, Write};

const TEMPLATE: &str = include_str!("web/page.html");
const STYLE: &str = include_str!("web/page.css");

/// Plain scripts that share one scope, each after those that it needs.
const SCRIPTS: [&str; 9] = [
    include_str!("web/dom.js"),
    include_str!("web/highlight.js"),
    include_str!("web/link.js"),
    include_str!("web/row.js"),
    include_str!("web/list.js"),
    include_str!("web/source.js"),
    include_str!("web/graph.js"),
    include_str!("web/panel.js"),
    include_str!("web/main.js"),
];

pub fn write(source: &Source, panes: &[(Stage, Content)], out: &mut dyn Write) -> io::Result<()> {
    for line in TEMPLATE.lines() {
        match line.trim() {
            "<!-- style -->" => writeln!(out, "<style>\n{STYLE}</style>")?,
            "<!-- scripts -->" => SCRIPTS.iter().try_for_each(|script| writeln!(out, "<script>\n{script}</script>"))?,
            "<!-- data -->" => {
                write_data("source", source, out)?;
                write_data("stages", &panes.iter().map(|(stage, _)| stage).collect::<Vec<_>>(), out)?;
                // An element each, so that the browser parses only the panes that are opened.
                panes.iter().try_for_each(|(stage, content)| write_data(stage.id, content, out))?;
            }
            _ => writeln!(out, "{line}")?,
        }
    }
    Ok(())
}

/// Only `<` can end a script element or open a comment in one. In JSON it occurs in strings alone, which can spell it
/// as an escape, so the user's text never becomes markup.
fn write_data(id: &str, data: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    let json = serde_json::to_string(data)?.replace('<', "\\u003c");
    writeln!(out, "<script type=\"application/json\" id=\"data-{id}\">{json}</script>")
}
