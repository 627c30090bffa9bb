//! The `llvm` stage.
