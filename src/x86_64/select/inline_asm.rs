//! Moves the operands of inline assembly to the places that its constraints ask for, and its outputs back.

use super::prelude::*;
use super::template::{self, Filling};
use crate::ir::{AsmId, ListId};
use crate::x86_64::assembler::Printer;
use crate::x86_64::machine::RegSet;
use crate::x86_64::plan::{AsmOperand, AsmPlace, AsmStatement, value_size};

/// Moves that happen at once need these, so an operand gets into one only afterwards.
const LOADED_LAST: RegSet = RegSet::of(&[R11, Xmm15]);

impl Selector<'_, '_> {
    pub(super) fn inline_asm(&mut self, asm: AsmId, arguments: ListId) {
        let statement = match AsmStatement::parse(self.function, asm, arguments) {
            Ok(statement) => statement,
            Err(what) => return self.refuse(what),
        };
        // An output that is written through a pointer finds that pointer here afterwards.
        let keep_pointer = |operand: &AsmOperand| {
            let pointer =
                operand.argument.filter(|_| operand.is_output && !matches!(operand.place, AsmPlace::Memory(_)))?;
            let (kept, pointer) = (self.temporary(8), self.source(pointer));
            self.store(kept, pointer, Quad);
            Some(kept)
        };
        let pointers: Vec<Option<Address>> = statement.operands.iter().map(keep_pointer).collect();
        let fillings = self.move_operands_in(&statement);
        let loses_frame = self.plan.frame.has_frame_pointer && statement.clobbers.contains(Rbp);
        if loses_frame && statement.operands.iter().any(|operand| operand.place.registers().contains(Rbp)) {
            return self.refuse("an inline assembly operand in %rbp, in a function that needs a frame pointer,");
        }
        // Two pushes keep the stack aligned.
        (0..2).filter(|_| loses_frame).for_each(|_| self.asm.in_opcode(PUSH, Quad, Rbp));
        let (mut text, unique) = (Printer::new(self.function.module, None), (self.function.id, self.inst));
        match template::print(&mut text, &self.body.asms[asm.index()].template, &fillings, unique) {
            Ok(()) => self.asm.verbatim(text.out.as_bytes()),
            Err(what) => self.refuse(what),
        }
        (0..2).filter(|_| loses_frame).for_each(|_| self.asm.in_opcode(POP, Quad, Rbp));
        self.move_outputs_back(&statement, &pointers);
    }

    fn move_operands_in(&mut self, statement: &AsmStatement) -> Vec<Filling> {
        let sources: Vec<Option<Source>> = statement.operands.iter().map(|operand| self.asm_input(operand)).collect();
        for depth in (0..8).rev() {
            let mut inputs = statement.operands.iter().zip(&sources);
            if let Some((operand, &Some(source))) = inputs.rfind(|(operand, _)| operand.place == AsmPlace::X87(depth)) {
                self.push_x87(operand.ty, source);
            }
        }
        let (mut loads, mut fillings) = (Vec::new(), Vec::new());
        for (operand, source) in statement.operands.iter().zip(sources) {
            let in_memory = operand.tied_to.filter(|_| matches!(operand.place, AsmPlace::Memory(_)));
            fillings.push(match (in_memory, source) {
                (Some(output), Some(value)) => {
                    self.fill_tied_memory(&statement.operands[output], operand, value);
                    fillings[output]
                }
                _ => self.place_operand(operand, source, &mut loads),
            });
        }
        let mut last = Vec::new();
        for (reg, source, size) in loads {
            if LOADED_LAST.contains(reg) || reg.is_xmm() && size < Long {
                let copy = self.temporary(16);
                self.store(copy, source, size);
                last.push((reg, copy, if reg.is_xmm() { size.widened() } else { size }));
            } else {
                self.add_move(reg.into(), source, size);
            }
        }
        self.flush_moves();
        last.into_iter().for_each(|(reg, copy, size)| self.load(reg, copy.into(), size));
        fillings
    }

    fn fill_tied_memory(&mut self, output: &AsmOperand, input: &AsmOperand, value: Source) {
        let Some(pointer) = output.argument else { return };
        let to = self.address(pointer);
        if input.is_indirect {
            self.copy_bytes(to, value, value_size(self.types, input.ty));
        } else {
            self.copy_value(input.ty, to.into(), value);
        }
    }

    /// What an operand brings in: its value, or its address if it stays in memory.
    fn asm_input(&mut self, operand: &AsmOperand) -> Option<Source> {
        let source = self.source(operand.argument?);
        match operand.place {
            AsmPlace::Memory(_) => Some(source),
            _ if operand.is_output => None,
            _ if operand.is_indirect => {
                let copy = self.temporary(16);
                self.copy_bytes(copy, source, value_size(self.types, operand.ty).min(16));
                Some(copy.into())
            }
            _ => Some(source),
        }
    }

