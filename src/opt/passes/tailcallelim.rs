//! Tail recursion elimination: turns a function's call to itself, just before it returns, into a jump to its start.
//!
//! ```text
//! entry:  ...                                   tailrecurse:  %n.tr = phi i32 [ %n, %entry ], [ %sub, %more ]
//! more:   %call = call i32 @fact(i32 %sub)  =>                %acc = phi i32 [ 1, %entry ], [ %mul, %more ]
//!         %mul = mul i32 %n, %call              more:         %mul = mul i32 %n.tr, %acc
//!         ret i32 %mul                                        br label %tailrecurse
//! ```
//!
//! One associative and commutative operation may follow the call: it is done on the way in, on an accumulator.
//! A function with locals in memory is left alone, as the callee may have been given their addresses. Linear time.

use crate::ir::*;
use crate::opt::analysis::effects::{calls_setjmp, is_exact};
use crate::opt::rewrite::Flow;

/// A return block with more edges is not searched.
const MAX_RETURN_EDGES: usize = 64;

struct TailCall {
    block: BlockId,
    call: InstId,
    /// The operation on the call's result, and its other operand.
    accumulation: Option<(BinaryOp, Value)>,
}

pub fn run(function: GlobalId, body: &mut Body, flow: &mut Flow, module: &Module) -> bool {
    let mut calls: Vec<_> = body.layout.iter().filter_map(|&block| tail_call(function, body, module, block)).collect();
    if calls.is_empty() || !can_reuse_frame(function, body, module) {
        return false;
    }
    let operation = calls.iter().find_map(|call| call.accumulation).map(|(op, _)| op);
    calls.retain(|call| call.accumulation.is_none_or(|(op, _)| Some(op) == operation));

    let header = body.entry();
    let name = std::mem::replace(&mut body[header].name, Hint::Tailrecurse.into());
    let entry = body.create_jump_block(name, header, body.origin(body.terminator(header)));
    body.layout.insert(0, entry);
    let mut phis = replace_parameters(body, entry, &calls);
    let accumulator = operation.map(|op| (op, accumulate(body, entry, op, &calls)));
    for call in &calls {
        let jump = body.terminator(call.block);
        (body[call.call].op, body[jump].op) = (Op::Removed, Op::Br { target: header });
        body.retain_insts(call.block, |_, inst| inst != call.call);
    }
    if let Some((op, accumulator)) = accumulator {
        phis.push(accumulator);
        combine_returns(body, op, accumulator.into());
    }
    body.insert(header, 0, &phis);
    flow.update(body);
    true
}

fn tail_call(function: GlobalId, body: &Body, module: &Module, block: BlockId) -> Option<TailCall> {
    use BinaryOp::*;
    let own_signature = module[function].as_function()?.signature;
    let is_recursive = |inst: InstId| matches!(body[inst].op, Op::Call { callee, signature, .. } if callee == function.into() && signature == own_signature);
    let (call, last) = match *body.insts_of(block) {
        [.., call, _] if is_recursive(call) => (call, call),
        [.., call, last, _] if is_recursive(call) => (call, last),
        _ => return None,
    };
    let accumulation = match body[last].op {
        _ if last == call => None,
        Op::Binary { op: op @ (Add | Mul | And | Or | Xor), left, right, .. }
            if body[last].ty.is_int() && left != right =>
        {
            let other = [(left, right), (right, left)].into_iter().find(|pair| pair.0 == call.into())?.1;
            Some((op, other))
        }
        _ => return None,
    };
    returns_at_once(body, block, last.into()).then_some(TailCall { block, call, accumulation })
}

/// Whether the function returns `result`, or nothing, as soon as `block` ends.
fn returns_at_once(body: &Body, block: BlockId, result: Value) -> bool {
    let returns =
        |inst: InstId, result| matches!(body[inst].op, Op::Ret { value } if value.is_none_or(|it| it == result));
    match body[body.terminator(block)].op {
        Op::Br { target } => match *body.insts_of(target) {
            [only] => returns(only, result),
            [phi, last] if body.incoming(phi).len() <= MAX_RETURN_EDGES => {
                body.incoming_from(phi, block) == Some(result) && returns(last, phi.into())
            }
            _ => false,
        },
        _ => returns(body.terminator(block), result),
    }
}

fn can_reuse_frame(function: GlobalId, body: &Body, module: &Module) -> bool {
    let is_simple = |signature: &Signature| {
        let is_copied = |parameter: &Parameter| matches!(parameter.passing, Passing::ByVal(_));
        signature.variadic_after.is_none() && !signature.parameters.iter().any(is_copied)
    };
    is_exact(&module[function])
        && module[function].as_function().is_some_and(|function| is_simple(&module[function.signature]))
        && !body.placed_insts().any(|inst| matches!(body[inst].op, Op::Alloca { .. }))
        && !calls_setjmp(module, body)
}

/// Makes a phi for each parameter, and has the function read those instead.
fn replace_parameters(body: &mut Body, entry: BlockId, calls: &[TailCall]) -> Vec<InstId> {
    let create = |body: &mut Body, (ty, name)| body.create(Op::Removed, ty, Origin { name, ..Origin::NONE });
    let phis: Vec<_> = body.parameters.clone().into_iter().map(|parameter| create(body, parameter)).collect();
    body.retain_placed(|body, inst| {
        body.for_each_operand_mut(inst, |operand| {
            if let ValueKind::Parameter(index) = operand.kind() {
                *operand = phis[index as usize].into();
            }
        });
        true
    });
    for (index, &phi) in phis.iter().enumerate() {
        let argument = |call: &TailCall| match body[call.call].op {
            Op::Call { arguments, .. } => (call.block, body.list(arguments)[index]),
            _ => unreachable!("a tail call is a call"),
        };
        let edges: Vec<_> =
            [(entry, Value::parameter(index as u32))].into_iter().chain(calls.iter().map(argument)).collect();
        body[phi].op = body.phi(&edges);
    }
    phis
}

/// Makes the accumulator's phi, and has each operation take that in place of its call's result.
fn accumulate(body: &mut Body, entry: BlockId, op: BinaryOp, calls: &[TailCall]) -> InstId {
    let ty = body[calls[0].call].ty;
    let accumulator = body.create(Op::Removed, ty, Origin { name: Hint::Accumulator.into(), ..Origin::NONE });
    let identity = match op {
        BinaryOp::Mul => 1,
        BinaryOp::And => -1,
        _ => 0,
    };
    let mut edges = vec![(entry, body.int(ty, identity))];
    for call in calls {
        let last = body.order[body[call.block].insts.end as usize - 2];
        if let Op::Binary { left, right, .. } = body[last].op {
            // In another order the operations may overflow where they did not, so the flags go.
            body[last].op =
                Op::plain_binary(op, if left == call.call.into() { right } else { left }, accumulator.into());
        }
        edges.push((call.block, if last == call.call { accumulator } else { last }.into()));
    }
    body[accumulator].op = body.phi(&edges);
    accumulator
}

fn combine_returns(body: &mut Body, op: BinaryOp, accumulator: Value) {
    for position in 0..body.layout.len() {
        let (block, last) = (body.layout[position], body.terminator(body.layout[position]));
        if let Op::Ret { value: Some(value) } = body[last].op {
            let total = body.create(Op::plain_binary(op, value, accumulator), body.type_of(value), body.origin(last));
            body[last].op = Op::Ret { value: Some(total.into()) };
            body.insert_before_terminator(block, &[total]);
        }
    }
}
