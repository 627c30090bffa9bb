//! C23 `constexpr` objects (6.7.2).

use super::Item;
use crate::ast::StorageClass;
use crate::diagnostics::registry::Semantic;
use crate::sema::checker::{Checked, Checker};
use crate::sema::constant::{self, Value};
use crate::sema::tree::Expr;
use crate::types::{Qualifiers, Type};

impl Checker<'_, '_> {
    /// C23 6.7.2p5.
    #[inline(never)]
    pub(super) fn constexpr_type(&mut self, item: &Item, is_initialized: bool) -> Checked<Type> {
        let (types, ty) = (self.types(), item.ty);
        let element = types.base_element(ty);
        let qualifiers =
            ty.qualifiers() | types.record(element).map_or(Qualifiers::empty(), |id| types[id].member_qualifiers);
        let wanted = if qualifiers.intersects(Qualifiers::VOLATILE | Qualifiers::RESTRICT) || types.is_atomic(element) {
            "a type that is not volatile, restrict or atomic"
        } else if !is_initialized || item.is(StorageClass::Extern) {
            "an initializer and no external linkage"
        } else {
            return Ok(ty.with(Qualifiers::CONST));
        };
        self.fail(item.name.span, Semantic::InvalidConstexpr { wanted })
    }

    /// C23 6.7.2p6: the value of a `constexpr` scalar is not changed by its conversion, and a pointer is null.
    #[inline(never)]
    pub fn check_constexpr_value(&mut self, converted: &Expr, written: &Expr) -> Checked<()> {
        let (Some(after), Some(before)) = (constant::fold(self.unit, converted), constant::fold(self.unit, written))
        else {
            return Ok(());
        };
        let types = self.types();
        let wanted = match (&before, &after) {
            (_, Value::Address(_)) => "a null pointer, if it is a pointer",
            (Value::Float(_), Value::Integer(_)) => "an integer constant, if it is an integer",
            (Value::Integer(before), Value::Integer(after)) if before != after && types.is_integer(written.ty) => {
                "a value that its type can represent"
            }
            (Value::Float(_) | Value::Integer(_), Value::Float(_))
                if constant::convert(self.unit, after.clone(), converted.ty, written.ty) != Some(before.clone()) =>
            {
                "a value that its type can represent"
            }
            _ => return Ok(()),
        };
        self.fail(written.span, Semantic::InvalidConstexpr { wanted })
    }
}
