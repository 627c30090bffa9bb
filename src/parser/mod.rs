//! The `parser` stage.
