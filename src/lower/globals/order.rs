//! Decides, at the end of the file, which globals are emitted and in what order.
//!
//! It replays what clang does as it reads. A definition that other files can see is emitted at once. A `static` or
//! `inline` one waits until the end, and is dropped unless emitted code refers to it. Each global takes its place in
//! the module when it is first mentioned.

use super::made_up_names::MadeUpNames;
use super::{LoweredBody, unchecked_calls, unsupported};
use crate::diagnostics::Diagnostics;
use crate::diagnostics::registry::Emission;
use crate::ir::GlobalKind;
use crate::lower::prelude::*;
use crate::sema::DefinitionState;
use rustc_hash::FxHashSet;
use std::ops::Range;

#[derive(Clone, Copy, Default)]
struct Progress {
    /// It has its place in `Module::emitted`.
    is_listed: bool,
    /// Its definition has been passed over, so a mention calls for it.
    is_waiting: bool,
    is_defined: bool,
    /// It is in `Module::emitted` twice, and the later place counts.
    is_relisted: bool,
    /// It has its linkage, its attributes and its final name.
    is_complete: bool,
    /// Known once it is listed.
    is_always_inlined: bool,
}

struct Emitter<'u, 'd> {
    cx: Context<'u>,
    diagnostics: &'d mut Diagnostics,
    bodies: Vec<Option<LoweredBody>>,
    progress: Vec<Progress>,
    /// Waiting definitions that have been mentioned.
    wanted: Vec<GlobalId>,
    /// The position of each body that has been emitted, in order, and whether it calls a function with no prototype.
    defined: Vec<(usize, bool)>,
}

pub fn emit(cx: Context, diagnostics: &mut Diagnostics) {
    let unit = cx.unit;
    let definitions = std::mem::take(&mut cx.program.symbols.definitions);
    let bodies = std::mem::take(&mut cx.program.symbols.bodies).into_iter().map(Some).collect();
    let (progress, wanted, defined) = Default::default();
    let mut emitter = Emitter { cx, diagnostics, bodies, progress, wanted, defined };
    definitions.iter().for_each(|&id| emitter.claim_symbol(id));
    // C11 6.9.2p2: a tentative definition counts as one at the end of the file.
    let (tentative, real): (Vec<_>, Vec<_>) =
        definitions.iter().partition(|&&id| unit[id].state == DefinitionState::Tentative);
    real.into_iter().chain(tentative).for_each(|id| emitter.reach(id));
    emitter.define_wanted();
    emitter.describe_all();
    let module = &mut emitter.cx.program.module;
    unchecked_calls::revise(module, &emitter.defined);
    for (body, _) in module.bodies.iter_mut().zip(&emitter.bodies).filter(|(_, unneeded)| unneeded.is_some()) {
        *body = ir::Body::default();
    }
}

impl Emitter<'_, '_> {
    fn progress(&mut self, global: GlobalId) -> &mut Progress {
        if self.progress.len() <= global.index() {
            self.progress.resize(self.cx.program.module.globals.len(), Progress::default());
        }
        &mut self.progress[global.index()]
    }

    fn source(&self, global: GlobalId) -> Option<sema::GlobalId> {
        self.cx.program.symbols.entities[global.index()].source
    }

    /// Makes a definition the source of its symbol, which other declarations may share.
    fn claim_symbol(&mut self, id: sema::GlobalId) {
        let (unit, global) = (self.cx.unit, self.cx.global(id));
        let is_real = |id: sema::GlobalId| {
            unit[id].state != DefinitionState::Declared
                && !unit[id].is_inline_definition()
                && !unit[id].is(Flags::WEAK_REFERENCE)
        };
        match self.source(global) {
            Some(other) if other != id && is_real(other) && is_real(id) => {
                let name = String::from_utf8_lossy(&self.cx.program.module[global].name).into_owned();
                let error = self.diagnostics.report(unit[id.max(other)].span, Emission::DuplicateSymbol { name });
                error.note(unit[id.min(other)].span, "previous definition is here");
            }
            _ if is_real(id) => self.cx.program.symbols.entities[global.index()].source = Some(id),
            _ => {}
        }
    }

    /// Comes to a definition in the source.
    fn reach(&mut self, id: sema::GlobalId) {
        let (declaration, global) = (&self.cx.unit[id], self.cx.global(id));
        let attributes = declaration.attributes();
        if declaration.is(Flags::WEAK_REFERENCE) || self.source(global) != Some(id) {
            return;
        }
        if declaration.is_inline_definition() && !self.cx.uses_inline_body(declaration) {
            return;
        }
        let is_needed = (declaration.linkage == sema::Linkage::External && !declaration.is_inline_definition())
            || declaration.is(Flags::KEEP)
            || attributes.alias.is_some()
            || attributes.constructor.or(attributes.destructor).is_some();
        if is_needed {
            return self.define(global);
        }
        let progress = self.progress(global);
        progress.is_waiting = true;
        if progress.is_listed {
            self.wanted.push(global);
        }
    }

    /// Depth first: what one definition calls for comes before the next in the queue.
    fn define_wanted(&mut self) {
        let mut stack = Vec::new();
        loop {
            stack.extend(self.wanted.drain(..).rev());
            let Some(global) = stack.pop() else { return };
            self.define(global);
        }
    }

