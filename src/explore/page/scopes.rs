//! The names in each scope with their types, and the layout of each structure and union.

use super::pane::{Row, Stage, Style, Syntax};
use super::places::Places;
use crate::explore::explain::count;
use crate::sema::dump::{Entry, FieldLayout, RecordLayout, ScopeNode, ScopeTree};

pub const SCOPES: Stage = Stage {
    id: "scopes",
    title: "Scopes and types",
    introduction: "Each name gets a type and a scope, and each member of a struct an offset.",
    options: "-dump-scopes",
    syntax: Syntax::Tree,
};

/// What a scope holds.
enum Member<'a> {
    Name(&'a Entry),
    Scope(&'a ScopeNode),
}

pub fn rows(scopes: &ScopeTree, places: &Places) -> Vec<Row> {
    let mut rows = Vec::new();
    let layouts = |records: &[RecordLayout]| records.iter().flat_map(|record| layout(record, places)).collect();
    section("Layouts", places.fold_headers(&scopes.records, "type", |record| record.span, layouts), &mut rows);
    let members = members(&scopes.file, places);
    let declarations =
        places.fold_headers(&members, "declaration", Member::span, |members| member_rows(members, places));
    section("File scope", declarations, &mut rows);
    rows
}

fn section(title: &str, inside: Vec<Row>, rows: &mut Vec<Row>) {
    rows.extend((!inside.is_empty()).then(|| Row::styled(Style::Heading, 0, title)));
    rows.extend(inside.into_iter().map(Row::deeper));
}

impl Member<'_> {
    fn span(&self) -> crate::source::Span {
        match self {
            Member::Name(entry) => entry.span,
            Member::Scope(scope) => scope.span,
        }
    }
}

/// Names and inner scopes together, in the order of the source.
fn members<'a>(scope: &'a ScopeNode, places: &Places) -> Vec<Member<'a>> {
    let inner = scope.children.iter().filter(|inner| !inner.entries.is_empty() || !inner.children.is_empty());
    let mut members: Vec<Member> = scope.entries.iter().map(Member::Name).chain(inner.map(Member::Scope)).collect();
    // A function's name comes before its body, although the definition starts earlier.
    members.sort_by_cached_key(|member| places.sources.translation_key(member.span().after()));
    members
}

fn member_rows(members: &[Member], places: &Places) -> Vec<Row> {
    let mut rows = Vec::new();
    for member in members {
        let at = places.at(member.span());
        match member {
            Member::Name(Entry { name, what, ty, detail, .. }) => {
                rows.push(Row { label: what, aside: detail.clone(), ..Row::code(format!("{name}: {ty}"), at) });
            }
            Member::Scope(scope) => {
                let function = if at.is_some() { scope.name.clone() } else { String::new() };
                rows.push(Row { at, function, ..Row::styled(Style::Remark, 0, scope.title()) });
                rows.extend(member_rows(&self::members(scope, places), places).into_iter().map(Row::deeper));
            }
        }
    }
    rows
}

fn layout(record: &RecordLayout, places: &Places) -> Vec<Row> {
    let aside = format!("{}, aligned to {}", count(record.size, "byte"), record.align);
    let mut rows = vec![Row { aside, ..Row::code(&record.spelling, places.at(record.span)) }];
    let (mut end, size) = (0, record.size.saturating_mul(8));
    for field in &record.fields {
        let reason = || format!("The next member has to start at {}.", offset(field.bit_offset));
        rows.extend((field.bit_offset > end).then(|| padding([end, field.bit_offset, size], reason())));
        rows.push(field_row(field, size, places));
        end = end.max(field.bit_offset.saturating_add(field.bit_size));
    }
    let reason = format!("The size is a multiple of {}, so that each element of an array is aligned.", record.align);
    rows.extend((size > end).then(|| padding([end, size, size], reason)));
    rows
}

fn field_row(field: &FieldLayout, record_bits: u64, places: &Places) -> Row {
    let size = if field.is_bit_field { count(field.bit_size, "bit") } else { count(field.bit_size / 8, "byte") };
    Row {
        depth: 1,
        bits: Some([field.bit_offset, field.bit_offset.saturating_add(field.bit_size), record_bits]),
        aside: format!("{size} at {}", offset(field.bit_offset)),
        ..Row::code(format!("{}: {}", field.name, field.ty), places.at(field.span))
    }
}

fn padding(bits: [u64; 3], note: String) -> Row {
    let length = bits[1] - bits[0];
    let amount = if length.is_multiple_of(8) { count(length / 8, "byte") } else { count(length, "bit") };
    Row { bits: Some(bits), note, ..Row::styled(Style::Padding, 1, format!("{amount} of padding")) }
}

fn offset(bits: u64) -> String {
    match bits % 8 {
        0 => format!("offset {}", bits / 8),
        bit => format!("offset {}, bit {bit}", bits / 8),
    }
}
