//! The `explore` stage.
