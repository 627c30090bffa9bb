//! What only shows when code is generated.

diagnostics! {
    Emission {
        Unsupported { what: String } => Error, "", "{what} is not supported";
        DuplicateSymbol { name: String } => Error, "", "two definitions have the symbol name '{name}'";
        AliasOfUndefined { name: String } => Error, "", "alias must point to something that this file defines, and '{name}' is not";
        AliasCycle => Error, "", "alias definition is part of a cycle";
    }
}
