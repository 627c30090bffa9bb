//! Characters outside ASCII.

/// The character that `text` starts with, if that is valid UTF-8.
pub fn leading_character(text: &[u8]) -> Option<char> {
    text[..text.len().min(4)].utf8_chunks().next()?.valid().chars().next()
}
