//! Scalars that take their field's type, as those without quotes do in YAML.
//!
//! `1.10` is a float until its field turns out to be a `String`. Its node is the float, and has the
//! text `1.10` as its reading. That is tried only where the float would be a mistake.

use super::Lowering;
use crate::node::{Flags, Kind, Node};
use crate::schema::Ty;

impl<'a> Lowering<'a, '_> {
    /// The node as a word: itself if it is one, or else the word that an unquoted scalar is.
    pub(super) const fn as_word(&self, node: &'a Node) -> Option<&'a Node> {
        match node.kind {
            Kind::TEXT | Kind::IDENT => Some(node),
            _ if node.flags.has(Flags::PLAIN) => Some(&self.nodes[node.reading as usize]),
            _ => None,
        }
    }

    /// The text that an unquoted number, boolean or null is to a type that takes only text.
    pub(super) const fn as_text_for(&self, node: &'a Node, ty: &Ty) -> Option<&'a Node> {
        let takes_text = matches!(
            ty,
            Ty::Text
                | Ty::Char
                | Ty::Path
                | Ty::Handle(_)
                | Ty::Prefab(_)
                | Ty::Id(_)
                | Ty::Flags(_)
        );
        match self.as_word(node) {
            Some(word)
                if takes_text
                    && matches!(word.kind, Kind::TEXT)
                    && !matches!(node.kind, Kind::TEXT) =>
            {
                Some(word)
            }
            _ => None,
        }
    }

    /// Whether nothing at all follows a key. To a list or a table, that is an empty one.
    pub(super) const fn is_blank(&self, node: &Node) -> bool {
        matches!(node.kind, Kind::NIL)
            && node.flags.has(Flags::PLAIN)
            && self
                .text(self.nodes[node.reading as usize].small)
                .is_empty()
    }

    /// The boolean that an unquoted `yes`, `no`, `on` or `off` is to a type that takes only that.
    pub(super) const fn as_boolean(&self, node: &Node) -> Option<bool> {
        if !(matches!(node.kind, Kind::TEXT) && node.flags.has(Flags::PLAIN)) {
            return None;
        }
        match self.text(node.small).as_bytes() {
            b"yes" | b"Yes" | b"YES" | b"on" | b"On" | b"ON" => Some(true),
            b"no" | b"No" | b"NO" | b"off" | b"Off" | b"OFF" => Some(false),
            _ => None,
        }
    }
}
