//! Writes out an inline assembly template, which is in LLVM's notation, with its operands filled in.

use super::prelude::*;
use crate::ir::GlobalId;
use crate::x86_64::assembler::Printer;

/// What stands for an operand.
#[derive(Clone, Copy, Debug)]
pub enum Filling {
    Register(Reg, Size),
    Memory(Address),
    Number(i64),
    Symbol(GlobalId, i64),
    X87(u8),
    /// An output in the flags cannot be named.
    Nothing,
}

/// `unique` tells this statement from all others, for `%=`. The error says what is not supported.
pub fn print(
    printer: &mut Printer,
    template: &[u8],
    fillings: &[Filling],
    unique: (GlobalId, InstId),
) -> Result<(), String> {
    if template.trim_ascii().is_empty() {
        return Ok(());
    }
    printer.text("\t");
    let (mut rest, mut is_other_dialect) = (template, false);
    while let Some(dollar) = memchr::memchr(b'$', rest) {
        let kept = printer.out.len();
        printer.bytes(&rest[..dollar]);
        let (escape, after) = split_escape(&rest[dollar + 1..]);
        match escape {
            b"$" => _ = printer.text("$"),
            b"(" | b"|" | b")" => {}
            b":uid" => _ = printer.number(i64::from(unique.0.0) * 10_000_000_000 + i64::from(unique.1.0)),
            _ if is_other_dialect => {}
            _ => print_reference(printer, &String::from_utf8_lossy(escape), fillings)?,
        }
        if is_other_dialect {
            printer.out.truncate(kept);
        }
        // Of `{att|intel}`, the first is kept.
        is_other_dialect = escape == b"|" || is_other_dialect && escape != b")";
        rest = after;
    }
    printer.bytes(rest).text("\n");
    Ok(())
}

/// Splits what follows a `$` into the escape, without any braces, and the rest.
fn split_escape(text: &[u8]) -> (&[u8], &[u8]) {
    match (text, memchr::memchr(b'}', text)) {
        ([b'{', ..], Some(end)) => (&text[1..end], &text[end + 1..]),
        _ => text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count().max(1).min(text.len())),
    }
}

/// `reference` is an operand's number, perhaps with `:` and a modifier.
fn print_reference(printer: &mut Printer, reference: &str, fillings: &[Filling]) -> Result<(), String> {
    let (number, modifier) = reference.split_once(':').unwrap_or((reference, ""));
    let filling = number.parse().ok().and_then(|index: usize| fillings.get(index));
    let printed = filling.and_then(|&filling| print_operand(printer, filling, modifier));
    printed.ok_or_else(|| format!("'%{modifier}{number}' with this inline assembly operand"))
}

fn print_operand(printer: &mut Printer, filling: Filling, modifier: &str) -> Option<()> {
    let size =
        ["b", "w", "k", "q"].iter().position(|&letter| letter == modifier).map(|index| [Byte, Word, Long, Quad][index]);
    let is_plain = modifier.is_empty() || size.is_some();
    match (filling, modifier) {
        (Filling::Register(reg, own), _) if is_plain => printer.register(reg, size.unwrap_or(own)),
        (Filling::Register(reg, _), "h") => printer.text(["%ah", "%ch", "%dh", "%bh"].get(reg as usize)?),
        (Filling::Register(reg, _), "x") if reg.is_xmm() => printer.register(reg, Octa),
        (Filling::Register(reg, _), "t") if reg.is_xmm() => printer.text("%ymm").number(reg.code()),
        (Filling::Register(reg, _), "g") if reg.is_xmm() => printer.text("%zmm").number(reg.code()),
        (Filling::Register(reg, _), "a") => printer.address(Address::at(reg, 0)),
        (Filling::Register(reg, own), "A") => printer.text("*").register(reg, own),
        (Filling::Register(reg, own), "V") => printer.text(reg.name(own)),
        (Filling::Memory(address), "H") => printer.address(address.plus(8)),
        (Filling::Memory(address), "P") if address.base.is_none() => printer.displacement(address),
        (Filling::Memory(address), _) if is_plain || modifier == "P" => printer.address(address),
        (Filling::Number(number), _) if is_plain => printer.text("$").number(number),
        (Filling::Number(number), "c" | "P" | "p" | "a") => printer.number(number),
        (Filling::Number(number), "n") => printer.number(number.wrapping_neg()),
        (Filling::Symbol(global, offset), _) if is_plain => printer.text("$").global(global).addend(offset),
        (Filling::Symbol(global, offset), "c" | "P" | "p") => printer.global(global).addend(offset),
        (Filling::Symbol(global, offset), "a") => printer.global(global).addend(offset).text("(%rip)"),
        (Filling::X87(depth), "") => printer.text("%st(").number(depth).text(")"),
        _ => return None,
    };
    Some(())
}
