//! `--explore`: one self-contained page that shows every stage beside the source.
//!
//! Each stage becomes a pane of rows, and each row carries the range of the source that it was made from. That is all
//! that the scripts in `web/` need in order to link the panes: they know nothing of C or of the IR.

mod assembly;
mod clang;
mod graph;
mod html;
mod ir;
mod pane;
mod passes;
mod places;
mod scopes;
mod source;
mod tokens;
mod tree;

use super::compare::Comparison;
use super::filter::Functions;
use super::{Recording, UnknownFunction, chosen_functions};
use crate::diagnostics::Report;
use crate::ir::Module;
use crate::opt::{self, Pipeline};
use crate::source::{SourceMap, Span};
use crate::target::Target;
use crate::x86_64;
use ir::IrRows;
use pane::{Content, Stage};
use passes::PassRows;
use places::Places;
use source::Source;
use std::io;

/// Beyond these, a page would take tens of megabytes and seconds to open.
const MOST_BYTES: usize = 4 << 20;
const MOST_TOKENS: usize = 400_000;
const MOST_INSTRUCTIONS: usize = 120_000;

/// The stages that need a module, in the order of their tabs.
const BACK_STAGES: [Stage; 5] = [ir::IR, graph::GRAPH, passes::PASSES, assembly::ASSEMBLY, clang::CLANG];

pub struct Settings<'a> {
    pub name: &'a str,
    pub filter: Option<&'a str>,
    pub optimizer: opt::Options,
    pub back_end: x86_64::Options,
}

/// Clang's IR for the same file and flags.
pub struct Reference {
    /// Such as `clang-22`.
    pub name: String,
    pub text: String,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("too large for a page: {found} {unit}, and the limit is {limit}; choose one function with --filter=NAME")]
    TooLarge { found: usize, unit: &'static str, limit: usize },
    #[error(transparent)]
    UnknownFunction(#[from] UnknownFunction),
    #[error(transparent)]
    BrokenIr(#[from] opt::BrokenIr),
    #[error(transparent)]
    Io(#[from] io::Error),
}

pub struct Page<'a> {
    settings: &'a Settings<'a>,
    recording: Recording,
    places: Places<'a>,
    /// `None` if the program has errors.
    module: Option<Module>,
}

impl<'a> Page<'a> {
    /// Takes the module as lowering left it. Fails early if there would be too much to show.
    pub fn new(
        mut recording: Recording,
        module: Option<Module>,
        sources: &'a SourceMap,
        settings: &'a Settings<'a>,
    ) -> Result<Self, Error> {
        let shown = match settings.filter {
            Some(function) => whole_lines(recording.narrow(function, sources)?, sources),
            None => sources.main_file(),
        };
        let limit =
            |found, unit, limit| if found > limit { Err(Error::TooLarge { found, unit, limit }) } else { Ok(()) };
        limit(sources.text(shown).len(), "bytes", MOST_BYTES)?;
        let places = Places::new(sources, shown);
        limit(recording.tokens.iter().filter(|token| places.at(token.span).is_some()).count(), "tokens", MOST_TOKENS)?;
        let bodies = module.iter().flat_map(|module| functions(module, settings.filter));
        limit(bodies.map(|(_, body)| body.insts.len()).sum(), "instructions", MOST_INSTRUCTIONS)?;
        Ok(Page { settings, recording, places, module })
    }

    /// `reference` is called last, so that clang can run in the meantime. Its error says why there is no comparison.
    pub fn html(
        mut self,
        report: &Report,
        reference: impl FnOnce() -> Result<Reference, String>,
    ) -> Result<Vec<u8>, Error> {
        let mut panes = self.front_panes();
        let contents = match self.module.take() {
            Some(module) => self.back_contents(module, reference)?,
            None => BACK_STAGES.map(|_| Content::missing("The file has errors, so the compiler did not get this far.")),
        };
        panes.extend(BACK_STAGES.into_iter().zip(contents));
        let mut page = Vec::new();
        html::write(&Source::new(self.settings.name, report, &self.places), &panes, &mut page)?;
        Ok(page)
    }

    fn front_panes(&self) -> Vec<(Stage, Content)> {
        let (Recording { tokens, spellings, trees, scopes, .. }, places) = (&self.recording, &self.places);
        vec![
            (tokens::TOKENS, Content::of(tokens::token_rows(tokens, spellings, places))),
            (tokens::PREPROCESSED, Content::of(tokens::preprocessed_rows(tokens, spellings, places))),
            (tree::TREE, Content::of(tree::rows(trees, places))),
            (scopes::SCOPES, Content::of(scopes.iter().flat_map(|scopes| scopes::rows(scopes, places)).collect())),
        ]
    }

    /// The IR, graph and assembly are those that the flags ask for. If those flags run no optimiser, it runs afterwards
    /// for the sake of its own pane.
    fn back_contents(
        &self,
        mut module: Module,
        reference: impl FnOnce() -> Result<Reference, String>,
    ) -> Result<[Content; 5], Error> {
        let Settings { filter, optimizer, .. } = self.settings;
        let mut passes = PassRows::new(&module, &functions(&module, *filter), &self.places);
        opt::run(&mut module, optimizer, Some(&mut |step| passes.record(step)))?;
        let ir = IrRows::new(&module, *filter, &self.recording.abi, &self.places)?;
        let sheets = graph::sheets(&module, &functions(&module, *filter), &ir);
        let assembly = self.assembly(&module);
        if optimizer.pipeline == Pipeline::Required {
            let full = opt::Options { pipeline: Pipeline::Full, ..optimizer.clone() };
            opt::run(&mut module, &full, Some(&mut |step| passes.record(step)))?;
        }
        let clang = reference().map_or_else(Content::missing, |reference| {
            clang::content(&Comparison::new(&reference.text, &ir.text, *filter), &reference.name, &ir)
        });
        let graph = Content { sheets, ..Content::default() };
        Ok([Content::of(ir.rows), graph, Content::of(passes.into_rows()), assembly, clang].map(Content::or_excuse))
    }

    fn assembly(&self, module: &Module) -> Content {
        if module.target != Target::X86_64 {
            return Content::missing("The built-in back end makes code for x86-64 only.");
        }
        let functions = functions(module, self.settings.filter);
        Content::of(assembly::rows(module, &functions, self.settings.back_end, &self.places))
    }
}

/// A function that has no code still has the earlier panes, so its absence is no error here.
fn functions<'m>(module: &'m Module, filter: Option<&str>) -> Functions<'m> {
    chosen_functions(module, filter).unwrap_or_default()
}

/// The lines of a file in which the user sees `span`.
fn whole_lines(span: Span, sources: &SourceMap) -> Span {
    let seen = sources.file_span(span);
    let before = sources.locate(seen).map_or(0, |place| place.column - 1);
    let after = sources
        .locate(seen.after())
        .map_or(0, |place| (place.text.line(place.physical_line).len() as u32).saturating_sub(place.column - 1));
    Span { start: seen.start - before, end: seen.end + after }
}
