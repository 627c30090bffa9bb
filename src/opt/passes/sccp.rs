//! Sparse conditional constant propagation: finds the values that are constant on every path that can be taken.
//!
//! ```text
//! loop:  %x = phi i32 [ 1, %entry ], [ %y, %join ]          loop:
//!        %c = icmp eq i32 %x, 1
//!        br i1 %c, label %join, label %other         =>            br i1 true, label %join, label %other
//! join:  %y = phi i32 [ %x, %loop ], [ 2, %other ]          join:
//! ```
//!
//! Wegman and Zadeck's method. It starts by assuming that no block runs and no value is known, and retreats only on
//! evidence, so it sees through cycles where `instcombine` cannot. A phi counts only the edges that can be taken.
//!
//! Keeps every block and edge: `simplifycfg` folds the branches. A value changes state at most twice and a phi looks
//! at one edge at a time, so the time is linear.

use crate::ir::analysis::Groups;
use crate::ir::*;
use crate::opt::analysis::constants::{destination, evaluate};
use crate::opt::analysis::uses::{Use, for_each_use, homes};
use crate::opt::rewrite::{Flow, Substitution};

/// What is known of a value, or of where a terminator goes. It only ever moves down this list.
#[derive(Clone, Copy, PartialEq, Eq)]
enum State<T> {
    Unseen,
    Always(T),
    Varying,
}

impl<T: PartialEq + Copy> State<T> {
    /// Takes `other` into account, and says whether that changed anything.
    fn meet(&mut self, other: Self) -> bool {
        let changes = other != State::Unseen && other != *self && *self != State::Varying;
        if changes {
            *self = if *self == State::Unseen { other } else { State::Varying };
        }
        changes
    }
}

/// What does not change while the solver runs.
struct Graph {
    homes: Vec<BlockId>,
    /// By instruction.
    uses: Groups<Use>,
    /// By block: the phis that have an edge from it, and their values on that edge.
    outflows: Groups<(InstId, Value)>,
}

struct Solver<'a> {
    body: &'a mut Body,
    module: &'a Module,
    graph: &'a Graph,
    values: Vec<State<Value>>,
    /// By block.
    exits: Vec<State<BlockId>>,
    is_reached: Vec<bool>,
    changed_values: Vec<InstId>,
    reached_blocks: Vec<BlockId>,
}

pub fn run(body: &mut Body, module: &Module) -> bool {
    let graph = Graph::of(body);
    let mut solver = Solver {
        module,
        graph: &graph,
        values: vec![State::Unseen; body.insts.len()],
        exits: vec![State::Unseen; body.blocks.len()],
        is_reached: vec![false; body.blocks.len()],
        changed_values: Vec::new(),
        reached_blocks: vec![body.entry()],
        body,
    };
    solver.solve();
    let Solver { values, .. } = solver;
    let mut substitution = Substitution::new(body);
    for (index, state) in values.into_iter().enumerate() {
        if let State::Always(constant) = state {
            substitution.replace(body, InstId::new(index), constant);
        }
    }
    if !substitution.is_empty() {
        substitution.apply(body);
    }
    !substitution.is_empty()
}

/// Whether a loop may carry a constant round unchanged. All else that this pass finds, `instcombine` finds too.
pub fn may_pay(body: &Body, flow: &Flow) -> bool {
    let may_be_steady = |&phi: &InstId| {
        let mut values = body.incoming(phi).iter().map(|edge| edge.1);
        let is_chosen = |value| matches!(body.op_of(value), Some(Op::Phi { .. } | Op::Select { .. }));
        values.clone().any(Value::is_constant) && values.all(|value| value.is_constant() || is_chosen(value))
    };
    let headers = flow.cfg.reverse_postorder().iter().filter(|&&block| flow.is_header(block));
    headers.flat_map(|&header| body.phis(header)).any(may_be_steady)
}

impl Graph {
    fn of(body: &Body) -> Graph {
        let (mut uses, mut outflows) = (Groups::with_capacity(body.insts.len()), Groups::default());
        for_each_use(body, |used, site| {
            if may_be_constant(body[used].op) {
                uses.add(used.index(), site);
            }
        });
        for &phi in body.layout.iter().flat_map(|&block| body.phis(block)) {
            body.incoming(phi).iter().for_each(|&(source, value)| outflows.add(source.index(), (phi, value)));
        }
        uses.finish(body.insts.len());
        outflows.finish(body.blocks.len());
        Graph { homes: homes(body), uses, outflows }
    }
}

