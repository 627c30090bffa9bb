//! The module's functions and variables, and what each definition refers to.
//!
//! While the file is being read a global is little more than a name. [`emit`] fills in those that are needed.

mod constants;
mod linkage;
mod literals;
mod made_up_names;
mod order;
mod runtime;
mod unchecked_calls;

pub use order::emit;

use super::debug::Outline;
use super::prelude::*;
use crate::diagnostics::Diagnostic;
use crate::diagnostics::registry::Emission;
use crate::ir::{Digest, GlobalKind, GlobalName, HashIndex, Linkage};
use rustc_hash::FxHashMap;
use std::ops::Range;

#[derive(Default)]
pub struct Symbols {
    /// By the IR's `GlobalId`.
    entities: Vec<Entity>,
    /// By the front end's.
    declared: Vec<Option<Declared>>,
    /// Two declarations can name one symbol, through an `asm` label or a `__builtin_` prefix.
    by_name: HashIndex<GlobalId>,
    strings: HashIndex<GlobalId>,
    intrinsics: runtime::Intrinsics,
    /// The file's definitions, in source order.
    definitions: Vec<sema::GlobalId>,
    /// What each definition refers to, in order of use: one run after another.
    references: Vec<GlobalId>,
    /// Where the run of the definition being lowered starts.
    run_start: u32,
    /// One for each of `Module::bodies`.
    bodies: Vec<LoweredBody>,
    /// The blocks of labels whose addresses are taken.
    label_blocks: FxHashMap<(sema::GlobalId, LabelId), BlockId>,
    /// The elements of the struct constants that are being made, innermost last.
    elements: Vec<Constant>,
    /// The function whose code, or one of whose `static` objects, is being lowered.
    pub current_function: Option<sema::GlobalId>,
}

#[derive(Default)]
struct Entity {
    /// The declaration that says most about it. A string or a run-time support function has none.
    source: Option<sema::GlobalId>,
    /// An index into `Symbols::bodies`.
    body: Option<u32>,
}

#[derive(Clone, Copy)]
struct Declared {
    global: GlobalId,
    /// One more than its latest position in `Symbols::references`.
    last_reference: u32,
}

/// What goes with the body of a function definition, which may turn out not to be needed.
pub struct LoweredBody {
    pub signature: ir::SignatureId,
    pub references: Range<u32>,
    pub span: Span,
    pub has_unchecked_calls: bool,
    pub outline: Option<Box<Outline>>,
    /// Reported only if the function is emitted.
    pub errors: Vec<Diagnostic>,
}