    fn mention(&mut self, global: GlobalId) {
        let progress = self.progress(global);
        if std::mem::replace(&mut progress.is_listed, true) {
            return;
        }
        if progress.is_waiting {
            self.wanted.push(global);
        }
        self.cx.program.module.emitted.push(global);
        let Some(declaration) = self.source(global).map(|id| &self.cx.unit[id]) else { return };
        self.progress(global).is_always_inlined = declaration.is(Flags::ALWAYS_INLINE);
        // A `static` in a block, or a compound literal, is defined where it stands.
        if declaration.linkage == sema::Linkage::None {
            self.define(global);
        }
    }

    fn mention_all(&mut self, user: GlobalId, references: Range<u32>) {
        references.for_each(|index| self.mention_from(user, self.cx.program.symbols.references[index as usize]));
    }

    #[inline]
    fn mention_from(&mut self, user: GlobalId, global: GlobalId) {
        if !self.progress(global).is_listed {
            self.mention(global);
        }
        if self.progress(global).is_always_inlined {
            self.cx.program.module.always_inline_users.push(user);
        }
    }

    fn define(&mut self, global: GlobalId) {
        let Some(id) = self.source(global) else { return };
        if std::mem::replace(&mut self.progress(global).is_defined, true) {
            return;
        }
        let declaration = &self.cx.unit[id];
        let body = self.cx.program.symbols.entities[global.index()].body;
        if let Some(position) = body {
            self.define_function(global, id, position);
        } else if declaration.is(Flags::INDIRECT_FUNCTION) {
            self.diagnostics.push(unsupported(declaration.span, "the 'ifunc' attribute"));
        } else if let Some(target) = declaration.attributes().alias {
            self.define_alias(global, self.cx.unit.strings.bytes(target), declaration.span);
        } else if !declaration.is(Flags::FUNCTION) {
            self.define_variable(global, id);
        }
    }

    fn define_function(&mut self, global: GlobalId, id: sema::GlobalId, position: u32) {
        let lowered = self.bodies[position as usize].take().expect("a function is defined once");
        self.mention(global);
        self.mention_all(global, lowered.references);
        lowered.errors.into_iter().for_each(|error| _ = self.diagnostics.push(error));
        if let Some(outline) = lowered.outline {
            self.cx.program.module.bodies[position as usize].debug = Some(self.cx.describe_function(id, *outline));
        }
        self.defined.push((position as usize, lowered.has_unchecked_calls));
        self.cx.install_function(global, id, lowered.signature, position);
        self.cx.program.module[global].span = lowered.span;
        // Now, while all that this reads is in the cache.
        self.cx.describe(global, id, true);
        self.progress(global).is_complete = true;
    }

    fn define_variable(&mut self, global: GlobalId, id: sema::GlobalId) {
        let (declaration, ty) = (&self.cx.unit[id], self.cx.install_variable(global, id));
        self.cx.describe_static_variable(global, id);
        let references = self.cx.take_references();
        self.mention_all(global, references);
        // Clang replaces a variable that it has declared if the initialiser has another type, and the new one is last.
        let is_replaced = declaration.linkage != sema::Linkage::None && ty != self.cx.memory_type(declaration.ty);
        if is_replaced && self.progress(global).is_listed {
            self.progress(global).is_relisted = true;
            self.cx.program.module.emitted.push(global);
        }
        self.mention(global);
    }

    fn define_alias(&mut self, global: GlobalId, name: &[u8], span: Span) {
        let is_defined = |&target: &GlobalId| {
            self.source(target).map(|id| &self.cx.unit[id]).is_some_and(|declaration| {
                let defines =
                    declaration.state != DefinitionState::Declared || declaration.attributes().alias.is_some();
                defines && !declaration.is_inline_definition() && !declaration.is(Flags::WEAK_REFERENCE)
            })
        };
        let Some(target) = self.cx.find_named(name).filter(is_defined) else {
            self.diagnostics.report(span, Emission::AliasOfUndefined { name: String::from_utf8_lossy(name).into() });
            return;
        };
        let module = &mut self.cx.program.module;
        let next = |&link: &GlobalId| if let GlobalKind::Alias(next) = module[link].kind { Some(next) } else { None };
        if std::iter::successors(Some(target), next).any(|link| link == global) {
            self.diagnostics.report(span, Emission::AliasCycle);
            return;
        }
        module[global].kind = GlobalKind::Alias(target);
        self.mention_from(global, target);
        self.mention(global);
    }

    /// Gives each listed global its linkage and attributes, and a name of its own.
    fn describe_all(&mut self) {
        let (mut names, mut replaced) = (MadeUpNames::default(), FxHashSet::default());
        let mut emitted = std::mem::take(&mut self.cx.program.module.emitted);
        emitted.retain(|&global| {
            let Progress { is_relisted, is_defined, is_complete, .. } = *self.progress(global);
            if is_complete {
                return true;
            }
            if is_relisted && replaced.insert(global) {
                return false;
            }
            if is_relisted {
                names.skip_number();
            }
            if let Some(id) = self.source(global) {
                self.cx.describe(global, id, is_defined);
            }
            names.make_unique(&mut self.cx, global);
            true
        });
        self.cx.program.module.emitted = emitted;
    }
}
