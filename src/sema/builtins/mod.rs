//! The functions and types that the compiler knows by name.
//!
//! Most have one prototype, listed in `library.txt`, and are called like any function. The rest take operands of
//! many types, and `generic` and `atomic` check each call.

mod atomic;
mod generic;
mod kinds;
mod library;
mod operations;
mod variadic;

pub use kinds::*;
pub(super) use variadic::va_list_tag;

use super::checker::{Checked, Checker};
use super::expressions::Typed;
use super::scope::{Entity, Scopes};
use super::tree::{BuiltinCall, Expr, ExprFlags, ExprKind};
use super::{Flags, GlobalId, Unit};
use crate::diagnostics::registry::Semantic;
use crate::lexer::names;
use crate::source::Span;
use crate::target::Target;
use crate::types::{Length, Type, Typedef};

/// What `__has_builtin` answers.
pub fn has_builtin(name: &[u8], target: Target) -> bool {
    generic::lookup(name).is_some() || library::lookup(name, target).is_some()
}

/// Declares the typedef names that need no header.
pub(super) fn declare_types(unit: &mut Unit, scopes: &mut Scopes) {
    let va_list = match unit.types.target {
        Target::X86_64 => unit.types.array_of(unit.va_list_tag, Length::Fixed(1)),
        Target::Aarch64 => unit.va_list_tag,
    };
    for (name, ty) in
        [(names::BUILTIN_VA_LIST, va_list), (names::INT128_T, Type::INT128), (names::UINT128_T, Type::UNSIGNED_INT128)]
    {
        let ty = unit.types.add_typedef(Typedef { name, span: Span::NONE, ty }, None);
        scopes.bind(name, Span::NONE, Entity::Typedef(ty));
    }
}

impl Builtin {
    /// What a call has beyond what its arguments have.
    fn flags(self) -> ExprFlags {
        use Builtin::*;
        match self {
            VaStart
            | VaEnd
            | VaCopy
            | Assume
            | Unreachable
            | Trap
            | DebugTrap
            | Prefetch
            | Alloca
            | ClearCache
            | Pause
            | Setjmp
            | Longjmp
            | Overflow(_)
            | WithCarry(_)
            | Memcpy
            | Mempcpy
            | Memmove
            | Memset
            | Bzero
            | Atomic(..)
            | ThreadFence
            | SignalFence
            | Math(MathFunction::Sqrt | MathFunction::Fma | MathFunction::Fmod) => ExprFlags::EFFECT,
            _ => ExprFlags::empty(),
        }
    }
}

impl<'a> Checker<'_, 'a> {
    pub(super) fn builtin_node(
        &self,
        builtin: Builtin,
        arguments: &[&'a Expr<'a>],
        ty: Type,
        span: Span,
    ) -> &'a Expr<'a> {
        self.builtin_call(
            BuiltinCall { builtin, arguments: self.arena.alloc_slice_copy(arguments), library: None },
            ty,
            span,
        )
    }

    fn builtin_call(&self, call: BuiltinCall<'a>, ty: Type, span: Span) -> &'a Expr<'a> {
        let flags = match call.builtin {
            Builtin::ConstantP | Builtin::ObjectSize => ExprFlags::empty(),
            _ => call
                .arguments
                .iter()
                .fold(call.builtin.flags(), |flags, argument| flags | argument.inherited_if_reached()),
        };
        self.node(ExprKind::Builtin(self.arena.alloc(call)), ty, span, flags)
    }

    /// A call, already checked against its prototype, to a function from `library.txt`.
    #[inline(never)]
    pub(super) fn call_library_builtin(
        &mut self,
        builtin: Builtin,
        id: GlobalId,
        arguments: &'a [&'a Expr<'a>],
        ty: Type,
        span: Span,
    ) -> Typed<'a> {
        match (builtin, arguments) {
            (Builtin::FrameAddress | Builtin::ReturnAddress, [level]) => self.constant_argument(level, 0..=0xffff)?,
            (Builtin::ObjectSize, [_, kind]) => self.constant_argument(kind, 0..=3)?,
            (Builtin::Longjmp, [_, value]) => self.constant_argument(value, 1..=1)?,
            (Builtin::Alloca, [_, alignment]) => self.alignment_argument(alignment, 8)?,
            (Builtin::AssumeAligned, [_, alignment, ..]) => self.alignment_argument(alignment, 1)?,
            (Builtin::Prefetch, [_, hints @ ..]) => {
                hints.iter().zip([1, 3]).try_for_each(|(hint, most)| self.constant_argument(hint, 0..=most))?;
            }
            _ => {}
        }
        let library = self.unit[id].is(Flags::LIBRARY).then_some(id);
        Ok(self.builtin_call(BuiltinCall { builtin, arguments, library }, ty, span))
    }

    fn constant_argument(&mut self, argument: &Expr, range: std::ops::RangeInclusive<i128>) -> Checked<()> {
        match self.require_integer_constant(argument)? {
            value if range.contains(&value) => Ok(()),
            value => self
                .fail(argument.span, Semantic::ArgumentOutOfRange { value, low: *range.start(), high: *range.end() }),
        }
    }

    fn alignment_argument(&mut self, argument: &Expr, least: i128) -> Checked<()> {
        self.constant_argument(argument, least..=1 << 31)?;
        let value = self.require_integer_constant(argument)?;
        self.valid_alignment(value, argument.span).map(drop)
    }

    #[cold]
    pub(super) fn bad_argument<T>(&mut self, argument: &Expr, wanted: &'static str) -> Checked<T> {
        self.fail(argument.span, Semantic::BuiltinArgument { wanted, ty: self.show(argument.ty) })
    }
}
