//! Every attribute that the compiler knows: what it means, and what it may be written on.

use crate::ast::Attribute;
use crate::sema::Flags;

bitflags::bitflags! {
    /// What an attribute is written on.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Subject: u16 {
        const FUNCTION = 1 << 0;
        /// An object of static or thread storage duration.
        const STATIC = 1 << 1;
        const AUTOMATIC = 1 << 2;
        const PARAMETER = 1 << 3;
        const TYPEDEF = 1 << 4;
        const MEMBER = 1 << 5;
        const TAG = 1 << 6;
        const ENUMERATOR = 1 << 7;
        const LABEL = 1 << 8;
        const STATEMENT = 1 << 9;
        const TYPE_NAME = 1 << 10;
        /// A type, as in `int [[name]] x`.
        const TYPE = 1 << 11;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Flag(Flags),
    /// `deprecated` or `unavailable`, which may have a message.
    Retired(Flags),
    /// Names another symbol: `alias`, `weakref` or `ifunc`.
    Alias(Flags),
    Aligned,
    Cleanup,
    Constructor,
    Destructor,
    Fallthrough,
    Format,
    FormatArgument,
    Nodiscard,
    Nonnull,
    Section,
    TlsModel,
    Visibility,
    /// These three change the type.
    Mode,
    VectorSize,
    Noreturn,
    /// It only helps optimisers or analysers, so the program means the same without it.
    Hint,
    /// Harmless to drop, but a program that asks `__has_attribute` would go on to rely on it.
    Tolerated,
    /// It would change what the program does, and is not implemented.
    Refused,
}

/// What an attribute means, and what it may be written on.
pub type Known = (Meaning, Subject);

/// What `__has_attribute` answers.
pub fn has_attribute(name: &str) -> bool {
    gnu(Attribute::bare(name.as_bytes()))
        .is_some_and(|(meaning, _)| !matches!(meaning, Meaning::Tolerated | Meaning::Refused))
}

/// C23 6.7.13.
pub(super) fn standard(name: &[u8]) -> Option<Known> {
    match name {
        b"maybe_unused" => gnu(b"unused"),
        b"deprecated" | b"fallthrough" => gnu(name),
        b"nodiscard" => Some((Meaning::Nodiscard, Subject::FUNCTION | Subject::TAG)),
        b"noreturn" | b"_Noreturn" => Some((Meaning::Noreturn, Subject::FUNCTION)),
        b"reproducible" | b"unsequenced" => Some((Meaning::Hint, Subject::TYPE)),
        _ => None,
    }
}

