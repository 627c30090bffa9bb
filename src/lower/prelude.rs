//! The names that every part of lowering uses. Where the IR and the front end share a name, such as `GlobalId`,
//! the bare one is the IR's and the other is spelled `sema::GlobalId`.

pub(super) use super::Context;
pub(super) use super::expressions::{Address, Operand, Part, Place, Slot};
pub(super) use super::function::FunctionLowerer;
pub(super) use super::types::Class;
pub(super) use crate::ir::{
    self, Access, Align, ArithmeticFlags, BinaryOp, BlockId, CastOp, Constant, Derived, FloatPredicate, GlobalId, Hint,
    InstId, IntPredicate, Intrinsic, Name, Op, Ty, Value,
};
pub(super) use crate::sema::tree::*;
pub(super) use crate::sema::{self, Flags, LabelId, LocalId, Unit, constant};
pub(super) use crate::source::{Span, Symbol};
pub(super) use crate::target::Target;
pub(super) use crate::types::{FieldId, Length, RecordId, Type, TypeKind};
pub(super) use smallvec::SmallVec;
