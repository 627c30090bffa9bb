//! The table that holds every type, and the ways to make one.

use rustc_hash::FxHashMap;

use super::*;
use crate::source::{Span, Symbol};
use crate::target::{Dialect, Target};

/// How many pointer, array, function and record layers a type may have. It bounds every recursion over types.
pub const MAX_TYPE_DEPTH: u32 = 2048;

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub kind: TypeKind,
    /// This type without its outermost typedef names.
    pub plain: Type,
    pub typedef: Option<TypedefId>,
    /// The pointers to this type and to its `const` version, or `Type::ERROR` until they are made.
    pointers: [Type; 2],
    /// A record gets its depth when it is completed, so that of a typedef name for it may be stale.
    pub depth: u16,
    /// From an `aligned` attribute on a typedef: one more than the logarithm of the alignment, or zero.
    pub align_override: u8,
    pub variably_modified: bool,
}

const _: () = assert!(size_of::<Entry>() == 48);

#[derive(Debug)]
pub struct Types {
    pub target: Target,
    pub(super) dialect: Dialect,
    pub(super) integer_formats: [IntegerFormat; IntegerKind::ALL.len()],
    pub(super) entries: Vec<Entry>,
    interned: FxHashMap<TypeKind, Type>,
    parameters: Vec<Type>,
    typedefs: Vec<Typedef>,
    records: Vec<Record>,
    pub(super) fields: Vec<Field>,
    enums: Vec<Enum>,
    enumerators: Vec<Enumerator>,
    pub(super) variable_lengths: u32,
    pub(super) remembered: compatibility::Remembered,
}

/// Lets `$owner` be indexed by each id.
macro_rules! tables {
    ($owner:ty { $($table:ident[$id:ty] = $item:ty;)* }) => {$(
        impl std::ops::Index<$id> for $owner {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$table[id.index()]
            }
        }

        impl std::ops::IndexMut<$id> for $owner {
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$table[id.index()]
            }
        }
    )*};
}
pub(crate) use tables;

tables!(Types {
    typedefs[TypedefId] = Typedef;
    records[RecordId] = Record;
    fields[FieldId] = Field;
    enums[EnumId] = Enum;
    enumerators[EnumeratorId] = Enumerator;
});

impl Types {
    pub fn new(dialect: Dialect) -> Self {
        let mut types = Types {
            target: dialect.target,
            dialect,
            integer_formats: IntegerKind::ALL.map(|kind| kind.format(dialect.char_is_signed)),
            entries: Vec::with_capacity(1536),
            interned: FxHashMap::default(),
            parameters: Vec::with_capacity(1536),
            typedefs: Vec::new(),
            records: Vec::new(),
            fields: Vec::new(),
            enums: Vec::new(),
            enumerators: Vec::new(),
            variable_lengths: 0,
            remembered: Default::default(),
        };
        // In the order of the constants of `Type`.
        let basic = [TypeKind::Error, TypeKind::Void, TypeKind::NullPtr].into_iter();
        for kind in basic.chain(IntegerKind::ALL.map(TypeKind::Integer)).chain(FloatKind::ALL.map(TypeKind::Float)) {
            types.add(kind, 0, false);
        }
        types.pointer_to(Type::VOID);
        FloatKind::ALL.into_iter().for_each(|part| _ = types.complex_of(Type::floating(part)));
        types
    }

    /// One more than the largest `Type::index`.
    pub fn count(&self) -> usize {
        self.entries.len()
    }

    pub fn records(&self) -> &[Record] {
        &self.records
    }

    pub fn fields(&self, record: RecordId) -> &[Field] {
        let record = &self[record];
        &self.fields[record.first_field.index()..][..record.field_count as usize]
    }

    /// The adjusted types of the parameters (C11 6.7.6.3p7-8), with the qualifiers they were declared with.
    pub fn parameters(&self, signature: &Signature) -> &[Type] {
        &self.parameters[signature.first_parameter as usize..][..signature.parameter_count as usize]
    }

    #[inline(always)]
    fn add(&mut self, kind: TypeKind, depth: u32, variably_modified: bool) -> Type {
        let plain = Type::at(self.entries.len(), kind.class());
        let depth = u16::try_from(depth).unwrap_or(u16::MAX);
        let pointers = [Type::ERROR; 2];
        self.entries.push(Entry { kind, plain, typedef: None, pointers, depth, align_override: 0, variably_modified });
        plain
    }

    /// Adds a type of the given kind that is built on `inner`.
    #[inline(always)]
    fn derive(&mut self, kind: TypeKind, inner: Type) -> Type {
        if inner.is_error() {
            return Type::ERROR;
        }
        let has_variable_length = matches!(kind, TypeKind::Array { length: Length::Variable(_), .. });
        self.add(kind, self.depth(inner) + 1, has_variable_length || self.is_variably_modified(inner))
    }

    fn intern(&mut self, kind: TypeKind, inner: Type) -> Type {
        if let Some(&known) = self.interned.get(&kind) {
            return known;
        }
        let ty = self.derive(kind, inner);
        self.interned.insert(kind, ty);
        ty
    }

