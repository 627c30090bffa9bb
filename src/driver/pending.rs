//! The shapes of the stages that are still being written. Each panics; a stage that lands deletes its own.

use std::io;
use std::path::{Path, PathBuf};

use bumpalo::Bump;

use crate::diagnostics::Diagnostics;
use crate::lexer::Batch;
use crate::source::{SourceMap, Spellings, Text};
use crate::target::Dialect;
use crate::{ast, ir, preprocessor};

pub struct Preprocessor<'o>(&'o preprocessor::Options);
pub struct Dependency {
    pub path: PathBuf,
    pub is_system: bool,
}
pub struct Preprocessed {
    pub source_map: SourceMap,
    pub dependencies: Vec<Dependency>,
    pub diagnostics: Diagnostics,
}
pub enum Format {
    Text { line_markers: bool, definitions: bool },
    Macros,
    Tokens,
    Nothing,
}
impl<'o> Preprocessor<'o> {
    pub fn new(_: &Path, _: Text, options: &'o preprocessor::Options) -> Self {
        Self(options)
    }
    pub fn next_batch(&mut self) -> Batch {
        unimplemented!("the preprocessor")
    }
    pub fn recycle(&mut self, _: Batch) {}
    pub fn bytes_read(&self) -> usize {
        0
    }
    pub fn print(&mut self, _: &mut dyn io::Write, _: Format) -> io::Result<()> {
        unimplemented!("the preprocessor")
    }
    pub fn finish(self) -> Preprocessed {
        unimplemented!("the preprocessor")
    }
}
pub fn search_directories(_: &preprocessor::Options) -> (Vec<PathBuf>, Vec<PathBuf>) {
    Default::default()
}

pub struct Sema {
    pub unit: (),
}
impl Sema {
    pub fn new(_: Dialect) -> Self {
        Self { unit: () }
    }
    pub fn check<'a>(
        &mut self,
        _: ast::ExternalDeclaration<'a>,
        _: &'a Bump,
        _: &Spellings,
        _: &mut Diagnostics,
    ) -> &'a [()] {
        &[]
    }
    pub fn finish(&mut self, _: &Spellings, _: &mut Diagnostics) {}
}

pub mod lower {
    use super::*;
    pub struct Options {
        pub code: ir::CodeOptions,
        pub keep_origins: bool,
        pub visibility: ir::Visibility,
        pub tls_model: Option<ir::TlsModel>,
        pub optimizing: bool,
        pub fp_contract: bool,
        pub debug: Option<ir::debug::DebugInfo>,
    }
    pub struct Lowerer;
    impl Lowerer {
        pub fn new(_: Vec<u8>, _: Dialect, _: Options) -> Self {
            Self
        }
        pub fn define<U, D>(&mut self, _: &U, _: &Spellings, _: &D) {}
        pub fn finish<U>(self, _: &U, _: Spellings, _: &mut Diagnostics) -> ir::Module {
            unimplemented!("lowering")
        }
    }
}
