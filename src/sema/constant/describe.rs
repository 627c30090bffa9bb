//! Values as text, in the notation of C's initialisers.

use super::evaluate::Evaluator;
use super::{Aggregate, Base, FloatFormat, Value};
use crate::sema::Unit;
use crate::sema::tree::Run;
use crate::source::{Spellings, Symbol};
use crate::types::{FieldId, Type};

pub fn describe(unit: &Unit, value: &Value, ty: Type, spellings: &Spellings) -> String {
    let (types, ty) = (&unit.types, unit.types.without_atomic(ty));
    match value {
        Value::Integer(value) => {
            types.integer(ty).map_or_else(|| format!("{value:#x}"), |format| format.display(*value))
        }
        Value::Float(bits) => FloatFormat::of(types, ty).map_or_else(String::new, |format| format.display(*bits)),
        Value::Address(address) => {
            let base = match address.base {
                Base::String(id) => format!("\"{}\"", unit.strings.bytes(id).escape_ascii()),
                Base::Global(id) if unit[id].name != Symbol::EMPTY => format!("&{}", spellings.text(unit[id].name)),
                _ => "&(unnamed)".to_owned(),
            };
            if address.offset == 0 { base } else { format!("(char *){base} + {}", address.offset) }
        }
        Value::LabelDifference(..) => "(difference of labels)".to_owned(),
        Value::Aggregate(aggregate) => describe_aggregate(unit, aggregate, ty, spellings),
    }
}

fn describe_aggregate(unit: &Unit, aggregate: &Aggregate, ty: Type, spellings: &Spellings) -> String {
    let element = unit.types.element(ty).unwrap_or(ty);
    let text = |value: &Value| describe(unit, value, element, spellings);
    let parts: Vec<String> = match aggregate {
        Aggregate::Complex(real, imaginary) => return format!("{} + {}i", text(real), text(imaginary)),
        Aggregate::Bytes(bytes) => {
            let count = bytes.len() as u64 / unit.types.size_of(element).unwrap_or(1);
            (0..count)
                .filter_map(|index| Evaluator::new(unit).decode(bytes, element, index))
                .map(|it| text(&it))
                .collect()
        }
        Aggregate::Elements(runs) => {
            let designated = |&Run { start, count, ref value }: &Run<Value>| match count {
                1 => format!("[{start}] = {}", text(value)),
                _ => format!("[{start} ... {}] = {}", start + count - 1, text(value)),
            };
            runs.iter().map(designated).collect()
        }
        Aggregate::Fields(fields) => {
            let designated = |(id, value): &(FieldId, Value)| {
                let field = &unit.types[*id];
                let value = describe(unit, value, field.ty, spellings);
                if field.is_anonymous() { value } else { format!(".{} = {value}", spellings.text(field.name)) }
            };
            fields.iter().map(designated).collect()
        }
    };
    format!("{{{}}}", parts.join(", "))
}
