//! Broken constraints, found by semantic analysis.

diagnostics! {
    Semantic {
        DuplicateCase { value: i128 } => Error, "6.8.4.2p3", "duplicate case value '{value}'";
    }
}
