//! Which function calls which, and an order that has callees before their callers.

use crate::ir::analysis::Groups;
use crate::ir::*;

pub struct CallGraph {
    /// By global: the functions that it calls by name, with repeats.
    callees: Groups<GlobalId>,
    /// The definitions, each after those that it calls, except where that would close a cycle.
    pub bottom_up: Vec<GlobalId>,
}

impl CallGraph {
    /// The graph of the calls from `callers` to those definitions that `counts` accepts.
    pub fn of(module: &Module, callers: &[GlobalId], counts: impl Fn(GlobalId) -> bool) -> CallGraph {
        let mut callees = Groups::default();
        let definitions = callers.iter().filter_map(|&caller| Some((caller, module.body_of(caller)?)));
        for (caller, body) in definitions.clone() {
            for callee in direct_calls(body).filter(|&callee| module.body_of(callee).is_some() && counts(callee)) {
                callees.add(caller.index(), callee);
            }
        }
        callees.finish(module.globals.len());
        let mut graph = CallGraph { callees, bottom_up: Vec::new() };
        graph.search(module, definitions.map(|(caller, _)| caller));
        graph
    }

    /// A depth-first search, which lists each function when it is done with it.
    fn search(&mut self, module: &Module, roots: impl Iterator<Item = GlobalId>) {
        let mut seen = vec![false; module.globals.len()];
        let mut path = Vec::new();
        for root in roots {
            if !std::mem::replace(&mut seen[root.index()], true) {
                path.push((root, self.callees[root.index()].iter()));
            }
            while let Some((function, callees)) = path.last_mut() {
                match callees.find(|callee| !std::mem::replace(&mut seen[callee.index()], true)) {
                    Some(&callee) => path.push((callee, self.callees[callee.index()].iter())),
                    None => {
                        self.bottom_up.push(*function);
                        path.pop();
                    }
                }
            }
        }
    }

    /// The definitions by height: those that call nothing, then those that call only these, and so on.
    pub fn levels(&self) -> Groups<GlobalId> {
        let (mut levels, mut count) = (Groups::default(), 0);
        // By global: one more than its level, or zero until it has one.
        let mut heights = vec![0; self.callees.iter().count()];
        for &function in &self.bottom_up {
            let level = self.callees[function.index()].iter().map(|callee| heights[callee.index()]).max().unwrap_or(0);
            levels.add(level, function);
            heights[function.index()] = level + 1;
            count = count.max(level + 1);
        }
        levels.finish(count);
        levels
    }
}

/// The global that each call in a function names.
fn direct_calls(body: &Body) -> impl Iterator<Item = GlobalId> {
    body.placed_insts().filter_map(|inst| match body[inst].op {
        Op::Call { callee, .. } => callee.as_global(),
        _ => None,
    })
}
