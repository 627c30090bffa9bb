//! The tree of debugging information entries, and the line table.

use super::sections::{self, Section, Target};
use super::{Function, Slot, Unit, dwarf_string};
use crate::ir::debug::{DebugScopeId, DebugType, LocalVariable, PRODUCER, StaticVariable, Subprogram, TypeOrVoid};
use crate::ir::{GlobalId, Linkage};
use crate::source::{Span, Symbol};
use gimli::write::{
    self, Address, AttributeValue, DwarfUnit, Expression, FileId, LineProgram, LineString, Range, RangeList,
    UnitEntryId,
};
use gimli::{DwAt, DwTag, Encoding, Format, LineEncoding, Register};
use rustc_hash::FxHashMap;

pub(super) struct Builder<'a> {
    pub unit: &'a Unit<'a>,
    pub dwarf: DwarfUnit,
    /// By debug type.
    pub types: Vec<UnitEntryId>,
    /// The dimensions of arrays whose length is kept in each local of each function.
    pub variable_dimensions: FxHashMap<(GlobalId, usize), Vec<UnitEntryId>>,
    /// By file number, less one.
    files: Vec<FileId>,
    targets: Vec<Target>,
}

impl Unit<'_> {
    /// The sections that describe the module and these functions. `as_text` says that they are for the assembler.
    pub fn finish(&self, functions: &[Function], as_text: bool) -> write::Result<Vec<Section>> {
        // Before DWARF 5, files are numbered from 1, as `.file` directives number them.
        let mut builder = Builder::new(self, if as_text { 4 } else { self.info.dwarf_version });
        builder.describe_types();
        let subprograms: FxHashMap<GlobalId, UnitEntryId> =
            functions.iter().filter_map(|function| Some((function.global, builder.function(function)?))).collect();
        for variable in self.info.emitted_variables(self.module) {
            builder.static_variable(variable, variable.function.and_then(|function| subprograms.get(&function)));
        }
        builder.compile_unit(functions);
        if !as_text {
            functions.iter().for_each(|function| builder.lines(function));
        }
        let mut sections = sections::encode(&mut builder.dwarf, &builder.targets)?;
        for section in sections.iter_mut().filter(|section| as_text && section.name == ".debug_line") {
            // `as` only builds the table if there is code for it to describe.
            if !functions.is_empty() {
                section.bytes.clear();
            }
        }
        Ok(sections)
    }
}

impl<'a> Builder<'a> {
    fn new(unit: &'a Unit<'a>, version: u16) -> Self {
        let encoding = Encoding { address_size: 8, format: Format::Dwarf32, version };
        let mut dwarf = DwarfUnit::new(encoding);
        let directory = LineString::String(dwarf_string(unit.info.directory.clone()));
        let main_file = LineString::String(unit.files[0].clone());
        let mut lines = LineProgram::new(encoding, LineEncoding::default(), directory, None, main_file, None);
        let directory = lines.default_directory();
        let files = unit.files.iter().map(|name| lines.add_file(LineString::String(name.clone()), directory, None));
        let files = files.collect();
        dwarf.unit.line_program = lines;
        Builder {
            unit,
            dwarf,
            types: Vec::new(),
            variable_dimensions: FxHashMap::default(),
            files,
            targets: Vec::new(),
        }
    }

    pub fn add(&mut self, parent: UnitEntryId, tag: DwTag) -> UnitEntryId {
        self.dwarf.unit.add(parent, tag)
    }

    pub fn set(&mut self, entry: UnitEntryId, attribute: DwAt, value: AttributeValue) {
        self.dwarf.unit.get_mut(entry).set(attribute, value);
    }

    pub fn set_flag(&mut self, entry: UnitEntryId, attribute: DwAt, holds: bool) {
        if holds {
            self.set(entry, attribute, AttributeValue::FlagPresent);
        }
    }

    pub fn set_type(&mut self, entry: UnitEntryId, ty: TypeOrVoid) {
        if let Some(ty) = ty {
            self.set(entry, gimli::DW_AT_type, AttributeValue::UnitRef(self.types[ty.index()]));
        }
    }

    /// Names are short, and in place they need no relocation.
    pub fn set_name(&mut self, entry: UnitEntryId, name: Symbol) {
        if name != Symbol::EMPTY {
            self.set(entry, gimli::DW_AT_name, AttributeValue::String(self.unit.module.spellings.bytes(name).to_vec()));
        }
    }

