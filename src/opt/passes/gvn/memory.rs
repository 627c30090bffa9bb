//! What memory is known to hold: the latest values loaded and stored, until something may have overwritten them.
//!
//! A block starts with what all its predecessors know. Where they know different values, a phi is made once a load
//! asks for it. A loop's header starts with what is known outside, less whatever the loop may write.

use crate::ir::analysis::Groups;
use crate::ir::*;
use crate::opt::analysis::alias::{Aliases, Location, Region};
use crate::opt::rewrite::Flow;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::ops::Range;

/// How many places are remembered at a time, and fewer in a huge function, so that all blocks together keep no more
/// than about `MAX_KEPT`.
const MAX_REMEMBERED: usize = 24;
const MIN_REMEMBERED: usize = 2;
const MAX_KEPT: usize = 1 << 18;

/// No phi is made with more edges, or on top of more layers of such phis.
const MAX_PHI_EDGES: usize = 6;
const MAX_PHI_DEPTH: u8 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Content {
    Value(Value),
    /// Whichever value the predecessor of `join` knew.
    Merged {
        join: BlockId,
        depth: u8,
    },
}

#[derive(Clone, Copy)]
struct Known {
    location: Location,
    ty: Ty,
    content: Content,
}

impl Known {
    fn key(&self) -> (Value, i64, Ty) {
        (self.location.base, self.location.offset, self.ty)
    }

    fn depth(&self) -> u8 {
        match self.content {
            Content::Value(_) => 0,
            Content::Merged { depth, .. } => depth,
        }
    }
}

pub struct Contents<'a> {
    flow: &'a Flow,
    aliases: &'a Aliases<'a>,
    capacity: usize,
    /// At the point that the walk has reached, oldest first.
    current: Vec<Known>,
    /// By block, once it is visited: the range of `kept` that is known at its end.
    exits: Vec<Option<Range<u32>>>,
    kept: Vec<Known>,
    merges: FxHashMap<(BlockId, (Value, i64, Ty)), InstId>,
    /// By block.
    phis: Groups<InstId>,
}

impl<'a> Contents<'a> {
    pub fn new(body: &Body, flow: &'a Flow, aliases: &'a Aliases<'a>) -> Self {
        Contents {
            flow,
            aliases,
            capacity: (MAX_KEPT / body.layout.len()).clamp(MIN_REMEMBERED, MAX_REMEMBERED),
            current: Vec::new(),
            exits: vec![None; body.blocks.len()],
            kept: Vec::new(),
            merges: FxHashMap::default(),
            phis: Groups::default(),
        }
    }

    pub fn enter(&mut self, body: &Body, block: BlockId) {
        self.current.clear();
        let (flow, sources) = (self.flow, self.flow.cfg.predecessors(block));
        let heads = flow.loops.innermost(block).filter(|&id| flow.loops[id].header == block);
        let may_merge = heads.is_none() && sources.len() <= MAX_PHI_EDGES;
        let mut entries = sources.iter().filter(|&&source| heads.is_none_or(|id| !flow.loops.contains(id, source)));
        let Some(&first) = entries.next() else { return };
        self.current.extend_from_slice(at_exit(&self.exits, &self.kept, first));
        for &source in entries {
            let others = at_exit(&self.exits, &self.kept, source);
            self.current.retain_mut(|known| meet(known, others, block, may_merge));
        }
        let Some(id) = heads else { return };
        let Some(blocks) = flow.blocks_to_scan(id) else { return self.current.clear() };
        for &inst in blocks.iter().flat_map(|&block| body.insts_of(block)) {
            if self.current.is_empty() {
                break;
            }
            self.clobber(body, inst);
        }
    }

    pub fn leave(&mut self, block: BlockId) {
        let start = self.kept.len() as u32;
        self.kept.extend_from_slice(&self.current);
        self.exits[block.index()] = Some(start..self.kept.len() as u32);
    }

    /// Forgets what an instruction may overwrite.
    #[inline]
    pub fn clobber(&mut self, body: &Body, inst: InstId) {
        if !self.current.is_empty() {
            match self.aliases.writes(body, inst) {
                Region::Nothing => {}
                written => self.current.retain(|known| !written.may_overlap(&known.location)),
            }
        }
    }

    fn remember(&mut self, location: Location, ty: Ty, value: Value) {
        if self.current.len() == self.capacity {
            self.current.remove(0);
        }
        self.current.push(Known { location, ty, content: Content::Value(value) });
    }