pub(super) fn gnu(name: &[u8]) -> Option<Known> {
    use Meaning::*;
    const ANY: Subject = Subject::all().difference(Subject::STATEMENT).difference(Subject::TYPE);
    const FUNCTION: Subject = Subject::FUNCTION;
    const SYMBOL: Subject = FUNCTION.union(Subject::STATIC);
    Some(match name {
        b"alias" => (Alias(Flags::empty()), SYMBOL),
        b"aligned" => (Aligned, ANY),
        b"always_inline" => (Flag(Flags::ALWAYS_INLINE), FUNCTION | Subject::STATEMENT),
        b"cleanup" => (Cleanup, Subject::AUTOMATIC),
        b"cold" => (Flag(Flags::COLD), FUNCTION | Subject::LABEL),
        b"common" => (Flag(Flags::COMMON), Subject::STATIC),
        b"const" => (Flag(Flags::CONST), ANY),
        b"constructor" => (Constructor, FUNCTION),
        b"deprecated" => (Retired(Flags::DEPRECATED), ANY),
        b"destructor" => (Destructor, FUNCTION),
        b"fallthrough" => (Fallthrough, Subject::STATEMENT),
        b"format" => (Format, ANY),
        b"format_arg" => (FormatArgument, ANY),
        b"gnu_inline" => (Flag(Flags::GNU_INLINE), FUNCTION),
        b"hot" => (Flag(Flags::HOT), FUNCTION | Subject::LABEL),
        b"ifunc" => (Alias(Flags::INDIRECT_FUNCTION), FUNCTION),
        b"malloc" => (Flag(Flags::MALLOC), FUNCTION),
        b"mode" => (Mode, ANY),
        b"no_stack_protector" => (Flag(Flags::NO_STACK_PROTECTOR), FUNCTION),
        b"nocommon" => (Flag(Flags::NOCOMMON), Subject::STATIC),
        b"noinline" => (Flag(Flags::NOINLINE), FUNCTION | Subject::STATEMENT),
        b"nonnull" => (Nonnull, ANY),
        b"nonstring" => (Flag(Flags::NONSTRING), ANY),
        b"noreturn" => (Noreturn, ANY),
        b"nothrow" => (Flag(Flags::NOTHROW), ANY),
        b"packed" => (Flag(Flags::PACKED), Subject::TAG | Subject::MEMBER),
        b"pure" => (Flag(Flags::PURE), ANY),
        b"retain" | b"used" => (Flag(Flags::KEEP), SYMBOL | Subject::TYPEDEF | Subject::TAG),
        b"returns_nonnull" => (Flag(Flags::RETURNS_NONNULL), FUNCTION),
        b"returns_twice" => (Flag(Flags::RETURNS_TWICE), FUNCTION),
        b"section" => (Section, SYMBOL),
        b"tls_model" => (TlsModel, Subject::STATIC),
        b"transparent_union" => (Flag(Flags::TRANSPARENT_UNION), Subject::TAG | Subject::TYPEDEF),
        b"unavailable" => (Retired(Flags::UNAVAILABLE), ANY),
        b"unused" => (Flag(Flags::MAYBE_UNUSED), ANY),
        b"vector_size" => (VectorSize, ANY),
        b"visibility" => (Visibility, ANY),
        b"warn_unused_result" => (Flag(Flags::WARN_UNUSED_RESULT), ANY),
        b"weak" => (Flag(Flags::WEAK), SYMBOL),
        b"weakref" => (Alias(Flags::WEAK_REFERENCE), SYMBOL),
        b"annotate" | b"assume" | b"code_align" | b"nomerge" | b"suppress" => (Hint, ANY | Subject::STATEMENT),
        b"btf_type_tag" | b"cdecl" | b"nocf_check" | b"noderef" | b"nonallocating" | b"nonblocking" | b"sysv_abi" => {
            (Hint, ANY | Subject::TYPE)
        }
        _ => {
            let lists =
                [(HINTS, (Hint, ANY)), (TOLERATED, (Tolerated, Subject::all())), (REFUSED, (Refused, Subject::all()))];
            lists.iter().find(|(names, _)| names.as_bytes().split(|&byte| byte == b' ').any(|known| known == name))?.1
        }
    })
}

const HINTS: &str = "align_value alloc_align alloc_size analyzer_noreturn artificial assume_aligned btf_decl_tag \
    callback convergent counted_by counted_by_or_null disable_sanitizer_instrumentation disable_tail_calls \
    enum_extensibility flag_enum flatten leaf lifetimebound may_alias minsize no_address_safety_analysis no_builtin \
    no_instrument_function no_profile_instrument_function no_sanitize no_sanitize_address no_sanitize_memory \
    no_sanitize_thread no_speculative_load_hardening no_split_stack nodebug noduplicate noescape not_tail_called \
    nouwtable optnone sentinel sized_by sized_by_or_null swift_attr swift_name uninitialized warn_unused \
    xray_never_instrument";

const TOLERATED: &str = "acquire_capability acquire_handle acquire_shared_capability acquired_after acquired_before \
    argument_with_type_tag assert_capability availability bounded capability diagnose_if error \
    exclusive_lock_function exclusive_locks_required exclusive_trylock_function fastcall format_matches gcc_struct \
    guarded_by guarded_var lock_returned lockable locks_excluded min_vector_width no_randomize_layout \
    no_thread_safety_analysis ownership_holds ownership_returns ownership_takes pointer_with_type_tag preferred_type \
    pt_guarded_by randomize_layout regparm release_capability release_shared_capability requires_capability \
    requires_shared_capability shared_lock_function shared_locks_required stdcall target thiscall \
    try_acquire_capability type_tag_for_datatype unlock_function warning";

const REFUSED: &str = "address_space cpu_dispatch cpu_specific enable_if ext_vector_type force_align_arg_pointer \
    function_return internal_linkage interrupt matrix_type ms_abi ms_struct musttail naked neon_vector_type \
    no_caller_saved_registers overloadable pass_dynamic_object_size pass_object_size patchable_function_entry \
    preserve_all preserve_most preserve_none regcall scalar_storage_order selectany speculative_load_hardening \
    swiftcall symver target_clones target_version vectorcall weak_import zero_call_used_regs";
