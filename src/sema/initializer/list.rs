//! Reading a list in braces (C11 6.7.9p17-20). One cursor moves along the list while the recursion moves through
//! the object, so an aggregate whose braces are elided takes just as many elements as it has room for.

use super::resolve::{Change, Edit};
use crate::ast::{self, Designator, Element};
use crate::diagnostics::registry::Semantic;
use crate::sema::Flags;
use crate::sema::checker::{Checked, Checker, Reported};
use crate::sema::expressions::Typed;
use crate::sema::tree::{Initializer, Run};
use crate::source::Span;
use crate::types::{FieldId, Length, MAX_OBJECT_SIZE, Type, TypeKind};

struct Cursor<'a> {
    list: &'a ast::InitializerList<'a>,
    /// The elements not yet used.
    rest: &'a [Element<'a>],
    /// The designators of the first of those that are not yet followed.
    path: &'a [Designator<'a>],
    /// Its expression, if that has been checked.
    value: Option<Typed<'a>>,
    has_designators: bool,
    status: Checked<()>,
}

impl<'a> Cursor<'a> {
    fn new(list: &'a ast::InitializerList<'a>) -> Self {
        let mut cursor = Cursor { list, rest: &[], path: &[], value: None, has_designators: false, status: Ok(()) };
        cursor.move_to(list.elements);
        cursor
    }

    #[inline]
    fn move_to(&mut self, rest: &'a [Element<'a>]) {
        self.path = if let Some(Element::Designated(designated)) = rest.first() { designated.designators } else { &[] };
        self.has_designators |= !self.path.is_empty();
        (self.rest, self.value) = (rest, None);
    }

    #[inline]
    fn advance(&mut self) {
        self.move_to(&self.rest[1..]);
    }

    /// The current element, if it has braces of its own.
    #[inline]
    fn inner_list(&self) -> Option<&'a ast::InitializerList<'a>> {
        match self.rest[0] {
            Element::List(list)
            | Element::Designated(&ast::Designated { initializer: ast::Initializer::List(list), .. }) => Some(list),
            _ => None,
        }
    }

    fn span(&self) -> Span {
        match self.rest[0] {
            Element::Number(_, span) => span,
            Element::Expr(expr) => expr.span,
            Element::List(list) => list.span,
            Element::Designated(designated) => designated.span,
        }
    }
}

/// How the parts of an aggregate are being reached.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Entry {
    /// It has braces. `may_grow` allows elements for a flexible array member.
    Braces {
        may_grow: bool,
    },
    Inner,
}

