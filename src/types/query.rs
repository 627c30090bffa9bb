//! The classes of types that C11 6.2.5 names, and the parts of derived types.

use super::*;

impl Types {
    #[inline]
    pub fn kind(&self, ty: Type) -> TypeKind {
        self.entries[ty.index()].kind
    }

    /// The kind of `ty`, if it is of `class`. The table is not read for any other.
    #[inline]
    fn kind_in(&self, class: Class, ty: Type) -> Option<TypeKind> {
        (ty.class() == class).then(|| self.kind(ty))
    }

    /// Without its outermost typedef names and its qualifiers. A basic type gives its constant, such as `Type::INT`.
    #[inline]
    pub fn plain(&self, ty: Type) -> Type {
        self.entries[ty.index()].plain
    }

    /// Whether two ids have one [`Self::plain`] type.
    #[inline]
    pub fn same_plain(&self, a: Type, b: Type) -> bool {
        a.index() == b.index() || a.class() == b.class() && self.plain(a) == self.plain(b)
    }

    /// The typedef that `ty` is spelled with, if any.
    pub fn typedef(&self, ty: Type) -> Option<TypedefId> {
        self.entries[ty.index()].typedef
    }

    /// How many layers lie under `ty`.
    #[inline]
    pub fn depth(&self, ty: Type) -> u32 {
        let holder = if self.is_record(ty) { self.plain(ty) } else { ty };
        u32::from(self.entries[holder.index()].depth)
    }

    /// The width and signedness of an integer type or a complete enumeration.
    #[inline]
    pub fn integer(&self, ty: Type) -> Option<IntegerFormat> {
        match self.kind(self.without_enum(ty)) {
            TypeKind::Integer(kind) => Some(self.integer_formats[kind as usize]),
            TypeKind::BitInt(format) => Some(format),
            _ => None,
        }
    }

    /// The compatible integer type of a complete enumeration; any other type is unchanged.
    #[inline]
    pub fn without_enum(&self, ty: Type) -> Type {
        self.enumeration(ty).and_then(|id| self[id].underlying).unwrap_or(ty)
    }

    /// The `T` of `_Atomic(T)`; any other type is unchanged.
    pub fn without_atomic(&self, ty: Type) -> Type {
        match self.kind_in(Class::Atomic, ty) {
            Some(TypeKind::Atomic(value)) => value.with(ty.qualifiers()),
            _ => ty,
        }
    }

    pub fn float(&self, ty: Type) -> Option<FloatKind> {
        if let TypeKind::Float(kind) = self.kind_in(Class::Float, ty)? { Some(kind) } else { None }
    }

    #[inline]
    pub fn pointee(&self, ty: Type) -> Option<Type> {
        if let TypeKind::Pointer(pointee) = self.kind_in(Class::Pointer, ty)? { Some(pointee) } else { None }
    }

    /// The element of an array or vector, or the part of a complex type, with the qualifiers of the whole.
    pub fn element(&self, ty: Type) -> Option<Type> {
        match self.kind(ty) {
            TypeKind::Array { element, .. } | TypeKind::Vector { element, .. } | TypeKind::Complex(element) => {
                Some(element.with(ty.qualifiers()))
            }
            _ => None,
        }
    }

    /// What is left when every array layer is taken off.
    pub fn base_element(&self, mut ty: Type) -> Type {
        while let Some(TypeKind::Array { element, .. }) = self.kind_in(Class::Array, ty) {
            ty = element.with(ty.qualifiers());
        }
        ty
    }

    pub fn array_length(&self, ty: Type) -> Option<Length> {
        if let TypeKind::Array { length, .. } = self.kind_in(Class::Array, ty)? { Some(length) } else { None }
    }

    #[inline]
    pub fn record(&self, ty: Type) -> Option<RecordId> {
        if let TypeKind::Record(id) = self.kind_in(Class::Record, ty)? { Some(id) } else { None }
    }

    pub fn enumeration(&self, ty: Type) -> Option<EnumId> {
        if let TypeKind::Enum(id) = self.kind_in(Class::Enum, ty)? { Some(id) } else { None }
    }

