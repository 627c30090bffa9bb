//! A long array at file scope is checked, inspected for warnings and folded a piece at a time. Only its value is
//! kept, so the typed trees of its elements share one small arena and never leave the cache.

use std::sync::Arc;

use crate::ast::{self, Arena};
use crate::sema::checker::{Checked, Checker, Reported};
use crate::sema::constant::{Aggregate, Value};
use crate::sema::tree::{Definition, Initializer, Run};
use crate::sema::{GlobalId, Warnings};
use crate::types::{Length, Type};

/// How many elements are taken at once.
const PIECE: usize = 128;

impl<'a> Checker<'_, 'a> {
    /// Whether `list` is worth taking in pieces, and each of its elements is one whole element of `ty`.
    pub fn is_long_array(&self, ty: Type, list: &ast::InitializerList) -> bool {
        let (types, count) = (self.types(), list.count());
        count > 2 * PIECE
            && types.is_array(ty)
            && !types.is_variably_modified(ty)
            && count as u64 <= self.part_count(ty)
            && (list.leading_numbers.is_empty() || types.is_scalar(self.part_type(ty, 0)))
            && self.is_in_order(ty, list)
    }

    /// Gives the array `id` its value, and its length if that was left out.
    pub fn initialize_long_array(&mut self, id: GlobalId, list: &ast::InitializerList<'a>) -> Checked<()> {
        let declared = self.unit[id].ty;
        let aggregate = match self.table_of_numbers(declared, list) {
            Some(bytes) => Ok(Aggregate::Bytes(bytes.to_vec())),
            None => self.fold_in_pieces(id, list).map(Aggregate::Elements),
        };
        if self.types().is_incomplete(declared) {
            let (element, length) = (self.part_type(declared, 0), Length::Fixed(list.count() as u64));
            self.unit[id].ty = self.array_type(element, length, list.span).unwrap_or(Type::ERROR);
        }
        self.unit[id].value = Some(Box::new(Value::aggregate(aggregate?)));
        Ok(())
    }

    /// Every piece is checked, even after one that is wrong.
    fn fold_in_pieces(&mut self, id: GlobalId, list: &ast::InitializerList<'a>) -> Checked<Vec<Run<Value>>> {
        let (mut arena, mut warnings) = (Arena::default(), Warnings::new(self.diagnostics.filter()));
        let (mut elements, count) = (list.all_elements(self.spellings), list.count());
        let mut values = Ok(Vec::with_capacity(count));
        for start in (0..count).step_by(PIECE) {
            arena.reset();
            let next = |_| elements.next().expect("they have been counted");
            let elements = arena.alloc_slice_fill_with(PIECE.min(count - start), next);
            let piece = arena.alloc(ast::InitializerList { leading_numbers: &[], elements, span: list.span });
            let mut checker = self.with_arena(&arena);
            let initializer = checker.in_order(checker.unit[id].ty, piece);
            values = values.and_then(|values| checker.fold_piece(id, initializer?, &mut warnings, values));
        }
        values
    }

    /// Adds the elements of `piece` to `values`.
    fn fold_piece(
        &mut self,
        id: GlobalId,
        piece: Initializer<'a>,
        warnings: &mut Warnings,
        mut values: Vec<Run<Value>>,
    ) -> Checked<Vec<Run<Value>>> {
        let Value::Aggregate(folded) = *self.constant_initializer(self.unit[id].ty, &piece, self.unit[id].span)? else {
            return Err(Reported);
        };
        let Some(Aggregate::Elements(runs)) = Arc::into_inner(folded) else { return Err(Reported) };
        let first = values.len() as u64;
        values.extend(runs.into_iter().map(|run| Run { start: first + run.start, ..run }));
        let definition = Definition::Object { id, initializer: Some(piece) };
        warnings.check(&definition, self.unit, self.spellings, self.diagnostics);
        Ok(values)
    }
}
