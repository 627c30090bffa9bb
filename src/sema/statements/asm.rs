//! GNU inline assembly: its operands, their constraints and its clobbers.

use crate::ast;
use crate::diagnostics::registry::Semantic;
use crate::sema::StringId;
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

fn is_register(name: &str, target: Target) -> bool {
    let numbered = |prefix: &str, text: &str, count: u32| {
        text.strip_prefix(prefix).and_then(|n| n.parse::<u32>().ok()).is_some_and(|n| n < count)
    };
    let listed = |names: &str, text: &str| names.split(' ').any(|known| known == text);
    match target {
        Target::X86_64 => {
            listed("ax bx cx dx si di bp sp", name.strip_prefix(['e', 'r']).unwrap_or(name))
                || listed("al ah bl bh cl ch dl dh sil dil bpl spl st flags fpsr fpcr dirflag", name)
                || numbered("r", name.strip_suffix(['d', 'w', 'b']).unwrap_or(name), 16)
                || numbered("st(", name.strip_suffix(')').unwrap_or(""), 8)
                || [("xmm", 32), ("ymm", 32), ("zmm", 32), ("mm", 8), ("k", 8), ("", 54)]
                    .iter()
                    .any(|&(prefix, count)| numbered(prefix, name, count))
        }
        Target::Aarch64 => {
            listed("sp wsp fp lr fpcr fpsr nzcv", name)
                || ["x", "w", "r", "v", "q", "d", "s"].iter().any(|prefix| numbered(prefix, name, 32))
        }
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
        let clobbers = syntax.clobbers.iter().map(|clobber| self.clobber(clobber)).collect::<Checked<Vec<_>>>()?;
        let labels = syntax.labels.iter().map(|&label| self.jump_to(label, true, span)).collect::<Checked<Vec<_>>>()?;
        let (clobbers, labels) = (self.arena.alloc_slice_copy(&clobbers), self.arena.alloc_slice_copy(&labels));
        let text = self.text_in_arena(syntax.template)?;
        let template =
            if syntax.is_basic { vec![AsmPiece::Text(text)] } else { self.asm_template(text, &operands, syntax)? };
        let (template, is_volatile) = (self.arena.alloc_slice_copy(&template), syntax.is_volatile);
        Ok(StmtKind::Asm(self.arena.alloc(Asm { template, is_volatile, outputs, inputs, clobbers, labels })))
    }

    fn text_in_arena(&mut self, pieces: ast::StringLiteral) -> Checked<&'a [u8]> {
        let id = self.plain_string(pieces)?;
        Ok(self.arena.alloc_slice_copy(self.unit.strings.bytes(id)))
    }

    fn clobber(&mut self, pieces: ast::StringLiteral) -> Checked<StringId> {
        let id = self.plain_string(pieces)?;
        if matches!(self.unit.strings.bytes(id), b"memory" | b"cc" | b"redzone") {
            Ok(id)
        } else {
            self.check_register_name(id).map(|()| id)
        }
    }

    pub fn check_register_name(&mut self, id: StringId) -> Checked<()> {
        let name = String::from_utf8_lossy(self.unit.strings.bytes(id)).into_owned();
        if is_register(name.trim_start_matches(['%', '#']), self.types().target) {
            return Ok(());
        }
        self.fail(self.unit.strings[id].span, Semantic::UnknownRegister { name })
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
            ExprKind::Local(id) => self.unit[id].flags |= crate::sema::Flags::ADDRESS_TAKEN,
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
