//! The code of one function: instructions, the blocks that order them, and the pools their operands live in.
//!
//! Blocks and phis hold ranges of shared pools, so building a body makes a handful of allocations in all.
//! Giving one a longer list leaves the old range behind as garbage.

use super::debug::Subprogram;
use super::*;
use crate::source::Span;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use std::ops::{Index, IndexMut, Range};

id! {
    /// A basic block of a body.
    BlockId
}

#[derive(Clone, Debug, Default)]
pub struct Body {
    pub parameters: Vec<(Ty, Name)>,
    pub insts: Vec<Inst>,
    /// The two halves of each instruction's [`Origin`]. One that is not `kept` is empty.
    pub names: Vec<Name>,
    pub spans: Vec<Span>,
    pub kept: Kept,
    /// In no particular order.
    pub erased_names: Vec<ErasedName>,
    pub blocks: Vec<Block>,
    /// The blocks in use, in printing order. The first is the entry, which nothing branches to.
    pub layout: Vec<BlockId>,
    /// The pool of blocks' instruction lists.
    pub order: Vec<InstId>,
    /// The pool of operand lists, each after a slot that holds its length.
    pub(super) lists: Vec<Value>,
    pub(super) incoming: Vec<(BlockId, Value)>,
    /// Each case's constant and block.
    pub tables: Vec<Vec<(Value, BlockId)>>,
    pub asms: Vec<InlineAsm>,
    constants: IndexSet<Constant, FxBuildHasher>,
    pub debug: Option<Box<Subprogram>>,
}

/// Where an instruction came from, and what to call its value.
#[derive(Clone, Copy, Debug)]
pub struct Origin {
    pub span: Span,
    pub name: Name,
}

impl Origin {
    pub const NONE: Origin = Origin { span: Span::NONE, name: Name::NONE };
}

/// Which halves of their origins a body's instructions keep. What no output shows would only take memory.
#[derive(Clone, Copy, Debug, Default)]
pub struct Kept {
    pub names: bool,
    pub spans: bool,
}

/// Phis, then other instructions, then one terminator.
#[derive(Clone, Debug)]
pub struct Block {
    /// A range of [`Body::order`].
    pub insts: Range<u32>,
    pub name: Name,
    /// How many instructions had been made when the block was placed. LLVM numbers clashing names in that order.
    pub placed_at: u32,
    /// Whether a `blockaddress` names it. Such a block must stay, under this id.
    pub address_taken: bool,
    /// Whether `__builtin_expect` says that it seldom runs. Only the optimiser sets this.
    pub unlikely: bool,
}

/// Inline assembly in LLVM's notation: `$0` in the template, and constraints such as `=r,{ax},*m,~{memory}`.
#[derive(Clone, Debug)]
pub struct InlineAsm {
    pub template: Box<[u8]>,
    pub constraints: Box<str>,
    pub signature: SignatureId,
    pub side_effects: bool,
    pub span: Span,
}

/// What a `getelementptr` adds to its base, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GepStep {
    Offset(i64),
    Scaled { index: Value, stride: u64 },
}

pub(super) fn list_range(lists: &[Value], list: ListId) -> Range<usize> {
    let start = list.index() + 1;
    start..start + lists[list.index()].0 as usize
}

impl Body {
    pub fn entry(&self) -> BlockId {
        self.layout[0]
    }

    /// Moves the code out into allocations of the exact size, and leaves an empty body that keeps its capacity.
    pub fn take_compact(&mut self) -> Body {
        fn take<T>(buffer: &mut Vec<T>) -> Vec<T> {
            // A copy of a huge function would double its memory.
            if buffer.len() > 1 << 16 {
                buffer.shrink_to_fit();
                return std::mem::take(buffer);
            }
            if buffer.is_empty() {
                return Vec::new();
            }
            let mut exact = Vec::with_capacity(buffer.len());
            exact.append(buffer);
            exact
        }
        Body {
            parameters: take(&mut self.parameters),
            insts: take(&mut self.insts),
            names: take(&mut self.names),
            spans: take(&mut self.spans),
            kept: self.kept,
            erased_names: take(&mut self.erased_names),
            blocks: take(&mut self.blocks),
            layout: take(&mut self.layout),
            order: take(&mut self.order),
            lists: take(&mut self.lists),
            incoming: take(&mut self.incoming),
            tables: take(&mut self.tables),
            asms: take(&mut self.asms),
            constants: std::mem::take(&mut self.constants),
            debug: self.debug.take(),
        }
    }

