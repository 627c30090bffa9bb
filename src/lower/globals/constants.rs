//! The values of constant expressions as IR constants: the initialisers of static objects.
//!
//! A constant need not have its object's IR type, only its layout. A union's holds whichever member was given, padding
//! is spelled out so that it is zero (C11 6.7.9p10), and the tail of a mostly empty array is one `zeroinitializer`.

use crate::ir::{ConstantGep, sign_extend};
use crate::lower::prelude::*;
use crate::sema::constant::{Aggregate, Base};

/// From this many, the zeros that end an array are kept apart from its other elements.
const SEPARATE_ZEROS: u64 = 8;

/// A longer run of zeros is never spelled out, wherever it is, so a sparse array costs only what it lists.
const MAX_SPELLED_ZEROS: u64 = 1 << 16;

/// A struct constant that is being made. Its elements follow each other with no gaps.
struct Image {
    /// Where they start in `Symbols::elements`.
    first: usize,
    /// In bytes.
    end: u64,
}

impl Context<'_> {
    /// The constant, as it is in memory, for an object of type `ty`. `None` is zero.
    pub fn constant(&mut self, ty: Type, value: Option<&constant::Value>) -> Constant {
        let (types, memory) = (&self.unit.types, self.memory_type(ty));
        let Some(value) = value else { return Constant::Zero(memory) };
        match (types.kind(ty), value) {
            (TypeKind::Atomic(inner), _) => {
                let (mut image, inner) = (self.new_image(), self.constant(inner, Some(value)));
                if self.ir_types().size(inner.ty()) == self.size_of(ty) {
                    return inner;
                }
                self.append(&mut image, 0, inner);
                self.finish_struct(&mut image, memory)
            }
            (_, constant::Value::Aggregate(aggregate)) => self.aggregate_constant(ty, aggregate),
            _ => self.scalar_constant(memory, value),
        }
    }

    pub fn scalar_constant(&mut self, ty: Ty, value: &constant::Value) -> Constant {
        let cast = |op, operand, to| Constant::Cast(op, Box::new(operand), to);
        let narrow = |wide| if ty == Ty::I64 { wide } else { cast(CastOp::Trunc, wide, ty) };
        match *value {
            constant::Value::Integer(0) if ty == Ty::PTR => Constant::Zero(ty),
            constant::Value::Integer(value) => match ty.int_bits() {
                Some(bits) => Constant::Int(ty, sign_extend(value, bits)),
                None => cast(CastOp::IntToPtr, Constant::Int(Ty::I64, sign_extend(value, 64)), ty),
            },
            constant::Value::Float(bits) => Constant::Float(ty, bits),
            constant::Value::Address(address) if ty == Ty::PTR => self.address_constant(address),
            constant::Value::Address(address) => cast(CastOp::PtrToInt, self.address_constant(address), ty),
            constant::Value::LabelDifference(first, second) => {
                let function = self.program.symbols.current_function;
                let [first, second] = [first, second].map(|label| self.label_constant(function, label));
                let operands = [first, second].map(|address| cast(CastOp::PtrToInt, address, Ty::I64));
                narrow(Constant::Binary(BinaryOp::Sub, Box::new(operands)))
            }
            constant::Value::Aggregate(_) => unreachable!("a scalar's value is not an aggregate"),
        }
    }

    fn address_constant(&mut self, constant::Address { base, offset }: constant::Address) -> Constant {
        let base = match base {
            Base::Global(id) => Constant::Global(self.refer_to(id)),
            Base::String(id) => Constant::Global(self.string(id)),
            Base::Label(function, label) => self.label_constant(Some(function), label),
            Base::Local(_) => unreachable!("no finished value holds the address of a local"),
        };
        if offset == 0 {
            return base;
        }
        let indices = Box::new([(Ty::I64, offset)]);
        Constant::Gep(Box::new(ConstantGep { base, source: Ty::I8, indices, inbounds: false, offset }))
    }

    fn label_constant(&mut self, function: Option<sema::GlobalId>, label: LabelId) -> Constant {
        let function = function.expect("a label is named only inside its function");
        Constant::BlockAddress(self.refer_to(function), self.program.symbols.label_blocks[&(function, label)])
    }

    fn aggregate_constant(&mut self, ty: Type, aggregate: &Aggregate) -> Constant {
        let (types, memory) = (&self.unit.types, self.memory_type(ty));
        let element = types.element(ty).unwrap_or(Type::ERROR);
        let length = match types.kind(ty) {
            TypeKind::Array { length: Length::Fixed(length), .. } => length,
            TypeKind::Vector { count, .. } => count.into(),
            // A flexible array member is as long as its initialiser.
            _ => 0,
        };
        match aggregate {
            Aggregate::Complex(real, imaginary) => {
                Constant::Aggregate(memory, [real, imaginary].map(|part| self.constant(element, Some(part))).into())
            }
            Aggregate::Fields(values) => self.record_constant(ty, values),
            Aggregate::Bytes(bytes) => self.bytes_constant(element, bytes, length, types.is_character(element)),
            Aggregate::Elements(runs) if types.is_vector(ty) => {
                let mut lanes = vec![self.constant(element, None); length as usize];
                for run in runs {
                    lanes[run.start as usize..][..run.count as usize].fill(self.constant(element, Some(&run.value)));
                }
                aggregate_of(memory, lanes)
            }
            Aggregate::Elements(runs) => self.array_constant(element, runs, length),
        }
    }

    /// An array of numbers from the image of its leading elements. A string keeps its zeros with it.
    fn bytes_constant(&mut self, element: Type, bytes: &[u8], length: u64, is_string: bool) -> Constant {
        let (element, size) = (self.memory_type(element), self.size_of(element));
        let length = length.max(bytes.len() as u64 / size);
        let used = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last as u64 / size + 1);
        let threshold = if is_string { MAX_SPELLED_ZEROS } else { SEPARATE_ZEROS };
        let spelled = if length - used >= threshold { used } else { length };
        if used == 0 {
            return Constant::Zero(self.ir_types_mut().array(element, length));
        }
        let mut image = bytes[..(used * size) as usize].to_vec();
        image.resize((spelled * size) as usize, 0);
        let head = Constant::Data(self.ir_types_mut().array(element, spelled), image.into());
        if spelled == length {
            return head;
        }
        let mut parts = if spelled < SEPARATE_ZEROS { self.elements_of(&head) } else { vec![head] };
        parts.push(Constant::Zero(self.ir_types_mut().array(element, length - spelled)));
        self.packed(parts)
    }

    /// The elements of an array that is held as its image.
    pub fn elements_of(&self, array: &Constant) -> Vec<Constant> {
        let Constant::Data(ty, image) = array else { return Vec::new() };
        let (element, size) = self.ir_types().member(*ty, 1);
        let number = |bytes: &[u8]| {
            let bits = bytes.iter().rev().fold(0u128, |bits, &byte| bits << 8 | u128::from(byte));
            match element.int_bits() {
                Some(width) => Constant::Int(element, sign_extend(bits as i128, width)),
                None => Constant::Float(element, bits),
            }
        };
        image.chunks_exact(size as usize).map(number).collect()
    }

    fn array_constant(&mut self, element: Type, runs: &[Run<constant::Value>], length: u64) -> Constant {
        let length = length.max(runs.last().map_or(0, |run| run.start + run.count));
        if let Some(image) = self.numbers_image(element, runs) {
            return self.bytes_constant(element, &image, length, false);
        }
        let memory = self.memory_type(element);
        // Stretches of elements, with the long gaps between them.
        let (mut parts, mut stretch, mut end) = (Vec::new(), Vec::with_capacity(runs.len()), 0);
        let mut zeros_from = 0;
        for run in runs {
            let value = self.constant(element, Some(&run.value));
            if run.start - end > MAX_SPELLED_ZEROS {
                parts.extend((!stretch.is_empty()).then(|| self.array_of(std::mem::take(&mut stretch))));
                parts.push(Constant::Zero(self.ir_types_mut().array(memory, run.start - end)));
                zeros_from = run.start;
            } else {
                stretch.extend((end..run.start).map(|_| Constant::Zero(memory)));
            }
            end = run.start + run.count;
            if !value.is_zero() {
                zeros_from = end;
            }
            stretch.extend(std::iter::repeat_n(value, run.count as usize));
        }
        if zeros_from == 0 {
            return Constant::Zero(self.ir_types_mut().array(memory, length));
        }
        if length - zeros_from < SEPARATE_ZEROS && parts.is_empty() {
            stretch.extend((end..length).map(|_| Constant::Zero(memory)));
            return self.array_of(stretch);
        }
        let tail = stretch.first().filter(|_| has_one_type(&stretch)).map_or(memory, Constant::ty);
        stretch.truncate(stretch.len() - (end - zeros_from) as usize);
        if stretch.len() as u64 >= SEPARATE_ZEROS && has_one_type(&stretch) {
            parts.push(self.array_of(stretch));
        } else {
            parts.append(&mut stretch);
        }
        parts.push(Constant::Zero(self.ir_types_mut().array(tail, length - zeros_from)));
        self.packed(parts)
    }

    /// The little-endian image of an array's leading elements, if they are plain numbers and not too sparse.
    fn numbers_image(&mut self, element: Type, runs: &[Run<constant::Value>]) -> Option<Vec<u8>> {
        let (memory, size) = (self.memory_type(element), self.size_of(element) as usize);
        if !(memory.is_int() || memory.is_float()) || size > 8 {
            return None;
        }
        let mut image = Vec::with_capacity(runs.len() * size);
        for run in runs {
            let bytes = match run.value {
                _ if run.start - (image.len() / size) as u64 > MAX_SPELLED_ZEROS => return None,
                constant::Value::Integer(0) if run.count > MAX_SPELLED_ZEROS => continue,
                constant::Value::Integer(value) => value.to_le_bytes(),
                constant::Value::Float(bits) => bits.to_le_bytes(),
                _ => return None,
            };
            image.resize(run.start as usize * size, 0);
            (0..run.count).for_each(|_| image.extend_from_slice(&bytes[..size]));
        }
        Some(image)
    }

    /// An array if the elements have one type, and otherwise a struct with the same layout.
    fn array_of(&mut self, elements: Vec<Constant>) -> Constant {
        if !has_one_type(&elements) {
            return self.packed(elements);
        }
        aggregate_of(self.ir_types_mut().array(elements[0].ty(), elements.len() as u64), elements)
    }

    fn packed(&mut self, elements: Vec<Constant>) -> Constant {
        let fields: Vec<Ty> = elements.iter().map(Constant::ty).collect();
        aggregate_of(self.ir_types_mut().unnamed_struct(&fields, true), elements)
    }

    fn record_constant(&mut self, ty: Type, values: &[(FieldId, constant::Value)]) -> Constant {
        let (types, memory) = (&self.unit.types, self.memory_type(ty));
        let record = &types[types.record(ty).expect("only a record has members")];
        if record.is_union() && values.is_empty() {
            return Constant::Zero(memory);
        }
        let mut image = self.new_image();
        let mut values = values.iter().peekable();
        for id in record.field_ids() {
            let (field, value) = (&types[id], values.next_if(|value| value.0 == id).map(|value| &value.1));
            if field.is_padding() || self.is_empty_member(field) || (record.is_union() && value.is_none()) {
                continue;
            }
            match (field.bit_width, value) {
                (Some(width), Some(&constant::Value::Integer(bits))) => {
                    self.append_bits(&mut image, field.bit_offset, width, bits as u128);
                }
                (Some(width), _) => self.append_bits(&mut image, field.bit_offset, width, 0),
                (None, _) => {
                    let member = self.constant(field.ty, value);
                    self.append(&mut image, field.offset(), member);
                }
            }
        }
        self.finish_struct(&mut image, memory)
    }

    fn new_image(&self) -> Image {
        Image { first: self.program.symbols.elements.len(), end: 0 }
    }

    fn pad_to(&mut self, image: &mut Image, offset: u64) {
        if offset > image.end {
            let padding = Constant::Zero(self.bytes_type(offset - image.end));
            self.program.symbols.elements.push(padding);
            image.end = offset;
        }
    }

    fn append(&mut self, image: &mut Image, offset: u64, element: Constant) {
        self.pad_to(image, offset);
        image.end += self.ir_types().size(element.ty());
        self.program.symbols.elements.push(element);
    }

    /// A bit-field goes in byte by byte, and its first byte may be shared with the one before.
    fn append_bits(&mut self, image: &mut Image, bit_offset: u64, width: u8, value: u128) {
        let (value, shift) = (ir::zero_extend(value as i128, width.into()), bit_offset % 8);
        for index in 0..(shift + u64::from(width)).div_ceil(8) {
            let bits = if index == 0 { value << shift } else { value >> (index * 8 - shift) };
            let (offset, byte) = (bit_offset / 8 + index, i128::from(bits as i8));
            match self.program.symbols.elements[image.first..].last_mut() {
                Some(Constant::Int(_, shared)) if offset < image.end => *shared |= byte,
                _ => self.append(image, offset, Constant::Int(Ty::I8, byte)),
            }
        }
    }

    /// Gives the elements the type `wanted` if they are exactly its own, and otherwise a struct made for them.
    fn finish_struct(&mut self, image: &mut Image, wanted: Ty) -> Constant {
        self.pad_to(image, self.ir_types().size(wanted));
        let members = self.program.symbols.elements.split_off(image.first);
        let fields: SmallVec<[Ty; 16]> = members.iter().map(Constant::ty).collect();
        let placed =
            fields.iter().scan(0, |next, &ty| Some((std::mem::replace(next, *next + self.ir_types().size(ty)), ty)));
        let packed = self.needs_packing(placed, image.end);
        let ty = match self.ir_types().derived(wanted) {
            Some(Derived::Struct(record)) if *record.fields == *fields && record.packed == packed => wanted,
            _ => self.ir_types_mut().unnamed_struct(&fields, packed),
        };
        aggregate_of(ty, members)
    }
}

fn has_one_type(elements: &[Constant]) -> bool {
    elements.windows(2).all(|pair| pair[0].ty() == pair[1].ty())
}

fn aggregate_of(ty: Ty, members: Vec<Constant>) -> Constant {
    if members.iter().all(Constant::is_zero) { Constant::Zero(ty) } else { Constant::Aggregate(ty, members.into()) }
}
