//! Values as the nodes that `prebake_check::node` describes.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use prebake_check::name::hash;
use prebake_check::node::{ENTITIES, KEYS, Kind as K, NO_LITERAL, Node, Place};
use prebake_syntax::value::{AssetPath, Embed, Entry, Kind, Resolved};
use prebake_syntax::{Diagnostic, FileId, Level, Lint, Span, SpannedStr, Value, narrow};

use super::{ConditionalWarning, Key, Part, Slot, Text};
use crate::Loader;
use crate::prefab::{Component, ComponentOrigin, Scene};

/// The place of nodes that no mistake points at.
const NOWHERE: Place = Place {
    file: 0,
    start: 0,
    end: 0,
};

/// Writes the nodes and literals of one part.
pub(super) struct NodeWriter<'a> {
    pub part: Part,
    loader: &'a Loader,
    /// The position in the prefab of the entity being written.
    position: usize,
    /// The literal of each text, by its hash, which is what the checker knows a text by.
    texts: BTreeMap<u64, u32>,
    /// The blob and the text literal of each embedded file.
    embeds: BTreeMap<PathBuf, (u32, u32)>,
    /// The reading of each text literal as a path in a file.
    paths: BTreeMap<(FileId, u32), u32>,
    /// The reading that all empty tables share.
    identity: Option<u32>,
}

impl<'a> NodeWriter<'a> {
    /// `keys` are those to look up, each with its position among all.
    pub fn new(loader: &'a Loader, keys: &[(usize, &Key)], entities: usize) -> Self {
        let part = Part {
            nodes: vec![Node::new(K::LIST, NOWHERE); 2],
            ..Part::default()
        };
        let mut writer = Self {
            part,
            loader,
            position: 0,
            texts: BTreeMap::new(),
            embeds: BTreeMap::new(),
            paths: BTreeMap::new(),
            identity: None,
        };
        writer.part.nodes[KEYS] = writer.parent(K::LIST, NOWHERE, keys, |_, &(position, key)| {
            let (kind, key) = match key {
                Key::Named(name) => (K::COMPONENT, hash(name)),
                Key::Offered(offer) => (K::OFFERED_COMPONENT, hash(&offer.type_name())),
            };
            Node {
                key,
                small: narrow(position),
                ..Node::new(kind, NOWHERE)
            }
        });
        writer.part.nodes[ENTITIES] = writer.reserve(K::LIST, NOWHERE, entities);
        writer
    }

    /// Writes the part's entity `index`, which has `position` in the prefab.
    pub fn entity(&mut self, index: usize, position: usize, components: &[(Slot, &Component)]) {
        self.position = position;
        let node = self.parent(K::LIST, NOWHERE, components, |writer, (slot, component)| {
            writer.component(*slot, component)
        });
        let first = self.part.nodes[ENTITIES].first as usize;
        self.part.nodes[first + index] = node;
    }

    fn component(&mut self, slot: Slot, Component { key, value, origin }: &Component) -> Node {
        let (kind, help) = match origin {
            ComponentOrigin::Written => (K::COMPONENT, 0),
            ComponentOrigin::Implied => (K::IMPLIED_COMPONENT, 0),
            ComponentOrigin::Offered(_) => (K::OFFERED_COMPONENT, 0),
            ComponentOrigin::Stray { help } => (K::STRAY_COMPONENT, self.literal(help)),
        };
        let key_place = place(key.span);
        let node = self.parent(kind, key_place, value.as_slice(), |writer, value| Node {
            key_place,
            ..writer.value(value)
        });
        Node {
            small: narrow(slot.key),
            bits: help.into(),
            key_text: self.literal(&key.text),
            ..node
        }
    }

