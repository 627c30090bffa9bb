//! Which bits of an integer are known to be zero. Masks are 64 bits wide, so wider integers have no known bits.

use crate::ir::*;

/// How many instructions deep a question goes.
const DEPTH: u32 = 4;

/// A phi with more edges is not looked into.
const MAX_PHI_EDGES: usize = 4;

/// The low `bits` bits, for up to 64.
pub fn mask(bits: u32) -> u64 {
    u64::MAX.checked_shr(64 - bits).unwrap_or(0)
}

/// The width of an integer type that a mask can describe.
pub fn width(ty: Ty) -> Option<u32> {
    ty.int_bits().filter(|&bits| bits <= 64)
}

/// The bits that may be one in an integer, or all bits for any other value. No unsigned value of it is greater.
pub fn possible_ones(body: &Body, value: Value) -> u64 {
    ones(body, value, DEPTH)
}

pub fn is_non_negative(body: &Body, value: Value) -> bool {
    width(body.type_of(value)).is_some_and(|bits| possible_ones(body, value) >> (bits - 1) == 0)
}

fn ones(body: &Body, value: Value, depth: u32) -> u64 {
    let Some(bits) = width(body.type_of(value)) else { return u64::MAX };
    let all = mask(bits);
    let Some(inst) = value.as_inst().filter(|_| depth > 0) else {
        return body.as_int(value).map_or(all, |constant| constant as u64 & all);
    };
    let of = |operand| ones(body, operand, depth - 1);
    all & match body[inst].op {
        Op::Cast { op: CastOp::ZExt | CastOp::Trunc, operand } => of(operand),
        Op::Select { if_true, if_false, .. } => of(if_true) | of(if_false),
        Op::Binary { op, left, right, flags } => binary_ones(body, op, [left, right], flags, bits, of),
        Op::Phi { .. } if body.incoming(inst).len() <= MAX_PHI_EDGES => phi_ones(body, inst, all),
        _ => all,
    }
}

fn binary_ones(
    body: &Body,
    op: BinaryOp,
    [left, right]: [Value; 2],
    flags: ArithmeticFlags,
    bits: u32,
    of: impl Fn(Value) -> u64,
) -> u64 {
    let (all, positive) = (mask(bits), mask(bits - 1));
    let up_to = |greatest: u64| mask(64 - greatest.leading_zeros());
    let count = body.as_int(right).filter(|count| (0..bits.into()).contains(count));
    match (op, count) {
        (BinaryOp::And, _) => of(left) & of(right),
        (BinaryOp::Or | BinaryOp::Xor, _) => of(left) | of(right),
        (BinaryOp::Shl, Some(count)) => of(left) << count,
        (BinaryOp::LShr, Some(count)) => of(left) >> count,
        (BinaryOp::LShr | BinaryOp::UDiv, _) => up_to(of(left)),
        (BinaryOp::URem, _) => up_to(of(right).saturating_sub(1)),
        (BinaryOp::Add | BinaryOp::Mul, _) => {
            let left = of(left);
            if left > positive {
                return all;
            }
            let right = of(right);
            let greatest = if op == BinaryOp::Add { left.saturating_add(right) } else { left.saturating_mul(right) };
            let keeps_sign = flags.contains(ArithmeticFlags::NSW) && right <= positive;
            up_to(greatest) & if keeps_sign { positive } else { all }
        }
        _ => all,
    }
}

/// A counter that starts at zero or more, and goes up without overflow, is never negative.
fn phi_ones(body: &Body, phi: InstId, all: u64) -> u64 {
    let edge_ones = |value: Value| match body.op_of(value) {
        Some(Op::Binary { op: BinaryOp::Add, left, right, flags })
            if left == phi.into() && flags.contains(ArithmeticFlags::NSW) && body.as_int(right) > Some(0) =>
        {
            all >> 1
        }
        _ => ones(body, value, 1),
    };
    let is_phi = |value| matches!(body.op_of(value), Some(Op::Phi { .. }));
    body.incoming(phi).iter().fold(0, |sum, &(_, value)| sum | if is_phi(value) { all } else { edge_ones(value) })
}
