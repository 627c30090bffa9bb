//! The linear scan: takes intervals in the order of their starts, and fits each into the holes of a register.
//!
//! A register has a price for an interval: the saves around the calls and divisions that would destroy it, less the
//! moves that hints say it would spare. If no register is free at a fair price, the interval evicts others that are
//! used less densely. One that loses is split at its loops, or failing that, lives in a slot.

use super::intervals::{Hint, Interval, Intervals};
use super::liveness::{Liveness, Range, STEP};
use super::outcome::Outcome;
use super::split::split_at_loops;
use crate::x86_64::machine::Reg::*;
use crate::x86_64::machine::{Reg, RegSet};
use crate::x86_64::plan::{Class, Function, Plan};
use smallvec::SmallVec;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

/// Among equals: registers that need no REX prefix first, and those that few instructions destroy.
const INTEGER_PREFERENCE: [Reg; 13] = [Rsi, Rdi, Rdx, Rcx, R8, R9, R10, Rbx, Rbp, R14, R15, R12, R13];

/// Prices, in memory accesses: a move between registers; a `push` and a `pop`.
const MOVE: f32 = 0.4;
const FIRST_USE: f32 = 1.0;

/// Added to every length, so that the density of a short interval depends on its frequency more than on chance.
const LENGTH_BIAS: f32 = (25 * STEP) as f32;

/// These bound the work on one interval.
const MAX_EVICTIONS: u8 = 3;
const MAX_VICTIMS: usize = 12;
const MAX_HINTS: usize = 64;

/// One register for each group that instructions destroy together. Inline assembly is only approximated.
const CLOBBER_GROUPS: [Reg; 4] = [Rcx, Rdx, Rsi, Rbx];

type Victims = SmallVec<[usize; 4]>;

struct Scan<'a> {
    function: Function<'a>,
    plan: &'a mut Plan,
    liveness: &'a Liveness,
    intervals: Intervals,
    /// Evicted intervals and the pieces of split ones, by their starts.
    requeued: BinaryHeap<Reverse<(u32, usize)>>,
    /// For each register, the ranges that it holds: from their starts to their ends and intervals.
    occupied: [BTreeMap<u32, (u32, u32)>; 32],
    /// For each register, a position from which on it has never been taken.
    free_from: [u32; 32],
    /// For each number of clobbers, how often the first so many destroy each of `CLOBBER_GROUPS`.
    clobber_sums: Vec<[f64; 4]>,
    /// By interval: what its register saves, for each position of its length.
    densities: Vec<f32>,
    /// By web, if it has been split: its intervals.
    pieces: BTreeMap<usize, Vec<usize>>,
}

pub fn run(function: Function, plan: &mut Plan, liveness: &Liveness, intervals: Intervals) {
    let mut clobber_sums = vec![[0.0; 4]];
    for clobber in &liveness.clobbers {
        let mut sums = clobber_sums[clobber_sums.len() - 1];
        for (sum, _) in sums.iter_mut().zip(CLOBBER_GROUPS).filter(|&(_, reg)| clobber.regs.contains(reg)) {
            *sum += f64::from(plan.order.frequency(clobber.at.block));
        }
        clobber_sums.push(sums);
        plan.touched |= clobber.regs;
    }
    let (requeued, occupied, free_from, pieces) = Default::default();
    let densities = vec![0.0; intervals.all.len()];
    let mut scan =
        Scan { function, plan, liveness, intervals, requeued, occupied, free_from, clobber_sums, densities, pieces };
    // Most are nearly in order already, so sorting them is far cheaper than a heap would be.
    let mut queue: Vec<_> = (0..scan.intervals.all.len()).filter_map(|id| scan.ticket(id)).collect();
    queue.sort();
    while let Some(Reverse((_, id))) =
        if scan.requeued.peek() > queue.last() { scan.requeued.pop() } else { queue.pop() }
    {
        if !scan.find_register(id) {
            scan.split(id);
        }
    }
    let Scan { plan, intervals, pieces, .. } = scan;
    Outcome { function, liveness, intervals: &intervals, pieces: &pieces }.record(plan);
}

