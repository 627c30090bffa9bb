//! IR types and their layout, which is the same on both targets.

use super::{Digest, HashIndex};

/// A type. Scalars have fixed ids, so a pass can name any of them without the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ty(u32);

impl Ty {
    pub const VOID: Ty = Ty(0);
    pub const I1: Ty = Ty(1);
    pub const I8: Ty = Ty(8);
    pub const I16: Ty = Ty(16);
    pub const I32: Ty = Ty(32);
    pub const I64: Ty = Ty(64);
    pub const I128: Ty = Ty(128);
    /// A packed bit-field's storage unit can be a little wider than 128 bits.
    pub const MAX_INT_BITS: u32 = 256;
    pub const PTR: Ty = Ty(257);
    pub const HALF: Ty = Ty(258);
    pub const FLOAT: Ty = Ty(259);
    pub const DOUBLE: Ty = Ty(260);
    pub const X86_FP80: Ty = Ty(261);
    pub const FP128: Ty = Ty(262);
    const FIRST_DERIVED: u32 = 263;

    pub const fn int(bits: u32) -> Ty {
        debug_assert!(bits >= 1 && bits <= Ty::MAX_INT_BITS);
        Ty(bits)
    }

    pub fn int_bits(self) -> Option<u32> {
        self.is_int().then_some(self.0)
    }

    pub fn is_int(self) -> bool {
        (1..=Ty::MAX_INT_BITS).contains(&self.0)
    }

    pub fn is_float(self) -> bool {
        (Ty::HALF.0..=Ty::FP128.0).contains(&self.0)
    }

    /// Whether this is an array, vector or struct.
    pub fn is_derived(self) -> bool {
        self.0 >= Ty::FIRST_DERIVED
    }

    /// The width of an integer, pointer or float.
    pub fn scalar_bits(self) -> Option<u32> {
        match self {
            Ty::PTR | Ty::DOUBLE => Some(64),
            Ty::HALF => Some(16),
            Ty::FLOAT => Some(32),
            Ty::X86_FP80 => Some(80),
            Ty::FP128 => Some(128),
            _ => self.int_bits(),
        }
    }

    /// A dense number, for tables indexed by type.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A type made of other types.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Derived {
    Array { element: Ty, length: u64 },
    Vector { element: Ty, length: u32 },
    Struct(Struct),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Struct {
    /// Such as `struct.point`, unique in the module. A struct with no name is spelled out where it is used.
    pub name: Option<Box<str>>,
    pub fields: Box<[Ty]>,
    pub packed: bool,
}

/// A power of two, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Align(u8);

impl Align {
    pub const ONE: Align = Align(0);

    pub const fn from_bytes(bytes: u64) -> Align {
        debug_assert!(bytes.is_power_of_two());
        Align(bytes.trailing_zeros() as u8)
    }

    pub fn bytes(self) -> u64 {
        1 << self.0
    }

    /// The first offset from `offset` on that has this alignment.
    pub fn round_up(self, offset: u64) -> u64 {
        (offset + (self.bytes() - 1)) & !(self.bytes() - 1)
    }

    /// The alignment of an address `offset` bytes from one with this alignment.
    pub fn at_offset(self, offset: u64) -> Align {
        Align(self.0.min(offset.trailing_zeros() as u8))
    }
}

/// What is asked of a type at every access, apart from the rest so that it stays in the cache.
#[derive(Clone, Copy, Debug)]
struct Layout {
    size: u64,
    align: Align,
    members: Members,
}

#[derive(Clone, Copy, Debug)]
enum Members {
    None,
    Elements(Ty),
    /// From this position in `Types::field_offsets`.
    Fields(u32),
}

/// The types of a module. Equal types have equal ids.
#[derive(Debug)]
pub struct Types {
    /// By id.
    layouts: Vec<Layout>,
    /// By id, from the first that is derived.
    derived: Vec<Derived>,
    field_offsets: Vec<u64>,
    unnamed: HashIndex<Ty>,
}

impl Default for Types {
    fn default() -> Self {
        let scalar = |id| {
            let size = scalar_bytes(Ty(id));
            let align = Align::from_bytes(size.next_power_of_two().min(16));
            Layout { size: align.round_up(size), align, members: Members::None }
        };
        let layouts = (0..Ty::FIRST_DERIVED).map(scalar).collect();
        Types { layouts, derived: Vec::new(), field_offsets: Vec::new(), unnamed: HashIndex::default() }
    }
}

fn scalar_bytes(ty: Ty) -> u64 {
    ty.scalar_bits().unwrap_or(0).div_ceil(8).into()
}

impl Types {
    pub fn array(&mut self, element: Ty, length: u64) -> Ty {
        self.intern(Derived::Array { element, length })
    }

    pub fn vector(&mut self, element: Ty, length: u32) -> Ty {
        self.intern(Derived::Vector { element, length })
    }

    pub fn unnamed_struct(&mut self, fields: &[Ty], packed: bool) -> Ty {
        let is_same = |other: &Derived| matches!(other, Derived::Struct(other) if *other.fields == *fields && other.packed == packed);
        let make = || Derived::Struct(Struct { name: None, fields: fields.into(), packed });
        self.find_or_add(Digest::of((fields, packed)), is_same, make)
    }

