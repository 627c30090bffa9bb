//! Expressions of structure or union type. They have no IR value: each is evaluated into the memory that wants it.

use crate::lower::prelude::*;

impl FunctionLowerer<'_> {
    /// Evaluates into `slot`, or with none, only for the side effects.
    pub fn aggregate(&mut self, expr: &Expr, slot: Option<Slot>) {
        self.at(expr.span, |this| this.aggregate_here(expr, slot));
    }

    pub fn aggregate_in_temporary(&mut self, expr: &Expr, name: Hint) -> Address {
        let address = self.temporary(expr.ty, name);
        self.aggregate(expr, Some(Slot::fresh(Place::declared(address, expr.ty.unqualified()))));
        address
    }

    fn aggregate_here(&mut self, expr: &Expr, slot: Option<Slot>) {
        let ty = expr.ty;
        match expr.kind {
            ExprKind::Cast { kind, operand, .. } => self.aggregate_cast(kind, operand, ty, slot),
            ExprKind::Assign { target, value, .. } => self.assign_aggregate(target, value, slot),
            ExprKind::Binary { left, right, .. } => {
                self.discard(left);
                self.aggregate(right, slot);
            }
            ExprKind::Conditional(parts) => {
                self.with_shared(parts.shared, |this| this.either(parts, |this, arm| this.aggregate(arm, slot)));
            }
            // The callee takes its result's memory to be its alone.
            ExprKind::Call(call) if slot.is_some_and(|slot| slot.is_aliased) => {
                let place = Place::declared(self.temporary(ty, Hint::Tmp), ty);
                self.call_expression(call, ty, Some(place));
                self.copy_into(slot, place);
            }
            ExprKind::Call(call) => _ = self.call_expression(call, ty, slot.map(|slot| slot.place)),
            ExprKind::Builtin(call) => {
                let Operand::Aggregate(result) = self.builtin(call, expr) else { unreachable!("the type is a record") };
                self.copy_into(slot, Place::declared(result, ty));
            }
            ExprKind::CompoundLiteral(initializer) if !slot.is_some_and(|slot| slot.is_aliased) => {
                let slot = self.ensure_slot(slot, ty);
                self.initialize(initializer, slot);
            }
            ExprKind::Statements(block) => _ = self.statement_expression(block, ty, slot),
            ExprKind::VaArg(list) => {
                let place = self.va_arg(list, ty);
                self.copy_into(slot, place);
            }
            ExprKind::WithSizes(&WithSizes { sizes, operand }) => {
                self.evaluate_sizes(sizes);
                self.aggregate(operand, slot);
            }
            _ => {
                let place = self.place(expr);
                match self.cx.lower(ty).atomic {
                    true => self.atomic_load_into(place, slot),
                    false => self.copy_into(slot, place),
                }
            }
        }
    }

    /// The slot, or if there is none a temporary.
    pub fn ensure_slot(&mut self, slot: Option<Slot>, ty: Type) -> Slot {
        slot.unwrap_or_else(|| Slot::fresh(Place::declared(self.temporary(ty, Hint::AggTmpEnsured), ty.unqualified())))
    }

    fn copy_into(&mut self, slot: Option<Slot>, source: Place) {
        slot.into_iter().for_each(|slot| self.copy_object(slot.place, source));
    }

    fn aggregate_cast(&mut self, kind: CastKind, operand: &Expr, ty: Type, mut slot: Option<Slot>) {
        let has_padding = self.cx.size_of(ty) != self.cx.size_of(operand.ty);
        match (kind, slot) {
            (CastKind::ToUnion, None) => self.discard(operand),
            (CastKind::ToUnion, Some(Slot { place, .. })) => {
                let address = place.address.retyped(self.cx.memory_type(operand.ty));
                self.initialize_with(operand, Place { address, ty: operand.ty.with(place.ty.qualifiers()), ..place });
            }
            // The padding of an atomic object is zero, or comparing and exchanging it could fail for ever.
            (CastKind::NonAtomicToAtomic, Some(Slot { place, .. })) if has_padding => {
                self.clear(place);
                let whole = place.address.retyped(self.cx.memory_type(ty));
                let value = Place::declared(self.element(whole, 0, Name::NONE), operand.ty);
                self.aggregate(operand, Some(Slot::fresh(value)));
            }
            (CastKind::AtomicToNonAtomic, Some(_)) if has_padding => {
                let padded = self.aggregate_in_temporary(operand, Hint::AtomicToNonatomicTemp);
                let value = self.element(padded, 0, Name::NONE);
                self.copy_into(slot, Place::declared(value, ty));
            }
            _ => {
                // A volatile object is read even if its value is not used.
                if kind == CastKind::LvalueToRvalue && operand.ty.is_volatile() {
                    slot = Some(self.ensure_slot(slot, ty));
                }
                self.aggregate(operand, slot);
            }
        }
    }

    fn assign_aggregate(&mut self, target: &Expr, value: &Expr, slot: Option<Slot>) {
        let place = self.place(target);
        if self.cx.lower(place.ty).atomic {
            let staged = self.aggregate_in_temporary(value, Hint::AggTmpEnsured);
            self.atomic_store(Operand::Aggregate(staged), place);
            return self.copy_into(slot, Place::declared(staged, self.unit.types.without_atomic(value.ty)));
        }
        // A volatile member makes the whole store volatile.
        let types = &self.unit.types;
        let ty = types.record(place.ty).map_or(place.ty, |id| place.ty.with(types[id].member_qualifiers));
        self.aggregate(value, Some(Slot { place: Place { ty, ..place }, is_aliased: true, is_zeroed: false }));
        self.copy_into(slot, place);
    }
}
