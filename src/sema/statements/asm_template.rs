//! The template of an extended `asm` statement, cut into text and references to operands.

use crate::ast;
use crate::diagnostics::registry::Semantic;
use crate::sema::checker::{Checked, Checker};
use crate::sema::tree::{AsmOperand, AsmPiece};
use crate::source::Symbol;
use crate::target::Target;

impl<'a> Checker<'_, 'a> {
    pub(super) fn asm_template(
        &mut self,
        mut text: &'a [u8],
        operands: &[AsmOperand],
        syntax: &ast::Asm,
    ) -> Checked<Vec<AsmPiece<'a>>> {
        let hidden_inputs =
            operands.iter().filter(|operand| operand.constraint.starts_with(b"+")).map(|_| Symbol::EMPTY);
        let names = operands.iter().map(|operand| operand.name).chain(hidden_inputs);
        let names: Vec<Symbol> = names.chain(syntax.labels.iter().map(|label| label.symbol)).collect();
        let has_dialects = self.types().target == Target::X86_64;
        let mut pieces = Vec::new();
        while !text.is_empty() {
            let length = text
                .iter()
                .position(|byte| *byte == b'%' || has_dialects && b"{|}".contains(byte))
                .unwrap_or(text.len());
            let next = match text {
                _ if length > 0 => Some((AsmPiece::Text(&text[..length]), &text[length..])),
                [b'%', b'%' | b'{' | b'|' | b'}', rest @ ..] => Some((AsmPiece::Text(&text[1..2]), rest)),
                [b'%', b'=', rest @ ..] => Some((AsmPiece::Unique, rest)),
                [b'%', rest @ ..] => self.operand_piece(rest, &names),
                _ => Some((AsmPiece::Dialect(text[0]), &text[1..])),
            };
            let Some((piece, rest)) = next else {
                let escape = String::from_utf8_lossy(&text[..text.len().min(3)]).trim_end().to_owned();
                return self.fail(syntax.template[0].span, Semantic::InvalidAsmEscape { escape });
            };
            pieces.push(piece);
            text = rest;
        }
        Ok(pieces)
    }

    /// What follows a `%`: perhaps a letter, then a reference.
    fn operand_piece(&self, text: &'a [u8], names: &[Symbol]) -> Option<(AsmPiece<'a>, &'a [u8])> {
        let modifier = text.first().copied().filter(u8::is_ascii_alphabetic);
        let (index, rest) = self.operand_reference(&text[usize::from(modifier.is_some())..], names.iter().copied())?;
        ((index as usize) < names.len()).then_some((AsmPiece::Operand { index, modifier }, rest))
    }

    /// A number, or one of `names` in brackets, at the start of `text`. Gives also what follows it.
    pub(super) fn operand_reference<'t>(
        &self,
        text: &'t [u8],
        mut names: impl Iterator<Item = Symbol>,
    ) -> Option<(u32, &'t [u8])> {
        if let Some(inside) = text.strip_prefix(b"[") {
            let end = inside.iter().position(|&byte| byte == b']').filter(|&end| end > 0)?;
            let index = names.position(|name| self.spellings.bytes(name) == &inside[..end])?;
            return Some((index as u32, &inside[end + 1..]));
        }
        let (digits, rest) = text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count());
        Some((std::str::from_utf8(digits).ok()?.parse().ok()?, rest))
    }
}
