//! Both sides of a call: passing and receiving arguments and results.

use super::prelude::*;
use crate::ir::{ListId, Parameter, Passing, SignatureId};
use crate::x86_64::assembler::Callee;
use crate::x86_64::machine::INTEGER_ARGUMENTS;
use crate::x86_64::plan::{Arguments, Home, Part, result_parts};
use smallvec::SmallVec;

/// Whether a narrow integer is handed over sign-extended, if it is extended at all.
fn is_sign_extended(parameter: &Parameter) -> Option<bool> {
    match parameter.passing {
        Passing::SignExt => Some(true),
        Passing::ZeroExt => Some(false),
        _ => None,
    }
}

impl Selector<'_, '_> {
    #[inline(never)]
    pub(super) fn call(&mut self, callee: Value, signature: SignatureId, arguments: ListId) {
        self.prepare_call(callee, signature, arguments);
        match callee.as_global() {
            Some(global) => self.asm.call(Callee::Global(global)),
            None => self.asm.unary(CALL_INDIRECT, Quad, R10),
        }
        let ty = self.insts[self.inst.index()].ty;
        if ty != Ty::VOID {
            self.receive_result(ty, self.home_in(self.inst.index(), self.block));
        }
    }

    /// Puts the arguments in place, and a callee that is not a global in `%r10`.
    #[inline(always)]
    fn prepare_call(&mut self, callee: Value, signature: SignatureId, arguments: ListId) {
        let (signature, arguments) = (&self.function.module[signature], self.body.list(arguments));
        if callee.as_global().is_none() {
            let callee = self.source(callee);
            self.add_move(R10.into(), callee, Quad);
        }
        let placed = if Arguments::are_general_registers(&signature.parameters) {
            for ((&argument, parameter), reg) in arguments.iter().zip(&signature.parameters).zip(INTEGER_ARGUMENTS) {
                if argument.as_inst().is_none_or(|inst| self.register_of(inst) != Some(reg)) {
                    let source = self.source(argument);
                    self.add_move(reg.into(), source, size_of_scalar(parameter.ty));
                }
            }
            self.flush_moves();
            Arguments::default()
        } else {
            self.pass_arguments(&signature.parameters, |this, index| this.source(arguments[index]))
        };
        if signature.variadic_after.is_some() {
            // psABI 3.5.7: `%al` bounds the number of vector registers used.
            self.load(Rax, Source::Immediate(placed.floats as i64), Long);
        }
    }

    /// Calls a function of the C library or of libgcc.
    pub(super) fn call_routine(&mut self, name: &str, arguments: &[(Ty, Source)], result: Option<(Ty, Operand)>) {
        let parameters: SmallVec<[Parameter; 5]> = arguments.iter().map(|&(ty, _)| Parameter::direct(ty)).collect();
        self.pass_arguments(&parameters, |_, index| arguments[index].1);
        self.asm.call(Callee::Routine(name));
        if let Some((ty, to)) = result {
            self.receive_result(ty, Some(to));
        }
    }

    #[inline(never)]
    fn pass_arguments(&mut self, parameters: &[Parameter], source: impl Fn(&mut Self, usize) -> Source) -> Arguments {
        let mut placed = Arguments::default();
        let mut narrow: SmallVec<[(Reg, u32, bool); 6]> = SmallVec::new();
        for (index, parameter) in parameters.iter().enumerate() {
            let source = source(self, index);
            placed.place(self.types, parameter, |Part { offset, home }| match home {
                Home::Register(reg, size) => {
                    self.add_move(reg.into(), source.part(offset), size);
                    if let Some(signed) = is_sign_extended(parameter) {
                        narrow.push((reg, bits_of(parameter.ty), signed));
                    }
                }
                Home::Stack { offset: at, size } => self.pass_on_stack(parameter, source.part(offset), at, size),
                Home::X87 => unreachable!("only results travel on the x87 stack"),
            });
        }
        self.flush_moves();
        narrow.into_iter().for_each(|(reg, bits, signed)| self.extend(reg, reg.into(), bits, signed, Long));
        placed
    }

    fn pass_on_stack(&mut self, parameter: &Parameter, source: Source, offset: i32, size: u32) {
        let to = Address::at(Rsp, offset);
        match (parameter.passing, is_sign_extended(parameter)) {
            (Passing::ByVal(_), _) => self.copy_object(to, source, size),
            (_, Some(signed)) => {
                self.extend(Rax, source, bits_of(parameter.ty), signed, Long);
                self.store(to, Rax.into(), Long);
            }
            _ if size > 8 => self.copy_bytes(to, Source::Address(source.address()), size),
            _ => self.store(to, source, Size::within(size)),
        }
    }

