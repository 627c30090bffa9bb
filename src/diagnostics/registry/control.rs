//! What is reported about the options and pragmas that control diagnostics.

diagnostics! {
    Control {
        TooManyErrors => Fatal, "", "too many errors emitted, stopping now";
        UnknownWarningOption { option: String } => Warning("unknown-warning-option"), "",
            "unknown warning option '-W{option}'";
        UnknownWarningGroup { name: String } => Warning("unknown-warning-option"), "",
            "unknown warning group '-W{name}', ignored";
        UnmatchedDiagnosticPop => Warning("unknown-pragmas"), "", "pragma diagnostic pop could not pop, no matching push";
    }
}
