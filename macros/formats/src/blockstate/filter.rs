//! A call's `only` and `exclude`: patterns for the names of the blocks to bake.

use glob::Pattern;
use prebake_syntax::{Diagnostic, Diagnostics, Lint};

use super::{Location, Options};

/// Which blocks are baked.
pub(super) struct Filter {
    only: Option<Vec<Pattern>>,
    exclude: Vec<Pattern>,
}

impl Filter {
    /// Reads the patterns, and reports those that match none of the packs' `blocks`.
    pub fn new(options: &Options, blocks: &[&Location], diagnostics: &mut Diagnostics) -> Self {
        let mut patterns = |option: &str, list: &[String]| -> Vec<Pattern> {
            let parse = |written: &String| pattern(option, written, blocks, diagnostics);
            list.iter().filter_map(parse).collect()
        };
        Self {
            only: options.only.as_ref().map(|only| patterns("only", only)),
            exclude: patterns("exclude", &options.exclude),
        }
    }

    pub fn takes(&self, block: &Location) -> bool {
        let is_in = |list: &[Pattern]| {
            list.iter()
                .any(|pattern| pattern.matches(&block.to_string()))
        };
        self.only.as_deref().is_none_or(is_in) && !is_in(&self.exclude)
    }
}

/// Reads `demo:*_stairs`. Without a namespace it is the game's, as any name is.
fn pattern(
    option: &str,
    written: &str,
    blocks: &[&Location],
    diagnostics: &mut Diagnostics,
) -> Option<Pattern> {
    let location = Location::split(written);
    let pattern = Pattern::new(&location.to_string()).map_err(|_| {
        let error = Diagnostic::unplaced(format!("`{written}` in `{option}` is no pattern"));
        error.help("write a block's name, with `*` for any text, as in `demo:*_stairs`")
    });
    let pattern = diagnostics.take(pattern)?;
    if !blocks
        .iter()
        .any(|block| pattern.matches(&block.to_string()))
    {
        let help = match location.nearest(blocks.iter().copied()) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => "write `namespace:block`, with `*` for any text".to_owned(),
        };
        let error = Diagnostic::unplaced(format!("`{written}` in `{option}` matches no block"));
        diagnostics.push(error.help(help).lint(Lint::UnmatchedPattern));
    }
    Some(pattern)
}
