//! The `sources` of one atlas file.

use std::collections::HashMap;
use std::sync::Arc;

use glob::Pattern;
use prebake_check::suggest::suggest;
use prebake_syntax::{Diagnostic, Value};

use crate::block::location::GAME;
use crate::blockstate::Location;
use crate::blockstate::json::{Object, Reader, all_of};

const TYPES: [&str; 5] = [
    "directory",
    "single",
    "filter",
    "unstitch",
    "paletted_permutations",
];

/// The most sprites that one source may make out of textures and palettes.
const MAX_PERMUTATIONS: usize = 100_000;

/// One item of `sources`.
pub(super) enum Source {
    /// Every image below a folder, in any namespace. Its name there follows the `prefix`.
    Directory {
        folder: Arc<str>,
        prefix: Arc<str>,
    },
    /// Sprites that are named one by one.
    Sprites(HashMap<Location, Sprite>),
    Filter(Filter),
    /// One of a mod's own type.
    Unknown,
}

pub(super) struct Sprite {
    pub image: Location,
    pub edit: Option<Edit>,
}

/// How a sprite differs from its image.
#[cfg_attr(
    not(feature = "atlas"),
    expect(dead_code, reason = "only an atlas has pixels")
)]
pub(in crate::blockstate) enum Edit {
    /// It is a part of it, which has this corner and size where the image has the size `whole`.
    Crop {
        corner: [f32; 2],
        size: [f32; 2],
        whole: [f32; 2],
    },
    /// Each colour of the image `key` becomes the one at the same place in the image `palette`.
    Recolor { key: Location, palette: Location },
}

/// Removes the earlier sprites whose namespace and path each match one of their patterns.
pub(super) struct Filter {
    namespace: Vec<Pattern>,
    path: Vec<Pattern>,
}

impl Filter {
    pub fn removes(&self, sprite: &Location) -> bool {
        let is_in =
            |patterns: &[Pattern], text| patterns.iter().any(|pattern| pattern.matches(text));
        is_in(&self.namespace, &sprite.namespace) && is_in(&self.path, &sprite.path)
    }
}