impl<'a> Checker<'_, 'a> {
    pub(super) fn braced(
        &mut self,
        ty: Type,
        list: &'a ast::InitializerList<'a>,
        may_grow: bool,
    ) -> Checked<Initializer<'a>> {
        if let Some(bytes) = self.table_of_numbers(ty, list) {
            return Ok(Initializer::Bytes(bytes));
        }
        let list = if list.leading_numbers.is_empty() { list } else { self.without_runs(list) };
        if self.is_in_order(ty, list) { self.in_order(ty, list) } else { self.any_list(ty, list, may_grow) }
    }

    /// The same list, with its leading numbers among its elements.
    #[inline(never)]
    fn without_runs(&self, list: &ast::InitializerList<'a>) -> &'a ast::InitializerList<'a> {
        let mut all = list.all_elements(self.spellings);
        let elements = self.arena.alloc_slice_fill_with(list.count(), |_| all.next().expect("they have been counted"));
        self.arena.alloc(ast::InitializerList { leading_numbers: &[], elements, span: list.span })
    }

    #[inline(never)]
    fn any_list(&mut self, ty: Type, list: &'a ast::InitializerList<'a>, may_grow: bool) -> Checked<Initializer<'a>> {
        let mut cursor = Cursor::new(list);
        let initializer = match self.braced_whole(ty, &mut cursor) {
            Ok(None) => {
                let first = self.edits.len();
                self.read_parts(ty, &mut cursor, Entry::Braces { may_grow });
                Ok(self.resolve_edits(ty, first))
            }
            whole => whole.map(|whole| whole.unwrap_or(Initializer::Zero)),
        };
        if !cursor.rest.is_empty() {
            self.skip_excess(ty, &mut cursor, initializer.is_ok());
        }
        cursor.status.and(initializer)
    }

    /// The list's first element, if that is the value of the whole object: a scalar, a string or a vector.
    fn braced_whole(&mut self, ty: Type, cursor: &mut Cursor<'a>) -> Checked<Option<Initializer<'a>>> {
        let is_plain = !cursor.rest.is_empty() && cursor.path.is_empty();
        match self.types().kind(ty) {
            TypeKind::Error => Err(Reported),
            TypeKind::Record(_) => Ok(None),
            TypeKind::Array { element, .. } | TypeKind::Vector { element, .. } => {
                if !is_plain || !self.types().is_real(element) || !matches!(cursor.rest[0], Element::Expr(_)) {
                    return Ok(None);
                }
                self.take_whole(ty, cursor)
            }
            // GNU C: the real part and the imaginary part.
            TypeKind::Complex(_) if cursor.rest.len() > 1 => Ok(None),
            _ if cursor.rest.is_empty() => Ok(Some(Initializer::Zero)),
            _ if !is_plain => self.fail(cursor.span(), Semantic::DesignatorMismatch { what: "a", ty: self.show(ty) }),
            _ => match cursor.inner_list() {
                Some(inner) => {
                    self.warn(inner.span, Semantic::TooManyBraces);
                    cursor.advance();
                    self.braced(ty, inner, false).map(Some)
                }
                None => self.take_whole(ty, cursor),
            },
        }
    }

    /// What is left of a list is dropped, though it is still checked.
    #[cold]
    fn skip_excess(&mut self, ty: Type, cursor: &mut Cursor<'a>, is_sound: bool) {
        let what = match self.types().kind(ty) {
            TypeKind::Array { .. } => "array",
            TypeKind::Vector { .. } => "vector",
            TypeKind::Record(id) => self.types()[id].kind.keyword(),
            _ => "scalar",
        };
        if is_sound && cursor.status.is_ok() {
            self.warn(cursor.span(), Semantic::ExcessElements { what });
        }
        while !cursor.rest.is_empty() && cursor.path.is_empty() {
            self.skip_element(cursor);
        }
    }

    fn skip_element(&mut self, cursor: &mut Cursor<'a>) {
        match cursor.inner_list() {
            Some(list) => _ = self.braced(Type::ERROR, list, false),
            None => _ = self.peek_value(cursor),
        }
        cursor.advance();
    }

    #[inline]
    fn peek_value(&mut self, cursor: &mut Cursor<'a>) -> Typed<'a> {
        *cursor.value.get_or_insert_with(|| match cursor.rest[0] {
            Element::Number(spelling, span) => self.number(spelling, span),
            Element::Expr(expr)
            | Element::Designated(&ast::Designated { initializer: ast::Initializer::Expr(expr), .. }) => {
                self.expression(expr)
            }
            _ => Err(Reported),
        })
    }

    /// Uses the current expression if it is the value of a whole object of type `ty`, or if it is wrong.
    #[inline]
    fn take_whole(&mut self, ty: Type, cursor: &mut Cursor<'a>) -> Checked<Option<Initializer<'a>>> {
        let whole = self.peek_value(cursor).and_then(|value| {
            let types = self.types();
            match types.kind(ty) {
                TypeKind::Array { .. } => self.string_for(value, ty),
                TypeKind::Record(_) if !types.compatible_unqualified(ty, types.without_atomic(value.ty)) => Ok(None),
                TypeKind::Vector { .. } if !types.is_vector(value.ty) => Ok(None),
                _ => self.rvalue(value).and_then(|value| self.whole_value(value, ty)).map(Initializer::Expr).map(Some),
            }
        });
        if !matches!(whole, Ok(None)) {
            cursor.advance();
        }
        whole
    }

    /// Logs edits to the parts of an aggregate, until it is full or a designator leads out of it.
    fn read_parts(&mut self, ty: Type, cursor: &mut Cursor<'a>, entry: Entry) {
        let (mut next, mut is_first) = (0, true);
        while !cursor.rest.is_empty() {
            let place = match cursor.path {
                [] => match self.next_part(ty, next) {
                    Some(start) => Ok((start, 1)),
                    // A designator may yet lead back in.
                    None if entry != Entry::Inner => {
                        self.skip_excess(ty, cursor, true);
                        continue;
                    }
                    None => return,
                },
                _ if entry == Entry::Inner && !is_first => return,
                _ => self.follow_designator(ty, cursor),
            };
            is_first = false;
            let Ok((start, count)) = place else {
                cursor.status = Err(Reported);
                self.skip_element(cursor);
                continue;
            };
            let has_path = !cursor.path.is_empty();
            let outer = self.initializing;
            if let Some(record) = self.types().record(ty) {
                self.initializing |= self.flags_of_member(FieldId(self.types()[record].first_field.0 + start as u32));
            }
            let change = self.read_part(ty, start, cursor, entry);
            self.initializing = outer;
            match change {
                // What follows the designated value goes to the last element of a range alone.
                Ok(Change::Parts(edits @ [_, _, ..])) if count > 1 && has_path => {
                    self.edits.push(Run { start, count: count - 1, value: Change::Parts(&edits[..1]) });
                    self.edits.push(Run { start: start + count - 1, count: 1, value: Change::Parts(edits) });
                }
                Ok(value) => self.edits.push(Edit { start, count, value }),
                Err(Reported) => cursor.status = Err(Reported),
            }
            next = if self.types().is_union(ty) { u64::MAX } else { start + count };
        }
        if !is_first && !cursor.has_designators {
            self.warn_of_missing_member(ty, next, cursor.list);
        }
    }

    #[inline]
    pub(super) fn flags_of_member(&self, id: FieldId) -> Flags {
        let member = &self.types()[id];
        let is_nonstring = self.types().is_array(member.ty) && self.file.nonstring_members.contains(&member.span);
        if is_nonstring { Flags::NONSTRING } else { Flags::empty() }
    }

    fn read_part(&mut self, whole: Type, index: u64, cursor: &mut Cursor<'a>, entry: Entry) -> Checked<Change<'a>> {
        let ty = self.part_type(whole, index);
        if ty.is_error() || self.check_flexible_array(ty, cursor, entry).is_err() {
            self.skip_element(cursor);
            return Err(Reported);
        }
        if cursor.path.is_empty() {
            if let Some(list) = cursor.inner_list() {
                if self.types().is_scalar(ty) && !self.types().is_complex(ty) && !list.elements.is_empty() {
                    self.warn(list.span, Semantic::BracedScalar);
                }
                cursor.advance();
                return self.braced(ty, list, false).map(Change::Whole);
            } else if let Some(whole) = self.take_whole(ty, cursor)? {
                return Ok(Change::Whole(whole));
            }
            self.check_elided_braces(whole, ty, cursor)?;
        }
        let first = self.edits.len();
        self.read_parts(ty, cursor, Entry::Inner);
        Ok(Change::Parts(self.arena.alloc_slice_fill_iter(self.edits.drain(first..))))
    }

    #[inline]
    fn check_flexible_array(&mut self, ty: Type, cursor: &Cursor<'a>, entry: Entry) -> Checked<()> {
        if self.types().array_length(ty) != Some(Length::Unknown) {
            return Ok(());
        }
        let is_empty = cursor.path.is_empty() && cursor.inner_list().is_some_and(|list| list.elements.is_empty());
        if !is_empty && entry != (Entry::Braces { may_grow: true }) {
            return self.fail(cursor.span(), Semantic::FlexibleArrayInitialized);
        }
        self.warn(cursor.span(), Semantic::GnuFlexibleArrayInitializer);
        Ok(())
    }

    fn check_elided_braces(&mut self, whole: Type, part: Type, cursor: &mut Cursor<'a>) -> Checked<()> {
        let span = cursor.span();
        if self.next_part(part, 0).is_none() {
            cursor.advance();
            return self.fail(span, Semantic::EmptyAggregateNeedsBraces);
        }
        let is_only_member = self.types().record(whole).is_some_and(|id| self.types()[id].field_count == 1);
        if !self.is_universal_zero(cursor.list) && !is_only_member {
            self.warn(span, Semantic::MissingBraces);
        }
        Ok(())
    }

    /// `{0}`, which clears an object of any type and so earns no warning.
    fn is_universal_zero(&self, list: &ast::InitializerList) -> bool {
        let spelling = match *list.elements {
            [Element::Number(spelling, _)] => spelling,
            [
                Element::Designated(&ast::Designated {
                    initializer: ast::Initializer::Expr(&ast::Expr { kind: ast::ExprKind::Number(spelling), .. }),
                    ..
                }),
            ] => spelling,
            _ => return false,
        };
        self.spellings.bytes(spelling).iter().all(|byte| b"0xXuUlL".contains(byte))
    }

    pub(super) fn warn_of_missing_member(&mut self, ty: Type, next: u64, list: &ast::InitializerList) {
        let types = self.types();
        let Some((record, index)) = types.record(ty).zip(self.next_part(ty, next)) else { return };
        let member = types.fields(record)[index as usize];
        if !self.is_universal_zero(list) && !types.is_incomplete(member.ty) && !member.is_anonymous() {
            let brace = Span { start: list.span.end.wrapping_sub(1), ..list.span };
            self.warn(brace, Semantic::MissingFieldInitializer { name: self.text(member.name) });
        }
    }

    /// The first part at or after `index` that takes an initialiser. Unnamed bit-fields do not (6.7.9p9).
    #[inline]
    fn next_part(&self, ty: Type, index: u64) -> Option<u64> {
        let Some(record) = self.types().record(ty) else { return (index < self.part_count(ty)).then_some(index) };
        let rest = self.types().fields(record).get(usize::try_from(index).ok()?..)?;
        rest.iter().position(|field| !field.is_padding()).map(|skipped| index + skipped as u64)
    }

    /// Follows the next designator into an object of type `ty`. Gives the first part it names, and how many.
    fn follow_designator(&mut self, ty: Type, cursor: &mut Cursor<'a>) -> Checked<(u64, u64)> {
        let (first, last) = match (cursor.path[0], self.types().kind(ty)) {
            (Designator::Member(name), TypeKind::Record(record)) => {
                let field: FieldId = self.find_member(record, name)?;
                // The same name leads on through an anonymous member.
                if self.anonymous_record(field).is_none() {
                    cursor.path = &cursor.path[1..];
                }
                return Ok(((field.0 - self.types()[record].first_field.0).into(), 1));
            }
            (Designator::Member(name), _) => {
                return self.fail(name.span, Semantic::DesignatorMismatch { what: "a field", ty: self.show(ty) });
            }
            (Designator::Index(index), TypeKind::Array { .. }) => {
                self.designated_index(index, ty).map(|index| (index, index))?
            }
            (Designator::Range(first, last), TypeKind::Array { .. }) => {
                (self.designated_index(first, ty)?, self.designated_index(last, ty)?)
            }
            _ => return self.fail(cursor.span(), Semantic::DesignatorMismatch { what: "an array", ty: self.show(ty) }),
        };
        if last < first {
            return self.fail(cursor.span(), Semantic::EmptyDesignatorRange { first, last });
        }
        cursor.path = &cursor.path[1..];
        Ok((first, last - first + 1))
    }

    /// 6.7.9p6.
    fn designated_index(&mut self, index: &'a ast::Expr<'a>, array: Type) -> Checked<u64> {
        let (value, _) = self.integer_constant(index)?;
        match u64::try_from(value) {
            Ok(index) if index < self.part_count(array).min(MAX_OBJECT_SIZE) => Ok(index),
            _ => self.fail(index.span, Semantic::DesignatorOutOfBounds { index: value, ty: self.show(array) }),
        }
    }
}
