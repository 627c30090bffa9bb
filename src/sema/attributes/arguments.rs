//! The arguments of attributes, and of `_Alignas` (C11 6.7.5).

use super::table::Subject;
use crate::ast;
use crate::diagnostics::registry::Semantic;
use crate::sema::checker::{Checked, Checker, Reported};
use crate::sema::expressions::Purpose;
use crate::sema::tree::{ExprFlags, ExprKind};
use crate::sema::{Flags, Format, FormatFamily, GlobalId, StringId, TlsModel, Visibility};
use crate::source::Span;
use crate::types::{Signature, Type};

/// What `aligned` means without an argument: the most that any scalar needs.
const LARGEST_SCALAR_ALIGNMENT: u32 = 16;

/// The strictest alignment, in bytes, that can be asked for.
const MAX_ALIGNMENT: u32 = 1 << 31;

type Argument<'a> = &'a ast::Expr<'a>;

impl<'s, 'a> Checker<'s, 'a> {
    #[cold]
    pub(super) fn wrong_attribute_arguments<T>(
        &mut self,
        attribute: &ast::Attribute,
        wanted: &'static str,
    ) -> Checked<T> {
        self.fail(attribute.name.span, Semantic::AttributeArguments { name: self.attribute_name(attribute), wanted })
    }

    pub(super) fn flag_attribute(&mut self, attribute: &ast::Attribute, flag: Flags) -> Checked<Flags> {
        match attribute.arguments {
            [] => Ok(flag),
            // The reason for using a result, and the function that frees what a `malloc` function gives.
            _ if flag.intersects(Flags::WARN_UNUSED_RESULT | Flags::MALLOC) => Ok(flag - Flags::MALLOC),
            _ => self.wrong_attribute_arguments(attribute, "no arguments"),
        }
    }

    pub(super) fn optional_argument<T>(
        &mut self,
        attribute: &ast::Attribute<'a>,
        read: impl FnOnce(&mut Self, &ast::Attribute<'a>, Argument<'a>) -> Checked<T>,
    ) -> Checked<Option<T>> {
        match attribute.arguments {
            [] => Ok(None),
            [only] => read(self, attribute, only).map(Some),
            // Clang lets a second string name the replacement.
            [first, _] if self.attribute_name(attribute) == "deprecated" => read(self, attribute, first).map(Some),
            _ => self.wrong_attribute_arguments(attribute, "at most one argument"),
        }
    }

    pub(super) fn text_argument(
        &mut self,
        attribute: &ast::Attribute<'a>,
        argument: Argument<'a>,
    ) -> Checked<StringId> {
        match argument.kind {
            ast::ExprKind::String(pieces) => self.plain_string(pieces),
            ast::ExprKind::Parenthesized(inner) => self.text_argument(attribute, inner),
            _ => self.wrong_attribute_arguments(attribute, "a string"),
        }
    }

    pub(super) fn sole_text_argument(&mut self, attribute: &ast::Attribute<'a>) -> Checked<StringId> {
        let text = self.optional_argument(attribute, Self::text_argument)?;
        text.map_or_else(|| self.wrong_attribute_arguments(attribute, "a string"), Ok)
    }

    pub(super) fn integer_argument(&mut self, _: &ast::Attribute<'a>, argument: Argument<'a>) -> Checked<i128> {
        Ok(self.integer_constant(argument)?.0)
    }

