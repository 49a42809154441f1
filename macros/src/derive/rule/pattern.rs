//! Compiles `pattern = ".."` to the tables of a minimal automaton.
//!
//! Const code could not run a regex engine in reasonable time, but it can take one step through a
//! table for each byte. regex-automata builds the automaton. Its own is made for searching, so we
//! copy out only what a match of the whole text needs.

use std::collections::HashMap;

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use regex_automata::dfa::{Automaton, StartKind, dense};
use regex_automata::nfa::thompson::{self, WhichCaptures};
use regex_automata::util::primitives::StateID;
use regex_automata::util::{start, syntax};
use regex_automata::{Anchored, MatchKind};
use syn::{Error, LitStr};

use super::minimize::{State, minimize};

/// How much memory each stage of the compilation may take, in bytes. It bounds the time too.
const MAX_BYTES: usize = 4 << 20;

const TOO_LARGE: &str = "this pattern is too large to check at build time; use `len` instead of a \
                         long repetition, or ASCII classes such as `[0-9A-Za-z_]` instead of `\\w`";

/// The owned form of `prebake_check::schema::Pattern`, which describes the tables.
pub struct Pattern {
    text: String,
    classes: [u8; 256],
    stride: usize,
    transitions: Vec<u8>,
    accepting: Vec<u8>,
}

impl Pattern {
    pub fn new(literal: &LitStr) -> syn::Result<Self> {
        Self::compile(&literal.value()).map_err(|message| Error::new(literal.span(), message))
    }

    fn compile(text: &str) -> Result<Self, String> {
        let dfa = build(text)?;
        let classes: [u8; 256] = std::array::from_fn(|byte| {
            u8::try_from(byte).map_or(0, |byte| dfa.byte_classes().get(byte))
        });
        // The bytes of a class are consecutive.
        let mut samples: Vec<u8> = (0..=u8::MAX).collect();
        samples.dedup_by_key(|byte| classes[usize::from(*byte)]);

        let states = minimize(&reachable(&dfa, &samples)?);
        if states.len() == 1 {
            return Err("no text matches this pattern".to_owned());
        }
        let mut transitions = Vec::new();
        for next in states.iter().flat_map(|state| &state.next) {
            let next = u16::try_from(*next).map_err(|_| TOO_LARGE)?;
            transitions.extend(next.to_le_bytes());
        }
        Ok(Self {
            text: text.to_owned(),
            classes,
            stride: samples.len(),
            transitions,
            accepting: states.iter().map(|state| state.accepts.into()).collect(),
        })
    }

    /// An expression of the type `prebake_check::schema::Pattern`.
    pub fn expand(&self, private: &TokenStream) -> TokenStream {
        let Self { text, stride, .. } = self;
        let classes = Literal::byte_string(&self.classes);
        let transitions = Literal::byte_string(&self.transitions);
        let accepting = Literal::byte_string(&self.accepting);
        quote! {
            #private::Pattern {
                text: #text,
                classes: #classes,
                stride: #stride,
                transitions: #transitions,
                accepting: #accepting,
            }
        }
    }
}

fn build(text: &str) -> Result<dense::DFA<Vec<u32>>, String> {
    let tree = syntax::parse(text).map_err(|error| error.to_string())?;
    if tree.properties().look_set().contains_word_unicode() {
        let message = r"a pattern cannot have Unicode word boundaries; write `(?-u:\b)` for ASCII";
        return Err(message.to_owned());
    }
    // With a valid tree and these settings, the size is all that either stage can object to.
    let config = thompson::Config::new()
        .which_captures(WhichCaptures::None)
        .nfa_size_limit(Some(MAX_BYTES));
    let nfa = thompson::Compiler::new()
        .configure(config)
        .build_from_hir(&tree)
        .map_err(|_| TOO_LARGE)?;
    // A search for the first match would stop after the `a` of `a|ab`.
    let config = dense::Config::new()
        .match_kind(MatchKind::All)
        .start_kind(StartKind::Anchored)
        .accelerate(false)
        .dfa_size_limit(Some(MAX_BYTES))
        .determinize_size_limit(Some(MAX_BYTES));
    dense::Builder::new()
        .configure(config)
        .build_from_nfa(&nfa)
        .map_err(|_| TOO_LARGE.to_owned())
}

