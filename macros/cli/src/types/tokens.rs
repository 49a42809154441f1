//! Reads the words, numbers and texts of a description. Each method gives `None` for anything else.

use std::str::FromStr;

/// What is left of a description.
pub struct Tokens<'a>(pub &'a str);

impl<'a> Tokens<'a> {
    pub fn word(&mut self) -> Option<&'a str> {
        let (word, rest) = self.0.split_once(' ')?;
        self.0 = rest;
        Some(word)
    }

    pub fn number<T: FromStr>(&mut self) -> Option<T> {
        self.word()?.parse().ok()
    }

    pub fn flag(&mut self) -> Option<bool> {
        Some(self.word()? == "1")
    }

    pub fn text(&mut self) -> Option<&'a str> {
        let len = self.number()?;
        let (text, rest) = self.0.split_at_checked(len)?;
        self.0 = rest.strip_prefix(' ')?;
        Some(text)
    }

    pub fn bytes(&mut self) -> Option<Vec<u8>> {
        let (pairs, _) = self.text()?.as_bytes().as_chunks();
        let byte =
            |&[high, low]: &[u8; 2]| Some(high.checked_sub(b'a')? << 4 | low.checked_sub(b'a')?);
        pairs.iter().map(byte).collect()
    }
}
