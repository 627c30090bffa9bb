//! GNU inline assembly: its operands and their constraints.

use rustc_hash::FxHashSet;

use crate::ast;
use crate::diagnostics::registry::Semantic;
use crate::sema::Flags;
use crate::sema::checker::{Checked, Checker};
use crate::sema::tree::{Asm, AsmOperand, AsmPiece, Expr, ExprKind, StmtKind};
use crate::source::{Span, Symbol};
use crate::target::Target;

/// The letters of constraints that mean a register, and those that mean a constant.
fn constraint_letters(target: Target) -> (&'static [u8], &'static [u8]) {
    match target {
        Target::X86_64 => (b"rpabcdSDAqQRlftuxyvkY", b"insEFIJKLMNOeZCG"),
        Target::Aarch64 => (b"rpwxyzS", b"insEFIJKLMNYZ"),
    }
}

impl<'a> Checker<'_, 'a> {
    #[inline(never)]
    pub(super) fn asm_statement(&mut self, syntax: &'a ast::Asm<'a>, span: Span) -> Checked<StmtKind<'a>> {
        let mut operands = Vec::new();
        for (index, operand) in syntax.outputs.iter().chain(syntax.inputs).enumerate() {
            let outputs = operands.get(..syntax.outputs.len()).filter(|_| index >= syntax.outputs.len());
            operands.push(self.asm_operand(operand, outputs)?);
        }
        let (outputs, inputs) = self.arena.alloc_slice_copy(&operands).split_at(syntax.outputs.len());
        self.check_operand_names(syntax)?;
        self.check_constraints_agree(syntax, &operands)?;
        let clobbers =
            syntax.clobbers.iter().map(|clobber| self.clobber(clobber, &operands)).collect::<Checked<Vec<_>>>()?;
        let labels = syntax.labels.iter().map(|&label| self.jump_to(label, true, span)).collect::<Checked<Vec<_>>>()?;
        let (clobbers, labels) = (self.arena.alloc_slice_copy(&clobbers), self.arena.alloc_slice_copy(&labels));
        let text = self.text_in_arena(syntax.template)?;
        let template =
            if syntax.is_basic { vec![AsmPiece::Text(text)] } else { self.asm_template(text, &operands, syntax)? };
        let (template, is_volatile) = (self.arena.alloc_slice_copy(&template), syntax.is_volatile);
        Ok(StmtKind::Asm(self.arena.alloc(Asm { template, is_volatile, outputs, inputs, clobbers, labels })))
    }

    /// Operands and labels share one name space.
    fn check_operand_names(&mut self, syntax: &ast::Asm) -> Checked<()> {
        let operands = syntax.outputs.iter().chain(syntax.inputs).filter_map(|operand| operand.name);
        let mut seen = FxHashSet::default();
        match operands.chain(syntax.labels.iter().copied()).find(|name| !seen.insert(name.symbol)) {
            Some(name) => self.fail(name.span, Semantic::DuplicateAsmName { name: self.text(name.symbol) }),
            None => Ok(()),
        }
    }

    /// Every constraint lists as many alternatives, and no output is shared with two inputs.
    fn check_constraints_agree(&mut self, syntax: &ast::Asm, operands: &[AsmOperand]) -> Checked<()> {
        let alternatives = |operand: &AsmOperand| operand.constraint.split(|&letter| letter == b',').count();
        let mut tied = FxHashSet::default();
        for (operand, written) in operands.iter().zip(syntax.outputs.iter().chain(syntax.inputs)) {
            let (count, first, span) = (alternatives(operand), alternatives(&operands[0]), written.constraint[0].span);
            if count != first {
                return self.fail(span, Semantic::AsmAlternatives { count, first });
            } else if let Some(index) = operand.tied_to.filter(|&index| !tied.insert(index)) {
                return self.fail(span, Semantic::OutputTiedTwice { index });
            }
        }
        Ok(())
    }

    fn text_in_arena(&mut self, pieces: ast::StringLiteral) -> Checked<&'a [u8]> {
        let id = self.plain_string(pieces)?;
        Ok(self.arena.alloc_slice_copy(self.unit.strings.bytes(id)))
    }

    /// `outputs` are those of the statement if this is an input.
    fn asm_operand(
        &mut self,
        syntax: &'a ast::AsmOperand<'a>,
        outputs: Option<&[AsmOperand]>,
    ) -> Checked<AsmOperand<'a>> {
        let (constraint, value) = (self.text_in_arena(syntax.constraint)?, self.expression(syntax.value)?);
        let name = syntax.name.map_or(Symbol::EMPTY, |name| name.symbol);
        let mut operand =
            AsmOperand { name, constraint, allows_register: false, allows_memory: false, tied_to: None, value };
        if self.read_constraint(&mut operand, outputs).is_none() {
            let (role, constraint) =
                (if outputs.is_some() { "input" } else { "output" }, String::from_utf8_lossy(constraint).into_owned());
            return self.fail(syntax.constraint[0].span, Semantic::InvalidConstraint { role, constraint });
        }
        let is_in_memory = operand.allows_memory && !operand.allows_register;
        if outputs.is_some() && !is_in_memory {
            operand.value = self.rvalue(value)?;
            self.require_complete(operand.value.ty, value.span, |ty| Semantic::IncompleteValue { ty })?;
            return Ok(operand);
        }
        self.check_asm_lvalue(value, outputs.is_none(), is_in_memory)?;
        Ok(operand)
    }

    fn check_asm_lvalue(&mut self, value: &Expr, is_output: bool, is_in_memory: bool) -> Checked<()> {
        let is_lane = matches!(value.kind, ExprKind::Subscript { base, .. } if self.types().is_vector(base.ty));
        let is_void = self.types().is_void(value.ty) && matches!(value.kind, ExprKind::Unary { .. }) && is_in_memory;
        if !value.is_lvalue() && !is_void
            || is_output && value.ty.is_const()
            || is_in_memory && (is_lane || self.bit_field(value).is_some())
        {
            return self.fail(value.span, Semantic::AsmLvalue);
        } else if !is_in_memory {
            return self.require_complete(value.ty, value.span, |ty| Semantic::IncompleteValue { ty });
        }
        match value.kind {
            ExprKind::Local(id) => self.unit[id].flags |= Flags::ADDRESS_TAKEN,
            _ => self.expose_address(value, value.span)?,
        }
        Ok(())
    }

    /// Works out where the operand may be. `None` if the constraint is malformed.
    fn read_constraint(&self, operand: &mut AsmOperand, outputs: Option<&[AsmOperand]>) -> Option<()> {
        let (target, mut rest) = (self.types().target, operand.constraint);
        let (registers, constants) = constraint_letters(target);
        if outputs.is_none() {
            rest = rest.strip_prefix(b"=").or(rest.strip_prefix(b"+"))?;
        }
        let mut allows_constant = false;
        while let Some((&letter, after)) = rest.split_first() {
            rest = match letter {
                b'0'..=b'9' | b'[' => {
                    let outputs = outputs?;
                    let (index, after) = self.operand_reference(rest, outputs.iter().map(|output| output.name))?;
                    let output = outputs.get(index as usize).filter(|output| !output.constraint.starts_with(b"+"))?;
                    operand.allows_register |= output.allows_register;
                    (operand.allows_memory, operand.tied_to) =
                        (operand.allows_memory | output.allows_memory, Some(index));
                    after
                }
                // A condition code, such as `@ccz`, takes up the rest.
                b'@' if outputs.is_none() && after.starts_with(b"cc") => {
                    operand.allows_register = true;
                    &[]
                }
                _ => {
                    match letter {
                        b'm' | b'o' | b'V' | b'<' | b'>' => operand.allows_memory = true,
                        b'Q' if target == Target::Aarch64 => operand.allows_memory = true,
                        b'g' | b'X' => (operand.allows_register, operand.allows_memory) = (true, true),
                        b'&' | b'%' | b',' | b'?' | b'!' | b'*' | b'#' => {}
                        b'=' | b'+'
                            if outputs.is_none()
                                && operand.constraint[..operand.constraint.len() - rest.len()].ends_with(b",") => {}
                        _ if registers.contains(&letter) => operand.allows_register = true,
                        _ if constants.contains(&letter) => allows_constant = true,
                        _ => return None,
                    }
                    // x86's `Y` is the first of two letters.
                    if letter == b'Y' && target == Target::X86_64 { after.get(1..)? } else { after }
                }
            };
        }
        (operand.allows_register || operand.allows_memory || allows_constant && outputs.is_some()).then_some(())
    }
}