    fn receive_result(&mut self, ty: Ty, to: Option<Operand>) {
        match (Class::of(ty), to) {
            (Class::Integer, Some(to)) => self.copy(to, Rax.into(), size_of_scalar(ty)),
            (_, Some(to)) if ty == Ty::HALF || Class::of(ty) == Class::Float => {
                self.copy(to, Xmm0.into(), size_of_scalar(ty))
            }
            (Class::Memory, _) => {
                for Part { offset, home } in self.parts_of_result(ty) {
                    match (home, to.map(|to| to.address().plus(offset))) {
                        (Home::Register(reg, size), Some(to)) => self.store(to, reg.into(), size),
                        (Home::X87, Some(to)) => self.pop_x87(Ty::X86_FP80, to.into()),
                        (Home::X87, None) => self.asm.fixed(FPOP),
                        _ => {}
                    }
                }
            }
            _ => {}
        }
    }

    fn parts_of_result(&mut self, ty: Ty) -> SmallVec<[Part; 2]> {
        result_parts(self.types, ty).unwrap_or_else(|| {
            self.refuse("a result that needs more registers than there are");
            SmallVec::new()
        })
    }

    pub(super) fn receive_parameters(&mut self) {
        let mut placed = Arguments::default();
        for (number, parameter) in self.function.signature.parameters.iter().enumerate() {
            let to = self.home_in(self.body.insts.len() + number, self.block);
            placed.place(self.types, parameter, |Part { offset, home }| {
                let Some(to) = to.map(|to| to.part(offset)) else { return };
                match home {
                    Home::Register(reg, size) => self.add_move(to, reg.into(), size),
                    Home::Stack { offset, size } if size > 8 => {
                        self.add_slot_moves(parameter.ty, to.address(), self.layout.incoming.plus(offset), size);
                    }
                    Home::Stack { offset, size } => {
                        self.add_move(to, self.layout.incoming.plus(offset).into(), Size::within(size));
                    }
                    Home::X87 => unreachable!("only results travel on the x87 stack"),
                }
            });
        }
        self.flush_moves();
    }

    pub(super) fn return_value(&mut self, value: Option<Value>) {
        self.check_canary();
        if let Some(value) = value.or(self.function.result_pointer()) {
            let (ty, source) = (self.body.type_of(value), self.source(value));
            match (Class::of(ty), is_sign_extended(&self.function.signature.result)) {
                (Class::Integer, Some(signed)) => self.extend(Rax, source, bits_of(ty), signed, Long),
                (Class::Integer, None) => self.load(Rax, source, size_of_scalar(ty)),
                (Class::Float, _) => self.load(Xmm0, source, size_of_scalar(ty)),
                (Class::Memory, _) => {
                    for Part { offset, home } in self.parts_of_result(ty).into_iter().rev() {
                        match home {
                            Home::Register(reg, size) => self.load(reg, source.part(offset), size),
                            _ => self.push_x87(Ty::X86_FP80, source.part(offset)),
                        }
                    }
                }
            }
        }
        self.leave(|this| this.asm.fixed(RET));
    }

    /// Makes a jump of a call after which the function only returns, if the callee cannot miss this frame.
    #[inline]
    pub(super) fn try_tail_call(&mut self, inst: InstId) -> bool {
        let Op::Call { callee, signature, arguments } = self.body[inst].op else { return false };
        let (frame, own, called) = (&self.plan.frame, self.function.signature, &self.function.module[signature]);
        let is_possible = !frame.has_objects
            && !frame.is_reentered
            && frame.canary.is_none()
            && self.function.intrinsic(callee).is_none()
            && self.function.result_pointer().is_none()
            && (own.result == called.result || own.result.ty == Ty::VOID && is_native(called.result.ty))
            && self.only_returns_after(inst)
            && Arguments::after(self.types, &called.parameters).stack_size == 0;
        if is_possible {
            self.prepare_call(callee, signature, arguments);
            self.leave(|this| match callee.as_global() {
                Some(global) => this.asm.tail_call(Callee::Global(global)),
                None => this.asm.unary(JMP_INDIRECT, Quad, R10),
            });
        }
        is_possible
    }

    fn only_returns_after(&self, call: InstId) -> bool {
        let &[.., before, last] = self.body.insts_of(self.block) else { return false };
        let is_result = |value: Value, block: BlockId| {
            let copies = self.plan.edges.between(self.block, block);
            value == call.into() || copies.iter().any(|copy| copy.destination == value && copy.source == call.into())
        };
        before == call
            && match self.body[last].op {
                Op::Ret { value } => value.is_none_or(|value| value == call.into()),
                Op::Br { target } => match self.only_instruction(target) {
                    Some(Op::Ret { value }) => value.is_none_or(|value| is_result(value, target)),
                    _ => false,
                },
                _ => false,
            }
    }
}
