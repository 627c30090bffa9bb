//! The instructions that the back end uses, each with its AT&T name and its encoding.
//!
//! Nothing here is newer than SSE2, the baseline of x86-64.

use super::{Condition, Size};

/// `[prefix] [REX] [0F] code [ModRM [SIB] [displacement]] [immediate]`.
#[derive(Clone, Copy, Debug)]
pub struct Opcode {
    pub name: &'static str,
    /// Zero if there is none.
    pub prefix: u8,
    pub escaped: bool,
    pub code: u8,
    pub form: Form,
    /// What stands in ModRM's register field when no register does.
    pub digit: u8,
    pub immediate: Immediate,
    /// The size of the r/m operand, if it is not the instruction's.
    pub rm_size: Option<Size>,
    pub traits: Traits,
}

/// Which operands are written, in AT&T order. An immediate goes before them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    RmToRegister,
    RegisterToRm,
    Rm,
    /// One register, added to the opcode.
    InOpcode,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Immediate {
    None,
    Byte,
    /// As wide as the operands, but at most 32 bits.
    Full,
    /// Like `Full`, but a signed byte will do if bit 1 of the opcode is set.
    Shortened,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Traits: u8 {
        /// The name takes a suffix for the size.
        const SUFFIX = 1;
        /// Clearing bit 0 of the opcode makes it work on bytes.
        const BYTE_FORM = 1 << 1;
        /// It works on 64 bits without `REX.W`.
        const ALWAYS_QUAD = 1 << 2;
        /// It shifts by `%cl`.
        const BY_CL = 1 << 3;
        /// Its operand is written after a `*`.
        const INDIRECT = 1 << 4;
    }
}

/// The prefix that makes an address relative to the thread pointer.
pub const FS_SEGMENT: u8 = 0x64;

/// `encoding` is written as the manuals do: any prefix, then any `0F`, then the opcode.
const fn plain(name: &'static str, encoding: u32) -> Opcode {
    let escaped = encoding >> 8 & 0xff == 0x0f;
    let prefix = (encoding >> if escaped { 16 } else { 8 }) as u8;
    let (code, form, immediate) = (encoding as u8, Form::RmToRegister, Immediate::None);
    Opcode { name, prefix, escaped, code, form, digit: 0, immediate, rm_size: None, traits: Traits::empty() }
}

/// An instruction on 16, 32 or 64 bits.
const fn sized(name: &'static str, encoding: u32) -> Opcode {
    plain(name, encoding).with(Traits::SUFFIX)
}

/// An instruction on 8, 16, 32 or 64 bits.
const fn integer(name: &'static str, encoding: u32) -> Opcode {
    sized(name, encoding).with(Traits::BYTE_FORM)
}

impl Opcode {
    /// Whether an instruction on general registers comes in this size.
    pub fn has_size(&self, size: Size) -> bool {
        match size {
            _ if self.traits.contains(Traits::ALWAYS_QUAD) => size == Size::Quad,
            _ if self.form == Form::InOpcode => size >= Size::Long,
            Size::Byte => self.traits.contains(Traits::BYTE_FORM),
            _ => self.rm_size.is_none_or(|from| from < size),
        }
    }

    const fn with(self, traits: Traits) -> Opcode {
        Opcode { traits: self.traits.union(traits), ..self }
    }

    const fn storing(self) -> Opcode {
        Opcode { form: Form::RegisterToRm, ..self }
    }

    const fn digit(self, digit: u8) -> Opcode {
        Opcode { form: Form::Rm, digit, ..self }
    }

    const fn in_opcode(self) -> Opcode {
        Opcode { form: Form::InOpcode, ..self }
    }

    const fn taking(self, immediate: Immediate) -> Opcode {
        Opcode { immediate, ..self }
    }

    const fn from(self, size: Size) -> Opcode {
        Opcode { rm_size: Some(size), ..self }
    }
}

/// The three forms of `add` and its kin.
#[derive(Debug)]
pub struct Arithmetic {
    pub to_register: Opcode,
    pub to_rm: Opcode,
    pub immediate: Opcode,
}

const fn arithmetic(name: &'static str, digit: u8) -> Arithmetic {
    Arithmetic {
        to_register: integer(name, digit as u32 * 8 + 3),
        to_rm: integer(name, digit as u32 * 8 + 1).storing(),
        immediate: integer(name, 0x81).digit(digit).taking(Immediate::Shortened),
    }
}

