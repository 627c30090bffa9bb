//! A function definition (C11 6.9.1), and the state that lowering its body keeps.

mod parameters;
mod result;
mod result_variables;

use super::builder::Builder;
use super::debug::Outline;
use super::globals::{LoweredBody, unsupported};
use super::prelude::*;
use super::statements::{Jumps, SwitchState};
use crate::diagnostics::Diagnostic;
use crate::types::VlaId;
use result::ResultSlot;
use rustc_hash::FxHashMap;

pub struct FunctionLowerer<'u> {
    pub cx: Context<'u>,
    pub unit: &'u Unit,
    pub ir: Builder,
    pub id: sema::GlobalId,
    /// By `LocalId`: where each object lives, once its declaration has been reached.
    pub locals: Vec<Option<Address>>,
    /// The lengths of variable length arrays, as `i64`.
    pub lengths: FxHashMap<VlaId, Value>,
    /// How many slots have been made to show such lengths to a debugger.
    pub length_slots: usize,
    pub result: ResultSlot,
    pub jumps: Jumps,
    pub switches: Vec<SwitchState>,
    /// The value of `a` in the innermost GNU `a ?: b`.
    pub shared: Option<Operand>,
    /// Instructions before this one may be needed again, even if nothing uses them yet.
    pub first_erasable: InstId,
    /// Whether a multiplication and an addition may be fused.
    pub contracts: bool,
    /// Whether floating operations must stay as and where they are written.
    pub accesses_environment: bool,
    /// Whether it calls a function that has no prototype.
    pub has_unchecked_calls: bool,
    /// There is one with `-g`.
    pub outline: Option<Box<Outline>>,
    errors: Vec<Diagnostic>,
}

/// The buffers that one function hands on to the next.
#[derive(Default)]
pub struct Scratch {
    ir: Builder,
    locals: Vec<Option<Address>>,
    jumps: Jumps,
}

impl Scratch {
    pub fn new(kept: ir::Kept) -> Self {
        let mut scratch = Scratch::default();
        scratch.ir.body.kept = kept;
        scratch
    }
}

pub fn lower(cx: Context, definition: &FunctionDefinition, scratch: &mut Scratch) {
    let (unit, Scratch { ir, mut locals, mut jumps }) = (cx.unit, std::mem::take(scratch));
    locals.clear();
    locals.resize(unit.locals.len(), None);
    jumps.reset(&unit.labels);
    cx.program.symbols.current_function = Some(definition.id);
    let mut function = FunctionLowerer {
        contracts: cx.program.options.fp_contract && !unit.floating.forbids_contraction,
        accesses_environment: unit.floating.accesses_environment,
        outline: cx.begin_outline(definition),
        cx,
        unit,
        ir,
        id: definition.id,
        locals,
        lengths: FxHashMap::default(),
        length_slots: 0,
        result: ResultSlot::default(),
        jumps,
        switches: Vec::new(),
        shared: None,
        first_erasable: InstId(0),
        has_unchecked_calls: false,
        errors: Vec::new(),
    };
    let signature = function.definition(definition);
    let FunctionLowerer { mut cx, mut ir, locals, jumps, has_unchecked_calls, outline, errors, .. } = function;
    let (body, references) = (ir.finish(), cx.take_references());
    cx.define_function(
        definition.id,
        body,
        LoweredBody { signature, references, span: definition.span, has_unchecked_calls, outline, errors },
    );
    *scratch = Scratch { ir, locals, jumps };
}

impl FunctionLowerer<'_> {
    fn definition(&mut self, definition: &FunctionDefinition) -> ir::SignatureId {
        let plan = self.cx.plan_of(definition.ty);
        self.ir.span = self.unit[definition.id].span;
        let entry = self.ir.block(Hint::Entry);
        self.ir.start(entry);
        self.begin_result(definition, plan);
        self.receive_parameters(definition, plan);
        self.evaluate_sizes(definition.sizes);
        self.end_prologue();

        // C11 6.2.1p4: the body shares the parameters' scope.
        if let StmtKind::Compound(statements) = definition.body.kind {
            statements.iter().for_each(|statement| self.statement(statement));
        }
        self.ir.span = last_byte(definition.body.span);
        self.pop_cleanups(0);
        let returning = self.return_result(plan);
        self.finish_jumps(returning);
        self.defined_signature(definition, plan)
    }

    /// Runs `lower` with `span` as the source of what it emits.
    #[inline]
    pub fn at<T>(&mut self, span: Span, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.ir.span, span);
        let result = lower(self);
        self.ir.span = outer;
        result
    }

    /// Notes an error, which counts only if this function is emitted.
    #[cold]
    pub fn unsupported(&mut self, what: &str) {
        self.errors.push(unsupported(self.ir.span, what));
    }

    /// A slot for an unnamed object of type `ty`.
    pub fn temporary(&mut self, ty: Type, name: impl Into<Name>) -> Address {
        let lowered = self.cx.lower(ty);
        self.slot(lowered.memory, lowered.align, name)
    }

    #[inline]
    pub fn slot(&mut self, ty: Ty, align: Align, name: impl Into<Name>) -> Address {
        Address { pointer: self.ir.slot(ty, align, name.into()), ty, align }
    }
}

/// The closing brace of a block.
pub fn last_byte(span: Span) -> Span {
    Span { start: span.end.saturating_sub(1).max(span.start.min(span.end)), end: span.end }
}
