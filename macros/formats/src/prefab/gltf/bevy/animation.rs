//! Animation players and their targets.
//!
//! Bevy gives a player to each top node that an animation moves, or moves anything below. Every
//! node from there down is a target, which a clip knows by the names on the way to it.

use prebake_syntax::Diagnostic;
use prebake_syntax::value::Kind;

use super::Offers;
use crate::prefab::ModelComponent;
use crate::prefab::gltf::entities::Placed;
use crate::prefab::gltf::values::{link, text};

/// How many names the paths of a model's targets may have together. A chain of nodes has as many as
/// half the square of its length.
const MAX_NAMES: usize = 100_000;

impl Offers<'_, '_, '_> {
    pub(super) fn animations(&mut self, nodes: &[Placed]) {
        let is_moved = self.moved_nodes();
        let mut names = 0;
        // The nodes are depth first, so a top node is followed by all that are below it.
        for tree in nodes.chunk_by(|_, next| next.parent.is_some()) {
            if !tree.iter().any(|placed| is_moved[placed.node]) {
                continue;
            }
            let top = &tree[0];
            self.offer(top, ModelComponent::Player, Kind::Bool(true));
            for placed in tree {
                let upwards =
                    std::iter::successors(Some(placed), |below| Some(&nodes[below.parent?]));
                let mut path: Vec<Kind> = upwards.map(|node| text(self.node_name(node))).collect();
                path.reverse();
                let values = self.values(placed);
                names += path.len();
                if names > MAX_NAMES {
                    let error = Diagnostic::new(values.span, "no node from here on is animated");
                    let help =
                        format!("their depths add up to over {MAX_NAMES}; flatten the model");
                    return self.reader.fail(error.help(help));
                }
                self.offer(placed, ModelComponent::AnimationTarget, values.list(path));
                let player = link(placed.position, top.position);
                self.offer(placed, ModelComponent::AnimatedBy, player);
            }
        }
    }

    /// Per node, whether a channel of some animation has it as its target.
    fn moved_nodes(&mut self) -> Vec<bool> {
        let reader = &mut *self.reader;
        let mut is_moved = vec![false; self.model.nodes.len()];
        for clip in reader.list(reader.document, "animations") {
            for channel in reader.list(clip, "channels") {
                if let Some(target) = channel.get("target")
                    && let Some(node) = reader.index(target, "node", "nodes")
                {
                    is_moved[node] = true;
                }
            }
        }
        is_moved
    }
}
