//! Structures and unions as IR structs whose natural layout is the C layout.
//!
//! ```text
//! struct s { int a : 3, b : 9; char c; long d; };     %struct.s = type { i16, i8, i64 }
//! ```
//!
//! Neighbouring bit-fields share a storage unit, which is loaded and stored whole. Padding is spelled out only where
//! alignment would not give it, and the struct is packed only if some element needs that.

use crate::lower::prelude::*;
use crate::types::{Field, Record};

/// Where a member is in its record's IR struct.
#[derive(Clone, Copy, Debug)]
pub struct Member {
    pub record: Ty,
    pub name: Symbol,
    /// The element that holds it. A member of a union has none, nor has one that is an empty structure.
    pub element: Option<u32>,
    /// In bytes: its own, or that of a bit-field's storage unit.
    pub offset: u64,
    pub bits: Option<BitField>,
}

#[derive(Clone, Copy, Debug)]
pub struct BitField {
    /// From the least significant bit of the storage unit.
    pub shift: u8,
    pub width: u8,
    pub unit_bytes: u8,
}

impl BitField {
    pub fn unit(self) -> Ty {
        Ty::int(u32::from(self.unit_bytes) * 8)
    }
}

/// One element of the IR struct, and the positions of the members that live in it.
struct Element {
    offset: u64,
    ty: Ty,
    members: std::ops::Range<usize>,
}

/// Storage units are merged only up to the width of a register.
const REGISTER_BYTES: u64 = 8;