#[derive(Debug)]
pub struct Shift {
    pub by_immediate: Opcode,
    pub by_cl: Opcode,
}

const fn shift(name: &'static str, digit: u8) -> Shift {
    Shift {
        by_immediate: integer(name, 0xc1).digit(digit).taking(Immediate::Byte),
        by_cl: integer(name, 0xd3).digit(digit).with(Traits::BY_CL),
    }
}

/// A shift that takes the new bits from a second register.
const fn double_shift(name: &'static str, encoding: u32) -> Shift {
    Shift {
        by_immediate: sized(name, encoding).storing().taking(Immediate::Byte),
        by_cl: sized(name, encoding + 1).storing().with(Traits::BY_CL),
    }
}

/// An SSE instruction in its forms for `float` and for `double`.
#[derive(Debug)]
pub struct Precisions(pub Opcode, pub Opcode);

impl Precisions {
    pub fn at(&self, size: Size) -> &Opcode {
        if size == Size::Long { &self.0 } else { &self.1 }
    }
}

macro_rules! scalar {
    ($name:literal, $code:literal) => {
        Precisions(plain(concat!($name, "ss"), 0xf30f00 | $code), plain(concat!($name, "sd"), 0xf20f00 | $code))
    };
}

macro_rules! packed {
    ($name:literal, $code:literal) => {
        Precisions(plain(concat!($name, "ps"), 0x0f00 | $code), plain(concat!($name, "pd"), 0x660f00 | $code))
    };
}

/// An instruction with no operands, or with fixed ones.
#[derive(Debug)]
pub struct Fixed {
    pub text: &'static str,
    pub bytes: &'static [u8],
}

