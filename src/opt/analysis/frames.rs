//! Whether a program could tell a call of a static `always_inline` function from a copy of its body.
//!
//! Without optimisation nothing is folded across the copy, and its arguments go through memory as a call's do. So the
//! two differ only in the frame and the place of the code, and that matters only to:
//!
//! - `__builtin_frame_address` and `__builtin_return_address`, in any function, as they count frames;
//! - a `section`, which is meant to hold all the code that a function runs;
//! - `no_stack_protector`, as such a function may run before the canary is set, or may change it;
//! - inline assembly, which may read the stack pointer, come back twice, or need a call's result to be a constant.

use crate::ir::*;

/// `users` are the globals that mention an `always_inline` function.
pub fn can_tell_calls_from_copies(module: &Module, users: &[GlobalId]) -> bool {
    let is_sensitive = |global: GlobalId| {
        let attributes = module[global].as_function().map(|function| function.attributes);
        module[global].section.is_some()
            || attributes.is_some_and(|attributes| attributes.contains(FunctionAttributes::NO_STACK_PROTECTOR))
            || module.body_of(global).is_some_and(|body| !body.asms.iter().all(is_inert))
    };
    let gives_away = |&global: &GlobalId| {
        module[global].as_function().is_some_and(|function| {
            matches!(function.intrinsic, Some(Intrinsic::FrameAddress | Intrinsic::ReturnAddress))
                || function.attributes.contains(FunctionAttributes::ALWAYS_INLINE) && is_sensitive(global)
        })
    };
    users.iter().copied().any(is_sensitive) || module.emitted.iter().any(gives_away)
}

/// Whether a statement only pads the code or hides a value from optimisers.
fn is_inert(asm: &InlineAsm) -> bool {
    let pads = |line: &[u8]| match line.trim_ascii() {
        b"" | b"nop" => true,
        line => line.strip_prefix(b".p2align ").is_some_and(|power| power.iter().all(u8::is_ascii_digit)),
    };
    let takes_any_value = |codes: &str| codes.starts_with(['=', '~']) || matches!(codes, "" | "r" | "0");
    asm.template.split(|&byte| byte == b'\n').all(pads) && asm.constraints.split(',').all(takes_any_value)
}