impl Context<'_> {
    /// The global for a declaration, noted as used by the definition being lowered.
    #[inline]
    pub fn refer_to(&mut self, id: sema::GlobalId) -> GlobalId {
        let global = self.global(id);
        let Symbols { declared, references, run_start, .. } = &mut self.program.symbols;
        if let Some(declared) = declared[id.index()].as_mut().filter(|it| it.last_reference <= *run_start) {
            references.push(global);
            declared.last_reference = references.len() as u32;
        }
        global
    }

    #[inline]
    pub fn global(&mut self, id: sema::GlobalId) -> GlobalId {
        match self.program.symbols.declared.get(id.index()) {
            Some(Some(declared)) => declared.global,
            _ => self.declare(id),
        }
    }

    fn note_reference(&mut self, global: GlobalId) -> GlobalId {
        self.program.symbols.references.push(global);
        global
    }

    /// Ends the run of references that the current definition has made.
    pub fn take_references(&mut self) -> Range<u32> {
        let symbols = &mut self.program.symbols;
        let end = symbols.references.len() as u32;
        std::mem::replace(&mut symbols.run_start, end)..end
    }

    pub fn note_definition(&mut self, id: sema::GlobalId) {
        self.program.symbols.definitions.push(id);
    }

    /// Keeps a function's code. GNU C lets a real definition follow an `extern inline` one, and replace it.
    pub fn define_function(&mut self, id: sema::GlobalId, code: ir::Body, body: LoweredBody) {
        let global = self.global(id);
        self.note_definition(id);
        let symbols = &mut self.program.symbols;
        let entity = &mut symbols.entities[global.index()];
        if entity.body.is_none() || entity.source == Some(id) || !self.unit[id].is_inline_definition() {
            (entity.source, entity.body) = (Some(id), Some(symbols.bodies.len() as u32));
            symbols.bodies.push(body);
            self.program.module.bodies.push(code);
        }
    }

    pub fn note_label_block(&mut self, function: sema::GlobalId, label: LabelId, block: BlockId) {
        self.program.symbols.label_blocks.insert((function, label), block);
    }

    /// Whether a global's address differs from that of any other of which this holds.
    pub fn has_own_address(&self, global: GlobalId) -> bool {
        let source = self.program.symbols.entities[global.index()].source.map(|id| &self.unit[id]);
        let takes_room = |it: &sema::Global| it.is(Flags::FUNCTION) || self.size_of(it.ty) > 0;
        self.is_strong(global) && source.is_some_and(|it| it.attributes().alias.is_none() && takes_room(it))
    }

    /// Whether a global is sure to exist, so that its address is not null.
    pub fn is_strong(&self, global: GlobalId) -> bool {
        let source = self.program.symbols.entities[global.index()].source;
        source.is_none_or(|id| !self.unit[id].is(Flags::WEAK | Flags::WEAK_REFERENCE))
    }

    /// Aligns a variable more, if this file has defined it by now and no other can do so again.
    pub fn raise_alignment(&mut self, global: GlobalId, wanted: Align) -> bool {
        let Some(variable) = self.program.symbols.entities[global.index()].source.map(|id| &self.unit[id]) else {
            return false;
        };
        let is_final = match variable.linkage {
            sema::Linkage::None => true,
            sema::Linkage::External => self.program.module.options.relocation != ir::Relocation::Pic,
            sema::Linkage::Internal => false,
        };
        let is_ordinary = !variable.is(Flags::WEAK | Flags::WEAK_REFERENCE)
            && variable.attributes().section.or(variable.attributes().alias).is_none();
        let can_raise = is_final && is_ordinary && variable.state == sema::DefinitionState::Defined;
        if can_raise {
            self.program.module[global].align = self.program.module[global].align.max(Some(wanted));
        }
        can_raise
    }

    #[inline(never)]
    fn declare(&mut self, id: sema::GlobalId) -> GlobalId {
        let (unit, declaration) = (self.unit, &self.unit[id]);
        let name = match declaration.attributes().alias {
            Some(target) if declaration.is(Flags::WEAK_REFERENCE) => unit.strings.bytes(target),
            _ => unit.link_name(id, self.spellings),
        };
        let global = match declaration.owner {
            _ if declaration.linkage != sema::Linkage::None || declaration.attributes().asm_label.is_some() => {
                self.named(name)
            }
            _ if name.is_empty() => self.add_global(b".compoundliteral"),
            Some(owner) => self.add_global(&[self.spellings.bytes(unit[owner].name), name].join(&b'.')),
            None => self.add_global(name),
        };
        let symbols = &mut self.program.symbols;
        let source = &mut symbols.entities[global.index()].source;
        if source.is_none_or(|other| unit[other].is(Flags::WEAK_REFERENCE)) {
            *source = Some(id);
        }
        if symbols.declared.len() <= id.index() {
            symbols.declared.resize(unit.globals.len(), None);
        }
        symbols.declared[id.index()] = Some(Declared { global, last_reference: 0 });
        global
    }

    fn find_named(&self, name: &[u8]) -> Option<GlobalId> {
        self.program.symbols.by_name.find(Digest::of_text(name), |global| *self.program.module[global].name == *name)
    }

    /// The one global that the linker knows by this name.
    fn named(&mut self, name: &[u8]) -> GlobalId {
        self.find_named(name).unwrap_or_else(|| {
            let global = self.add_global(name);
            self.program.symbols.by_name.insert(Digest::of_text(name), global);
            global
        })
    }

    /// Adds a global that is, for now, the declaration of a byte.
    fn add_global(&mut self, name: &[u8]) -> GlobalId {
        let variable =
            ir::Variable { ty: Ty::I8, initializer: None, constant: false, unnamed_addr: false, thread_local: None };
        self.program.module.globals.push(ir::Global {
            name: GlobalName::from_slice(name),
            kind: GlobalKind::Variable(variable),
            linkage: Linkage::External,
            visibility: ir::Visibility::Default,
            dso_local: false,
            used: false,
            section: None,
            align: None,
            span: Span::NONE,
        });
        self.program.symbols.entities.push(Entity::default());
        GlobalId::new(self.program.module.globals.len() - 1)
    }
}

pub fn unsupported(span: Span, what: &str) -> Diagnostic {
    Diagnostic::new(span, Emission::Unsupported { what: what.to_owned() })
}
