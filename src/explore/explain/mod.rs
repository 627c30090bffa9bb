//! Instructions in plain words, with their real operands.
//!
//! An explanation is a few paragraphs, one to a line. Code stands between backticks, and a backtick in it is doubled.

mod abi;
mod arithmetic;
mod calls;
mod control;
mod memory;

pub use abi::AbiNotes;

use crate::ir::{BlockId, Body, GlobalId, InstId, Module, Op, Ty, Value};
use crate::llvm::{self, Listing, Subject};
use crate::source::SourceMap;

/// C that is quoted in an explanation is cut to this many characters.
const LONGEST_QUOTE: usize = 80;

/// Explains the lines of one function.
pub struct Explainer<'a> {
    module: &'a Module,
    function: GlobalId,
    body: &'a Body,
    sources: &'a SourceMap,
    abi: &'a AbiNotes,
    listing: Listing<'a>,
}

/// Marks `text` as code.
pub fn code(text: &str) -> String {
    format!("`{}`", text.replace('`', "``"))
}

/// Such as "1 byte" or "4 bytes".
pub fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

impl<'a> Explainer<'a> {
    pub fn new(
        module: &'a Module,
        function: GlobalId,
        body: &'a Body,
        sources: &'a SourceMap,
        abi: &'a AbiNotes,
    ) -> Self {
        let listing = Listing::new(module, function, body, llvm::Options::default());
        Explainer { module, function, body, sources, abi, listing }
    }

    pub fn listing(&mut self) -> &mut Listing<'a> {
        &mut self.listing
    }

    pub fn explain(&mut self, subject: Subject) -> String {
        match subject {
            Subject::Header => self.header(),
            Subject::Label(block) => self.label(block),
            Subject::Inst(inst) => self.instruction(inst),
            Subject::Nothing => String::new(),
        }
    }

    fn instruction(&mut self, inst: InstId) -> String {
        match self.body[inst].op {
            Op::Removed => String::new(),
            Op::Alloca { allocated, count, align } => self.alloca(inst, allocated, count, align),
            Op::Load { address, access } => self.load(inst, address, access),
            Op::Store { value, address, access } => self.store(value, address, access),
            Op::Gep { source, base, index, inside, inbounds } => self.gep(inst, source, base, index, inside, inbounds),
            Op::AtomicRmw { op, address, value, access } => self.atomic_update(inst, op, address, value, access),
            Op::CmpXchg { operands, weak, .. } => self.compare_exchange(inst, self.body.list(operands), weak),
            Op::Fence { ordering, single_thread } => memory::fence(ordering, single_thread),
            Op::Binary { op, left, right, flags } => self.binary(inst, op, left, right, flags),
            Op::FNeg { operand } => format!("{} is {} with its sign flipped.", self.value(inst), self.value(operand)),
            Op::ICmp { predicate, left, right } => self.integer_comparison(inst, predicate, left, right),
            Op::FCmp { predicate, left, right } => self.float_comparison(inst, predicate, left, right),
            Op::Cast { op, operand } => self.cast(inst, op, operand),
            Op::ExtractValue { aggregate, index } => self.extract(inst, aggregate, &format!("field {index}")),
            Op::InsertValue { aggregate, value, index } => {
                self.insert(inst, aggregate, value, &format!("field {index}"))
            }
            Op::ExtractElement { vector, index } => {
                let lane = format!("lane {}", self.value(index));
                self.extract(inst, vector, &lane)
            }
            Op::InsertElement { vector, value, index } => {
                let lane = format!("lane {}", self.value(index));
                self.insert(inst, vector, value, &lane)
            }
            Op::ShuffleVector { left, right, .. } => self.shuffle(inst, left, right),
            Op::Call { callee, signature, arguments } => self.call(inst, callee, signature, self.body.list(arguments)),
            Op::Asm { asm, .. } => calls::inline_assembly(&self.body.asms[asm.index()]),
            Op::Select { condition, if_true, if_false } => self.select(inst, condition, if_true, if_false),
            Op::Phi { .. } => self.phi(inst),
            Op::Br { target } => format!("Goes on at {}.", self.block(target)),
            Op::CondBr { condition, if_true, if_false } => self.branch(condition, if_true, if_false),
            Op::Switch { value, default, cases } => self.switch(value, default, &self.body.tables[cases.index()]),
            Op::IndirectBr { address, targets } => self.computed_goto(address, self.body.tables[targets.index()].len()),
            Op::Ret { value } => self.ret(value),
            Op::Unreachable => "Control never gets here. If it does, the behaviour is undefined.".into(),
        }
    }

    fn value(&mut self, value: impl Into<Value>) -> String {
        code(&self.listing.value(value.into()))
    }

    fn block(&mut self, block: BlockId) -> String {
        code(&self.listing.block(block))
    }

    fn ty(&mut self, ty: Ty) -> String {
        code(&self.listing.ty(ty))
    }

    /// The C that `inst` was made from, on one line, unless a macro hides it.
    fn quote(&self, inst: InstId) -> Option<String> {
        let span = self.body.origin(inst).span;
        let text = String::from_utf8_lossy(self.sources.text(span));
        let mut line = text.split_whitespace().collect::<Vec<_>>().join(" ");
        if let Some((end, _)) = line.char_indices().nth(LONGEST_QUOTE) {
            line.replace_range(end.., "…");
        }
        (!line.is_empty() && !span.is_from_macro_body()).then(|| code(&line))
    }
}
