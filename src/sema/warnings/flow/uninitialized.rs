//! Reads of a local that has no value (C11 6.3.2.1p2).
//!
//! A forward analysis finds, for 64 locals at a time, which may have a value and which may lack one. A read that can
//! only lack one is reported. A read that may go either way is reported only if some branch, once taken, leads
//! inevitably to it with no value: two correlated `if`s then give no false warning.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::graph::Graph;
use super::{Access, Block, Cause, Choice, Event, Flow};
use crate::diagnostics::registry::Suspicious;
use crate::sema::warnings::Inspector;

/// The most visits to blocks that one function may cost. Only generated code comes near it.
const BUDGET: usize = 1 << 24;

/// One bit for each local of a group. A block that is not reached has neither.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct State {
    may_have_value: u64,
    may_lack_value: u64,
}

impl State {
    fn apply(&mut self, access: Access, bit: u64) {
        let State { may_have_value: have, may_lack_value: lack } = *self;
        (self.may_have_value, self.may_lack_value) = match access {
            Access::Declare => (have & !bit, lack | bit),
            Access::Write => (have | bit, lack & !bit),
            Access::Read => (have, lack),
        };
    }
}

/// A read with no value, and the branch that leads to it unless every path does.
struct Finding {
    read: Event,
    cause: Option<Cause>,
}

struct Analysis<'f> {
    graph: &'f Graph<'f>,
    events: &'f [Event],
    /// Each block's part of `events`.
    ranges: &'f [Range<usize>],
    group: u32,
    on_entry: Vec<State>,
    on_exit: Vec<State>,
    budget: &'f mut usize,
}

impl Analysis<'_> {
    fn bit(&self, event: &Event) -> u64 {
        u64::from(event.slot / 64 == self.group) << (event.slot % 64)
    }

    /// Returns whether it finished within the budget.
    fn solve(&mut self) -> bool {
        self.on_entry[Block::ENTRY.index()].may_lack_value = !0;
        let mut pending = std::collections::VecDeque::from([Block::ENTRY]);
        while let Some(block) = pending.pop_front() {
            let (mut state, events) = (self.on_entry[block.index()], &self.events[self.ranges[block.index()].clone()]);
            let Some(left) = self.budget.checked_sub(1 + events.len()) else { return false };
            *self.budget = left;
            events.iter().for_each(|event| state.apply(event.access, self.bit(event)));
            self.on_exit[block.index()] = state;
            for edge in self.graph.leaving(block) {
                let entry = &mut self.on_entry[edge.to.index()];
                let before = *entry;
                entry.may_have_value |= state.may_have_value;
                entry.may_lack_value |= state.may_lack_value;
                pending.extend((*entry != before).then_some(edge.to));
            }
        }
        true
    }

    /// At most one for each local.
    fn findings(&mut self) -> Vec<Finding> {
        let (mut findings, mut reported) = (Vec::new(), 0);
        for run in self.events.chunk_by(|a, b| a.block == b.block) {
            let mut state = self.on_entry[run[0].block.index()];
            if state == State::default() {
                continue;
            }
            for &read in run {
                let bit = self.bit(&read);
                state.apply(read.access, bit);
                if read.access != Access::Read || state.may_lack_value & bit & !reported == 0 {
                    continue;
                }
                let is_certain = state.may_have_value & bit == 0;
                let cause = if is_certain { None } else { self.fatal_branch(read.block, bit) };
                if is_certain || cause.is_some() {
                    findings.push(Finding { read, cause });
                    reported |= bit;
                }
            }
        }
        findings
    }

    /// Grows backwards the region from which the read is inevitable, and looks for a branch into that region that
    /// is taken while the local certainly has no value.
    fn fatal_branch(&mut self, reader: Block, bit: u64) -> Option<Cause> {
        let mut edges_outside = FxHashMap::from_iter([(reader, 0)]);
        let (mut pending, mut candidates) = (vec![reader], Vec::new());
        while let Some(block) = pending.pop() {
            for edge in self.graph.entering(block) {
                *self.budget = self.budget.checked_sub(1)?;
                let state = self.on_exit[edge.from.index()];
                if state.may_lack_value & bit == 0 {
                    continue;
                }
                let outside = edges_outside.entry(edge.from).or_insert_with(|| self.graph.leaving(edge.from).count());
                pending.extend((*outside == 1).then_some(edge.from));
                *outside = outside.saturating_sub(1);
                candidates
                    .extend(edge.cause.filter(|_| state.may_have_value & bit == 0).map(|cause| (edge.from, cause)));
            }
        }
        candidates.into_iter().find(|(from, _)| edges_outside[from] > 0).map(|(_, cause)| cause)
    }
}

impl Flow {
    fn uninitialized_reads(&self) -> Vec<Finding> {
        let (graph, mut budget, mut findings) = (self.graph(), BUDGET, Vec::new());
        let mut ranges = vec![0..0; graph.block_count()];
        let mut start = 0;
        for run in self.events.chunk_by(|a, b| a.block == b.block) {
            ranges[run[0].block.index()] = start..start + run.len();
            start += run.len();
        }
        for group in 0..self.tracked.len().div_ceil(64) as u32 {
            let states = vec![State::default(); graph.block_count()];
            let (events, ranges, budget) = (&self.events[..], &ranges[..], &mut budget);
            *budget = budget.saturating_sub(states.len() + events.len());
            let mut analysis =
                Analysis { graph: &graph, events, ranges, group, on_entry: states.clone(), on_exit: states, budget };
            if !analysis.solve() {
                break;
            }
            findings.append(&mut analysis.findings());
        }
        findings
    }
}

impl Cause {
    fn describe(self) -> String {
        let condition = |name: &str| format!("'{name}' condition is {}", self.is_true);
        match (self.choice, self.is_true) {
            (Choice::If, _) => condition("if"),
            (Choice::Conditional, _) => condition("?:"),
            (Choice::And, _) => condition("&&"),
            (Choice::Or, _) => condition("||"),
            (Choice::While, true) => "'while' loop is entered".to_owned(),
            (Choice::While, false) => "'while' loop exits because its condition is false".to_owned(),
            (Choice::For, true) => "'for' loop is entered".to_owned(),
            (Choice::For, false) => "'for' loop exits because its condition is false".to_owned(),
            (Choice::Do, true) => "'do' loop condition is true".to_owned(),
            (Choice::Do, false) => "'do' loop exits because its condition is false".to_owned(),
            (Choice::Case, _) => "switch case is taken".to_owned(),
            (Choice::Default, _) => "switch default is taken".to_owned(),
        }
    }
}

impl Inspector<'_> {
    pub(in crate::sema::warnings) fn check_uninitialized(&mut self) {
        if self.flow.tracked.is_empty() {
            return;
        }
        for Finding { read, cause } in self.flow.uninitialized_reads() {
            let local = &self.unit[self.flow.tracked[read.slot as usize]];
            let name = self.text(local.name);
            let advice = format!("initialize the variable '{name}' to silence this warning");
            let diagnostic = match cause {
                None => self.warn(read.span, Suspicious::Uninitialized { name, place: "here" }),
                Some(cause) => self
                    .warn(cause.span, Suspicious::SometimesUninitialized { name, when: cause.describe() })
                    .note(read.span, "uninitialized use occurs here"),
            };
            diagnostic.note(local.span, advice);
        }
    }
}
