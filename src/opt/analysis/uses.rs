//! Who uses what. The IR keeps no use lists, so each of these is one scan.

use crate::ir::*;

/// Stands for the block of an instruction that is in none.
pub const NOWHERE: BlockId = BlockId(u32::MAX);

/// The block of each instruction.
pub fn homes(body: &Body) -> Vec<BlockId> {
    let mut homes = vec![NOWHERE; body.insts.len()];
    for &block in &body.layout {
        body.insts_of(block).iter().for_each(|inst| homes[inst.index()] = block);
    }
    homes
}

/// One operand that is an instruction.
#[derive(Clone, Copy)]
pub struct Use {
    pub user: InstId,
    /// Where the operand is read. For a phi that is the source of an edge, not the phi's own block.
    pub place: BlockId,
    /// For a phi, the position of that edge.
    pub edge: Option<u32>,
}

impl Use {
    /// Makes the user read `new` here in place of `old`.
    pub fn redirect(self, body: &mut Body, old: Value, new: Value) {
        match self.edge {
            Some(edge) => body.incoming_mut(self.user)[edge as usize].1 = new,
            None => body.for_each_operand_mut(self.user, |operand| {
                if *operand == old {
                    *operand = new;
                }
            }),
        }
    }
}

/// Visits each use of each instruction.
#[inline]
pub fn for_each_use(body: &Body, mut visit: impl FnMut(InstId, Use)) {
    for &block in &body.layout {
        let (phis, rest) = body.insts_of(block).split_at(body.phis(block).len());
        for &user in phis {
            for (&(place, value), edge) in body.incoming(user).iter().zip(0..) {
                value.as_inst().inspect(|&used| visit(used, Use { user, place, edge: Some(edge) }));
            }
        }
        for &user in rest {
            body.for_each_operand(user, |value| {
                value.as_inst().inspect(|&used| visit(used, Use { user, place: block, edge: None }));
            });
        }
    }
}

/// Visits each mention of a global in a constant.
pub fn for_each_global_in(constant: &Constant, visit: &mut impl FnMut(GlobalId)) {
    constant.walk(&mut |part| {
        if let Constant::Global(global) | Constant::BlockAddress(global, _) = *part {
            visit(global);
        }
    });
}

/// Visits each mention of a global in the definition of `global`.
pub fn for_each_reference(module: &Module, global: GlobalId, mut visit: impl FnMut(GlobalId)) {
    match &module[global].kind {
        GlobalKind::Alias(target) => visit(*target),
        GlobalKind::Variable(variable) => {
            variable.initializer.iter().for_each(|initializer| for_each_global_in(initializer, &mut visit));
        }
        GlobalKind::Function(_) => {
            let Some(body) = module.body_of(global) else { return };
            for inst in body.placed_insts() {
                body.for_each_operand(inst, |operand| match operand.kind() {
                    ValueKind::Global(global) => visit(global),
                    ValueKind::Constant(constant) => for_each_global_in(&body[constant], &mut visit),
                    _ => {}
                });
            }
        }
    }
}
