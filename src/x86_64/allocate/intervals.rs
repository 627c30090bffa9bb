//! Turns live values into the intervals that compete for registers.
//!
//! A phi and its operands become one *web* wherever their lives do not overlap, so the copy between them vanishes.
//! Values that would merely save a move by sharing a register get a hint instead.

use super::liveness::{Liveness, Range, Ranges, Touch, join};
use crate::ir::analysis::{Groups, LoopId};
use crate::ir::{BinaryOp, BlockId, InstId, Op, Parameter, Value};
use crate::x86_64::machine::Reg;
use crate::x86_64::plan::{Arguments, Class, Function, Location, Plan};
use smallvec::SmallVec;

/// A web stops growing at this many ranges, which bounds the cost of one merge.
const MAX_WEB_RANGES: usize = 2048;

/// The part of a web that has one location.
#[derive(Clone, Debug, Default)]
pub struct Interval {
    /// The number of the web's first interval, and one of the web's values.
    pub web: usize,
    pub value: usize,
    /// Sorted and apart.
    pub ranges: Ranges,
    pub touches: SmallVec<[Touch; 4]>,
    /// How many memory accesses a register would save, by the frequencies of the blocks.
    pub weight: f32,
    /// The loop that it lies in, if it came from splitting.
    pub region: Option<LoopId>,
    /// Whether the loops inside `region` have been split off already.
    pub is_remainder: bool,
    /// Where it is written, if one instruction or the caller does so and nothing else.
    pub only_definition: Option<BlockId>,
    pub evictions: u8,
    pub register: Option<Reg>,
}

#[derive(Clone, Copy, Debug)]
pub enum Hint {
    Register(Reg),
    /// Whichever register this web has at a position.
    Web(usize, u32),
}

pub struct Intervals {
    /// At first one for each pending value. One that has been merged into another has no ranges.
    pub all: Vec<Interval>,
    /// By value, if it is pending: the number of its own interval.
    numbers: Vec<u32>,
    /// By that number: the web that it belongs to.
    webs: Vec<usize>,
    /// By web: what would save a move, and where.
    pub hints: Groups<(Hint, Touch)>,
}

pub fn build(function: Function, plan: &Plan, liveness: &Liveness) -> Intervals {
    let (mut all, mut numbers) = (Vec::new(), vec![0; function.value_count()]);
    for value in (0..function.value_count()).filter(|&value| plan.locations[value] == Location::Pending) {
        let is_phi = function.body.insts.get(value).is_some_and(|inst| matches!(inst.op, Op::Phi { .. }));
        let only_definition = liveness.definitions[value].filter(|_| !is_phi).map(|at| at.block);
        let (ranges, mut touches) =
            (Ranges::from_slice(&liveness.ranges[value]), SmallVec::from_slice(&liveness.uses[value]));
        touches.extend_from_slice(liveness.definitions[value].as_slice());
        numbers[value] = all.len() as u32;
        all.push(Interval { web: all.len(), value, ranges, touches, only_definition, ..Interval::default() });
    }
    let mut intervals = Intervals { webs: (0..all.len()).collect(), all, numbers, hints: Groups::default() };
    intervals.coalesce(function, plan);
    for number in 0..intervals.webs.len() {
        intervals.webs[number] = intervals.find(number);
    }
    intervals.all.iter_mut().for_each(|interval| interval.weigh(plan));
    intervals.collect_hints(function, plan, liveness);
    intervals
}

impl Interval {
    pub fn weigh(&mut self, plan: &Plan) {
        self.weight = self.touches.iter().map(|touch| plan.order.frequency(touch.block)).sum();
    }

    pub fn length(&self) -> u32 {
        self.ranges.iter().map(|range| range.end - range.start).sum()
    }

    pub fn overlaps(&self, range: Range) -> bool {
        let after = self.ranges.partition_point(|own| own.end <= range.start);
        self.ranges.get(after).is_some_and(|own| own.start < range.end)
    }
}

impl Intervals {
    /// The web of a pending value.
    pub fn web_of(&self, value: usize) -> usize {
        self.webs[self.numbers[value] as usize]
    }

    fn find(&mut self, mut number: usize) -> usize {
        while self.webs[number] != number {
            self.webs[number] = self.webs[self.webs[number]];
            number = self.webs[number];
        }
        number
    }

