//! The `__c11_atomic_`, `__atomic_` and `__sync_` builtins, which `<stdatomic.h>` (C11 7.17) is made of.

use super::{AtomicFamily, AtomicOperation, AtomicUpdate, Builtin};
use crate::ast;
use crate::sema::checker::{Checked, Checker};
use crate::sema::expressions::{Purpose, Typed};
use crate::sema::tree::Expr;
use crate::source::Span;
use crate::types::Type;

/// What an argument after the object is.
#[derive(Clone, Copy)]
enum Role {
    Value,
    /// A pointer to a value.
    Place,
    /// What is added to the object, or otherwise combined with it.
    Operand,
    Order,
    IsWeak,
}

pub(super) fn lookup(name: &[u8]) -> Option<(AtomicFamily, AtomicOperation)> {
    use {AtomicFamily::*, AtomicOperation::*};
    let name = std::str::from_utf8(name).ok()?;
    let between = |text: &str, before: &str, after: &str| update(text.strip_prefix(before)?.strip_suffix(after)?);
    if let Some(name) = name.strip_prefix("__c11_atomic_") {
        return Some((
            C11,
            match name {
                "init" => Init,
                "load" => Load,
                "store" => Store,
                "exchange" => Exchange,
                "compare_exchange_strong" => CompareExchange { is_weak: false },
                "compare_exchange_weak" => CompareExchange { is_weak: true },
                _ => FetchThen(between(name, "fetch_", "")?),
            },
        ));
    } else if let Some(name) = name.strip_prefix("__atomic_") {
        let (family, stem) = name.strip_suffix("_n").map_or((GnuIndirect, name), |stem| (Gnu, stem));
        return Some(match stem {
            "load" => (family, Load),
            "store" => (family, Store),
            "exchange" => (family, Exchange),
            "compare_exchange" => (family, CompareExchange { is_weak: false }),
            "test_and_set" => (Gnu, TestAndSet),
            "clear" => (Gnu, Clear),
            _ => (Gnu, between(name, "fetch_", "").map(FetchThen).or(between(name, "", "_fetch").map(ThenFetch))?),
        });
    }
    // A suffix gives the size of the object, which its type tells as well.
    let name = name.strip_prefix("__sync_")?;
    let name = ["_1", "_2", "_4", "_8", "_16"].iter().find_map(|size| name.strip_suffix(size)).unwrap_or(name);
    Some((
        Sync,
        match name {
            "bool_compare_and_swap" => CompareExchange { is_weak: false },
            "val_compare_and_swap" => CompareAndSwapValue,
            "lock_test_and_set" | "swap" => Exchange,
            "lock_release" => Store,
            _ => between(name, "fetch_and_", "").map(FetchThen).or(between(name, "", "_and_fetch").map(ThenFetch))?,
        },
    ))
}

fn update(name: &str) -> Option<AtomicUpdate> {
    Some(match name {
        "add" => AtomicUpdate::Add,
        "sub" => AtomicUpdate::Subtract,
        "and" => AtomicUpdate::And,
        "or" => AtomicUpdate::Or,
        "xor" => AtomicUpdate::Xor,
        "nand" => AtomicUpdate::Nand,
        "min" => AtomicUpdate::Min,
        "max" => AtomicUpdate::Max,
        _ => return None,
    })
}

fn roles(family: AtomicFamily, operation: AtomicOperation) -> &'static [Role] {
    use {AtomicFamily::*, AtomicOperation::*, Role::*};
    match (family, operation) {
        (Sync, Store) => &[],
        (Sync, CompareExchange { .. }) | (_, CompareAndSwapValue) => &[Value, Value],
        (Sync, _) | (_, Init) => &[Value],
        (GnuIndirect, Load | Store) => &[Place, Order],
        (GnuIndirect, Exchange) => &[Place, Place, Order],
        (GnuIndirect, CompareExchange { .. }) => &[Place, Place, IsWeak, Order, Order],
        (C11, CompareExchange { .. }) => &[Place, Value, Order, Order],
        (_, CompareExchange { .. }) => &[Place, Value, IsWeak, Order, Order],
        (_, Load | TestAndSet | Clear) => &[Order],
        (_, Store | Exchange) => &[Value, Order],
        (_, FetchThen(_) | ThenFetch(_)) => &[Operand, Order],
    }
}

