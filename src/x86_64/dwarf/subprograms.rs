//! The entries that describe a function: its parameters and locals, in the blocks that declare them.

use super::entries::{Value, type_attribute};
use super::ranges::Run;
use super::scopes::{OUTERMOST, Scopes};
use super::{Function, Writer};
use crate::ir::debug::{DebugScopeId, DebugType, Subprogram};
use crate::source::Symbol;
use gimli::constants::*;

impl Writer<'_> {
    pub(super) fn subprogram(&mut self, function: &Function, subprogram: &Subprogram, code: Run) {
        let DebugType::Function { result, variadic, prototyped, .. } = self.unit.info.types[subprogram.ty.index()]
        else {
            return;
        };
        let mut scopes = std::mem::take(&mut self.scopes);
        scopes.survey(function, subprogram);
        let statics = self.variables.remove(&Some(function.global)).unwrap_or_default();
        let has_children = variadic || !scopes.locals.items().is_empty() || !statics.is_empty();

        let ([name, file, line], [low, high]) =
            (self.declaration(subprogram.name, subprogram.span), self.ranges.attributes(&[code]));
        let (prototyped, external) = ((DW_AT_prototyped, Value::flag(prototyped)), self.external(function.global));
        let attributes = [name, file, line, type_attribute(result), prototyped, external, low, high];
        self.entries.open(DW_TAG_subprogram, has_children, &attributes);
        scopes.locals[OUTERMOST.index()].iter().for_each(|&index| self.local(function, subprogram, index));
        if variadic {
            self.entries.leaf(DW_TAG_unspecified_parameters, &[]);
        }
        statics.iter().for_each(|variable| self.static_variable(variable));
        self.lexical_blocks(function, subprogram, &scopes);
        self.scopes = scopes;
        self.entries.close(has_children);
    }

    fn lexical_blocks(&mut self, function: &Function, subprogram: &Subprogram, scopes: &Scopes) {
        let Scopes { locals, runs, .. } = scopes;
        // The scopes around the current one, each with whether it has an entry. One that declares nothing has none.
        let mut around: Vec<(DebugScopeId, bool)> = Vec::new();
        for (index, scope) in subprogram.scopes.iter().enumerate().skip(1) {
            while let Some((_, has_entry)) = around.pop_if(|(open, _)| *open != scope.parent) {
                self.entries.close(has_entry);
            }
            around.push((DebugScopeId::new(index), !locals[index].is_empty()));
            if !locals[index].is_empty() {
                self.entries.open(DW_TAG_lexical_block, true, &self.ranges.attributes(&runs[index]));
                locals[index].iter().for_each(|&local| self.local(function, subprogram, local));
            }
        }
        around.iter().for_each(|&(_, has_entry)| self.entries.close(has_entry));
    }

    fn local(&mut self, function: &Function, subprogram: &Subprogram, index: usize) {
        let local = &subprogram.locals[index];
        if local.name == Symbol::EMPTY {
            self.lengths.insert((function.global, index), self.entries.offset());
        }
        let location = function.slots.get(index).copied().flatten().map_or(Value::Absent, |slot| Value::Frame {
            register: slot.register,
            offset: slot.offset,
            loads: u8::from(slot.holds_address) + u8::from(local.indirect),
        });
        let tag = if local.parameter.is_some() { DW_TAG_formal_parameter } else { DW_TAG_variable };
        let [name, file, line] = self.declaration(local.name, local.span);
        self.entries.leaf(tag, &[name, file, line, type_attribute(local.ty), (DW_AT_location, location)]);
    }
}
