//! Checks the types of one instruction's operands and result, by the rules of LLVM's language reference.

use super::{Checked, require};
use crate::ir::*;
use rustc_hash::FxHashSet;

pub(super) fn check(module: &Module, function: &Signature, body: &Body, inst: InstId) -> Checked {
    let checker = Checker { module, types: &module.types, body };
    let Inst { op, ty } = body[inst];
    match op {
        Op::Ret { value } => {
            let returned = value.map_or(Ty::VOID, |value| body.type_of(value));
            require(returned == function.result.ty, "the returned type is not the function's")
        }
        Op::Phi { .. } => {
            require(body.incoming(inst).iter().all(|edge| checker.is(edge.1, ty)), "a phi's operand has another type")
        }
        Op::Switch { value, cases, .. } => checker.check_switch(value, &body.tables[cases.index()]),
        Op::Call { callee, signature, arguments } => {
            require(checker.is(callee, Ty::PTR), "the callee is not a pointer")?;
            checker.check_call(signature, arguments, ty)
        }
        Op::Asm { asm, arguments } => checker.check_call(body.asms[asm.index()].signature, arguments, ty),
        _ => require(checker.fits(op, ty), "the types do not fit the operation"),
    }
}

struct Checker<'a> {
    module: &'a Module,
    types: &'a Types,
    body: &'a Body,
}

