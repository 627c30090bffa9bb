//! Describes a compilation unit: each function as its code is finished, and then the variables and types.

use super::entries::{Attribute, Entries, Value, type_attribute};
use super::lines::{LINE_TABLE, Lines};
use super::locator::Locator;
use super::ranges::{Ranges, Run};
use super::scopes::Scopes;
use super::sections::{Section, Target};
use super::{Function, Unit};
use crate::ir::GlobalId;
use crate::ir::debug::{PRODUCER, StaticVariable};
use crate::source::{Span, Symbol};
use crate::x86_64::functions::own_definitions;
use gimli::constants::*;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

pub struct Writer<'a> {
    pub(super) unit: &'a Unit<'a>,
    pub(super) entries: Entries,
    pub(super) ranges: Ranges,
    /// Unless `as` builds the table, which it does if there is code for it to describe.
    lines: Option<Lines<'a>>,
    locator: Locator<'a>,
    /// The code of each function, and the relocation of the field that is to point to the list of them.
    code: Vec<Run>,
    code_field: Option<usize>,
    /// The variables with static storage that have yet to be described, by the function that declares them.
    pub(super) variables: BTreeMap<Option<GlobalId>, Vec<&'a StaticVariable>>,
    /// The entries of the nameless locals, which hold the lengths of arrays, by function and position.
    pub(super) lengths: FxHashMap<(GlobalId, usize), usize>,
    pub(super) scopes: Scopes,
}

impl<'a> Writer<'a> {
    pub fn new(unit: &'a Unit<'a>) -> Self {
        let has_code = own_definitions(unit.module).next().is_some();
        let mut writer = Writer {
            unit,
            entries: Entries::new(unit.version),
            ranges: Ranges::new(unit.version),
            lines: (!unit.is_for_assembler || !has_code).then(|| Lines::new(unit)),
            locator: Locator::new(unit),
            code: Vec::new(),
            code_field: None,
            variables: BTreeMap::new(),
            lengths: FxHashMap::default(),
            scopes: Scopes::default(),
        };
        for variable in unit.info.emitted_variables(unit.module) {
            writer.variables.entry(variable.function).or_default().push(variable);
        }
        writer.open_unit(has_code);
        writer
    }

    fn open_unit(&mut self, has_code: bool) {
        let unit = self.unit;
        let attributes = [
            (DW_AT_producer, Value::Text(PRODUCER.as_bytes())),
            (DW_AT_language, Value::Unsigned(DW_LANG_C11.0.into())),
            (DW_AT_name, Value::Text(&unit.files[0])),
            (DW_AT_comp_dir, Value::Text(&unit.directory)),
            (DW_AT_stmt_list, Value::Reference((Target::Section(LINE_TABLE), 0))),
            // Range lists are relative to the unit's low address.
            (DW_AT_low_pc, if has_code { Value::NullAddress } else { Value::Absent }),
            (DW_AT_ranges, if has_code { Value::Reference(self.ranges.next_list()) } else { Value::Absent }),
        ];
        self.entries.open(DW_TAG_compile_unit, !unit.info.types.is_empty(), &attributes);
        self.code_field = has_code.then(|| self.entries.section.relocations.len() - 1);
    }

    pub fn function(&mut self, function: &Function) {
        let code = function.run(0..function.marks.len());
        self.code.extend(code);
        self.lines.iter_mut().for_each(|lines| lines.sequence(function));
        if let (Some(subprogram), Some(code)) = (function.subprogram, code) {
            self.subprogram(function, subprogram, code);
        }
    }

    pub fn finish(mut self) -> Vec<Section> {
        std::mem::take(&mut self.variables).values().flatten().for_each(|variable| self.static_variable(variable));
        let types = self.describe_types();
        self.entries.close(!types.is_empty());
        if let Some(field) = self.code_field {
            self.entries.section.relocations[field].addend = self.ranges.list(&self.code).1;
        }
        let lines = self.lines.map_or(Section::new(LINE_TABLE), Lines::finish);
        self.entries.finish(&types).into_iter().chain(self.ranges.finish()).chain([lines]).collect()
    }

    pub(super) fn static_variable(&mut self, variable: &StaticVariable) {
        let (global, [name, file, line]) = (variable.global, self.declaration(variable.name, variable.span));
        let is_per_thread = self.unit.module[global].as_variable().is_some_and(|stored| stored.thread_local.is_some());
        let location = Value::Static(if is_per_thread { Target::ThreadOffset(global) } else { Target::Global(global) });
        let attributes =
            [name, file, line, type_attribute(variable.ty), self.external(global), (DW_AT_location, location)];
        self.entries.leaf(DW_TAG_variable, &attributes);
    }

    pub(super) fn name(&self, name: Symbol) -> Attribute<'a> {
        (
            DW_AT_name,
            if name == Symbol::EMPTY { Value::Absent } else { Value::Text(self.unit.module.spellings.bytes(name)) },
        )
    }

    pub(super) fn declaration(&mut self, name: Symbol, span: Span) -> [Attribute<'a>; 3] {
        let [file, line] = match self.locator.row(span) {
            Some(row) => [row.file, row.line].map(|number| Value::Unsigned(number.into())),
            None => [Value::Absent; 2],
        };
        [self.name(name), (DW_AT_decl_file, file), (DW_AT_decl_line, line)]
    }

    pub(super) fn external(&self, global: GlobalId) -> Attribute<'a> {
        (DW_AT_external, Value::flag(!self.unit.module[global].is_local()))
    }
}