    /// An argument that is a bare word, such as `printf`.
    pub(super) fn word_argument(&self, argument: &ast::Expr) -> Option<&'s [u8]> {
        if let ast::ExprKind::Identifier(word) = argument.kind {
            Some(ast::Attribute::bare(self.spellings.bytes(word)))
        } else {
            None
        }
    }

    pub fn valid_alignment(&mut self, value: i128, span: Span) -> Checked<u32> {
        match value {
            _ if value <= 0 || value.count_ones() != 1 => self.fail(span, Semantic::AlignmentNotPowerOfTwo),
            _ if value > MAX_ALIGNMENT.into() => self.fail(span, Semantic::AlignmentTooLarge { limit: MAX_ALIGNMENT }),
            _ => Ok(value as u32),
        }
    }

    pub(super) fn aligned_attribute(&mut self, attribute: &ast::Attribute<'a>) -> Checked<u32> {
        let value = self.optional_argument(attribute, Self::integer_argument)?;
        value.map_or(Ok(LARGEST_SCALAR_ALIGNMENT), |value| self.valid_alignment(value, attribute.name.span))
    }

    /// 6.7.5p2-4. Zero asks for nothing.
    pub(super) fn alignment_specifiers(
        &mut self,
        specifiers: &ast::Specifiers<'a>,
        subject: Subject,
        ty: Type,
        align: &mut Option<u32>,
    ) -> Checked<()> {
        let span = specifiers.span;
        let is_object = subject.intersects(Subject::STATIC | Subject::AUTOMATIC | Subject::MEMBER);
        if !is_object || specifiers.storage == Some(ast::StorageClass::Register) {
            return self.fail(span, Semantic::MisplacedAlignas);
        }
        for &operand in specifiers.alignments {
            *align = (*align).max(match operand {
                ast::ExprOrType::Type(_) => Some(self.alignment_of(operand, span)?),
                ast::ExprOrType::Expr(expr) => match self.integer_constant(expr)?.0 {
                    0 => None,
                    value => Some(self.valid_alignment(value, expr.span)?),
                },
            });
        }
        let minimum = self.types().align_of(ty);
        if align.is_some_and(|align| align < minimum) {
            return self.fail(span, Semantic::AlignmentTooSmall { minimum, ty: self.show(ty) });
        }
        Ok(())
    }

    pub(super) fn priority(&mut self, attribute: &ast::Attribute<'a>) -> Checked<u16> {
        let priority = self.optional_argument(attribute, Self::integer_argument)?.map_or(Ok(u16::MAX), u16::try_from);
        priority.or_else(|_| self.wrong_attribute_arguments(attribute, "a priority from 0 to 65535"))
    }

    pub(super) fn visibility_attribute(&mut self, attribute: &ast::Attribute<'a>) -> Checked<Visibility> {
        let text = self.sole_text_argument(attribute)?;
        match self.unit.strings.bytes(text) {
            b"default" => Ok(Visibility::Default),
            b"hidden" | b"internal" => Ok(Visibility::Hidden),
            b"protected" => Ok(Visibility::Protected),
            _ => self.wrong_attribute_arguments(attribute, "\"default\", \"hidden\", \"internal\" or \"protected\""),
        }
    }

    pub(super) fn tls_model_attribute(&mut self, attribute: &ast::Attribute<'a>) -> Checked<TlsModel> {
        let text = self.sole_text_argument(attribute)?;
        match self.unit.strings.bytes(text) {
            b"global-dynamic" => Ok(TlsModel::GlobalDynamic),
            b"local-dynamic" => Ok(TlsModel::LocalDynamic),
            b"initial-exec" => Ok(TlsModel::InitialExec),
            b"local-exec" => Ok(TlsModel::LocalExec),
            _ => self.wrong_attribute_arguments(attribute, "the name of a TLS model"),
        }
    }

    /// The function will be called with the address of an object of type `ty`.
    pub(super) fn cleanup_attribute(&mut self, attribute: &ast::Attribute<'a>, ty: Type) -> Checked<GlobalId> {
        const WANTED: &str = "a function with one parameter";
        let [argument] = attribute.arguments else { return self.wrong_attribute_arguments(attribute, WANTED) };
        let function = self.expression(argument)?;
        let parameters = self.types().signature(function.ty).map(|signature| self.types().parameters(signature));
        let (ExprKind::Global(id), Some(&[parameter])) = (function.kind, parameters) else {
            return self.wrong_attribute_arguments(attribute, WANTED);
        };
        if ty.is_error() {
            return Err(Reported);
        }
        let pointer = self.unit.types.pointer_to(ty);
        let address = self.node(ExprKind::Error, pointer, argument.span, ExprFlags::RUNTIME);
        if !self.types().is_pointer(parameter) {
            return self.wrong_attribute_arguments(attribute, "a function that takes a pointer");
        }
        self.assign(address, parameter, Purpose::Passing).map(|_| id)
    }

    /// The prototype of a function, or of what a pointer points to.
    fn prototype_under(&self, ty: Type) -> Option<Signature> {
        self.types().signature(self.types().pointee(ty).unwrap_or(ty)).copied().filter(Signature::has_prototype)
    }

    /// An argument that counts parameters from one. Gives the count from zero.
    fn parameter_number(
        &mut self,
        attribute: &ast::Attribute<'a>,
        argument: Argument<'a>,
        signature: &Signature,
    ) -> Checked<u16> {
        let count =
            if signature.is_variadic() { usize::from(u16::MAX) } else { self.types().parameters(signature).len() };
        match u16::try_from(self.integer_constant(argument)?.0) {
            Ok(number) if (1..=count).contains(&number.into()) => Ok(number - 1),
            _ => self.wrong_attribute_arguments(attribute, "the number of a parameter"),
        }
    }

    fn string_parameter(
        &mut self,
        attribute: &ast::Attribute<'a>,
        argument: Argument<'a>,
        signature: &Signature,
    ) -> Checked<u16> {
        let index = self.parameter_number(attribute, argument, signature)?;
        let types = self.types();
        match types.parameters(signature).get(usize::from(index)) {
            Some(&ty) if ty.is_error() || types.pointee(ty).is_some_and(|pointee| types.is_character(pointee)) => {
                Ok(index)
            }
            _ => self.wrong_attribute_arguments(attribute, "the number of a parameter that is a string"),
        }
    }

    pub(super) fn format_attribute(&mut self, attribute: &ast::Attribute<'a>, ty: Type) -> Checked<Option<Format>> {
        let &[family, string, first] = attribute.arguments else {
            return self.wrong_attribute_arguments(attribute, "three arguments");
        };
        let family = match self.word_argument(family) {
            Some(b"printf" | b"printf0" | b"gnu_printf" | b"syslog") => FormatFamily::Printf,
            Some(b"scanf" | b"gnu_scanf") => FormatFamily::Scanf,
            Some(_) => return Ok(None),
            None => return self.wrong_attribute_arguments(attribute, "the name of a kind of format"),
        };
        let Some(signature) = self.prototype_under(ty) else { return Ok(None) };
        let string = self.string_parameter(attribute, string, &signature)?;
        let count = self.types().parameters(&signature).len() as i128;
        let first_argument = match self.integer_constant(first)?.0 {
            0 => None,
            first if signature.is_variadic() && first == count + 1 => u16::try_from(count).ok(),
            first if !signature.is_variadic() && (i128::from(string) + 2..=count).contains(&first) => {
                u16::try_from(first - 1).ok()
            }
            _ => {
                return self
                    .wrong_attribute_arguments(attribute, "0, or the number of the first argument to be formatted");
            }
        };
        Ok(Some(Format { family, string, first_argument }))
    }

    pub(super) fn format_argument_attribute(
        &mut self,
        attribute: &ast::Attribute<'a>,
        ty: Type,
    ) -> Checked<Option<u16>> {
        let Some(signature) = self.prototype_under(ty) else { return Ok(None) };
        self.optional_argument(attribute, |this, attribute, argument| {
            this.string_parameter(attribute, argument, &signature)
        })
    }

    /// Without arguments it covers every pointer.
    pub(super) fn nonnull_attribute(&mut self, attribute: &ast::Attribute<'a>, ty: Type) -> Checked<u64> {
        let Some(signature) = self.prototype_under(ty) else { return Ok(0) };
        let mut listed = if attribute.arguments.is_empty() { u64::MAX } else { 0 };
        for argument in attribute.arguments {
            listed |= 1u64.checked_shl(self.parameter_number(attribute, argument, &signature)?.into()).unwrap_or(0);
        }
        let parameters = self.types().parameters(&signature).iter().zip(0..u64::BITS);
        Ok(listed & parameters.map(|(&ty, index)| u64::from(self.types().is_pointer(ty)) << index).sum::<u64>())
    }
}
