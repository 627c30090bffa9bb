//! How composite arguments and results travel, told to those who explain the IR.

use super::Pass;
use crate::lower::prelude::*;

#[derive(Clone, Copy, Debug)]
pub struct Route {
    pub function: sema::GlobalId,
    /// The argument's position, or `None` for the result.
    pub argument: Option<usize>,
    pub ty: Type,
    pub way: Way,
}

#[derive(Clone, Copy, Debug)]
pub enum Way {
    Nothing,
    /// As a value of this type.
    Registers(Ty),
    Memory,
}

impl Context<'_> {
    /// Those of every function that is defined or used.
    pub fn routes(&mut self) -> Vec<Route> {
        let (types, mut routes) = (&self.unit.types, Vec::new());
        for (function, global) in (0..).map(sema::GlobalId).zip(&self.unit.globals) {
            let Some(signature) = types.signature(global.ty) else { continue };
            let parameters = types.parameters(signature);
            let is_wanted = global.is(Flags::USED) || global.state == sema::DefinitionState::Defined;
            let is_unknown = |&ty: &Type| types.is_incomplete(ty) && !types.is_void(ty);
            if !is_wanted || parameters.iter().chain([&signature.result]).any(is_unknown) {
                continue;
            }
            let values = [(None, signature.result)].into_iter().chain((0..).map(Some).zip(parameters.iter().copied()));
            for ((argument, ty), pass) in values.zip(self.classify(signature.result, parameters)) {
                let way = match pass {
                    Pass::Ignore => Way::Nothing,
                    Pass::Direct { ty, .. } => Way::Registers(ty),
                    Pass::OnStack(_) | Pass::Indirect(_) => Way::Memory,
                };
                if types.is_record(ty) || types.is_complex(ty) {
                    routes.push(Route { function, argument, ty, way });
                }
            }
        }
        routes
    }
}
