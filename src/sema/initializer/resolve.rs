//! From the edits that a list makes, in the order written, to the value that each part ends with (C11 6.7.9p19).
//!
//! Edits that come in order and do not overlap, as nearly all do, are copied. Others are painted onto an ordered map,
//! which takes O(n log n) time however they are shuffled.

use std::collections::BTreeMap;

use crate::diagnostics::registry::Semantic;
use crate::sema::checker::Checker;
use crate::sema::constant;
use crate::sema::tree::{ExprKind, Initializer, Run};
use crate::source::Span;
use crate::types::{FieldId, Length, Type, TypeKind};

/// A change to some consecutive elements, or to the member at that position.
pub type Edit<'a> = Run<Change<'a>>;

#[derive(Clone, Copy, Debug)]
pub enum Change<'a> {
    /// Replaces all of the part.
    Whole(Initializer<'a>),
    /// Reaches into the part, by a designator or by elided braces, and leaves the rest of it alone.
    Parts(&'a [Edit<'a>]),
}

/// What has been said of some consecutive parts: the last whole value, and the edits after it.
#[derive(Clone, Default)]
struct History<'a> {
    count: u64,
    whole: Option<Initializer<'a>>,
    edits: Vec<Edit<'a>>,
}

/// What becomes of a part that no edit names.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Unlisted {
    Zero,
    /// Inside an `Initializer::Update`.
    Kept,
}

