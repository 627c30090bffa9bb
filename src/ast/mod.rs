//! The `ast` stage.
