//! The name spaces of members (C11 6.2.3): each structure or union has its own.
//!
//! Code works on a few records at a time, so each name remembers the record that it was last found in. Only the
//! names that several records have are hashed.

use rustc_hash::FxHashMap;

use super::symbol_table::SymbolTable;
use crate::source::Symbol;
use crate::types::{FieldId, RecordId, Types};

/// For each name in a record, the member that has it or the anonymous member that contains it.
#[derive(Debug, Default)]
pub(super) struct Members {
    /// One more than the id of the member that was last added or found under each name.
    latest: SymbolTable<u32>,
    shared: FxHashMap<(RecordId, Symbol), FieldId>,
}

impl Members {
    #[inline]
    fn latest(&self, name: Symbol) -> Option<FieldId> {
        self.latest.get(name).checked_sub(1).map(FieldId)
    }

    /// The names of one record are added together. If it has this one already, gives that member instead.
    pub fn add(&mut self, types: &Types, name: Symbol, field: FieldId) -> Result<(), FieldId> {
        match self.latest(name) {
            Some(other) if types[other].record == types[field].record => return Err(other),
            Some(other) => self.shared.extend([other, field].map(|id| ((types[id].record, name), id))),
            None => {}
        }
        self.latest.replace(name, field.0 + 1);
        Ok(())
    }

    #[inline]
    pub fn find(&mut self, types: &Types, record: RecordId, name: Symbol) -> Option<FieldId> {
        self.latest(name).filter(|&field| types[field].record == record).or_else(|| self.find_shared(record, name))
    }

    #[inline(never)]
    fn find_shared(&mut self, record: RecordId, name: Symbol) -> Option<FieldId> {
        self.shared.get(&(record, name)).copied().inspect(|field| _ = self.latest.replace(name, field.0 + 1))
    }
}
