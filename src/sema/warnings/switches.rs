//! A `switch` whose cases do not suit the type of its condition.

use super::Inspector;
use crate::diagnostics::registry::Suspicious;
use crate::sema::tree::{Expr, Switch};
use crate::types::{EnumId, Enumerator, TypeKind};

impl Inspector<'_> {
    /// Returns whether the condition is an enumeration and each of its values has a case.
    pub(super) fn check_switch(&mut self, switch: &Switch) -> bool {
        let condition = switch.condition.without_implicit_casts();
        if self.is_boolean(condition) {
            self.warn(condition.span, Suspicious::SwitchOnBoolean);
        }
        match self.types.kind(condition.ty) {
            TypeKind::Enum(id) => self.check_switch_on_enum(switch, condition, id),
            _ => false,
        }
    }

    fn check_switch_on_enum(&mut self, switch: &Switch, condition: &Expr, id: EnumId) -> bool {
        let types = self.types;
        let Some(format) = types.integer(switch.condition.ty) else { return false };
        let mut enumerators: Vec<Enumerator> = types[id].enumerators.iter().map(|&id| types[id]).collect();
        enumerators.iter_mut().for_each(|enumerator| enumerator.value = format.wrap(enumerator.value));
        enumerators.sort_by_key(|enumerator| enumerator.value);
        enumerators.dedup_by_key(|enumerator| enumerator.value);
        let mut is_handled = vec![false; enumerators.len()];
        for case in switch.cases.iter().filter(|case| case.low <= case.high) {
            let first = enumerators.partition_point(|enumerator| enumerator.value < case.low);
            let end = enumerators.partition_point(|enumerator| enumerator.value <= case.high);
            is_handled[first..end].fill(true);
            if first == end {
                self.warn(case.span, Suspicious::CaseNotInEnum { ty: self.show(condition.ty) });
            }
        }
        let missing: Vec<_> = enumerators.iter().zip(is_handled).filter(|(_, is_handled)| !is_handled).collect();
        if switch.default.is_none() && !missing.is_empty() && self.constant(condition).is_none() {
            let names: Vec<_> = missing.iter().take(3).map(|(it, _)| format!("'{}'", self.text(it.name))).collect();
            let list = match (&names[..], missing.len()) {
                ([only], _) => format!("enumeration value {only}"),
                ([first, second], _) => format!("enumeration values {first} and {second}"),
                ([first, second, third], 3) => format!("enumeration values {first}, {second}, and {third}"),
                (_, count) => format!("{count} enumeration values ({}...)", names.join(", ")),
            };
            self.warn(condition.span, Suspicious::UnhandledEnumerators { list });
        }
        missing.is_empty()
    }
}
