//! The values of objects: what an initialiser gives them, and what is read from those that are `const`.

use super::evaluate::Evaluator;
use super::{Address, Aggregate, Base, Value};
use crate::sema::tree::{CastKind, Expr, ExprKind, Initializer, Run, UnaryOperator};
use crate::sema::{DefinitionState, Flags, StringId, Unit};
use crate::source::{Span, Symbol};
use crate::types::{Field, FieldId, IntegerFormat, Length, Type, TypeKind};

impl Evaluator<'_> {
    pub fn zero(&self, ty: Type) -> Value {
        match self.types.kind(ty) {
            TypeKind::Float(_) => Value::Float(0),
            TypeKind::Complex(part) => Value::complex(self.zero(part), self.zero(part)),
            TypeKind::Array { .. } | TypeKind::Vector { .. } => Value::aggregate(Aggregate::Elements(Vec::new())),
            TypeKind::Record(_) => Value::aggregate(Aggregate::Fields(Vec::new())),
            TypeKind::Atomic(value) => self.zero(value),
            _ => Value::Integer(0),
        }
    }

    pub fn initializer(&mut self, ty: Type, initializer: &Initializer) -> Option<Value> {
        let ty = self.types.without_atomic(ty);
        let aggregate = match *initializer {
            Initializer::Zero => return Some(self.zero(ty)),
            Initializer::Expr(expr) => return self.value(expr).filter(Value::outlives_function),
            Initializer::String(id) => {
                let bytes = self.unit.strings.bytes(id);
                match self.types.size_of(ty) {
                    Some(size) => Aggregate::Bytes(bytes[..bytes.len().min(size as usize)].to_vec()),
                    // A flexible array member takes its length from its value, so the null must be there.
                    None => Aggregate::Bytes([bytes, &vec![0; self.stride(ty)? as usize]].concat()),
                }
            }
            Initializer::Bytes(bytes) => Aggregate::Bytes(bytes.to_vec()),
            Initializer::Elements(runs) => {
                let element = self.types.element(ty)?;
                let mut values = Vec::with_capacity(runs.len());
                for &Run { start, count, ref value } in runs {
                    self.with_part(element, value, |value| values.push(Run { start, count, value }))?;
                }
                if self.types.is_complex(ty) {
                    let parts = Value::aggregate(Aggregate::Elements(values));
                    return Some(Value::complex(self.element(&parts, element, 0)?, self.element(&parts, element, 1)?));
                }
                Aggregate::Elements(values)
            }
            Initializer::Fields(fields) => {
                let mut values = Vec::with_capacity(fields.len());
                for &(id, ref value) in fields {
                    match self.types[id] {
                        Field { ty, bit_width: None, .. } => {
                            self.with_part(ty, value, |value| values.push((id, value)))?
                        }
                        Field { ty, .. } => {
                            values.push((id, self.initializer(ty, value).and_then(|it| self.fit_to_field(it, id))?))
                        }
                    }
                }
                Aggregate::Fields(values)
            }
            Initializer::Update(whole, parts) => {
                let whole = self.value(whole)?;
                return self.update(whole, ty, parts);
            }
        };
        Some(Value::aggregate(aggregate))
    }

    /// Gives `keep` the value of a part. That of a literal is then built in its place, and not copied there.
    #[inline(always)]
    fn with_part(&mut self, ty: Type, initializer: &Initializer, keep: impl FnOnce(Value)) -> Option<()> {
        match *initializer {
            Initializer::Expr(&Expr { kind: ExprKind::Float(&bits), .. }) => keep(Value::Float(bits)),
            Initializer::Expr(expr) => match (self.plain_integer(expr), string_pointed_to(expr)) {
                (Some(value), _) => keep(Value::Integer(value)),
                (_, Some(id)) => keep(Value::Address(Address { base: Base::String(id), offset: 0 })),
                _ => keep(self.initializer(ty, initializer)?),
            },
            _ => keep(self.initializer(ty, initializer)?),
        }
        Some(())
    }

    fn stride(&self, array: Type) -> Option<u64> {
        self.types.size_of(self.types.element(array)?)
    }

    fn fit_to_field(&self, value: Value, id: FieldId) -> Option<Value> {
        match (self.types[id].bit_width, value) {
            (None, value) => Some(value),
            (Some(bits), Value::Integer(value)) => {
                let format = IntegerFormat { bits, signed: self.types.is_signed(self.types[id].ty) };
                Some(Value::Integer(format.wrap(value)))
            }
            _ => None,
        }
    }

    /// Replaces the listed parts of `whole`.
    fn update(&mut self, whole: Value, ty: Type, parts: &Initializer) -> Option<Value> {
        let aggregate = match (*parts, self.types.kind(ty)) {
            (Initializer::Fields(listed), TypeKind::Record(record)) => {
                let mut fields = Vec::new();
                for id in self.types[record].field_ids() {
                    let old = self.field(&whole, id).unwrap_or_else(|| self.zero(self.types[id].ty));
                    match listed.iter().find(|part| part.0 == id) {
                        Some((_, new)) => {
                            let new = self.update(old, self.types[id].ty, new)?;
                            fields.push((id, self.fit_to_field(new, id)?));
                        }
                        None if self.types[record].is_union() || self.types[id].is_padding() => {}
                        None => fields.push((id, old)),
                    }
                }
                Aggregate::Fields(fields)
            }
            (Initializer::Elements(runs), TypeKind::Array { element, length: Length::Fixed(length @ ..0x10000) }) => {
                let elements = (0..length).map(|start| {
                    let old = self.element(&whole, element, start)?;
                    let value = run_at(runs, start).map_or(Some(old.clone()), |new| self.update(old, element, new))?;
                    Some(Run { start, count: 1, value })
                });
                Aggregate::Elements(elements.collect::<Option<_>>()?)
            }
            (Initializer::Elements(_), _) => return None,
            _ => return self.initializer(ty, parts),
        };
        Some(Value::aggregate(aggregate))
    }

    /// The value of an lvalue, or of a part of an rvalue.
    pub fn load(&mut self, expr: &Expr) -> Option<Value> {
        match expr.kind {
            _ if expr.ty.is_volatile() || self.types.is_atomic(expr.ty) => None,
            ExprKind::CompoundLiteral(initializer) => self.initializer(expr.ty, initializer),
            ExprKind::Member { base, field, is_arrow: false, .. } => {
                let record = self.value(base)?;
                self.field(&record, field)
            }
            ExprKind::Member { base, field, .. } => {
                let address = self.value(base)?;
                self.field(&self.read(&address, self.types.pointee(base.ty)?)?, field)
            }
            ExprKind::Subscript { base, index, .. } if self.types.is_vector(base.ty) => {
                let (vector, index) = (self.value(base)?, u64::try_from(self.integer(index)?).ok()?);
                let TypeKind::Vector { count, .. } = self.types.kind(base.ty) else { return None };
                self.element(&vector, expr.ty, index).filter(|_| index < count.into())
            }
            ExprKind::Unary { operator: part @ (UnaryOperator::Real | UnaryOperator::Imaginary), operand } => {
                self.part(part, operand)
            }
            _ => {
                let address = self.address(expr)?;
                self.read(&address, expr.ty)
            }
        }
    }

    /// The part of type `wanted` that lies at `address`, if its value can never change.
    pub fn read(&self, address: &Value, wanted: Type) -> Option<Value> {
        let &Value::Address(Address { base, offset }) = address else { return None };
        let (mut ty, mut offset) = (self.type_of(base)?, u64::try_from(offset).ok()?);
        if offset >= self.types.size_of(ty)?.max(1) {
            return None;
        }
        let is_fixed = ty.is_const() && !ty.is_volatile() && !self.is_weak(base);
        let mut value = match base {
            Base::String(id) if self.types.is_integer(wanted) && self.types.size_of(wanted) == self.stride(ty) => {
                return self.decode(self.unit.strings.bytes(id), wanted, offset / self.stride(ty)?);
            }
            // C11 F.8.5: its initialiser may give another value at run time.
            Base::Local(id) if self.unit.floating.accesses_environment && !self.unit[id].is(Flags::CONSTEXPR) => {
                return None;
            }
            Base::Local(id) if is_fixed => self.unit[id].value.as_deref()?.clone(),
            Base::Global(id) if self.unit[id].state == DefinitionState::Defined => {
                let is_compound_literal = self.unit[id].name == Symbol::EMPTY;
                self.unit[id].value.as_deref().filter(|_| is_fixed || is_compound_literal)?.clone()
            }
            _ => return None,
        };
        while offset != 0 || !self.types.compatible_unqualified(ty, wanted) {
            (value, ty, offset) = match self.types.kind(ty) {
                TypeKind::Array { element, .. } => {
                    let index = offset.checked_div(self.stride(ty)?)?;
                    (self.element(&value, element, index)?, element, offset % self.stride(ty)?)
                }
                TypeKind::Record(record) => {
                    let mut members = self.types[record].field_ids().filter(|&id| self.covers(id, offset));
                    let (id, member) = members.find_map(|id| Some((id, self.field(&value, id)?)))?;
                    (member, self.types[id].ty, offset - self.types[id].offset())
                }
                _ => return None,
            };
        }
        (!ty.is_volatile()).then_some(value)
    }

    fn covers(&self, id: FieldId, offset: u64) -> bool {
        let field = &self.types[id];
        let end = field.offset() + self.types.size_of(field.ty).unwrap_or(0);
        field.bit_width.is_none() && (field.offset()..end).contains(&offset)
    }

    pub fn type_of(&self, base: Base) -> Option<Type> {
        match base {
            Base::Global(id) => Some(self.unit[id].ty),
            Base::Local(id) => Some(self.unit.locals.get(id.index())?.ty),
            Base::String(id) => Some(self.unit.strings[id].ty),
            Base::Label(..) => None,
        }
    }

    /// One element of an array or vector.
    pub fn element(&self, array: &Value, element: Type, index: u64) -> Option<Value> {
        let Value::Aggregate(aggregate) = array else { return None };
        match &**aggregate {
            Aggregate::Bytes(bytes) => self.decode(bytes, element, index),
            Aggregate::Elements(runs) => Some(run_at(runs, index).map_or_else(|| self.zero(element), Value::clone)),
            _ => None,
        }
    }

    /// One member of a record. Of a union, only the member that was initialised can be read.
    pub fn field(&self, record: &Value, id: FieldId) -> Option<Value> {
        let Value::Aggregate(aggregate) = record else { return None };
        let Aggregate::Fields(fields) = &**aggregate else { return None };
        match fields.binary_search_by_key(&id, |field| field.0) {
            Ok(index) => Some(fields[index].1.clone()),
            Err(_) if self.types[self.types[id].record].is_union() && !fields.is_empty() => None,
            Err(_) => Some(self.zero(self.types[id].ty)),
        }
    }
}

