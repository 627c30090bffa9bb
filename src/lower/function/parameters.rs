//! The start of a function: each argument is put back together from the way it travelled, and given a home.

use crate::lower::abi::{Pass, Plan};
use crate::lower::prelude::*;

/// An argument on its way to becoming a parameter.
#[derive(Clone, Copy)]
enum Received {
    Value(Value),
    /// Already in memory that the function may use as its own.
    Object(Address),
    /// The same, in a copy that the caller made.
    Borrowed(Address),
}

impl FunctionLowerer<'_> {
    pub(super) fn receive_parameters(&mut self, definition: &FunctionDefinition, plan: Plan) {
        let (unit, types) = (self.unit, &self.unit.types);
        let arriving = types.signature(definition.ty).map_or(&[][..], |signature| types.parameters(signature));
        let mut received: SmallVec<[Received; 8]> = SmallVec::new();
        for (index, (&id, &ty)) in definition.parameters.iter().zip(arriving).enumerate() {
            self.ir.span = unit[id].span;
            received.push(self.receive(id, ty, self.cx.argument_pass(plan, index)));
        }
        for ((&id, argument), position) in definition.parameters.iter().zip(received).zip(1..) {
            self.ir.span = unit[id].span;
            let (address, kept_in) = self.house(id, argument);
            self.locals[id.index()] = Some(address);
            self.outline_variable(id, Some(position), kept_in.unwrap_or(address.pointer), kept_in.is_some());
        }
    }

    /// The signature, with the alignment of what each parameter declared as `[static n]` points to.
    pub(super) fn defined_signature(&mut self, definition: &FunctionDefinition, plan: Plan) -> ir::SignatureId {
        let (unit, mut id) = (self.unit, plan.signature);
        for array in definition.parameters.iter().map(|&id| &unit[id]).filter(|local| local.is(Flags::STATIC_LENGTH)) {
            let position = self.ir.body.parameters.iter().position(|parameter| parameter.1 == array.name.into());
            if let Some(position) = position.filter(|_| array.name != Symbol::EMPTY) {
                let mut signature = self.cx.program.module[id].clone();
                signature.parameters[position].align = Some(self.cx.lower(array.declared_ty).align);
                id = self.cx.program.module.intern_signature(signature);
            }
        }
        id
    }

    pub(super) fn add_parameter(&mut self, ty: Ty, name: Name) -> Value {
        self.ir.body.parameters.push((ty, name));
        Value::parameter(self.ir.body.parameters.len() as u32 - 1)
    }

    /// Takes in an argument of type `ty`. That is not its parameter's type in an old-style definition.
    fn receive(&mut self, id: LocalId, ty: Type, pass: Pass) -> Received {
        let (local, lowered) = (&self.unit[id], self.cx.lower(ty));
        let (name, is_promoted) = (Name::from(local.name), self.cx.value_type(local.ty) != lowered.value);
        let address = match pass {
            Pass::Direct { ty: direct, .. } if direct == lowered.value && lowered.class == Class::Scalar => {
                let value = self.add_parameter(direct, if is_promoted { Name::NONE } else { name });
                return Received::Value(self.demote(value, id));
            }
            Pass::Direct { ty: direct, offset, .. } => {
                let align = self.cx.variable_align(local.ty, local.align);
                let address = self.slot(lowered.memory, align, name);
                self.receive_coerced(local.name, address, direct, offset);
                address
            }
            Pass::OnStack(align) | Pass::Indirect(align) => {
                let pointer =
                    self.add_parameter(Ty::PTR, if lowered.class == Class::Scalar { Name::NONE } else { name });
                Address { pointer, ty: lowered.memory, align }
            }
            Pass::Ignore => self.temporary(ty, name),
        };
        match (lowered.class, pass) {
            (Class::Scalar, _) => {
                let stored = self.load(address, false, if lowered.value == lowered.memory { name } else { Name::NONE });
                Received::Value(self.value_from_memory(stored, lowered.value, name))
            }
            (_, Pass::Indirect(_)) => Received::Borrowed(address),
            _ => Received::Object(address),
        }
    }

    /// Stores the one or two parameters of type `direct` that stand for an object.
    fn receive_coerced(&mut self, symbol: Symbol, object: Address, direct: Ty, offset: u8) {
        let name = Name::new(symbol, Hint::DotCoerce);
        let size = self.cx.ir_types().size(object.ty);
        let Some(pair) = self.cx.spread(direct) else {
            let value = self.add_parameter(direct, name);
            let target = self.skip_bytes(object, offset, direct);
            return self.store_coerced(value, target, size - u64::from(offset), false);
        };
        let fits = self.cx.ir_types().size(direct) <= size;
        let whole = if fits { object.retyped(direct) } else { self.slot(direct, object.align, Hint::Coerce) };
        for (index, ty) in pair.into_iter().enumerate() {
            let value = self.add_parameter(ty, name.numbered(index));
            let element = self.element(whole, index as u32, Name::NONE);
            self.store(value, element, false);
        }
        if !fits {
            self.copy_bytes(object, whole, size, false);
        }
    }

    /// C11 6.9.1p10: an argument that was promoted for an old-style definition goes back to its parameter's type.
    fn demote(&mut self, value: Value, id: LocalId) -> Value {
        let local = &self.unit[id];
        let to = self.cx.value_type(local.ty);
        self.cast(if to.is_float() { CastOp::FpTrunc } else { CastOp::Trunc }, value, to, local.name)
    }

    /// The object that a parameter's name denotes, and the slot that keeps its address if that came in a register.
    fn house(&mut self, id: LocalId, argument: Received) -> (Address, Option<Value>) {
        let local = &self.unit[id];
        match argument {
            Received::Object(address) => (address, None),
            Received::Borrowed(address) => {
                let home = self.slot(Ty::PTR, Align::from_bytes(8), Name::new(local.name, Hint::DotIndirectAddr));
                self.store(address.pointer, home, false);
                (address, Some(home.pointer))
            }
            Received::Value(value) => {
                let (ty, align) = (self.cx.memory_type(local.ty), self.cx.variable_align(local.ty, local.align));
                let address = self.slot(ty, align, Name::new(local.name, Hint::DotAddr));
                self.initialize_scalar(value, Place::declared(address, local.ty));
                (address, None)
            }
        }
    }
}