    fn value(&mut self, value: &Value) -> Node {
        let at = place(value.span);
        let scalar = |kind, bits, small| Node {
            bits,
            small,
            ..Node::new(kind, at)
        };
        match &value.kind {
            Kind::Nil => Node::new(K::NIL, at),
            Kind::Bool(value) => scalar(
                K::BOOL,
                hash(if *value { "true" } else { "false" }),
                u32::from(*value),
            ),
            #[expect(
                clippy::cast_precision_loss,
                reason = "rounding to `f32` is the purpose"
            )]
            Kind::Int(int) => scalar(K::INT, int.cast_unsigned(), (*int as f32).to_bits()),
            Kind::Float { wide, narrow } if wide.is_finite() && narrow.is_infinite() => {
                scalar(K::HUGE_FLOAT, wide.to_bits(), 0)
            }
            Kind::Float { wide, narrow } => scalar(K::FLOAT, wide.to_bits(), narrow.to_bits()),
            Kind::Text(text) => self.text(text, value.span),
            Kind::Path(path) => {
                let reading = self.resolved(path);
                Node {
                    reading,
                    ..self.word(&path.asset.to_string().into(), at)
                }
            }
            Kind::Embed(embed) => {
                let (blob, text) = self.embed(embed);
                scalar(K::EMBED, blob.into(), text)
            }
            Kind::Entity(earlier) => scalar(K::ENTITY, 0, narrow(self.position - earlier.0)),
            Kind::List(items) => self.list(items, at),
            Kind::Map(entries) => {
                let reading = if Scene::resembles(entries) {
                    self.foresee_scene(value)
                } else {
                    0
                };
                Node {
                    reading,
                    ..self.parent(K::MAP, at, entries, Self::entry)
                }
            }
            Kind::Bytes(_) | Kind::Convert(_) | Kind::Invalid => Node::new(K::INVALID, at),
        }
    }

    fn entry(&mut self, Entry { key, value }: &Entry) -> Node {
        let word = self.word(&key.text, place(key.span));
        Node {
            key: word.bits,
            key_text: word.small,
            key_place: word.place,
            ..self.value(value)
        }
    }

    fn list(&mut self, items: &[Value], at: Place) -> Node {
        let mut are_floats = true;
        let list = self.parent(K::LIST, at, items, |writer, item| {
            let node = writer.value(item);
            are_floats &= matches!(node.kind, K::INT | K::FLOAT);
            node
        });
        if items.is_empty() && self.identity.is_none() {
            self.identity = Some(self.scene(Scene::IDENTITY));
        }
        let reading = self.identity.filter(|_| items.is_empty()).unwrap_or(0);
        Node {
            small: are_floats.into(),
            reading,
            ..list
        }
    }

    fn text(&mut self, text: &Arc<str>, span: Span) -> Node {
        let mut node = self.word(text, place(span));
        node.reading = self.foresee_path(text, node.small, span);
        if text.contains('|') {
            let flags: Vec<SpannedStr> = SpannedStr {
                text: text.clone(),
                span,
            }
            .split('|')
            .iter()
            .map(SpannedStr::trim)
            .collect();
            let words = self.parent(K::TEXT, node.place, &flags, |writer, word| {
                writer.word(&word.text, place(word.span))
            });
            (node.first, node.len) = (words.first, words.len);
        }
        node
    }

    fn word(&mut self, text: &Arc<str>, at: Place) -> Node {
        let bits = hash(text);
        let written = &mut self.part.texts;
        let small = match self.texts.get(&bits) {
            Some(&literal) if matches!(&written[literal as usize], Text::Written(same) if same == text) => {
                literal
            }
            _ => {
                written.push(Text::Written(text.clone()));
                self.texts.insert(bits, narrow(written.len() - 1));
                narrow(written.len() - 1)
            }
        };
        Node {
            bits,
            small,
            ..Node::new(K::TEXT, at)
        }
    }

    fn literal(&mut self, text: &str) -> u32 {
        self.word(&text.into(), NOWHERE).small
    }

    fn embed(&mut self, embed: &Arc<Embed>) -> (u32, u32) {
        let Part { texts, blobs, .. } = &mut self.part;
        *self.embeds.entry(embed.file.clone()).or_insert_with(|| {
            let is_utf8 = embed.text().is_some();
            blobs.push(embed.clone());
            texts.extend(is_utf8.then(|| Text::File(embed.clone())));
            (
                narrow(blobs.len() - 1),
                if is_utf8 {
                    narrow(texts.len() - 1)
                } else {
                    NO_LITERAL
                },
            )
        })
    }

    /// Any text may turn out to be an asset path, so each gets its verdict now.
    fn foresee_path(&mut self, text: &str, literal: u32, span: Span) -> u32 {
        if let Some(&reading) = self.paths.get(&(span.file, literal)) {
            return reading;
        }
        let Loader { diagnostics, .. } = self.loader;
        // The checker words this common case itself.
        let reading = if diagnostics.denies(Lint::MissingFile)
            && self.loader.is_plainly_no_file(text, span.file)
        {
            0
        } else {
            let reference = self.loader.resolve(text, span.file);
            match reference
                .target
                .map_err(|fault| (diagnostics.level(&fault), fault.at(span)))
            {
                Ok(_) | Err((Level::Allow, _)) => self.path(&reference.asset),
                Err((Level::Deny, fault)) => self.refusal(&fault),
                Err((Level::Warn, diagnostic)) => {
                    let reading = self.path(&reference.asset);
                    self.part.warnings.push(ConditionalWarning {
                        node: reading as usize,
                        if_taken: true,
                        diagnostic,
                    });
                    reading
                }
            }
        };
        self.paths.insert((span.file, literal), reading);
        reading
    }

    /// A dead `$path` is an error as an asset path. As anything else it is only suspect.
    fn resolved(&mut self, Resolved { asset, fault }: &Resolved) -> u32 {
        let Some(fault) = fault else {
            return self.path(asset);
        };
        let reading = self.refusal(fault);
        if self.loader.diagnostics.lints.level(Lint::DeadPathInText) == Level::Warn {
            let diagnostic = fault.clone().lint(Lint::DeadPathInText);
            self.part.warnings.push(ConditionalWarning {
                node: reading as usize,
                if_taken: false,
                diagnostic,
            });
        }
        reading
    }

    /// A table with a scene's keys may turn out to be a `Scene`.
    fn foresee_scene(&mut self, value: &Value) -> u32 {
        let mut first = None;
        let scene = Scene::IDENTITY.with(value, &mut |mistake| {
            if self.loader.diagnostics.level(&mistake) == Level::Deny {
                first.get_or_insert(mistake);
            }
        });
        match first {
            Some(mistake) => self.refusal(&mistake),
            None => self.scene(scene),
        }
    }

    fn path(&mut self, AssetPath { path, label }: &AssetPath) -> u32 {
        let (bits, small) = (
            self.literal(path).into(),
            label
                .as_ref()
                .map_or(NO_LITERAL, |label| self.literal(label)),
        );
        self.push(Node {
            bits,
            small,
            ..Node::new(K::PATH, NOWHERE)
        })
    }

    fn scene(&mut self, scene: Scene) -> u32 {
        let list = self.parent(K::LIST, NOWHERE, &scene.to_floats(), |_, float| Node {
            small: float.to_bits(),
            ..Node::new(K::FLOAT, NOWHERE)
        });
        self.push(list)
    }

    fn refusal(&mut self, fault: &Diagnostic) -> u32 {
        let bits = self.literal(&fault.headline()).into();
        let small = self.literal(&fault.help_text(&self.loader.sources).unwrap_or_default());
        let key_text = self.literal(fault.lint.map_or("", Lint::name));
        self.push(Node {
            bits,
            small,
            key_text,
            ..Node::new(K::REFUSAL, fault.span.map_or(NOWHERE, place))
        })
    }

    fn push(&mut self, node: Node) -> u32 {
        self.part.nodes.push(node);
        narrow(self.part.nodes.len() - 1)
    }

    /// Writes a node per child, side by side, and returns the node that lists them.
    fn parent<T>(
        &mut self,
        kind: K,
        at: Place,
        children: &[T],
        mut write: impl FnMut(&mut Self, &T) -> Node,
    ) -> Node {
        let parent = self.reserve(kind, at, children.len());
        for (index, child) in (parent.first as usize..).zip(children) {
            self.part.nodes[index] = write(self, child);
        }
        parent
    }

    fn reserve(&mut self, kind: K, at: Place, len: usize) -> Node {
        let first = self.part.nodes.len();
        self.part
            .nodes
            .resize(first + len, Node::new(K::NIL, NOWHERE));
        Node {
            first: narrow(first),
            len: narrow(len),
            ..Node::new(kind, at)
        }
    }
}

fn place(span: Span) -> Place {
    Place {
        file: span.file.0,
        start: span.start,
        end: span.end,
    }
}
