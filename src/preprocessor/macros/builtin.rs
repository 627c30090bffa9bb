//! Names whose replacement is computed (C11 6.10.8, 6.10.9), and the operators that look like them.

use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use chrono::{DateTime, Local, NaiveDateTime};

use super::queries::Query;
use crate::diagnostics::registry::Lexical;
use crate::lexer::{Flags, Kind, Token, names};
use crate::preprocessor::Preprocessor;
use crate::preprocessor::print::quoted;
use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Builtin {
    Place(Place),
    /// `__builtin_LINE()` and its kin. They are functions to the program, but only we know the answers.
    PlaceFunction(Place),
    BaseFile,
    IncludeLevel,
    Counter,
    Date,
    Time,
    Timestamp,
    Pragma,
    Defined,
    Query(Query),
    /// A name that `#pragma GCC poison` has banned.
    Poisoned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    File,
    FileName,
    Line,
    Column,
}

impl Builtin {
    pub const NAMED: &[(&str, Builtin)] = &[
        ("__FILE__", Builtin::Place(Place::File)),
        ("__FILE_NAME__", Builtin::Place(Place::FileName)),
        ("__LINE__", Builtin::Place(Place::Line)),
        ("__builtin_FILE", Builtin::PlaceFunction(Place::File)),
        ("__builtin_FILE_NAME", Builtin::PlaceFunction(Place::FileName)),
        ("__builtin_LINE", Builtin::PlaceFunction(Place::Line)),
        ("__builtin_COLUMN", Builtin::PlaceFunction(Place::Column)),
        ("__BASE_FILE__", Builtin::BaseFile),
        ("__INCLUDE_LEVEL__", Builtin::IncludeLevel),
        ("__COUNTER__", Builtin::Counter),
        ("__DATE__", Builtin::Date),
        ("__TIME__", Builtin::Time),
        ("__TIMESTAMP__", Builtin::Timestamp),
        ("_Pragma", Builtin::Pragma),
        ("defined", Builtin::Defined),
        ("__has_attribute", Builtin::Query(Query::Attribute)),
        ("__has_builtin", Builtin::Query(Query::Builtin)),
        ("__has_c_attribute", Builtin::Query(Query::StandardAttribute)),
        ("__has_embed", Builtin::Query(Query::Embed)),
        ("__has_extension", Builtin::Query(Query::Extension)),
        ("__has_feature", Builtin::Query(Query::Feature)),
        ("__has_include", Builtin::Query(Query::Include)),
        ("__has_include_next", Builtin::Query(Query::IncludeNext)),
        ("__has_warning", Builtin::Query(Query::Warning)),
        ("__is_identifier", Builtin::Query(Query::Identifier)),
        ("__is_target_arch", Builtin::Query(Query::Architecture)),
        ("__is_target_vendor", Builtin::Query(Query::TriplePart(1))),
        ("__is_target_os", Builtin::Query(Query::TriplePart(2))),
        ("__is_target_environment", Builtin::Query(Query::TriplePart(3))),
        ("__building_module", Builtin::Query(Query::Never)),
        ("__has_constexpr_builtin", Builtin::Query(Query::Never)),
        ("__has_declspec_attribute", Builtin::Query(Query::Never)),
    ];

    /// Whether it is a macro as far as `#ifdef` can tell.
    pub fn counts_as_defined(self) -> bool {
        !matches!(self, Builtin::PlaceFunction(_) | Builtin::Defined | Builtin::Poisoned)
    }
}

