//! Types, and the definitions of named structs that open a module.

use super::printer::{Print, Printer};
use super::used_structs::UsedStructs;
use crate::ir::{Derived, Struct, Ty};

impl Print for Ty {
    #[inline(always)]
    fn print_at(self, printer: &mut Printer, at: usize) -> usize {
        let known = printer.spelled_types.write_at(&mut printer.out, at, self.index());
        if let Some(end) = known { end } else { printer.at(at, |printer| printer.new_type(self)) }
    }
}

impl Printer<'_> {
    #[inline(never)]
    fn new_type(&mut self, ty: Ty) {
        let start = self.out.len();
        self.spell_type(ty);
        self.spelled_types.remember(ty.index(), &self.out.as_bytes()[start..]);
    }

    fn spell_type(&mut self, ty: Ty) {
        match (ty, self.module.types.derived(ty)) {
            (_, Some(&Derived::Array { element, length })) => put!(self, "[", length, " x ", element, "]"),
            (_, Some(&Derived::Vector { element, length })) => put!(self, "<", length, " x ", element, ">"),
            (_, Some(Derived::Struct(Struct { name: Some(name), .. }))) => {
                put!(self, "%");
                self.out.push_identifier(name.as_bytes());
            }
            (_, Some(Derived::Struct(record))) => self.fields(record),
            (Ty::VOID, _) => put!(self, "void"),
            (Ty::PTR, _) => put!(self, "ptr"),
            (Ty::HALF, _) => put!(self, "half"),
            (Ty::FLOAT, _) => put!(self, "float"),
            (Ty::DOUBLE, _) => put!(self, "double"),
            (Ty::X86_FP80, _) => put!(self, "x86_fp80"),
            (Ty::FP128, _) => put!(self, "fp128"),
            _ => put!(self, "i", ty.int_bits()),
        }
    }

    fn fields(&mut self, record: &Struct) {
        self.braces(record, &record.fields, |printer, &field| put!(printer, field));
    }

    /// The members of a struct type or constant: `{ a, b }`, or `<{ a, b }>` if it is packed.
    pub fn braces<T>(&mut self, record: &Struct, members: &[T], print: impl FnMut(&mut Self, &T)) {
        let space = (!members.is_empty()).then_some(" ");
        put!(self, record.packed.then_some("<"), "{", space);
        self.commas(members, print);
        put!(self, space, "}", record.packed.then_some(">"));
    }

    /// Defines each named struct that the module uses, in the order of first use.
    pub fn struct_definitions(&mut self) {
        let structs = UsedStructs::of(self.module);
        put!(self, (!structs.is_empty()).then_some("\n"));
        for (ty, record) in structs {
            put!(self, ty, " = type ");
            self.fields(record);
            put!(self, "\n");
        }
    }
}