    /// Notes a plain store, and says whether memory holds that value already.
    pub fn store(&mut self, body: &Body, store: InstId, value: Value) -> bool {
        let Some(location) = self.aliases.accessed(body, store) else { return false };
        if self.current.iter().any(|known| known.location == location && known.content == Content::Value(value)) {
            return true;
        }
        self.current.retain(|known| !location.may_overlap(&known.location));
        self.remember(location, body.type_of(value), value);
        false
    }

    /// What a plain load would find. If that is known as another type, the load becomes a cast instead.
    pub fn load(&mut self, body: &mut Body, load: InstId) -> Option<Value> {
        let (location, ty) = (self.aliases.accessed(body, load)?, body[load].ty);
        let starts_there =
            |known: &&Known| (known.location.base, known.location.offset) == (location.base, location.offset);
        let mut cast = None;
        for &known in self.current.iter().filter(starts_there) {
            match known.content {
                _ if known.ty == ty => return Some(self.value_of(body, known, load)),
                Content::Value(operand) => cast = cast.or(conversion(known.ty, ty).map(|op| Op::Cast { op, operand })),
                Content::Merged { .. } => {}
            }
        }
        if let Some(cast) = cast {
            body[load].op = cast;
        }
        self.remember(location, ty, load.into());
        None
    }

    fn value_of(&mut self, body: &mut Body, known: Known, load: InstId) -> Value {
        let join = match known.content {
            Content::Value(value) => return value,
            Content::Merged { join, .. } => join,
        };
        if let Some(&phi) = self.merges.get(&(join, known.key())) {
            return phi.into();
        }
        let mut edges = SmallVec::<[_; MAX_PHI_EDGES]>::new();
        for &source in self.flow.cfg.predecessors(join) {
            let there = at_exit(&self.exits, &self.kept, source).iter().find(|other| other.key() == known.key());
            edges.push((source, self.value_of(body, *there.expect("every predecessor knows what is merged"), load)));
        }
        let op = body.phi(&edges);
        let phi = body.create(op, known.ty, body.origin(load));
        self.merges.insert((join, known.key()), phi);
        self.phis.add(join.index(), phi);
        phi.into()
    }

    pub fn place_phis(mut self, body: &mut Body) {
        if !self.merges.is_empty() {
            self.phis.finish(body.blocks.len());
            self.phis.iter().enumerate().for_each(|(block, phis)| body.insert(BlockId::new(block), 0, phis));
        }
    }
}

/// Nothing is known at the end of a block that has not been visited.
fn at_exit<'a>(exits: &[Option<Range<u32>>], kept: &'a [Known], block: BlockId) -> &'a [Known] {
    exits[block.index()].as_ref().map_or(&[], |range| &kept[range.start as usize..range.end as usize])
}

/// Takes in what another predecessor of `join` knows, and says whether the place is still known.
fn meet(known: &mut Known, others: &[Known], join: BlockId, may_merge: bool) -> bool {
    let Some(other) = others.iter().find(|other| other.key() == known.key()) else { return false };
    if other.content == known.content {
        return true;
    }
    let is_merged_here = matches!(known.content, Content::Merged { join: own, .. } if own == join);
    let depth = (known.depth() + u8::from(!is_merged_here)).max(other.depth() + 1);
    known.content = Content::Merged { join, depth };
    may_merge && depth <= MAX_PHI_DEPTH
}

/// The cast that gives what a load of type `to` finds where a `from` starts. Both targets are little-endian.
fn conversion(from: Ty, to: Ty) -> Option<CastOp> {
    match (from, to) {
        (Ty::PTR, Ty::I64) => Some(CastOp::PtrToInt),
        (Ty::I64, Ty::PTR) => Some(CastOp::IntToPtr),
        (Ty::I64, Ty::DOUBLE) | (Ty::DOUBLE, Ty::I64) | (Ty::I32, Ty::FLOAT) | (Ty::FLOAT, Ty::I32) => {
            Some(CastOp::Bitcast)
        }
        (Ty::I64, Ty::I32) | (Ty::I64 | Ty::I32, Ty::I16) | (Ty::I64 | Ty::I32 | Ty::I16, Ty::I8) => {
            Some(CastOp::Trunc)
        }
        _ => None,
    }
}
