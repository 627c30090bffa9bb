//! Operands and constants.

use super::names::Names;
use super::printer::{Print, Printer, Quoted};
use crate::ir::{BlockId, Constant, ConstantGep, Derived, GlobalId, Ty, Value, ValueKind, sign_extend};
use std::io::Write;

/// An operand or constant after its type.
pub struct Typed<T>(pub T);

impl Print for Typed<Value> {
    #[inline]
    fn print(self, printer: &mut Printer) {
        match self.0.as_inst() {
            Some(inst) => put!(printer, printer.body[inst].ty, " ", inst),
            None => {
                put!(printer, printer.body.type_of(self.0), " ");
                printer.other_value(self.0);
            }
        }
    }
}

impl Print for Typed<&Constant> {
    fn print(self, printer: &mut Printer) {
        put!(printer, self.0.ty(), " ", self.0);
    }
}

impl Print for Value {
    #[inline(always)]
    fn print(self, printer: &mut Printer) {
        match self.as_inst() {
            Some(inst) => put!(printer, inst),
            None => printer.other_value(self),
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
    fn other_value(&mut self, value: Value) {
        match value.kind() {
            ValueKind::Inst(inst) => put!(self, inst),
            ValueKind::Parameter(index) => put!(self, self.names.parameters[index as usize]),
            ValueKind::Global(global) => put!(self, global),
            ValueKind::SmallInt(ty, value) => self.integer(ty, value.into()),
            ValueKind::Constant(constant) => put!(self, &{ self.body }[constant]),
        }
    }

    #[inline]
    fn integer(&mut self, ty: Ty, value: i128) {
        match (ty, i64::try_from(value)) {
            (Ty::PTR, _) => put!(self, "null"),
            (Ty::I1, _) => put!(self, if value == 0 { "false" } else { "true" }),
            (_, Ok(narrow)) => put!(self, narrow),
            _ => put!(self, value),
        }
    }

    fn float(&mut self, ty: Ty, bits: u128) {
        // Writing to a vector cannot fail.
        let _ = match ty {
            Ty::HALF => write!(self.out, "0xH{bits:04X}"),
            Ty::X86_FP80 => write!(self.out, "0xK{bits:020X}"),
            Ty::FP128 => write!(self.out, "0xL{:016X}{:016X}", bits as u64, (bits >> 64) as u64),
            Ty::FLOAT => return self.double(widen(bits as u32)),
            _ => return self.double(bits as u64),
        };
    }

    /// In decimal if seven digits give the value back exactly, else as its bits.
    fn double(&mut self, bits: u64) {
        let value = f64::from_bits(bits);
        let decimal = format!("{value:.6e}");
        let _ = match decimal.split_once('e').and_then(|(digits, power)| Some((digits, power.parse::<i32>().ok()?))) {
            Some((digits, power)) if decimal.parse() == Ok(value) => write!(self.out, "{digits}e{power:+03}"),
            _ => write!(self.out, "0x{bits:X}"),
        };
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
                put!(self, "%");
                self.out.extend_from_slice(names.label(block));
                return put!(self, ")");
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

    fn elements<T>(&mut self, ty: Ty, elements: impl IntoIterator<Item = T>, print: impl FnMut(&mut Self, T)) {
        let (open, close) = if self.module.types.as_vector(ty).is_some() { ("<", ">") } else { ("[", "]") };
        put!(self, open);
        self.commas(elements, print);
        put!(self, close);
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
