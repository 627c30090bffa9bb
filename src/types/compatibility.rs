//! Compatible and composite types (C11 6.2.7).

use std::cell::RefCell;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::*;
use crate::source::Symbol;
use crate::target::Standard;

/// A function or record type can be exponentially large when written out, so answers about those deeper than this
/// are remembered.
const REMEMBERED_DEPTH: u32 = 6;

#[derive(Debug, Default)]
pub(super) struct Remembered {
    related: RefCell<FxHashSet<(Type, Type, Relation)>>,
    composites: FxHashMap<(Signature, Signature), Option<Type>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Relation {
    Same,
    Compatible,
}

impl Types {
    /// Whether two ids name one type, qualifiers included.
    #[inline]
    pub fn same(&self, a: Type, b: Type) -> bool {
        self.related(a, b, Relation::Same)
    }

    /// C11 6.2.7p1. The error type is compatible with every type.
    #[inline]
    pub fn compatible(&self, a: Type, b: Type) -> bool {
        self.related(a, b, Relation::Compatible)
    }

    /// Whether the unqualified versions of two types are compatible.
    #[inline]
    pub fn compatible_unqualified(&self, a: Type, b: Type) -> bool {
        self.compatible(a.unqualified(), b.unqualified())
    }

    #[inline]
    fn related(&self, a: Type, b: Type, relation: Relation) -> bool {
        a.qualifiers() == b.qualifiers() && (self.same_plain(a, b) || self.kinds_related(a, b, relation))
    }

    #[inline(never)]
    fn kinds_related(&self, a: Type, b: Type, relation: Relation) -> bool {
        use TypeKind::*;
        let is_loose = relation == Relation::Compatible;
        match (self.kind(a), self.kind(b)) {
            (Pointer(a), Pointer(b)) | (Atomic(a), Atomic(b)) => self.related(a, b, relation),
            (Array { element: a, length: m }, Array { element: b, length: n }) => {
                let are_both_fixed = matches!((m, n), (Length::Fixed(_), Length::Fixed(_)));
                (m == n || is_loose && !are_both_fixed) && self.related(a, b, relation)
            }
            (Vector { element: a, count: m }, Vector { element: b, count: n }) => m == n && self.same(a, b),
            (Function(left), Function(right)) => {
                self.recalled((a, b, relation), || self.signatures_related(&left, &right, relation))
            }
            // 6.7.2.2p4
            (Enum(_), Integer(_)) | (Integer(_), Enum(_)) => {
                is_loose && self.plain(self.without_enum(a)) == self.plain(self.without_enum(b))
            }
            (Record(a), Record(b)) => is_loose && self.dialect.standard >= Standard::C23 && self.records_match(a, b),
            (Error, _) | (_, Error) => is_loose,
            _ => false,
        }
    }

    /// Only a yes needs remembering, since a no ends the whole comparison.
    fn recalled(&self, question: (Type, Type, Relation), answer: impl FnOnce() -> bool) -> bool {
        if self.depth(question.0) <= REMEMBERED_DEPTH {
            return answer();
        }
        let is_known = self.remembered.related.borrow().contains(&question);
        is_known || answer() && self.remembered.related.borrow_mut().insert(question)
    }

    /// C11 6.7.6.3p15.
    fn signatures_related(&self, a: &Signature, b: &Signature, relation: Relation) -> bool {
        if !self.related(a.result, b.result, relation) {
            return false;
        }
        let (left, right) = (self.parameters(a), self.parameters(b));
        let survive_promotion = |parameters: &[Type]| {
            parameters.iter().all(|&ty| self.compatible_unqualified(ty, self.promoted_argument(ty)))
        };
        match (a.has_prototype(), b.has_prototype()) {
            (true, true) => {
                let matches = |(&a, &b): (&Type, &Type)| {
                    self.related(a.unqualified(), b.unqualified(), relation)
                        || relation == Relation::Compatible && (self.stands_for(a, b) || self.stands_for(b, a))
                };
                a.form == b.form && left.len() == right.len() && left.iter().zip(right).all(matches)
            }
            (false, false) => true,
            _ if relation == Relation::Same || a.is_variadic() || b.is_variadic() => false,
            (true, false) => survive_promotion(left),
            (false, true) => survive_promotion(right),
        }
    }