impl Preprocessor<'_> {
    pub(super) fn replace_builtin(&mut self, name: Token, builtin: Builtin) {
        // An argument may yet be stringized, repeated or dropped, so operators wait until it has been substituted.
        let is_final = self.expander.argument_depth == 0;
        let span = name.span.as_argument();
        let token = match builtin {
            Builtin::Defined if is_final && self.expander.in_condition => self.defined_operator(name),
            Builtin::Pragma if is_final && !self.expander.in_condition => return self.pragma_operator(name),
            Builtin::PlaceFunction(place) if is_final && self.listing.is_none() && self.next_is_left_paren() => {
                return self.place_function(name, place);
            }
            Builtin::Defined | Builtin::Pragma | Builtin::PlaceFunction(_) => name,
            Builtin::Poisoned => {
                // A macro that was defined before the ban may still use the name.
                if !name.span.is_from_macro_body() {
                    self.report(name.span, Lexical::PoisonedIdentifier);
                }
                Token { flags: name.flags | Flags::NO_EXPAND, ..name }
            }
            Builtin::Place(place) => self.place(place, span, ""),
            Builtin::BaseFile => self.path_literal(&self.remapped(&self.files.main_path), span),
            Builtin::IncludeLevel => self.number(self.files.current.presumed.depth.into(), "", span),
            Builtin::Counter => {
                self.expander.counter += 1;
                self.number(self.expander.counter - 1, "", span)
            }
            Builtin::Date => self.time_literal(Some(self.files.started), "%b %e %Y", span),
            Builtin::Time => self.time_literal(Some(self.files.started), "%H:%M:%S", span),
            Builtin::Timestamp => self.time_literal(self.modification_time(), "%a %b %e %H:%M:%S %Y", span),
            Builtin::Query(query) => {
                let answer = self.query(name, query).unwrap_or(0);
                self.number(answer, if answer > 2 { "L" } else { "" }, span)
            }
        };
        self.output.push(token.spaced(name.flags));
    }

    fn number(&mut self, value: u64, suffix: &str, span: Span) -> Token {
        let text = [itoa::Buffer::new().format(value), suffix].concat();
        self.lexer.synthesize(Kind::Number, text.as_bytes(), span)
    }

    fn path_literal(&mut self, path: &Path, span: Span) -> Token {
        self.lexer.synthesize(Kind::String, &quoted(path.as_os_str().as_bytes()), span)
    }

    /// Within a macro's replacement list, the place is that of the end of the outermost invocation.
    fn place(&mut self, place: Place, span: Span, suffix: &str) -> Token {
        let path = &self.files.current.presumed.path;
        match place {
            Place::File => self.path_literal(&self.remapped(path), span),
            Place::FileName => self.path_literal(&PathBuf::from(path.file_name().unwrap_or_default()), span),
            Place::Line => {
                let line = self.files.current.presumed_line(self.source_map.file_end(span.end));
                self.number(line.into(), suffix, span)
            }
            Place::Column => {
                let column = self.source_map.locate(span).map_or(0, |location| location.column);
                self.number(column.into(), suffix, span)
            }
        }
    }

    fn place_function(&mut self, name: Token, place: Place) {
        self.next_unreplaced();
        let closing = self.next_unreplaced();
        if closing.kind != Kind::RightParen {
            self.fail::<()>(name.span, Lexical::ExpectedAfter { expected: "'()'", after: self.name(name.symbol) });
        }
        let span = name.span.to(closing.span);
        let value = self.place(place, name.span, "U");
        if value.kind == Kind::String {
            let conversion = self.lexer.tokenize(b"((const char *)", name.span);
            self.output.extend(conversion);
            self.output.extend([value, Token::new(Kind::RightParen, names::EMPTY, closing.span)]);
        } else {
            self.output.push(Token { span, ..value });
        }
    }

    /// Applies `-ffile-prefix-map`.
    fn remapped(&self, path: &Path) -> PathBuf {
        let bytes = path.as_os_str().as_bytes();
        let candidates = self.options.prefix_map.iter().filter_map(|(old, new)| {
            Some((new.as_os_str().as_bytes(), bytes.strip_prefix(old.as_os_str().as_bytes())?))
        });
        let best = candidates.min_by_key(|(_, rest)| rest.len());
        best.map_or_else(|| path.into(), |(new, rest)| std::ffi::OsStr::from_bytes(&[new, rest].concat()).into())
    }

    fn modification_time(&self) -> Option<std::time::SystemTime> {
        self.files.current.path.metadata().and_then(|metadata| metadata.modified()).ok()
    }

    /// Local time, unless `SOURCE_DATE_EPOCH` gives the time, which is then in UTC.
    fn time_literal(&mut self, time: Option<std::time::SystemTime>, format: &str, span: Span) -> Token {
        self.warn(span, |_| Lexical::DateTime);
        let time: Option<NaiveDateTime> = match self.options.source_date_epoch {
            Some(seconds) => DateTime::from_timestamp(seconds, 0).map(|time| time.naive_utc()),
            None => time.map(|time| DateTime::<Local>::from(time).naive_local()),
        };
        let text = time.map_or_else(|| "??? ??? ?? ??:??:?? ????".into(), |time| time.format(format).to_string());
        self.lexer.synthesize(Kind::String, &quoted(text.as_bytes()), span)
    }

    /// 6.10.1p1: `defined NAME` or `defined ( NAME )`. After a mistake the result is a placemarker.
    fn defined_operator(&mut self, operator: Token) -> Token {
        if operator.span.is_from_macro_body() && !self.source_map.is_from_system_macro(operator.span) {
            let is_portable = self.innermost_macro_is_function_like();
            self.warn(operator.span, |_| {
                if is_portable { Lexical::DefinedFromFunctionMacro } else { Lexical::DefinedFromMacro }
            });
        }
        let first = self.next_unreplaced();
        let name = if first.kind == Kind::LeftParen { self.next_unreplaced() } else { first };
        let fault = if !name.kind.is_name() {
            Lexical::MacroNameNotIdentifier
        } else if first.kind == Kind::LeftParen && self.next_unreplaced().kind != Kind::RightParen {
            Lexical::ExpectedAfter { expected: "')'", after: "defined".into() }
        } else {
            let symbol = if self.is_defined(name.symbol) { names::ONE } else { names::ZERO };
            return Token::new(Kind::Number, symbol, operator.span);
        };
        self.report(operator.span, fault);
        Token::new(Kind::Placemarker, names::EMPTY, operator.span)
    }

    /// The tokens between the parentheses that follow an operator, and one to end them.
    pub(super) fn operator_operands(&mut self, name: Token) -> Option<Vec<Token>> {
        if !self.next_is_left_paren() {
            return self.fail(name.span, Lexical::ExpectedAfter { expected: "'('", after: self.name(name.symbol) });
        }
        let height = self.expander.stack.len();
        let closing = self.split_arguments(name, Some(0))?;
        self.expander.arguments.pop();
        let mut tokens = self.expander.stack.split_off(height);
        tokens.push(Token::new(Kind::EndOfDirective, names::EMPTY, closing));
        Some(tokens)
    }

    /// 6.10.9: `_Pragma ( string-literal )`.
    fn pragma_operator(&mut self, name: Token) {
        let Some(mut operands) = self.operator_operands(name) else { return };
        self.expand_operands(&mut operands);
        let [literal @ Token { kind: Kind::String, .. }, end] = operands[..] else {
            self.report(name.span, Lexical::MalformedPragmaOperator);
            return;
        };
        let text = destringize(self.lexer.spelling(literal));
        let mut tokens = self.lexer.tokenize(&text, name.span);
        tokens.push(end);
        self.pragma(name.span, tokens);
        self.expander.owed_spacing |= name.flags & Flags::SPACING;
    }
}

/// 6.10.9p1: drops the prefix and the quotes, and undoes the escapes of `"` and `\`.
fn destringize(literal: &[u8]) -> Vec<u8> {
    let start = literal.iter().position(|&byte| byte == b'"').map_or(0, |quote| quote + 1);
    let (mut rest, mut text) = (&literal[start..literal.len() - 1], Vec::new());
    while let [b'\\', byte @ (b'"' | b'\\'), tail @ ..] | [byte, tail @ ..] = rest {
        text.push(*byte);
        rest = tail;
    }
    text
}
