//! The GNU builtins that are keywords, since most of them take a type as an argument.

use smallvec::{SmallVec, smallvec};

use crate::ast::{Designator, Expr, ExprKind, Offsetof, TypeName};
use crate::lexer::Kind;
use crate::parser::{Grammar, Parsed};

impl<'a> Grammar<'_, 'a> {
    /// The last thing that an expression can start with.
    pub(super) fn builtin(&mut self) -> Parsed<ExprKind<'a>> {
        let arguments: fn(&mut Self) -> Parsed<ExprKind<'a>> = match self.kind() {
            Kind::BuiltinChooseExpr => return Ok(ExprKind::Identifier(self.bump().symbol)),
            Kind::BuiltinVaArg => |p| p.value_and_type().map(|(list, ty)| ExprKind::VaArg { list, ty }),
            Kind::BuiltinConvertVector => {
                |p| p.value_and_type().map(|(vector, ty)| ExprKind::ConvertVector { vector, ty })
            }
            Kind::BuiltinOffsetof => Self::offsetof_arguments,
            Kind::BuiltinTypesCompatible => Self::two_types,
            _ => return Err(self.expected("expression")),
        };
        self.bump();
        self.parenthesized("after the name of a builtin", arguments)
    }

    fn value_and_type(&mut self) -> Parsed<(&'a Expr<'a>, &'a TypeName<'a>)> {
        let value = self.assignment_expression()?;
        self.expect(Kind::Comma)?;
        Ok((value, self.type_name()?))
    }

    fn two_types(&mut self) -> Parsed<ExprKind<'a>> {
        let first = self.type_name()?;
        self.expect(Kind::Comma)?;
        Ok(ExprKind::TypesCompatible(first, self.type_name()?))
    }

    /// C11 7.19p3: `type , member-designator`
    fn offsetof_arguments(&mut self) -> Parsed<ExprKind<'a>> {
        let ty = self.type_name()?;
        self.expect(Kind::Comma)?;
        let mut path: SmallVec<[Designator; 4]> = smallvec![Designator::Member(self.identifier()?)];
        loop {
            if self.eat(Kind::Dot) {
                path.push(Designator::Member(self.identifier()?));
            } else if self.at(Kind::LeftBracket) {
                path.push(Designator::Index(self.bracketed(Self::expression)?));
            } else {
                return Ok(ExprKind::Offsetof(self.alloc(Offsetof { ty, path: self.list(&path) })));
            }
        }
    }
}
