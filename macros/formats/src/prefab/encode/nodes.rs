//! Writes untyped values as the nodes that `prebake_check::node` describes, with an example.
//!
//! The type of a value is not known here, and const code is slow. So each node holds every form
//! that the checker might ask for: an integer also as a float, text also as its hash and its flags.
//! The forms that take a node of their own are in [`readings`] and [`paths`].

mod paths;
mod readings;
mod runs;
mod sheet;
mod spelling;

use std::collections::{BTreeMap, HashMap};
use std::mem;
use std::path::PathBuf;
use std::sync::Arc;

use prebake_check::name::hash;
use prebake_check::node::{ENTITIES, Flags, KEYS, Kind as NodeKind, NO_LITERAL, Node, Place};
use prebake_syntax::value::{Embed, Entry, Kind};
use prebake_syntax::{FileId, Span, SpannedStr, Value, narrow};
use readings::{NO_READING, address_flags};

use super::{Key, Part, Slot, Text};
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
    /// The literal of each text, by its hash, which is what the checker knows a text by.
    texts: BTreeMap<u64, u32>,
    embeds: HashMap<PathBuf, EmbedLiterals>,
    /// The reading of each text literal as a path in a file.
    paths: BTreeMap<(FileId, u32), u32>,
    /// The reading as a word that the unquoted numbers of runs share, by their file and spelling.
    words: BTreeMap<(FileId, Arc<str>), u32>,
    /// The reading as a scene that all empty tables share.
    identity: Option<u32>,
    /// The keys that lead from the entity to the value being written.
    keys: Vec<Arc<str>>,
    /// The reading of each `$path`, by its address. Those of a model are all the same one.
    converted: BTreeMap<usize, u32>,
    /// The node of each header of a sheet, by the address of its keys.
    headers: BTreeMap<usize, u32>,
    /// Whether the component being written names its own entity or a later one.
    looks_ahead: bool,
    /// Those of the entity being written.
    references: References,
}

/// What one row refers to outside itself.
#[derive(Default)]
pub(super) struct References {
    /// The keys of its components that name its own entity or a later one.
    pub keys_ahead: Vec<usize>,
    /// The file of each of its readings as a path, by that node's index.
    pub files: BTreeMap<usize, Arc<str>>,
}

/// Where the content of an embedded file is among the literals.
#[derive(Clone, Copy)]
struct EmbedLiterals {
    blob: u32,
    /// [`NO_LITERAL`] unless the file is UTF-8.
    text: u32,
}

impl<'a> NodeWriter<'a> {
    /// Starts a part of so many entities. `keys` are those for the checker to look up, each with
    /// its position among all.
    pub fn new(loader: &'a Loader, keys: &[(usize, &Key)], entities: usize) -> Self {
        let part = Part {
            nodes: vec![Node::new(NodeKind::LIST, NOWHERE); 2],
            ..Part::default()
        };
        let mut writer = Self {
            part,
            loader,
            texts: BTreeMap::new(),
            embeds: HashMap::new(),
            paths: BTreeMap::new(),
            words: BTreeMap::new(),
            identity: None,
            keys: Vec::new(),
            converted: BTreeMap::new(),
            headers: BTreeMap::new(),
            looks_ahead: false,
            references: References::default(),
        };
        writer.part.nodes[KEYS] =
            writer.parent(NodeKind::LIST, NOWHERE, keys, |_, &(position, key)| {
                key_node(position, key)
            });
        writer.part.nodes[ENTITIES] = writer.reserve(NodeKind::LIST, NOWHERE, entities);
        writer
    }

    /// Writes the part's entity `index`.
    pub fn entity(&mut self, index: usize, components: &[(Slot, &Component)]) -> References {
        let node = self.parent(
            NodeKind::LIST,
            NOWHERE,
            components,
            |writer, (slot, component)| writer.component(*slot, component),
        );
        let first = self.part.nodes[ENTITIES].first as usize;
        self.part.nodes[first + index] = node;
        mem::take(&mut self.references)
    }