    pub fn set_declaration(&mut self, entry: UnitEntryId, name: Symbol, span: Span) {
        self.set_name(entry, name);
        if let Some(place) = self.unit.sources.locate(span) {
            let file = self.files[self.unit.file_number(place.path) as usize - 1];
            self.set(entry, gimli::DW_AT_decl_file, AttributeValue::FileIndex(Some(file)));
            self.set(entry, gimli::DW_AT_decl_line, AttributeValue::Udata(place.line.into()));
        }
    }

    fn set_external(&mut self, entry: UnitEntryId, global: GlobalId) {
        let is_local = matches!(self.unit.module[global].linkage, Linkage::Internal | Linkage::Private);
        self.set_flag(entry, gimli::DW_AT_external, !is_local);
    }

    fn address(&mut self, target: Target, addend: i64) -> Address {
        self.targets.push(target);
        Address::Symbol { symbol: self.targets.len() - 1, addend }
    }

    fn mark_address(&mut self, function: &Function, mark: usize) -> Address {
        match function.offsets.get(mark) {
            Some(&offset) => self.address(Target::Mark(function.global, 0), offset.into()),
            None => self.address(Target::Mark(function.global, mark as u32), 0),
        }
    }

    /// The code between two marks of a function, unless it is known to be empty.
    fn range(&mut self, function: &Function, marks: &std::ops::Range<usize>) -> Option<Range> {
        let is_empty = !function.offsets.is_empty() && function.offsets[marks.start] == function.offsets[marks.end];
        let (begin, end) = (self.mark_address(function, marks.start), self.mark_address(function, marks.end));
        (!is_empty).then_some(Range::StartEnd { begin, end })
    }

    fn set_ranges(&mut self, entry: UnitEntryId, ranges: Vec<Range>) {
        if let [Range::StartEnd { begin, end }] = ranges[..] {
            self.set(entry, gimli::DW_AT_low_pc, AttributeValue::Address(begin));
            self.set(entry, gimli::DW_AT_high_pc, AttributeValue::Address(end));
        } else if !ranges.is_empty() {
            let list = self.dwarf.unit.ranges.add(RangeList(ranges));
            self.set(entry, gimli::DW_AT_ranges, AttributeValue::RangeListRef(list));
        }
    }

    fn compile_unit(&mut self, functions: &[Function]) {
        let (root, info) = (self.dwarf.unit.root(), self.unit.info);
        self.set(root, gimli::DW_AT_producer, AttributeValue::String(PRODUCER.into()));
        self.set(root, gimli::DW_AT_language, AttributeValue::Language(gimli::DW_LANG_C11));
        self.set(root, gimli::DW_AT_name, AttributeValue::String(self.unit.files[0].clone()));
        self.set(root, gimli::DW_AT_comp_dir, AttributeValue::String(dwarf_string(info.directory.clone())));
        let ranges: Vec<Range> =
            functions.iter().filter_map(|function| self.range(function, &(0..function.marks.len()))).collect();
        if !ranges.is_empty() {
            // Range lists are relative to the unit's low address, so that is zero.
            self.set(root, gimli::DW_AT_low_pc, AttributeValue::Address(Address::Constant(0)));
            let list = self.dwarf.unit.ranges.add(RangeList(ranges));
            self.set(root, gimli::DW_AT_ranges, AttributeValue::RangeListRef(list));
        }
    }

    fn static_variable(&mut self, variable: &StaticVariable, function: Option<&UnitEntryId>) {
        let entry = self.add(function.copied().unwrap_or(self.dwarf.unit.root()), gimli::DW_TAG_variable);
        self.set_declaration(entry, variable.name, variable.span);
        self.set_type(entry, Some(variable.ty));
        self.set_external(entry, variable.global);
        let mut location = Expression::new();
        if self.unit.module[variable.global].as_variable().is_some_and(|stored| stored.thread_local.is_some()) {
            location.op_addr(self.address(Target::ThreadOffset(variable.global), 0));
            location.op(gimli::DW_OP_GNU_push_tls_address);
        } else {
            location.op_addr(self.address(Target::Global(variable.global), 0));
        }
        self.set(entry, gimli::DW_AT_location, AttributeValue::Exprloc(location));
    }

