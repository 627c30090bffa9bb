//! The text of inline assembly, from GCC's notation to LLVM's.
//!
//! In the IR only a terminator leaves a block, so the labels of `asm goto` stand inside the text. Each puts its number
//! in one more output, which a `switch` then goes by:
//!
//! ```text
//!           movl $0, OUTPUT
//!           ...jc LABEL1...
//!           jmp END
//!   LABEL1: movl $1, OUTPUT
//!   END:
//! ```

use crate::lower::prelude::*;

/// What the names of the labels start with. LLVM makes `${:uid}` a number that no other statement has.
const LABEL: &str = ".Lasm_goto${:uid}_";

pub fn template(asm: &Asm, target: Target) -> Vec<u8> {
    let text = asm.template.iter().flat_map(|&piece| translate(piece, asm, target));
    if asm.labels.is_empty() {
        return text.collect();
    }
    let output = asm.outputs.len();
    let set_output = |number: usize| match target {
        Target::X86_64 => format!("movl $${number}, ${{{output}:k}}\n\t"),
        Target::Aarch64 => format!("mov ${{{output}:w}}, #{number}\n\t"),
    };
    let jump = if target == Target::X86_64 { "jmp" } else { "b" };
    let landing = |number: usize| format!("\n\t{jump} {LABEL}end\n{LABEL}{number}:\n\t{}", set_output(number));
    let landings: String = (1..=asm.labels.len()).map(landing).collect();
    set_output(0).bytes().chain(text).chain(format!("{landings}\n{LABEL}end:").bytes()).collect()
}

fn translate(piece: AsmPiece, asm: &Asm, target: Target) -> Vec<u8> {
    match piece {
        AsmPiece::Text(text) => text.split(|&byte| byte == b'$').collect::<Vec<_>>().join(b"$$".as_slice()),
        AsmPiece::Operand { index, modifier } => operand(asm, index as usize, modifier).into(),
        AsmPiece::Unique => b"${:uid}".into(),
        AsmPiece::Dialect(byte) if target != Target::X86_64 => vec![byte],
        AsmPiece::Dialect(b'{') => b"$(".into(),
        AsmPiece::Dialect(b'|') => b"$|".into(),
        AsmPiece::Dialect(_) => b"$)".into(),
    }
}

fn operand(asm: &Asm, index: usize, modifier: Option<u8>) -> String {
    let also_read = asm.outputs.iter().filter(|output| output.constraint.starts_with(b"+")).count();
    if let Some(label) = index.checked_sub(asm.outputs.len() + asm.inputs.len() + also_read) {
        return format!("{LABEL}{}", label + 1);
    }
    // The output that `asm goto` adds comes before the inputs.
    let index = index + usize::from(!asm.labels.is_empty() && index >= asm.outputs.len());
    modifier.map_or_else(|| format!("${index}"), |letter| format!("${{{index}:{}}}", char::from(letter)))
}
