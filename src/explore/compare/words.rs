//! Splits a line of LLVM text into words, up to its comment.

/// A name, keyword, number, string or punctuation mark.
#[derive(Clone, Copy, Debug)]
pub struct Word<'a> {
    /// The white space before it.
    pub gap: &'a str,
    pub text: &'a str,
}

pub struct Words<'a> {
    rest: &'a str,
}

pub fn words(line: &str) -> Words<'_> {
    Words { rest: line }
}

impl<'a> Words<'a> {
    pub fn rest(&self) -> &'a str {
        self.rest
    }

    /// Skips a group in parentheses that starts at the next word.
    pub fn skip_parentheses(&mut self) {
        let mut depth = 0;
        for word in self {
            depth += i32::from(word.text == "(") - i32::from(word.text == ")");
            if depth <= 0 {
                break;
            }
        }
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = Word<'a>;

    fn next(&mut self) -> Option<Word<'a>> {
        let start = self.rest.trim_start();
        let first = start.chars().next().filter(|&first| first != ';')?;
        let sigil = usize::from(matches!(first, '%' | '@' | '!' | '#'));
        let in_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"-._$+".contains(byte);
        let mut length = sigil + start.bytes().skip(sigil).take_while(in_name).count();
        // A quote inside a string is written `\22`, so the next one ends it.
        if let Some(quoted) = start[length..].strip_prefix('"') {
            length += 1 + quoted.find('"').map_or(quoted.len(), |end| end + 1);
        }
        let gap = &self.rest[..self.rest.len() - start.len()];
        let (text, rest) = start.split_at(length.max(first.len_utf8()));
        self.rest = rest;
        Some(Word { gap, text })
    }
}
