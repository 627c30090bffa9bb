//! `#pragma pack`, which limits the alignment of the members of structures.

use crate::diagnostics::registry::Lexical;
use crate::lexer::literal::{self, Number};
use crate::lexer::{Kind, Token};
use crate::preprocessor::Preprocessor;
use crate::source::Symbol;

#[derive(Debug, Default)]
pub struct Packing {
    current: Option<u32>,
    /// What each `push` saved, with its label.
    saved: Vec<(Option<Symbol>, Option<u32>)>,
}

impl Preprocessor<'_> {
    /// Reads `()`, `(N)` or `(push or pop [, label] [, N])`, and gives the limit that is then in force.
    pub(super) fn pack(&mut self, operands: &[Token]) -> Option<Option<u32>> {
        let operands = self.expanded(operands);
        let [Token { kind: Kind::LeftParen, .. }, list @ .., Token { kind: Kind::RightParen, .. }, _] = &operands[..]
        else {
            return None;
        };
        let items = list.split(|token| token.kind == Kind::Comma).map(|item| <[Token; 1]>::try_from(item).ok());
        let mut items: Vec<Token> =
            if list.is_empty() { Vec::new() } else { items.collect::<Option<Vec<_>>>()?.concat() };
        let limit = match items.pop_if(|last| last.kind == Kind::Number) {
            Some(number) => Some(self.pack_limit(number)?),
            None => None,
        };
        match items[..] {
            [] => self.pragmas.packing.current = None,
            [action] => self.pack_action(action, None)?,
            [action, label] if label.kind == Kind::Identifier => self.pack_action(action, Some(label.symbol))?,
            _ => return None,
        }
        let packing = &mut self.pragmas.packing;
        packing.current = limit.unwrap_or(packing.current);
        Some(packing.current)
    }

    /// Zero means no limit.
    fn pack_limit(&mut self, token: Token) -> Option<Option<u32>> {
        let context = &mut self.lexer.context;
        let text = context.interner.spellings().bytes(token.symbol);
        match literal::number(text, token.span, &self.options.dialect, &mut context.diagnostics)? {
            Number::Integer(integer) if matches!(integer.value, 0 | 1 | 2 | 4 | 8 | 16) => {
                Some(Some(integer.value as u32).filter(|&limit| limit != 0))
            }
            _ => None,
        }
    }

    fn pack_action(&mut self, action: Token, label: Option<Symbol>) -> Option<()> {
        let Packing { current, saved } = &mut self.pragmas.packing;
        match self.lexer.spelling(action) {
            b"push" => saved.push((label, *current)),
            b"pop" => match saved.iter().rposition(|&(name, _)| label.is_none() || name == label) {
                Some(index) => {
                    *current = saved[index].1;
                    saved.truncate(index);
                }
                None => _ = self.report(action.span, Lexical::UnmatchedPop { name: "pack(pop, ...)" }),
            },
            b"show" => {
                let message = format!("value of #pragma pack(show) == {}", current.unwrap_or(8));
                self.report(action.span, Lexical::PragmaMessage { message });
            }
            _ => return None,
        }
        Some(())
    }
}
