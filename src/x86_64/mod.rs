//! The `x86_64` stage.