    /// The signature of a function type.
    #[inline]
    pub fn signature(&self, ty: Type) -> Option<&Signature> {
        if let TypeKind::Function(signature) = &self.entries[ty.index()].kind { Some(signature) } else { None }
    }

    pub fn is_void(&self, ty: Type) -> bool {
        ty.class() == Class::Void
    }

    /// `_Bool`, or an enumeration that is stored as one.
    pub fn is_bool(&self, ty: Type) -> bool {
        self.same_plain(self.without_enum(ty), Type::BOOL)
    }

    pub fn is_character(&self, ty: Type) -> bool {
        matches!(self.plain(ty), Type::CHAR | Type::SIGNED_CHAR | Type::UNSIGNED_CHAR)
    }

    #[inline]
    pub fn is_integer(&self, ty: Type) -> bool {
        match ty.class() {
            Class::NarrowInteger | Class::Integer | Class::BitInt => true,
            Class::Enum => !self.is_incomplete(ty),
            _ => false,
        }
    }

    pub fn is_signed(&self, ty: Type) -> bool {
        self.integer(ty).is_some_and(|format| format.signed)
    }

    pub fn is_float(&self, ty: Type) -> bool {
        ty.class() == Class::Float
    }

    pub fn is_complex(&self, ty: Type) -> bool {
        ty.class() == Class::Complex
    }

    #[inline]
    pub fn is_real(&self, ty: Type) -> bool {
        self.is_float(ty) || self.is_integer(ty)
    }

    #[inline]
    pub fn is_arithmetic(&self, ty: Type) -> bool {
        self.is_complex(ty) || self.is_real(ty)
    }

    pub fn is_pointer(&self, ty: Type) -> bool {
        ty.class() == Class::Pointer
    }

    #[inline]
    pub fn is_scalar(&self, ty: Type) -> bool {
        matches!(ty.class(), Class::Pointer | Class::NullPtr) || self.is_arithmetic(ty)
    }

    pub fn is_array(&self, ty: Type) -> bool {
        ty.class() == Class::Array
    }

    pub fn is_function(&self, ty: Type) -> bool {
        ty.class() == Class::Function
    }

    pub fn is_record(&self, ty: Type) -> bool {
        ty.class() == Class::Record
    }

    pub fn is_union(&self, ty: Type) -> bool {
        self.record(ty).is_some_and(|id| self[id].is_union())
    }

    pub fn is_atomic(&self, ty: Type) -> bool {
        ty.class() == Class::Atomic
    }

    pub fn is_vector(&self, ty: Type) -> bool {
        ty.class() == Class::Vector
    }

    /// C11 6.2.5p1: an object type whose size is not known yet.
    #[inline]
    pub fn is_incomplete(&self, ty: Type) -> bool {
        matches!(ty.class(), Class::Void | Class::Array | Class::Record | Class::Enum)
            && match self.kind(ty) {
                TypeKind::Record(id) => !self[id].is_complete,
                TypeKind::Enum(id) => self[id].underlying.is_none(),
                TypeKind::Array { length, .. } => length == Length::Unknown,
                _ => true,
            }
    }

    /// C11 6.7.6p3: derived, at any depth, from a variable length array.
    pub fn is_variably_modified(&self, ty: Type) -> bool {
        self.variable_lengths > 0 && self.entries[ty.index()].variably_modified
    }

    /// An array whose size is known only at run time, through its own length or its element's.
    #[inline]
    pub fn is_variable_length_array(&self, ty: Type) -> bool {
        let layers = || std::iter::successors(Some(ty), |&array| self.element(array));
        self.is_variably_modified(ty) && layers().any(|ty| matches!(self.array_length(ty), Some(Length::Variable(_))))
    }

    /// C11 6.3.1.1p2: the type that the integer promotions give. Other types are unchanged.
    #[inline]
    pub fn promoted(&self, ty: Type) -> Type {
        let integer = self.without_enum(ty);
        if integer.class() == Class::NarrowInteger { Type::INT } else { integer }
    }

    /// C11 6.5.2.2p6: the type that the default argument promotions give. `_Float16` is passed as it is.
    pub fn promoted_argument(&self, ty: Type) -> Type {
        if self.plain(ty) == Type::FLOAT { Type::DOUBLE } else { self.promoted(ty) }
    }
}
