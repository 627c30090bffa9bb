//! `#embed` and `__has_embed` (C23 6.10.4).
//!
//! The resource is written out as a list of numbers and read like a header, so it streams through in batches.

use crate::diagnostics::registry::Lexical;
use crate::lexer::{Kind, Token, names};
use crate::preprocessor::macros::closing_parenthesis;
use crate::preprocessor::{Preprocessor, limits};

#[derive(Default)]
struct Parameters {
    limit: Option<usize>,
    offset: usize,
    prefix: Vec<u8>,
    suffix: Vec<u8>,
    if_empty: Vec<u8>,
    /// The first parameter that we do not know.
    unknown: Option<Token>,
}

impl Parameters {
    fn select<'a>(&self, resource: &'a [u8]) -> &'a [u8] {
        let rest = resource.get(self.offset..).unwrap_or_default();
        &rest[..self.limit.unwrap_or(usize::MAX).min(rest.len())]
    }

    /// How much of the resource must be read. A device may have no end.
    fn extent(&self) -> usize {
        self.limit.map_or(usize::MAX, |limit| limit.saturating_add(self.offset)).min(limits::SOURCE_BYTES / 4)
    }
}

impl Preprocessor<'_> {
    pub(super) fn embed(&mut self, directive: Token) -> Option<()> {
        self.check_c23_directive(directive);
        let mut operands = self.header_operands();
        let name = self.take_header_name(&mut operands)?;
        let parameters = self.embed_parameters(&operands)?;
        if let Some(unknown) = parameters.unknown {
            return self.fail(unknown.span, Lexical::UnknownEmbedParameter { name: self.text(unknown).into() });
        }
        let Some(resource) = self.files.read_resource(&name, parameters.extent()) else {
            return self.missing_header(&name);
        };
        if resource.len() == limits::SOURCE_BYTES / 4 {
            return self.stop(
                name.span,
                Lexical::LimitExceeded { what: "bytes in an embedded resource", limit: resource.len() },
            );
        }
        let text = match parameters.select(&resource) {
            [] => parameters.if_empty,
            [first, rest @ ..] => {
                let (mut text, mut digits) = (parameters.prefix, itoa::Buffer::new());
                text.extend_from_slice(digits.format(*first).as_bytes());
                for &byte in rest {
                    text.extend_from_slice(b", ");
                    text.extend_from_slice(digits.format(byte).as_bytes());
                }
                text.push(b' ');
                text.extend(parameters.suffix);
                text
            }
        };
        self.enter_resource(text, name.span);
        Some(())
    }

    /// The value of `__STDC_EMBED_NOT_FOUND__`, `__STDC_EMBED_FOUND__` or `__STDC_EMBED_EMPTY__`.
    pub(in crate::preprocessor) fn has_embed(&mut self, mut operands: Vec<Token>) -> Option<u64> {
        self.expand_operands(&mut operands);
        let name = self.take_header_name(&mut operands)?;
        let parameters = self.embed_parameters(&operands)?;
        Some(match self.files.read_resource(&name, parameters.offset.saturating_add(1)) {
            Some(resource) if parameters.unknown.is_none() => 1 + u64::from(parameters.select(&resource).is_empty()),
            _ => 0,
        })
    }

    fn embed_parameters(&mut self, mut tokens: &[Token]) -> Option<Parameters> {
        let (mut parameters, mut seen) = (Parameters::default(), Vec::new());
        while let [first, _, ..] = *tokens {
            let length = if tokens[1].kind == Kind::ColonColon && tokens[2].kind.is_name() { 3 } else { 1 };
            let words = tokens[..length].iter().map(|&token| self.text(token).trim_matches('_').to_owned());
            let name: String = words.collect();
            let close = closing_parenthesis(tokens, length);
            if !first.kind.is_name() || seen.contains(&name) {
                return self.fail(first.span, Lexical::MalformedEmbedParameter { name });
            }
            match (name.as_str(), close.map(|close| &tokens[length + 1..close])) {
                ("limit", Some(clause)) => parameters.limit = Some(self.embed_count(first, clause)?),
                ("clang::offset" | "gnu::offset", Some(clause)) => {
                    parameters.offset = self.embed_count(first, clause)?
                }
                ("prefix", Some(clause)) => parameters.prefix = self.embed_text(clause),
                ("suffix", Some(clause)) => parameters.suffix = self.embed_text(clause),
                ("if_empty", Some(clause)) => parameters.if_empty = self.embed_text(clause),
                ("limit" | "prefix" | "suffix" | "if_empty", None) => {
                    return self.fail(first.span, Lexical::MalformedEmbedParameter { name });
                }
                _ => parameters.unknown = parameters.unknown.or(Some(first)),
            }
            tokens = &tokens[close.map_or(length, |close| close + 1)..];
            seen.push(name);
        }
        Some(parameters)
    }

    fn embed_count(&mut self, parameter: Token, clause: &[Token]) -> Option<usize> {
        let end = Token::new(Kind::EndOfDirective, names::EMPTY, parameter.span);
        let value = self.evaluate([clause, &[end]].concat())?.exact();
        let name = self.text(parameter).into();
        usize::try_from(value).ok().or_else(|| self.fail(parameter.span, Lexical::MalformedEmbedParameter { name }))
    }

    fn embed_text(&self, clause: &[Token]) -> Vec<u8> {
        clause.iter().flat_map(|&token| [self.lexer.spelling(token), b" "]).flatten().copied().collect()
    }
}