impl Reader<'_> {
    pub(super) fn sources(&mut self, document: &Value) -> Option<Vec<Source>> {
        let object = self.object(document, r#"{"sources": [..]}"#)?;
        let sources = self.required(document, &object, "sources")?;
        let sources = self.list(sources)?.iter();
        Some(sources.filter_map(|source| self.source(source)).collect())
    }

    fn source(&mut self, value: &Value) -> Option<Source> {
        let object = self.object(value, r#"{"type": "single", "resource": ".."}"#)?;
        let written = self.required_text(value, &object, "type")?;
        let kind = Location::split(&written.text);
        if &*kind.namespace != GAME {
            return Some(Source::Unknown);
        }
        match &*kind.path {
            "directory" => Some(Source::Directory {
                folder: self
                    .required_text(value, &object, "source")?
                    .text
                    .trim_end_matches('/')
                    .into(),
                prefix: self.required_text(value, &object, "prefix")?.text,
            }),
            "single" => self.single(value, &object),
            "filter" => self.filter(value, &object),
            "unstitch" => self.unstitch(value, &object),
            "paletted_permutations" => self.permutations(value, &object),
            other => {
                let error = Diagnostic::new(
                    written.span,
                    format!("there is no type of source `{other}`"),
                );
                self.diagnostics.push(error.help(suggest(other, TYPES)));
                None
            }
        }
    }

    fn location(&mut self, value: &Value, object: &Object<'_>, key: &str) -> Option<Location> {
        let name = self.required(value, object, key)?;
        Some(self.mention(name)?.location)
    }

    fn single(&mut self, value: &Value, object: &Object<'_>) -> Option<Source> {
        let image = self.location(value, object, "resource")?;
        let name = match object.get("sprite") {
            Some(name) => self.mention(name)?.location,
            None => image.clone(),
        };
        Some(Source::Sprites(HashMap::from([(
            name,
            Sprite { image, edit: None },
        )])))
    }

    fn unstitch(&mut self, value: &Value, object: &Object<'_>) -> Option<Source> {
        let image = self.location(value, object, "resource")?;
        let divisor = |key| object.get(key).and_then(|divisor| self.float(divisor));
        let whole = ["divisor_x", "divisor_y"]
            .map(divisor)
            .map(|divisor| divisor.unwrap_or(1.0));
        let regions = self.required(value, object, "regions")?;
        let mut sprites = HashMap::new();
        for region in self.list(regions)? {
            let object = self.object(
                region,
                r#"{"sprite": "..", "x": 0, "y": 0, "width": 1, "height": 1}"#,
            )?;
            let mut number = |key| {
                let number = self.required(region, &object, key)?;
                self.float(number)
            };
            let edit = Edit::Crop {
                corner: [number("x")?, number("y")?],
                size: [number("width")?, number("height")?],
                whole,
            };
            let sprite = Sprite {
                image: image.clone(),
                edit: Some(edit),
            };
            sprites.insert(self.location(region, &object, "sprite")?, sprite);
        }
        Some(Source::Sprites(sprites))
    }

    fn permutations(&mut self, value: &Value, object: &Object<'_>) -> Option<Source> {
        let key = self.location(value, object, "palette_key")?;
        let textures = self.required(value, object, "textures")?;
        let textures = all_of(self.list(textures)?.iter().map(|name| self.mention(name)))?;
        let palettes = self.required(value, object, "permutations")?;
        let Object(palettes) = self.object(palettes, r#"{"suffix": "namespace:palette"}"#)?;
        let separator = object
            .get("separator")
            .and_then(|separator| self.text(separator));
        let separator = separator.as_ref().map_or("_", |separator| &separator.text);
        if textures.len().saturating_mul(palettes.len()) > MAX_PERMUTATIONS {
            let message = format!("this makes more than the limit of {MAX_PERMUTATIONS} sprites");
            self.diagnostics.push(Diagnostic::new(value.span, message));
            return None;
        }

        let mut sprites = HashMap::new();
        for entry in palettes {
            let palette = self.mention(&entry.value)?.location;
            for image in textures.iter().map(|texture| &texture.location) {
                let name = Location::split(&format!("{image}{separator}{}", entry.key.text));
                let edit = Edit::Recolor {
                    key: key.clone(),
                    palette: palette.clone(),
                };
                sprites.insert(
                    name,
                    Sprite {
                        image: image.clone(),
                        edit: Some(edit),
                    },
                );
            }
        }
        Some(Source::Sprites(sprites))
    }

    fn filter(&mut self, value: &Value, object: &Object<'_>) -> Option<Source> {
        let pattern = self.required(value, object, "pattern")?;
        let pattern = self.object(pattern, r#"{"namespace": "demo", "path": "block/.*"}"#)?;
        Some(Source::Filter(Filter {
            namespace: self.patterns(pattern.get("namespace"))?,
            path: self.patterns(pattern.get("path"))?,
        }))
    }

    /// Reads a regular expression. One that is left out matches everything.
    fn patterns(&mut self, value: Option<&Value>) -> Option<Vec<Pattern>> {
        let Some(value) = value else {
            return Some(Vec::from_iter(glob_of("")));
        };
        let globs: Option<Vec<Pattern>> = self.text(value)?.text.split('|').map(glob_of).collect();
        if globs.is_none() {
            let error = Diagnostic::new(
                value.span,
                "prebake cannot read this pattern, so it removes nothing",
            );
            let help = "it reads plain text, `.`, `.*`, `.+`, `^`, `$` and `|`";
            self.diagnostics.push(error.help(help).local());
        }
        globs
    }
}

/// The glob that finds the same names as a simple regular expression: `^block/.+` is `block/?*`.
/// Filters need no more, and so no user has to build a crate of regular expressions.
fn glob_of(regex: &str) -> Option<Pattern> {
    let mut glob = String::from(if regex.starts_with('^') { "" } else { "*" });
    let mut rest = regex
        .trim_start_matches('^')
        .trim_end_matches('$')
        .as_bytes();
    while !rest.is_empty() {
        let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-/".contains(byte);
        rest = match rest {
            [b'.', b'*', after @ ..] => {
                push_star(&mut glob);
                after
            }
            [b'.', b'+', after @ ..] => {
                glob += "?*";
                after
            }
            [b'.', after @ ..] => {
                glob.push('?');
                after
            }
            [b'\\', byte @ (b'.' | b'-' | b'/'), after @ ..] => {
                glob.push(char::from(*byte));
                after
            }
            [byte, after @ ..] if is_plain(byte) => {
                glob.push(char::from(*byte));
                after
            }
            _ => return None,
        };
    }
    if !regex.ends_with('$') {
        push_star(&mut glob);
    }
    Pattern::new(&glob).ok()
}

/// Two stars in a row would mean something else.
fn push_star(glob: &mut String) {
    if !glob.ends_with('*') {
        glob.push('*');
    }
}