    /// The copies that run most often get the first chance.
    fn coalesce(&mut self, function: Function, plan: &Plan) {
        let mut candidates = Vec::new();
        for copy in plan.edges.all().iter().filter(|copy| plan.order.cfg.is_reachable(copy.from)) {
            if let (Some(phi), Some(source)) = (function.index(copy.destination), plan.holder(function, copy.source))
                && function.type_at(phi) == function.type_at(source)
                && Class::of(function.type_at(phi)) != Class::Memory
            {
                candidates.push((plan.order.frequency(copy.from).min(plan.order.frequency(copy.to)), phi, source));
            }
        }
        candidates.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (_, phi, source) in candidates {
            let mut pair = [phi, source].map(|value| self.find(self.numbers[value] as usize));
            pair.sort_by_key(|&web| self.all[web].ranges.len());
            let [small, large] = pair;
            let can_merge = small != large
                && self.all[large].ranges.len() < MAX_WEB_RANGES
                && !self.all[small].ranges.iter().any(|&range| self.all[large].overlaps(range));
            if can_merge {
                self.merge(small, large);
            }
        }
    }

    fn merge(&mut self, small: usize, large: usize) {
        self.webs[small] = large;
        let mut absorbed = std::mem::take(&mut self.all[small]);
        let web = &mut self.all[large];
        if absorbed.touches.len() > web.touches.len() {
            std::mem::swap(&mut absorbed.touches, &mut web.touches);
        }
        web.only_definition = None;
        web.touches.extend(absorbed.touches);
        web.ranges.extend(absorbed.ranges);
        web.ranges.sort();
        web.ranges.dedup_by(join);
    }

    fn collect_hints(&mut self, function: Function, plan: &Plan, liveness: &Liveness) {
        let mut hints = Hints { function, plan, intervals: self };
        let entry = Touch { block: function.body.entry(), position: 0 };
        hints.registers((0..).map(Value::parameter), &function.signature.parameters, entry);
        for (index, definition) in liveness.definitions[..function.body.insts.len()].iter().enumerate() {
            if let Some(at) = *definition {
                hints.instruction(InstId::new(index), at, liveness);
            }
        }
        self.hints.finish(self.all.len());
    }
}

struct Hints<'a> {
    function: Function<'a>,
    plan: &'a Plan,
    intervals: &'a mut Intervals,
}

impl Hints<'_> {
    fn web(&self, value: Value) -> Option<usize> {
        self.plan.holder(self.function, value).map(|index| self.intervals.web_of(index))
    }

    fn register(&mut self, value: Value, reg: Reg, at: Touch) {
        if let Some(web) = self.web(value) {
            self.intervals.hints.add(web, (Hint::Register(reg), at));
        }
    }

    fn registers(&mut self, values: impl Iterator<Item = Value>, parameters: &[Parameter], at: Touch) {
        for (value, reg) in values.zip(Arguments::registers(&self.function.module.types, parameters)) {
            reg.into_iter().for_each(|reg| self.register(value, reg, at));
        }
    }

    /// `result`, written at `at`, would like the register that `operand` has at `read_at`, and the other way round.
    fn pair(&mut self, result: InstId, at: Touch, operand: Value, read_at: Touch) {
        if let (Some(result), Some(operand)) = (self.web(result.into()), self.web(operand))
            && result != operand
        {
            self.intervals
                .hints
                .add(result, (Hint::Web(operand, read_at.position), Touch { position: at.position, ..read_at }));
            self.intervals.hints.add(operand, (Hint::Web(result, at.position), read_at));
        }
    }

    fn instruction(&mut self, inst: InstId, at: Touch, liveness: &Liveness) {
        use BinaryOp::*;
        let Function { module, body, .. } = self.function;
        let read_at = Touch { position: at.position & !(super::liveness::STEP - 1), ..at };
        match body[inst].op {
            Op::Binary { op, left, right, .. } => {
                self.pair(inst, at, left, read_at);
                match op {
                    Add | Mul | And | Or | Xor | FAdd | FMul => self.pair(inst, at, right, read_at),
                    Shl | LShr | AShr => self.register(right, Reg::Rcx, read_at),
                    _ => {}
                }
            }
            Op::FNeg { operand } | Op::Cast { operand, .. } | Op::Gep { base: operand, .. } => {
                self.pair(inst, at, operand, read_at)
            }
            Op::Select { if_true, if_false, .. } => {
                [if_true, if_false].into_iter().for_each(|operand| self.pair(inst, at, operand, read_at));
            }
            Op::Call { signature, arguments, .. } => {
                self.registers(body.list(arguments).iter().copied(), &module[signature].parameters, read_at);
                self.register(inst.into(), Reg::Xmm0, at);
            }
            Op::Ret { value: Some(value) } => self.register(value, Reg::Xmm0, read_at),
            Op::Phi { .. } => {
                for &(block, source) in body.incoming(inst) {
                    if self.plan.order.cfg.is_reachable(block) {
                        let position = liveness.block_starts[self.plan.order.rank(block) as usize + 1] - 1;
                        self.pair(inst, at, source, Touch { block, position });
                    }
                }
            }
            _ => {}
        }
    }
}