impl Checker<'_> {
    fn is(&self, value: Value, ty: Ty) -> bool {
        ty != Ty::VOID && self.body.type_of(value) == ty
    }

    /// The element type and length of a vector, or a scalar's own type.
    fn lanes(&self, ty: Ty) -> (Ty, Option<u32>) {
        self.types.as_vector(ty).map_or((ty, None), |(element, length)| (element, Some(length)))
    }

    fn lanes_of(&self, value: Value) -> (Ty, Option<u32>) {
        self.lanes(self.body.type_of(value))
    }

    fn is_integer(&self, value: Value) -> bool {
        self.body.type_of(value).is_int()
    }

    fn member(&self, aggregate: Ty, index: u32) -> Option<Ty> {
        match self.types.derived(aggregate)? {
            Derived::Struct(record) => record.fields.get(index as usize).copied(),
            Derived::Array { element, length } => (u64::from(index) < *length).then_some(*element),
            Derived::Vector { .. } => None,
        }
    }

    fn fits(&self, op: Op, ty: Ty) -> bool {
        let (element, length) = self.lanes(ty);
        match op {
            Op::Alloca { count, .. } => ty == Ty::PTR && count.is_none_or(|count| self.is_integer(count)),
            Op::Load { address, .. } => ty != Ty::VOID && self.is(address, Ty::PTR),
            Op::Store { value, address, .. } => self.body.type_of(value) != Ty::VOID && self.is(address, Ty::PTR),
            Op::Gep { source, base, index, inside, .. } => {
                ty == Ty::PTR && self.is(base, ty) && self.is_integer(index) && (!inside || self.selects(source, index))
            }
            Op::Binary { op, left, right, flags } => {
                self.is(left, ty) && self.is(right, ty) && binary_fits(op, flags, element)
            }
            Op::FNeg { operand } => self.is(operand, ty) && element.is_float(),
            Op::ICmp { left, right, .. } => self.compares(left, right, ty, |ty| ty.is_int() || ty == Ty::PTR),
            Op::FCmp { left, right, .. } => self.compares(left, right, ty, Ty::is_float),
            Op::Cast { op, operand } => self.casts(op, self.body.type_of(operand), ty),
            Op::Select { condition, if_true, if_false } => {
                let tests = self.is(condition, Ty::I1) || self.lanes_of(condition) == (Ty::I1, length);
                tests && self.is(if_true, ty) && self.is(if_false, ty)
            }
            Op::ExtractValue { aggregate, index } => self.member(self.body.type_of(aggregate), index) == Some(ty),
            Op::InsertValue { aggregate, value, index } => {
                self.is(aggregate, ty) && self.member(ty, index) == Some(self.body.type_of(value))
            }
            Op::ExtractElement { vector, index } => {
                matches!(self.lanes_of(vector), (lane, Some(_)) if lane == ty) && self.is_integer(index)
            }
            Op::InsertElement { vector, value, index } => {
                length.is_some() && self.is(vector, ty) && self.is(value, element) && self.is_integer(index)
            }
            Op::ShuffleVector { left, right, mask } => {
                let masks = mask.is_constant() && self.lanes_of(mask) == (Ty::I32, length);
                masks && self.lanes_of(left).0 == element && self.lanes_of(left) == self.lanes_of(right)
            }
            Op::AtomicRmw { address, value, .. } => self.is(address, Ty::PTR) && self.is(value, ty),
            Op::CmpXchg { operands, .. } => match (self.body.list(operands), self.member(ty, 0)) {
                (&[address, expected, new], Some(old)) => {
                    self.is(address, Ty::PTR) && self.is(expected, old) && self.is(new, old)
                }
                _ => false,
            },
            Op::CondBr { condition, .. } => self.is(condition, Ty::I1),
            Op::IndirectBr { address, .. } => self.is(address, Ty::PTR),
            _ => ty == Ty::VOID,
        }
    }

    /// Whether a `getelementptr` can step inside `aggregate` by `index`.
    fn selects(&self, aggregate: Ty, index: Value) -> bool {
        match self.types.derived(aggregate) {
            Some(Derived::Struct(record)) => {
                let fields = 0..record.fields.len() as i128;
                self.is(index, Ty::I32) && self.body.as_int(index).is_some_and(|field| fields.contains(&field))
            }
            other => other.is_some(),
        }
    }

    fn compares(&self, left: Value, right: Value, result: Ty, accepts: fn(Ty) -> bool) -> bool {
        let (element, length) = self.lanes_of(left);
        accepts(element) && self.is(right, self.body.type_of(left)) && self.lanes(result) == (Ty::I1, length)
    }

    fn casts(&self, op: CastOp, from: Ty, to: Ty) -> bool {
        let ((from, from_length), (to, to_length)) = (self.lanes(from), self.lanes(to));
        let (Some(from_bits), Some(to_bits)) = (from.scalar_bits(), to.scalar_bits()) else { return false };
        let lanes_fit = match op {
            CastOp::Trunc => from.is_int() && to.is_int() && from_bits > to_bits,
            CastOp::ZExt | CastOp::SExt => from.is_int() && to.is_int() && from_bits < to_bits,
            CastOp::FpTrunc => from.is_float() && to.is_float() && from_bits > to_bits,
            CastOp::FpExt => from.is_float() && to.is_float() && from_bits < to_bits,
            CastOp::FpToSi | CastOp::FpToUi => from.is_float() && to.is_int(),
            CastOp::SiToFp | CastOp::UiToFp => from.is_int() && to.is_float(),
            CastOp::PtrToInt => from == Ty::PTR && to.is_int(),
            CastOp::IntToPtr => from.is_int() && to == Ty::PTR,
            CastOp::Bitcast => {
                let same_size = from_bits * from_length.unwrap_or(1) == to_bits * to_length.unwrap_or(1);
                return same_size && (from == Ty::PTR) == (to == Ty::PTR);
            }
        };
        lanes_fit && from_length == to_length
    }

    fn check_switch(&self, value: Value, cases: &[(Value, BlockId)]) -> Checked {
        let ty = self.body.type_of(value);
        require(ty.is_int(), "a switch is not on an integer")?;
        let mut seen = FxHashSet::default();
        cases.iter().try_for_each(|&(case, _)| {
            require(self.is(case, ty) && self.body.as_int(case).is_some(), "a case is not a constant of that type")?;
            require(seen.insert(case), "a case is repeated")
        })
    }

    fn check_call(&self, signature: SignatureId, arguments: ListId, result: Ty) -> Checked {
        let signature = &self.module[signature];
        let passed = self.body.list(arguments).iter().map(|&argument| self.body.type_of(argument));
        let declared = signature.parameters.iter().map(|parameter| parameter.ty);
        require(passed.eq(declared), "the arguments are not those of the signature")?;
        require(signature.result.ty == result, "the result is not that of the signature")
    }
}

fn binary_fits(op: BinaryOp, flags: ArithmeticFlags, element: Ty) -> bool {
    use BinaryOp::*;
    match op {
        FAdd | FSub | FMul | FDiv => element.is_float() && flags.is_empty(),
        Add | Sub | Mul | Shl => element.is_int() && !flags.contains(ArithmeticFlags::EXACT),
        SDiv | UDiv | LShr | AShr => element.is_int() && ArithmeticFlags::EXACT.contains(flags),
        SRem | URem | And | Or | Xor => element.is_int() && flags.is_empty(),
    }
}
