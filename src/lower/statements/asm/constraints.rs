//! The constraints and clobbers of inline assembly, from GCC's notation to LLVM's.

use crate::lower::prelude::*;

impl FunctionLowerer<'_> {
    /// An operand's constraint in LLVM's notation, without the `=` or `+` of an output.
    pub(super) fn constraint(&self, asm: &Asm, operand: &AsmOperand) -> String {
        let text = String::from_utf8_lossy(operand.constraint);
        if let ExprKind::Local(id) = operand.value.without_implicit_casts().kind
            && let Some(register) = self.unit[id].register.filter(|_| operand.allows_register)
        {
            let early_clobber = if text.contains('&') { "&" } else { "" };
            return format!("{early_clobber}{{{}}}", self.register_name(register));
        }
        let position = |name: &str| asm.outputs.iter().position(|output| self.cx.spellings.text(output.name) == name);
        translate_constraint(&text, self.cx.target(), position)
    }

    fn register_name(&self, name: sema::StringId) -> String {
        String::from_utf8_lossy(self.unit.strings.bytes(name)).trim_start_matches(['%', '#']).to_owned()
    }

    pub(super) fn clobbers(&self, asm: &Asm) -> Vec<String> {
        // GCC lets any x86 assembly change the flags.
        let implied = if self.cx.target() == Target::X86_64 { &["dirflag", "fpsr", "flags"][..] } else { &[] };
        let written = asm.clobbers.iter().map(|&name| self.register_name(name));
        written.chain(implied.iter().map(|&name| name.to_owned())).map(|name| format!("~{{{name}}}")).collect()
    }
}

/// `position` finds the output that `[name]` ties an input to.
fn translate_constraint(mut rest: &str, target: Target, position: impl Fn(&str) -> Option<usize>) -> String {
    const X86_REGISTERS: [(char, &str); 8] =
        [('a', "ax"), ('b', "bx"), ('c', "cx"), ('d', "dx"), ('S', "si"), ('D', "di"), ('t', "st"), ('u', "st(1)")];
    let (mut out, is_x86) = (String::new(), target == Target::X86_64);
    while let Some(letter) = rest.chars().next() {
        let until = |end: char| rest.find(end).unwrap_or(rest.len());
        let leading = |count: usize| rest.get(..count).unwrap_or(rest);
        let (length, translated) = match letter {
            '=' | '+' | '*' | '?' | '!' => (1, String::new()),
            '#' => (until(','), String::new()),
            ',' => (1, "|".to_owned()),
            'g' => (1, "imr".to_owned()),
            '[' => (until(']') + 1, position(&rest[1..until(']')]).unwrap_or(0).to_string()),
            '@' => (until(','), format!("{{{}}}", &rest[..until(',')])),
            'Y' | 'W' if is_x86 => (2, format!("^{}", leading(2))),
            'U' if !is_x86 => (3, format!("@3{}", leading(3))),
            _ => match X86_REGISTERS.iter().find(|register| is_x86 && register.0 == letter) {
                Some((_, register)) => (1, format!("{{{register}}}")),
                None => (letter.len_utf8(), letter.to_string()),
            },
        };
        out += &translated;
        rest = rest.get(length..).unwrap_or("");
    }
    out
}
