//! Function calls (C11 6.5.2.2): the arguments are evaluated from left to right, then each is put in the form that
//! the calling convention gives it.

use super::NO_VALUE;
use crate::lower::abi::{Pass, Plan};
use crate::lower::prelude::*;
use crate::types::{Signature, SignatureForm};

#[derive(Clone, Copy)]
pub struct Argument {
    pub value: Operand,
    pub ty: Type,
    /// For an aggregate that has not been copied yet, the object that it is read from.
    pub source: Option<Place>,
}

type Values = SmallVec<[Value; 8]>;

#[derive(Clone, Copy)]
struct Callee {
    address: Value,
    ty: Type,
    /// The function, if it is called by name.
    declared: Option<sema::GlobalId>,
}

impl FunctionLowerer<'_> {
    /// A call whose result has the scalar type `ty`. Nearly always, no argument has to change its form either.
    #[inline(never)]
    pub fn scalar_call(&mut self, call: &Call, ty: Type) -> Value {
        let Some(signature) = self.cx.plain_signature(call.callee.ty) else {
            return self.call_expression(call, ty, None).scalar();
        };
        let (callee, mut values) = (self.callee(call), Values::new());
        call.arguments.iter().for_each(|argument| values.push(self.scalar(argument)));
        let result = self.call(callee, signature, &values, Hint::Call);
        match self.is_declared_noreturn(call.function()) {
            true => self.end_after_call(ty).scalar(),
            false if self.unit.types.is_void(ty) => NO_VALUE,
            false => result,
        }
    }

    /// A call whose result has type `ty`. An aggregate result is put in `target`, if there is one.
    #[inline(never)]
    pub fn call_expression(&mut self, call: &Call, ty: Type, target: Option<Place>) -> Operand {
        let function = self.unit.types.pointee(call.callee.ty).expect("the callee is a pointer to a function");
        let callee = Callee { address: self.callee(call), ty: function, declared: call.function() };
        let mut arguments = SmallVec::<[Argument; 8]>::new();
        call.arguments.iter().for_each(|argument| arguments.push(self.argument(argument)));
        self.call_with(callee, &arguments, ty, target)
    }

    /// Calls a declared function with values that have its parameters' types.
    pub fn call_declared(&mut self, id: sema::GlobalId, values: &[Operand]) -> Operand {
        let (types, function) = (&self.unit.types, self.unit[id].ty);
        let signature = types.signature(function).expect("only a function is called");
        let parameters = types.parameters(signature).iter().copied().chain(std::iter::repeat(Type::VOID_POINTER));
        let arguments: Vec<_> =
            values.iter().zip(parameters).map(|(&value, ty)| Argument { value, ty, source: None }).collect();
        let callee = Callee { address: self.cx.refer_to(id).into(), ty: function, declared: Some(id) };
        self.call_with(callee, &arguments, signature.result, None)
    }

    #[inline(always)]
    fn callee(&mut self, call: &Call) -> Value {
        match call.function() {
            Some(id) => self.cx.refer_to(id).into(),
            None => self.scalar(call.callee),
        }
    }

    fn is_declared_noreturn(&self, function: Option<sema::GlobalId>) -> bool {
        function.is_some_and(|id| self.unit[id].is(Flags::NORETURN))
    }

    fn call_with(&mut self, callee: Callee, arguments: &[Argument], ty: Type, target: Option<Place>) -> Operand {
        let signature = self.unit.types.signature(callee.ty).expect("only a function is called");
        let plan = self.call_plan(callee.ty, signature, arguments);
        let result = self.planned_call(callee.address, plan, arguments, ty, target);
        if signature.noreturn || self.is_declared_noreturn(callee.declared) { self.end_after_call(ty) } else { result }
    }

    /// Ends the block after a call that never returns, and gives a stand-in for its result.
    #[cold]
    fn end_after_call(&mut self, ty: Type) -> Operand {
        self.ir.terminate(Op::Unreachable);
        self.ir.ensure_block();
        self.poison_operand(ty)
    }

    #[inline]
    fn argument(&mut self, expr: &Expr) -> Argument {
        let (ty, lowered) = (expr.ty, self.cx.lower(expr.ty));
        match expr.kind {
            ExprKind::Cast { kind: CastKind::LvalueToRvalue, operand, .. }
                if lowered.class == Class::Aggregate && !lowered.atomic =>
            {
                let place = self.place(operand);
                Argument { value: Operand::Aggregate(place.address), ty, source: Some(place) }
            }
            _ => Argument { value: self.operand(expr), ty, source: None },
        }
    }

    fn call_plan(&mut self, function: Type, signature: &Signature, arguments: &[Argument]) -> Plan {
        let variadic_after = match signature.form {
            SignatureForm::Prototype => return self.cx.plan_of(function),
            SignatureForm::Variadic => Some(self.unit.types.parameters(signature).len()),
            // The callee may be variadic, and on x86-64 such a one must be told how many vector registers are in use.
            _ => (self.cx.target() == Target::X86_64).then_some(arguments.len()),
        };
        self.has_unchecked_calls |= !signature.has_prototype();
        self.cx.plan(signature.result, arguments.iter().map(|argument| argument.ty), variadic_after)
    }

    pub fn planned_call(
        &mut self,
        callee: Value,
        plan: Plan,
        arguments: &[Argument],
        ty: Type,
        target: Option<Place>,
    ) -> Operand {
        let (result, mut values) = (self.cx.result_pass(plan), Values::new());
        let in_memory = matches!(result, Pass::Indirect(_) | Pass::OnStack(_))
            .then(|| self.result_memory(ty, target, Hint::Tmp))
            .inspect(|place| values.push(place.address.pointer));
        for (index, &argument) in arguments.iter().enumerate() {
            self.pass_argument(argument, self.cx.argument_pass(plan, index), &mut values);
        }
        let value = self.call(callee, plan.signature, &values, Hint::Call);
        let lowered = self.cx.lower(ty);
        let place = match (result, lowered.class) {
            (Pass::Ignore, Class::Scalar) => return Operand::Scalar(NO_VALUE),
            (Pass::Ignore, _) => return self.poison_operand(ty),
            (Pass::Direct { ty, .. }, Class::Scalar) if ty == lowered.value => return Operand::Scalar(value),
            (Pass::Direct { ty, .. }, Class::Complex) if ty == lowered.value => {
                return Operand::Complex([0, 1].map(|part| self.extract(value, part, Hint::None)));
            }
            (Pass::Direct { ty: direct, offset, .. }, _) => {
                let place = self.result_memory(ty, target, Hint::Coerce);
                let room = self.cx.size_of(ty) - u64::from(offset);
                let address = self.skip_bytes(place.address, offset, direct);
                self.store_coerced(value, address, room, place.ty.is_volatile());
                place
            }
            _ => in_memory.expect("the result is in memory"),
        };
        if let Some(target) = target.filter(|target| target.address.pointer != place.address.pointer) {
            self.copy_object(target, place);
        }
        self.load_operand(Place { ty: self.unit.types.without_atomic(ty), ..place })
    }

    /// Where a result goes. The callee takes it to be aligned, which a member of a packed structure may not be.
    fn result_memory(&mut self, ty: Type, target: Option<Place>, name: Hint) -> Place {
        let align = self.cx.lower(ty).align;
        let usable = target.filter(|target| name == Hint::Coerce || target.address.align >= align);
        usable.unwrap_or_else(|| Place::declared(self.temporary(ty, name), ty))
    }

    #[inline]
    fn pass_argument(&mut self, argument: Argument, pass: Pass, values: &mut Values) {
        match (pass, argument.value) {
            (Pass::Direct { ty, .. }, Operand::Scalar(value)) if self.type_of(value) == ty => values.push(value),
            (Pass::Direct { ty, offset, .. }, _) => self.pass_coerced(argument, ty, offset, values),
            (Pass::OnStack(align), _) => values.push(self.pass_in_memory(argument, align, true)),
            (Pass::Indirect(align), _) => values.push(self.pass_in_memory(argument, align, false)),
            (Pass::Ignore, _) => {}
        }
    }

    fn pass_coerced(&mut self, argument: Argument, ty: Ty, offset: u8, values: &mut Values) {
        let object = match argument.value {
            Operand::Aggregate(address) => address.retyped(self.cx.memory_type(argument.ty)),
            _ => self.spill(argument, Align::ONE, Hint::Coerce),
        };
        if self.cx.spread(ty).is_none() {
            let source = self.skip_bytes(object, offset, ty);
            return values.push(self.load_coerced(source, ty));
        }
        let (size, mut whole) = (self.cx.ir_types().size(object.ty), object.retyped(ty));
        if size < self.cx.ir_types().size(ty) {
            whole = self.slot(ty, object.align, Name::derived(object.pointer, Hint::DotCoerce));
            self.copy_bytes(whole, object, size, false);
        }
        for index in 0..2 {
            let element = self.element(whole, index, Name::NONE);
            values.push(self.load(element, false, Name::NONE));
        }
    }

    /// The address of the argument. If the call itself `makes_copy`, that can be the address of the original.
    fn pass_in_memory(&mut self, argument: Argument, align: Align, makes_copy: bool) -> Value {
        if let Operand::Aggregate(address) = argument.value
            && (argument.source.is_none() || (makes_copy && address.align >= self.cx.lower(argument.ty).align))
            && (address.align >= align || self.raise_alignment(address.pointer, align))
        {
            return address.pointer;
        }
        self.spill(argument, align, Hint::ByvalTemp).pointer
    }

    /// Aligns the slot or variable that `pointer` is, if that can be done.
    fn raise_alignment(&mut self, pointer: Value, wanted: Align) -> bool {
        match pointer.as_inst().map(|inst| &mut self.ir.body[inst].op) {
            Some(Op::Alloca { align, .. }) => *align = wanted.max(*align),
            _ => return pointer.as_global().is_some_and(|global| self.cx.raise_alignment(global, wanted)),
        }
        true
    }

    /// Puts a copy of an argument in a new temporary.
    fn spill(&mut self, argument: Argument, at_least: Align, name: Hint) -> Address {
        let lowered = self.cx.lower(argument.ty);
        let place =
            Place::declared(self.slot(lowered.memory, lowered.align.max(at_least), name), argument.ty.unqualified());
        match argument.source {
            Some(source) => self.copy_object(place, source),
            None => self.initialize_operand(argument.value, place),
        }
        place.address
    }
}
