//! IR types and their layout, which is the same on both targets.

use rustc_hash::FxHashMap;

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

    /// The alignment of an address `offset` bytes from one with this alignment.
    pub fn at_offset(self, offset: u64) -> Align {
        Align(self.0.min(offset.trailing_zeros() as u8))
    }
}

#[derive(Debug)]
struct Entry {
    derived: Derived,
    size: u64,
    align: Align,
    field_offsets: Box<[u64]>,
}

/// The derived types of a module, interned: equal types have equal ids.
#[derive(Debug, Default)]
pub struct Types {
    entries: Vec<Entry>,
    ids: FxHashMap<Derived, Ty>,
}

impl Types {
    pub fn array(&mut self, element: Ty, length: u64) -> Ty {
        self.intern(Derived::Array { element, length })
    }

    pub fn vector(&mut self, element: Ty, length: u32) -> Ty {
        self.intern(Derived::Vector { element, length })
    }

    pub fn unnamed_struct(&mut self, fields: &[Ty], packed: bool) -> Ty {
        self.intern(Derived::Struct(Struct { name: None, fields: fields.into(), packed }))
    }

    pub fn intern(&mut self, derived: Derived) -> Ty {
        if let Some(&ty) = self.ids.get(&derived) {
            return ty;
        }
        let ty = Ty(Ty::FIRST_DERIVED + self.entries.len() as u32);
        self.ids.insert(derived.clone(), ty);
        self.entries.push(self.lay_out(derived));
        ty
    }

    fn lay_out(&self, derived: Derived) -> Entry {
        let mut field_offsets = Vec::new();
        let (size, align) = match &derived {
            &Derived::Array { element, length } => (self.size(element).wrapping_mul(length), self.align(element)),
            &Derived::Vector { element, length } => {
                let bits = u64::from(element.scalar_bits().unwrap_or(0)) * u64::from(length);
                let size = bits.div_ceil(8).next_power_of_two();
                (size, Align::from_bytes(size))
            }
            Derived::Struct(record) => {
                let (mut end, mut align) = (0u64, Align::ONE);
                for &field in &record.fields {
                    let field_align = if record.packed { Align::ONE } else { self.align(field) };
                    let offset = end.next_multiple_of(field_align.bytes());
                    field_offsets.push(offset);
                    (end, align) = (offset + self.size(field), align.max(field_align));
                }
                (end.next_multiple_of(align.bytes()), align)
            }
        };
        Entry { derived, size, align, field_offsets: field_offsets.into() }
    }

    fn entry(&self, ty: Ty) -> Option<&Entry> {
        self.entries.get(ty.0.wrapping_sub(Ty::FIRST_DERIVED) as usize)
    }

    /// What `ty` is made of, unless it is a scalar or void.
    pub fn derived(&self, ty: Ty) -> Option<&Derived> {
        self.entry(ty).map(|entry| &entry.derived)
    }

    /// One more than the greatest [`Ty::index`].
    pub fn count(&self) -> usize {
        Ty::FIRST_DERIVED as usize + self.entries.len()
    }

    /// The element type and length of a vector.
    pub fn as_vector(&self, ty: Ty) -> Option<(Ty, u32)> {
        match self.derived(ty) {
            Some(&Derived::Vector { element, length }) => Some((element, length)),
            _ => None,
        }
    }

    /// The distance between array elements of this type: LLVM's allocation size.
    pub fn size(&self, ty: Ty) -> u64 {
        self.entry(ty).map_or_else(|| self.store_size(ty).next_multiple_of(self.align(ty).bytes()), |entry| entry.size)
    }

    /// How many bytes a load or store touches: 3 for `i24`, 10 for `x86_fp80`.
    pub fn store_size(&self, ty: Ty) -> u64 {
        self.entry(ty).map_or_else(|| u64::from(ty.scalar_bits().unwrap_or(0).div_ceil(8)), |entry| entry.size)
    }

    pub fn align(&self, ty: Ty) -> Align {
        let scalar = || Align::from_bytes(self.store_size(ty).next_power_of_two().min(16));
        self.entry(ty).map_or_else(scalar, |entry| entry.align)
    }

    /// The index and byte offset of the last member that starts no later than `offset`.
    pub fn member_at(&self, aggregate: Ty, offset: u64) -> Option<(u64, u64)> {
        let entry = self.entry(aggregate)?;
        let index = match entry.derived {
            Derived::Array { element, .. } | Derived::Vector { element, .. } => {
                offset.checked_div(self.size(element))?
            }
            Derived::Struct(_) => entry.field_offsets.partition_point(|&start| start <= offset).checked_sub(1)? as u64,
        };
        Some((index, self.member(aggregate, index).1))
    }

    /// The type and byte offset of a struct's field, or of an array's or vector's element.
    pub fn member(&self, aggregate: Ty, index: u64) -> (Ty, u64) {
        let entry = self.entry(aggregate).expect("only derived types have members");
        match &entry.derived {
            &Derived::Array { element, .. } | &Derived::Vector { element, .. } => {
                (element, self.size(element).wrapping_mul(index))
            }
            Derived::Struct(record) => (record.fields[index as usize], entry.field_offsets[index as usize]),
        }
    }
}
