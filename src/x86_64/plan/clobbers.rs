//! The registers, beyond the scratch ones, that the code for an instruction destroys.
//!
//! This is the contract between allocation and selection. An operand or the result may be in one of these
//! registers, but a value that is needed afterwards may not, unless it is saved around the instruction.

use super::{AsmStatement, Class, Function, bits_of, is_wide_integer, lane_type, thread_model};
use crate::ir::*;
use crate::x86_64::machine::{Reg, RegSet};

const CALL: RegSet = RegSet::CALLER_SAVED;
const NONE: RegSet = RegSet::EMPTY;
const RCX: RegSet = RegSet::of(&[Reg::Rcx]);
const RDX: RegSet = RegSet::of(&[Reg::Rdx]);
const RCX_AND_RDX: RegSet = RegSet::of(&[Reg::Rcx, Reg::Rdx]);

/// The most bytes that are copied or filled without a call.
pub const INLINE_BYTES: u32 = 128;

#[inline]
pub fn clobbers(function: Function, inst: InstId) -> RegSet {
    match function.body[inst].op {
        Op::Load { access, .. } | Op::Store { access, .. } if access.atomic.is_none() => NONE,
        Op::Gep { .. } | Op::Br { .. } | Op::CondBr { .. } | Op::Cast { op: CastOp::ZExt | CastOp::SExt, .. } => NONE,
        _ => clobbers_of_computation(function, inst),
    }
}

fn clobbers_of_computation(function: Function, inst: InstId) -> RegSet {
    let Function { module, body, .. } = function;
    let lane = |value: Value| lane_type(&module.types, body.type_of(value));
    let call_if = |condition: bool| if condition { CALL } else { NONE };
    let is_large = |value: Value| bits_of(body.type_of(value)) > 64;
    match body[inst].op {
        Op::Call { callee, arguments, .. } => match function.intrinsic(callee) {
            Some(intrinsic) => clobbers_of_intrinsic(function, intrinsic, body.list(arguments)),
            None => CALL,
        },
        Op::Binary { op, right, .. } => clobbers_of_binary(op, lane(right), body.as_int(right).is_some()),
        Op::FCmp { left, .. } => call_if(is_software_float(lane(left))),
        Op::Cast { op, operand } => {
            use CastOp::*;
            let needs_routine = |ty: Ty| is_software_float(ty) || is_wide_integer(ty);
            let converts = matches!(op, FpTrunc | FpExt | FpToSi | FpToUi | SiToFp | UiToFp);
            call_if(converts && (needs_routine(lane(operand)) || needs_routine(lane(inst.into()))))
        }
        Op::Load { .. } => call_if(is_large(inst.into())),
        Op::Store { value, .. } => call_if(is_large(value)),
        Op::AtomicRmw { value, .. } => RCX_AND_RDX | call_if(is_large(value)),
        Op::CmpXchg { operands, .. } => RCX | call_if(is_large(body.list(operands)[1])),
        Op::Asm { asm, arguments } => {
            AsmStatement::parse(function, asm, arguments).map_or(NONE, |statement| statement.clobbers)
        }
        _ => NONE,
    }
}

/// Whether libgcc does the arithmetic of this type.
fn is_software_float(ty: Ty) -> bool {
    ty == Ty::HALF || ty == Ty::FP128
}

pub(super) fn clobbers_of_binary(op: BinaryOp, ty: Ty, by_constant: bool) -> RegSet {
    use BinaryOp::*;
    match (op, is_wide_integer(ty)) {
        (SDiv | UDiv | SRem | URem, true) => CALL,
        (SDiv | UDiv | SRem | URem, false) => RDX,
        (Shl | LShr | AShr, false) if by_constant => NONE,
        (Shl | LShr | AShr, false) => RCX,
        (Shl | LShr | AShr | Mul, true) => RCX_AND_RDX,
        _ if is_software_float(ty) => CALL,
        _ => NONE,
    }
}

fn clobbers_of_intrinsic(function: Function, intrinsic: Intrinsic, arguments: &[Value]) -> RegSet {
    use Intrinsic::*;
    match intrinsic {
        Memcpy | Memmove | Memset if inline_length(function.body, intrinsic, arguments).is_some() => NONE,
        Memcpy | Memmove | Memset | Fma | Floor | Ceil | Trunc | Round | Rint | NearbyInt | MinNum | MaxNum => CALL,
        Sqrt | FMulAdd if Class::of(function.body.type_of(arguments[0])) == Class::Memory => CALL,
        // Control comes back to it with nothing restored but the stack and frame pointers.
        Setjmp => RegSet::INTEGER | RegSet::XMM,
        ThreadLocalAddress if thread_model(function.module, arguments[0]) == Some(TlsModel::GeneralDynamic) => CALL,
        Fshl | Fshr if function.body.as_int(arguments[2]).is_none() => RCX,
        SMulWithOverflow | UMulWithOverflow => RCX_AND_RDX,
        _ => NONE,
    }
}

/// The length of a `memcpy`, `memmove` or `memset` that is done without a call.
pub fn inline_length(body: &Body, intrinsic: Intrinsic, arguments: &[Value]) -> Option<u32> {
    let length = u32::try_from(body.as_int(arguments[2])?).ok()?;
    let fits = match intrinsic {
        // The two may overlap, so all must be read before any is written.
        Intrinsic::Memmove => matches!(length, 0 | 1 | 2 | 4 | 8 | 16),
        Intrinsic::Memset => length <= INLINE_BYTES && body.as_int(arguments[1]).is_some(),
        _ => length <= INLINE_BYTES,
    };
    fits.then_some(length)
}