    #[inline]
    pub fn pointer_to(&mut self, pointee: Type) -> Type {
        match self.entries[pointee.index()].pointers.get(usize::from(pointee.qualifiers().bits())) {
            Some(&known) if !known.is_error() => known,
            _ => self.new_pointer(pointee),
        }
    }

    #[inline(never)]
    fn new_pointer(&mut self, pointee: Type) -> Type {
        let slot = usize::from(pointee.qualifiers().bits());
        if slot > 1 {
            return self.intern(TypeKind::Pointer(pointee), pointee);
        }
        let pointer = self.derive(TypeKind::Pointer(pointee), pointee);
        self.entries[pointee.index()].pointers[slot] = pointer;
        pointer
    }

    pub fn array_of(&mut self, element: Type, length: Length) -> Type {
        self.intern(TypeKind::Array { element: element.unqualified(), length }, element).with(element.qualifiers())
    }

    pub fn complex_of(&mut self, part: Type) -> Type {
        let part = self.plain(part).unqualified();
        self.intern(TypeKind::Complex(part), part)
    }

    pub fn atomic_of(&mut self, value: Type) -> Type {
        self.intern(TypeKind::Atomic(value.unqualified()), value).with(value.qualifiers())
    }

    pub fn vector_of(&mut self, element: Type, count: u32) -> Type {
        self.intern(TypeKind::Vector { element: element.unqualified(), count }, element).with(element.qualifiers())
    }

    pub fn bit_int(&mut self, format: IntegerFormat) -> Type {
        self.intern(TypeKind::BitInt(format), Type::INT)
    }

    /// Function types are not interned: most come from headers and are never compared with another.
    pub fn function(&mut self, result: Type, parameters: &[Type], form: SignatureForm) -> Type {
        let (first_parameter, parameter_count) = (self.parameters.len() as u32, parameters.len() as u32);
        self.parameters.extend_from_slice(parameters);
        self.function_with(Signature { result, form, noreturn: false, first_parameter, parameter_count })
    }

    /// The function type for an edited copy of a signature.
    #[inline(always)]
    pub fn function_with(&mut self, signature: Signature) -> Type {
        if signature.result.is_error() {
            return Type::ERROR;
        }
        let parts = self.parameters(&signature).iter();
        let depth = parts.fold(self.depth(signature.result), |depth, &part| depth.max(self.depth(part)));
        self.add(TypeKind::Function(signature), depth + 1, self.is_variably_modified(signature.result))
    }

    /// The type that a typedef name denotes. `align` comes from an `aligned` attribute.
    pub fn add_typedef(&mut self, typedef: Typedef, align: Option<u32>) -> Type {
        if typedef.ty.is_error() {
            return Type::ERROR;
        }
        let mut entry = self.entries[typedef.ty.index()];
        entry.typedef = Some(TypedefId(self.typedefs.len() as u32));
        entry.pointers = [Type::ERROR; 2];
        entry.align_override = align.map_or(entry.align_override, |align| align.ilog2() as u8 + 1);
        self.typedefs.push(typedef);
        self.entries.push(entry);
        Type::at(self.entries.len() - 1, typedef.ty.class()).with(typedef.ty.qualifiers())
    }

    /// Gives an enumeration the alignment that its `aligned` attribute asks for.
    pub fn realign(&mut self, ty: Type, align: u32) {
        self.entries[ty.index()].align_override = align.ilog2() as u8 + 1;
    }

    /// Adds an incomplete structure or union.
    pub fn add_record(&mut self, kind: RecordKind, tag: Symbol, span: Span) -> RecordId {
        let id = RecordId(self.records.len() as u32);
        let ty = self.add(TypeKind::Record(id), 0, false);
        self.records.push(Record {
            ty,
            kind,
            tag,
            typedef_name: Symbol::EMPTY,
            span,
            is_complete: false,
            size: 0,
            align: 1,
            natural_align: 1,
            has_flexible_array: false,
            member_qualifiers: Qualifiers::empty(),
            is_packed: false,
            is_transparent: false,
            first_field: FieldId(0),
            field_count: 0,
        });
        id
    }

    /// Adds an incomplete enumeration.
    pub fn add_enum(&mut self, tag: Symbol, span: Span) -> EnumId {
        let id = EnumId(self.enums.len() as u32);
        let ty = self.add(TypeKind::Enum(id), 0, false);
        let (typedef_name, enumerators) = (Symbol::EMPTY, Vec::new());
        self.enums.push(Enum { ty, tag, typedef_name, span, underlying: None, is_fixed: false, enumerators });
        id
    }

    pub fn add_enumerator(&mut self, enumerator: Enumerator) -> EnumeratorId {
        let id = EnumeratorId(self.enumerators.len() as u32);
        self.enumerators.push(enumerator);
        self[enumerator.owner].enumerators.push(id);
        id
    }

    pub fn add_variable_length(&mut self) -> VlaId {
        self.variable_lengths += 1;
        VlaId(self.variable_lengths - 1)
    }
}
