//! The `preprocessor` stage.
