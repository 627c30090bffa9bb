//! A whole module as an ELF object or as assembly text. Both follow one choice of sections.

pub mod elf;
mod sections;
pub mod text;

use crate::ir::Module;

/// What the symbol table calls the source file: its name without a directory, so that builds are reproducible.
fn file_name(module: &Module) -> Vec<u8> {
    let name = module.source_name.rsplit(|&byte| byte == b'/').next().unwrap_or_default();
    name.iter().copied().filter(|&byte| byte != 0).collect()
}