    /// Notes the registers that an operand needs loaded, and returns what stands for it in the template.
    fn place_operand(
        &mut self,
        operand: &AsmOperand,
        source: Option<Source>,
        loads: &mut Vec<(Reg, Source, Size)>,
    ) -> Filling {
        let size = self.register_size(operand.ty);
        match (operand.place, source) {
            (AsmPlace::Register(reg), _) => {
                loads.extend(source.map(|source| (reg, source, if reg.is_xmm() { size } else { size.min(Quad) })));
                Filling::Register(reg, size)
            }
            (AsmPlace::Pair(low, high), _) => {
                loads.extend(source.into_iter().flat_map(|source| [(low, source, Quad), (high, source.part(8), Quad)]));
                Filling::Register(low, Quad)
            }
            (AsmPlace::Memory(Some(reg)), Some(pointer)) => {
                loads.push((reg, pointer, Quad));
                Filling::Memory(Address::at(reg, 0))
            }
            (AsmPlace::Memory(None), Some(Source::Address(address))) => Filling::Memory(address),
            (AsmPlace::Spilled, Some(Source::Memory(address))) => Filling::Memory(address),
            (AsmPlace::Spilled, Some(value)) => {
                let copy = self.temporary(8);
                self.store(copy, value, size);
                Filling::Memory(copy)
            }
            (AsmPlace::X87(depth), _) => Filling::X87(depth),
            (AsmPlace::Flag(_), _) => Filling::Nothing,
            (AsmPlace::Immediate, _) => self.immediate_filling(operand),
            _ => {
                self.refuse("an inline assembly output that is not a variable, in memory,");
                Filling::Nothing
            }
        }
    }

    fn immediate_filling(&self, operand: &AsmOperand) -> Filling {
        let Some(argument) = operand.argument else { return Filling::Nothing };
        match (self.body.as_int(argument), self.body.to_constant(argument).and_then(|constant| constant.as_address())) {
            (Some(number), _) => Filling::Number(if operand.ty == Ty::I1 { number as i64 & 1 } else { number as i64 }),
            (_, Some((global, offset))) => Filling::Symbol(global, offset),
            _ => Filling::Nothing,
        }
    }

    fn register_size(&self, ty: Ty) -> Size {
        Size::holding(8 * value_size(self.types, ty).min(16))
    }

    fn move_outputs_back(&mut self, statement: &AsmStatement, pointers: &[Option<Address>]) {
        let result = self.body[self.inst].ty;
        let is_direct = |operand: &&AsmOperand| operand.is_output && !operand.is_indirect;
        let has_several = statement.operands.iter().filter(is_direct).count() > 1;
        let (mut outputs, mut indirect) = (Vec::new(), Vec::new());
        for (operand, &pointer) in statement.operands.iter().zip(pointers) {
            let Some(pointer) = pointer else { continue };
            let copy = self.temporary(16);
            outputs.push((operand, Operand::Memory(copy)));
            indirect.push((operand.ty, pointer, copy));
        }
        // These come second, as a single one may go to a register that another output is in.
        for (operand, index) in statement.operands.iter().filter(is_direct).zip(0..) {
            let offset = if has_several { self.types.member(result, index).1 as i32 } else { 0 };
            outputs.push((operand, self.destination().part(offset)));
        }
        // Reading the flags and narrow floats takes `%rax`, so the general registers are read before them.
        for &(operand, to) in &outputs {
            match operand.place {
                AsmPlace::Register(reg) if !reg.is_xmm() => {
                    self.copy(to, reg.into(), self.register_size(operand.ty).min(Quad))
                }
                AsmPlace::Pair(low, high) => {
                    self.copy(to, low.into(), Quad);
                    self.copy(to.part(8), high.into(), Quad);
                }
                _ => {}
            }
        }
        self.move_other_outputs_back(statement, &outputs);
        for (ty, pointer, copy) in indirect {
            let to = self.pointed_to(pointer.into(), R11);
            self.copy_members(ty, to, copy);
        }
    }

    fn move_other_outputs_back(&mut self, statement: &AsmStatement, outputs: &[(&AsmOperand, Operand)]) {
        for &(operand, to) in outputs {
            match operand.place {
                AsmPlace::Register(reg) if reg.is_xmm() => self.copy(to, reg.into(), self.register_size(operand.ty)),
                AsmPlace::Flag(condition) => self.set_boolean(to, condition.into(), self.register_size(operand.ty)),
                _ => {}
            }
        }
        let mut left_on_stack = 0;
        for depth in 0..8 {
            let is_here = |operand: &AsmOperand| operand.place == AsmPlace::X87(depth);
            match outputs.iter().find(|(operand, _)| is_here(operand)) {
                Some(&(operand, to)) => self.pop_x87(operand.ty, to),
                None if statement.x87_clobbers & 1 << depth == 0 => {
                    left_on_stack += usize::from(statement.operands.iter().any(is_here));
                }
                None => {}
            }
        }
        (0..left_on_stack).for_each(|_| self.asm.fixed(FPOP));
    }
}
