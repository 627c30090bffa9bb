//! What attributes say of an object or a function, beyond its flags.

use super::StringId;

/// The attributes that carry a value.
#[derive(Clone, Debug, PartialEq)]
pub struct Attributes {
    /// From `_Alignas` or `aligned`. It replaces the type's alignment.
    pub align: Option<u32>,
    /// The symbol's name where it is not the identifier: `asm("name")`, or `name` for `__builtin_name`.
    pub asm_label: Option<StringId>,
    pub section: Option<StringId>,
    /// The symbol that `alias`, `weakref` or `ifunc` names.
    pub alias: Option<StringId>,
    pub visibility: Option<Visibility>,
    pub tls_model: Option<TlsModel>,
    /// The priority, which is 65535 by default.
    pub constructor: Option<u16>,
    pub destructor: Option<u16>,
    pub format: Option<Format>,
    /// `format_arg`: the argument, counted from zero, that the returned format string is a translation of.
    pub format_argument: Option<u16>,
    /// One bit for each of the first 64 arguments that must not be null.
    pub nonnull: u64,
    /// The text given to `deprecated` or `unavailable`.
    pub message: Option<StringId>,
}

impl Attributes {
    pub const NONE: Attributes = Attributes {
        align: None,
        asm_label: None,
        section: None,
        alias: None,
        visibility: None,
        tls_model: None,
        constructor: None,
        destructor: None,
        format: None,
        format_argument: None,
        nonnull: 0,
        message: None,
    };

    /// Adds what a later declaration says.
    pub(in crate::sema) fn merge(&mut self, later: &Attributes) {
        *self = Attributes {
            align: self.align.max(later.align),
            asm_label: later.asm_label.or(self.asm_label),
            section: later.section.or(self.section),
            alias: later.alias.or(self.alias),
            visibility: later.visibility.or(self.visibility),
            tls_model: later.tls_model.or(self.tls_model),
            constructor: later.constructor.or(self.constructor),
            destructor: later.destructor.or(self.destructor),
            format: later.format.or(self.format),
            format_argument: later.format_argument.or(self.format_argument),
            nonnull: self.nonnull | later.nonnull,
            message: later.message.or(self.message),
        };
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    Default,
    Hidden,
    Protected,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TlsModel {
    GlobalDynamic,
    LocalDynamic,
    InitialExec,
    LocalExec,
}

/// The `format` attribute, which library functions such as `printf` have without saying so.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    pub family: FormatFamily,
    /// Which argument is the format string, counted from zero.
    pub string: u16,
    /// The first argument that it describes; `None` if they come in a `va_list`.
    pub first_argument: Option<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FormatFamily {
    Printf,
    Scanf,
}