impl<'a> Checker<'_, 'a> {
    pub(super) fn part_count(&self, ty: Type) -> u64 {
        match self.types().kind(ty) {
            TypeKind::Array { length: Length::Fixed(length), .. } => length,
            TypeKind::Array { .. } => u64::MAX,
            TypeKind::Vector { count, .. } => count.into(),
            TypeKind::Record(id) => self.types()[id].field_count.into(),
            TypeKind::Complex(_) => 2,
            _ => 0,
        }
    }

    #[inline]
    pub(super) fn part_type(&self, ty: Type, index: u64) -> Type {
        match self.types().record(ty) {
            Some(record) => self.types().fields(record)[index as usize].ty,
            None => self.types().element(ty).unwrap_or(Type::ERROR),
        }
    }

    /// Takes the edits from `first` on out of the log.
    pub(super) fn resolve_edits(&mut self, ty: Type, first: usize) -> Initializer<'a> {
        let mut edits = std::mem::take(&mut self.edits);
        let initializer = self.resolve(ty, &edits[first..], Unlisted::Zero);
        edits.truncate(first);
        self.edits = edits;
        initializer
    }

    fn resolve(&mut self, ty: Type, edits: &[Edit<'a>], unlisted: Unlisted) -> Initializer<'a> {
        let are_in_order = edits.windows(2).all(|pair| pair[0].start + pair[0].count <= pair[1].start);
        if are_in_order && (edits.len() < 2 || !self.types().is_union(ty)) {
            return self.assemble(ty, edits, |this, part, change| match *change {
                Change::Whole(whole) => this.settle(part, Some(whole), &[], unlisted),
                Change::Parts(edits) => this.resolve(part, edits, unlisted),
            });
        }
        let histories = self.paint(edits, self.types().is_union(ty));
        let runs: Vec<_> =
            histories.into_iter().map(|(start, history)| Run { start, count: history.count, value: history }).collect();
        self.assemble(ty, &runs, |this, part, history| this.settle(part, history.whole, &history.edits, unlisted))
    }

    /// The initialiser of an aggregate, from one for each run of its parts.
    fn assemble<T>(
        &mut self,
        ty: Type,
        runs: &[Run<T>],
        mut part: impl FnMut(&mut Self, Type, &T) -> Initializer<'a>,
    ) -> Initializer<'a> {
        let (arena, first_field) = (self.arena, self.types().record(ty).map(|id| self.types()[id].first_field));
        let mut value = |run: &Run<T>| {
            let part_type = self.part_type(ty, run.start);
            part(self, part_type, &run.value)
        };
        match first_field {
            Some(first) => Initializer::Fields(
                arena.alloc_slice_fill_iter(runs.iter().map(|run| (FieldId(first.0 + run.start as u32), value(run)))),
            ),
            None => Initializer::Elements(arena.alloc_slice_fill_iter(runs.iter().map(|run| Run {
                start: run.start,
                count: run.count,
                value: value(run),
            }))),
        }
    }

    fn paint(&mut self, edits: &[Edit<'a>], is_union: bool) -> BTreeMap<u64, History<'a>> {
        let mut histories: BTreeMap<u64, History> = BTreeMap::new();
        for edit in edits {
            let (start, end) = (edit.start, edit.start + edit.count);
            let mut overrides = false;
            if is_union && !histories.contains_key(&start) {
                overrides = histories.pop_first().is_some();
            }
            split(&mut histories, start);
            split(&mut histories, end);
            match edit.value {
                Change::Whole(whole) => {
                    while let Some(covered) = histories.range(start..end).next().map(|(&covered, _)| covered) {
                        overrides |= histories.remove(&covered).is_some();
                    }
                    histories.insert(start, History { count: edit.count, whole: Some(whole), edits: Vec::new() });
                }
                Change::Parts(inner) => append(&mut histories, start, end, inner),
            }
            if overrides && let Change::Whole(Initializer::Expr(value)) = edit.value {
                self.warn(value.span, Semantic::InitializerOverrides);
            }
        }
        histories
    }

    /// The value of a part that was given `whole`, and then `edits`.
    #[inline]
    fn settle(
        &mut self,
        ty: Type,
        whole: Option<Initializer<'a>>,
        edits: &[Edit<'a>],
        unlisted: Unlisted,
    ) -> Initializer<'a> {
        let Some(whole) = whole else { return self.resolve(ty, edits, unlisted) };
        let value = if edits.is_empty() { whole } else { self.amend(ty, whole, edits) };
        if unlisted == Unlisted::Kept { self.with_explicit_zeros(ty, value) } else { value }
    }

    fn amend(&mut self, ty: Type, whole: Initializer<'a>, edits: &[Edit<'a>]) -> Initializer<'a> {
        let (base, mut all) = match whole {
            Initializer::Expr(base) => (Some(base), Vec::new()),
            Initializer::Update(base, parts) => (Some(base), self.as_edits(ty, *parts, Unlisted::Kept)),
            _ => (None, self.as_edits(ty, whole, Unlisted::Zero)),
        };
        all.extend(edits);
        match base {
            Some(base) => Initializer::Update(base, self.arena.alloc(self.resolve(ty, &all, Unlisted::Kept))),
            None => self.resolve(ty, &all, Unlisted::Zero),
        }
    }

    /// The edits that would give `initializer`.
    fn as_edits(&self, ty: Type, initializer: Initializer<'a>, unlisted: Unlisted) -> Vec<Edit<'a>> {
        let edit = |start, count, value| match value {
            Initializer::Fields(_) | Initializer::Elements(_) if unlisted == Unlisted::Kept => {
                let inner = self.as_edits(self.part_type(ty, start), value, unlisted);
                Run { start, count, value: Change::Parts(self.arena.alloc_slice_copy(&inner)) }
            }
            _ => Run { start, count, value: Change::Whole(value) },
        };
        let bytes = match initializer {
            Initializer::Elements(runs) => {
                return runs.iter().map(|run| edit(run.start, run.count, run.value)).collect();
            }
            Initializer::Fields(fields) => {
                let position = |id: FieldId| id.0 - self.types()[self.types()[id].record].first_field.0;
                return fields.iter().map(|&(id, value)| edit(position(id).into(), 1, value)).collect();
            }
            Initializer::String(id) => self.unit.strings.bytes(id),
            Initializer::Bytes(bytes) => bytes,
            _ => return Vec::new(),
        };
        let element = self.part_type(ty, 0).unqualified();
        let count = bytes.len() as u64 / self.types().size_of(element).unwrap_or(1)
            + u64::from(matches!(initializer, Initializer::String(_)));
        let unit = |index| {
            self.leaf(
                ExprKind::Character(constant::element_of(self.unit, bytes, element, index) as i64),
                element,
                Span::NONE,
            )
        };
        (0..count.min(self.part_count(ty))).map(|index| edit(index, 1, Initializer::Expr(unit(index)))).collect()
    }

    /// Lists the parts that `initializer` leaves zero, so that it can stand where unlisted parts are kept.
    fn with_explicit_zeros(&mut self, ty: Type, initializer: Initializer<'a>) -> Initializer<'a> {
        let listed = match initializer {
            Initializer::Fields([]) | Initializer::Elements([]) => return Initializer::Zero,
            Initializer::Fields(_) | Initializer::Elements(_) => self.as_edits(ty, initializer, Unlisted::Zero),
            _ => return initializer,
        };
        let (mut edits, mut at) = (Vec::new(), 0);
        let end = Run { start: self.part_count(ty), count: 0, value: Change::Whole(Initializer::Zero) };
        for edit in listed.into_iter().chain([end]) {
            match self.types().record(ty) {
                Some(record) if self.types()[record].is_union() => {}
                Some(record) => {
                    let skipped =
                        (at..edit.start).filter(|&index| !self.types().fields(record)[index as usize].is_padding());
                    edits.extend(skipped.map(|start| Run { start, count: 1, ..end }));
                }
                None => edits.push(Run { start: at, count: edit.start - at, ..end }),
            }
            edits.push(edit);
            at = edit.start + edit.count;
        }
        edits.retain(|edit| edit.count > 0);
        self.resolve(ty, &edits, Unlisted::Kept)
    }
}

/// Makes `at` the start of a run, if it lies inside one.
fn split(histories: &mut BTreeMap<u64, History>, at: u64) {
    if let Some((&start, history)) = histories.range_mut(..at).next_back()
        && start + history.count > at
    {
        let tail = History { count: start + history.count - at, ..history.clone() };
        history.count = at - start;
        histories.insert(at, tail);
    }
}

/// Adds `edits` to the history of every part from `at` to `end`.
fn append<'a>(histories: &mut BTreeMap<u64, History<'a>>, mut at: u64, end: u64, edits: &[Edit<'a>]) {
    while at < end {
        let gap = histories.range(at..end).next().map_or(end, |(&next, _)| next) - at;
        let history = histories.entry(at).or_insert_with(|| History { count: gap, ..History::default() });
        history.edits.extend(edits);
        at += history.count;
    }
}