/// Defines a constant for each row, and a list of them all.
macro_rules! table {
    ($(#[$attribute:meta])* $all:ident: $ty:ty { $($name:ident = $value:expr;)* }) => {
        $(pub const $name: &$ty = &$value;)*
        $(#[$attribute])*
        pub const $all: &[&$ty] = &[$($name),*];
    };
}

table!(ARITHMETIC: Arithmetic {
    ADD = arithmetic("add", 0);
    OR = arithmetic("or", 1);
    ADC = arithmetic("adc", 2);
    SBB = arithmetic("sbb", 3);
    AND = arithmetic("and", 4);
    SUB = arithmetic("sub", 5);
    XOR = arithmetic("xor", 6);
    CMP = arithmetic("cmp", 7);
});

table!(SHIFTS: Shift {
    ROL = shift("rol", 0);
    ROR = shift("ror", 1);
    SHL = shift("shl", 4);
    SHR = shift("shr", 5);
    SAR = shift("sar", 7);
    SHLD = double_shift("shld", 0x0fa4);
    SHRD = double_shift("shrd", 0x0fac);
});

table!(INTEGER: Opcode {
    MOV = integer("mov", 0x8b);
    MOV_STORE = integer("mov", 0x89).storing();
    MOV_STORE_IMMEDIATE = integer("mov", 0xc7).digit(0).taking(Immediate::Full);
    MOV_FROM_THREAD = sized("mov", 0x648b);
    MOVZB = sized("movzb", 0x0fb6).from(Size::Byte);
    MOVZW = sized("movzw", 0x0fb7).from(Size::Word);
    MOVSB = sized("movsb", 0x0fbe).from(Size::Byte);
    MOVSW = sized("movsw", 0x0fbf).from(Size::Word);
    MOVSL = sized("movsl", 0x63).from(Size::Long);
    LEA = sized("lea", 0x8d);
    TEST = integer("test", 0x85).storing();
    TEST_IMMEDIATE = integer("test", 0xf7).digit(0).taking(Immediate::Full);
    NOT = integer("not", 0xf7).digit(2);
    NEG = integer("neg", 0xf7).digit(3);
    MUL = integer("mul", 0xf7).digit(4);
    IMUL_WIDE = integer("imul", 0xf7).digit(5);
    DIV = integer("div", 0xf7).digit(6);
    IDIV = integer("idiv", 0xf7).digit(7);
    IMUL = sized("imul", 0x0faf);
    IMUL_IMMEDIATE = sized("imul", 0x69).taking(Immediate::Shortened);
    BSF = sized("bsf", 0x0fbc);
    BSR = sized("bsr", 0x0fbd);
    BSWAP = sized("bswap", 0x0fc8).in_opcode();
    XCHG = integer("xchg", 0x87).storing();
    XADD = integer("xadd", 0x0fc1).storing();
    CMPXCHG = integer("cmpxchg", 0x0fb1).storing();
    PUSH = sized("push", 0x50).in_opcode().with(Traits::ALWAYS_QUAD);
    POP = sized("pop", 0x58).in_opcode().with(Traits::ALWAYS_QUAD);
    CALL_INDIRECT = plain("callq", 0xff).digit(2).with(Traits::ALWAYS_QUAD).with(Traits::INDIRECT);
    JMP_INDIRECT = plain("jmpq", 0xff).digit(4).with(Traits::ALWAYS_QUAD).with(Traits::INDIRECT);
});

// The size given with these is that of their general register, or `Long` if they have none.
table!(#[cfg(test)] SSE: Opcode {
    MOVAPS = plain("movaps", 0x0f28);
    MOVUPS = plain("movups", 0x0f10);
    MOVUPS_STORE = plain("movups", 0x0f11).storing();
    XORPS = plain("xorps", 0x0f57);
    ANDPS = plain("andps", 0x0f54);
    ORPS = plain("orps", 0x0f56);
    PADDB = plain("paddb", 0x660ffc);
    PADDW = plain("paddw", 0x660ffd);
    PADDD = plain("paddd", 0x660ffe);
    PADDQ = plain("paddq", 0x660fd4);
    PSUBB = plain("psubb", 0x660ff8);
    PSUBW = plain("psubw", 0x660ff9);
    PSUBD = plain("psubd", 0x660ffa);
    PSUBQ = plain("psubq", 0x660ffb);
    PMULLW = plain("pmullw", 0x660fd5);
});

table!(#[cfg(test)] FLOATING: Precisions {
    MOVS = scalar!("mov", 0x10);
    MOVS_STORE = Precisions(MOVS.0.stored(), MOVS.1.stored());
    SQRTS = scalar!("sqrt", 0x51);
    ADDS = scalar!("add", 0x58);
    MULS = scalar!("mul", 0x59);
    SUBS = scalar!("sub", 0x5c);
    MINS = scalar!("min", 0x5d);
    MAXS = scalar!("max", 0x5f);
    DIVS = scalar!("div", 0x5e);
    ADDP = packed!("add", 0x58);
    MULP = packed!("mul", 0x59);
    SUBP = packed!("sub", 0x5c);
    DIVP = packed!("div", 0x5e);
    UCOMIS = Precisions(plain("ucomiss", 0x0f2e), plain("ucomisd", 0x660f2e));
    CHANGE_PRECISION = Precisions(plain("cvtss2sd", 0xf30f5a), plain("cvtsd2ss", 0xf20f5a));
});

table!(#[cfg(test)] CROSSINGS: Precisions {
    MOV_TO_XMM = Precisions(plain("movd", 0x660f6e), plain("movq", 0x660f6e));
    MOV_FROM_XMM = Precisions(plain("movd", 0x660f7e).storing(), plain("movq", 0x660f7e).storing());
    FROM_INTEGER = Precisions(sized("cvtsi2ss", 0xf30f2a), sized("cvtsi2sd", 0xf20f2a));
    TO_INTEGER = Precisions(plain("cvttss2si", 0xf30f2c), plain("cvttsd2si", 0xf20f2c));
});

impl Opcode {
    /// The store that goes with an SSE load.
    const fn stored(self) -> Opcode {
        Opcode { code: self.code + 1, ..self.storing() }
    }
}

