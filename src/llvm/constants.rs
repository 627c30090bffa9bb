//! Operands and constants.

use super::names::{Between, Names, ParameterAt};
use super::printer::{Print, Printer, Quoted};
use crate::ir::{BlockId, Constant, ConstantGep, Derived, GlobalId, Ty, Value, ValueKind, sign_extend};
use smallvec::SmallVec;

/// An operand or constant after its type.
pub struct Typed<T>(pub T);

impl Print for Typed<Value> {
    #[inline(never)]
    fn print_at(self, printer: &mut Printer, at: usize) -> usize {
        put_at!(printer, at, printer.body.type_of(self.0), After(" %", self.0))
    }
}

impl Print for Typed<&Constant> {
    fn print(self, printer: &mut Printer) {
        put!(printer, self.0.ty(), " ", self.0);
    }
}

/// A value, after a fixed text that ends in the `%` of an instruction's name. Other values do without that.
pub struct After(pub &'static str, pub Value);

impl Print for After {
    #[inline(always)]
    fn print_at(self, printer: &mut Printer, at: usize) -> usize {
        let After(before, value) = self;
        match value.as_inst() {
            Some(inst) => Between(before, inst, "").print_at(printer, at),
            None => put_at!(printer, at, &before[..before.len() - 1], value),
        }
    }
}

impl Print for Value {
    #[inline(never)]
    fn print_at(self, printer: &mut Printer, at: usize) -> usize {
        match self.kind() {
            ValueKind::SmallInt(ty, value) if ty != Ty::PTR && ty != Ty::I1 => i64::from(value).print_at(printer, at),
            ValueKind::SmallInt(ty, value) => printer.at(at, |printer| printer.integer(ty, value.into())),
            ValueKind::Inst(inst) => Between("%", inst, "").print_at(printer, at),
            ValueKind::Parameter(index) => Between("%", ParameterAt(index as usize), "").print_at(printer, at),
            ValueKind::Global(global) => global.print_at(printer, at),
            ValueKind::Constant(constant) => (&{ printer.body }[constant]).print_at(printer, at),
        }
    }
}

impl Print for &Constant {
    fn print(self, printer: &mut Printer) {
        match self {
            &Constant::Int(ty, value) => printer.integer(ty, value),
            &Constant::Float(ty, bits) => printer.float(ty, bits),
            &Constant::Zero(ty) if ty.is_derived() => put!(printer, "zeroinitializer"),
            &Constant::Zero(ty) if ty.is_float() => printer.float(ty, 0),
            &Constant::Zero(ty) => printer.integer(ty, 0),
            Constant::Undef(_) => put!(printer, "undef"),
            Constant::Poison(_) => put!(printer, "poison"),
            &Constant::Global(global) => put!(printer, global),
            &Constant::BlockAddress(function, block) => printer.block_address(function, block),
            Constant::Gep(gep) => printer.constant_gep(gep),
            Constant::Cast(op, operand, ty) => put!(printer, op.keyword(), " (", Typed(&**operand), " to ", *ty, ")"),
            Constant::Binary(op, both) => {
                put!(printer, op.keyword(), " (", Typed(&both[0]), ", ", Typed(&both[1]), ")")
            }
            Constant::Aggregate(ty, members) => printer.aggregate(*ty, members),
            Constant::Data(ty, image) => printer.data(*ty, image),
        }
    }
}

impl Printer<'_> {
    fn integer(&mut self, ty: Ty, value: i128) {
        match (ty, i64::try_from(value)) {
            (Ty::PTR, _) => put!(self, "null"),
            (Ty::I1, _) => put!(self, if value == 0 { "false" } else { "true" }),
            (_, Ok(narrow)) => put!(self, narrow),
            _ => put!(self, value),
        }
    }

    fn float(&mut self, ty: Ty, bits: u128) {
        match ty {
            Ty::HALF => write!(self.out, "0xH{bits:04X}"),
            Ty::X86_FP80 => write!(self.out, "0xK{bits:020X}"),
            Ty::FP128 => write!(self.out, "0xL{:016X}{:016X}", bits as u64, (bits >> 64) as u64),
            Ty::FLOAT => self.double(widen(bits as u32)),
            _ => self.double(bits as u64),
        }
    }

    /// In decimal if seven digits give the value back exactly, else as its bits.
    fn double(&mut self, bits: u64) {
        const MANTISSA: &[u8] = b"0.000000";
        let (value, start) = (f64::from_bits(bits), self.out.len());
        put!(self, value.is_sign_negative().then_some("-"));
        // The fewest digits that give the value are much quicker to find than a fixed number of them.
        let (mut mantissa, mut power) = self.scientific(format_args!("{:e}", value.abs()));
        if !value.is_finite() || mantissa.len() > MANTISSA.len() {
            self.out.truncate(start);
            return write!(self.out, "0x{bits:X}");
        }
        // Only for a subnormal number can the digits that follow those be other than zeros.
        if value.is_subnormal() {
            (mantissa, power) = self.scientific(format_args!("{:.6e}", value.abs()));
        }
        self.out.push(&mantissa);
        self.out.push(&MANTISSA[mantissa.len()..]);
        put!(self, if power < 0 { "e-" } else { "e+" }, (power.abs() < 10).then_some("0"), power.unsigned_abs());
    }

    /// What stands before and after the `e` in the text of a number.
    fn scientific(&mut self, number: std::fmt::Arguments) -> (SmallVec<[u8; 24]>, i32) {
        let start = self.out.len();
        self.out.write_fmt(number);
        let mut parts = self.out.as_bytes()[start..].split(|&byte| byte == b'e');
        let mantissa = SmallVec::from_slice(parts.next().unwrap_or_default());
        let power = parts.next().and_then(|power| str::from_utf8(power).ok()?.parse().ok());
        self.out.truncate(start);
        (mantissa, power.unwrap_or(0))
    }

    fn block_address(&mut self, function: GlobalId, block: BlockId) {
        put!(self, "blockaddress(", function, ", ");
        // A table of labels in a global names one function many times, so its names are kept.
        if self.function != Some(function)
            && let Some(body) = self.module.body_of(function)
        {
            let mut names = Names::default();
            names.assign(body, self.module, self.options.discard_names);
            if !self.body.layout.is_empty() {
                let at = self.out.len();
                let end = names.write_at(&mut self.out, at, "%", names.of(block), ")");
                return self.out.set_len(end);
            }
            (self.function, self.names) = (Some(function), names);
        }
        put!(self, block, ")");
    }

    fn constant_gep(&mut self, gep: &ConstantGep) {
        put!(self, "getelementptr ", gep.inbounds.then_some("inbounds "), "(", gep.source, ", ", Typed(&gep.base));
        for &(ty, index) in &gep.indices {
            put!(self, ", ", ty, " ", index);
        }
        put!(self, ")");
    }

    fn aggregate(&mut self, ty: Ty, members: &[Constant]) {
        let member = |printer: &mut Self, member: &Constant| put!(printer, Typed(member));
        match self.module.types.derived(ty) {
            Some(Derived::Struct(record)) => self.braces(record, members, member),
            _ => self.elements(ty, members, member),
        }
    }

    fn elements<T>(&mut self, ty: Ty, elements: impl IntoIterator<Item = T>, mut print: impl FnMut(&mut Self, T)) {
        let [open, close] = if self.module.types.as_vector(ty).is_some() { *b"<>" } else { *b"[]" };
        self.out.push(&[open]);
        self.commas(elements, |printer, element| {
            print(printer, element);
            printer.pass_on_if_full();
        });
        self.out.push(&[close]);
    }

    fn data(&mut self, ty: Ty, image: &[u8]) {
        let (element, size) = self.module.types.member(ty, 1);
        if image.iter().all(|&byte| byte == 0) {
            return put!(self, "zeroinitializer");
        }
        if element == Ty::I8 && self.module.types.as_vector(ty).is_none() {
            return put!(self, "c", Quoted(image));
        }
        self.elements(ty, image.chunks_exact(size as usize), |printer, bytes| {
            let bits = bytes.iter().rev().fold(0u64, |bits, &byte| bits << 8 | u64::from(byte));
            put!(printer, element, " ");
            match element.int_bits() {
                Some(width) => printer.integer(element, sign_extend(bits.into(), width)),
                None => printer.float(element, bits.into()),
            }
        });
    }
}

/// LLVM spells a `float` as the `double` of the same value. A cast could change a NaN's payload, so that is moved
/// by hand.
fn widen(bits: u32) -> u64 {
    let value = f32::from_bits(bits);
    if value.is_nan() {
        u64::from(bits >> 31) << 63 | 0x7FF << 52 | u64::from(bits & 0x7F_FFFF) << 29
    } else {
        f64::from(value).to_bits()
    }
}
