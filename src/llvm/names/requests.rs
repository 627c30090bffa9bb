//! Lists what asks for a name in a function, in the order in which clang would have made it.
//!
//! Instructions are in that order already. Between them come the blocks, and the names that clang takes and then
//! frees. Which comes next cannot be predicted, so they are sorted by counting, with no branch on it.

use crate::ir::analysis::refill;
use crate::ir::{Body, Name, Op, Ty};

#[derive(Clone, Copy)]
pub struct Request {
    pub name: Name,
    pub action: Action,
}

#[derive(Clone, Copy)]
pub enum Action {
    /// Names an instruction, a block or a parameter, by its position among all three.
    Give(u32),
    /// Takes one of the body's erased names.
    Take(u32),
    Free(u32),
    TakeAndFree,
}

#[derive(Default)]
pub struct Requests {
    /// What lies beyond the latest list means nothing.
    requests: Vec<Request>,
    /// By instruction, and one more: how many other requests come just before it, and later where the next one goes.
    places: Vec<u32>,
}

impl Requests {
    pub fn list(&mut self, body: &Body) -> &[Request] {
        let Requests { requests, places } = self;
        let (last, mut others) = (body.names.len(), 0);
        refill(places, last + 1, 0);
        for_each_other(body, |before, _| {
            places[before.min(last)] += 1;
            others += 1;
        });
        let unused = Request { name: Name::NONE, action: Action::TakeAndFree };
        // One more, since even an instruction with no name is written down before it is passed over.
        let most = body.names.iter().filter(|name| name.is_some()).count() + others + 1;
        requests.resize(requests.len().max(most), unused);
        let mut next = 0;
        for (index, ((inst, &name), place)) in (0..).zip(body.insts.iter().zip(&body.names).zip(places.iter_mut())) {
            next += std::mem::replace(place, next);
            requests[next as usize] = Request { name, action: Action::Give(index) };
            next += u32::from(name.is_some() & (inst.ty != Ty::VOID) & !matches!(inst.op, Op::Removed));
        }
        next += std::mem::replace(&mut places[last], next);
        for_each_other(body, |before, request| {
            let place = &mut places[before.min(last)];
            requests[*place as usize] = request;
            *place += 1;
        });
        &requests[..next as usize]
    }
}

/// Visits each request that is not an instruction's, with the instruction that it precedes. Those that precede the
/// same one come in order.
#[inline(always)]
fn for_each_other(body: &Body, mut visit: impl FnMut(usize, Request)) {
    let mut visit = |before: u32, name: Name, action| {
        if name.is_some() {
            visit(before as usize, Request { name, action });
        }
    };
    let (first_block, first_parameter) = (body.insts.len() as u32, (body.insts.len() + body.blocks.len()) as u32);
    for (position, &(_, name)) in (first_parameter..).zip(&body.parameters) {
        visit(0, name, Action::Give(position));
    }
    for (index, erased) in (0..).zip(&body.erased_names).filter(|(_, erased)| !erased.lifetime.is_empty()) {
        visit(erased.lifetime.end, erased.name, Action::Free(index));
    }
    for (index, erased) in (0..).zip(&body.erased_names) {
        let action = if erased.lifetime.is_empty() { Action::TakeAndFree } else { Action::Take(index) };
        visit(erased.lifetime.start, erased.name, action);
    }
    for &block in &body.layout {
        visit(body[block].placed_at, body[block].name, Action::Give(first_block + block.0));
    }
}
