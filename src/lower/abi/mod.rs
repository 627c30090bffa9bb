//! How arguments and results travel between functions.
//!
//! A back end places only scalars, `byval` and `sret`, so it is here that a structure becomes the one or two scalars
//! that the target's calling convention puts in registers.

pub mod aarch64;
pub mod routes;
pub mod x86_64;

use super::prelude::*;
use crate::ir::{Parameter, Passing, Signature, SignatureId};

/// How one argument or result travels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    /// Not at all: `void`, or a structure with no data.
    Ignore,
    /// As a value of the type, read from `offset` bytes into the object. An argument that is a struct is spread
    /// over one parameter for each element.
    Direct { ty: Ty, offset: u8, passing: Passing },
    /// As a copy on the stack, with this alignment.
    OnStack(Align),
    /// As a pointer to a copy, or for a result as a pointer to the place for it.
    Indirect(Align),
}

impl Pass {
    fn direct(ty: Ty) -> Pass {
        Pass::Direct { ty, offset: 0, passing: Passing::Direct }
    }
}

/// How everything in one call or definition travels.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub signature: SignatureId,
    /// The position in `Cache::passes` of the result, which the arguments follow.
    first: u32,
}

#[derive(Default)]
pub struct Cache {
    /// By `Type::index` of a function type.
    plans: Vec<Option<Plan>>,
    passes: Vec<Pass>,
}

impl Context<'_> {
    #[inline]
    pub fn result_pass(&self, plan: Plan) -> Pass {
        self.program.plans.passes[plan.first as usize]
    }

    #[inline]
    pub fn argument_pass(&self, plan: Plan, index: usize) -> Pass {
        self.program.plans.passes[plan.first as usize + 1 + index]
    }

    /// The plan for a function type's own parameters, which must be complete.
    #[inline]
    pub fn plan_of(&mut self, function: Type) -> Plan {
        match self.program.plans.plans.get(function.index()) {
            Some(&Some(plan)) => plan,
            _ => self.plan_afresh(function),
        }
    }

    fn plan_afresh(&mut self, function: Type) -> Plan {
        let types = &self.unit.types;
        let signature = types.signature(function).expect("only a function is called or defined");
        let parameters = types.parameters(signature);
        let plan = self.plan(signature.result, parameters, signature.is_variadic().then_some(parameters.len()));
        let plans = &mut self.program.plans.plans;
        if plans.len() <= function.index() {
            plans.resize(types.count(), None);
        }
        plans[function.index()] = Some(plan);
        plan
    }

    /// The plan for these arguments, of which `variadic_after` precede the `...` if there is one.
    pub fn plan(&mut self, result: Type, arguments: &[Type], variadic_after: Option<usize>) -> Plan {
        let passes = self.classify(result, arguments);
        let mut parameters = Vec::with_capacity(arguments.len());
        let returned = match passes[0] {
            Pass::Ignore => Parameter::direct(Ty::VOID),
            Pass::Direct { ty, passing, .. } => Parameter { ty, passing, align: None },
            Pass::OnStack(align) | Pass::Indirect(align) => {
                let passing = Passing::StructReturn(self.memory_type(result));
                parameters.push(Parameter { ty: Ty::PTR, passing, align: Some(align) });
                Parameter::direct(Ty::VOID)
            }
        };
        let mut named = parameters.len();
        for (index, (&ty, &pass)) in arguments.iter().zip(&passes[1..]).enumerate() {
            self.add_parameters(ty, pass, &mut parameters);
            if variadic_after.is_some_and(|count| index < count) {
                named = parameters.len();
            }
        }
        let variadic_after = variadic_after.map(|_| named as u32);
        let signature = Signature { result: returned, parameters: parameters.into(), variadic_after };
        let first = self.program.plans.passes.len() as u32;
        self.program.plans.passes.extend_from_slice(&passes);
        Plan { signature: self.program.module.intern_signature(signature), first }
    }

    /// How the result travels, then each argument.
    fn classify(&mut self, result: Type, arguments: &[Type]) -> SmallVec<[Pass; 8]> {
        let mut passes = SmallVec::new();
        if self.target() == Target::X86_64 {
            let (result, mut free) = x86_64::result(self, result);
            passes.push(result);
            passes.extend(arguments.iter().map(|&ty| x86_64::argument(self, self.as_passed(ty), &mut free)));
        } else {
            passes.push(aarch64::result(self, result));
            passes.extend(arguments.iter().map(|&ty| aarch64::argument(self, self.as_passed(ty))));
        }
        passes
    }

    /// A transparent union travels as its first member does.
    fn as_passed(&self, ty: Type) -> Type {
        let types = &self.unit.types;
        let transparent = types.record(ty).filter(|&id| types[id].is_transparent);
        transparent.and_then(|id| types.fields(id).first()).map_or(ty, |first| first.ty)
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

    /// The two parameters that a direct argument is spread over, if it is.
    #[inline]
    pub fn spread(&self, ty: Ty) -> Option<[Ty; 2]> {
        match self.ir_types().derived(ty) {
            Some(Derived::Struct(pair)) => pair.fields[..].try_into().ok(),
            _ => None,
        }
    }

    /// Whether the conventions treat the type as a composite rather than as one number.
    fn is_composite(&mut self, ty: Type) -> bool {
        self.lower(ty).class != Class::Scalar
    }

    /// The alignment that the conventions go by, which a typedef's `aligned` attribute does not change.
    fn plain_align(&mut self, ty: Type) -> Align {
        self.lower(self.unit.types.plain(ty)).align
    }
}