impl Scan<'_> {
    /// An interval's place in the queue, if it could use a register. The earliest start is the greatest.
    fn ticket(&self, id: usize) -> Option<Reverse<(u32, usize)>> {
        let interval = &self.intervals.all[id];
        let is_wanted = interval.weight > 0.0 && Class::of(self.function.type_at(interval.value)) != Class::Memory;
        interval.ranges.first().filter(|_| is_wanted).map(|first| Reverse((first.start, id)))
    }

    fn enqueue(&mut self, id: usize) {
        self.requeued.extend(self.ticket(id));
    }

    /// The registers that are better than a slot, cheapest first.
    fn priced_registers(&self, interval: &Interval) -> SmallVec<[(Reg, f32); 14]> {
        let mut destroyed = [0.0; 4];
        for &range in &interval.ranges {
            let inside = self.liveness.clobbers_in(range);
            let (before, after) = (self.clobber_sums[inside.start], self.clobber_sums[inside.end]);
            (0..4).for_each(|group| destroyed[group] += (after[group] - before[group]) as f32);
        }
        let mut discounts = [0.0; 32];
        for &(hint, at) in self.intervals.hints[interval.web].iter().take(MAX_HINTS) {
            let is_whole = interval.region.is_none() && !interval.is_remainder;
            if let Some(reg) = self.hinted(hint).filter(|_| is_whole || interval.overlaps(Range::at(at.position))) {
                discounts[reg as usize] += MOVE * self.plan.order.frequency(at.block);
            }
        }
        // A piece that matches its neighbours needs no move at the edge of its loop.
        for &sibling in self.pieces.get(&interval.web).into_iter().flatten().take(MAX_HINTS) {
            if let Some(reg) = self.intervals.all[sibling].register {
                discounts[reg as usize] += MOVE * interval.weight / 64.0;
            }
        }
        let stores = interval.only_definition.map_or(f32::INFINITY, |block| self.plan.order.frequency(block));
        let saves = destroyed.map(|reloads| reloads + reloads.min(stores));
        let price = |reg: Reg| match reg {
            Rcx => saves[0],
            Rdx => saves[1],
            _ if RegSet::CALLER_SAVED.contains(reg) => saves[2],
            _ => saves[3] + if self.plan.touched.contains(reg) { 0.0 } else { FIRST_USE },
        };
        let is_float = Class::of(self.function.type_at(interval.value)) == Class::Float;
        let candidates = if is_float { &Reg::ALL[16..30] } else { &INTEGER_PREFERENCE[..] };
        let available = candidates.iter().filter(|&&reg| reg != Rbp || !self.plan.frame.has_frame_pointer);
        let mut priced: SmallVec<[_; 14]> = available.map(|&reg| (reg, price(reg) - discounts[reg as usize])).collect();
        priced.retain(|&mut (_, price)| price < interval.weight);
        priced.sort_by(|a, b| a.1.total_cmp(&b.1));
        priced
    }

    fn hinted(&self, hint: Hint) -> Option<Reg> {
        match hint {
            Hint::Register(reg) => Some(reg),
            Hint::Web(web, position) => match self.pieces.get(&web) {
                None => self.intervals.all[web].register,
                Some(pieces) => {
                    let mut pieces = pieces.iter().take(MAX_HINTS).map(|&piece| &self.intervals.all[piece]);
                    pieces.find(|piece| piece.overlaps(Range::at(position)))?.register
                }
            },
        }
    }

    /// The intervals that hold `reg` somewhere in these ranges, with repeats.
    fn conflicts(&self, reg: Reg, ranges: &[Range]) -> impl Iterator<Item = usize> {
        ranges.iter().take_while(move |range| range.start < self.free_from[reg as usize]).flat_map(move |range| {
            let earlier = self.occupied[reg as usize].range(..range.end).rev();
            earlier.take_while(|(_, (end, _))| *end > range.start).map(|(_, &(_, id))| id as usize)
        })
    }

    fn find_register(&mut self, id: usize) -> bool {
        let interval = &self.intervals.all[id];
        let priced = self.priced_registers(interval);
        let free = priced.iter().position(|&(reg, _)| self.conflicts(reg, &interval.ranges).next().is_none());
        let length = interval.length() as f32 + LENGTH_BIAS;
        // A hint is not worth an eviction, so discounts are left out from here on.
        let fallback_price = free.map_or(interval.weight, |free| priced[free].1.max(0.0));
        let mut best: Option<(Reg, f32, Victims)> = None;
        let mut limit = if interval.evictions < MAX_EVICTIONS { f32::INFINITY } else { 0.0 };
        for &(reg, price) in &priced[..free.unwrap_or(priced.len())] {
            let gain = (fallback_price - price.max(0.0)) / length;
            if let Some((density, victims)) = self.victims(reg, interval, gain.min(limit)) {
                (best, limit) = (Some((reg, price, victims)), density);
            }
        }
        let Some((reg, price, victims)) = best.or(free.map(|free| (priced[free].0, priced[free].1, Victims::new())))
        else {
            return false;
        };
        self.densities[id] = (interval.weight - price.max(0.0)) / length;
        victims.into_iter().for_each(|victim| self.evict(victim, reg));
        let interval = &mut self.intervals.all[id];
        interval.register = Some(reg);
        self.occupied[reg as usize].extend(interval.ranges.iter().map(|range| (range.start, (range.end, id as u32))));
        let end = interval.ranges.last().map_or(0, |last| last.end);
        self.free_from[reg as usize] = self.free_from[reg as usize].max(end);
        self.plan.touched |= reg;
        true
    }

    /// What must leave `reg` to make room, and the greatest density among them, if that is below `limit`.
    fn victims(&self, reg: Reg, interval: &Interval, limit: f32) -> Option<(f32, Victims)> {
        if limit <= 0.0 {
            return None;
        }
        let (mut victims, mut greatest) = (Victims::new(), 0.0f32);
        for victim in self.conflicts(reg, &interval.ranges) {
            greatest = greatest.max(self.densities[victim]);
            if greatest >= limit || victims.len() > MAX_VICTIMS {
                return None;
            }
            if !victims.contains(&victim) {
                victims.push(victim);
            }
        }
        Some((greatest, victims))
    }

    fn evict(&mut self, id: usize, reg: Reg) {
        let interval = &mut self.intervals.all[id];
        interval.register = None;
        interval.evictions += 1;
        for range in &interval.ranges {
            self.occupied[reg as usize].remove(&range.start);
        }
        self.enqueue(id);
    }

    fn split(&mut self, id: usize) {
        let Some(pieces) = split_at_loops(&self.intervals.all[id], self.plan, self.liveness) else { return };
        let (web, first) = (self.intervals.all[id].web, self.intervals.all.len());
        self.intervals.all[id].ranges.clear();
        self.intervals.all.extend(pieces);
        let added = first..self.intervals.all.len();
        self.densities.resize(added.end, 0.0);
        self.pieces.entry(web).or_default().extend(added.clone());
        added.for_each(|piece| self.enqueue(piece));
    }
}