/// The string literal that `pointer` is, after it has decayed and perhaps gained a qualifier.
fn string_pointed_to(mut pointer: &Expr) -> Option<StringId> {
    if let ExprKind::Cast { kind: CastKind::NoOp, operand, .. } = pointer.kind {
        pointer = operand;
    }
    match pointer.kind {
        ExprKind::Cast {
            kind: CastKind::ArrayToPointer, operand: &Expr { kind: ExprKind::String(id), .. }, ..
        } => Some(id),
        _ => None,
    }
}

fn run_at<T>(runs: &[Run<T>], index: u64) -> Option<&T> {
    let run = runs.get(runs.partition_point(|run| run.start + run.count <= index))?;
    (run.start <= index).then_some(&run.value)
}

/// Where the first expression in an initialiser that does not fold stands.
pub fn first_non_constant(unit: &Unit, initializer: &Initializer) -> Option<Span> {
    let culprit = |expr: &Expr| super::fold(unit, expr).is_none().then_some(expr.span);
    match *initializer {
        Initializer::Expr(expr) => culprit(expr),
        Initializer::Elements(runs) => runs.iter().find_map(|run| first_non_constant(unit, &run.value)),
        Initializer::Fields(fields) => fields.iter().find_map(|(_, value)| first_non_constant(unit, value)),
        Initializer::Update(whole, parts) => culprit(whole).or_else(|| first_non_constant(unit, parts)),
        _ => None,
    }
}
