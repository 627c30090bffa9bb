//! What the front end makes and would throw away, kept for the views, and how `--filter` narrows it.

use super::UnknownFunction;
use super::explain::AbiNotes;
use crate::ast::dump::Node;
use crate::lexer::Token;
use crate::sema::dump::ScopeTree;
use crate::source::{SourceMap, Span, Spellings};

#[derive(Default)]
pub struct Recording {
    pub tokens: Vec<Token>,
    pub spellings: Spellings,
    /// One for each external declaration.
    pub trees: Vec<Node>,
    pub scopes: Option<ScopeTree>,
    pub abi: AbiNotes,
}

impl Recording {
    /// Keeps only what belongs to the definition of `function`, and gives its span.
    pub fn narrow(&mut self, function: &str, sources: &SourceMap) -> Result<Span, UnknownFunction> {
        self.trees.retain(Node::is_function_definition);
        let Some(index) = self.trees.iter().position(|tree| tree.name.as_deref() == Some(function)) else {
            let names = self.trees.iter().filter_map(|tree| tree.name.clone());
            return Err(UnknownFunction::new(function, names, UnknownFunction::Undefined));
        };
        self.trees = vec![self.trees.swap_remove(index)];
        let span = self.trees[0].span;
        let first = self.tokens.iter().position(|token| token.span.start == span.start).unwrap_or(self.tokens.len());
        self.tokens.drain(..first);
        self.tokens
            .truncate(self.tokens.iter().position(|token| token.span.end == span.end).map_or(0, |last| last + 1));
        if let Some(scopes) = &mut self.scopes {
            let seen = sources.file_span(span);
            scopes.retain(|inner| (seen.start..seen.end).contains(&sources.file_start(inner.start)));
            // One macro can define several functions.
            scopes.file.children.retain(|scope| scope.name == function);
        }
        Ok(span)
    }

    pub fn drop_system_headers(&mut self, sources: &SourceMap) {
        self.trees.retain(|tree| !sources.is_in_system_header(tree.span));
        self.scopes.iter_mut().for_each(|scopes| scopes.retain(|span| !sources.is_in_system_header(span)));
    }
}
