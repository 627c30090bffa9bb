//! Builds SSA form for one variable after another: given where it is assigned, finds its value anywhere.
//!
//! Phis may be needed at the iterated dominance frontier of the assignments (Cytron and others). The value at a
//! block is that of the nearest assignment or phi that dominates it, which is found by a binary search of the
//! dominator tree's preorder. A phi is made only when a search ends at it, so the form is pruned.

use super::Flow;
use super::joins::Joins;
use crate::ir::analysis::Groups;
use crate::ir::*;

pub struct SsaBuilder<'a> {
    flow: &'a Flow,
    /// Whether any variable has been defined.
    is_used: bool,
    ty: Ty,
    origin: Origin,
    phi_count: usize,
    scratch: Box<Scratch>,
}

#[derive(Default)]
pub struct Scratch {
    joins: Joins,
    /// In preorder.
    points: Vec<Point>,
    /// From each place in the preorder until the next, the nearest point that dominates.
    stretches: Vec<(u32, Option<usize>)>,
    /// The points that dominate the place which `stretches` has reached, each with the place where that ends.
    open: Vec<(usize, u32)>,
    /// Phis that have no edges yet.
    unfinished: Vec<(BlockId, InstId)>,
    edges: Vec<(BlockId, Value)>,
    /// By block, for all variables.
    phis: Groups<InstId>,
}

/// A block where the variable may change.
#[derive(Clone, Copy)]
struct Point {
    block: BlockId,
    is_join: bool,
    phi: Option<InstId>,
    assigned: Option<Value>,
}

impl<'a> SsaBuilder<'a> {
    /// `flow` must have dominators.
    pub fn new(flow: &'a Flow) -> Self {
        let scratch = flow.ssa_scratch.take().unwrap_or_default();
        SsaBuilder { flow, is_used: false, ty: Ty::VOID, origin: Origin::NONE, phi_count: 0, scratch }
    }

    /// Turns to a variable that has these values at the ends of these blocks, which are distinct and reachable.
    /// Its value will be asked for at the start of `readers`, and nowhere else.
    pub fn define(
        &mut self,
        ty: Ty,
        origin: Origin,
        assignments: &[(BlockId, Value)],
        readers: impl Iterator<Item = BlockId> + Clone,
    ) {
        let (flow, dominators) = (self.flow, &self.flow.dominators);
        (self.ty, self.origin, self.phi_count) = (ty, origin, 0);
        let point = |block, assigned: Option<Value>| Point { block, is_join: assigned.is_none(), phi: None, assigned };
        if !std::mem::replace(&mut self.is_used, true) {
            self.scratch.joins.prepare(flow);
        }
        let joins = self.scratch.joins.find(flow, assignments.iter().map(|assignment| assignment.0), readers);
        self.scratch.points.clear();
        self.scratch.points.extend(assignments.iter().map(|&(block, value)| point(block, Some(value))));
        self.scratch.points.extend(joins.iter().map(|&block| point(block, None)));
        self.scratch.points.sort_unstable_by_key(|point| (dominators.subtree(point.block).start, point.is_join));
        self.scratch.points.dedup_by(|join, assignment| {
            assignment.is_join |= join.block == assignment.block;
            join.block == assignment.block
        });
        self.find_stretches();
    }

    fn find_stretches(&mut self) {
        self.scratch.stretches.clear();
        self.scratch.stretches.push((0, None));
        for index in 0..self.scratch.points.len() {
            let subtree = self.flow.dominators.subtree(self.scratch.points[index].block);
            self.close_before(subtree.start);
            self.scratch.open.push((index, subtree.end));
            self.scratch.stretches.push((subtree.start, Some(index)));
        }
        self.close_before(u32::MAX);
    }

    fn close_before(&mut self, place: u32) {
        while let Some((_, end)) = self.scratch.open.pop_if(|&mut (_, end)| end <= place) {
            self.scratch.stretches.push((end, self.scratch.open.last().map(|outer| outer.0)));
        }
    }

    fn nearest_point(&self, block: BlockId) -> Option<usize> {
        let place = self.flow.dominators.subtree(block).start;
        self.scratch.stretches[self.scratch.stretches.partition_point(|stretch| stretch.0 <= place) - 1].1
    }

    /// The value before any assignment in `block`.
    pub fn at_start(&mut self, body: &mut Body, block: BlockId) -> Value {
        let value = match self.nearest_point(block) {
            Some(index) if self.scratch.points[index].block != block => self.after(body, Some(index)),
            Some(index) if self.scratch.points[index].is_join => self.phi(body, index),
            _ => self.after(body, self.flow.dominators.immediate(block).and_then(|above| self.nearest_point(above))),
        };
        self.finish_phis(body);
        value
    }

    /// The value that a point leaves behind. With no point, the variable was never assigned.
    fn after(&mut self, body: &mut Body, point: Option<usize>) -> Value {
        match point {
            Some(index) => self.scratch.points[index].assigned.unwrap_or_else(|| self.phi(body, index)),
            None => body.constant(Constant::Undef(self.ty)),
        }
    }

    fn phi(&mut self, body: &mut Body, index: usize) -> Value {
        let Point { block, phi, .. } = self.scratch.points[index];
        let phi = phi.unwrap_or_else(|| {
            let op = body.phi(&[]);
            let phi =
                body.create(op, self.ty, Origin { name: version(self.origin.name, self.phi_count), ..self.origin });
            self.phi_count += 1;
            self.scratch.points[index].phi = Some(phi);
            self.scratch.unfinished.push((block, phi));
            self.scratch.phis.add(block.index(), phi);
            phi
        });
        phi.into()
    }

    fn finish_phis(&mut self, body: &mut Body) {
        while let Some((block, phi)) = self.scratch.unfinished.pop() {
            self.scratch.edges.clear();
            for &source in self.flow.cfg.predecessors(block) {
                let value = self.after(body, self.nearest_point(source));
                self.scratch.edges.push((source, value));
            }
            body[phi].op = body.phi(&self.scratch.edges);
        }
    }

    /// Puts the phis of all the variables into their blocks.
    pub fn finish(mut self, body: &mut Body) {
        if self.is_used {
            let phis = &mut self.scratch.phis;
            phis.finish(body.blocks.len());
            phis.iter().enumerate().for_each(|(block, phis)| body.insert(BlockId::new(block), 0, phis));
        }
        self.flow.ssa_scratch.set(Some(self.scratch));
    }
}

/// `i.0`, `i.1` and so on for the variable `i`, and for the slot `i.addr` of a parameter too.
fn version(name: Name, number: usize) -> Name {
    let is_variable = matches!(name.hint, Hint::None | Hint::DotAddr) && name.base().is_none() && name != Name::NONE;
    if is_variable { Name::new(name.symbol, Hint::Dot).numbered(number) } else { name }
}
