//! The `opt` stage.
