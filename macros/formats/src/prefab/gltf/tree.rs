//! Takes from a glTF document what a prefab needs of it.
//!
//! glTF links its objects by index. Each is checked here, as is that the nodes form a forest, so
//! that the code that builds the entities can index and descend freely.

use prebake_syntax::value::Kind;
use prebake_syntax::{Diagnostic, Diagnostics, Span, SpannedStr, Value};

use super::transform;
use crate::prefab::Scene;

/// A model in which every index is in range.
pub(super) struct Model {
    /// Every node, in the file's order. They form a forest.
    pub nodes: Vec<Node>,
    /// The top nodes of the scene to show.
    pub roots: Vec<usize>,
    /// The material of each primitive of each mesh.
    pub meshes: Vec<Vec<Option<usize>>>,
    /// The name of each animation.
    pub animations: Vec<Option<SpannedStr>>,
}

/// A node of the model. Its `span` is its name if it has one.
pub(super) struct Node {
    pub span: Span,
    pub name: Option<SpannedStr>,
    pub scene: Scene,
    pub children: Vec<usize>,
    pub mesh: Option<usize>,
    pub skin: Option<usize>,
}

/// An index, and where it is written.
#[derive(Clone, Copy)]
struct Link {
    target: usize,
    span: Span,
}

/// Reads on after a mistake, to report all of them.
struct Reader<'a> {
    document: &'a Value,
    diagnostics: &'a mut Diagnostics,
    is_valid: bool,
    /// Per node, the node that lists it and the place where it does.
    parents: Vec<Option<Link>>,
}

impl Model {
    /// Gives `None` after a mistake that leaves no tree.
    pub fn read(document: &Value, diagnostics: &mut Diagnostics) -> Option<Self> {
        let version = document.get("asset").and_then(|asset| asset.get("version"));
        if !version
            .and_then(Value::as_str)
            .is_some_and(|version| version.text.starts_with("2."))
        {
            let error = Diagnostic::new(version.unwrap_or(document).span, "this is not glTF 2.0");
            diagnostics.push(error.help("export it again; its `asset.version` must be \"2.0\""));
            return None;
        }
        let mut reader = Reader {
            document,
            diagnostics,
            is_valid: true,
            parents: Vec::new(),
        };
        let nodes = reader.objects(document, "nodes");
        reader.parents = vec![None; nodes.len()];
        let nodes = nodes
            .iter()
            .enumerate()
            .map(|(index, node)| reader.node(index, node))
            .collect();
        reader.find_cycles();
        let meshes = reader
            .objects(document, "meshes")
            .iter()
            .map(|mesh| reader.materials(mesh))
            .collect();
        let animations = reader
            .objects(document, "animations")
            .iter()
            .map(|clip| reader.name(clip))
            .collect();
        let roots = reader.roots();
        reader.is_valid.then_some(Self {
            nodes,
            roots,
            meshes,
            animations,
        })
    }
}

impl<'a> Reader<'a> {
    fn node(&mut self, index: usize, node: &'a Value) -> Node {
        let mut children = Vec::new();
        for child in self.list(node, "children") {
            let Some(Link { target, span }) = self.link(child, "nodes") else {
                continue;
            };
            let parent = Link {
                target: index,
                span,
            };
            if let Some(first) = self.parents[target].replace(parent) {
                let error = Diagnostic::new(span, format!("node {target} has a parent already"));
                self.fail(
                    error
                        .help("a node can be in one place only")
                        .related(first.span, "listed here"),
                );
            }
            children.push(target);
        }
        Node {
            span: node.get("name").unwrap_or(node).span,
            name: self.name(node),
            scene: transform::read(node, self.diagnostics),
            children,
            mesh: self.index(node, "mesh", "meshes"),
            skin: self.index(node, "skin", "skins"),
        }
    }

    /// Reports each cycle once. It walks up from every node, but never through one twice.
    fn find_cycles(&mut self) {
        // Per node, the node from which a walk upwards first came by.
        let mut walks = vec![None; self.parents.len()];
        for start in 0..walks.len() {
            let mut node = start;
            while walks[node].is_none() {
                walks[node] = Some(start);
                let Some(Link { target, span }) = self.parents[node] else {
                    break;
                };
                if walks[target] == Some(start) {
                    let error = Diagnostic::new(span, format!("node {node} is its own descendant"));
                    self.fail(error.help("the nodes form a cycle: take it out of this list"));
                }
                node = target;
            }
        }
    }

    /// The top nodes of the default scene, else of the first, else all the nodes without a parent.
    fn roots(&mut self) -> Vec<usize> {
        let chosen = self.index(self.document, "scene", "scenes").unwrap_or(0);
        let Some(scene) = self.objects(self.document, "scenes").get(chosen) else {
            return (0..self.parents.len())
                .filter(|&node| self.parents[node].is_none())
                .collect();
        };
        let mut roots = Vec::new();
        for root in self.list(scene, "nodes") {
            let Some(link @ Link { target, span }) = self.link(root, "nodes") else {
                continue;
            };
            // In a broken tree, this would only repeat the earlier mistake.
            if let Some(first) = self.parents[target].replace(link)
                && self.is_valid
            {
                let error = Diagnostic::new(span, format!("node {target} is in the scene already"));
                self.fail(
                    error
                        .help("a scene lists only its top nodes, once")
                        .related(first.span, "listed here"),
                );
            }
            roots.push(target);
        }
        roots
    }

    /// The material of each primitive of a mesh.
    fn materials(&mut self, mesh: &'a Value) -> Vec<Option<usize>> {
        self.objects(mesh, "primitives")
            .iter()
            .map(|primitive| self.index(primitive, "material", "materials"))
            .collect()
    }

    fn name(&mut self, object: &Value) -> Option<SpannedStr> {
        let name = object
            .get("name")
            .filter(|name| !matches!(name.kind, Kind::Nil))?;
        if name.as_str().is_none() {
            self.fail(name.mismatch("a name"));
        }
        name.as_str()
    }

    /// Reads the optional field `key`, which is an index into the document's `list`.
    fn index(&mut self, object: &Value, key: &str, list: &str) -> Option<usize> {
        Some(self.link(object.get(key)?, list)?.target)
    }

    /// Reads an index into one of the document's lists.
    fn link(&mut self, index: &Value, list: &str) -> Option<Link> {
        let len = self
            .document
            .get(list)
            .and_then(Value::as_list)
            .map_or(0, <[_]>::len);
        let error = match index.kind {
            Kind::Int(number) => match usize::try_from(number) {
                Ok(target) if target < len => {
                    return Some(Link {
                        target,
                        span: index.span,
                    });
                }
                _ => Diagnostic::new(index.span, format!("`{list}` has no item {number}")),
            },
            _ => index.mismatch(&format!("an index into `{list}`")),
        };
        self.fail(error.help(format!("it has {len}, counted from 0")));
        None
    }

    /// Reads an optional list.
    fn list(&mut self, object: &'a Value, key: &str) -> &'a [Value] {
        let Some(value) = object.get(key) else {
            return &[];
        };
        value.as_list().unwrap_or_else(|| {
            self.fail(value.mismatch("a list"));
            &[]
        })
    }

    /// Reads an optional list of objects.
    fn objects(&mut self, object: &'a Value, key: &str) -> &'a [Value] {
        let items = self.list(object, key);
        for item in items.iter().filter(|item| item.as_map().is_none()) {
            self.fail(item.mismatch("an object"));
        }
        items
    }

    fn fail(&mut self, error: Diagnostic) {
        self.is_valid = false;
        self.diagnostics.push(error);
    }
}
