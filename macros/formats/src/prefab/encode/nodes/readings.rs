//! Reads values in advance as the types that const code cannot parse: scenes, and asset
//! [paths](super::paths).
//!
//! Only the checker knows whether `wall.png` is a path or plain text, but it cannot look at the
//! disk. So each value that could be a path or a scene gets a *reading*: a further node with the
//! result, or with the error to report. The checker follows it only if the type asks for it. Each
//! function here returns the index of such a node.

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddrV4, SocketAddrV6};

use prebake_check::node::{Flags, Kind as NodeKind, Node};
use prebake_syntax::{Diagnostic, Level, Lint, Value};

use super::{NOWHERE, NodeWriter, place};
use crate::prefab::Scene;
use crate::prefab::encode::ConditionalWarning;

/// In [`Node::reading`]: the node has none. Node 0 lists the keys, so it is never a reading.
pub(super) const NO_READING: u32 = 0;

impl NodeWriter<'_> {
    /// Reads a table as a scene. Only its first error is kept, or else its first warning.
    pub(super) fn scene_reading(&mut self, value: &Value) -> u32 {
        let diagnostics = &self.loader.diagnostics;
        let (scene, findings) = Scene::IDENTITY.with(value, diagnostics);
        let first_at = |level| {
            findings
                .iter()
                .find(|finding| diagnostics.level(finding) == level)
        };
        if let Some(error) = first_at(Level::Deny) {
            return self.push_error(error);
        }
        let reading = self.push_scene(scene);
        if let Some(warning) = first_at(Level::Warn) {
            self.part.warnings.push(ConditionalWarning {
                node: reading as usize,
                if_taken: true,
                diagnostic: warning.clone(),
            });
        }
        reading
    }

    /// Reads an empty table as a scene.
    pub(super) fn identity_reading(&mut self) -> u32 {
        let reading = self
            .identity
            .unwrap_or_else(|| self.push_scene(Scene::IDENTITY));
        self.identity = Some(reading);
        reading
    }

    fn push_scene(&mut self, scene: Scene) -> u32 {
        let list = self.parent(NodeKind::LIST, NOWHERE, &scene.to_floats(), |_, float| {
            Node {
                small: float.to_bits(),
                ..Node::new(NodeKind::FLOAT, NOWHERE)
            }
        });
        self.push(list)
    }

    pub(super) fn push_error(&mut self, fault: &Diagnostic) -> u32 {
        let refusal = self.refusal(fault);
        self.push(refusal)
    }

    /// The node of an error that the checker is to report if the type makes it one.
    pub(super) fn refusal(&mut self, fault: &Diagnostic) -> Node {
        let bits = self.literal(&fault.headline()).into();
        let small = self.literal(&fault.help_text(&self.loader.sources).unwrap_or_default());
        let key_text = self.literal(fault.lint.map_or("", Lint::name));
        Node {
            bits,
            small,
            key_text,
            ..Node::new(NodeKind::REFUSAL, fault.span.map_or(NOWHERE, place))
        }
    }
}

/// Which kinds of network address a text is.
pub(super) fn address_flags(text: &str) -> Flags {
    // Most texts are ruled out by their first letters, which spares them four parsers.
    let is_address_byte =
        |byte: u8| byte.is_ascii_hexdigit() || matches!(byte, b'.' | b':' | b'[' | b']' | b'%');
    if !text.bytes().all(is_address_byte) {
        return Flags::NONE;
    }
    Flags::NONE
        .with_if(text.parse::<Ipv4Addr>().is_ok(), Flags::IPV4)
        .with_if(text.parse::<Ipv6Addr>().is_ok(), Flags::IPV6)
        .with_if(text.parse::<SocketAddrV4>().is_ok(), Flags::SOCKET_V4)
        .with_if(text.parse::<SocketAddrV6>().is_ok(), Flags::SOCKET_V6)
}
