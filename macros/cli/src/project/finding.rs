//! A mistake, with all that it takes to show it, and the edit that its help proposes.

use std::ops::Range;
use std::path::Path;

use prebake_check::name::typo_distance;
use prebake_syntax::{Diagnostic, Source, Sources, Span};

use crate::call::Call;

/// How every help that proposes another spelling starts. The const checker can give out nothing but
/// text, so this is where the spelling is taken from.
const PROPOSAL: &str = "did you mean `";

#[derive(Clone, Copy)]
pub struct Finding<'a> {
    pub diagnostic: &'a Diagnostic,
    pub sources: &'a Sources,
    /// The call whose reading has found it.
    pub call: &'a Call,
}

/// A text to write in place of another.
pub struct Fix {
    pub span: Span,
    pub text: String,
}

impl<'a> Finding<'a> {
    /// The file that it is in. Without one, it is about the call itself.
    pub fn source(&self) -> Option<&'a Source> {
        Some(&self.sources[self.diagnostic.span?.file])
    }

    /// What two readings agree on if they have found the same mistake.
    pub(super) fn key(&self) -> (Option<&'a Path>, Option<(u32, u32)>, &'a str) {
        let path = self.source().map(|source| &*source.path);
        let place = self.diagnostic.span.map(|span| (span.start, span.end));
        (path, place, &self.diagnostic.message)
    }

    /// The edit of a "did you mean".
    pub fn fix(&self) -> Option<Fix> {
        let own = self
            .diagnostic
            .span
            .zip(self.diagnostic.help_text(self.sources));
        let related = self.diagnostic.related.as_ref();
        let related = related.map(|related| (related.span, related.label.clone()));
        own.into_iter().chain(related).find_map(|(span, help)| {
            let (_, proposal) = help.split_once(PROPOSAL)?;
            let (meant, rest) = proposal.split_once('`')?;
            let written = str::from_utf8(self.sources[span.file].bytes.get(span.range())?).ok()?;
            let wrong = match rest.strip_prefix(", not `") {
                Some(rest) => part(written, rest.split_once('`')?.0)?,
                None => misspelt(written, meant),
            };
            let start = span.range().start;
            Some(Fix {
                span: Span::new(span.file, start + wrong.start..start + wrong.end),
                text: meant.to_owned(),
            })
        })
    }
}

/// The pieces of a text between its quotes and separators.
fn pieces(written: &str) -> impl Iterator<Item = Range<usize>> {
    let is_separator = |char| matches!(char, '"' | '\'' | '/' | '|' | '#' | ',' | '=' | '!' | ' ');
    let mut start = 0;
    written.split(is_separator).map(move |piece| {
        let range = start..start + piece.len();
        start = range.end + 1;
        range
    })
}

/// Where a path has the folder or the file `name`.
fn part(written: &str, name: &str) -> Option<Range<usize>> {
    let mut starts = pieces(written).map(|piece| piece.start);
    let start = starts.find(|&start| {
        let rest = written[start..].strip_prefix(name);
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['/', '"', '\'', '#', '|']))
    })?;
    Some(start..start + name.len())
}

/// What `meant` is to replace: all that is between the quotes, unless a piece of that is nearer.
fn misspelt(written: &str, meant: &str) -> Range<usize> {
    let unquoted = written.trim_start_matches(['"', '\'', '!']);
    let start = written.len() - unquoted.len();
    let whole = start..start + unquoted.trim_end_matches(['"', '\'']).len();
    let near = [whole.clone()]
        .into_iter()
        .chain(pieces(written))
        .filter_map(|range| {
            let piece = Some(&written[range.clone()]).filter(|piece| *piece != meant)?;
            Some((typo_distance(piece, meant)?, range))
        });
    let nearest = near.min_by_key(|(edits, _)| *edits);
    nearest.map_or(whole, |(_, range)| range)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_misspelt_piece_is_replaced() {
        for (written, meant, wrong) in [
            (r#""helth""#, "health", "helth"),
            ("solid|opaqe", "opaque", "opaqe"),
            ("game|lmp", "game|lamp", "game|lmp"),
            (r#""apple""#, "food/apple", "apple"),
            ("'Round Sheild'", "Round Shield", "Round Sheild"),
        ] {
            assert_eq!(&written[misspelt(written, meant)], wrong);
        }
        assert_eq!(part(r#""./art2/art/a b.png""#, "art"), Some(8..11));
        assert_eq!(part("./art/a b.png", "a b.png"), Some(6..13));
    }
}
