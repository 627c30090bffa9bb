//! Where pointers come from, and what a function does with them.

use super::effects::{Program, Source};
use crate::ir::*;
use crate::opt::rewrite::Substitution;

/// How many constant steps [`split_offset`] takes. `instcombine` merges them, so chains are short.
const MAX_STEPS: usize = 8;

/// A pointer as a base and a constant number of bytes.
#[inline]
pub fn split_offset(body: &Body, types: &Types, mut pointer: Value) -> (Value, i64) {
    let mut offset = 0i64;
    for _ in 0..MAX_STEPS {
        let Some((base, step)) = constant_step(body, types, pointer) else { break };
        (pointer, offset) = (base, offset.wrapping_add(step));
    }
    match constant_address(body, pointer) {
        Some((global, start)) => (global.into(), offset.wrapping_add(start)),
        None => (pointer, offset),
    }
}

/// The base of a `getelementptr` whose index is constant, and the bytes that it adds.
#[inline]
pub fn constant_step(body: &Body, types: &Types, pointer: Value) -> Option<(Value, i64)> {
    let Op::Gep { source, base, index, inside, .. } = body.op_of(pointer)? else { return None };
    match body.gep_step(types, source, index, inside) {
        GepStep::Offset(offset) => Some((base, offset)),
        GepStep::Scaled { .. } => None,
    }
}

#[inline]
pub fn constant_address(body: &Body, pointer: Value) -> Option<(GlobalId, i64)> {
    match pointer.kind() {
        ValueKind::Global(global) => Some((global, 0)),
        ValueKind::Constant(constant) => body[constant].as_address(),
        _ => None,
    }
}

/// The size of the local or global variable whose address `pointer` is, if that certainly exists.
pub fn variable_size(body: &Body, module: &Module, pointer: Value) -> Option<u64> {
    let ty = match (body.op_of(pointer), pointer.as_global().map(|global| &module[global])) {
        (Some(Op::Alloca { allocated, count: None, .. }), _) => allocated,
        (_, Some(global)) if global.linkage != Linkage::ExternWeak => global.as_variable()?.ty,
        _ => return None,
    };
    Some(module.types.size(ty))
}

/// What an instruction does with one of its operands, if that is a pointer, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Usage {
    Read,
    Write,
    /// Anything else, after which other code may reach the object. Volatile and atomic accesses count.
    Escape,
}

/// For each pointer, the value at the start of its chain of `getelementptr`s.
pub struct Roots(Substitution);

impl Roots {
    pub fn of(body: &Body) -> Roots {
        let mut roots = Substitution::new(body);
        for (index, inst) in body.insts.iter().enumerate() {
            if let Op::Gep { base, .. } = inst.op {
                roots.set(InstId::new(index), base);
            }
        }
        Roots(roots)
    }

    /// An address inside a global has that global as its root.
    #[inline]
    pub fn root(&self, body: &Body, pointer: Value) -> Value {
        let root = self.0.resolve(pointer);
        constant_address(body, root).map_or(root, |(global, _)| global.into())
    }

    /// Visits the root of every operand in the function that may be a pointer to an object, with its usage.
    #[inline]
    pub fn for_each_usage(&self, body: &Body, program: Program, mut visit: impl FnMut(Value, Usage)) {
        let mut visit = |pointer, usage| visit(self.root(body, pointer), usage);
        for inst in body.placed_insts() {
            match body[inst].op {
                Op::Load { address, access } if access.is_plain() => visit(address, Usage::Read),
                Op::Store { value, address, access } if access.is_plain() => {
                    visit(address, Usage::Write);
                    visit(value, Usage::Escape);
                }
                // Comparing a pointer gives nobody a way to use it.
                Op::Gep { .. } | Op::ICmp { .. } | Op::Br { .. } | Op::CondBr { .. } => {}
                op => match program.transfer(body, op) {
                    Some(transfer) => {
                        visit(transfer.to, Usage::Write);
                        if let Source::Copy(from, _) = transfer.source {
                            visit(from, Usage::Read);
                        }
                    }
                    None => body.for_each_operand(inst, |operand| visit(operand, Usage::Escape)),
                },
            }
        }
    }
}
