//! External definitions (C11 6.9).

use crate::ast::{
    Declaration, Declarator, DerivationKind, ExternalDeclaration, FunctionDefinition, Specifiers, TypeSpecifier,
};
use crate::diagnostics::registry::Syntax;
use crate::lexer::Kind;
use crate::parser::declarations::{Context, Naming};
use crate::parser::{Grammar, Parsed, Reported};
use crate::source::Span;

impl<'a> Grammar<'_, 'a> {
    /// The next external declaration that is well-formed enough to have a tree.
    pub(in crate::parser) fn next_external_declaration(&mut self) -> Option<ExternalDeclaration<'a>> {
        loop {
            let start = self.token().span;
            let is_extension = self.extension_keywords();
            match self.kind() {
                Kind::Eof if !is_extension => return self.end_of_file(),
                Kind::Semicolon => self.extra_semicolon("outside of a function"),
                Kind::RightBrace => {
                    self.syntax_error(self.token().span, Syntax::Extraneous { token: "}" });
                    self.bump();
                }
                _ => {
                    let declaration = self.external_declaration().inspect_err(|_| self.skip_statement());
                    if is_extension {
                        self.diagnostics.allow_extensions(self.since(start));
                    }
                    if declaration.is_ok() {
                        return declaration.ok();
                    }
                }
            }
        }
    }

    fn end_of_file(&mut self) -> Option<ExternalDeclaration<'a>> {
        if self.cursor.previous == Span::NONE {
            self.diagnostics.report(self.token().span, Syntax::EmptyTranslationUnit);
        }
        None
    }

    #[inline(always)]
    fn external_declaration(&mut self) -> Parsed<ExternalDeclaration<'a>> {
        match self.kind() {
            Kind::Pragma => Ok(ExternalDeclaration::Pragma(self.pragma())),
            Kind::StaticAssert => self.static_assert().map(ExternalDeclaration::StaticAssert),
            Kind::Asm => {
                let text = self.simple_asm()?;
                // The text is whole even if its end is malformed.
                let _ = self.semicolon("after top-level asm block");
                Ok(ExternalDeclaration::Asm(text))
            }
            _ => self.declaration_or_definition(),
        }
    }

    /// The two look alike up to the end of the first declarator.
    #[inline(always)]
    fn declaration_or_definition(&mut self) -> Parsed<ExternalDeclaration<'a>> {
        let start = self.token().span;
        let specifiers = self.specifiers(Context::Declaration, &[]);
        if self.eat(Kind::Semicolon) {
            let declaration = Declaration { specifiers, declarators: &[], span: self.since(start) };
            return Ok(ExternalDeclaration::Declaration(self.alloc(declaration)));
        }
        let declarator = self.declarator(Naming::Required);
        if declarator.name.is_none() && specifiers.span.start == specifiers.span.end {
            return Err(Reported);
        }
        self.gnu_attributes_of(declarator);
        if declarator.is_function() && self.at_function_body(declarator) {
            return self.function_definition(start, specifiers, declarator).map(ExternalDeclaration::Function);
        }
        let may_follow = matches!(self.kind(), Kind::Semicolon | Kind::Comma | Kind::Equal | Kind::Asm);
        if declarator.is_function() && !may_follow && !self.starts_specifiers(self.token()) {
            self.expected("function body after function declarator");
        }
        let declaration = self.finish_declaration(start, specifiers, declarator, "after top level declarator");
        Ok(ExternalDeclaration::Declaration(declaration))
    }

    fn at_function_body(&mut self, declarator: &Declarator) -> bool {
        let has_identifier_list = matches!(declarator.derivations[0].kind, DerivationKind::OldStyle([_, ..]));
        self.at(Kind::LeftBrace) || (has_identifier_list && self.at_declaration())
    }

    /// C11 6.9.1: what follows the declarator, `declaration-list? compound-statement`.
    #[inline(never)]
    fn function_definition(
        &mut self,
        start: Span,
        specifiers: &'a Specifiers<'a>,
        declarator: &'a Declarator<'a>,
    ) -> Parsed<&'a FunctionDefinition<'a>> {
        self.names.declare(declarator.name.ok_or(Reported)?.symbol, false);
        // 6.2.1p4: the parameters and the body share one scope.
        self.in_scope(|p| {
            p.redeclare_parameters(declarator.derivations[0].kind);
            let mut declarations = Vec::new();
            while p.at_declaration() {
                declarations.push(p.declaration(p.token().span, &[]));
            }
            if !p.at(Kind::LeftBrace) {
                return Err(p.expected("function body after function declarator"));
            }
            let (parameter_declarations, body) = (p.list(&declarations), p.compound_statement());
            Ok(p.alloc(FunctionDefinition {
                specifiers,
                declarator,
                parameter_declarations,
                body,
                span: p.since(start),
            }))
        })
    }

    /// Brings back the names that went out of scope at the end of the parameter list.
    fn redeclare_parameters(&mut self, function: DerivationKind<'a>) {
        match function {
            DerivationKind::OldStyle(names) => names.iter().for_each(|name| self.names.declare(name.symbol, false)),
            DerivationKind::Prototype { parameters, .. } => {
                for parameter in parameters {
                    let constants = match parameter.specifiers.ty {
                        TypeSpecifier::Enum(specifier) => specifier.enumerators.unwrap_or_default(),
                        _ => &[],
                    };
                    for name in constants.iter().map(|constant| constant.name).chain(parameter.declarator.name) {
                        self.names.declare(name.symbol, false);
                    }
                }
            }
            DerivationKind::Pointer { .. } | DerivationKind::Array { .. } => {}
        }
    }
}
