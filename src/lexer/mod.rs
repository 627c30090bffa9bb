//! Bytes to tokens (C11 6.4).