/// The dead state, the start, and all that it leads to. `samples` has a byte of each class.
fn reachable(dfa: &impl Automaton, samples: &[u8]) -> Result<Vec<State>, String> {
    let start = dfa
        .start_state(&start::Config::new().anchored(Anchored::Yes))
        .map_err(|error| error.to_string())?;
    let mut ids = vec![start];
    let mut numbers = HashMap::from([(start, 1)]);
    let mut states = vec![State {
        accepts: false,
        next: vec![0; samples.len()],
    }];
    while let Some(&id) = ids.get(states.len() - 1) {
        let mut number = |next: StateID| {
            if dfa.is_dead_state(next) {
                return 0;
            }
            *numbers.entry(next).or_insert_with(|| {
                ids.push(next);
                ids.len()
            })
        };
        let next = samples.iter().map(|byte| number(dfa.next_state(id, *byte)));
        states.push(State {
            // A match shows one step late, and the last step is the end of the input.
            accepts: dfa.is_match_state(dfa.next_eoi_state(id)),
            next: next.collect(),
        });
    }
    Ok(states)
}

#[cfg(test)]
mod tests {
    use prebake_check::schema;
    use regex_automata::nfa::thompson::pikevm::PikeVM;

    use super::{Pattern, TOO_LARGE};

    const LETTERS: [&str; 9] = ["a", "a", "b", "b", "0", " ", "\n", "É", "é"];

    /// Asserts that both matchers agree on random texts, and counts those that match.
    fn compare(text: &str, random: &mut fastrand::Rng) -> usize {
        let reference = PikeVM::new(&format!(r"\A(?:{text})\z")).unwrap();
        let mut cache = reference.create_cache();
        let compiled = Pattern::compile(text).map(|pattern| schema::Pattern {
            text: "",
            classes: Box::leak(Box::new(pattern.classes)),
            stride: pattern.stride,
            transitions: pattern.transitions.leak(),
            accepting: pattern.accepting.leak(),
        });
        let mut matches = 0;
        for _ in 0..200 {
            let letters = (0..random.usize(..5)).map(|_| random.choice(LETTERS).unwrap());
            let sample: String = letters.collect();
            let found = compiled.as_ref().is_ok_and(|ours| ours.matches(&sample));
            let expected = reference.is_match(&mut cache, &sample);
            assert_eq!(found, expected, "{text:?} on {sample:?}");
            matches += usize::from(found);
        }
        matches
    }

    fn random_pattern(depth: u32, random: &mut fastrand::Rng) -> String {
        let atoms = ["a", "b", "é", ".", "[^a]", "", "^", "$", r"(?-u:\b)"];
        if depth == 0 {
            return random.choice(atoms).unwrap().to_owned();
        }
        let left = random_pattern(depth - 1, random);
        let right = random_pattern(random.u32(..depth), random);
        let repeat = random.choice(["", "*", "+", "?", "*?", "{1,2}"]).unwrap();
        let joint = random.choice(["", "|"]).unwrap();
        format!("({left}{joint}{right}){repeat}")
    }

    #[test]
    fn chosen_patterns_match_as_in_regex_automata() {
        let random = &mut fastrand::Rng::with_seed(1);
        let patterns = [
            "",
            "a|ab",
            "a+?",
            "^a*$",
            "(?i)é+",
            r"\w+",
            r"\d?\s",
            r"\p{Lu}.*",
            r"\p{Latin}+",
            r"(?ms).*^a$.*",
        ];
        for text in patterns {
            assert!(compare(text, random) > 0, "{text}");
        }
    }

    #[test]
    fn random_patterns_match_as_in_regex_automata() {
        let random = &mut fastrand::Rng::with_seed(2);
        let counts = (0..200).map(|_| compare(&random_pattern(3, random), random));
        assert!(counts.sum::<usize>() > 2000);
    }

    #[test]
    fn the_automaton_is_minimal() {
        let states = |text| Pattern::compile(text).unwrap().accepting.len();
        assert_eq!(states("a+"), 3);
        assert_eq!(states("a|aa|aaa+"), 3);
        assert_eq!(states("(a|b)*abb"), 5);
        assert_eq!(states("#[0-9a-f]{6}"), 9);
    }

    #[test]
    fn what_cannot_be_compiled_says_why() {
        let error = |text| Pattern::compile(text).err().unwrap();
        assert!(error("[a").contains("unclosed character class"));
        assert!(error(r"\bword").contains("word boundaries"));
        assert_eq!(error("a^b"), "no text matches this pattern");
        assert_eq!(error("[ab]*a[ab]{30}"), TOO_LARGE);
        assert_eq!(error("a{9999}{9999}"), TOO_LARGE);
    }
}
