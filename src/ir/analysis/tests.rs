//! Compares the analyses with their definitions on random graphs, irreducible and unreachable parts included.

use super::*;
use crate::ir::*;
use proptest::prelude::*;
use std::collections::BTreeSet;

/// For each block, the targets of its edges. No edge leads to block 0, the entry.
fn graphs() -> impl Strategy<Value = Vec<Vec<usize>>> {
    (2..16usize).prop_flat_map(|count| prop::collection::vec(prop::collection::vec(1..count, 0..4), count))
}

fn body_of(graph: &[Vec<usize>]) -> Body {
    let mut body = Body::default();
    for targets in graph {
        let block = body.create_block(Name::NONE);
        body.tables.push(targets.iter().map(|&target| (Value::NULL, BlockId::new(target))).collect());
        let jump = Op::IndirectBr { address: Value::NULL, targets: TableId(block.0) };
        let jump = body.create(jump, Ty::VOID, Origin::NONE);
        body.set_insts(block, &[jump]);
        body.layout.push(block);
    }
    body
}

fn reaches(graph: &[Vec<usize>], from: usize, to: usize, avoiding: Option<usize>) -> bool {
    let (mut seen, mut stack) = (BTreeSet::new(), vec![from]);
    while let Some(block) = stack.pop() {
        if Some(block) != avoiding && seen.insert(block) {
            stack.extend(&graph[block]);
        }
    }
    seen.contains(&to)
}

fn dominates(graph: &[Vec<usize>], dominator: usize, block: usize) -> bool {
    reaches(graph, 0, block, None) && !reaches(graph, 0, block, Some(dominator))
}

fn analyse(graph: &[Vec<usize>]) -> (Cfg, Dominators) {
    let (mut cfg, mut dominators) = (Cfg::default(), Dominators::default());
    cfg.compute(&body_of(graph));
    dominators.compute(&cfg);
    (cfg, dominators)
}

proptest! {
    #[test]
    fn a_dominator_is_on_every_path(graph in graphs()) {
        let (_, dominators) = analyse(&graph);
        for first in 0..graph.len() {
            for second in 0..graph.len() {
                let found = dominators.dominates(BlockId::new(first), BlockId::new(second));
                prop_assert_eq!(found, dominates(&graph, first, second));
            }
        }
    }

    #[test]
    fn a_frontier_is_where_dominance_ends(graph in graphs()) {
        let (cfg, dominators) = analyse(&graph);
        let mut frontiers = Frontiers::default();
        frontiers.compute(&cfg, &dominators);
        for &start in cfg.reverse_postorder() {
            let (mut expected, mut stack) = (BTreeSet::new(), vec![start.index()]);
            while let Some(block) = stack.pop() {
                let sources = (0..graph.len()).filter(|&source| dominates(&graph, block, source));
                let joins = sources.flat_map(|source| graph[source].iter().copied());
                let frontier = joins.filter(|&join| join == block || !dominates(&graph, block, join));
                stack.extend(frontier.filter(|&join| expected.insert(join)));
            }
            prop_assert!(frontiers.iterate(&dominators, [start].into_iter(), usize::MAX, |_| true));
            let found = frontiers.result();
            prop_assert_eq!(found.iter().map(|block| block.index()).collect::<BTreeSet<_>>(), expected);
        }
    }

    #[test]
    fn a_loop_holds_the_blocks_that_reach_its_latches(graph in graphs()) {
        let (cfg, dominators) = analyse(&graph);
        let mut loops = Loops::default();
        loops.compute(&cfg, &dominators);
        for id in loops.ids() {
            let header = loops[id].header.index();
            let is_latch = |&latch: &usize| graph[latch].contains(&header) && dominates(&graph, header, latch);
            for &block in cfg.reverse_postorder() {
                let mut latches = (0..graph.len()).filter(is_latch);
                let inside = block.index() == header
                    || latches.any(|latch| reaches(&graph, block.index(), latch, Some(header)));
                prop_assert_eq!(loops.contains(id, block), inside);
                prop_assert_eq!(loops.blocks(id).contains(&block), inside);
            }
        }
    }
}