    fn component(&mut self, slot: Slot, component: &Component) -> Node {
        let Component { key, value, origin } = component;
        let (kind, help) = match origin {
            ComponentOrigin::Written | ComponentOrigin::Changed(_) => (NodeKind::COMPONENT, 0),
            ComponentOrigin::Implied => (NodeKind::IMPLIED_COMPONENT, 0),
            ComponentOrigin::Offered(_) => (NodeKind::OFFERED_COMPONENT, 0),
            ComponentOrigin::Stray { help } => (NodeKind::STRAY_COMPONENT, self.literal(help)),
        };
        let key_place = place(key.span);
        self.keys = vec![key.text.clone()];
        let node = self.parent(kind, key_place, value.as_slice(), |writer, value| Node {
            key_place,
            ..writer.value(value)
        });
        if mem::take(&mut self.looks_ahead) {
            self.references.keys_ahead.push(slot.key);
        }
        Node {
            small: narrow(slot.key),
            bits: help.into(),
            key_text: self.literal(&key.text),
            ..node
        }
    }

    /// A value as its kind alone says. [`Self::value`] adds how it is written.
    fn bare_value(&mut self, value: &Value) -> Node {
        let at = place(value.span);
        let scalar = |kind, bits, small| Node {
            bits,
            small,
            ..Node::new(kind, at)
        };
        match &value.kind {
            Kind::Nil => Node::new(NodeKind::NIL, at),
            Kind::Bool(value) => scalar(
                NodeKind::BOOL,
                hash(if *value { "true" } else { "false" }),
                u32::from(*value),
            ),
            #[expect(
                clippy::cast_precision_loss,
                reason = "rounding to `f32` is the purpose"
            )]
            Kind::Int(int) => scalar(NodeKind::INT, int.cast_unsigned(), (*int as f32).to_bits()),
            Kind::Float { wide, narrow } if wide.is_finite() && narrow.is_infinite() => {
                scalar(NodeKind::HUGE_FLOAT, wide.to_bits(), 0)
            }
            Kind::Float { wide, narrow } => {
                scalar(NodeKind::FLOAT, wide.to_bits(), narrow.to_bits())
            }
            Kind::Text(text) => self.text(text, value.span),
            Kind::Path(path) => {
                let reading = self.converted_path_reading(path, value.span);
                Node {
                    reading,
                    ..self.plain_text(&path.asset.to_string().into(), at)
                }
            }
            Kind::Embed(embed) => {
                let EmbedLiterals { blob, text } = self.embed(embed);
                scalar(NodeKind::EMBED, blob.into(), text)
            }
            Kind::Entity(link) => {
                self.looks_ahead |= link.is_ahead();
                scalar(NodeKind::ENTITY, 0, link.0.cast_unsigned())
            }
            Kind::List(_) if let Some(packed) = self.packed_list(value) => packed,
            Kind::List(items) => self.list(items, at),
            Kind::Map(entries) => {
                let reading = if Scene::resembles(entries) {
                    self.scene_reading(value)
                } else {
                    NO_READING
                };
                Node {
                    reading,
                    ..self.map(entries, value.span)
                }
            }
            Kind::Bytes(_) | Kind::Convert(_) | Kind::Invalid => Node::new(NodeKind::INVALID, at),
        }
    }

    fn map(&mut self, entries: &[Entry], span: Span) -> Node {
        // The nodes of keys follow those of the values, so room for all is made first.
        let has_key_nodes = entries.iter().any(needs_key_node);
        let room = if has_key_nodes {
            2 * entries.len()
        } else {
            entries.len()
        };
        let mut map = Node {
            len: narrow(entries.len()),
            ..self.reserve(NodeKind::MAP, place(span), room)
        };
        for (index, entry) in (map.first as usize..).zip(entries) {
            let mut node = self.entry(entry);
            if has_key_nodes && needs_key_node(entry) {
                node.flags = node.flags.with(Flags::KEY_NODE);
                let key = entry
                    .value
                    .spelling()
                    .key
                    .clone()
                    .unwrap_or_else(|| entry.key.clone().into());
                self.part.nodes[index + entries.len()] = self.value(&key);
            }
            self.part.nodes[index] = node;
        }
        let has_several_files = entries.iter().any(|entry| entry.key.span.file != span.file);
        if has_several_files && !self.loader.is_folder(&self.loader.sources[span.file]) {
            map.flags = Flags::MERGED;
            map.bits = self.literal(&format!("/{}", self.keys.join("/"))).into();
        }
        map
    }

    fn entry(&mut self, Entry { key, value }: &Entry) -> Node {
        let text = self.plain_text(&key.text, place(key.span));
        self.keys.push(key.text.clone());
        let node = self.value(value);
        self.keys.pop();
        Node {
            key: text.bits,
            key_text: text.small,
            key_place: text.place,
            ..node
        }
    }

    fn list(&mut self, items: &[Value], at: Place) -> Node {
        let mut are_floats = true;
        let list = self.parent(NodeKind::LIST, at, items, |writer, item| {
            let node = writer.value(item);
            are_floats &= matches!(node.kind, NodeKind::INT | NodeKind::FLOAT);
            node
        });
        let reading = if items.is_empty() {
            self.identity_reading()
        } else {
            NO_READING
        };
        Node {
            small: are_floats.into(),
            reading,
            ..list
        }
    }

    /// A text value, which may turn out to be a path, or flags joined by `|`.
    fn text(&mut self, text: &Arc<str>, span: Span) -> Node {
        let mut node = self.plain_text(text, place(span));
        node.flags = address_flags(text);
        node.reading = self.path_reading(text, node.small, span);
        let is_from_top = node.reading == NO_READING && self.loader.bare_paths_start_at_top();
        node.flags = node.flags.with_if(is_from_top, Flags::FROM_TOP);
        if text.contains('|') {
            let whole = SpannedStr {
                text: text.clone(),
                span,
            };
            let flags: Vec<SpannedStr> = whole.split('|').iter().map(SpannedStr::trim).collect();
            let list = self.parent(NodeKind::TEXT, node.place, &flags, |writer, flag| {
                writer.plain_text(&flag.text, place(flag.span))
            });
            node.first = list.first;
            node.len = list.len;
        }
        node
    }

    /// A text node with nothing but its literal and its hash.
    fn plain_text(&mut self, text: &Arc<str>, at: Place) -> Node {
        let bits = hash(text);
        Node {
            bits,
            small: self.intern(text, bits),
            ..Node::new(NodeKind::TEXT, at)
        }
    }

    /// The literal of a text that has this hash. Equal texts share one.
    fn intern(&mut self, text: &Arc<str>, hash: u64) -> u32 {
        let literals = &mut self.part.texts;
        if let Some(&literal) = self.texts.get(&hash)
            && let Text::Written(known) = &literals[literal as usize]
            && known == text
        {
            return literal;
        }
        let literal = narrow(literals.len());
        literals.push(Text::Written(text.clone()));
        self.texts.insert(hash, literal);
        literal
    }

    fn literal(&mut self, text: &str) -> u32 {
        self.intern(&text.into(), hash(text))
    }

    fn embed(&mut self, embed: &Arc<Embed>) -> EmbedLiterals {
        let Part { texts, blobs, .. } = &mut self.part;
        *self.embeds.entry(embed.file.clone()).or_insert_with(|| {
            let blob = narrow(blobs.len());
            blobs.push(embed.clone());
            let mut text = NO_LITERAL;
            if embed.text().is_some() {
                text = narrow(texts.len());
                texts.push(Text::File(embed.clone()));
            }
            EmbedLiterals { blob, text }
        })
    }

    fn push(&mut self, node: Node) -> u32 {
        self.part.nodes.push(node);
        narrow(self.part.nodes.len() - 1)
    }

    /// Writes a node per child, side by side, and returns the node that lists them.
    fn parent<T>(
        &mut self,
        kind: NodeKind,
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

    /// Makes room for `len` children side by side, and returns the node that lists them.
    fn reserve(&mut self, kind: NodeKind, at: Place, len: usize) -> Node {
        let first = self.part.nodes.len();
        self.part
            .nodes
            .resize(first + len, Node::new(NodeKind::NIL, NOWHERE));
        Node {
            first: narrow(first),
            len: narrow(len),
            ..Node::new(kind, at)
        }
    }
}

/// Whether the checker needs more of an entry's key than its text.
fn needs_key_node(entry: &Entry) -> bool {
    entry.value.spelling().key.is_some() || address_flags(&entry.key.text) != Flags::NONE
}

fn key_node(position: usize, key: &Key) -> Node {
    let (key, type_name) = match key {
        Key::Named(name) => (hash(name), 0),
        Key::Offered(offer) => (0, hash(&offer.type_name())),
        Key::Changed(offer) => (hash(offer.key()), hash(&offer.type_name())),
    };
    Node {
        key,
        bits: type_name,
        small: narrow(position),
        ..Node::new(NodeKind::COMPONENT, NOWHERE)
    }
}

fn place(span: Span) -> Place {
    Place {
        file: span.file.0,
        start: span.start,
        end: span.end,
    }
}