fn may_be_constant(op: Op) -> bool {
    use Op::*;
    matches!(op, Phi { .. } | Select { .. } | Binary { .. } | ICmp { .. } | FCmp { .. } | Cast { .. } | FNeg { .. })
}

impl Solver<'_> {
    fn solve(&mut self) {
        loop {
            if let Some(inst) = self.changed_values.pop() {
                self.graph.uses[inst.index()].iter().for_each(|&site| self.revisit(inst, site));
            } else if let Some(block) = self.reached_blocks.pop() {
                if !std::mem::replace(&mut self.is_reached[block.index()], true) {
                    for position in self.body[block].insts.clone() {
                        self.visit(block, self.body.order[position as usize]);
                    }
                }
            } else {
                return;
            }
        }
    }

    fn state(&self, value: Value) -> State<Value> {
        match value.as_inst() {
            Some(inst) if may_be_constant(self.body[inst].op) => self.values[inst.index()],
            _ if value.is_constant() => State::Always(value),
            _ => State::Varying,
        }
    }

    fn lower(&mut self, inst: InstId, state: State<Value>) {
        if self.values[inst.index()].meet(state) {
            self.changed_values.push(inst);
        }
    }

    fn revisit(&mut self, changed: InstId, site: Use) {
        if site.edge.is_some() {
            self.flow_into(site.user, site.place, changed.into());
        } else if self.is_reached[site.place.index()] {
            self.visit(site.place, site.user);
        }
    }

    /// Lets `value` into a phi, if the edge from `source` can be taken.
    fn flow_into(&mut self, phi: InstId, source: BlockId, value: Value) {
        if [State::Varying, State::Always(self.graph.homes[phi.index()])].contains(&self.exits[source.index()]) {
            self.lower(phi, self.state(value));
        }
    }

    fn visit(&mut self, block: BlockId, inst: InstId) {
        let Inst { op, ty } = self.body[inst];
        match op {
            _ if op.is_terminator() => self.visit_terminator(block, op),
            _ if self.values[inst.index()] == State::Varying => {}
            Op::Phi { .. } => {}
            Op::Select { condition, if_true, if_false } => match self.state(condition) {
                State::Unseen => {}
                State::Always(Value::TRUE) => self.lower(inst, self.state(if_true)),
                State::Always(Value::FALSE) => self.lower(inst, self.state(if_false)),
                _ => [if_true, if_false].into_iter().for_each(|arm| self.lower(inst, self.state(arm))),
            },
            _ if may_be_constant(op) => {
                let state = self.evaluate(op, ty);
                self.lower(inst, state);
            }
            _ => {}
        }
    }

    fn evaluate(&mut self, mut op: Op, ty: Ty) -> State<Value> {
        let operands = match &mut op {
            Op::Binary { left, right, .. } | Op::ICmp { left, right, .. } | Op::FCmp { left, right, .. } => {
                [Some(left), Some(right)]
            }
            Op::Cast { operand, .. } | Op::FNeg { operand } => [Some(operand), None],
            _ => return State::Varying,
        };
        for operand in operands.into_iter().flatten() {
            match self.state(*operand) {
                State::Always(constant) => *operand = constant,
                other => return other,
            }
        }
        evaluate(self.body, self.module, op, ty).map_or(State::Varying, State::Always)
    }

    fn visit_terminator(&mut self, block: BlockId, terminator: Op) {
        let exit = match terminator {
            Op::CondBr { condition: value, .. } | Op::Switch { value, .. } => match self.state(value) {
                State::Unseen => State::Unseen,
                State::Always(value) => destination(self.body, terminator, value).map_or(State::Varying, State::Always),
                State::Varying => State::Varying,
            },
            _ => State::Varying,
        };
        if !self.exits[block.index()].meet(exit) {
            return;
        }
        match self.exits[block.index()] {
            State::Always(target) => self.reached_blocks.push(target),
            _ => self.reached_blocks.extend(self.body.successors(block)),
        }
        self.graph.outflows[block.index()].iter().for_each(|&(phi, value)| self.flow_into(phi, block, value));
    }
}
