//! The shapes of the stages that are still being written. Each panics; a stage that lands deletes its own.

use crate::diagnostics::Diagnostics;
use crate::ir;
use crate::source::Spellings;
use crate::target::Dialect;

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
