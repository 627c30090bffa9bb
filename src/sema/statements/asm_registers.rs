//! The registers that inline assembly can name: in its clobbers, and in `register int x asm("name")`.

use crate::ast;
use crate::diagnostics::registry::Semantic;
use crate::sema::StringId;
use crate::sema::checker::{Checked, Checker};
use crate::sema::tree::{AsmOperand, ExprKind};
use crate::target::Target;

/// The first eight registers of x86, in the order of GCC's numbers for them, each with the names of its bytes.
const X86_NAMED: [&[&str]; 8] = [
    &["ax", "al", "ah"],
    &["dx", "dl", "dh"],
    &["cx", "cl", "ch"],
    &["bx", "bl", "bh"],
    &["si", "sil"],
    &["di", "dil"],
    &["bp", "bpl"],
    &["sp", "spl"],
];

/// If `name` is a register, one name for it and for its parts: `ax` for `rax` and `al` alike.
fn register(name: &str, target: Target) -> Option<&str> {
    let name = name.trim_start_matches(['%', '#']);
    let number =
        |prefix: &str, text: &str, count: usize| text.strip_prefix(prefix)?.parse().ok().filter(|&n| n < count);
    let is_numbered = |&(prefix, count): &(&str, usize)| number(prefix, name, count).is_some();
    let is_listed = |names: &str| names.split(' ').any(|known| known == name);
    if target == Target::Aarch64 {
        let files = ["x", "w", "r", "v", "q", "d", "s"].map(|prefix| (prefix, 32));
        return (is_listed("sp wsp fp lr fpcr fpsr nzcv") || files.iter().any(is_numbered)).then_some(name);
    }
    let is_named = |names: &&[&str]| names.contains(&name) || name.strip_prefix(['e', 'r']) == Some(names[0]);
    let whole = name.strip_suffix(['d', 'w', 'b']).unwrap_or(name);
    if let Some(index) = X86_NAMED.iter().position(is_named).or(number("", name, X86_NAMED.len())) {
        return Some(X86_NAMED[index][0]);
    } else if number("r", whole, 16).is_some() {
        return Some(whole);
    }
    let is_other = is_listed("st flags fpsr fpcr dirflag")
        || name.strip_suffix(')').is_some_and(|rest| number("st(", rest, 8).is_some())
        || [("xmm", 32), ("ymm", 32), ("zmm", 32), ("mm", 8), ("k", 8), ("", 54)].iter().any(is_numbered);
    is_other.then_some(name)
}

impl Checker<'_, '_> {
    pub(super) fn clobber(&mut self, pieces: ast::StringLiteral, operands: &[AsmOperand]) -> Checked<StringId> {
        let id = self.plain_string(pieces)?;
        if matches!(self.unit.strings.bytes(id), b"memory" | b"cc" | b"redzone") {
            return Ok(id);
        }
        self.check_register_name(id)?;
        if operands.iter().any(|operand| self.register_of(operand) == self.named_register(id)) {
            return self.fail(self.unit.strings[id].span, Semantic::ClobberedOperand);
        }
        Ok(id)
    }

    pub fn check_register_name(&mut self, id: StringId) -> Checked<()> {
        if self.named_register(id).is_some() {
            return Ok(());
        }
        let name = String::from_utf8_lossy(self.unit.strings.bytes(id)).into_owned();
        self.fail(self.unit.strings[id].span, Semantic::UnknownRegister { name })
    }

    fn named_register(&self, name: StringId) -> Option<&str> {
        register(std::str::from_utf8(self.unit.strings.bytes(name)).ok()?, self.types().target)
    }

    /// The one register that `operand` must be in. As in clang, only the first letter of the constraint counts.
    fn register_of(&self, operand: &AsmOperand) -> Option<&str> {
        let value = operand.value.without_implicit_casts();
        let of_variable = match value.kind {
            ExprKind::Local(id) if !value.is_parenthesized() => self.unit[id].register,
            _ => None,
        };
        // The letters after `@` or `[` are a condition or a name.
        let start =
            operand.constraint.iter().position(|&letter| letter.is_ascii_alphabetic() || b"@[".contains(&letter))?;
        match &operand.constraint[start..] {
            _ if self.types().target == Target::Aarch64 => self.named_register(of_variable?),
            [b'r', ..] => self.named_register(of_variable?),
            [b'a', ..] => Some("ax"),
            [b'b', ..] => Some("bx"),
            [b'c', ..] => Some("cx"),
            [b'd', ..] => Some("dx"),
            [b'S', ..] => Some("si"),
            [b'D', ..] => Some("di"),
            [b'Y', b'z', ..] => Some("xmm0"),
            _ => None,
        }
    }
}
