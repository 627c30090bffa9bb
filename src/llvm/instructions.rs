//! Instructions, each on a line that it begins and does not end.

use super::constants::{After, Typed};
use super::names::Between;
use super::printer::{Print, Printer, Quoted, When};
use crate::ir::{
    Access, ArithmeticFlags, AsmId, BlockId, Function, Inst, InstId, Intrinsic, ListId, Op, Ordering, Signature,
    TableId, Ty, Value,
};
use std::hint::select_unpredictable;

/// An operand that is an address, with the comma before it.
#[inline(always)]
fn pointer(address: Value) -> After {
    After(", ptr %", address)
}

#[inline(always)]
fn label(block: BlockId) -> Between<BlockId> {
    Between("label %", block, "")
}

impl Print for Ordering {
    fn print(self, printer: &mut Printer) {
        put!(printer, " ", self.keyword());
    }
}

impl Print for ArithmeticFlags {
    #[inline(always)]
    fn print_at(self, printer: &mut Printer, at: usize) -> usize {
        let (nuw, exact) = (self.contains(Self::NUW).then_some(" nuw"), self.contains(Self::EXACT).then_some(" exact"));
        put_at!(printer, at, nuw, When(self.contains(Self::NSW), " nsw"), exact)
    }
}

/// LLVM 15 has no `llvm.threadlocal.address`. Every version lets the variable stand for its own address, so the
/// call is printed as a cast that does nothing.
pub fn is_unknown_to_llvm_15(function: &Function) -> bool {
    function.intrinsic == Some(Intrinsic::ThreadLocalAddress)
}

/// The words that follow `load` or `store`.
#[inline(always)]
fn qualifiers(access: Access) -> impl Print {
    (!access.is_plain()).then(|| (access.atomic.map(|_| "atomic "), access.volatile.then_some("volatile ")))
}

/// What ends an instruction that touches memory.
impl Print for Access {
    #[inline(always)]
    fn print_at(self, printer: &mut Printer, at: usize) -> usize {
        put_at!(printer, at, self.atomic, ", align ", self.align.bytes())
    }
}

