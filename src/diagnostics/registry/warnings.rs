//! Valid code that is probably a mistake.

diagnostics! {
    Suspicious {
        UnusedVariable { name: String } => Off("unused-variable"), "", "unused variable '{name}'";
    }
}
