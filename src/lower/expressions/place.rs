//! Lvalues (C11 6.3.2.1): the place that an expression designates, with the best alignment that is known for it.

use crate::lower::prelude::*;

impl FunctionLowerer<'_> {
    /// The place of an lvalue or function designator. Any other value is first put in a temporary.
    #[inline(always)]
    pub fn place(&mut self, expr: &Expr) -> Place {
        if let ExprKind::Local(id) = expr.kind
            && let Some(address) = self.locals[id.index()]
        {
            return Place::declared(address, expr.ty);
        }
        match expr.kind {
            ExprKind::Member { base, field, is_arrow, .. } => self.member_access(expr, base, field, is_arrow),
            _ => self.other_place(expr),
        }
    }

    /// C11 6.5.2.3.
    #[inline(never)]
    fn member_access(&mut self, expr: &Expr, base: &Expr, field: FieldId, is_arrow: bool) -> Place {
        self.at(expr.span, |this| {
            let record = if is_arrow { this.pointee(base) } else { this.place(base) };
            this.member_place(record.address, field, expr.ty)
        })
    }

    #[inline(never)]
    fn other_place(&mut self, expr: &Expr) -> Place {
        self.at(expr.span, |this| this.other_place_here(expr))
    }

    fn other_place_here(&mut self, expr: &Expr) -> Place {
        let ty = expr.ty;
        match expr.kind {
            ExprKind::Global(id) => self.global_place(id, ty),
            ExprKind::String(id) => {
                let string = self.cx.string(id);
                Place { is_declared: true, ..self.place_at(string.into(), ty) }
            }
            ExprKind::Unary { operator: UnaryOperator::Dereference, operand } => Place { ty, ..self.pointee(operand) },
            ExprKind::Subscript { base, index, .. } if self.unit.types.is_vector(base.ty) => {
                let vector = self.place(base);
                Place { ty, part: Part::Lane(self.scalar(index)), ..vector }
            }
            ExprKind::Subscript { base, index, is_swapped } => self.subscript_place(base, index, is_swapped, ty),
            ExprKind::CompoundLiteral(initializer) => {
                let place = Place::declared(self.temporary(ty, Hint::DotCompoundliteral), ty);
                self.initialize(initializer, Slot::fresh(place));
                place
            }
            ExprKind::Unary { operator: operator @ (UnaryOperator::Real | UnaryOperator::Imaginary), operand }
                if expr.is_lvalue() =>
            {
                let whole = self.place(operand);
                if !self.unit.types.is_complex(self.unit.types.without_atomic(operand.ty)) {
                    return whole;
                }
                let address = self.complex_part(whole.address, operator == UnaryOperator::Imaginary);
                Place { address, ty, ..whole }
            }
            ExprKind::WithSizes(&WithSizes { sizes, operand }) => {
                self.evaluate_sizes(sizes);
                self.place(operand)
            }
            ExprKind::Cast { kind: CastKind::NoOp | CastKind::LvalueToRvalue, operand, .. } if operand.is_lvalue() => {
                Place { ty, ..self.place(operand) }
            }
            ExprKind::Local(_) => {
                self.unsupported("naming an automatic object whose declaration is never evaluated");
                Place::declared(self.temporary(ty, Hint::Tmp), ty)
            }
            _ => {
                let place = Place::declared(self.temporary(ty, Hint::RefTmp), ty);
                self.initialize_with(expr, place);
                place
            }
        }
    }

    /// An object of type `ty`, aligned as that type is.
    #[inline(always)]
    pub fn place_at(&mut self, pointer: Value, ty: Type) -> Place {
        let lowered = self.cx.lower(ty);
        let address = Address { pointer, ty: lowered.memory, align: lowered.align };
        Place { address, ty, part: Part::Whole, is_declared: false }
    }

    fn global_place(&mut self, id: sema::GlobalId, ty: Type) -> Place {
        let (declaration, mut pointer) = (&self.unit[id], Value::from(self.cx.refer_to(id)));
        let align = self.cx.variable_align(declaration.ty, declaration.attributes().align);
        if declaration.is(Flags::THREAD_LOCAL) {
            pointer = self.intrinsic(Intrinsic::ThreadLocalAddress, Ty::PTR, &[pointer], Name::NONE);
        }
        Place::declared(Address { pointer, ty: self.cx.memory_type(ty), align }, ty)
    }

    /// What a pointer points to.
    #[inline(always)]
    pub fn pointee(&mut self, pointer: &Expr) -> Place {
        let ty = self.unit.types.pointee(pointer.ty).unwrap_or(Type::VOID);
        match pointer.kind {
            ExprKind::Cast { kind: CastKind::LvalueToRvalue, .. } => self.pointee_of_value(pointer, ty),
            _ => self.traced_pointee(pointer, ty),
        }
    }

    #[inline(always)]
    fn pointee_of_value(&mut self, pointer: &Expr, ty: Type) -> Place {
        let pointer = self.scalar(pointer);
        self.place_at(pointer, ty)
    }

    /// Where the pointer plainly comes from an object, that object's alignment is kept: it may be more than the
    /// type's, or, for a member of a packed structure, less.
    fn traced_pointee(&mut self, pointer: &Expr, ty: Type) -> Place {
        let types = &self.unit.types;
        let (origin, keeps_alignment) = match pointer.kind {
            ExprKind::Cast { kind: CastKind::ArrayToPointer, operand, .. } => {
                (self.at(pointer.span, |this| this.first_element(operand)), true)
            }
            ExprKind::Cast { kind: CastKind::NoOp, operand, is_explicit } if types.is_pointer(operand.ty) => {
                if is_explicit {
                    self.outline_type(pointer.ty);
                }
                let origin = self.pointee(operand);
                (origin, origin.is_declared || !is_explicit)
            }
            ExprKind::Unary { operator: UnaryOperator::AddressOf, operand } => (self.addressed(operand), true),
            ExprKind::Binary {
                operator: operator @ (BinaryOperator::Add | BinaryOperator::Subtract),
                left,
                right,
                ..
            } => {
                return self.at(pointer.span, |this| this.offset_pointee(operator, left, right, ty));
            }
            _ => return self.pointee_of_value(pointer, ty),
        };
        let mut place = self.place_at(origin.address.pointer, ty);
        if keeps_alignment {
            (place.address.align, place.is_declared) = (origin.address.align, origin.is_declared);
        }
        place
    }

    /// The operand of `&`. Even one lane of a vector has an address.
    pub fn addressed(&mut self, operand: &Expr) -> Place {
        let place = self.place(operand);
        let Part::Lane(index) = place.part else { return place };
        let lane = self.cx.memory_type(place.ty);
        let pointer = self.step(lane, place.address.pointer, index, Hint::Arrayidx);
        self.place_at(pointer, place.ty)
    }

    /// C11 6.3.2.1p3: an array becomes a pointer to its first element.
    pub fn first_element(&mut self, array: &Expr) -> Place {
        let mut place = self.place(array);
        if !self.unit.types.is_variable_length_array(array.ty) {
            let (whole, zero) = (self.cx.memory_type(array.ty), self.int(Ty::I64, 0));
            place.address.pointer = self.step_inside(whole, place.address.pointer, zero, Hint::Arraydecay);
        }
        place
    }

    /// A member of `record`. Its type `ty` has the record's qualifiers too.
    #[inline(always)]
    pub fn member_place(&mut self, record: Address, field: FieldId, ty: Type) -> Place {
        let (member, base) = (self.cx.member(field), record.pointer);
        let pointer = match member.element {
            Some(0) if member.bits.is_some() => base,
            Some(index) => {
                let index = self.int(Ty::I32, index);
                let op = Op::Gep { source: member.record, base, index, inside: true, inbounds: true };
                self.gep(op, member.name.into())
            }
            None => self.skip_bytes(record, member.offset, Ty::I8).pointer,
        };
        let align = record.align.at_offset(member.offset);
        match member.bits {
            None => Place::declared(Address { pointer, ty: self.cx.memory_type(ty), align }, ty),
            Some(bits) => {
                Place { part: Part::Bits(bits), ..Place::declared(Address { pointer, ty: bits.unit(), align }, ty) }
            }
        }
    }

    /// C11 6.5.2.1.
    fn subscript_place(&mut self, base: &Expr, index: &Expr, is_swapped: bool, ty: Type) -> Place {
        let types = &self.unit.types;
        let array = match base.kind {
            ExprKind::Cast { kind: CastKind::ArrayToPointer, operand, .. } => {
                Some(operand).filter(|array| !types.is_variable_length_array(array.ty))
            }
            _ => None,
        };
        let early = is_swapped.then(|| self.scalar(index));
        let origin = if let Some(array) = array { self.place(array) } else { self.pointee(base) };
        let position = early.unwrap_or_else(|| self.scalar(index));
        let signed = self.cx.lower(index.ty).signed;
        let position = self.resize(position, Ty::I64, signed, Hint::Idxprom);
        let Some(array) = array else {
            return self.offset_place(origin, position, ty, Hint::None, Hint::Arrayidx);
        };
        let whole = self.cx.memory_type(array.ty);
        let pointer = self.step_inside(whole, origin.address.pointer, position, Hint::Arrayidx);
        self.element_place(origin, pointer, position, ty)
    }

    /// The element of type `ty` that `pointer` reaches, `index` of its IR type on from `origin`.
    #[inline]
    pub fn element_place(&mut self, origin: Place, pointer: Value, index: Value, ty: Type) -> Place {
        let element = self.cx.memory_type(ty);
        let stride = self.cx.ir_types().size(element);
        let offset = self.ir.body.as_int(index).map_or(stride, |index| stride.wrapping_mul(index as u64));
        Place { address: Address { pointer, ty: element, align: origin.address.align.at_offset(offset) }, ty, ..origin }
    }
}
