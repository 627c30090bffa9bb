//! `--eval`: one expression, taken through as much of the front end as its view needs.

use std::path::Path;

use crate::ast::{self, Arena};
use crate::diagnostics::Diagnostics;
use crate::driver::error::{Context, Result};
use crate::driver::messages::Messages;
use crate::driver::options::{Dump, Options};
use crate::driver::output::Destination;
use crate::parser::Parser;
use crate::preprocessor::{Format, Preprocessor};
use crate::sema::Sema;

/// What messages call the file that the expression stands for.
const NAME: &str = "<expression>";

pub fn evaluate(expression: &[u8], options: &Options) -> Result<()> {
    let destination = options.output.as_deref().map_or(Destination::StandardOutput, Destination::named);
    let mut preprocessor = Preprocessor::new(Path::new(NAME), expression.to_vec().into(), &options.preprocessor);
    let (mut diagnostics, mut text, mut tree) = (Diagnostics::default(), Vec::new(), None);
    if options.dump == Some(Dump::Tokens) {
        preprocessor.print(&mut text, Format::Tokens, None).context("write", destination.path())?;
    } else {
        let arena = Arena::default();
        let mut parser = Parser::new(&mut preprocessor, options.dialect());
        let expr = parser.lone_expression(&arena, &mut diagnostics);
        if options.dump.is_some() {
            tree = Some(ast::dump::Node::of_expression(expr, parser.spellings()));
        } else if let Some(it) =
            Sema::new(options.dialect()).evaluate(expr, &arena, parser.spellings(), &mut diagnostics)
        {
            text = format!("{} ({})\n", it.value, it.ty).into();
        }
    }
    let preprocessed = preprocessor.finish();
    diagnostics.append(preprocessed.diagnostics);
    if let Some((tree, dump)) = tree.zip(options.dump) {
        text = super::tree_text(&[tree], dump, &preprocessed.source_map).into();
    }
    let mut messages = Messages::new(options);
    let reported = messages.report(&options.report(diagnostics, &preprocessed.source_map));
    messages.print();
    reported.and_then(|()| destination.write(&text))
}
