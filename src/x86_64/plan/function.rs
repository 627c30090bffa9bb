//! The function being compiled, and the questions that every stage asks about its values.

use super::{Arguments, GlobalFacts};
use crate::ir::*;
use crate::x86_64::machine::Reg;

/// A function definition, with the module that it reads.
#[derive(Clone, Copy)]
pub struct Function<'a> {
    pub module: &'a Module,
    /// By global.
    pub globals: &'a [GlobalFacts],
    pub id: GlobalId,
    pub signature: &'a Signature,
    pub body: &'a Body,
}

impl<'a> Function<'a> {
    /// How many values need a location: the instructions, and then the parameters.
    pub fn value_count(&self) -> usize {
        self.body.insts.len() + self.body.parameters.len()
    }

    /// A value's place in tables, unless it is a constant.
    #[inline]
    pub fn index(&self, value: Value) -> Option<usize> {
        match (value.as_inst(), value.as_parameter()) {
            (Some(inst), _) => Some(inst.index()),
            (_, number) => Some(self.body.insts.len() + number? as usize),
        }
    }

    #[inline]
    pub fn type_at(&self, index: usize) -> Ty {
        match self.body.insts.get(index) {
            Some(inst) => inst.ty,
            None => self.body.parameters[index - self.body.insts.len()].0,
        }
    }

    pub fn value_at(&self, index: usize) -> Value {
        match index.checked_sub(self.body.insts.len()) {
            Some(number) => Value::parameter(number as u32),
            None => InstId::new(index).into(),
        }
    }

    /// Nothing is known of a value that is not a global.
    #[inline]
    pub fn facts(&self, value: Value) -> GlobalFacts {
        value.as_global().map_or_else(GlobalFacts::default, |global| self.globals[global.index()])
    }

    #[inline]
    pub fn intrinsic(&self, callee: Value) -> Option<Intrinsic> {
        self.facts(callee).intrinsic
    }

    /// The base and offset of a `getelementptr` that adds a small constant.
    #[inline]
    pub fn displaced_pointer(&self, inst: InstId) -> Option<(Value, i32)> {
        let Op::Gep { source, base, index, inside, .. } = self.body[inst].op else { return None };
        match self.body.gep_step(&self.module.types, source, index, inside) {
            GepStep::Offset(offset) if offset.unsigned_abs() < 1 << 24 => Some((base, offset as i32)),
            _ => None,
        }
    }

    /// The parameter that points to where the result goes. The psABI (3.2.3) wants it returned in `%rax`.
    pub fn result_pointer(&self) -> Option<Value> {
        let first = self.signature.parameters.first()?;
        matches!(first.passing, Passing::StructReturn(_)).then(|| Value::parameter(0))
    }

    /// Where each parameter arrives, if that is one register.
    pub fn parameter_registers(&self) -> impl Iterator<Item = Option<Reg>> + use<'a> {
        Arguments::registers(&self.module.types, &self.signature.parameters)
    }
}
