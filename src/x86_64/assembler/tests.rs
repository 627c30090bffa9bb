//! Checks the encoder against the printer, with an independent decoder between them.

use super::{Assembler, Printer};
use crate::ir::{CodeOptions, GlobalId, Module};
use crate::target::Target;
use crate::x86_64::machine::opcodes::{self, Form, Opcode};
use crate::x86_64::machine::{Address, Condition, Operand, Reg, Size};
use iced_x86::{Decoder, DecoderOptions, Formatter, GasFormatter, Instruction, Mnemonic, NumberBase};
use proptest::prelude::*;
use proptest::sample::select;

const SIZES: [Size; 4] = [Size::Byte, Size::Word, Size::Long, Size::Quad];

fn decode(emit: impl Fn(&mut Assembler)) -> Vec<Instruction> {
    let mut assembler = Assembler::new(None);
    assembler.begin(GlobalId(0), 0);
    emit(&mut assembler);
    Decoder::new(64, &assembler.finish_code().bytes, DecoderOptions::NONE).into_iter().collect()
}

fn disassemble(instruction: &Instruction, with_suffix: bool) -> String {
    let (mut formatter, mut text) = (GasFormatter::new(), String::new());
    let options = formatter.options_mut();
    options.set_number_base(NumberBase::Decimal);
    options.set_signed_immediate_operands(true);
    options.set_always_show_scale(true);
    options.set_use_pseudo_ops(false);
    options.set_gas_show_mnemonic_size_suffix(with_suffix);
    formatter.format(instruction, &mut text);
    text.replace(' ', "").replace(",)", ")")
}

fn parsed(text: &str) -> Option<Vec<String>> {
    Assembler::new(None).parse(text)?;
    let decoded = decode(|assembler| assembler.parse(text).unwrap());
    Some(decoded.iter().map(|instruction| disassemble(instruction, true)).collect())
}

/// The bytes must be one instruction, which reads as the text does. So must the text's bytes, if it can be parsed.
fn check(emit: impl Fn(&mut Assembler)) {
    let module = Module::new(Vec::new(), Target::X86_64, CodeOptions::default());
    let mut assembler = Assembler::new(Some(Printer::new(&module, None)));
    emit(&mut assembler);
    let text = String::from_utf8(assembler.text().take()).unwrap();
    let printed = text.replace(char::is_whitespace, "");
    let decoded = decode(emit);
    assert_eq!(decoded.len(), 1, "{printed}");
    let spellings = [true, false].map(|with_suffix| disassemble(&decoded[0], with_suffix));
    assert!(spellings.contains(&printed), "printed {printed}, but encoded {spellings:?}");
    if let Some(parsed) = parsed(&text) {
        assert_eq!(parsed, [disassemble(&decoded[0], true)], "{text} was misread");
    }
}

#[derive(Clone, Copy, Debug)]
struct Operands {
    reg: usize,
    rm: usize,
    address: Address,
    immediate: i32,
}

impl Operands {
    /// `banks` say whether each register operand is an SSE one.
    fn check(self, opcode: &Opcode, size: Size, banks: (bool, bool)) {
        self.check_with(opcode, size, banks.0, Reg::ALL[self.rm + 16 * usize::from(banks.1)].into());
        self.check_with(opcode, size, banks.0, self.address.into());
    }

    fn check_with(self, opcode: &Opcode, size: Size, is_sse: bool, rm: Operand) {
        let reg = (opcode.form != Form::Rm).then_some(Reg::ALL[self.reg + 16 * usize::from(is_sse)]);
        let immediate = match (opcode.immediate, size) {
            (opcodes::Immediate::Byte, _) => self.immediate & 63,
            (_, Size::Byte) => (self.immediate as i8).into(),
            (_, Size::Word) => (self.immediate as i16).into(),
            _ => self.immediate,
        };
        check(|assembler| assembler.instruction(opcode, size, reg, rm, immediate));
    }
}

fn number() -> impl Strategy<Value = i32> {
    prop_oneof![Just(0), -130..130, any::<i32>()]
}