    /// `name` is one that no other struct has.
    pub fn named_struct(&mut self, name: Box<str>, fields: Box<[Ty]>, packed: bool) -> Ty {
        self.add(Derived::Struct(Struct { name: Some(name), fields, packed }))
    }

    fn intern(&mut self, derived: Derived) -> Ty {
        self.find_or_add(Digest::of(&derived), |other| *other == derived, || derived.clone())
    }

    fn find_or_add(&mut self, digest: Digest, is_same: impl Fn(&Derived) -> bool, make: impl Fn() -> Derived) -> Ty {
        self.unnamed.find(digest, |ty| self.derived(ty).is_some_and(&is_same)).unwrap_or_else(|| {
            let ty = self.add(make());
            self.unnamed.insert(digest, ty);
            ty
        })
    }

    fn add(&mut self, derived: Derived) -> Ty {
        let layout = match derived {
            Derived::Array { element, length } => {
                let size = self.size(element).wrapping_mul(length);
                Layout { size, align: self.align(element), members: Members::Elements(element) }
            }
            Derived::Vector { element, length } => {
                let bits = u64::from(element.scalar_bits().unwrap_or(0)) * u64::from(length);
                let size = bits.div_ceil(8).next_power_of_two();
                Layout { size, align: Align::from_bytes(size), members: Members::Elements(element) }
            }
            Derived::Struct(ref record) => self.lay_out(record),
        };
        self.layouts.push(layout);
        self.derived.push(derived);
        Ty(self.layouts.len() as u32 - 1)
    }

    fn lay_out(&mut self, record: &Struct) -> Layout {
        let (members, mut end, mut align) = (Members::Fields(self.field_offsets.len() as u32), 0, Align::ONE);
        for &field in &record.fields {
            let field_align = if record.packed { Align::ONE } else { self.align(field) };
            let offset = field_align.round_up(end);
            self.field_offsets.push(offset);
            (end, align) = (offset + self.size(field), align.max(field_align));
        }
        Layout { size: align.round_up(end), align, members }
    }

    /// What `ty` is made of, unless it is a scalar or void.
    #[inline]
    pub fn derived(&self, ty: Ty) -> Option<&Derived> {
        self.derived.get(ty.0.wrapping_sub(Ty::FIRST_DERIVED) as usize)
    }

    /// One more than the greatest [`Ty::index`].
    pub fn count(&self) -> usize {
        self.layouts.len()
    }

    /// The element type and length of a vector.
    pub fn as_vector(&self, ty: Ty) -> Option<(Ty, u32)> {
        match self.derived(ty) {
            Some(&Derived::Vector { element, length }) => Some((element, length)),
            _ => None,
        }
    }

    /// The distance between array elements of this type: LLVM's allocation size.
    #[inline]
    pub fn size(&self, ty: Ty) -> u64 {
        self.layouts[ty.index()].size
    }

    /// How many bytes a load or store touches: 3 for `i24`, 10 for `x86_fp80`.
    pub fn store_size(&self, ty: Ty) -> u64 {
        if ty.is_derived() { self.size(ty) } else { scalar_bytes(ty) }
    }

    #[inline]
    pub fn align(&self, ty: Ty) -> Align {
        self.layouts[ty.index()].align
    }

    /// The index and byte offset of the last member that starts no later than `offset`.
    pub fn member_at(&self, aggregate: Ty, offset: u64) -> Option<(u64, u64)> {
        let index = match (self.layouts[aggregate.index()].members, self.derived(aggregate)?) {
            (Members::Fields(first), Derived::Struct(record)) => {
                let starts = &self.field_offsets[first as usize..][..record.fields.len()];
                starts.partition_point(|&start| start <= offset).checked_sub(1)? as u64
            }
            _ => offset.checked_div(self.offset_of(aggregate, 1))?,
        };
        Some((index, self.offset_of(aggregate, index)))
    }

    /// How many members a struct or an array has. A vector has lanes, and no members.
    pub fn member_count(&self, ty: Ty) -> u64 {
        match self.derived(ty) {
            Some(Derived::Struct(record)) => record.fields.len() as u64,
            Some(&Derived::Array { length, .. }) => length,
            _ => 0,
        }
    }

    /// The type and byte offset of a struct's field, or of an array's or vector's element.
    pub fn member(&self, aggregate: Ty, index: u64) -> (Ty, u64) {
        let ty = match self.derived(aggregate).expect("only derived types have members") {
            &Derived::Array { element, .. } | &Derived::Vector { element, .. } => element,
            Derived::Struct(record) => record.fields[index as usize],
        };
        (ty, self.offset_of(aggregate, index))
    }

    #[inline]
    pub fn offset_of(&self, aggregate: Ty, index: u64) -> u64 {
        match self.layouts[aggregate.index()].members {
            Members::Fields(first) => self.field_offsets[first as usize + index as usize],
            Members::Elements(element) => self.size(element).wrapping_mul(index),
            Members::None => unreachable!("only derived types have members"),
        }
    }
}
