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
    joins: Option<Joins>,
    ty: Ty,
    origin: Origin,
    phi_count: usize,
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
        SsaBuilder {
            flow,
            joins: None,
            ty: Ty::VOID,
            origin: Origin::NONE,
            phi_count: 0,
            points: Vec::new(),
            stretches: Vec::new(),
            open: Vec::new(),
            unfinished: Vec::new(),
            edges: Vec::new(),
            phis: Groups::default(),
        }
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
        let finder = self.joins.get_or_insert_with(|| Joins::new(flow));
        let joins = finder.find(flow, assignments.iter().map(|assignment| assignment.0), readers);
        self.points.clear();
        self.points.extend(assignments.iter().map(|&(block, value)| point(block, Some(value))));
        self.points.extend(joins.iter().map(|&block| point(block, None)));
        self.points.sort_unstable_by_key(|point| (dominators.subtree(point.block).start, point.is_join));
        self.points.dedup_by(|join, assignment| {
            assignment.is_join |= join.block == assignment.block;
            join.block == assignment.block
        });
        self.find_stretches();
    }

    fn find_stretches(&mut self) {
        self.stretches.clear();
        self.stretches.push((0, None));
        for index in 0..self.points.len() {
            let subtree = self.flow.dominators.subtree(self.points[index].block);
            self.close_before(subtree.start);
            self.open.push((index, subtree.end));
            self.stretches.push((subtree.start, Some(index)));
        }
        self.close_before(u32::MAX);
    }

    fn close_before(&mut self, place: u32) {
        while let Some((_, end)) = self.open.pop_if(|&mut (_, end)| end <= place) {
            self.stretches.push((end, self.open.last().map(|outer| outer.0)));
        }
    }

    fn nearest_point(&self, block: BlockId) -> Option<usize> {
        let place = self.flow.dominators.subtree(block).start;
        self.stretches[self.stretches.partition_point(|stretch| stretch.0 <= place) - 1].1
    }

    /// The value before any assignment in `block`.
    pub fn at_start(&mut self, body: &mut Body, block: BlockId) -> Value {
        let value = match self.nearest_point(block) {
            Some(index) if self.points[index].block != block => self.after(body, Some(index)),
            Some(index) if self.points[index].is_join => self.phi(body, index),
            _ => self.after(body, self.flow.dominators.immediate(block).and_then(|above| self.nearest_point(above))),
        };
        self.finish_phis(body);
        value
    }

    /// The value that a point leaves behind. With no point, the variable was never assigned.
    fn after(&mut self, body: &mut Body, point: Option<usize>) -> Value {
        match point {
            Some(index) => self.points[index].assigned.unwrap_or_else(|| self.phi(body, index)),
            None => body.constant(Constant::Undef(self.ty)),
        }
    }

    fn phi(&mut self, body: &mut Body, index: usize) -> Value {
        let Point { block, phi, .. } = self.points[index];
        let phi = phi.unwrap_or_else(|| {
            let op = body.phi(&[]);
            let phi =
                body.create(op, self.ty, Origin { name: version(self.origin.name, self.phi_count), ..self.origin });
            self.phi_count += 1;
            self.points[index].phi = Some(phi);
            self.unfinished.push((block, phi));
            self.phis.add(block.index(), phi);
            phi
        });
        phi.into()
    }

    fn finish_phis(&mut self, body: &mut Body) {
        while let Some((block, phi)) = self.unfinished.pop() {
            self.edges.clear();
            for &source in self.flow.cfg.predecessors(block) {
                let value = self.after(body, self.nearest_point(source));
                self.edges.push((source, value));
            }
            body[phi].op = body.phi(&self.edges);
        }
    }

    /// Puts the phis of all the variables into their blocks.
    pub fn finish(mut self, body: &mut Body) {
        if self.joins.is_some() {
            self.phis.finish(body.blocks.len());
            self.flow
                .cfg
                .reverse_postorder()
                .iter()
                .for_each(|&block| body.insert(block, 0, &self.phis[block.index()]));
        }
    }
}

/// `i.0`, `i.1` and so on for the variable `i`, and for the slot `i.addr` of a parameter too.
fn version(name: Name, number: usize) -> Name {
    let is_variable = matches!(name.hint, Hint::None | Hint::DotAddr) && name.base().is_none() && name != Name::NONE;
    if is_variable { Name::new(name.symbol, Hint::Dot).numbered(number) } else { name }
}
