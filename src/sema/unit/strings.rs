//! The string literals of a translation unit.

use super::{GlobalId, StringId};
use crate::source::{Span, Symbol};
use crate::types::{Type, tables};

/// The contents of string literals.
#[derive(Debug, Default)]
pub struct Strings {
    bytes: Vec<u8>,
    literals: Vec<StringLiteral>,
}

#[derive(Clone, Copy, Debug)]
pub struct StringLiteral {
    /// Its array type, which counts the final null.
    pub ty: Type,
    pub span: Span,
    /// For `__func__` and its kin: that identifier, and the function it describes.
    pub predefined: Option<(Symbol, GlobalId)>,
    end: usize,
}

tables!(Strings { literals[StringId] = StringLiteral; });

impl Strings {
    pub fn add(&mut self, bytes: &[u8], ty: Type, span: Span) -> StringId {
        self.bytes.extend_from_slice(bytes);
        self.literals.push(StringLiteral { ty, span, predefined: None, end: self.bytes.len() });
        StringId(self.literals.len() as u32 - 1)
    }

    /// The elements in little-endian order, without the final null.
    pub fn bytes(&self, id: StringId) -> &[u8] {
        let start = id.index().checked_sub(1).map_or(0, |previous| self.literals[previous].end);
        &self.bytes[start..self[id].end]
    }
}
