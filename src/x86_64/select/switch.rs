//! `switch`: a binary search over clusters of cases, each of which is a range or a jump table.

use super::prelude::*;
use crate::ir::zero_extend;
use rustc_hash::FxHashMap;

/// A jump table replaces at least this many ranges, and has at most this many entries for each.
const TABLE_RANGES: usize = 4;
const ENTRIES_PER_RANGE: u64 = 10;

/// This many clusters are tested one after another.
const LINEAR_CLUSTERS: usize = 3;

/// The values `low..=high`, read as unsigned, which all go to one place.
#[derive(Clone, Copy)]
struct Range {
    low: u64,
    high: u64,
    target: Label,
}

/// What the search is about.
#[derive(Clone, Copy)]
struct Subject {
    reg: Reg,
    size: Size,
    default: Label,
    /// Whether every value is one of the cases.
    is_exhaustive: bool,
}

/// Cuts sorted ranges into runs that are dense enough for a table, and single ranges.
fn clusters(mut ranges: &[Range]) -> Vec<&[Range]> {
    let is_dense = |run: &[Range]| run[run.len() - 1].high - run[0].low < ENTRIES_PER_RANGE * run.len() as u64;
    if ranges.len() >= TABLE_RANGES && is_dense(ranges) {
        return vec![ranges];
    }
    let mut clusters = Vec::new();
    while !ranges.is_empty() {
        let dense = (2..=ranges.len()).take_while(|&length| is_dense(&ranges[..length])).last();
        let (cluster, rest) = ranges.split_at(dense.filter(|&length| length >= TABLE_RANGES).unwrap_or(1));
        clusters.push(cluster);
        ranges = rest;
    }
    clusters
}

impl Selector<'_, '_> {
    pub(super) fn switch(&mut self, value: Value, default: BlockId, cases: &[(Value, BlockId)]) {
        let (ty, source) = (self.body.type_of(value), self.source(value));
        let mut labels = FxHashMap::default();
        let mut label_of = |this: &mut Self, block| *labels.entry(block).or_insert_with(|| this.edge_label(block));
        if is_wide_integer(ty) {
            for &(case, block) in cases {
                let (case, target) = (self.source(case), label_of(self, block));
                self.scratch_used = 0;
                let is_equal = self.compare_integers(IntPredicate::Eq, ty, source, case);
                self.asm.jump_if(is_equal, target);
            }
            return self.go_to(default);
        }
        let range = |&(case, block): &(Value, BlockId)| {
            let case = zero_extend(self.body.as_int(case).unwrap_or(0), bits_of(ty)) as u64;
            Range { low: case, high: case, target: label_of(self, block) }
        };
        let mut ranges: Vec<Range> = cases.iter().map(range).collect();
        ranges.sort_unstable_by_key(|range| range.low);
        ranges.dedup_by(|next, range| {
            let continues = range.target == next.target && range.high + 1 == next.low;
            range.high += u64::from(continues);
            continues
        });
        let size = size_of_scalar(ty).widened();
        let is_exhaustive = self.plan.is_optimized && self.only_instruction(default) == Some(Op::Unreachable);
        let reg = self.extended(source, bits_of(ty), false, size, Rax);
        let subject = Subject { reg, size, default: label_of(self, default), is_exhaustive };
        if self.search(subject, &clusters(&ranges)) && self.next_block.map(Label::from) != Some(subject.default) {
            self.asm.jump(subject.default);
        }
    }

    /// Returns whether the code runs on when no case matches.
    fn search(&mut self, subject: Subject, clusters: &[&[Range]]) -> bool {
        if clusters.len() > LINEAR_CLUSTERS {
            let ((lower, upper), upper_half) = (clusters.split_at(clusters.len() / 2), self.asm.new_label());
            self.compare_with_case(subject.reg, subject.size, upper[0][0].low);
            self.asm.jump_if(Condition::AboveOrEqual, upper_half);
            if self.search(subject, lower) {
                self.asm.jump(subject.default);
            }
            self.asm.bind(upper_half);
            return self.search(subject, upper);
        }
        for (index, &cluster) in clusters.iter().enumerate() {
            match *cluster {
                [Range { low, high, target }] if low == high => {
                    self.compare_with_case(subject.reg, subject.size, low);
                    self.asm.jump_if(Condition::Equal, target);
                }
                [Range { low, high, target }] => {
                    self.load_distance(subject, low);
                    self.compare_with_case(R11, subject.size, high - low);
                    self.asm.jump_if(Condition::BelowOrEqual, target);
                }
                _ if index + 1 == clusters.len() => {
                    self.jump_through_table(subject, cluster, (!subject.is_exhaustive).then_some(subject.default));
                    return false;
                }
                _ => {
                    let outside = self.asm.new_label();
                    self.jump_through_table(subject, cluster, Some(outside));
                    self.asm.bind(outside);
                }
            }
        }
        true
    }

    /// A constant of the subject's size that needs no register.
    fn case_operand(&mut self, size: Size, case: u64) -> Source {
        self.short_or_literal(if size == Long { (case as i32).into() } else { case as i64 })
    }

    fn compare_with_case(&mut self, reg: Reg, size: Size, case: u64) {
        let case = self.case_operand(size, case);
        self.apply(CMP, size, reg.into(), case);
    }

    /// `%r11 = subject - low`.
    fn load_distance(&mut self, subject: Subject, low: u64) {
        self.load(R11, subject.reg.into(), subject.size);
        if low != 0 {
            let low = self.case_operand(subject.size, low);
            self.apply(SUB, subject.size, R11.into(), low);
        }
    }

    fn jump_through_table(&mut self, subject: Subject, ranges: &[Range], outside: Option<Label>) {
        // A few more entries are cheaper than a subtraction.
        let low = if ranges[0].low < TABLE_RANGES as u64 { 0 } else { ranges[0].low };
        let mut targets = Vec::new();
        for range in ranges {
            targets.resize((range.low - low) as usize, subject.default);
            targets.resize((range.high - low) as usize + 1, range.target);
        }
        self.load_distance(subject, low);
        if let Some(outside) = outside {
            self.compare_with_case(R11, subject.size, targets.len() as u64 - 1);
            self.asm.jump_if(Condition::Above, outside);
        }
        let table = self.asm.jump_table(targets);
        self.asm.binary(LEA, Quad, Rax, table);
        self.asm.binary(MOVSL, Quad, R11, Address::indexed(Rax, R11, 2));
        self.apply(ADD, Quad, Rax.into(), R11.into());
        self.asm.unary(JMP_INDIRECT, Quad, Rax);
    }
}
