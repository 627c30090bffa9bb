//! Enumerations (C11 6.7.2.2), with C23's fixed underlying types and wide values.

use super::tags::{Defining, TagKind};
use crate::ast;
use crate::diagnostics::registry::Semantic;
use crate::sema::Flags;
use crate::sema::attributes::Subject;
use crate::sema::checker::{Checked, Checker, Reported};
use crate::sema::scope::{Entity, ScopeKind};
use crate::source::Symbol;
use crate::target::Standard;
use crate::types::{EnumId, Enumerator, IntegerKind, Type, TypeKind};

impl<'a> Checker<'_, 'a> {
    #[inline(never)]
    pub(super) fn enum_specifier(&mut self, syntax: &'a ast::EnumSpecifier<'a>, stands_alone: bool) -> Checked<Type> {
        let fixed = syntax.underlying.map(|name| self.fixed_type(name).unwrap_or(Type::INT));
        let Some(enumerators) = syntax.enumerators else { return self.enum_without_list(syntax, fixed, stands_alone) };
        let Defining { ty, repeats } = self.begin_definition(TagKind::Enum, syntax.tag, syntax.span);
        let TypeKind::Enum(id) = self.types().kind(ty) else { return Err(Reported) };
        _ = self.fix_underlying_type(id, fixed, syntax);
        // The constants of a repeated definition must not clash with those of the first.
        repeats.inspect(|_| self.scopes.enter(ScopeKind::Block));
        self.open_definitions.push(ty);
        enumerators.iter().for_each(|enumerator| self.enumerator(id, enumerator));
        self.open_definitions.pop();
        repeats.inspect(|_| self.scopes.leave_unrecorded());
        let requests = self.requests_of(syntax.attributes, Subject::TAG);
        self.note_deprecation(ast::Name { symbol: self.types()[id].tag, span: self.types()[id].span }, requests);
        if fixed.is_none() {
            let smallest = if requests.has(Flags::PACKED) || self.unit.dialect.short_enums {
                IntegerKind::SignedChar
            } else {
                IntegerKind::Int
            };
            self.choose_underlying_type(id, smallest, syntax.attributes);
        }
        if let Some(align) = requests.attributes().align {
            self.unit.types.realign(ty, align);
        }
        repeats
            .map_or(Ok(ty), |earlier| self.check_repeated_tag(ty, earlier, self.contents(ty) == self.contents(earlier)))
    }

    fn enum_without_list(
        &mut self,
        syntax: &ast::EnumSpecifier,
        fixed: Option<Type>,
        stands_alone: bool,
    ) -> Checked<Type> {
        let tag = syntax.tag.ok_or(Reported)?;
        let ty = self.refer_to_tag(TagKind::Enum, tag, stands_alone)?;
        match self.types().kind(ty) {
            _ if fixed.is_some() && !stands_alone => return self.fail(tag.span, Semantic::MisplacedUnderlyingType),
            TypeKind::Enum(id) if fixed.is_some() || stands_alone && self.types()[id].is_fixed => {
                self.fix_underlying_type(id, fixed, syntax)?
            }
            _ if self.types().is_incomplete(ty) => self.warn(tag.span, Semantic::ForwardEnum),
            _ => {}
        }
        Ok(ty)
    }

    /// C23 6.7.3.3p4.
    fn fixed_type(&mut self, name: &'a ast::TypeName<'a>) -> Checked<Type> {
        let ty = self.unevaluated_type(name)?;
        let ty = self.types().without_atomic(ty).unqualified();
        match self.types().kind(ty) {
            TypeKind::Integer(_) => Ok(ty),
            _ => self.fail(name.span, Semantic::InvalidUnderlyingType { ty: self.show(ty) }),
        }
    }

    /// Every declaration that may give an underlying type must give the same.
    fn fix_underlying_type(&mut self, id: EnumId, fixed: Option<Type>, syntax: &ast::EnumSpecifier) -> Checked<()> {
        let enumeration = &mut self.unit.types[id];
        let (earlier, was_fixed) = (enumeration.underlying, enumeration.is_fixed);
        if fixed.is_some() || syntax.enumerators.is_some() {
            (enumeration.underlying, enumeration.is_fixed) = (fixed, fixed.is_some());
        }
        match earlier {
            Some(earlier) if !was_fixed || !fixed.is_some_and(|fixed| self.types().same(fixed, earlier)) => {
                self.fail(syntax.span, Semantic::ConflictingUnderlyingType)
            }
            _ => Ok(()),
        }
    }

    fn enumerator(&mut self, owner: EnumId, syntax: &'a ast::Enumerator<'a>) {
        let name = syntax.name;
        let (value, ty) = self.enumerator_value(owner, syntax).unwrap_or((0, Type::INT));
        let id = self.unit.types.add_enumerator(Enumerator { name: name.symbol, ty, owner, value });
        if !syntax.attributes.is_empty() {
            let requests = self.requests_of(syntax.attributes, Subject::ENUMERATOR);
            self.note_deprecation(name, requests);
        }
        self.bind_once(name, Entity::Enumerator(id));
    }

    /// The value, and the type that the constant has until the closing brace (C23 6.7.3.3p12).
    fn enumerator_value(&mut self, owner: EnumId, syntax: &'a ast::Enumerator<'a>) -> Checked<(i128, Type)> {
        let previous = self.types()[owner].enumerators.last().map(|&id| self.types()[id]);
        let (value, ty) = match syntax.value {
            Some(value) => self.integer_constant(value)?,
            None => previous.map_or((0, Type::INT), |previous| (previous.value.wrapping_add(1), previous.ty)),
        };
        let (types, span) = (self.types(), syntax.name.span);
        let holds = |ty: &Type| types.integer(*ty).is_some_and(|format| format.holds(value));
        if let Some(fixed) = types[owner].underlying {
            // Before C23, clang converts a value that is written out.
            let is_converted = syntax.value.is_some() && !self.is_at_least(Standard::C23);
            return match types.integer(fixed) {
                Some(format) if is_converted || format.holds(value) => Ok((format.wrap(value), types[owner].ty)),
                _ => self.fail(span, Semantic::EnumeratorOutOfRange { ty: self.show(fixed) }),
            };
        }
        if i32::try_from(value).is_ok() {
            return Ok((value, Type::INT));
        }
        let wider =
            if types.is_signed(ty) { [Type::LONG, Type::UNSIGNED_LONG] } else { [Type::UNSIGNED_LONG, Type::LONG] };
        let own = Some(types.without_enum(ty)).filter(|&ty| types.size_of(ty) <= Some(8));
        let Some(ty) = own.into_iter().chain(wider).find(holds) else {
            return self.fail(span, Semantic::EnumeratorOutOfRange { ty: self.show(Type::UNSIGNED_LONG) });
        };
        if !self.is_at_least(Standard::C23) {
            self.warn(span, Semantic::WideEnumerator);
        }
        Ok((value, ty))
    }

    /// The first type from `smallest` up that holds every value. It is unsigned unless a value is negative.
    fn choose_underlying_type(&mut self, id: EnumId, smallest: IntegerKind, attributes: ast::Attributes<'a>) {
        use IntegerKind::{Int, Long, Short, SignedChar};
        let types = self.types();
        let values = || types[id].enumerators.iter().map(|&id| types[id].value);
        let (least, greatest) = (values().min().unwrap_or(0), values().max().unwrap_or(0));
        let holds_all =
            |ty: &Type| types.integer(*ty).is_some_and(|format| format.holds(least) && format.holds(greatest));
        let kinds = [SignedChar, Short, Int, Long].into_iter().filter(|kind| kind.rank() >= smallest.rank());
        let fitting =
            kinds.map(|kind| Type::integer(if least < 0 { kind } else { kind.to_unsigned() })).find(holds_all);
        let are_ints = holds_all(&Type::INT);
        if fitting.is_none() {
            self.warn(self.types()[id].span, Semantic::EnumTooLarge);
        }
        let underlying = fitting.unwrap_or(Type::LONG_LONG);
        let underlying = self.reshaped(underlying, attributes).unwrap_or(underlying);
        let types = &mut self.unit.types;
        let underlying = if types.is_integer(underlying) { underlying } else { Type::INT };
        types[id].underlying = Some(underlying);
        let ty = if are_ints { Type::INT } else { underlying };
        for index in 0..types[id].enumerators.len() {
            let enumerator = types[id].enumerators[index];
            let value = types.integer(ty).map_or(0, |format| format.wrap(types[enumerator].value));
            (types[enumerator].ty, types[enumerator].value) = (ty, value);
        }
    }

    /// What two definitions of one enumeration must agree in.
    fn contents(&self, ty: Type) -> (Type, Vec<(Symbol, i128)>) {
        let types = self.types();
        let ids = if let TypeKind::Enum(id) = types.kind(ty) { &types[id].enumerators[..] } else { &[] };
        let mut constants: Vec<_> = ids.iter().map(|&id| (types[id].name, types[id].value)).collect();
        constants.sort_unstable();
        (types.plain(types.without_enum(ty)), constants)
    }
}
