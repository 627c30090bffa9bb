//! The scopes and record layouts of a unit as plain data, and the text that `-dump-scopes` prints from it.

use std::fmt;

pub use super::scope::ScopeKind;
use super::scope::{Binding, Entity, Scopes};
use super::{Flags, GlobalId, Linkage, Sema, Unit};
use crate::source::{Span, Spellings, Symbol};
use crate::types::{Field, Record, Type, Types};

#[derive(Clone, Debug)]
pub struct ScopeTree {
    pub file: ScopeNode,
    /// Every complete structure and union, in order of first declaration.
    pub records: Vec<RecordLayout>,
}

#[derive(Clone, Debug)]
pub struct ScopeNode {
    pub kind: ScopeKind,
    /// The function's name, for `ScopeKind::Function`.
    pub name: String,
    pub span: Span,
    pub entries: Vec<Entry>,
    pub children: Vec<ScopeNode>,
}

/// One declared name.
#[derive(Clone, Debug)]
pub struct Entry {
    pub name: String,
    /// Such as `variable`, `function` or `typedef`.
    pub what: &'static str,
    pub ty: String,
    /// Its linkage, its storage or its value. May be empty.
    pub detail: String,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct RecordLayout {
    pub spelling: String,
    pub span: Span,
    pub size: u64,
    pub align: u32,
    pub fields: Vec<FieldLayout>,
}

#[derive(Clone, Debug)]
pub struct FieldLayout {
    pub name: String,
    pub ty: String,
    pub bit_offset: u64,
    pub bit_size: u64,
    pub is_bit_field: bool,
    pub span: Span,
}

impl Sema {
    /// Keeps each scope as it ends, for `scope_tree`.
    pub fn record_scopes(&mut self) {
        self.scopes.is_recording = true;
    }

    pub fn scope_tree(&self, spellings: &Spellings) -> ScopeTree {
        let file = ScopeNode::of_current(&self.scopes, &self.unit, spellings, self.scopes.children().to_vec());
        let types = &self.unit.types;
        let written = types.records().iter().filter(|record| record.is_complete && record.span != Span::NONE);
        ScopeTree { file, records: written.map(|record| RecordLayout::new(record, types, spellings)).collect() }
    }
}

impl ScopeTree {
    /// Keeps only what is declared at the places that `keep` accepts, such as those outside system headers.
    pub fn retain(&mut self, keep: impl Fn(Span) -> bool) {
        self.file.entries.retain(|entry| keep(entry.span));
        self.file.children.retain(|scope| keep(scope.span));
        self.records.retain(|record| keep(record.span));
    }
}

impl ScopeNode {
    pub(super) fn of_current(scopes: &Scopes, unit: &Unit, spellings: &Spellings, children: Vec<ScopeNode>) -> Self {
        let written = scopes.bindings_here().filter(|binding| binding.span != Span::NONE);
        let entries = written.filter_map(|binding| Entry::new(&binding, unit, spellings)).collect();
        ScopeNode { kind: scopes.kind(), name: String::new(), span: Span::NONE, entries, children }
    }

    /// Such as `file scope` or `function scope 'main'`.
    pub fn title(&self) -> String {
        match self.kind {
            ScopeKind::File => "file scope".to_owned(),
            ScopeKind::Function => format!("function scope '{}'", self.name),
            ScopeKind::Block => "block scope".to_owned(),
            ScopeKind::Prototype => "prototype scope".to_owned(),
        }
    }

    fn write(&self, out: &mut fmt::Formatter<'_>, indent: usize) -> fmt::Result {
        writeln!(out, "{:indent$}{}", "", self.title())?;
        for Entry { name, what, ty, detail, .. } in &self.entries {
            let separator = if detail.is_empty() { "" } else { ", " };
            writeln!(out, "{:indent$}  {what} {name}: '{ty}'{separator}{detail}", "")?;
        }
        self.children.iter().try_for_each(|child| child.write(out, indent + 2))
    }
}

impl Entry {
    fn new(binding: &Binding, unit: &Unit, spellings: &Spellings) -> Option<Entry> {
        let types = &unit.types;
        let (what, ty, detail) = match binding.entity {
            Entity::Global(id, ty) => {
                (if unit[id].is(Flags::FUNCTION) { "function" } else { "variable" }, ty, storage(unit, id))
            }
            Entity::Local(id) if unit[id].is(Flags::PARAMETER) => ("parameter", unit[id].ty, String::new()),
            Entity::Local(id) => ("variable", unit[id].ty, String::new()),
            Entity::Typedef(ty) => ("typedef", types.typedef(ty).map_or(ty, |id| types[id].ty), String::new()),
            Entity::Enumerator(id) => ("enumerator", types[id].ty, format!("value {}", types[id].value)),
            Entity::Tag(ty) => ("tag", ty, if types.is_incomplete(ty) { "incomplete" } else { "" }.to_owned()),
            Entity::Label(_) | Entity::Invalid => return None,
        };
        let name = spellings.text(binding.name).into_owned();
        Some(Entry { name, what, ty: types.display(ty, spellings), detail, span: binding.span })
    }
}

fn storage(unit: &Unit, id: GlobalId) -> String {
    let linkage = match unit[id].linkage {
        Linkage::External => "external linkage",
        Linkage::Internal => "internal linkage",
        Linkage::None => "static storage",
    };
    format!("{linkage}{}", if unit[id].is(Flags::THREAD_LOCAL) { ", thread-local" } else { "" })
}

impl RecordLayout {
    fn new(record: &Record, types: &Types, spellings: &Spellings) -> Self {
        let bits = |ty: Type| types.size_of(ty).unwrap_or(0).saturating_mul(8);
        let layout = |field: &Field| FieldLayout {
            name: if field.name == Symbol::EMPTY { "(unnamed)".to_owned() } else { spellings.text(field.name).into() },
            ty: types.display(field.ty, spellings),
            bit_offset: field.bit_offset,
            bit_size: field.bit_width.map_or_else(|| bits(field.ty), u64::from),
            is_bit_field: field.bit_width.is_some(),
            span: field.span,
        };
        let fields = record.field_ids().map(|id| layout(&types[id])).collect();
        let spelling = types.display(record.ty, spellings);
        RecordLayout { spelling, span: record.span, size: record.size, align: record.align, fields }
    }
}

impl fmt::Display for RecordLayout {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "layout of '{}': size {}, alignment {}", self.spelling, self.size, self.align)?;
        for FieldLayout { name, ty, bit_offset, bit_size, is_bit_field, .. } in &self.fields {
            match is_bit_field {
                true => writeln!(out, "  {:>4}.{} {name}: '{ty}', width {bit_size}", bit_offset / 8, bit_offset % 8)?,
                false => writeln!(out, "  {:>4}   {name}: '{ty}', size {}", bit_offset / 8, bit_size / 8)?,
            }
        }
        Ok(())
    }
}

impl fmt::Display for ScopeTree {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.file.write(out, 0)?;
        self.records.iter().try_for_each(|record| write!(out, "{record}"))
    }
}
