//! Instructions to AT&T text, as GNU `as` reads it.

use super::literals::Literals;
use super::{Callee, Unwind};
use crate::ir::text::Text;
use crate::ir::{BlockId, GlobalId, Linkage, Module};
use crate::source::{SourceMap, Span};
use crate::x86_64::dwarf::Row;
use crate::x86_64::machine::opcodes::{FS_SEGMENT, Fixed, Form, Immediate, Opcode, Traits};
use crate::x86_64::machine::{Address, Condition, Label, Operand, Reg, Size, Symbol};

/// The bytes that a symbol's name may have without quotes.
static IS_PLAIN: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0u8);
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_');
        byte += 1;
    }
    table
};

pub struct Printer<'a> {
    module: &'a Module,
    pub out: Text,
    function: GlobalId,
    mark_count: u32,
    /// Given if source lines are to be shown as comments.
    sources: Option<&'a SourceMap>,
    /// Where the last line that was shown is in memory.
    shown_line: Option<usize>,
    /// If wanted: the source of the text from each offset of `out` on.
    pub origins: Option<Vec<(usize, Span)>>,
}

impl<'a> Printer<'a> {
    pub fn new(module: &'a Module, sources: Option<&'a SourceMap>) -> Self {
        Printer {
            module,
            out: Text::default(),
            function: GlobalId(0),
            mark_count: 0,
            sources,
            shown_line: None,
            origins: None,
        }
    }

    /// Hands over what has been printed so far.
    pub fn take(&mut self) -> Vec<u8> {
        let text = self.out.as_bytes().to_vec();
        self.out.truncate(0);
        text
    }

