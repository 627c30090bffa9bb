//! Function headers and calls, with the rules of the ABI that gave them their form.

use super::{Explainer, code, count};
use crate::ir::{InlineAsm, InstId, Intrinsic, Linkage, Passing, Signature, SignatureId, Ty, Value};

impl Explainer<'_> {
    pub(super) fn header(&mut self) -> String {
        let global = &self.module[self.function];
        let Some(function) = global.as_function() else { return String::new() };
        let signature = &self.module[function.signature];
        let reach = match global.linkage {
            Linkage::Internal | Linkage::Private => "Only this file can name it: `internal` is C's `static`.",
            Linkage::Weak => "It is `weak`: a definition in another file takes its place.",
            Linkage::AvailableExternally => "This body is only for inlining; another file has the real one.",
            _ => "Other files can call it.",
        };
        let parameters: Vec<Value> = (0..self.body.parameters.len() as u32).map(Value::parameter).collect();
        let passing = self.abi_rules(self.function) + &self.passing(signature, &parameters);
        format!("Defines the function {}. {reach}{passing}", self.value(self.function))
    }

    pub(super) fn call(&mut self, inst: InstId, callee: Value, signature: SignatureId, arguments: &[Value]) -> String {
        let signature = &self.module[signature];
        let result = (signature.result.ty != Ty::VOID).then(|| format!(" {} is the result.", self.value(inst)));
        let result = result.unwrap_or_default();
        if let Some(intrinsic) = self.module.called(callee).and_then(|function| function.intrinsic) {
            let effect = self.intrinsic(intrinsic, arguments);
            return format!("{effect}{result}\nAn intrinsic is written as a call, but the compiler supplies the code.");
        }
        let way = if callee.as_global().is_some() { "" } else { "the function whose address is " };
        let rules = callee.as_global().map(|function| self.abi_rules(function)).unwrap_or_default();
        let (callee, number) = (self.value(callee), count(arguments.len() as u64, "argument"));
        let mut text =
            format!("Calls {way}{callee} with {number}.{result}{rules}{}", self.passing(signature, arguments));
        if signature.variadic_after.is_some_and(|fixed| arguments.len() > fixed as usize) {
            text += "\nArguments that match the `...` have been promoted: `float` to `double`, and integers \
                     narrower than `int` to `int` (6.5.2.2p7).";
        }
        text
    }

    /// A paragraph for each attribute that carries the ABI.
    fn passing(&mut self, signature: &Signature, arguments: &[Value]) -> String {
        let mut text = String::new();
        for (parameter, &argument) in signature.parameters.iter().zip(arguments) {
            let argument = self.value(argument);
            let size = |ty| count(self.module.types.size(ty), "byte");
            text += &match parameter.passing {
                Passing::StructReturn(ty) => format!(
                    "\n`sret`: the result ({}) cannot come back in registers, so the caller finds room for it and \
                     passes the address as the hidden argument {argument}.",
                    size(ty)
                ),
                Passing::ByVal(ty) => {
                    format!("\n`byval`: {argument} stands for a copy of the argument ({}) on the stack.", size(ty))
                }
                Passing::SignExt => format!("\n`signext`: the caller widens {argument} to 32 bits with its sign."),
                Passing::ZeroExt => format!("\n`zeroext`: the caller widens {argument} to 32 bits with zeros."),
                Passing::Direct | Passing::AlignStack(_) | Passing::ElementType(_) => continue,
            };
        }
        text
    }

    fn intrinsic(&mut self, intrinsic: Intrinsic, arguments: &[Value]) -> String {
        use Intrinsic::*;
        let [a, b, c] = [0, 1, 2].map(|index| arguments.get(index).map(|&it| self.value(it)).unwrap_or_default());
        match intrinsic {
            Memcpy => format!("Copies {c} bytes from {b} to {a}."),
            Memmove => format!("Copies {c} bytes from {b} to {a}, which may overlap."),
            Memset => format!("Sets {c} bytes at {a} to {b}."),
            VaStart => format!("Points the `va_list` at {a} to the first argument that matched the `...`."),
            VaEnd => format!("Marks the `va_list` at {a} as finished with."),
            VaCopy => format!("Copies the `va_list` at {b} to {a}."),
            StackSave => "Notes the stack pointer, before a variable-length array moves it.".into(),
            StackRestore => format!("Puts the stack pointer back to {a}, which frees variable-length arrays."),
            ThreadLocalAddress => format!("Finds this thread's copy of {a}."),
            Expect => format!("Gives {a}, with the hint that it is usually {b}."),
            FMulAdd => format!("Computes {a} × {b} + {c}. The target may round once instead of twice (6.5p8)."),
            Ctlz => format!("Counts the zero bits above the highest one of {a}."),
            Cttz => format!("Counts the zero bits below the lowest one of {a}."),
            Ctpop => format!("Counts the bits of {a} that are set."),
            Bswap => format!("Reverses the bytes of {a}."),
            Trap | DebugTrap => "Stops the program with a signal.".into(),
            SAddWithOverflow | UAddWithOverflow => format!("Computes {a} + {b}, and whether that overflowed."),
            SSubWithOverflow | USubWithOverflow => format!("Computes {a} − {b}, and whether that overflowed."),
            SMulWithOverflow | UMulWithOverflow => format!("Computes {a} × {b}, and whether that overflowed."),
            _ => format!("Applies LLVM's operation {}.", code(intrinsic.keyword())),
        }
    }
}

pub fn inline_assembly(asm: &InlineAsm) -> String {
    let constraints = if asm.constraints.is_empty() { "the constraints".into() } else { code(&asm.constraints) };
    format!("Inline assembly. The compiler does not read it, and knows its effects only from {constraints}.")
}