impl Context<'_> {
    #[inline(always)]
    pub fn member(&mut self, field: FieldId) -> Member {
        if !matches!(self.program.types.members.get(field.index()), Some(Some(_))) {
            self.lower_afresh(self.unit.types[self.unit.types[field].record].ty);
        }
        self.program.types.members[field.index()].expect("its record has been lowered")
    }

    pub(super) fn lower_record(&mut self, id: RecordId) -> Ty {
        let (record, fields) = (&self.unit.types[id], self.unit.types.fields(id));
        let name = self.struct_name(record);
        let unplaced = |field: &Field| Member {
            record: Ty::VOID,
            name: field.name,
            element: None,
            offset: field.offset(),
            bits: None,
        };
        let mut members: Vec<Member> = fields.iter().map(unplaced).collect();
        let elements = if record.is_union() {
            self.union_element(record, fields, &mut members).into_iter().collect()
        } else {
            self.struct_elements(record, fields, &mut members)
        };
        let (fields, packed) = self.pad(&elements, record.size, &mut members);
        let ty = self.ir_types_mut().named_struct(name, fields.into(), packed);

        let (table, first) = (&mut self.program.types.members, record.first_field.index());
        table.resize(table.len().max(first + members.len()), None);
        table[first..].iter_mut().zip(members).for_each(|(slot, it)| *slot = Some(Member { record: ty, ..it }));
        ty
    }

    /// `struct.tag`, with a number after it if another record has that name.
    fn struct_name(&mut self, record: &Record) -> Box<str> {
        let tag = [record.tag, record.typedef_name].into_iter().find(|&name| name != Symbol::EMPTY);
        let stem = [record.kind.keyword(), &tag.map_or("anon".into(), |tag| self.spellings.text(tag))].join(".");
        let cache = &mut self.program.types;
        let mut name: Box<str> = stem.as_str().into();
        while !cache.struct_names.insert(name.clone()) {
            name = format!("{stem}.{}", cache.renamed_structs).into();
            cache.renamed_structs += 1;
        }
        name
    }

    /// Whether a member needs no element: a bit-field of width zero, or a structure with only such members.
    pub fn is_empty_member(&mut self, field: &Field) -> bool {
        let types = &self.unit.types;
        let Some(id) = types.record(field.ty).filter(|&id| types[id].size == 0) else {
            return field.bit_width == Some(0);
        };
        let find = |cx: &mut Self| types.fields(id).iter().all(|field| cx.is_empty_member(field));
        self.remembered(|all| &mut all.needs_no_element, id, find)
    }

    /// A union is its most aligned member, and of those the largest.
    fn union_element(&mut self, record: &Record, fields: &[Field], members: &mut [Member]) -> Option<Element> {
        let mut best: Option<Ty> = None;
        for (field, member) in fields.iter().zip(members) {
            let ty = match field.bit_width {
                Some(0) => continue,
                Some(width) => {
                    let unit = Ty::int(u32::from(width).next_multiple_of(8));
                    let whole = self.ir_types().size(unit);
                    let unit_bytes = if whole <= record.size { whole as u8 } else { width.div_ceil(8) };
                    member.bits = Some(BitField { shift: 0, width, unit_bytes });
                    unit
                }
                None => self.memory_type(field.ty),
            };
            let rank = |ty| (self.ir_types().align(ty), self.ir_types().size(ty));
            if best.is_none_or(|best| rank(ty) > rank(best)) {
                best = Some(ty);
            }
        }
        let ty = if self.ir_types().size(best?) > record.size { self.bytes_type(record.size) } else { best? };
        Some(Element { offset: 0, ty, members: 0..0 })
    }

    fn struct_elements(&mut self, record: &Record, fields: &[Field], members: &mut [Member]) -> Vec<Element> {
        let (mut elements, mut next) = (Vec::with_capacity(fields.len()), 0);
        while let Some(field) = fields.get(next) {
            let (first, offset) = (next, field.offset());
            next += 1;
            if self.is_empty_member(field) {
                continue;
            }
            let ty = if field.bit_width.is_some() {
                let (count, ty) = self.storage_unit(&fields[first..], record.size);
                next = first + count;
                let unit_bytes = self.ir_types().size(ty) as u8;
                for (field, member) in fields[first..next].iter().zip(&mut members[first..next]) {
                    let shift = (field.bit_offset - offset * 8) as u8;
                    (member.offset, member.bits) =
                        (offset, field.bit_width.map(|width| BitField { shift, width, unit_bytes }));
                }
                ty
            } else {
                self.memory_type(field.ty)
            };
            elements.push(Element { offset, ty, members: first..next });
        }
        elements
    }

    /// The storage unit that starts with the first of `fields`: how many of them it holds, and its type.
    ///
    /// Bit-fields that share a byte must share a unit. Beyond those, it takes in as many as fit an integer of a
    /// register's size that stops short of whatever comes next. If no integer does, the unit is an array of bytes.
    fn storage_unit(&mut self, fields: &[Field], record_size: u64) -> (usize, Ty) {
        let start = fields[0].offset();
        let (mut best, mut count) = (None, 0);
        loop {
            let shares_byte = |field: &&Field| field.bit_width.is_some() && !field.bit_offset.is_multiple_of(8);
            count += 1 + fields[count + 1..].iter().take_while(shares_byte).count();
            let last = &fields[count - 1];
            let bytes = (last.bit_offset + u64::from(last.bit_width.unwrap_or(0))).div_ceil(8) - start;
            let so_far = match best {
                Some(best) if bytes > REGISTER_BYTES => return best,
                Some(best) => best,
                None => (count, self.bytes_type(bytes)),
            };
            let next = fields[count..].iter().find(|field| !self.is_empty_member(field));
            let (whole, limit) = (bytes.next_power_of_two(), next.map_or(record_size, Field::offset));
            let fits = start + whole <= limit && whole <= 16;
            let chosen = if fits { (count, Ty::int(whole as u32 * 8)) } else { so_far };
            if fields.get(count).is_none_or(|field| matches!(field.bit_width, None | Some(0))) {
                return chosen;
            }
            best = Some(chosen);
        }
    }

    /// The elements with the padding that puts each at its offset, and whether the struct must be packed.
    fn pad(&mut self, elements: &[Element], size: u64, members: &mut [Member]) -> (Vec<Ty>, bool) {
        let packed = self.needs_packing(elements.iter().map(|element| (element.offset, element.ty)), size);
        let (mut fields, mut end, mut widest) = (Vec::with_capacity(elements.len()), 0u64, 1);
        for element in elements {
            let align = if packed { 1 } else { self.least_align(element.ty) };
            if end.next_multiple_of(align) != element.offset {
                fields.push(self.bytes_type(element.offset - end));
            }
            for member in &mut members[element.members.clone()] {
                member.element = Some(fields.len() as u32);
            }
            fields.push(element.ty);
            (end, widest) = (element.offset + self.ir_types().size(element.ty), widest.max(align));
        }
        if end.next_multiple_of(widest) != size {
            fields.push(self.bytes_type(size - end));
        }
        (fields, packed)
    }

    /// Whether a struct of `size` bytes with elements at these offsets would break one's alignment.
    pub fn needs_packing(&self, mut elements: impl Iterator<Item = (u64, Ty)>, size: u64) -> bool {
        elements.any(|(offset, ty)| (offset | size) & (self.ir_types().align(ty).bytes() - 1) != 0)
    }

    /// The least alignment that any LLVM gives a type. Before LLVM 18, `i128` had only 8 on x86-64, so padding that
    /// would follow from its alignment is spelled out.
    fn least_align(&mut self, ty: Ty) -> u64 {
        let align = self.ir_types().align(ty).bytes();
        match self.ir_types().derived(ty) {
            _ if align <= 8 || self.target() != Target::X86_64 => align,
            Some(&Derived::Array { element, .. }) => self.least_align(element),
            Some(Derived::Struct(record)) => {
                let fields = record.fields.clone();
                let find = |cx: &mut Self| fields.iter().map(|&ty| cx.least_align(ty)).max().unwrap_or(1);
                self.remembered(|all| &mut all.least_align, ty, find)
            }
            _ if ty.is_int() => 8,
            _ => align,
        }
    }
}
