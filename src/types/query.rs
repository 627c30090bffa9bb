//! The classes of types that C11 6.2.5 names, and the parts of derived types.

use super::*;

impl Types {
    #[inline]
    pub fn kind(&self, ty: Type) -> TypeKind {
        self.entries[ty.index()].kind
    }

    /// Without its outermost typedef names and its qualifiers. A basic type gives its constant, such as `Type::INT`.
    #[inline]
    pub fn plain(&self, ty: Type) -> Type {
        self.entries[ty.index()].plain
    }

    /// The typedef that `ty` is spelled with, if any.
    pub fn typedef(&self, ty: Type) -> Option<TypedefId> {
        self.entries[ty.index()].typedef
    }

    /// How many layers lie under `ty`.
    pub fn depth(&self, ty: Type) -> u32 {
        u32::from(self.entries[self.plain(ty).index()].depth)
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
        match self.kind(ty) {
            TypeKind::Enum(id) => self[id].underlying.unwrap_or(ty),
            _ => ty,
        }
    }

    /// The `T` of `_Atomic(T)`; any other type is unchanged.
    pub fn without_atomic(&self, ty: Type) -> Type {
        match self.kind(ty) {
            TypeKind::Atomic(value) => value.with(ty.qualifiers()),
            _ => ty,
        }
    }

    pub fn float(&self, ty: Type) -> Option<FloatKind> {
        if let TypeKind::Float(kind) = self.kind(ty) { Some(kind) } else { None }
    }

    #[inline]
    pub fn pointee(&self, ty: Type) -> Option<Type> {
        if let TypeKind::Pointer(pointee) = self.kind(ty) { Some(pointee) } else { None }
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
        while let TypeKind::Array { element, .. } = self.kind(ty) {
            ty = element.with(ty.qualifiers());
        }
        ty
    }

    pub fn array_length(&self, ty: Type) -> Option<Length> {
        if let TypeKind::Array { length, .. } = self.kind(ty) { Some(length) } else { None }
    }

    pub fn record(&self, ty: Type) -> Option<RecordId> {
        if let TypeKind::Record(id) = self.kind(ty) { Some(id) } else { None }
    }

    /// The signature of a function type.
    pub fn signature(&self, ty: Type) -> Option<&Signature> {
        if let TypeKind::Function(id) = self.kind(ty) { Some(&self[id]) } else { None }
    }

    pub fn is_void(&self, ty: Type) -> bool {
        self.plain(ty) == Type::VOID
    }

    /// `_Bool`, or an enumeration that is stored as one.
    pub fn is_bool(&self, ty: Type) -> bool {
        self.plain(self.without_enum(ty)) == Type::BOOL
    }

    pub fn is_character(&self, ty: Type) -> bool {
        matches!(self.plain(ty), Type::CHAR | Type::SIGNED_CHAR | Type::UNSIGNED_CHAR)
    }

    #[inline]
    pub fn is_integer(&self, ty: Type) -> bool {
        matches!(self.kind(self.without_enum(ty)), TypeKind::Integer(_) | TypeKind::BitInt(_))
    }

    pub fn is_signed(&self, ty: Type) -> bool {
        self.integer(ty).is_some_and(|format| format.signed)
    }

    pub fn is_float(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Float(_))
    }

    pub fn is_complex(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Complex(_))
    }

    pub fn is_real(&self, ty: Type) -> bool {
        self.is_integer(ty) || self.is_float(ty)
    }

    pub fn is_arithmetic(&self, ty: Type) -> bool {
        self.is_real(ty) || self.is_complex(ty)
    }

    pub fn is_pointer(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Pointer(_))
    }

    pub fn is_scalar(&self, ty: Type) -> bool {
        self.is_arithmetic(ty) || matches!(self.kind(ty), TypeKind::Pointer(_) | TypeKind::NullPtr)
    }

    pub fn is_array(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Array { .. })
    }

    pub fn is_function(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Function(_))
    }

    pub fn is_record(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Record(_))
    }

    pub fn is_atomic(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Atomic(_))
    }

    pub fn is_vector(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Vector { .. })
    }

    /// C11 6.2.5p1: an object type whose size is not known yet.
    pub fn is_incomplete(&self, ty: Type) -> bool {
        match self.kind(ty) {
            TypeKind::Void | TypeKind::Array { length: Length::Unknown, .. } => true,
            TypeKind::Record(id) => !self[id].is_complete,
            TypeKind::Enum(id) => self[id].underlying.is_none(),
            _ => false,
        }
    }

    /// C11 6.7.6p3: derived, at any depth, from a variable length array.
    pub fn is_variably_modified(&self, ty: Type) -> bool {
        self.entries[ty.index()].variably_modified
    }

    /// An array whose size is known only at run time, through its own length or its element's.
    pub fn is_variable_length_array(&self, ty: Type) -> bool {
        self.is_variably_modified(ty)
            && matches!(self.kind(ty), TypeKind::Array { element, length }
                if matches!(length, Length::Variable(_)) || self.is_variable_length_array(element))
    }

    /// C11 6.3.1.1p2: the type that the integer promotions give. Other types are unchanged.
    #[inline]
    pub fn promoted(&self, ty: Type) -> Type {
        let integer = self.without_enum(ty);
        match self.kind(integer) {
            TypeKind::Integer(kind) if kind.rank() < IntegerKind::Int.rank() => Type::INT,
            _ => integer,
        }
    }

    /// C11 6.5.2.2p6: the type that the default argument promotions give. `_Float16` is passed as it is.
    pub fn promoted_argument(&self, ty: Type) -> Type {
        if self.plain(ty) == Type::FLOAT { Type::DOUBLE } else { self.promoted(ty) }
    }
}