/// The least and the most arguments. A `__sync_` builtin ignores any extra ones.
pub(super) fn arity(family: AtomicFamily, operation: AtomicOperation) -> (usize, usize) {
    let count = roles(family, operation).len() + 1;
    (count, if family == AtomicFamily::Sync { usize::MAX } else { count })
}

impl<'a> Checker<'_, 'a> {
    pub(super) fn atomic_operation(
        &mut self,
        family: AtomicFamily,
        operation: AtomicOperation,
        syntax: &'a [&'a ast::Expr<'a>],
        span: Span,
    ) -> Typed<'a> {
        use AtomicOperation::*;
        let roles = roles(family, operation);
        let arguments = &mut self.arguments(syntax)?[..=roles.len()];
        let value = self.atomic_value_type(family, operation, arguments[0])?;
        for (argument, role) in arguments[1..].iter_mut().zip(roles) {
            let parameter = match role {
                Role::Operand if self.types().is_pointer(value) => Type::PTRDIFF,
                Role::Value | Role::Operand => value,
                Role::Place => {
                    let qualifiers = self.types().pointee(argument.ty).unwrap_or(value).qualifiers();
                    self.unit.types.pointer_to(value.with(qualifiers))
                }
                Role::Order => Type::INT,
                Role::IsWeak => Type::BOOL,
            };
            *argument = self.assign(argument, parameter, Purpose::Passing)?;
        }
        let ty = match operation {
            CompareExchange { .. } | TestAndSet => Type::BOOL,
            Init | Store | Clear => Type::VOID,
            _ if family == AtomicFamily::GnuIndirect => Type::VOID,
            _ => value,
        };
        Ok(self.builtin_node(Builtin::Atomic(family, operation), arguments, ty, span))
    }

    /// The type of the values of the object that `pointer` points to, if it suits the operation.
    fn atomic_value_type(&mut self, family: AtomicFamily, operation: AtomicOperation, pointer: &Expr) -> Checked<Type> {
        use {AtomicOperation::*, AtomicUpdate::*};
        let types = self.types();
        let Some(object) = types.pointee(pointer.ty) else { return self.bad_argument(pointer, "a pointer") };
        let value = types.without_atomic(object).unqualified();
        let is_word = types.is_integer(value) || types.is_pointer(value);
        let wanted = match (family, operation) {
            _ if object.is_const() && operation != Load => "a pointer to a non-const type",
            (_, TestAndSet | Clear) => return Ok(Type::UNSIGNED_CHAR),
            (AtomicFamily::C11, _) if !types.is_atomic(object) => "a pointer to an _Atomic type",
            (AtomicFamily::C11, _) if !matches!(operation, FetchThen(_)) => return Ok(value),
            _ if family != AtomicFamily::C11 && types.is_atomic(object) => "a pointer to a type that is not _Atomic",
            _ if types.size_of(value).is_none() || types.is_void(value) || types.is_function(value) => {
                "a pointer to a complete object type"
            }
            (AtomicFamily::GnuIndirect, _) => return Ok(value),
            (AtomicFamily::Sync, _) if !is_word => "a pointer to an integer or a pointer",
            (AtomicFamily::Sync, _) => return Ok(value),
            (_, FetchThen(And | Or | Xor | Nand) | ThenFetch(And | Or | Xor | Nand)) if !types.is_integer(value) => {
                "a pointer to an integer"
            }
            _ if is_word || types.is_float(value) => return Ok(value),
            _ => "a pointer to an integer, a pointer or a real floating type",
        };
        self.bad_argument(pointer, wanted)
    }
}