    /// Makes room for this many more instructions.
    pub fn reserve(&mut self, count: usize) {
        self.insts.reserve_exact(count);
        self.names.reserve_exact(if self.kept.names { count } else { 0 });
        self.spans.reserve_exact(if self.kept.spans { count } else { 0 });
    }

    /// Makes an instruction that is in no block yet.
    #[inline(always)]
    pub fn create(&mut self, op: Op, ty: Ty, origin: Origin) -> InstId {
        if self.kept.names {
            self.names.push(origin.name);
        }
        if self.kept.spans {
            self.spans.push(origin.span);
        }
        self.insts.push(Inst { op, ty });
        InstId::new(self.insts.len() - 1)
    }

    #[inline]
    pub fn origin(&self, inst: InstId) -> Origin {
        let (span, name) = (self.spans.get(inst.index()), self.names.get(inst.index()));
        Origin { span: span.copied().unwrap_or(Span::NONE), name: name.copied().unwrap_or(Name::NONE) }
    }

    /// Makes an empty block that is not in the layout yet.
    pub fn create_block(&mut self, name: Name) -> BlockId {
        let placed_at = self.insts.len() as u32;
        self.blocks.push(Block { insts: 0..0, name, placed_at, address_taken: false, unlikely: false });
        BlockId::new(self.blocks.len() - 1)
    }

    #[inline]
    pub fn insts_of(&self, block: BlockId) -> &[InstId] {
        let range = &self[block].insts;
        &self.order[range.start as usize..range.end as usize]
    }

    /// Replaces the instructions of a block.
    pub fn set_insts(&mut self, block: BlockId, insts: &[InstId]) {
        let mut start = self[block].insts.start as usize;
        if insts.len() <= self[block].insts.len() {
            self.order[start..start + insts.len()].copy_from_slice(insts);
        } else {
            start = self.order.len();
            self.order.extend_from_slice(insts);
        }
        self[block].insts = start as u32..(start + insts.len()) as u32;
    }

    #[inline]
    pub fn terminator(&self, block: BlockId) -> InstId {
        self.order[self[block].insts.end as usize - 1]
    }

    pub fn create_list(&mut self, values: &[Value]) -> ListId {
        let list = ListId::new(self.lists.len());
        self.lists.push(Value(values.len() as u32));
        self.lists.extend_from_slice(values);
        list
    }

    #[inline]
    pub fn list(&self, list: ListId) -> &[Value] {
        &self.lists[list_range(&self.lists, list)]
    }

    /// The operation of a phi with these incoming edges.
    pub fn phi(&mut self, incoming: &[(BlockId, Value)]) -> Op {
        let start = self.incoming.len() as u32;
        self.incoming.extend_from_slice(incoming);
        Op::Phi { start, length: incoming.len() as u32 }
    }

    /// Whether any phi has ever been given an edge.
    pub fn may_have_phis(&self) -> bool {
        !self.incoming.is_empty()
    }

    fn incoming_range(&self, phi: InstId) -> Range<usize> {
        match self[phi].op {
            Op::Phi { start, length } => start as usize..(start + length) as usize,
            _ => 0..0,
        }
    }

    /// The edges of a phi; none for any other instruction.
    pub fn incoming(&self, phi: InstId) -> &[(BlockId, Value)] {
        &self.incoming[self.incoming_range(phi)]
    }

    pub fn incoming_mut(&mut self, phi: InstId) -> &mut [(BlockId, Value)] {
        let range = self.incoming_range(phi);
        &mut self.incoming[range]
    }

    /// The integer of type `ty` with the low bits of `value`.
    #[inline]
    pub fn int(&mut self, ty: Ty, value: i128) -> Value {
        Value::small_int(ty, value).unwrap_or_else(|| self.wrapped_int(ty, value))
    }

    #[inline(never)]
    fn wrapped_int(&mut self, ty: Ty, value: i128) -> Value {
        let value = sign_extend(value, ty.int_bits().expect("an integer constant has an integer type"));
        Value::small_int(ty, value).unwrap_or_else(|| self.pool(Constant::Int(ty, value)))
    }

