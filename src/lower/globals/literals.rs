//! Read-only data that no declaration names: string literals, and the images that automatic objects are copied from.

use crate::ir::{Digest, GlobalKind, Linkage};
use crate::lower::prelude::*;

impl Context<'_> {
    /// If `name` is taken, emission adds a number to it.
    pub fn private_constant(&mut self, name: &[u8], value: Constant, align: Align, span: Span) -> GlobalId {
        let id = self.add_global(name);
        let (ty, initializer) = (value.ty(), Some(value));
        let variable = ir::Variable { ty, initializer, constant: true, unnamed_addr: true, thread_local: None };
        let global = &mut self.program.module[id];
        (global.kind, global.linkage, global.dso_local) = (GlobalKind::Variable(variable), Linkage::Private, true);
        (global.align, global.span) = (Some(align), span);
        self.note_reference(id)
    }

    /// The array of a string literal. Equal literals share one (C11 6.4.5p7).
    pub fn string(&mut self, id: sema::StringId) -> GlobalId {
        let (unit, literal) = (self.unit, self.unit.strings[id]);
        let predefined = literal.predefined.map(|(name, owner)| [name, unit[owner].name]);
        let name = predefined.map(|parts| parts.map(|part| self.spellings.bytes(part)).join(&b'.'));
        self.string_of_type(name.as_deref().unwrap_or(b".str"), unit.strings.bytes(id), literal.ty, literal.span)
    }

    /// A shared array of type `ty` that holds `text`, cut short or filled with zeros.
    pub fn string_of_type(&mut self, name: &[u8], text: &[u8], ty: Type, span: Span) -> GlobalId {
        let (lowered, size) = (self.lower(ty), self.size_of(ty) as usize);
        let mut bytes = Vec::with_capacity(size);
        bytes.extend_from_slice(&text[..text.len().min(size)]);
        bytes.resize(size, 0);
        let used = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        let (key, module) = (Digest::of_text(&bytes[..used]), &self.program.module);
        let is_same = |other: GlobalId| {
            image(&module[other]) == bytes && module[other].as_variable().is_some_and(|old| old.ty == lowered.memory)
        };
        if let Some(known) = self.program.symbols.strings.find(key, is_same) {
            return self.note_reference(known);
        }
        let global = self.private_constant(name, Constant::Data(lowered.memory, bytes.into()), lowered.align, span);
        self.program.symbols.strings.insert(key, global);
        global
    }
}

/// The bytes of a string literal's global.
fn image(global: &ir::Global) -> &[u8] {
    match global.as_variable().and_then(|variable| variable.initializer.as_ref()) {
        Some(Constant::Data(_, image)) => image,
        _ => &[],
    }
}
