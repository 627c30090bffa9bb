//! Initialisers that are evaluated at run time (C11 6.7.9), member by member. What is not listed becomes zero, and so
//! does padding.

use crate::lower::prelude::*;
use crate::lower::types::Member;

/// A larger object is cleared first if no more than a quarter of it is given other values.
const MAX_UNCLEARED_BYTES: u64 = 16;

/// A longer gap between the listed elements of an array is cleared by a loop.
const MAX_UNROLLED_GAP: u64 = 256;

impl FunctionLowerer<'_> {
    /// Initialises a new object with the value of an expression of its type.
    pub fn initialize_with(&mut self, value: &Expr, place: Place) {
        self.initialize(&Initializer::Expr(value), Slot::fresh(place));
    }

    pub fn initialize(&mut self, initializer: &Initializer, slot: Slot) {
        let (place, types) = (slot.place, &self.unit.types);
        match *initializer {
            Initializer::Expr(value) if self.cx.lower(place.ty).class == Class::Aggregate => {
                self.aggregate(value, Some(slot));
            }
            Initializer::Expr(value) => {
                let value = self.operand(value);
                self.initialize_operand(value, place);
            }
            Initializer::Zero => self.initialize_to_zero(slot),
            Initializer::String(id) => self.initialize_with_bytes(self.unit.strings.bytes(id), place),
            Initializer::Bytes(bytes) => self.initialize_with_bytes(bytes, place),
            Initializer::Update(base, changes) => {
                self.initialize_with(base, place);
                self.update(changes, place);
            }
            _ if types.is_atomic(place.ty) => {
                self.clear(place);
                let ty = types.without_atomic(place.ty);
                let address = place.address.retyped(self.cx.memory_type(ty));
                self.initialize(initializer, Slot { place: Place { address, ty, ..place }, is_zeroed: true, ..slot });
            }
            Initializer::Elements(runs) if !types.is_array(place.ty) => self.initialize_lanes(runs, place),
            Initializer::Elements(runs) => {
                let slot = self.clear_if_mostly_zero(initializer, slot);
                if !self.copy_constant_array(initializer, runs, place) {
                    self.initialize_array(runs, slot.without_qualifiers());
                }
            }
            Initializer::Fields(values) => {
                let slot = self.clear_if_mostly_zero(initializer, slot);
                self.initialize_record(values, slot.without_qualifiers());
            }
        }
    }

    /// Initialises a member or element, unless it has its value already.
    fn initialize_part(&mut self, initializer: Option<&Initializer>, place: Place, is_zeroed: bool) {
        let initializer = initializer.unwrap_or(&Initializer::Zero);
        if !(is_zeroed && self.is_plain_zero(initializer)) {
            self.initialize(initializer, Slot { place, is_aliased: false, is_zeroed });
        }
    }

    fn initialize_to_zero(&mut self, Slot { place, is_zeroed, .. }: Slot) {
        let lowered = self.cx.lower(place.ty);
        if lowered.class == Class::Scalar {
            let zero = self.zero(lowered.value);
            self.initialize_scalar(zero, place);
        } else if !is_zeroed {
            self.clear(place);
        }
    }

    fn initialize_with_bytes(&mut self, bytes: &[u8], place: Place) {
        let image = self.cx.string_of_type(b".str", bytes, place.ty, self.ir.span);
        let source = self.place_at(image.into(), place.ty.unqualified());
        self.copy_object(place, source);
    }

    /// Applies the designators that replace parts of a value that is in place already.
    fn update(&mut self, changes: &Initializer, place: Place) {
        let types = &self.unit.types;
        match *changes {
            Initializer::Fields(values) => {
                for (field, value) in values {
                    let member = self.member_place(place.address, *field, types[*field].ty.with(place.ty.qualifiers()));
                    self.update(value, member);
                }
            }
            Initializer::Elements(runs) if types.is_array(place.ty) => {
                for run in runs {
                    for index in run.start..run.start + run.count {
                        let element = self.array_element(place, index, Hint::ArrayinitElement);
                        self.update(&run.value, element);
                    }
                }
            }
            _ => self.initialize(changes, Slot::fresh(place)),
        }
    }

    /// A vector, or the two parts of a complex number.
    fn initialize_lanes(&mut self, runs: &[Run<Initializer>], place: Place) {
        let (lowered, types) = (self.cx.lower(place.ty), &self.unit.types);
        let (lane, _) = self.cx.ir_types().member(lowered.value, 0);
        let length = if let TypeKind::Vector { count, .. } = types.kind(place.ty) { count } else { 2 };
        let mut lanes = vec![self.zero(lane); length as usize];
        let mut vector = self.poison(lowered.value);
        let mut runs = runs.iter().peekable();
        for index in 0..length as usize {
            if let Some(&Run { count, value: Initializer::Expr(value), .. }) =
                runs.next_if(|run| run.start == index as u64)
            {
                lanes[index..][..count as usize].fill(self.scalar(value));
            }
            if lowered.class == Class::Scalar {
                vector = self.insert_lane(vector, &lanes, index);
            }
        }
        let value = if lowered.class == Class::Scalar {
            Operand::Scalar(vector)
        } else {
            Operand::Complex([lanes[0], lanes[1]])
        };
        self.initialize_operand(value, place);
    }

    /// `vector`, which has the lanes before `index`, with that one too.
    fn insert_lane(&mut self, vector: Value, lanes: &[Value], index: usize) -> Value {
        let ty = self.type_of(vector);
        if vector.is_constant() && lanes[index].is_constant() {
            let mut so_far = lanes[..=index].to_vec();
            so_far.resize(lanes.len(), self.poison(self.lane_type(ty)));
            if let Some(constant) = self.constant_vector(ty, &so_far) {
                return constant;
            }
        }
        let (value, index) = (lanes[index], self.int(Ty::I32, index as u32));
        self.ir.emit(Op::InsertElement { vector, value, index }, ty, Hint::Vecinit)
    }

    fn clear_if_mostly_zero(&mut self, initializer: &Initializer, slot: Slot) -> Slot {
        let (ty, size) = (slot.place.ty, self.cx.size_of(slot.place.ty));
        if slot.is_zeroed
            || ty.is_volatile()
            || size <= MAX_UNCLEARED_BYTES
            || self.nonzero_bytes(initializer, ty) > size / 4
        {
            return slot;
        }
        self.clear(slot.place);
        Slot { is_zeroed: true, ..slot }
    }

    /// Roughly how many bytes an initialiser gives a value other than zero.
    fn nonzero_bytes(&self, initializer: &Initializer, ty: Type) -> u64 {
        let types = &self.unit.types;
        match *initializer {
            _ if self.is_plain_zero(initializer) => 0,
            Initializer::Fields(values) => {
                values.iter().map(|(field, value)| self.nonzero_bytes(value, types[*field].ty)).sum()
            }
            Initializer::Elements(runs) => {
                let element = types.element(ty).unwrap_or(ty);
                runs.iter().map(|run| run.count * self.nonzero_bytes(&run.value, element)).sum()
            }
            _ => self.cx.size_of(ty),
        }
    }

    /// Whether an initialiser is written as a zero, perhaps converted.
    fn is_plain_zero(&self, initializer: &Initializer) -> bool {
        let mut expr = match *initializer {
            Initializer::Expr(expr) => expr,
            ref other => return matches!(other, Initializer::Zero),
        };
        while let ExprKind::Cast { kind, operand, .. } = expr.kind
            && !matches!(kind, CastKind::ToUnion | CastKind::LvalueToRvalue)
        {
            expr = operand;
        }
        matches!(expr.kind, ExprKind::Integer(0) | ExprKind::Character(0) | ExprKind::Float(0) | ExprKind::NullPtr)
    }

    fn array_element(&mut self, array: Place, index: u64, name: Hint) -> Place {
        let ty = self.unit.types.element(array.ty).expect("an array has elements");
        let (element, mut pointer) = (self.cx.memory_type(ty), array.address.pointer);
        if index > 0 {
            let index = self.int(Ty::I64, index);
            pointer = self.step(element, pointer, index, name);
        }
        let align = array.address.align.at_offset(self.cx.size_of(ty));
        Place::declared(Address { pointer, ty: element, align }, ty)
    }

    /// Copies an array from a read-only image, if it lists enough and all of that is constant.
    fn copy_constant_array(&mut self, initializer: &Initializer, runs: &[Run<Initializer>], place: Place) -> bool {
        let element = self.unit.types.element(place.ty).map_or(0, |element| self.cx.size_of(element));
        let listed = runs.last().map_or(0, |last| (last.start + last.count) * element);
        let fold = || constant::fold_initializer(self.unit, place.ty, initializer);
        let Some(value) = (listed > MAX_UNCLEARED_BYTES).then(fold).flatten() else { return false };
        self.note_labels_in(&value);
        let (constant, align) = (self.cx.constant(place.ty, Some(&value)), self.cx.lower(place.ty).align);
        let image = self.cx.private_constant(b"constinit", constant, align, self.ir.span);
        let source = self.place_at(image.into(), place.ty.unqualified());
        self.copy_object(place, source);
        true
    }

    fn initialize_array(&mut self, runs: &[Run<Initializer>], Slot { place, is_zeroed, .. }: Slot) {
        let Some(Length::Fixed(length)) = self.unit.types.array_length(place.ty) else { return };
        let zero = |this: &mut Self, element| this.initialize_part(None, element, is_zeroed);
        let mut next = 0;
        for run in runs {
            if run.start - next <= MAX_UNROLLED_GAP {
                for index in next..run.start {
                    let element = self.array_element(place, index, Hint::ArrayinitElement);
                    zero(self, element);
                }
            } else if !is_zeroed {
                self.for_each_element(place, next..run.start, zero);
            }
            let first = self.array_element(place, run.start, Hint::ArrayinitElement);
            self.initialize_part(Some(&run.value), first, is_zeroed);
            next = run.start + run.count;
            // GNU C evaluates the value of a range once.
            self.for_each_element(place, run.start + 1..next, |this, element| this.copy_object(element, first));
        }
        if !is_zeroed {
            self.for_each_element(place, next..length, zero);
        }
    }

    /// A loop over some elements of an array.
    fn for_each_element(&mut self, array: Place, range: std::ops::Range<u64>, visit: impl FnOnce(&mut Self, Place)) {
        if range.is_empty() || self.cx.size_of(array.ty) == 0 {
            return;
        }
        let first = self.array_element(array, range.start, Hint::ArrayinitStart);
        let end = self.array_element(array, range.end, Hint::ArrayinitEnd).address.pointer;
        let (entry, body) = (self.ir.ensure_block(), self.ir.block(Hint::ArrayinitBody));
        self.ir.start(body);
        let pointer = self.loop_phi(entry, first.address.pointer, Hint::ArrayinitCur);
        visit(self, Place { address: Address { pointer, ..first.address }, ..first });
        let one = self.int(Ty::I64, 1);
        let next = self.step(first.address.ty, pointer, one, Hint::ArrayinitNext);
        let (is_done, after) =
            (self.icmp(IntPredicate::Eq, next, end, Hint::ArrayinitDone), self.ir.block(Hint::ArrayinitEnd));
        self.close_loop(pointer, next);
        self.ir.branch(is_done, after, body);
        self.ir.start(after);
    }

    fn initialize_record(&mut self, values: &[(FieldId, Initializer)], slot @ Slot { place, is_zeroed, .. }: Slot) {
        let types = &self.unit.types;
        let record = &types[types.record(place.ty).expect("only a record has members")];
        if record.is_union() && values.is_empty() {
            return self.initialize_to_zero(slot);
        }
        let (mut values, mut end) = (values.iter().peekable(), 0);
        for id in record.field_ids() {
            let (field, value) = (&types[id], values.next_if(|value| value.0 == id).map(|value| &value.1));
            let is_flexible = types.array_length(field.ty) == Some(Length::Unknown);
            if field.is_padding() || is_flexible || (record.is_union() && value.is_none()) {
                continue;
            }
            if !is_zeroed {
                let member = self.cx.member(id);
                end = self.clear_up_to(place.address, end, member, self.cx.size_of(field.ty));
            }
            let member = self.member_place(place.address, id, field.ty.with(place.ty.qualifiers()));
            self.initialize_part(value, member, is_zeroed);
        }
        if !is_zeroed {
            self.clear_padding(place.address, end..record.size);
        }
    }

    /// Clears the padding between offset `end` and a member, and a bit-field's storage unit if it is a new one.
    /// Gives the offset up to which the record will then have been written.
    fn clear_up_to(&mut self, record: Address, end: u64, member: Member, size: u64) -> u64 {
        self.clear_padding(record, end..member.offset);
        let Some(bits) = member.bits else { return member.offset + size };
        let unit_end = member.offset + u64::from(bits.unit_bytes);
        if unit_end > end {
            let (unit, zero) = (self.byte_of(record, member.offset), self.zero(bits.unit()));
            self.store(zero, unit, false);
        }
        unit_end
    }

    fn clear_padding(&mut self, record: Address, bytes: std::ops::Range<u64>) {
        if !bytes.is_empty() {
            let (start, size) = (self.byte_of(record, bytes.start), self.int(Ty::I64, bytes.end - bytes.start));
            self.fill_bytes(start, 0, size, false);
        }
    }

    fn byte_of(&mut self, record: Address, offset: u64) -> Address {
        let index = self.int(Ty::I64, offset);
        let pointer = if offset == 0 { record.pointer } else { self.step_bytes(record.pointer, index, Hint::None) };
        Address { pointer, ty: Ty::I8, align: record.align.at_offset(offset) }
    }
}