    fn function(&mut self, function: &Function) -> Option<UnitEntryId> {
        let subprogram = function.subprogram?;
        let DebugType::Function { result, variadic, prototyped, .. } = self.unit.info.types[subprogram.ty.index()]
        else {
            return None;
        };
        let entry = self.add(self.dwarf.unit.root(), gimli::DW_TAG_subprogram);
        self.set_declaration(entry, subprogram.name, subprogram.span);
        self.set_type(entry, result);
        self.set_flag(entry, gimli::DW_AT_prototyped, prototyped);
        self.set_external(entry, function.global);
        let code = self.range(function, &(0..function.marks.len()));
        self.set_ranges(entry, code.into_iter().collect());
        let scopes = self.lexical_blocks(entry, function, subprogram);
        for (index, local) in subprogram.locals.iter().enumerate() {
            if let Some(scope) = scopes[local.scope.index()] {
                let entry = self.local(scope, local, function.slots.get(index).copied().flatten());
                for dimension in self.variable_dimensions.remove(&(function.global, index)).unwrap_or_default() {
                    self.set(dimension, gimli::DW_AT_count, AttributeValue::UnitRef(entry));
                }
            }
        }
        if variadic {
            self.add(entry, gimli::DW_TAG_unspecified_parameters);
        }
        Some(entry)
    }

    /// The entry of each scope that has any code.
    fn lexical_blocks(
        &mut self,
        entry: UnitEntryId,
        function: &Function,
        subprogram: &Subprogram,
    ) -> Vec<Option<UnitEntryId>> {
        let mut runs = vec![Vec::<std::ops::Range<usize>>::new(); subprogram.scopes.len()];
        for (mark, &(_, mut scope)) in function.marks.iter().enumerate() {
            // A scope's code includes that of the scopes inside it.
            while scope != DebugScopeId(0) {
                match runs[scope.index()].last_mut() {
                    Some(run) if run.end == mark => run.end += 1,
                    _ => runs[scope.index()].push(mark..mark + 1),
                }
                scope = subprogram.scopes[scope.index()].parent;
            }
        }
        let mut entries = vec![Some(entry)];
        for (scope, runs) in subprogram.scopes.iter().zip(runs).skip(1) {
            let ranges: Vec<Range> = runs.iter().filter_map(|run| self.range(function, run)).collect();
            let parent = entries[scope.parent.index()].filter(|_| !ranges.is_empty());
            let block = parent.map(|parent| self.add(parent, gimli::DW_TAG_lexical_block));
            if let Some(block) = block {
                self.set_ranges(block, ranges);
            }
            entries.push(block);
        }
        entries
    }

    fn local(&mut self, scope: UnitEntryId, local: &LocalVariable, slot: Option<Slot>) -> UnitEntryId {
        let tag = if local.parameter.is_some() { gimli::DW_TAG_formal_parameter } else { gimli::DW_TAG_variable };
        let entry = self.add(scope, tag);
        self.set_declaration(entry, local.name, local.span);
        self.set_type(entry, Some(local.ty));
        let Some(slot) = slot else { return entry };
        let mut location = Expression::new();
        location.op_breg(Register(slot.register), slot.offset.into());
        (0..u8::from(slot.holds_address) + u8::from(local.indirect)).for_each(|_| location.op_deref());
        self.set(entry, gimli::DW_AT_location, AttributeValue::Exprloc(location));
        entry
    }

    fn lines(&mut self, function: &Function) {
        let start = self.mark_address(function, 0);
        let program = &mut self.dwarf.unit.line_program;
        program.begin_sequence(Some(start));
        let mut prologue_end = false;
        for (&(mark, _), code) in function.marks.iter().zip(function.offsets.windows(2)) {
            prologue_end |= mark.prologue_end;
            // An instruction that was folded into the next has no code of its own.
            if code[0] < code[1] {
                let row = program.row();
                (row.address_offset, row.file) = (code[0].into(), self.files[mark.file as usize - 1]);
                (row.line, row.column) = (mark.line.into(), mark.column.into());
                row.prologue_end = std::mem::take(&mut prologue_end);
                program.generate_row();
            }
        }
        program.end_sequence(function.offsets.last().copied().unwrap_or(0).into());
    }
}
