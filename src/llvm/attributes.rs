//! The attributes of parameters, and the numbered groups of function attributes.

use super::printer::{Print, Printer};
use crate::ir::{Function, FunctionAttributes, Module, Parameter, Passing, Signature, StackProtector};
use crate::target::Target;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

impl Print for Parameter {
    #[inline(always)]
    fn print_at(self, printer: &mut Printer, at: usize) -> usize {
        let at = self.ty.print_at(printer, at);
        if has_attributes(self) { printer.at(at, |printer| printer.parameter_attributes(self)) } else { at }
    }
}

fn has_attributes(parameter: Parameter) -> bool {
    parameter.passing != Passing::Direct || parameter.align.is_some()
}

/// The distinct sets of function attributes, each with whether it is a definition's. `#0` is the first.
pub struct Groups(IndexSet<(FunctionAttributes, bool), FxBuildHasher>);

impl Groups {
    pub fn of(module: &Module) -> Groups {
        let functions = module.emitted.iter().filter_map(|&global| module[global].as_function());
        Groups(functions.filter_map(Groups::key).collect())
    }

    fn key(function: &Function) -> Option<(FunctionAttributes, bool)> {
        // LLVM knows the attributes of an intrinsic by its name.
        let has_any = function.intrinsic.is_none() && (function.body.is_some() || !function.attributes.is_empty());
        has_any.then_some((function.attributes, function.body.is_some()))
    }

    pub fn number(&self, function: &Function) -> Option<usize> {
        self.0.get_index_of(&Groups::key(function)?)
    }
}

impl Printer<'_> {
    /// Each attribute after a space.
    fn parameter_attributes(&mut self, parameter: Parameter) {
        match parameter.passing {
            Passing::Direct => {}
            Passing::SignExt => put!(self, " signext"),
            Passing::ZeroExt => put!(self, " zeroext"),
            Passing::ByVal(ty) => put!(self, " byval(", ty, ")"),
            Passing::StructReturn(ty) => put!(self, " sret(", ty, ")"),
            Passing::AlignStack(align) => put!(self, " alignstack(", align.bytes(), ")"),
            Passing::ElementType(ty) => put!(self, " elementtype(", ty, ")"),
        }
        put!(self, parameter.align.map(|align| (" ", align)));
    }

    /// A result's attributes come before its type. The text so far ends in a space, and does so afterwards.
    pub fn result(&mut self, result: Parameter) {
        if has_attributes(result) {
            self.out.truncate(self.out.len() - 1);
            self.parameter_attributes(result);
            put!(self, " ");
        }
        put!(self, result.ty, " ");
    }

    /// The declared parameters in parentheses, and `...` if more may follow.
    pub fn parameter_list(&mut self, signature: &Signature, mut print: impl FnMut(&mut Self, usize, Parameter)) {
        let count = signature.variadic_after.map_or(signature.parameters.len(), |count| count as usize);
        put!(self, "(");
        self.commas(0..count, |printer, index| print(printer, index, signature.parameters[index]));
        put!(self, signature.variadic_after.map(|count| if count == 0 { "..." } else { ", ..." }), ")");
    }

    pub fn attribute_groups(&mut self, groups: &Groups) {
        const KEYWORDS: [(FunctionAttributes, &str); 8] = [
            (FunctionAttributes::ALWAYS_INLINE, " alwaysinline"),
            (FunctionAttributes::COLD, " cold"),
            (FunctionAttributes::INLINE_HINT, " inlinehint"),
            (FunctionAttributes::NO_INLINE, " noinline"),
            (FunctionAttributes::NO_RETURN, " noreturn"),
            (FunctionAttributes::READ_NONE, " readnone"),
            (FunctionAttributes::READ_ONLY, " readonly"),
            (FunctionAttributes::RETURNS_TWICE, " returns_twice"),
        ];
        put!(self, (!groups.0.is_empty()).then_some("\n"));
        for (number, &(mut attributes, is_definition)) in groups.0.iter().enumerate() {
            // LLVM refuses both of a pair. As in clang, `noinline` and `const` win.
            if attributes.contains(FunctionAttributes::NO_INLINE) {
                attributes.remove(FunctionAttributes::ALWAYS_INLINE);
            }
            if attributes.contains(FunctionAttributes::READ_NONE) {
                attributes.remove(FunctionAttributes::READ_ONLY);
            }
            put!(self, "attributes #", number, " = {");
            KEYWORDS.iter().for_each(|&(flag, keyword)| put!(self, attributes.contains(flag).then_some(keyword)));
            if is_definition {
                self.code_generation_attributes(attributes);
            }
            put!(self, " }\n");
        }
    }

    fn code_generation_attributes(&mut self, attributes: FunctionAttributes) {
        let options = self.module.options;
        let protector = match options.stack_protector {
            _ if attributes.contains(FunctionAttributes::NO_STACK_PROTECTOR) => "",
            StackProtector::Off => "",
            StackProtector::Buffers => " ssp",
            StackProtector::Strong => " sspstrong",
            StackProtector::All => " sspreq",
        };
        let frames = if self.module.target == Target::X86_64 { "all" } else { "non-leaf" };
        put!(self, " nounwind", protector, " uwtable");
        if !options.omit_frame_pointer {
            put!(self, " \"frame-pointer\"=\"", frames, "\"");
        }
        put!(self, options.no_builtins.then_some(" \"no-builtins\""));
        put!(self, options.stack_clash_protection.then_some(" \"probe-stack\"=\"inline-asm\""));
    }
}
