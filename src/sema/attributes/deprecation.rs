//! Uses of what is `deprecated` or `unavailable`, which together are called retired.

use super::Requests;
use super::table::Meaning;
use crate::ast;
use crate::diagnostics::registry::Semantic;
use crate::sema::checker::Checker;
use crate::sema::{Flags, StringId};
use crate::source::{Span, Symbol};

impl Checker<'_, '_> {
    /// Remembers that the type, member or enumerator that is declared as `name` is deprecated, if it is.
    #[inline]
    pub fn note_deprecation(&mut self, name: ast::Name, requests: Requests) {
        if requests.has(Flags::DEPRECATED) {
            self.file.deprecated.insert(name.span, requests.attributes().message);
            self.file.deprecated_names.replace(name.symbol, true);
        }
    }

    /// Warns of a use of a type, member or enumerator, if that is deprecated. `declaration` finds where it is declared.
    #[inline(always)]
    pub fn check_deprecated(&mut self, used: ast::Name, declaration: impl FnOnce(&Self) -> Span) {
        if self.file.deprecated_names.get(used.symbol)
            && let declaration = declaration(self)
            && let Some(&message) = self.file.deprecated.get(&declaration)
        {
            self.report_retired(used.symbol, declaration, message, used.span, false);
        }
    }

    /// Reports a use of something deprecated or unavailable.
    #[cold]
    pub fn report_retired(
        &mut self,
        name: Symbol,
        declaration: Span,
        why: Option<StringId>,
        span: Span,
        is_gone: bool,
    ) {
        if self.is_inside_retired() {
            return;
        }
        let name = self.text(name);
        let note =
            format!("'{name}' has been explicitly marked {} here", if is_gone { "unavailable" } else { "deprecated" });
        let reason =
            why.map_or(String::new(), |id| format!(": {}", String::from_utf8_lossy(self.unit.strings.bytes(id))));
        let kind = if is_gone { Semantic::Unavailable { name, reason } } else { Semantic::Deprecated { name, reason } };
        self.report(span, kind).note(declaration, note);
    }

    /// What is itself deprecated or unavailable may use others that are.
    fn is_inside_retired(&mut self) -> bool {
        let mut attributes = self.declaring.into_iter().flatten();
        attributes.any(|attribute| matches!(self.meaning(attribute), Some((Meaning::Retired(_), _))))
            || self.body.function.is_some_and(|function| self.unit[function].is(Flags::RETIRED))
    }
}
