//! Checks that a function is well-formed IR, so that a faulty stage is caught where it errs.
//!
//! This file checks the structure of blocks, the edges of phis, and that definitions dominate their uses;
//! `types` checks each instruction's operands.

mod types;

use super::analysis::{Cfg, Dominators};
use super::*;

/// The first fault found in a function. It is the compiler's fault, never the program's.
#[derive(Debug, thiserror::Error)]
#[error("invalid IR in function '{function}': {problem}")]
pub struct VerifyError {
    pub function: String,
    pub problem: String,
}

type Checked = Result<(), String>;

/// Checks every function that the module emits.
pub fn verify_module(module: &Module) -> Result<(), VerifyError> {
    module.definitions().try_for_each(|(global, body)| verify_function(module, global, body))
}

/// Checks `body` as the definition of `global`.
pub fn verify_function(module: &Module, global: GlobalId, body: &Body) -> Result<(), VerifyError> {
    let checked = match module[global].as_function() {
        Some(function) => check_body(module, &module[function.signature], body),
        None => Err("only a function can have a body".into()),
    };
    checked.map_err(|problem| VerifyError { function: String::from_utf8_lossy(&module[global].name).into(), problem })
}

fn require(holds: bool, problem: &str) -> Checked {
    if holds { Ok(()) } else { Err(problem.into()) }
}

fn check_body(module: &Module, signature: &Signature, body: &Body) -> Checked {
    let declared = signature.parameters.iter().map(|parameter| parameter.ty);
    require(declared.eq(body.parameters.iter().map(|parameter| parameter.0)), "parameters differ from the signature")?;
    let mut verifier =
        Verifier { body, places: place_insts(body)?, cfg: Cfg::default(), dominators: Dominators::default() };
    verifier.cfg.compute(body);
    verifier.dominators.compute(&verifier.cfg);
    require(verifier.cfg.predecessors(body.entry()).is_empty(), "the entry block has a predecessor")?;
    for &block in &body.layout {
        for (position, &inst) in body.insts_of(block).iter().enumerate() {
            verifier
                .check_uses(inst, block, position)
                .and_then(|()| types::check(module, signature, body, inst))
                .map_err(|problem| format!("{problem}, at {inst:?} = {:?} in {block:?}", body[inst]))?;
        }
    }
    Ok(())
}

/// Finds the block and position of each instruction, and checks that blocks have the shape that the CFG needs.
fn place_insts(body: &Body) -> Result<Vec<Option<(BlockId, usize)>>, String> {
    require(!body.layout.is_empty(), "there is no entry block")?;
    require(!body.kept.names || body.names.len() == body.insts.len(), "an instruction has no name")?;
    require(!body.kept.spans || body.spans.len() == body.insts.len(), "an instruction has no span")?;
    let mut in_layout = vec![false; body.blocks.len()];
    for block in &body.layout {
        require(!std::mem::replace(&mut in_layout[block.index()], true), "a block is in the layout twice")?;
    }
    let kept = body.blocks.iter().zip(&in_layout).all(|(block, &placed)| placed || !block.address_taken);
    require(kept, "a block whose address is taken is not in the layout")?;
    let mut places = vec![None; body.insts.len()];
    for &block in &body.layout {
        check_block(body, block, &in_layout).map_err(|problem| format!("{problem}, in {block:?}"))?;
        for (position, inst) in body.insts_of(block).iter().enumerate() {
            if places[inst.index()].replace((block, position)).is_some() {
                return Err(format!("{inst:?} is placed twice"));
            }
        }
    }
    Ok(places)
}

fn check_block(body: &Body, block: BlockId, in_layout: &[bool]) -> Checked {
    let (last, rest) = body.insts_of(block).split_last().ok_or("the block is empty")?;
    require(body[*last].op.is_terminator(), "the last instruction is not a terminator")?;
    for &inst in &rest[body.phis(block).len()..] {
        require(!body[inst].op.is_terminator(), "a terminator is not last")?;
        require(!matches!(body[inst].op, Op::Phi { .. }), "a phi follows another kind of instruction")?;
        require(body[inst].op != Op::Removed, "a removed instruction is still in place")?;
    }
    require(body.successors(block).all(|target| in_layout[target.index()]), "a successor is not in the layout")
}

struct Verifier<'a> {
    body: &'a Body,
    places: Vec<Option<(BlockId, usize)>>,
    cfg: Cfg,
    dominators: Dominators,
}

impl Verifier<'_> {
    fn check_uses(&self, inst: InstId, block: BlockId, position: usize) -> Checked {
        if matches!(self.body[inst].op, Op::Phi { .. }) {
            return self.check_phi(inst, block);
        }
        let mut checked = Ok(());
        self.body.for_each_operand(inst, |operand| {
            if checked.is_ok() {
                checked = self.check_use(operand, block, position);
            }
        });
        checked
    }

    fn check_phi(&self, phi: InstId, block: BlockId) -> Checked {
        let (mut edges, mut sources) = (self.body.incoming(phi).to_vec(), self.cfg.predecessors(block).to_vec());
        edges.sort_unstable();
        sources.sort_unstable();
        require(!edges.is_empty(), "a phi has no edges")?;
        require(edges.iter().map(|edge| edge.0).eq(sources), "a phi's edges are not those of its block")?;
        let consistent = edges.windows(2).all(|pair| pair[0].0 != pair[1].0 || pair[0].1 == pair[1].1);
        require(consistent, "a phi has two values for one predecessor")?;
        // A phi reads its operand at the end of the predecessor.
        edges.iter().try_for_each(|&(source, value)| self.check_use(value, source, usize::MAX))
    }

    fn check_use(&self, value: Value, block: BlockId, position: usize) -> Checked {
        match value.kind() {
            ValueKind::Parameter(index) => require((index as usize) < self.body.parameters.len(), "no such parameter"),
            ValueKind::Inst(definition) => {
                let place = self.places.get(definition.index()).copied().flatten();
                let (home, defined_at) = place.ok_or_else(|| format!("the operand {definition:?} is in no block"))?;
                let dominates =
                    if home == block { defined_at < position } else { self.dominators.dominates(home, block) };
                if dominates || !self.cfg.is_reachable(block) {
                    return Ok(());
                }
                Err(format!("the operand {definition:?} does not dominate its use"))
            }
            _ => Ok(()),
        }
    }
}
