//! What the parser reports.

diagnostics! {
    Syntax {
        ExpectedExpression => Error, "", "expected expression";
    }
}
