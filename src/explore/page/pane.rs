//! What the page shows, as data: panes of rows, each row tied to the source that it came from.
//!
//! These types are written into the page as JSON. `web/types.js` describes them to the scripts.

use super::graph::Sheet;
use serde::Serialize;

/// A range of the source, in the UTF-16 units by which JavaScript indexes a string.
pub type Range = [u32; 2];

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Debug, Default, Serialize)]
pub struct Row {
    /// A word in front of the text, such as the kind of a token or node.
    #[serde(skip_serializing_if = "is_default")]
    pub label: &'static str,
    pub text: String,
    /// A remark after the text.
    #[serde(skip_serializing_if = "is_default")]
    pub aside: String,
    /// What selecting the row shows, in the markup of [`crate::explore::explain`].
    #[serde(skip_serializing_if = "is_default")]
    pub note: String,
    #[serde(skip_serializing_if = "is_default")]
    pub at: Option<Range>,
    /// A row holds the deeper rows after it, and can fold them away.
    #[serde(skip_serializing_if = "is_default")]
    pub depth: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub closed: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub style: Style,
    /// The name under which the pane's list of functions offers this row.
    #[serde(skip_serializing_if = "is_default")]
    pub function: String,
    /// Where a member lies in its record: the first bit, the bit after the last, and the record's size in bits.
    #[serde(skip_serializing_if = "is_default")]
    pub bits: Option<[u64; 3]>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Style {
    #[default]
    Code,
    Heading,
    /// Words of ours, such as what a fold holds.
    Remark,
    Unchanged,
    Added,
    Removed,
    Padding,
    Matching,
    Differing,
    Error,
    Warning,
    Note,
}

impl Row {
    pub fn code(text: impl Into<String>, at: Option<Range>) -> Row {
        Row { text: text.into(), at, ..Row::default() }
    }

    pub fn styled(style: Style, depth: u32, text: impl Into<String>) -> Row {
        Row { text: text.into(), style, depth, ..Row::default() }
    }

    pub fn deeper(self) -> Row {
        Row { depth: self.depth + 1, ..self }
    }
}

/// How the text of the rows is coloured and indented.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Syntax {
    C,
    Tokens,
    Tree,
    Llvm,
    Graph,
    Assembly,
}

/// What is known of a pane before its stage has run.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Stage {
    pub id: &'static str,
    pub title: &'static str,
    /// A sentence on what the stage does.
    pub introduction: &'static str,
    /// The options that print the same in a terminal.
    pub options: &'static str,
    pub syntax: Syntax,
}

#[derive(Debug, Default, Serialize)]
pub struct Content {
    pub rows: Vec<Row>,
    /// The pictures of a graph, whose boxes show rows of the IR pane.
    pub sheets: Vec<Sheet>,
    /// A result to show above the rows, or the reason why there are none.
    pub message: String,
}

impl Content {
    pub fn of(rows: Vec<Row>) -> Content {
        Content { rows, ..Content::default() }
    }

    pub fn missing(reason: impl Into<String>) -> Content {
        Content { message: reason.into(), ..Content::default() }
    }

    /// For a stage that works on functions: says why if it had none.
    pub fn or_excuse(self) -> Content {
        let is_empty = self.rows.is_empty() && self.sheets.is_empty() && self.message.is_empty();
        if is_empty {
            Content::missing("There is no code. A static function that nothing uses is left out.")
        } else {
            self
        }
    }
}