    /// GNU C: as a parameter, a transparent union is compatible with each of its members.
    fn stands_for(&self, union: Type, member: Type) -> bool {
        let fields = self.record(union).filter(|&id| self[id].is_transparent).map_or(&[][..], |id| self.fields(id));
        fields.iter().any(|field| self.compatible_unqualified(field.ty, member))
    }

    /// C23 6.2.7p1: two complete records with one tag and matching members are compatible.
    pub fn records_match(&self, a: RecordId, b: RecordId) -> bool {
        self[a].tag != Symbol::EMPTY && self.members_match(a, b)
    }

    fn members_match(&self, a: RecordId, b: RecordId) -> bool {
        let outline = |record: &Record| (record.tag, record.kind, record.is_complete, record.size, record.field_count);
        let place = |field: &Field| (field.name, field.bit_offset, field.bit_width);
        let matches = |(a, b): (&Field, &Field)| place(a) == place(b) && self.member_types_match(a.ty, b.ty);
        self[a].is_complete
            && outline(&self[a]) == outline(&self[b])
            && self.fields(a).iter().zip(self.fields(b)).all(matches)
    }

    /// Records behind pointers are compared by tag alone, since they may lead back to the ones being compared.
    fn member_types_match(&self, a: Type, b: Type) -> bool {
        match (self.kind(a), self.kind(b)) {
            _ if a.qualifiers() != b.qualifiers() => false,
            (TypeKind::Record(left), TypeKind::Record(right)) => {
                left == right || self.recalled((a, b, Relation::Compatible), || self.members_match(left, right))
            }
            (TypeKind::Pointer(a), TypeKind::Pointer(b)) => match (self.record(a), self.record(b)) {
                (Some(left), Some(right)) => self[left].tag == self[right].tag && a.qualifiers() == b.qualifiers(),
                _ => self.same(a, b),
            },
            _ => self.same(a, b),
        }
    }

    /// C11 6.2.7p3: all that two compatible types say. Where they say the same, the spelling is `a`'s.
    #[inline]
    pub fn composite(&mut self, a: Type, b: Type) -> Type {
        if self.same_plain(a, b) { a } else { self.composite_of_distinct(a, b) }
    }

    fn composite_of_distinct(&mut self, a: Type, b: Type) -> Type {
        let composite = match (self.kind(a), self.kind(b)) {
            (TypeKind::Pointer(left), TypeKind::Pointer(right)) => {
                let pointee = self.composite(left, right);
                if pointee == left { a } else { self.pointer_to(pointee) }
            }
            (TypeKind::Array { element: left, length: m }, TypeKind::Array { element: right, length: n }) => {
                let length = if matches!((m, n), (Length::Unknown, _) | (_, Length::Fixed(_))) { n } else { m };
                let element = self.composite(left, right);
                if (element, length) == (left, m) { a } else { self.array_of(element, length) }
            }
            (TypeKind::Function(left), TypeKind::Function(right)) => {
                let known = self.remembered.composites.get(&(left, right)).copied();
                let composite = known.unwrap_or_else(|| self.composite_function(left, right));
                if self.depth(a) > REMEMBERED_DEPTH {
                    self.remembered.composites.insert((left, right), composite);
                }
                composite.unwrap_or(a)
            }
            _ => a,
        };
        composite.with(a.qualifiers())
    }

    /// `None` if `b` adds nothing to `a`.
    fn composite_function(&mut self, a: Signature, b: Signature) -> Option<Type> {
        let takes_second = !a.has_prototype() && b.has_prototype() || a.form == SignatureForm::Unspecified;
        let source = if takes_second { b } else { a };
        let mut parameters: SmallVec<[Type; 8]> = self.parameters(&source).into();
        if a.has_prototype() && b.has_prototype() {
            for (index, parameter) in parameters.iter_mut().enumerate() {
                *parameter = self.composite(*parameter, self.parameters(&b)[index]);
            }
        }
        let (result, noreturn) = (self.composite(a.result, b.result), a.noreturn || b.noreturn);
        if (result, source.form, noreturn) == (a.result, a.form, a.noreturn) && *parameters == *self.parameters(&a) {
            return None;
        }
        let function = self.function(result, &parameters, source.form);
        Some(match self.signature(function) {
            Some(signature) if noreturn => self.function_with(signature.never_returning()),
            _ => function,
        })
    }
}
