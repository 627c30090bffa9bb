//! Function calls (C11 6.5.2.2).

use super::{Purpose, Typed};
use crate::ast;
use crate::diagnostics::registry::Semantic;
use crate::diagnostics::suggest;
use crate::sema::checker::{Checked, Checker, Reported};
use crate::sema::scope::{Entity, Namespace};
use crate::sema::tree::{Call, CastKind, Expr, ExprFlags, ExprKind};
use crate::sema::{Flags, Global, GlobalId, Linkage};
use crate::source::{Span, Symbol};
use crate::target::Standard;
use crate::types::{Signature, SignatureForm, Type};

impl<'a> Checker<'_, 'a> {
    #[inline(never)]
    pub(super) fn call(&mut self, syntax: &'a ast::Call<'a>, span: Span) -> Typed<'a> {
        let callee = match self.undeclared_callee(syntax.callee) {
            Some((name, is_bare)) => match self.call_generic_builtin(name, syntax, span) {
                Some(result) => return result,
                None => self.declare_callee(name, syntax.callee.span, is_bare),
            },
            None => self.operand(syntax.callee),
        };
        let signature = callee.and_then(|callee| self.signature_of_callee(callee));
        let arguments = self.arguments(syntax.arguments);
        let (callee, signature, arguments) = (callee?, signature?, arguments?);
        let function = Call { callee, arguments: &[] }.function();
        self.check_argument_count(&signature, function, syntax)?;
        self.convert_arguments(&signature, arguments)?;
        let ty = signature.result.unqualified();
        if !self.types().is_void(ty) {
            self.require_complete(ty, span, |ty| Semantic::IncompleteResult { ty })?;
        }
        if let Some(id) = function
            && let Some(builtin) = self.unit[id].builtin
        {
            return self.call_library_builtin(builtin, id, arguments, ty, span);
        }
        let is_pure = function.is_some_and(|id| self.unit[id].is(Flags::CONST | Flags::PURE));
        let mut flags = callee.inherited() | if is_pure { ExprFlags::RUNTIME } else { ExprFlags::EFFECT };
        if signature.noreturn {
            flags |= ExprFlags::NOTEWORTHY;
        }
        let flags = arguments.iter().fold(flags, |flags, argument| flags | argument.inherited());
        Ok(self.node(ExprKind::Call(self.arena.alloc(Call { callee, arguments })), ty, span, flags))
    }

    /// The callee's name if it is not declared, and whether it stands without parentheses.
    #[inline(always)]
    fn undeclared_callee(&self, mut callee: &ast::Expr) -> Option<(Symbol, bool)> {
        let is_bare = !matches!(callee.kind, ast::ExprKind::Parenthesized(_));
        while let ast::ExprKind::Parenthesized(inner) = callee.kind {
            callee = inner;
        }
        let ast::ExprKind::Identifier(name) = callee.kind else { return None };
        self.scopes.entity(name, Namespace::Ordinary).is_none().then_some((name, is_bare))
    }

    /// The values of the arguments. Each is checked, even after one that is wrong.
    pub(in crate::sema) fn arguments(&mut self, syntax: &'a [&'a ast::Expr<'a>]) -> Checked<&'a mut [&'a Expr<'a>]> {
        let (arena, mut status) = (self.arena, Ok(()));
        let arguments = arena.alloc_slice_fill_iter(syntax.iter().map(|argument| {
            let value = self.operand(argument);
            status = status.and(value.map(drop));
            self.recover(value, argument.span)
        }));
        status.map(|()| arguments)
    }

    #[inline(always)]
    fn signature_of_callee(&mut self, callee: &Expr) -> Checked<Signature> {
        let function = match callee.kind {
            ExprKind::Cast { kind: CastKind::FunctionToPointer, operand, .. } => Some(operand.ty),
            _ => self.types().pointee(callee.ty),
        };
        match function.and_then(|function| self.types().signature(function)) {
            Some(&signature) => Ok(signature),
            None => self.fail_at(callee.span.after(), callee, Semantic::NotCallable { ty: self.show(callee.ty) }),
        }
    }

    /// A builtin, a library function or, as C89 allows, `int name()`.
    #[inline(never)]
    fn declare_callee(&mut self, name: Symbol, span: Span, is_bare: bool) -> Typed<'a> {
        let id = match self.declare_library_function(name, span) {
            Some(id) => id,
            None if self.spellings.bytes(name).starts_with(b"__builtin_") => {
                return self.fail(span, Semantic::UnknownBuiltin { name: self.text(name) });
            }
            None if !is_bare || self.is_at_least(Standard::C23) => return self.identifier(name, span),
            None => self.declare_implicitly(name, span),
        };
        let function = self.global(id, self.unit[id].ty, span)?;
        self.rvalue(function)
    }

    #[cold]
    fn declare_implicitly(&mut self, name: Symbol, span: Span) -> GlobalId {
        let earlier = self.scopes.linked(name).filter(|&id| self.unit[id].is(Flags::FUNCTION));
        let text = self.text(name);
        if let Some(id) = earlier {
            let Global { span: declaration, flags, .. } = self.unit[id];
            if !flags.contains(Flags::IMPLICIT) {
                self.report(span, Semantic::OutOfScopeFunction { name: text }).note(declaration, "it is declared here");
            }
            return id;
        }
        if self.is_at_least(Standard::C99) {
            let is_callable = |entity| matches!(entity, Entity::Global(..) | Entity::Local(_));
            let meant = self.similar_name(name, is_callable).filter(|_| suggest::header_declaring(&text).is_none());
            let diagnostic = self.report(span, Semantic::UndeclaredFunction { name: text.clone() });
            match meant {
                Some((meant, place)) => _ = diagnostic.note(place, format!("did you mean '{meant}'?")).fix(span, meant),
                None => _ = diagnostic.suggest_header(&text),
            }
        } else {
            self.report(span, Semantic::ImplicitFunctionInC89 { name: text });
        }
        let ty = self.unit.types.function(Type::INT, &[], SignatureForm::Unspecified);
        let id =
            self.unit.add_global(Global::new(name, span, ty, Linkage::External, Flags::FUNCTION | Flags::IMPLICIT));
        self.scopes.link(name, id);
        self.scopes.bind(name, span, Entity::Global(id, ty));
        id
    }

    /// 6.5.2.2p2.
    #[inline(always)]
    fn check_argument_count(
        &mut self,
        signature: &Signature,
        function: Option<GlobalId>,
        call: &ast::Call,
    ) -> Checked<()> {
        let (expected, given) = (self.types().parameters(signature).len(), call.arguments.len());
        match signature.form {
            SignatureForm::Prototype | SignatureForm::Unspecified if given == expected => Ok(()),
            SignatureForm::Variadic if given >= expected => Ok(()),
            SignatureForm::Prototype | SignatureForm::Variadic => {
                self.wrong_argument_count(call, expected, signature.is_variadic(), function)
            }
            SignatureForm::Unspecified | SignatureForm::OldStyle => {
                self.warn_of_unchecked_call(signature, function, call);
                Ok(())
            }
        }
    }

    #[cold]
    pub(in crate::sema) fn wrong_argument_count<T>(
        &mut self,
        call: &ast::Call,
        expected: usize,
        is_minimum: bool,
        function: Option<GlobalId>,
    ) -> Checked<T> {
        let given = call.arguments.len();
        let (how, span) =
            call.arguments.get(expected).map_or(("few", call.closing_parenthesis), |extra| ("many", extra.span));
        let kind = Semantic::ArgumentCount { how, bound: if is_minimum { "at least " } else { "" }, expected, given };
        let declared = function.map(|id| &self.unit[id]).filter(|function| !function.is(Flags::IMPLICIT));
        let note = declared.map(|function| (function.span, format!("'{}' declared here", self.text(function.name))));
        self.report(span, kind).label(call.callee.span, "").notes.extend(note);
        Err(Reported)
    }

    #[cold]
    fn warn_of_unchecked_call(&mut self, signature: &Signature, function: Option<GlobalId>, call: &ast::Call) {
        let (expected, given) = (self.types().parameters(signature).len(), call.arguments.len());
        let name = function.map_or("a function".to_owned(), |id| format!("'{}'", self.text(self.unit[id].name)));
        if signature.form == SignatureForm::OldStyle && given != expected {
            let how = if given < expected { "few" } else { "many" };
            self.report(call.closing_parenthesis, Semantic::OldStyleArgumentCount { how, name: name.clone() });
        }
        if given > 0
            && signature.form == SignatureForm::Unspecified
            && !function.is_some_and(|id| self.unit[id].is(Flags::IMPLICIT))
        {
            self.report(call.callee.span.after(), Semantic::CallWithoutPrototype { name });
        }
    }

    /// 6.5.2.2p6-7.
    fn convert_arguments(&mut self, signature: &Signature, arguments: &mut [&'a Expr<'a>]) -> Checked<()> {
        let mut status = Ok(());
        for (index, argument) in arguments.iter_mut().enumerate() {
            // As in clang, an old-style definition's parameters count too, though a mismatch there is undefined.
            let parameter = self.types().parameters(signature).get(index);
            let converted = match parameter.copied() {
                Some(parameter) => self.pass(argument, parameter),
                None => self.pass_unchecked(argument),
            };
            status = status.and(converted.map(|converted| *argument = converted));
        }
        status
    }

    #[inline(always)]
    fn pass(&mut self, argument: &'a Expr<'a>, parameter: Type) -> Typed<'a> {
        let types = self.types();
        // GNU C: a transparent union takes a value of any of its members' types.
        if let Some(record) = types.record(parameter)
            && types[record].is_transparent
            && let Some(member) = types.fields(record).iter().find(|member| self.assigns_cleanly(argument, member.ty))
        {
            let value = self.assign(argument, member.ty, Purpose::Passing)?;
            return Ok(self.implicit(CastKind::ToUnion, value, parameter.unqualified()));
        }
        self.assign(argument, parameter, Purpose::Passing)
    }

    pub(in crate::sema) fn pass_unchecked(&mut self, argument: &'a Expr<'a>) -> Typed<'a> {
        self.require_complete(argument.ty, argument.span, |ty| Semantic::IncompleteArgument { ty })?;
        Ok(self.promote_argument(argument))
    }
}
