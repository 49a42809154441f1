//! Takes the tree of nodes from a glTF document, with the meshes that they have.
//!
//! It checks that the nodes form a forest, so that the code that builds the entities can descend
//! freely.

use prebake_syntax::{Diagnostic, Lint, Span, SpannedStr, Value};

use super::document::{Link, Reader};
use super::transform;
use crate::prefab::Scene;

/// A model in which every index is in range.
pub(super) struct Model<'a> {
    /// Every node, in the file's order. They form a forest.
    pub nodes: Vec<Node<'a>>,
    /// The scene to show and its position, if there is any.
    pub scene: Option<(usize, &'a Value)>,
    /// The top nodes of that scene.
    pub roots: Vec<usize>,
    pub meshes: Vec<Mesh<'a>>,
    /// The name of each animation.
    pub animations: Vec<Option<SpannedStr>>,
}

/// A node of the model. Its `span` is its name if it has one.
pub(super) struct Node<'a> {
    pub object: &'a Value,
    pub span: Span,
    pub name: Option<SpannedStr>,
    pub scene: Scene,
    pub children: Vec<usize>,
    pub mesh: Option<usize>,
    pub skin: Option<usize>,
}

pub(super) struct Mesh<'a> {
    pub object: &'a Value,
    pub primitives: Vec<Primitive<'a>>,
}

pub(super) struct Primitive<'a> {
    pub object: &'a Value,
    pub material: Option<usize>,
}

struct TreeReader<'r, 'a, 'd> {
    reader: &'r mut Reader<'a, 'd>,
    /// Per node, the node that lists it and the place where it does.
    parents: Vec<Option<Link>>,
}

impl<'a> Model<'a> {
    /// Gives `None` after a mistake that leaves no tree.
    pub fn read(reader: &mut Reader<'a, '_>) -> Option<Self> {
        let document = reader.document;
        let version = document.get("asset").and_then(|asset| asset.get("version"));
        if !version
            .and_then(Value::as_str)
            .is_some_and(|version| version.text.starts_with("2."))
        {
            let error = Diagnostic::new(version.unwrap_or(document).span, "this is not glTF 2.0");
            reader.fail(error.help("export it again; its `asset.version` must be \"2.0\""));
            return None;
        }
        let meshes = reader.objects(document, "meshes").iter();
        let meshes = meshes.map(|mesh| Mesh::read(mesh, reader)).collect();
        let animations = reader.objects(document, "animations").iter();
        let animations = animations.map(|clip| reader.name(clip)).collect();
        let chosen = reader.index(document, "scene", "scenes").unwrap_or(0);
        let scene = reader.objects(document, "scenes").get(chosen);

        let objects = reader.objects(document, "nodes");
        let mut tree = TreeReader {
            reader,
            parents: vec![None; objects.len()],
        };
        let nodes = objects.iter().enumerate();
        let nodes: Vec<_> = nodes.map(|(index, node)| tree.node(index, node)).collect();
        tree.find_cycles();
        let roots = tree.roots(scene, &nodes);
        reader.is_valid.then_some(Self {
            nodes,
            scene: scene.map(|scene| (chosen, scene)),
            roots,
            meshes,
            animations,
        })
    }
}

impl<'a> Mesh<'a> {
    fn read(object: &'a Value, reader: &mut Reader<'a, '_>) -> Self {
        let primitives = reader.objects(object, "primitives").iter();
        let primitives = primitives.map(|object| Primitive {
            object,
            material: reader.index(object, "material", "materials"),
        });
        Self {
            object,
            primitives: primitives.collect(),
        }
    }
}

impl<'a> TreeReader<'_, 'a, '_> {
    fn node(&mut self, index: usize, object: &'a Value) -> Node<'a> {
        let reader = &mut *self.reader;
        let mut children = Vec::new();
        for child in reader.list(object, "children") {
            let Some(Link { target, span }) = reader.link(child, "nodes") else {
                continue;
            };
            let parent = Link {
                target: index,
                span,
            };
            if let Some(first) = self.parents[target].replace(parent) {
                let error = Diagnostic::new(span, format!("node {target} has a parent already"));
                reader.fail(
                    error
                        .help("a node can be in one place only")
                        .related(first.span, "listed here"),
                );
            }
            children.push(target);
        }
        Node {
            object,
            span: object.get("name").unwrap_or(object).span,
            name: reader.name(object),
            scene: transform::read(object, reader.diagnostics),
            children,
            mesh: reader.index(object, "mesh", "meshes"),
            skin: reader.index(object, "skin", "skins"),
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
                    self.reader
                        .fail(error.help("the nodes form a cycle: take it out of this list"));
                }
                node = target;
            }
        }
    }

    /// The top nodes of a scene, or without one all the nodes that have no parent.
    ///
    /// Some exporters list a node whose parent is outside the scene. That is a top node too.
    fn roots(&mut self, scene: Option<&'a Value>, nodes: &[Node<'_>]) -> Vec<usize> {
        let Some(scene) = scene else {
            return (0..self.parents.len())
                .filter(|&node| self.parents[node].is_none())
                .collect();
        };
        let listed = self.reader.list(scene, "nodes").iter();
        let listed: Vec<Link> = listed
            .filter_map(|root| self.reader.link(root, "nodes"))
            .collect();
        if !self.reader.is_valid {
            return Vec::new();
        }

        // Per node, where it has come into the scene.
        let mut places: Vec<Option<Span>> = vec![None; nodes.len()];
        let mut pending: Vec<usize> = listed.iter().map(|link| link.target).collect();
        let mut is_visited = vec![false; nodes.len()];
        while let Some(node) = pending.pop() {
            if !std::mem::replace(&mut is_visited[node], true) {
                for &child in &nodes[node].children {
                    places[child] = self.parents[child].map(|parent| parent.span);
                    pending.push(child);
                }
            }
        }
        let mut roots = Vec::new();
        for Link { target, span } in listed {
            let Some(first) = places[target] else {
                places[target] = Some(span);
                roots.push(target);
                continue;
            };
            let warning = Diagnostic::new(span, format!("node {target} is in the scene already"))
                .help("it is spawned once; a scene lists only its top nodes")
                .related(first, "listed here");
            self.reader
                .diagnostics
                .push(warning.lint(Lint::InvalidModel));
        }
        roots
    }
}
