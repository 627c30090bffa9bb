//! The syntax tree in a uniform shape that outlives its arena, for `-ast-dump` and the explore page.
//!
//! ```text
//! Return <1:18, 1:30>
//! `-Binary <1:25, 1:29> +
//!   |-Identifier <1:25> a
//!   `-Number <1:29> 1
//! ```

mod declarations;
mod expressions;
mod print;
mod statements;

pub use print::{json, text};

use super::{Expr, ExternalDeclaration, Name, StringLiteral};
use crate::source::{Span, Spellings};

#[derive(Clone, Debug)]
pub struct Node {
    pub kind: &'static str,
    /// The name, operator, keywords or literal. It may be empty.
    pub detail: String,
    /// What an external declaration declares, or the first such name.
    pub name: Option<String>,
    pub span: Span,
    pub children: Vec<Node>,
}

impl Node {
    pub fn of_declaration(declaration: &ExternalDeclaration, spellings: &Spellings) -> Node {
        Builder { spellings }.external_declaration(declaration)
    }

    pub fn of_expression(expr: &Expr, spellings: &Spellings) -> Node {
        Builder { spellings }.expr(expr)
    }

    pub fn is_function_definition(&self) -> bool {
        self.kind == "FunctionDefinition"
    }

    fn new(kind: &'static str, span: Span) -> Node {
        Node { kind, detail: String::new(), name: None, span, children: Vec::new() }
    }

    /// Adds a word to the detail.
    fn saying(mut self, word: impl AsRef<str>) -> Node {
        if !self.detail.is_empty() && !word.as_ref().is_empty() {
            self.detail.push(' ');
        }
        self.detail += word.as_ref();
        self
    }

    fn saying_if(self, condition: bool, word: &str) -> Node {
        if condition { self.saying(word) } else { self }
    }

    fn with(mut self, children: impl IntoIterator<Item = Node>) -> Node {
        self.children.extend(children);
        self
    }
}

struct Builder<'s> {
    spellings: &'s Spellings,
}

impl Builder<'_> {
    /// The spelling of a name, or nothing.
    fn word(&self, name: impl Into<Option<Name>>) -> String {
        name.into().map(|name| self.spellings.text(name.symbol).into_owned()).unwrap_or_default()
    }

    fn named(&self, kind: &'static str, name: Name) -> Node {
        Node::new(kind, name.span).saying(self.word(name))
    }

    fn string(&self, kind: &'static str, pieces: StringLiteral) -> Node {
        let span = pieces.iter().map(|piece| piece.span).reduce(Span::to).unwrap_or_default();
        pieces.iter().fold(Node::new(kind, span), |node, piece| node.saying(self.spellings.text(piece.spelling)))
    }
}