    #[inline(always)]
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.bytes(text.as_bytes())
    }

    #[inline(always)]
    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.out.push(bytes);
        self
    }

    #[inline(always)]
    pub fn number(&mut self, number: impl Into<i64>) -> &mut Self {
        let number = number.into();
        self.out.push_padded(b"-", usize::from(number < 0));
        self.out.push_decimal(number.unsigned_abs());
        self
    }

    /// What follows a symbol to add `addend` to it.
    pub fn addend(&mut self, addend: i64) -> &mut Self {
        match addend {
            0 => self,
            1.. => self.text("+").number(addend),
            _ => self.number(addend),
        }
    }

    /// A string in quotes, in which no byte can end the string or the line.
    pub fn string(&mut self, bytes: &[u8]) -> &mut Self {
        self.text("\"");
        for &byte in bytes {
            match byte {
                b'"' | b'\\' => self.bytes(&[b'\\', byte]),
                b'\n' => self.text("\\n"),
                b' '..=b'~' => self.bytes(&[byte]),
                _ => self.bytes(&[b'\\', b'0' + (byte >> 6), b'0' + (byte >> 3 & 7), b'0' + (byte & 7)]),
            };
        }
        self.text("\"")
    }

    /// A symbol's name, in quotes if it could be read as anything else. One that quotes do not protect is refused.
    pub fn global(&mut self, global: GlobalId) -> &mut Self {
        let global = &self.module[global];
        let is_plain = global.name.first().is_some_and(|first| !first.is_ascii_digit())
            && global.name.iter().all(|&byte| IS_PLAIN[usize::from(byte)]);
        self.out.push_padded(b"\"", usize::from(!is_plain));
        self.out.push_padded(b".L", if global.linkage == Linkage::Private { 2 } else { 0 });
        self.out.push(&global.name);
        self.out.push_padded(b"\"", usize::from(!is_plain));
        self
    }

    #[inline]
    fn local_name(&mut self, prefix: &str, function: GlobalId, number: u32) -> &mut Self {
        self.text(prefix).number(function.0).text("_").number(number)
    }

    fn label(&mut self, label: Label) -> &mut Self {
        self.local_name(".LBB", self.function, label.0)
    }

    pub fn block_address(&mut self, function: GlobalId, block: BlockId) -> &mut Self {
        self.local_name(".Laddress", function, block.0)
    }

    pub fn mark_name(&mut self, function: GlobalId, mark: u32) -> &mut Self {
        self.local_name(".Lmark", function, mark)
    }

    fn literal(&mut self, offset: u32) -> &mut Self {
        self.local_name(".LC", self.function, offset)
    }

    #[inline(always)]
    pub fn register(&mut self, reg: Reg, size: Size) -> &mut Self {
        let name = reg.padded_name(size);
        self.out.push_padded(name, name[7].into());
        self
    }

    /// The symbol and displacement of an address.
    #[inline]
    pub fn displacement(&mut self, address: Address) -> &mut Self {
        match address.symbol {
            None => return self.number(address.displacement),
            Some(Symbol::Global(global)) => self.global(global),
            Some(Symbol::Got(global)) => self.global(global).text("@GOTPCREL"),
            Some(Symbol::ThreadOffset(global)) => self.global(global).text("@tpoff"),
            Some(Symbol::GotThreadOffset(global)) => self.global(global).text("@gottpoff"),
            Some(Symbol::ThreadIndex(global)) => self.global(global).text("@tlsgd"),
            Some(Symbol::Block(block)) => self.block_address(self.function, block),
            Some(Symbol::Literal(offset)) => self.literal(offset),
        }
        .addend(address.displacement.into())
    }

    pub fn address(&mut self, address: Address) -> &mut Self {
        if address.symbol.is_some() || address.displacement != 0 || address.base.is_none() {
            self.displacement(address);
        }
        if address.base.is_none() && address.index.is_none() {
            return self.text(if address.symbol.is_some() { "(%rip)" } else { "" });
        }
        self.text("(");
        if let Some(base) = address.base {
            self.register(base, Size::Quad);
        }
        if let Some(index) = address.index {
            self.text(",").register(index, Size::Quad).text([",1", ",2", ",4", ",8"][usize::from(address.scale)]);
        }
        self.text(")")
    }

    #[inline(always)]
    fn mnemonic(&mut self, opcode: &Opcode, size: Size) -> &mut Self {
        self.text("\t").text(opcode.name);
        if opcode.traits.contains(Traits::SUFFIX) {
            self.bytes(&[size.suffix()]);
        }
        self.text("\t")
    }

    pub(super) fn begin(&mut self, function: GlobalId) {
        (self.function, self.mark_count, self.shown_line) = (function, 0, None);
    }

    #[inline(never)]
    pub(super) fn instruction(&mut self, opcode: &Opcode, size: Size, reg: Option<Reg>, rm: Operand, immediate: i32) {
        self.mnemonic(opcode, size);
        if opcode.immediate != Immediate::None {
            self.text("$").number(immediate).text(", ");
        } else if opcode.traits.contains(Traits::BY_CL) {
            self.text("%cl, ");
        } else if opcode.traits.contains(Traits::INDIRECT) {
            self.text("*");
        }
        if let (Some(reg), Form::RegisterToRm) = (reg, opcode.form) {
            self.register(reg, size).text(", ");
        }
        match rm {
            Operand::Register(rm) => self.register(rm, opcode.rm_size.unwrap_or(size)),
            Operand::Memory(address) if opcode.prefix == FS_SEGMENT => self.text("%fs:").address(address),
            Operand::Memory(address) => self.address(address),
        };
        if let (Some(reg), Form::RmToRegister) = (reg, opcode.form) {
            self.text(", ").register(reg, size);
        }
        self.text("\n");
    }

    #[inline(never)]
    pub(super) fn in_opcode(&mut self, opcode: &Opcode, size: Size, reg: Reg) {
        self.mnemonic(opcode, size).register(reg, size).text("\n");
    }

    #[inline(never)]
    pub(super) fn move_unsigned(&mut self, reg: Reg, value: u64) {
        match u32::try_from(value) {
            Ok(value) => self.text("\tmovl\t$").number(value as i32).text(", ").register(reg, Size::Long),
            Err(_) => self.text("\tmovabsq\t$").number(value as i64).text(", ").register(reg, Size::Quad),
        }
        .text("\n");
    }

    #[inline(never)]
    pub(super) fn fixed(&mut self, instruction: &Fixed) {
        self.text("\t").text(instruction.text).text("\n");
    }

    #[inline(never)]
    pub(super) fn transfer(&mut self, callee: Callee, is_jump: bool) {
        self.text(if is_jump { "\tjmp\t" } else { "\tcall\t" });
        match callee {
            Callee::Global(global) if self.module[global].dso_local => self.global(global).text("\n"),
            Callee::Global(global) => self.global(global).text("@PLT\n"),
            Callee::Routine(name) => self.text(name).text("@PLT\n"),
        };
    }

    #[inline(never)]
    pub(super) fn bind(&mut self, label: Label) {
        self.label(label).text(":\n");
    }

    pub(super) fn bind_block_address(&mut self, block: BlockId) {
        self.block_address(self.function, block).text(":\n");
    }

    #[inline(never)]
    pub(super) fn jump(&mut self, condition: Option<Condition>, target: Label) {
        self.text("\tj").text(condition.map_or("mp", Condition::suffix)).text("\t").label(target).text("\n");
    }

    pub(super) fn align(&mut self, power: u8) {
        self.text("\t.p2align\t").number(power).text("\n");
    }

    #[inline(never)]
    pub(super) fn unwind(&mut self, step: Unwind) {
        match step {
            Unwind::Frame(reg, distance) => {
                self.text("\t.cfi_def_cfa ").register(reg, Size::Quad).text(", ").number(distance)
            }
            Unwind::Saved(reg, distance) => {
                self.text("\t.cfi_offset ").register(reg, Size::Quad).text(", -").number(distance)
            }
            Unwind::Remember => self.text("\t.cfi_remember_state"),
            Unwind::Restore => self.text("\t.cfi_restore_state"),
        }
        .text("\n");
    }

    #[inline(never)]
    pub(super) fn mark(&mut self, row: Option<Row>) {
        self.mark_count += 1;
        self.mark_name(self.function, self.mark_count - 1).text(":\n");
        let Some(row) = row else { return };
        self.text("\t.loc\t").number(row.file).text(" ").number(row.line).text(" ").number(row.column);
        self.text(if row.prologue_end { " prologue_end\n" } else { "\n" });
    }

    pub(super) fn literals(&mut self, literals: &Literals) {
        let mut reached = 0;
        for (range, targets) in &literals.items {
            if range.start > std::mem::replace(&mut reached, range.end) {
                let align = if targets.is_empty() { range.len().next_power_of_two().min(16) } else { 4 };
                self.text("\t.balign\t").number(align as u32).text("\n");
            }
            self.literal(range.start as u32).text(":\n");
            for &target in targets {
                self.text("\t.long\t").label(target).text("-").literal(range.start as u32).text("\n");
            }
            if targets.is_empty() {
                literals.bytes[range.clone()].chunks(8).for_each(|chunk| self.integer(chunk));
            }
        }
    }

    /// A data directive for a little-endian integer of 1, 2, 4 or 8 bytes.
    pub fn integer(&mut self, bytes: &[u8]) {
        let mut extended = [if bytes[bytes.len() - 1] >= 0x80 { 0xff } else { 0 }; 8];
        extended[..bytes.len()].copy_from_slice(bytes);
        self.data_directive(bytes.len() as u64).number(i64::from_le_bytes(extended)).text("\n");
    }

    pub fn data_directive(&mut self, size: u64) -> &mut Self {
        self.text(["\t.byte\t", "\t.short\t", "\t.long\t", "\t.quad\t"][size.ilog2() as usize])
    }

    pub fn wants_origins(&self) -> bool {
        self.origins.is_some() || self.sources.is_some()
    }

    /// Notes that what follows comes from `span`.
    pub fn comes_from(&mut self, span: Span) {
        if let Some(origins) = &mut self.origins {
            origins.push((self.out.len(), span));
        }
        let Some(place) = self.sources.and_then(|sources| sources.locate(span)) else { return };
        let line = place.text.line(place.physical_line);
        if self.shown_line.replace(line.as_ptr().addr()) != Some(line.as_ptr().addr()) {
            // A `#` in the first column, before a number, would be a line marker.
            self.text("\t# ").number(place.line).text(": ");
            line.trim_ascii()
                .iter()
                .for_each(|&byte| _ = self.bytes(&[if byte.is_ascii_control() { b' ' } else { byte }]));
            self.text("\n");
        }
    }
}
