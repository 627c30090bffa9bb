//! `-g`: what a debugger is told about the program.
//!
//! While a function is lowered, its scopes and variables are only outlined, in the front end's types. The
//! description is made when the function is emitted: by then every structure is as complete as it will be, and a
//! type that only dropped code uses costs nothing.

mod types;

pub use types::Cache;

use super::prelude::*;
use crate::ir::debug::{DebugLength, DebugScope, DebugScopeId, LocalVariable, StaticVariable, Subprogram};
use crate::types::VlaId;

/// What a function's description needs of its trees, which do not outlive it.
pub struct Outline {
    ty: Type,
    scopes: Vec<DebugScope>,
    innermost: DebugScopeId,
    variables: Vec<Variable>,
    /// The lengths of variable length arrays, each with the position of the nameless variable that holds it.
    lengths: Vec<(VlaId, usize)>,
    /// Types that the code names although no variable has them, such as that of a cast.
    mentioned: Vec<Type>,
    prologue_end: InstId,
    /// An optimiser moves variables out of their slots and code out of its scopes, so then neither is described.
    has_variables: bool,
}

struct Variable {
    name: Symbol,
    span: Span,
    ty: Type,
    scope: DebugScopeId,
    parameter: Option<u32>,
    address: Value,
    indirect: bool,
}

impl Context<'_> {
    /// The start of a function's outline, if there is to be debug information.
    pub fn begin_outline(&self, definition: &FunctionDefinition) -> Option<Box<Outline>> {
        let has_variables = !self.program.module.debug.as_ref()?.optimized;
        let whole = DebugScopeId(0);
        Some(Box::new(Outline {
            ty: definition.ty,
            scopes: vec![DebugScope { parent: whole, span: definition.body.span, insts: 0..0 }],
            innermost: whole,
            variables: Vec::new(),
            lengths: Vec::new(),
            mentioned: Vec::new(),
            prologue_end: InstId(0),
            has_variables,
        }))
    }

    pub fn describe_function(&mut self, id: sema::GlobalId, outline: Outline) -> Box<Subprogram> {
        let Outline { ty, scopes, variables, lengths, mentioned, prologue_end, .. } = outline;
        let function = self.global(id);
        let lengths = lengths.into_iter().map(|(length, position)| (length, DebugLength::Variable(function, position)));
        self.program.debug_types.lengths.extend(lengths.rev());
        mentioned.into_iter().for_each(|ty| self.retain_debug_type(ty));
        let describe = |Variable { name, span, ty, scope, parameter, address, indirect }| LocalVariable {
            name,
            span,
            ty: self.debug_type(ty),
            scope,
            parameter,
            address,
            indirect,
        };
        let locals = variables.into_iter().map(describe).collect();
        let sema::Global { name, span, .. } = self.unit[id];
        Box::new(Subprogram { name, span, ty: self.debug_type(ty), scopes, locals, prologue_end })
    }

    pub fn describe_static_variable(&mut self, global: GlobalId, id: sema::GlobalId) {
        let sema::Global { name, span, ty, owner, .. } = self.unit[id];
        if self.program.module.debug.is_some() && name != Symbol::EMPTY {
            let (ty, function) = (self.debug_type(ty), owner.map(|owner| self.global(owner)));
            self.debug_info().variables.push(StaticVariable { name, span, ty, global, function });
        }
    }

    fn debug_info(&mut self) -> &mut ir::debug::DebugInfo {
        self.program.module.debug.as_mut().expect("only with -g is anything described")
    }
}

impl FunctionLowerer<'_> {
    fn outline_with_variables(&mut self) -> Option<&mut Outline> {
        self.outline.as_deref_mut().filter(|outline| outline.has_variables)
    }

    #[inline]
    pub fn open_debug_scope(&mut self, span: Span) {
        let next = self.ir.next_inst().0;
        if let Some(outline) = self.outline_with_variables() {
            outline.scopes.push(DebugScope { parent: outline.innermost, span, insts: next..next });
            outline.innermost = DebugScopeId::new(outline.scopes.len() - 1);
        }
    }

    #[inline]
    pub fn close_debug_scope(&mut self) {
        let next = self.ir.next_inst().0;
        if let Some(outline) = self.outline_with_variables() {
            let closed = outline.innermost;
            outline.scopes[closed.index()].insts.end = next;
            outline.innermost = outline.scopes[closed.index()].parent;
            // Most blocks declare nothing, and then a debugger has no use for them.
            if outline.variables.last().is_none_or(|latest| latest.scope < closed) {
                outline.scopes.truncate(closed.index());
            }
        }
    }

    /// Notes where a variable lives: at `address`, or if `indirect` where the pointer that is kept there points.
    /// `parameter` is a parameter's position, from one.
    #[inline]
    pub fn outline_variable(&mut self, id: LocalId, parameter: Option<u32>, address: Value, indirect: bool) {
        let sema::Local { name, span, ty, .. } = self.unit[id];
        if let Some(outline) = self.outline_with_variables() {
            outline.variables.push(Variable { name, span, ty, scope: outline.innermost, parameter, address, indirect });
        }
    }

    /// Notes the slot that holds a length of the array about to be declared.
    pub fn outline_length(&mut self, length: VlaId, address: Value) {
        let (name, span, ty) = (Symbol::EMPTY, self.ir.span, Type::SIZE);
        if let Some(outline) = self.outline_with_variables() {
            outline.lengths.push((length, outline.variables.len()));
            let scope = outline.innermost;
            outline.variables.push(Variable { name, span, ty, scope, parameter: None, address, indirect: false });
        }
    }

    #[inline]
    pub fn outline_type(&mut self, ty: Type) {
        if let Some(outline) = self.outline_with_variables() {
            outline.mentioned.push(ty);
        }
    }

    pub fn end_prologue(&mut self) {
        if let Some(outline) = &mut self.outline {
            outline.prologue_end = self.ir.next_inst();
        }
    }
}