fn operands() -> impl Strategy<Value = Operands> {
    let index = proptest::option::of(select(&Reg::ALL[..16]).prop_filter("%rsp is no index", |&reg| reg != Reg::Rsp));
    let address = (select(&Reg::ALL[..16]), index, 0..4u8, number()).prop_map(|(base, index, scale, displacement)| {
        Address { index, scale: index.map_or(0, |_| scale), ..Address::at(base, displacement) }
    });
    (0..16usize, 0..16usize, address, number()).prop_map(|(reg, rm, address, immediate)| Operands {
        reg,
        rm,
        address,
        immediate,
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn integer_instructions_decode_as_printed(operands in operands()) {
        for opcode in opcodes::integer_opcodes() {
            for size in SIZES.into_iter().filter(|&size| opcode.has_size(size)) {
                if opcode.form == Form::InOpcode {
                    check(|assembler| assembler.in_opcode(opcode, size, Reg::ALL[operands.reg]));
                } else if opcode.name == "lea" || opcode.prefix == opcodes::FS_SEGMENT {
                    operands.check_with(opcode, size, false, operands.address.into());
                } else {
                    operands.check(opcode, size, (false, false));
                }
            }
        }
        Condition::ALL.into_iter().for_each(|condition| operands.check(opcodes::set(condition), Size::Byte, (false, false)));
    }

    #[test]
    fn floating_instructions_decode_as_printed(operands in operands()) {
        let precisions = opcodes::FLOATING.iter().flat_map(|forms| [&forms.0, &forms.1]);
        precisions.chain(opcodes::SSE.iter().copied()).for_each(|opcode| operands.check(opcode, Size::Long, (true, true)));
        opcodes::MEMORY.iter().for_each(|opcode| operands.check_with(opcode, Size::Long, false, operands.address.into()));
        for (forms, size) in opcodes::CROSSINGS.iter().flat_map(|forms| [(forms, Size::Long), (forms, Size::Quad)]) {
            let gives_integer = forms.0.name.starts_with("cvtt");
            operands.check(forms.at(size), size, (!gives_integer, gives_integer));
        }
    }

    #[test]
    fn constants_load_exactly(reg in select(&Reg::ALL[..16]), value in prop_oneof![any::<u32>().prop_map(u64::from), any::<u64>()]) {
        check(|assembler| assembler.move_unsigned(reg, value));
    }

    #[test]
    fn jumps_reach_their_labels(steps in proptest::collection::vec((0..40usize, 0..70usize, 0..18usize), 1..40)) {
        let decoded = decode(|assembler| {
            let labels: Vec<_> = steps.iter().map(|_| assembler.new_label()).collect();
            for (&(target, filler, kind), &label) in steps.iter().zip(&labels) {
                assembler.bind(label);
                assembler.fixed(opcodes::INT3);
                match Condition::ALL.get(kind) {
                    Some(&condition) => assembler.jump_if(condition, labels[target % labels.len()]),
                    None => assembler.jump(labels[target % labels.len()]),
                }
                (0..filler).for_each(|_| assembler.fixed(opcodes::CLTD));
                (0..filler % 4 / 3).for_each(|_| assembler.align(4 + filler as u8 % 3));
            }
        });
        let pairs: Vec<_> = decoded.windows(2).filter(|pair| pair[0].mnemonic() == Mnemonic::Int3).collect();
        prop_assert_eq!(pairs.len(), steps.len());
        for (pair, &(target, _, kind)) in pairs.iter().zip(&steps) {
            prop_assert_eq!(pair[1].near_branch_target(), pairs[target % steps.len()][0].ip());
            let name = format!("j{}", Condition::ALL.get(kind).map_or("mp", |condition| condition.suffix()));
            prop_assert_eq!(format!("{:?}", pair[1].mnemonic()).to_lowercase(), name);
        }
    }
}

#[test]
fn fixed_instructions_decode_as_printed() {
    opcodes::FIXED.iter().for_each(|fixed| check(|assembler| assembler.fixed(fixed)));
}

#[test]
fn inline_assembly_is_parsed() {
    let text = "cmp %esi, %edi # compare; not a statement\n\tcmova -8(%rbp, %rcx, 4), %rax; lock xaddb %sil, (%rdx)\n\
                andw $0xffff, %cx; rolq $3, %rdi; shl %cl, %edx; pushq %rbx; cpuid";
    let expected = [
        "cmpl%esi,%edi",
        "cmovaq-8(%rbp,%rcx,4),%rax",
        "lockxaddb%sil,(%rdx)",
        "andw$-1,%cx",
        "rolq$3,%rdi",
        "shll%cl,%edx",
        "pushq%rbx",
        "cpuid",
    ];
    assert_eq!(parsed(text).unwrap(), expected);
}

#[test]
fn doubtful_assembly_is_left_to_the_assembler() {
    let texts = [
        "add %eax, %rbx",
        "addq %eax, %ebx",
        "add $1, (%rax)",
        "addb $256, %al",
        "addq $0x80000000, %rax",
        "add $010, %eax",
        "add $1+1, %eax",
        "add $name, %eax",
        "add %ah, %bl",
        "mov name(%rip), %eax",
        "mov (%eax), %eax",
        "mov (%rax,%rsp), %eax",
        "movq %xmm0, %rax",
        "mov %fs:0, %rax",
        "lea %rax, %rax",
        "lock add %eax, %ebx",
        "lock mov %eax, (%rbx)",
        "push %eax",
        "shl %dl, %eax",
        "1: nop",
        "/* # */ nop",
        "rep; nop",
        ".p2align 8",
        ".p2align 4,,3",
        ".byte 0x90",
    ];
    texts.into_iter().for_each(|text| assert_eq!(parsed(text), None, "{text}"));
}
