//! Copies code from one body into another: a callee into its caller, or a function into a fresh, dense body.

use crate::ir::*;
use crate::opt::analysis::uses::NOWHERE;

/// Copies the instructions of `source`, in the order of its layout, with nothing else made in between.
pub struct Copier<'a> {
    source: &'a Body,
    arguments: &'a [Value],
    /// By instruction of the source: the id that its copy has or will have, as a phi may refer to it early.
    insts: Vec<Value>,
    /// By pooled constant of the source, for those that have been met.
    constants: Vec<Option<Value>>,
    /// By block of the source. The user fills this in before copying.
    pub blocks: Vec<BlockId>,
}

impl<'a> Copier<'a> {
    /// `arguments` stand for the source's parameters in `target`.
    pub fn new(source: &'a Body, target: &Body, arguments: &'a [Value]) -> Self {
        let (mut insts, mut next) = (vec![Value::NULL; source.insts.len()], target.insts.len());
        source.placed_insts().for_each(|inst| {
            insts[inst.index()] = InstId::new(next).into();
            next += 1;
        });
        let (constants, blocks) = (vec![None; source.constants().count()], vec![NOWHERE; source.blocks.len()]);
        Copier { source, arguments, insts, constants, blocks }
    }

    /// Gives `None` for a constant that the target may not have yet.
    #[inline(always)]
    fn value(&self, value: Value) -> Option<Value> {
        match value.kind() {
            ValueKind::Inst(inst) => Some(self.insts[inst.index()]),
            ValueKind::Parameter(index) => Some(self.arguments[index as usize]),
            ValueKind::Constant(constant) => self.constants[constant.index()],
            ValueKind::Global(_) | ValueKind::SmallInt(..) => Some(value),
        }
    }

    /// Makes the copy of the next instruction, which is in no block yet.
    #[inline]
    pub fn copy(&mut self, target: &mut Body, inst: InstId) -> InstId {
        let mut origin = self.source.origin(inst);
        if let Some(base) = origin.name.base() {
            origin.name = Name::derived(self.value(base).unwrap_or(Value::NULL), origin.name.hint);
        }
        if let Some(op) = self.copy_simple(self.source[inst].op) {
            return target.create(op, self.source[inst].ty, origin);
        }
        self.copy_constants(target, inst);
        let op = self.copy_pooled_parts(target, inst);
        let copy = target.create(op, self.source[inst].ty, origin);
        target.for_each_operand_mut(copy, |operand| *operand = self.value(*operand).unwrap_or(*operand));
        target.incoming_mut(copy).iter_mut().for_each(|edge| edge.0 = self.blocks[edge.0.index()]);
        target.for_each_successor_mut(copy, |block| *block = self.blocks[block.index()]);
        copy
    }

    /// A short cut for the commonest operations, which have all their operands in place.
    #[inline(always)]
    fn copy_simple(&self, mut op: Op) -> Option<Op> {
        match &mut op {
            Op::Load { address: only, .. } | Op::Cast { operand: only, .. } => *only = self.value(*only)?,
            Op::Store { value: first, address: second, .. }
            | Op::Gep { base: first, index: second, .. }
            | Op::Binary { left: first, right: second, .. }
            | Op::ICmp { left: first, right: second, .. } => {
                (*first, *second) = (self.value(*first)?, self.value(*second)?)
            }
            Op::Br { target } => *target = self.blocks[target.index()],
            Op::Alloca { count: None, .. } => {}
            _ => return None,
        }
        Some(op)
    }

    fn copy_constants(&mut self, target: &mut Body, inst: InstId) {
        self.source.for_each_operand(inst, |operand| {
            if let ValueKind::Constant(id) = operand.kind() {
                self.constants[id.index()].get_or_insert_with(|| target.constant(self.source[id].clone()));
            }
        });
    }

    /// The operation of `inst`, with copies in `target` of the lists and tables that it refers to.
    #[inline]
    fn copy_pooled_parts(&self, target: &mut Body, inst: InstId) -> Op {
        let (source, mut op) = (self.source, self.source[inst].op);
        if let Op::Asm { asm, .. } = &mut op {
            target.asms.push(source.asms[asm.index()].clone());
            *asm = AsmId::new(target.asms.len() - 1);
        }
        if let Some(list) = op.list_mut() {
            *list = target.create_list(source.list(*list));
        } else if let Some(table) = op.table_mut() {
            let mut copy_case = |case| source.to_constant(case).map_or(case, |constant| target.constant(constant));
            let rows = source.tables[table.index()].iter().map(|&(case, block)| (copy_case(case), block)).collect();
            target.tables.push(rows);
            *table = TableId::new(target.tables.len() - 1);
        } else if let Op::Phi { .. } = op {
            op = target.phi(source.incoming(inst));
        }
        op
    }
}

/// Renumbers a function's instructions and blocks in the order of its layout, and frees what passes left behind.
pub fn compact(body: &mut Body) {
    let mut dense = Body::default();
    (dense.parameters, dense.kept) = (body.parameters.clone(), body.kept);
    let count = body.placed_count();
    dense.reserve(count);
    dense.order = (0..count).map(InstId::new).collect();

    // A `blockaddress` names its block by number, perhaps from outside the function.
    let keeps_numbers = body.blocks.iter().any(|block| block.address_taken);
    let kept: Vec<_> =
        if keeps_numbers { (0..body.blocks.len()).map(BlockId::new).collect() } else { body.layout.clone() };
    dense.blocks = kept.iter().map(|&block| Block { insts: 0..0, ..body[block] }).collect();

    let parameters: Vec<_> = (0..body.parameters.len() as u32).map(Value::parameter).collect();
    let mut copier = Copier::new(body, &dense, &parameters);
    kept.iter().enumerate().for_each(|(index, block)| copier.blocks[block.index()] = BlockId::new(index));
    dense.layout = body.layout.iter().map(|block| copier.blocks[block.index()]).collect();
    for &block in &body.layout {
        let start = dense.insts.len() as u32;
        for &inst in body.insts_of(block) {
            copier.copy(&mut dense, inst);
        }
        let end = dense.insts.len() as u32;
        let copy = &mut dense[copier.blocks[block.index()]];
        (copy.insts, copy.placed_at) = (start..end, start);
    }
    dense.debug = body.debug.take();
    // Scopes and locals are described by ids that no longer mean anything.
    if let Some(subprogram) = &mut dense.debug {
        subprogram.scopes.truncate(1);
        subprogram.locals.clear();
        subprogram.prologue_end = InstId(0);
    }
    *body = dense;
}