impl Printer<'_> {
    #[inline(never)]
    pub fn instructions(&mut self, insts: &[InstId]) {
        for &inst in insts {
            self.instruction(inst);
            self.pass_on_if_full();
        }
    }

    #[inline(always)]
    fn instruction(&mut self, inst: InstId) {
        let &Inst { ref op, ty } = &{ self.body }[inst];
        // What has no value takes its name back, which costs less than a branch that cannot be predicted.
        let start = self.out.len();
        let named = put_at!(self, start, Between("\n  %", inst, " = "));
        self.out.set_len(select_unpredictable(ty == Ty::VOID, start + "\n  ".len(), named));
        match *op {
            Op::Removed => put!(self, "<removed>"),
            Op::Alloca { allocated, count, align } => {
                put!(self, "alloca ", allocated, count.map(|count| (", ", Typed(count))), Access::plain(align));
            }
            Op::Load { address, access } => put!(self, "load ", qualifiers(access), ty, pointer(address), access),
            Op::Store { value, address, access } => {
                put!(self, "store ", qualifiers(access), Typed(value), pointer(address), access);
            }
            // A member of a structure: the commonest form, with the longest fixed text.
            Op::Gep { source, base, index, inside: true, inbounds: true } if self.body.type_of(index) == Ty::I32 => {
                put!(self, "getelementptr inbounds ", source, pointer(base), ", i32 0, i32 ", index);
            }
            Op::Gep { source, base, index, inside, inbounds } => {
                put!(self, "getelementptr ", inbounds.then_some("inbounds "), source, pointer(base), ", ");
                put!(self, inside.then(|| (self.body.type_of(index), " 0, ")), Typed(index));
            }
            Op::Binary { op, left, right, flags } => {
                put!(self, op, flags, " ", ty, After(" %", left), After(", %", right))
            }
            Op::FNeg { operand } => put!(self, "fneg ", Typed(operand)),
            Op::ICmp { predicate, left, right } => {
                put!(self, "icmp ", predicate.keyword(), " ", Typed(left), After(", %", right));
            }
            Op::FCmp { predicate, left, right } => {
                put!(self, "fcmp ", predicate.keyword(), " ", Typed(left), After(", %", right));
            }
            Op::Cast { op, operand } => put!(self, op, " ", Typed(operand), " to ", ty),
            Op::Select { condition, if_true, if_false } => self.operands("select ", &[condition, if_true, if_false]),
            Op::Phi { .. } => {
                put!(self, "phi ", ty, " ");
                self.commas(self.body.incoming(inst), |to, &(block, value)| put!(to, "[ ", value, ", ", block, " ]"));
            }
            Op::Call { callee, arguments, .. } if self.module.called(callee).is_some_and(is_unknown_to_llvm_15) => {
                put!(self, "bitcast ", Typed(self.body.list(arguments)[0]), " to ptr");
            }
            Op::Call { callee, signature, arguments } => self.call(&self.module[signature], callee, arguments),
            Op::Asm { asm, arguments } => {
                self.call(&self.module[self.body.asms[asm.index()].signature], asm, arguments)
            }
            Op::ExtractValue { aggregate, index } => put!(self, "extractvalue ", Typed(aggregate), ", ", index),
            Op::InsertValue { aggregate, value, index } => {
                put!(self, "insertvalue ", Typed(aggregate), ", ", Typed(value), ", ", index);
            }
            Op::ExtractElement { vector, index } => self.operands("extractelement ", &[vector, index]),
            Op::InsertElement { vector, value, index } => self.operands("insertelement ", &[vector, value, index]),
            Op::ShuffleVector { left, right, mask } => self.operands("shufflevector ", &[left, right, mask]),
            Op::AtomicRmw { op, address, value, access } => {
                put!(self, "atomicrmw ", access.volatile.then_some("volatile "), op.keyword());
                put!(self, " ptr ", address, ", ", Typed(value), access);
            }
            Op::CmpXchg { operands, access, on_failure, weak } => {
                put!(self, "cmpxchg ", weak.then_some("weak "));
                self.operands(access.volatile.then_some("volatile "), self.body.list(operands));
                put!(self, access.atomic, on_failure, ", ", access.align);
            }
            Op::Fence { ordering, single_thread } => {
                put!(self, "fence", single_thread.then_some(" syncscope(\"singlethread\")"), ordering);
            }
            Op::Br { target } => put!(self, "br ", label(target)),
            Op::CondBr { condition, if_true, if_false } => {
                put!(self, After("br i1 %", condition), ", ", label(if_true), ", ", label(if_false));
                // The weights that clang gives to `__builtin_expect`.
                match (self.body[if_true].unlikely, self.body[if_false].unlikely) {
                    (true, false) => put!(self, ", !prof !{!\"branch_weights\", i32 1, i32 2000}"),
                    (false, true) => put!(self, ", !prof !{!\"branch_weights\", i32 2000, i32 1}"),
                    _ => {}
                }
            }
            Op::Switch { value, default, cases } => self.switch(value, default, cases),
            Op::IndirectBr { address, targets } => {
                put!(self, "indirectbr ptr ", address, ", [");
                self.commas(&self.body.tables[targets.index()], |printer, &(_, target)| put!(printer, label(target)));
                put!(self, "]");
            }
            Op::Ret { value: Some(value) } => put!(self, "ret ", Typed(value)),
            Op::Ret { value: None } => put!(self, "ret void"),
            Op::Unreachable => put!(self, "unreachable"),
        }
    }

    #[inline(never)]
    fn operands(&mut self, prefix: impl Print, operands: &[Value]) {
        put!(self, prefix);
        self.commas(operands, |printer, &operand| put!(printer, Typed(operand)));
    }

    #[inline(never)]
    fn call(&mut self, signature: &Signature, callee: impl Print, arguments: ListId) {
        put!(self, "call ");
        self.result(signature.result);
        // The arguments alone do not show where the `...` is, so such a call spells the whole type.
        if signature.variadic_after.is_some() {
            self.parameter_list(signature, |printer, _, parameter| put!(printer, parameter.ty));
            put!(self, " ");
        }
        put!(self, callee, "(");
        let arguments = signature.parameters.iter().zip(self.body.list(arguments));
        self.commas(arguments, |printer, (&parameter, &argument)| put!(printer, parameter, After(" %", argument)));
        put!(self, ")");
    }

    #[inline(never)]
    fn switch(&mut self, value: Value, default: BlockId, cases: TableId) {
        put!(self, "switch ", Typed(value), ", ", label(default), " [\n");
        for &(case, target) in &self.body.tables[cases.index()] {
            put!(self, "    ", Typed(case), ", ", label(target), "\n");
            self.pass_on_if_full();
        }
        put!(self, "  ]");
    }
}

impl Print for AsmId {
    fn print(self, printer: &mut Printer) {
        let asm = &printer.body.asms[self.index()];
        put!(printer, "asm ", asm.side_effects.then_some("sideeffect "));
        put!(printer, Quoted(&asm.template), ", ", Quoted(asm.constraints.as_bytes()));
    }
}