// These take only a memory operand, whose size is in their names.
table!(#[cfg(test)] MEMORY: Opcode {
    FLDS = plain("flds", 0xd9).digit(0);
    FLDL = plain("fldl", 0xdd).digit(0);
    FLDT = plain("fldt", 0xdb).digit(5);
    FSTPS = plain("fstps", 0xd9).digit(3);
    FSTPL = plain("fstpl", 0xdd).digit(3);
    FSTPT = plain("fstpt", 0xdb).digit(7);
    FILDLL = plain("fildll", 0xdf).digit(5);
    FISTPLL = plain("fistpll", 0xdf).digit(7);
    FADDS = plain("fadds", 0xd8).digit(0);
    FSUBS = plain("fsubs", 0xd8).digit(4);
    FLDCW = plain("fldcw", 0xd9).digit(5);
    FNSTCW = plain("fnstcw", 0xd9).digit(7);
    PREFETCHNTA = plain("prefetchnta", 0x0f18).digit(0);
    PREFETCHT0 = plain("prefetcht0", 0x0f18).digit(1);
    PREFETCHT1 = plain("prefetcht1", 0x0f18).digit(2);
    PREFETCHT2 = plain("prefetcht2", 0x0f18).digit(3);
});

const fn fixed(text: &'static str, bytes: &'static [u8]) -> Fixed {
    Fixed { text, bytes }
}

table!(FIXED: Fixed {
    RET = fixed("ret", &[0xc3]);
    LEAVE = fixed("leave", &[0xc9]);
    CLTD = fixed("cltd", &[0x99]);
    CQTO = fixed("cqto", &[0x48, 0x99]);
    UD2 = fixed("ud2", &[0x0f, 0x0b]);
    INT3 = fixed("int3", &[0xcc]);
    PAUSE = fixed("pause", &[0xf3, 0x90]);
    MFENCE = fixed("mfence", &[0x0f, 0xae, 0xf0]);
    // Only inline assembly asks for these.
    NOP = fixed("nop", &[0x90]);
    LFENCE = fixed("lfence", &[0x0f, 0xae, 0xe8]);
    SFENCE = fixed("sfence", &[0x0f, 0xae, 0xf8]);
    CPUID = fixed("cpuid", &[0x0f, 0xa2]);
    RDTSC = fixed("rdtsc", &[0x0f, 0x31]);
    SYSCALL = fixed("syscall", &[0x0f, 0x05]);
    // The x87 stack.
    FPOP = fixed("fstp\t%st(0)", &[0xdd, 0xd8]);
    FUCOMIP = fixed("fucomip\t%st(1), %st", &[0xdf, 0xe9]);
    // Each computes `%st(0) op %st(1)`, and pops once.
    FADDP = fixed("faddp\t%st, %st(1)", &[0xde, 0xc1]);
    FMULP = fixed("fmulp\t%st, %st(1)", &[0xde, 0xc9]);
    FSUBP = fixed("fsubp\t%st, %st(1)", &[0xde, 0xe1]);
    FDIVP = fixed("fdivp\t%st, %st(1)", &[0xde, 0xf1]);
});

pub const LOCK: &Fixed = &fixed("lock", &[0xf0]);

/// The linker rewrites a call of `__tls_get_addr` in place, and needs the sequence padded to 16 bytes by these.
pub const TLS_LEA_PADDING: &Fixed = &fixed(".byte\t0x66", &[0x66]);
pub const TLS_CALL_PADDING: &Fixed = &fixed(".byte\t0x66, 0x66, 0x48", &[0x66, 0x66, 0x48]);

macro_rules! conditional {
    ($($code:literal $suffix:literal)*) => {
        static SET: [Opcode; 16] = [$(plain(concat!("set", $suffix), 0x0f90 + $code).digit(0)),*];
        static CMOV: [Opcode; 16] = [$(plain(concat!("cmov", $suffix), 0x0f40 + $code)),*];
    };
}

conditional!(0 "o" 1 "no" 2 "b" 3 "ae" 4 "e" 5 "ne" 6 "be" 7 "a" 8 "s" 9 "ns" 10 "p" 11 "np" 12 "l" 13 "ge" 14 "le" 15 "g");

pub fn set(condition: Condition) -> &'static Opcode {
    &SET[condition as usize]
}

pub fn cmov(condition: Condition) -> &'static Opcode {
    &CMOV[condition as usize]
}

/// Every instruction on general registers that comes in several sizes, and those for calls and jumps.
pub fn integer_opcodes() -> impl Iterator<Item = &'static Opcode> {
    let arithmetic = ARITHMETIC.iter().flat_map(|forms| [&forms.to_rm, &forms.to_register, &forms.immediate]);
    let shifts = SHIFTS.iter().flat_map(|forms| [&forms.by_immediate, &forms.by_cl]);
    arithmetic.chain(shifts).chain(INTEGER.iter().copied()).chain(&CMOV)
}
