//! GNU `asm` statements.

use crate::ast::{Asm, AsmOperand, Stmt, StmtKind};
use crate::diagnostics::registry::Syntax;
use crate::lexer::{Kind, Token};
use crate::parser::{Grammar, Parsed};

impl<'a> Grammar<'_, 'a> {
    /// `asm qualifiers ( template : outputs : inputs : clobbers : labels ) ;`
    #[inline(never)]
    pub(super) fn asm_statement(&mut self) -> Parsed<&'a Stmt<'a>> {
        let start = self.bump().span;
        let mut qualifiers = Vec::new();
        while matches!(self.kind(), Kind::Volatile | Kind::Inline | Kind::Goto) {
            let Token { kind, span, .. } = self.bump();
            if qualifiers.contains(&kind) {
                self.diagnostics.report(span, Syntax::DuplicateAsmQualifier { qualifier: kind.text() });
            } else {
                qualifiers.push(kind);
            }
        }
        let is_volatile = qualifiers.contains(&Kind::Volatile);
        let is_goto = qualifiers.contains(&Kind::Goto);
        let asm =
            self.parenthesized("after 'asm'", |p| p.asm_sections(Asm { is_volatile, is_goto, ..Asm::default() }))?;
        Ok(self.terminated(start, StmtKind::Asm(self.alloc(asm)), "after asm statement"))
    }

    fn asm_sections(&mut self, mut asm: Asm<'a>) -> Parsed<Asm<'a>> {
        asm.template = self.string_literal()?;
        asm.is_basic = self.at(Kind::RightParen);
        asm.outputs = self.asm_section(Self::asm_operand)?;
        asm.inputs = self.asm_section(Self::asm_operand)?;
        asm.clobbers = self.asm_section(Self::string_literal)?;
        if asm.is_goto {
            self.expect(Kind::Colon)?;
            asm.labels = self.comma_separated(Self::identifier)?;
        }
        Ok(asm)
    }

    /// A colon and a list of `item`s, a colon alone, or nothing.
    fn asm_section<T: Copy>(&mut self, item: fn(&mut Self) -> Parsed<T>) -> Parsed<&'a [T]> {
        if self.at(Kind::ColonColon) {
            let both = self.bump();
            self.insert_token(Token { kind: Kind::Colon, ..both });
            return Ok(&[]);
        }
        if !self.eat(Kind::Colon) || matches!(self.kind(), Kind::Colon | Kind::ColonColon | Kind::RightParen) {
            return Ok(&[]);
        }
        self.comma_separated(item)
    }

    /// `([ name ])? constraint ( expression )`
    fn asm_operand(&mut self) -> Parsed<AsmOperand<'a>> {
        let name = if self.at(Kind::LeftBracket) { Some(self.bracketed(Self::identifier)?) } else { None };
        let constraint = self.string_literal()?;
        Ok(AsmOperand { name, constraint, value: self.parenthesized("after an asm constraint", Self::expression)? })
    }
}
