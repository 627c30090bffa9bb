//! Warnings about valid code that is probably a mistake. A finished definition comes in, and only diagnostics go out.
//!
//! One walk of the typed tree (`statements`, `expressions`) calls the checks, each family in a file of its own, and
//! draws the function's flow graph as it goes. A false warning breaks a `-Werror` build, so every check stays silent
//! wherever clang's does: mostly inside macros, and in code that cannot be reached.

mod arithmetic;
mod calls;
mod comparisons;
mod conditions;
mod conversions;
mod expressions;
mod flow;
mod format;
mod memory;
mod precedence;
mod range;
mod screen;
mod sequencing;
mod statements;
mod switches;
mod unused;

pub(super) use screen::is_noteworthy;

use super::Unit;
use super::constant;
use super::tree::{Definition, Expr, ExprKind, FunctionDefinition};
use crate::diagnostics::registry::{Kind, Level, Suspicious};
use crate::diagnostics::{Diagnostic, Diagnostics, Policy};
use crate::source::{Span, Spellings, Symbol};
use crate::types::{Type, Types};
use flow::{Block, Flow};
use statements::Targets;

/// What is kept from one definition to the next: the effort to make, and buffers.
#[derive(Debug)]
pub struct Warnings {
    is_silenced: bool,
    /// Some warning that is off by default may be shown, so the costlier checks run too.
    is_thorough: bool,
    pragmas_seen: usize,
    flow: Flow,
}

impl Warnings {
    /// With no `policy`, any warning may be shown.
    pub fn new(policy: Option<&Policy>) -> Self {
        let is_shown = |entry| policy.is_none_or(|policy| policy.severity(entry).is_some());
        let is_thorough =
            Suspicious::ENTRIES.iter().any(|entry| matches!(entry.level, Level::Off(_)) && is_shown(entry));
        Warnings {
            is_silenced: !Suspicious::ENTRIES.iter().any(is_shown),
            is_thorough,
            pragmas_seen: 0,
            flow: Flow::default(),
        }
    }

    /// `definition` has no errors, and `unit` still holds its locals and labels.
    pub fn check(
        &mut self,
        definition: &Definition,
        unit: &Unit,
        spellings: &Spellings,
        diagnostics: &mut Diagnostics,
    ) {
        if self.is_silenced
            || !matches!(definition, Definition::Function(_) | Definition::Object { initializer: Some(_), .. })
        {
            return;
        }
        let new_pragmas = &diagnostics.pragmas()[self.pragmas_seen..];
        self.is_thorough |= new_pragmas.iter().any(|(_, pragma)| pragma.enables().is_some());
        self.pragmas_seen += new_pragmas.len();
        self.flow.reset(unit.labels.len(), if self.is_thorough { unit.locals.len() } else { 0 });
        let function = if let Definition::Function(function) = definition { Some(*function) } else { None };
        let mut inspector = Inspector {
            unit,
            types: &unit.types,
            spellings,
            diagnostics,
            is_thorough: self.is_thorough,
            flow: &mut self.flow,
            function,
            targets: Targets::default(),
            if_reached: Vec::new(),
            assignments: if self.is_thorough { vec![0; unit.locals.len()] } else { Vec::new() },
            changes: if self.is_thorough { vec![0; unit.locals.len()] } else { Vec::new() },
            jumps: 0,
        };
        match definition {
            Definition::Function(function) => inspector.function_body(function),
            Definition::Object { initializer: Some(initializer), .. } => inspector.initializer(initializer),
            _ => {}
        }
        inspector.report_reached();
    }
}

/// Walks one definition.
struct Inspector<'s> {
    unit: &'s Unit,
    types: &'s Types,
    spellings: &'s Spellings,
    diagnostics: &'s mut Diagnostics,
    is_thorough: bool,
    flow: &'s mut Flow,
    function: Option<&'s FunctionDefinition<'s>>,
    targets: Targets,
    /// Warnings about what happens at run time, which count only if their block can be reached.
    if_reached: Vec<(Block, Diagnostic)>,
    /// For each local, how many of its mentions only store to it.
    assignments: Vec<u32>,
    /// For each local, how many of the mentions so far may change it.
    changes: Vec<u32>,
    /// How many statements so far could leave a loop.
    jumps: u32,
}

impl Inspector<'_> {
    #[cold]
    fn warn(&mut self, span: Span, kind: Suspicious) -> &mut Diagnostic {
        self.diagnostics.report(span, kind)
    }

    #[cold]
    fn warn_if_reached(&mut self, span: Span, kind: Suspicious) -> &mut Diagnostic {
        let index = self.if_reached.len();
        self.if_reached.push((self.flow.current(), Diagnostic::new(span, kind)));
        &mut self.if_reached[index].1
    }

    fn report_reached(&mut self) {
        if self.if_reached.is_empty() {
            return;
        }
        let is_reached = self.flow.graph().reached(&[]);
        for (_, diagnostic) in self.if_reached.drain(..).filter(|(block, _)| is_reached[block.index()]) {
            self.diagnostics.push(diagnostic);
        }
    }

    #[inline]
    fn constant(&self, expr: &Expr) -> Option<i128> {
        constant::fold_integer(self.unit, expr)
    }

    #[cold]
    fn show(&self, ty: Type) -> String {
        self.types.quoted(ty.unqualified(), self.spellings)
    }

    #[cold]
    fn text(&self, name: Symbol) -> String {
        self.spellings.text(name).into_owned()
    }

    /// The name of the object or function that `expr` is, if it is only a name.
    fn name_of(&self, expr: &Expr) -> Option<Symbol> {
        match expr.kind {
            ExprKind::Local(id) => Some(self.unit[id].name),
            ExprKind::Global(id) => Some(self.unit[id].name).filter(|&name| name != Symbol::EMPTY),
            _ => None,
        }
    }
}

/// Whether two expressions name one object.
fn is_same_name(a: &Expr, b: &Expr) -> bool {
    match (a.without_implicit_casts().kind, b.without_implicit_casts().kind) {
        (ExprKind::Local(a), ExprKind::Local(b)) => a == b,
        (ExprKind::Global(a), ExprKind::Global(b)) => a == b,
        _ => false,
    }
}
