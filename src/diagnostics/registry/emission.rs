//! What only shows when code is generated.

diagnostics! {
    Emission {
        Unsupported { what: String } => Error, "", "{what} is not supported";
    }
}
