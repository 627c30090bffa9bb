//! Labels and `goto` (C11 6.8.1, 6.8.6.1), with GNU's local labels and label addresses.
//!
//! Some declarations raise a barrier: no jump may enter the rest of their block. Barriers form a tree, and a jump is
//! sound if the label's barrier is the jump's own or an ancestor of it.

use crate::ast;
use crate::diagnostics::Diagnostic;
use crate::diagnostics::registry::Semantic;
use crate::diagnostics::suggest;
use crate::sema::attributes::Subject;
use crate::sema::checker::{Checked, Checker, Reported};
use crate::sema::expressions::{Purpose, Typed};
use crate::sema::scope::{Entity, Namespace};
use crate::sema::tree::{ExprKind, StmtKind};
use crate::sema::{Flags, Label, LabelId, LocalId};
use crate::source::Span;
use crate::types::{Qualifiers, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Barrier {
    VariablyModified,
    Cleanup,
    StatementExpression,
}

/// An index into the raised barriers. A child's is greater than its parent's, and `None` is the root.
pub(super) type BarrierId = Option<u32>;

struct Raised {
    kind: Barrier,
    span: Span,
    parent: BarrierId,
    /// The innermost object, here or further out, whose life a jump must end.
    guard: Option<LocalId>,
}

struct Jump {
    /// `None` may go to any label whose address is taken.
    target: Option<LabelId>,
    /// No code runs on the way, so it cannot leave the scope of a cleanup either.
    is_abrupt: bool,
    barrier: BarrierId,
    span: Span,
}

#[derive(Default)]
pub(super) struct Jumps {
    /// The innermost barrier that is in force.
    pub barrier: BarrierId,
    raised: Vec<Raised>,
    jumps: Vec<Jump>,
    /// For each label, the barrier at its definition.
    label_barriers: Vec<BarrierId>,
}

impl Jumps {
    /// The barriers from `barrier` outwards.
    fn around(&self, barrier: BarrierId) -> impl Iterator<Item = u32> {
        std::iter::successors(barrier, |&id| self.raised[id as usize].parent)
    }

    fn guard(&self) -> Option<LocalId> {
        self.raised[self.barrier? as usize].guard
    }

    /// The barrier that `jump` may not cross on its way to `label`.
    fn obstacle(&self, jump: &Jump, label: LabelId) -> BarrierId {
        let target = self.label_barriers[label.index()];
        if self.around(jump.barrier).find(|&id| Some(id) <= target) != target {
            return target;
        }
        let mut left = self.around(jump.barrier).take_while(|&id| jump.is_abrupt && Some(id) > target);
        left.find(|&id| self.raised[id as usize].kind == Barrier::Cleanup)
    }
}

impl<'a> Checker<'_, 'a> {
    pub fn raise_barrier(&mut self, kind: Barrier, span: Span, guard: Option<LocalId>) {
        let jumps = &mut self.body.jumps;
        jumps.raised.push(Raised { kind, span, parent: jumps.barrier, guard: guard.or(jumps.guard()) });
        jumps.barrier = Some(jumps.raised.len() as u32 - 1);
    }

    fn new_label(&mut self, name: ast::Name, is_local: bool) -> Checked<LabelId> {
        let function = self.body.function.ok_or(Reported)?;
        self.unit.labels.push(Label {
            name: name.symbol,
            span: name.span,
            flags: Flags::empty(),
            is_defined: false,
            is_local,
            function,
            guard: None,
        });
        self.body.jumps.label_barriers.push(None);
        Ok(LabelId(self.unit.labels.len() as u32 - 1))
    }

    /// The label that `name` means here. Its first mention declares it for the whole function (6.2.1p3).
    fn label(&mut self, name: ast::Name) -> Checked<LabelId> {
        if let Some(Entity::Label(id)) = self.scopes.entity(name.symbol, Namespace::LocalLabel) {
            return Ok(id);
        }
        let id = LabelId(self.file.labels.get(name.symbol));
        if self.unit.labels.get(id.index()).is_some_and(|label| label.name == name.symbol && !label.is_local) {
            return Ok(id);
        }
        self.new_label(name, false).inspect(|id| _ = self.file.labels.replace(name.symbol, id.0))
    }

    pub(super) fn local_labels(&mut self, names: &[ast::Name]) -> StmtKind<'a> {
        for &name in names {
            if let Ok(id) = self.new_label(name, true) {
                self.scopes.rebind(name.symbol, name.span, Entity::Label(id));
            }
        }
        StmtKind::Declaration(&[])
    }

    pub(super) fn define_label(&mut self, name: ast::Name, attributes: ast::Attributes<'a>) -> Checked<LabelId> {
        let id = self.label(name)?;
        if self.unit[id].is_defined {
            return self.conflict(
                name.span,
                Semantic::LabelRedefinition { name: self.text(name.symbol) },
                self.unit[id].span,
                "definition",
            );
        }
        let flags = self.requests_of(attributes, Subject::LABEL).flags & Flags::MAYBE_UNUSED;
        let (label, jumps) = (&mut self.unit[id], &mut self.body.jumps);
        (label.is_defined, label.span, label.guard, label.flags) =
            (true, name.span, jumps.guard(), label.flags | flags);
        jumps.label_barriers[id.index()] = jumps.barrier;
        self.body.named_labels += 1;
        Ok(id)
    }

    /// Notes a jump to `name`, to be checked when every label is known.
    pub(super) fn jump_to(&mut self, name: ast::Name, is_abrupt: bool, span: Span) -> Checked<LabelId> {
        let id = self.label(name)?;
        self.unit[id].flags |= Flags::REFERENCED;
        let jumps = &mut self.body.jumps;
        jumps.jumps.push(Jump { target: Some(id), is_abrupt, barrier: jumps.barrier, span });
        Ok(id)
    }

    pub(super) fn goto(&mut self, name: ast::Name, span: Span) -> Checked<StmtKind<'a>> {
        self.jump_to(name, false, span).map(StmtKind::Goto)
    }

    pub(super) fn indirect_goto(&mut self, address: &'a ast::Expr<'a>, span: Span) -> Checked<StmtKind<'a>> {
        let (address, pointer) =
            (self.operand(address)?, self.unit.types.pointer_to(Type::VOID.with(Qualifiers::CONST)));
        let jumps = &mut self.body.jumps;
        jumps.jumps.push(Jump { target: None, is_abrupt: true, barrier: jumps.barrier, span });
        self.assign(address, pointer, Purpose::Passing).map(StmtKind::IndirectGoto)
    }

    pub fn label_address(&mut self, name: ast::Name, span: Span) -> Typed<'a> {
        if self.body.function.is_none() {
            return self.fail(span, Semantic::OutsideFunction { what: "address of a label" });
        }
        let id = self.label(name)?;
        self.unit[id].flags |= Flags::REFERENCED | Flags::ADDRESS_TAKEN;
        Ok(self.leaf(ExprKind::LabelAddress(id), Type::VOID_POINTER, span))
    }

    pub(super) fn check_jumps(&mut self) {
        let labels = (0..self.unit.labels.len() as u32).map(LabelId);
        labels.clone().for_each(|id| self.check_label_is_defined(id));
        let mut addressed: Vec<LabelId> =
            labels.filter(|&id| self.unit[id].flags.contains(Flags::ADDRESS_TAKEN)).collect();
        addressed.dedup_by_key(|id| self.body.jumps.label_barriers[id.index()]);
        for jump in std::mem::take(&mut self.body.jumps.jumps) {
            let targets = if jump.target.is_some() { jump.target.as_slice() } else { &addressed };
            let mut defined = targets.iter().filter(|&&id| self.unit[id].is_defined);
            if targets.is_empty() {
                self.report(jump.span, Semantic::IndirectGotoWithoutTargets);
            } else if let Some(obstacle) = defined.find_map(|&id| self.body.jumps.obstacle(&jump, id)) {
                self.refuse_jump("this goto statement to its label", jump.span, Some(obstacle));
            }
        }
    }

    fn check_label_is_defined(&mut self, id: LabelId) {
        let Label { name, span, is_defined: false, .. } = self.unit[id] else { return };
        let name = self.text(name);
        let defined = self.unit.labels.iter().filter(|label| label.is_defined);
        let meant = if self.diagnostics.is_flooded() {
            None
        } else {
            suggest::closest(&name, defined.map(|label| self.text(label.name)))
        };
        let diagnostic = self.report(span, Semantic::UndeclaredLabel { name });
        meant.inspect(|meant| _ = diagnostic.did_you_mean(span, meant));
    }

    #[cold]
    pub(super) fn refuse_jump(&mut self, route: &'static str, span: Span, obstacle: BarrierId) -> &mut Diagnostic {
        let note = obstacle.map(|id| &self.body.jumps.raised[id as usize]).map(|raised| {
            let why = match raised.kind {
                Barrier::VariablyModified => "jump bypasses a declaration with a variable length array type",
                Barrier::Cleanup => "jump crosses the scope of a variable with a cleanup",
                Barrier::StatementExpression => "jump enters a statement expression",
            };
            (raised.span, why.to_owned())
        });
        let diagnostic = self.report(span, Semantic::ProtectedScope { route });
        diagnostic.notes.extend(note);
        diagnostic
    }
}
