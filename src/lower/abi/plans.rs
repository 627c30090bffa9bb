//! The plan of a call or a definition: how each part travels, and the IR signature that follows from that.
//!
//! Most functions differ only in what their pointers point to, so a file has few plans, and each is made once.

use super::Pass;
use crate::ir::{Digest, HashIndex, Parameter, Passing, Signature, SignatureId};
use crate::lower::prelude::*;
use crate::types::SignatureForm;

/// How everything in one call or definition travels.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub signature: SignatureId,
    /// The position in `Plans::parts` of the result, which the arguments follow.
    first: u32,
}

#[derive(Default)]
pub struct Plans {
    /// By `Type::index` of a function type.
    of_functions: Vec<Option<Plan>>,
    /// By `Type::index` of a pointer to a function.
    of_callees: Vec<Callee>,
    by_types: HashIndex<(Plan, Arity)>,
    parts: Vec<(Type, Pass)>,
}

#[derive(Clone, Copy)]
enum Callee {
    Unknown,
    Plain(SignatureId),
    Other,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Arity {
    arguments: u32,
    /// How many of them precede the `...`, if there is one.
    variadic_after: Option<u32>,
}

impl Context<'_> {
    #[inline]
    pub fn result_pass(&self, plan: Plan) -> Pass {
        self.program.plans.parts[plan.first as usize].1
    }

    #[inline]
    pub fn argument_pass(&self, plan: Plan, index: usize) -> Pass {
        self.program.plans.parts[plan.first as usize + 1 + index].1
    }

    /// The signature of every call through a `pointer` to a plain function, as most are. Such a one has a prototype,
    /// returns, and takes and gives only numbers and pointers, which travel as they are under every convention.
    #[inline]
    pub fn plain_signature(&mut self, pointer: Type) -> Option<SignatureId> {
        match self.program.plans.of_callees.get(pointer.index()) {
            Some(&Callee::Plain(signature)) => Some(signature),
            Some(Callee::Other) => None,
            _ => self.examine_callee(pointer),
        }
    }

    #[inline(never)]
    fn examine_callee(&mut self, pointer: Type) -> Option<SignatureId> {
        use crate::types::Class::{Enum, Float, Integer, NarrowInteger, Pointer, Void};
        let types = &self.unit.types;
        let function = types.pointee(pointer)?;
        let signature = types.signature(function)?;
        let mut parts = types.parameters(signature).iter().chain([&signature.result]);
        let is_plain = signature.form == SignatureForm::Prototype
            && !signature.noreturn
            && parts.all(|ty| matches!(ty.class(), Void | Pointer | NarrowInteger | Integer | Enum | Float));
        let found = is_plain.then(|| self.plan_of(function).signature);
        let callees = &mut self.program.plans.of_callees;
        if callees.len() <= pointer.index() {
            callees.resize(types.count(), Callee::Unknown);
        }
        callees[pointer.index()] = found.map_or(Callee::Other, Callee::Plain);
        found
    }

    /// The plan for a function type's own parameters, which must be complete.
    #[inline]
    pub fn plan_of(&mut self, function: Type) -> Plan {
        match self.program.plans.of_functions.get(function.index()) {
            Some(&Some(plan)) => plan,
            _ => self.plan_of_new_function(function),
        }
    }

    #[inline(never)]
    fn plan_of_new_function(&mut self, function: Type) -> Plan {
        let types = &self.unit.types;
        let signature = types.signature(function).expect("only a function is called or defined");
        let parameters = types.parameters(signature);
        let variadic_after = signature.is_variadic().then_some(parameters.len());
        let plan = self.plan(signature.result, parameters.iter().copied(), variadic_after);
        let plans = &mut self.program.plans.of_functions;
        if plans.len() <= function.index() {
            plans.resize(types.count(), None);
        }
        plans[function.index()] = Some(plan);
        plan
    }

    /// The plan for these arguments, of which `variadic_after` precede the `...` if there is one.
    pub fn plan(&mut self, result: Type, arguments: impl Iterator<Item = Type>, variadic_after: Option<usize>) -> Plan {
        let mut types = SmallVec::<[Type; 16]>::new();
        types.push(self.essence(result));
        arguments.for_each(|ty| types.push(self.essence(ty)));
        let variadic_after = variadic_after.map(|count| count as u32);
        self.shared_plan(&types, Arity { arguments: types.len() as u32 - 1, variadic_after })
    }

    /// All that a calling convention sees of a type.
    fn essence(&self, ty: Type) -> Type {
        if self.unit.types.is_pointer(ty) { Type::VOID_POINTER } else { self.unit.types.plain(ty) }
    }

    /// `types` are the result's and then the arguments'.
    fn shared_plan(&mut self, types: &[Type], arity: Arity) -> Plan {
        let (digest, plans) = (Digest::of((types, arity)), &self.program.plans);
        // A typedef can make a union transparent after a plan has been made for it.
        let is_same = |(plan, other): (Plan, Arity)| {
            let parts = &plans.parts[plan.first as usize..];
            other == arity && types.iter().zip(parts).all(|(&ty, part)| self.as_passed(ty) == part.0)
        };
        if let Some((plan, _)) = plans.by_types.find(digest, is_same) {
            return plan;
        }
        let passes = self.classify(types[0], &types[1..]);
        let signature = self.signature(types, &passes, arity.variadic_after);
        let plan = Plan { signature, first: self.program.plans.parts.len() as u32 };
        for (&ty, pass) in types.iter().zip(passes) {
            let ty = self.as_passed(ty);
            self.program.plans.parts.push((ty, pass));
        }
        self.program.plans.by_types.insert(digest, (plan, arity));
        plan
    }

    fn signature(&mut self, types: &[Type], passes: &[Pass], variadic_after: Option<u32>) -> SignatureId {
        let mut parameters = Vec::with_capacity(types.len() - 1);
        let result = match passes[0] {
            Pass::Ignore => Parameter::direct(Ty::VOID),
            Pass::Direct { ty, passing, .. } => Parameter { ty, passing, align: None },
            Pass::OnStack(align) | Pass::Indirect(align) => {
                let passing = Passing::StructReturn(self.memory_type(types[0]));
                parameters.push(Parameter { ty: Ty::PTR, passing, align: Some(align) });
                Parameter::direct(Ty::VOID)
            }
        };
        let mut named = parameters.len();
        for (position, (&ty, &pass)) in (0..).zip(types.iter().zip(passes)).skip(1) {
            self.add_parameters(ty, pass, &mut parameters);
            if variadic_after >= Some(position) {
                named = parameters.len();
            }
        }
        let variadic_after = variadic_after.map(|_| named as u32);
        self.program.module.intern_signature(Signature { result, parameters: parameters.into(), variadic_after })
    }

    fn add_parameters(&mut self, argument: Type, pass: Pass, parameters: &mut Vec<Parameter>) {
        match pass {
            Pass::Ignore => {}
            Pass::Direct { ty, passing, .. } => match self.spread(ty) {
                Some(pair) => parameters.extend(pair.map(Parameter::direct)),
                None => parameters.push(Parameter { ty, passing, align: None }),
            },
            Pass::OnStack(align) => {
                let passing = Passing::ByVal(self.memory_type(argument));
                parameters.push(Parameter { ty: Ty::PTR, passing, align: Some(align) });
            }
            Pass::Indirect(_) => parameters.push(Parameter::direct(Ty::PTR)),
        }
    }
}
