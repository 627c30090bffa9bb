//! Watches the front end, and keeps what a view needs of it.

use crate::ast;
use crate::driver::options::{Dump, Options};
use crate::driver::pipeline::Observer;
use crate::explore::{AbiNotes, Recording};
use crate::lower::Lowerer;
use crate::sema::Sema;
use crate::source::Spellings;

pub struct Recorder {
    pub recording: Recording,
    wants_trees: bool,
    wants_scopes: bool,
    wants_everything: bool,
}

impl Recorder {
    pub fn new(dump: Dump, options: &Options) -> Self {
        let (wants_everything, wants_scopes) = (dump == Dump::Page, matches!(dump, Dump::Page | Dump::Scopes));
        // It is a function's tree that says what `--filter` keeps of the scopes.
        let wants_trees =
            matches!(dump, Dump::Page | Dump::Tree | Dump::JsonTree) || wants_scopes && options.filter.is_some();
        Recorder { recording: Recording::default(), wants_trees, wants_scopes, wants_everything }
    }
}

impl Observer for Recorder {
    fn before_checking(&mut self, sema: &mut Sema) {
        if self.wants_scopes {
            sema.record_scopes();
        }
    }

    fn declaration(&mut self, declaration: &ast::ExternalDeclaration, spellings: &Spellings) {
        if self.wants_trees {
            self.recording.trees.push(ast::dump::Node::of_declaration(declaration, spellings));
        }
    }

    fn after_lowering(&mut self, lowerer: &mut Lowerer, sema: &Sema, spellings: &Spellings) {
        if self.wants_everything {
            self.recording.abi = AbiNotes::new(lowerer, &sema.unit, spellings);
        }
    }

    fn after_checking(&mut self, sema: &Sema, spellings: &Spellings) {
        self.recording.scopes = self.wants_scopes.then(|| sema.scope_tree(spellings));
    }
}
