//! The facts about an object or a function that take one bit each.

bitflags::bitflags! {
    /// What specifiers, attributes and uses say about an object or a function.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Flags: u64 {
        const FUNCTION = 1 << 0;
        const PARAMETER = 1 << 1;
        const REGISTER = 1 << 2;
        const THREAD_LOCAL = 1 << 3;
        const CONSTEXPR = 1 << 4;
        const INLINE = 1 << 5;
        /// Some declaration makes an inline function's body its external definition, by C99's rule or GNU89's.
        const EXTERNALLY_DEFINED = 1 << 6;
        /// Declared by a call, or by the use of a `__builtin_` name.
        const IMPLICIT = 1 << 7;
        /// Named in an expression, even one that is not evaluated. A local has `mentions` instead.
        const REFERENCED = 1 << 8;
        /// Named in an expression that is evaluated.
        const USED = 1 << 9;
        const ADDRESS_TAKEN = 1 << 10;
        /// The C library function of this name. Set when the function is first named in an expression.
        const LIBRARY = 1 << 11;
        const NORETURN = 1 << 12;
        const RETURNS_TWICE = 1 << 13;
        const WEAK = 1 << 14;
        /// `weakref`: uses refer, weakly, to the symbol in `Attributes::alias`.
        const WEAK_REFERENCE = 1 << 15;
        /// `used` or `retain`: emitted even if nothing refers to it.
        const KEEP = 1 << 16;
        const MAYBE_UNUSED = 1 << 17;
        const ALWAYS_INLINE = 1 << 18;
        const NOINLINE = 1 << 19;
        const GNU_INLINE = 1 << 20;
        const CONST = 1 << 21;
        const PURE = 1 << 22;
        const MALLOC = 1 << 23;
        const COLD = 1 << 24;
        const HOT = 1 << 25;
        const NOTHROW = 1 << 26;
        const WARN_UNUSED_RESULT = 1 << 27;
        const RETURNS_NONNULL = 1 << 28;
        const COMMON = 1 << 29;
        const NOCOMMON = 1 << 30;
        const DEPRECATED = 1 << 31;
        const UNAVAILABLE = 1 << 32;
        /// Either of the two.
        const RETIRED = Self::DEPRECATED.bits() | Self::UNAVAILABLE.bits();
        /// `ifunc`: `Attributes::alias` names a resolver that the dynamic loader calls.
        const INDIRECT_FUNCTION = 1 << 33;
        /// `nonstring`: a character array that need not end in a null.
        const NONSTRING = 1 << 34;
        /// A declaration of it was wrong and has been reported.
        const INVALID = 1 << 35;
        /// `packed`, on its way to a member, a record or an enumeration.
        const PACKED = 1 << 36;
        const TRANSPARENT_UNION = 1 << 37;
        /// C11 6.7.6.3p7: a parameter declared as `[static n]`, which points to that many elements.
        const STATIC_LENGTH = 1 << 38;
        const NO_STACK_PROTECTOR = 1 << 39;
        /// `fallthrough`, on its way to a statement.
        const FALLTHROUGH = 1 << 40;
        /// Some declaration has `_Alignas`.
        const ALIGNAS = 1 << 41;
    }
}
