//! Texts that a parser may accept, made from one that is being typed.
//!
//! Each has a [`MARK`] at the cursor. They differ in what they add: quotes around the word, a value
//! after it, commas, and the brackets that are still open. So one set of guesses serves every format,
//! and each format's own parser judges them. `{"hp": 3 spe|` becomes, among others:
//!
//! ```text
//! {"hp": 3 ,"speMARK": 0
//! }
//! ```

use prebake_syntax::Format;

/// A word of every format, which no asset is likely to hold.
pub const MARK: &str = "zq9cursor";

/// One guess.
pub struct Repair {
    pub text: String,
    /// Whether it has added a value, and so made a key of the word.
    pub adds_value: bool,
}

/// The guesses, from the least change to the most.
pub fn repairs(text: &str, offset: usize, format: &Format) -> impl Iterator<Item = Repair> {
    let (head, tail) = text.split_at(offset);
    let open = Open::at_end_of(head);
    let (start, end, words) = words(head, tail, open.quote);
    let before = &text[..start];
    let after = &text[end..];

    let next_lines = &after[after.find(['\r', '\n']).unwrap_or(after.len())..];
    let endings = [
        (String::new(), after),
        (open.closers(open.on_earlier_lines), after),
        (open.closers(open.on_earlier_lines), next_lines),
        (format!("\n{}", open.closers(0)), ""),
    ];
    let commas: &[_] = if open.brackets.is_empty() {
        &[("", "")]
    } else {
        &[("", ""), ("", ","), (",", ""), (",", ",")]
    };
    let value = format!("{}0", format.notation.assign);

    let mut guesses = Vec::new();
    for (closers, rest) in endings {
        for (comma_before, comma_after) in commas {
            for word in &words {
                for value in ["", &value] {
                    let middle = format!("{comma_before}{word}{value}{closers}{comma_after}");
                    guesses.push((middle, rest, !value.is_empty()));
                }
            }
        }
    }
    // Any text is a cell of a sheet.
    if format.entries.is_none() {
        guesses.truncate(1);
    }
    guesses
        .into_iter()
        .map(move |(middle, rest, adds_value)| Repair {
            text: [before, &middle, rest].concat(),
            adds_value,
        })
}

/// Where the word at the cursor starts and ends, and the ways to write it with the mark.
fn words(head: &str, tail: &str, quote: Option<char>) -> (usize, usize, Vec<String>) {
    let is_in_word = |char: char| !char.is_whitespace() && !"{}[](),:=\"'".contains(char);
    let bare_end = tail.len() - tail.trim_start_matches(is_in_word).len();
    let Some(quote) = quote else {
        let start = head.trim_end_matches(is_in_word).len();
        let word = format!("{}{MARK}{}", &head[start..], &tail[..bare_end]);
        let quoted = format!("\"{word}\"");
        return (start, head.len() + bare_end, vec![word, quoted]);
    };
    let line = tail.lines().next().unwrap_or_default();
    let is_closed = line.matches(quote).count() % 2 == 1;
    let closed_end = line.find(quote).filter(|_| is_closed).map(|at| at + 1);
    let end = closed_end.unwrap_or(bare_end);
    let start = head.rfind(quote).unwrap_or(head.len());
    let mut words = vec![format!("{}{MARK}{}", &head[start..], &tail[..end])];
    words.extend((!is_closed).then(|| format!("{}{quote}", words[0])));
    (start, head.len() + end, words)
}

/// What is still open at the end of a text.
#[derive(Default)]
struct Open {
    /// What would close each bracket, outermost first.
    brackets: Vec<char>,
    /// How many of those are from before the last line.
    on_earlier_lines: usize,
    quote: Option<char>,
}

impl Open {
    fn at_end_of(text: &str) -> Self {
        let mut open = Self::default();
        for line in text.split('\n') {
            open.on_earlier_lines = open.brackets.len();
            open.quote = None;
            open.read_line(line);
        }
        open
    }

    fn read_line(&mut self, line: &str) {
        let mut previous = ' ';
        for (at, char) in line.char_indices() {
            let is_comment = char == '#' || line[at..].starts_with("//");
            match (self.quote, char) {
                (Some(quote), _) if char == quote && previous != '\\' => self.quote = None,
                (None, '"' | '\'') if !previous.is_alphanumeric() => self.quote = Some(char),
                (None, _) if is_comment && previous.is_whitespace() => return,
                (None, '{') => self.brackets.push('}'),
                (None, '[') => self.brackets.push(']'),
                (None, '(') => self.brackets.push(')'),
                (None, '}' | ']' | ')') => {
                    self.brackets.pop();
                    self.on_earlier_lines = self.on_earlier_lines.min(self.brackets.len());
                }
                _ => {}
            }
            // An escaped backslash escapes nothing.
            previous = if previous == '\\' { '_' } else { char };
        }
    }

    /// What closes all but the first `kept` brackets.
    fn closers(&self, kept: usize) -> String {
        self.brackets[kept..].iter().rev().collect()
    }
}