    /// The value of type `ty` whose bits are all zero.
    #[inline]
    pub fn zero(&mut self, ty: Ty) -> Value {
        match ty {
            Ty::PTR => Value::NULL,
            _ if ty.is_int() => self.int(ty, 0),
            _ => self.pool(if ty.is_float() { Constant::Float(ty, 0) } else { Constant::Zero(ty) }),
        }
    }

    /// The one `Value` that stands for `constant` in this body.
    pub fn constant(&mut self, constant: Constant) -> Value {
        match constant {
            Constant::Int(ty, value) => self.int(ty, value),
            Constant::Zero(ty) => self.zero(ty),
            Constant::Global(global) => global.into(),
            _ => self.pool(constant),
        }
    }

    fn pool(&mut self, constant: Constant) -> Value {
        ConstantId::new(self.constants.insert_full(constant).0).into()
    }

    /// The pooled constants, in the order of their ids. Some may no longer be used.
    pub fn constants(&self) -> impl Iterator<Item = &Constant> {
        self.constants.iter()
    }

    pub fn to_constant(&self, value: Value) -> Option<Constant> {
        match value.kind() {
            ValueKind::Inst(_) | ValueKind::Parameter(_) => None,
            ValueKind::Global(global) => Some(Constant::Global(global)),
            ValueKind::SmallInt(Ty::PTR, _) => Some(Constant::Zero(Ty::PTR)),
            ValueKind::SmallInt(ty, value) => Some(Constant::Int(ty, value.into())),
            ValueKind::Constant(constant) => Some(self[constant].clone()),
        }
    }

    /// Whether a value is `undef` or `poison`, and so may be taken to be anything.
    #[inline]
    pub fn is_undefined(&self, value: Value) -> bool {
        matches!(value.kind(), ValueKind::Constant(id) if matches!(self[id], Constant::Undef(_) | Constant::Poison(_)))
    }

    /// The sign-extended value of an integer constant, or zero for the null pointer.
    #[inline]
    pub fn as_int(&self, value: Value) -> Option<i128> {
        match value.kind() {
            ValueKind::SmallInt(_, value) => Some(value.into()),
            ValueKind::Constant(constant) => match self[constant] {
                Constant::Int(_, value) => Some(value),
                _ => None,
            },
            _ => None,
        }
    }

    #[inline]
    pub fn type_of(&self, value: Value) -> Ty {
        match value.kind() {
            ValueKind::Inst(inst) => self[inst].ty,
            ValueKind::Parameter(index) => self.parameters[index as usize].0,
            ValueKind::Global(_) => Ty::PTR,
            ValueKind::SmallInt(ty, _) => ty,
            ValueKind::Constant(constant) => self[constant].ty(),
        }
    }

    /// The arithmetic of an [`Op::Gep`] with these fields.
    #[inline]
    pub fn gep_step(&self, types: &Types, source: Ty, index: Value, inside: bool) -> GepStep {
        match self.as_int(index) {
            Some(index) if inside => GepStep::Offset(types.offset_of(source, index as u64) as i64),
            Some(index) => GepStep::Offset((types.size(source) as i64).wrapping_mul(index as i64)),
            None if inside => GepStep::Scaled { index, stride: types.offset_of(source, 1) },
            None => GepStep::Scaled { index, stride: types.size(source) },
        }
    }
}

impl Index<InstId> for Body {
    type Output = Inst;

    fn index(&self, inst: InstId) -> &Inst {
        &self.insts[inst.index()]
    }
}

impl IndexMut<InstId> for Body {
    fn index_mut(&mut self, inst: InstId) -> &mut Inst {
        &mut self.insts[inst.index()]
    }
}

impl Index<BlockId> for Body {
    type Output = Block;

    fn index(&self, block: BlockId) -> &Block {
        &self.blocks[block.index()]
    }
}

impl IndexMut<BlockId> for Body {
    fn index_mut(&mut self, block: BlockId) -> &mut Block {
        &mut self.blocks[block.index()]
    }
}

impl Index<ConstantId> for Body {
    type Output = Constant;

    fn index(&self, constant: ConstantId) -> &Constant {
        &self.constants[constant.index()]
    }
}
