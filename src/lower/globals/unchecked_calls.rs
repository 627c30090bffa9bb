//! Calls that were made without a prototype (C11 6.5.2.2p6), to functions that the file turns out to define.
//!
//! ```text
//! call i32 (i32, ...) @f(i32 1)    =>    call i32 @f(i32 1)
//! ```
//!
//! Such a call is lowered as if the callee might be variadic. If the definition takes just what is passed, the call
//! gets the definition's signature.

use crate::ir::{Body, Module, Signature};
use crate::lower::prelude::*;

/// `defined` has the position of each body in order of emission, and whether it makes such calls.
pub fn revise(module: &mut Module, defined: &[(usize, bool)]) {
    let mut is_reached = vec![false; module.bodies.len()];
    for &(position, has_unchecked_calls) in defined {
        is_reached[position] = true;
        if has_unchecked_calls {
            let mut body = std::mem::take(&mut module.bodies[position]);
            for inst in (0..body.insts.len()).map(InstId::new) {
                body[inst].op = revised(module, &mut body, inst, &is_reached).unwrap_or(body[inst].op);
            }
            module.bodies[position] = body;
        }
    }
}

fn revised(module: &Module, body: &mut Body, inst: InstId, is_reached: &[bool]) -> Option<Op> {
    let Op::Call { callee, signature, arguments } = body[inst].op else { return None };
    let function = module.called(callee)?;
    let (call, definition) = (&module[signature], &module[function.signature]);
    // Clang drops surplus arguments only from the calls that it has emitted before the definition.
    let has_surplus = call.parameters.len() > definition.parameters.len();
    if (is_reached[function.body? as usize] && has_surplus) || !suits(call, definition) {
        return None;
    }
    let passed: SmallVec<[Value; 8]> = body.list(arguments)[..definition.parameters.len()].into();
    Some(Op::Call { callee, signature: function.signature, arguments: body.create_list(&passed) })
}

fn suits(call: &Signature, definition: &Signature) -> bool {
    definition.variadic_after.is_none()
        && call.result == definition.result
        && call.parameters.starts_with(&definition.parameters)
}
