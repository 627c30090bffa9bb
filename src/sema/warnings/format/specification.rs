//! The conversion specifications of `printf` (C11 7.21.6.1) and `scanf` (7.21.6.2), with POSIX's and glibc's additions.

use crate::sema::FormatFamily;
use crate::types::Type;

/// One `%...` of a format string.
#[derive(Debug, Default)]
pub struct Specification<'f> {
    /// It says which arguments it takes, as in `%2$d`.
    pub is_positional: bool,
    pub flags: &'f [u8],
    /// The fields that are given as `*`, each of which takes an `int`.
    pub starred: Vec<&'static str>,
    pub has_precision: bool,
    /// For `scanf`: `*`, so nothing is stored.
    pub is_suppressed: bool,
    /// For `scanf`: `m`, so a buffer is allocated.
    pub allocates: bool,
    pub length: &'f [u8],
    /// `None` if the string ends first.
    pub conversion: Option<u8>,
}

/// What a conversion takes.
#[derive(Clone, Copy, Debug)]
pub enum Wanted {
    Nothing,
    /// This type, or one that differs only in sign, behind so many pointers.
    Value(Type, u8),
    /// Any pointer, behind so many more.
    AnyPointer(u8),
    InvalidLength,
    InvalidConversion,
}

pub struct Parser<'f> {
    pub rest: &'f [u8],
    pub family: FormatFamily,
}

impl<'f> Parser<'f> {
    fn take_while(&mut self, is_wanted: impl Fn(u8) -> bool) -> &'f [u8] {
        let length = self.rest.iter().take_while(|&&byte| is_wanted(byte)).count();
        self.rest.split_off(..length).unwrap_or_default()
    }

    fn eat(&mut self, byte: u8) -> bool {
        self.rest.first() == Some(&byte) && self.rest.split_off_first().is_some()
    }

    fn eat_position(&mut self) -> bool {
        let start = self.rest;
        let is_position = !self.take_while(|byte| byte.is_ascii_digit()).is_empty() && self.eat(b'$');
        self.rest = if is_position { self.rest } else { start };
        is_position
    }

    fn field(&mut self, name: &'static str, specification: &mut Specification) {
        if self.eat(b'*') {
            specification.starred.push(name);
            specification.is_positional |= self.eat_position();
        }
        self.take_while(|byte| byte.is_ascii_digit());
    }

    /// 7.21.6.2p12: a `]` that comes first is a member of the set.
    fn skip_scan_set(&mut self) -> bool {
        self.eat(b'^');
        self.eat(b']');
        self.take_while(|byte| byte != b']');
        self.eat(b']')
    }
}

impl<'f> Iterator for Parser<'f> {
    type Item = Specification<'f>;

    fn next(&mut self) -> Option<Specification<'f>> {
        self.take_while(|byte| byte != b'%');
        self.rest.split_off_first()?;
        let mut specification = Specification { is_positional: self.eat_position(), ..Specification::default() };
        if self.family == FormatFamily::Printf {
            specification.flags = self.take_while(|byte| b"-+ #0'I".contains(&byte));
            self.field("width", &mut specification);
            specification.has_precision = self.eat(b'.');
            self.field("precision", &mut specification);
        } else {
            specification.is_suppressed = self.eat(b'*');
            self.take_while(|byte| byte.is_ascii_digit());
            specification.allocates = self.eat(b'm');
        }
        specification.length = self.take_while(|byte| b"hlqjztL".contains(&byte));
        specification.conversion = self.rest.split_off_first().copied();
        if self.family == FormatFamily::Scanf && specification.conversion == Some(b'[') && !self.skip_scan_set() {
            specification.conversion = None;
        }
        Some(specification)
    }
}

impl Specification<'_> {
    pub fn wanted(&self, conversion: u8, family: FormatFamily) -> Wanted {
        let is_scanf = family == FormatFamily::Scanf;
        let depth = u8::from(is_scanf);
        let string = |character| Wanted::Value(character, 1 + u8::from(self.allocates));
        match (conversion, self.length) {
            (b'%', _) | (b'm', _) => Wanted::Nothing,
            (b'd' | b'i', _) => self.integer(true, depth),
            (b'u' | b'o' | b'x' | b'X' | b'b' | b'B', _) => self.integer(false, depth),
            (b'n', _) => self.integer(true, 1),
            (b'a' | b'A' | b'e' | b'E' | b'f' | b'F' | b'g' | b'G', length) => match length {
                b"" if is_scanf => Wanted::Value(Type::FLOAT, 1),
                b"" | b"l" => Wanted::Value(Type::DOUBLE, depth),
                b"L" => Wanted::Value(Type::LONG_DOUBLE, depth),
                _ => Wanted::InvalidLength,
            },
            (b'c', b"" | b"l") | (b'C', b"") if !is_scanf => Wanted::Value(Type::INT, 0),
            (b'[', _) if !is_scanf => Wanted::InvalidConversion,
            (b'c' | b's' | b'[', b"") => string(Type::CHAR),
            (b'c' | b's' | b'[', b"l") | (b'C' | b'S', b"") => string(Type::INT),
            (b'p', b"") => Wanted::AnyPointer(depth),
            (b'c' | b's' | b'[' | b'p', _) => Wanted::InvalidLength,
            _ => Wanted::InvalidConversion,
        }
    }

    fn integer(&self, is_signed: bool, depth: u8) -> Wanted {
        let (signed, unsigned) = match self.length {
            b"hh" => (Type::SIGNED_CHAR, Type::UNSIGNED_CHAR),
            b"h" => (Type::SHORT, Type::UNSIGNED_SHORT),
            b"" => (Type::INT, Type::UNSIGNED_INT),
            b"l" | b"j" | b"z" | b"t" => (Type::LONG, Type::UNSIGNED_LONG),
            b"ll" | b"q" | b"L" => (Type::LONG_LONG, Type::UNSIGNED_LONG_LONG),
            _ => return Wanted::InvalidLength,
        };
        Wanted::Value(if is_signed { signed } else { unsigned }, depth)
    }

    /// 7.21.6.1p4 and p6: a flag or a precision that means nothing with this conversion.
    pub fn meaningless_part(&self, conversion: u8) -> Option<String> {
        let applies = |flag: u8| match flag {
            b'#' => !b"diucsp".contains(&conversion),
            b'0' => !b"csp".contains(&conversion),
            b'+' | b' ' => !b"uoxXcsp".contains(&conversion),
            _ => true,
        };
        let flag = self.flags.iter().find(|&&flag| !applies(flag)).map(|&flag| format!("flag '{}'", char::from(flag)));
        flag.or_else(|| (self.has_precision && b"cpn".contains(&conversion)).then(|| "a precision".to_owned()))
    }

    /// 7.21.6.1p6: a flag that another overrides, and that other.
    pub fn overridden_flag(&self) -> Option<(char, char)> {
        [(' ', '+'), ('0', '-')]
            .into_iter()
            .find(|&(weak, strong)| self.flags.contains(&(weak as u8)) && self.flags.contains(&(strong as u8)))
    }
}
