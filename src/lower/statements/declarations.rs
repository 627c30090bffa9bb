//! Declarations in a block (C11 6.7): a slot for each automatic object, and the lengths of variable length arrays.

use super::cleanups::Action;
use crate::lower::prelude::*;

impl FunctionLowerer<'_> {
    pub(super) fn declared(&mut self, step: &Declared) {
        match *step {
            Declared::Sizes(sizes) => self.evaluate_sizes(sizes),
            Declared::Local { id, initializer } => self.at(self.unit[id].span, |this| this.local(id, initializer)),
            Declared::Static { id, .. } => self.static_local(id),
            Declared::Name => {}
        }
    }

    fn static_local(&mut self, id: sema::GlobalId) {
        self.cx.refer_to(id);
        self.unit[id].value.iter().for_each(|value| self.note_labels_in(value));
    }

    fn local(&mut self, id: LocalId, initializer: Option<&Initializer>) {
        let local = &self.unit[id];
        let (ty, align) = (self.cx.memory_type(local.ty), self.cx.variable_align(local.ty, local.align));
        let address = if self.unit.types.is_variable_length_array(local.ty) {
            self.allocate_variable_array(id, align)
        } else {
            self.result_slot_for(id).unwrap_or_else(|| self.slot(ty, align, local.name))
        };
        self.locals[id.index()] = Some(address);
        self.outline_variable(id, None, address.pointer, false);
        if let Some(initializer) = initializer
            && (self.ir.is_reachable() || has_label(initializer))
        {
            self.ir.ensure_block();
            let initialize =
                |this: &mut Self| this.initialize_local(id, initializer, Place::declared(address, local.ty));
            // C23 F.8.5: a `constexpr` object gets its value during translation.
            if local.is(Flags::CONSTEXPR) { self.in_default_environment(initialize) } else { initialize(self) }
        }
        if let Some(function) = local.cleanup {
            self.push_cleanup(id, Action::Call(function));
        }
    }

    fn initialize_local(&mut self, id: LocalId, initializer: &Initializer, place: Place) {
        let types = &self.unit.types;
        if types.is_variable_length_array(place.ty) {
            // C23 6.7.11p4: only `{}` can initialise one.
            let (count, element) = self.element_count(place.ty);
            let size = match self.cx.size_of(element) {
                1 => count,
                size => self.binary_with(BinaryOp::Mul, count, size, Hint::None),
            };
            return self.fill_bytes(place.address, 0, size, place.ty.is_volatile());
        }
        if (types.is_array(place.ty) || types.is_record(place.ty))
            && let Some(value) = constant::fold_initializer(self.unit, place.ty, initializer)
        {
            self.note_labels_in(&value);
            return self.initialize_with_constant(id, &value, place);
        }
        self.initialize(initializer, Slot::fresh(place));
    }

    /// Computes the lengths in a variably modified type, once, where the type is written (C11 6.8p3).
    pub fn evaluate_sizes(&mut self, sizes: &[VlaSize]) {
        for size in sizes {
            self.ir.ensure_block();
            let Some(id) = size.id else {
                self.discard(size.value);
                continue;
            };
            // A negative length is undefined (C11 6.7.6.2p5), so the sign does not matter.
            let length = self.scalar(size.value);
            let length = self.resize(length, Ty::I64, false, Name::NONE);
            self.lengths.insert(id, length);
        }
    }

    /// The length of each dimension down to the last variable one, and the type of what that holds.
    fn dimensions(&mut self, mut ty: Type) -> (SmallVec<[Value; 4]>, Type) {
        let (types, mut lengths) = (&self.unit.types, SmallVec::new());
        while let TypeKind::Array { element, length } = types.kind(ty)
            && types.is_variable_length_array(ty)
        {
            lengths.push(match length {
                Length::Fixed(length) => self.int(Ty::I64, length),
                Length::Variable(id) if self.lengths.contains_key(&id) => self.lengths[&id],
                _ => {
                    self.unsupported("using the size of an array whose length is not evaluated");
                    self.poison(Ty::I64)
                }
            });
            ty = element;
        }
        (lengths, ty)
    }

    /// How many fixed-size elements a variable length array has in all, and their type.
    pub fn element_count(&mut self, ty: Type) -> (Value, Type) {
        let (lengths, element) = self.dimensions(ty);
        let multiply = |all, length| self.flagged(BinaryOp::Mul, ArithmeticFlags::NUW, all, length, Hint::None);
        (lengths.into_iter().reduce(multiply).expect("the array has a variable length"), element)
    }

    /// The size of any complete type, in bytes.
    pub fn size_of_type(&mut self, ty: Type) -> Value {
        if !self.unit.types.is_variable_length_array(ty) {
            return self.int(Ty::I64, self.cx.size_of(ty));
        }
        let (count, element) = self.element_count(ty);
        match self.cx.size_of(element) {
            1 => count,
            size => {
                let size = self.int(Ty::I64, size);
                self.flagged(BinaryOp::Mul, ArithmeticFlags::NUW, size, count, Hint::None)
            }
        }
    }

    fn allocate_variable_array(&mut self, id: LocalId, align: Align) -> Address {
        let (ty, word) = (self.unit[id].ty, Align::from_bytes(8));
        if !std::mem::replace(&mut self.jumps.has_saved_stack, true) {
            let slot = self.slot(Ty::PTR, word, Hint::SavedStack);
            let stack = self.intrinsic(Intrinsic::StackSave, Ty::PTR, &[], Name::NONE);
            self.store(stack, slot, false);
            self.push_cleanup(id, Action::RestoreStack(slot));
        }
        let (count, element) = self.element_count(ty);
        let allocated = self.cx.memory_type(element);
        let pointer = self.ir.emit(Op::Alloca { allocated, count: Some(count), align }, Ty::PTR, Hint::Vla);
        self.show_lengths(ty);
        Address { pointer, ty: allocated, align }
    }

    /// Puts the variable lengths of an array in slots, where a debugger can read them.
    fn show_lengths(&mut self, mut ty: Type) {
        while let TypeKind::Array { element, length } = self.unit.types.kind(ty) {
            if let Length::Variable(id) = length
                && let Some(&length) = self.lengths.get(&id).filter(|length| !length.is_constant())
            {
                let slot = self.temporary(Type::SIZE, Name::from(Hint::VlaExpr).numbered(self.length_slots));
                self.length_slots += 1;
                self.store(length, slot, false);
                self.outline_length(id, slot.pointer);
            }
            ty = element;
        }
    }
}

fn has_label(initializer: &Initializer) -> bool {
    match *initializer {
        Initializer::Zero | Initializer::String(_) | Initializer::Bytes(_) => false,
        Initializer::Expr(value) => value.is(ExprFlags::CONTAINS_LABEL),
        Initializer::Elements(runs) => runs.iter().any(|run| has_label(&run.value)),
        Initializer::Fields(fields) => fields.iter().any(|field| has_label(&field.1)),
        Initializer::Update(base, changes) => base.is(ExprFlags::CONTAINS_LABEL) || has_label(changes),
    }
}
