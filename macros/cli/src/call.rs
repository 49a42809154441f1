//! A macro call of the game: where it is, what it names, and the types that it checks against.

use std::path::PathBuf;
use std::sync::Arc;

use cargo_metadata::diagnostic::DiagnosticSpan;
use prebake_formats::loader::Site;
use prebake_formats::prefab::{Pointer, ReadOptions};
use prebake_syntax::{Diagnostic, Format};
use proc_macro2::{TokenStream, TokenTree};
use serde::{Deserialize, Serialize};
use syn::Lit;

/// A macro that reads assets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Macro {
    Prefab,
    Prefabs,
    Data,
    Table,
    Files,
    Blockstate,
    Blockstates,
    Script,
}

impl Macro {
    /// The macro of this name, such as `include_prefab`.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name.strip_prefix("include_")? {
            "prefab" => Self::Prefab,
            "prefabs" => Self::Prefabs,
            "data" => Self::Data,
            "table" => Self::Table,
            "files" => Self::Files,
            "blockstate" => Self::Blockstate,
            "blockstates" => Self::Blockstates,
            "script" => Self::Script,
            _ => return None,
        })
    }

    /// Whether it checks its assets against Rust types.
    pub fn is_typed(self) -> bool {
        matches!(
            self,
            Self::Prefab | Self::Prefabs | Self::Data | Self::Table
        )
    }
}

/// One call.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Call {
    pub kind: Macro,
    pub arguments: Arguments,
    /// The root of its package.
    pub package: PathBuf,
    pub out_dir: Option<PathBuf>,
    pub caller: Option<PathBuf>,
    /// The folder that messages show paths from.
    pub working_dir: PathBuf,
    /// Its path argument, if the compiler has reported it.
    pub span: Option<DiagnosticSpan>,
    /// The digest of its types, if it has any and they are known.
    pub digest: Option<u64>,
    /// What `prebake_check::describe` has written of them. Many calls share one.
    #[serde(skip)]
    pub description: Option<Arc<str>>,
}

impl Call {
    /// A call of which no more is known than its text.
    pub fn new(kind: Macro, arguments: Arguments, site: Site) -> Self {
        Self {
            kind,
            arguments,
            package: site.package,
            out_dir: site.out_dir,
            caller: site.caller,
            working_dir: site.working_dir,
            span: None,
            digest: None,
            description: None,
        }
    }

    pub fn site(&self) -> Site {
        Site {
            package: self.package.clone(),
            out_dir: self.out_dir.clone(),
            caller: self.caller.clone(),
            working_dir: self.working_dir.clone(),
        }
    }

    /// Whether both read the same files in the same way, whatever their types.
    pub fn reads_as(&self, other: &Self) -> bool {
        self.kind == other.kind && self.arguments == other.arguments && self.caller == other.caller
    }
}

/// What a call says about the files to read.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arguments {
    /// The name of the item that it declares.
    pub name: String,
    /// Its path, or those of several packs. There is at least one.
    pub paths: Vec<String>,
    /// Each option, with the strings of its value.
    pub options: Vec<(String, Vec<String>)>,
}

impl Arguments {
    /// Reads the text between a call's brackets. The macro judges its syntax, so this is lenient.
    pub fn parse(text: &str) -> Option<Self> {
        let tokens: Vec<TokenTree> = text.parse::<TokenStream>().ok()?.into_iter().collect();
        let is_path = |pair: &[TokenTree]| is_punct(&pair[0], '=') && !strings(&pair[1]).is_empty();
        let (header, rest) = tokens.split_at(tokens.windows(2).position(is_path)? + 1);
        let mut after_keyword = header.iter().skip_while(|token| !is_ident(token, "enum"));
        let name = after_keyword.nth(1).map(ToString::to_string);

        let options = rest.split(|token| is_punct(token, ',')).skip(1);
        let options = options.filter_map(|option| match option {
            [TokenTree::Ident(name), value @ ..] => {
                Some((name.to_string(), value.iter().flat_map(strings).collect()))
            }
            _ => None,
        });
        Some(Self {
            name: name.unwrap_or_default().replace("r#", ""),
            paths: strings(&rest[0]),
            options: options.collect(),
        })
    }

    /// The strings of an option, if it is given.
    pub fn list(&self, option: &str) -> Option<&[String]> {
        let (_, values) = self.options.iter().find(|(name, _)| name == option)?;
        Some(values)
    }

    /// The string of an option.
    pub fn get(&self, option: &str) -> Option<&str> {
        self.list(option)?.first().map(String::as_str)
    }

    pub fn has(&self, option: &str) -> bool {
        self.list(option).is_some()
    }

    /// `format`, `at` and `exclude`, as the engine takes them.
    pub fn read_options(&self) -> Result<ReadOptions, Diagnostic> {
        let mut options = ReadOptions {
            format: self.get("format").and_then(Format::named),
            at: Pointer::parse(self.get("at").unwrap_or_default())?,
            ..ReadOptions::default()
        };
        for pattern in self.list("exclude").unwrap_or_default() {
            options.exclude.add(pattern)?;
        }
        Ok(options)
    }
}

fn is_punct(token: &TokenTree, wanted: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == wanted)
}

fn is_ident(token: &TokenTree, wanted: &str) -> bool {
    matches!(token, TokenTree::Ident(ident) if ident == wanted)
}

/// The value of a string literal, or of each one in a list.
fn strings(token: &TokenTree) -> Vec<String> {
    match token {
        TokenTree::Literal(literal) if let Lit::Str(text) = Lit::new(literal.clone()) => {
            vec![text.value()]
        }
        TokenTree::Group(group) => {
            let items = group.stream().into_iter();
            items.flat_map(|item| strings(&item)).collect()
        }
        _ => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_path_and_the_options_are_found_among_types_and_attributes() {
        let text = r##"#[doc = "x"] pub enum r#Id: Row<Item = u8, 2> = r#"a "b".csv"#,
                       exclude = ["*.md", "x"], key = "name", world = &mut make("a", 1);"##;
        let arguments = Arguments::parse(text).unwrap();
        assert_eq!(arguments.name, "Id");
        assert_eq!(arguments.paths, [r#"a "b".csv"#]);
        assert_eq!(arguments.list("exclude").unwrap(), ["*.md", "x"]);
        assert_eq!(arguments.get("key"), Some("name"));
        assert!(arguments.has("world") && !arguments.has("at"));
    }

    #[test]
    fn a_call_without_a_literal_path_is_none() {
        assert_eq!(Arguments::parse("struct A: Game = $path"), None);
    }
}
