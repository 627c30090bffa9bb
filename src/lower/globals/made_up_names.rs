//! The names of string literals, of `static` objects in blocks and the like. One that is taken gets a number as it
//! does in LLVM, from one counter: `.str`, `.str.1`, `f.count.2`.

use crate::ir::Linkage;
use crate::lower::prelude::*;
use rustc_hash::FxHashSet;

#[derive(Default)]
pub struct MadeUpNames {
    taken: FxHashSet<ir::GlobalName>,
    last_suffix: u32,
}

impl MadeUpNames {
    /// For a moment clang has both a variable and the one that replaces it, and that uses up a number.
    pub fn skip_number(&mut self) {
        self.last_suffix += 1;
    }

    pub fn make_unique(&mut self, cx: &mut Context, global: GlobalId) {
        let ir::Global { name, linkage, .. } = &cx.program.module[global];
        if !(*linkage == Linkage::Private || (*linkage == Linkage::Internal && name.contains(&b'.'))) {
            return;
        }
        // An `asm` label can give any name, and keeps it.
        if cx.find_named(name).map_or_else(|| self.taken.contains(&name[..]), |owner| owner != global) {
            self.last_suffix += 1;
            let name = &mut cx.program.module[global].name;
            name.push(b'.');
            name.extend_from_slice(itoa::Buffer::new().format(self.last_suffix).as_bytes());
        } else {
            self.taken.insert(name.clone());
        }
    }
}
