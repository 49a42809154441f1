//! How one version of a prefab differs from another. It is worked out once, for all their instances.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::rc::Rc;

use prebake::__private::reload::{HeadChanges, Kind, Recipe};
use prebake_check::plan::{Plan, Role, SCENE_FLOATS};

use crate::identity::{self, Look};
use crate::values::{Token, Walker};

/// One component of an entity.
pub struct Component {
    pub kind: &'static Kind,
    pub is_implied: bool,
    /// How many words of its row come before it.
    pub offset: usize,
    /// The hash of its key. Two keys of one type may be read differently.
    key: u64,
    /// `None` if it has its type's default.
    value: Option<Vec<Token>>,
}

/// One entity of a version.
struct Entity {
    plan: Plan<'static>,
    tags: &'static [&'static str],
    /// The copies of a nested prefab share these.
    components: Rc<[Component]>,
}

impl Entity {
    fn all(recipe: &Recipe) -> Vec<Self> {
        let mut rows = HashMap::new();
        let entity = |plan: Plan<'static>| {
            let row = plan.row();
            let known = rows.entry((row.part, row.index));
            Self {
                plan,
                tags: plan.tags(recipe.baked.tags),
                components: Rc::clone(known.or_insert_with(|| components(recipe, plan))),
            }
        };
        recipe.plans().map(entity).collect()
    }

    fn parent(&self) -> Option<usize> {
        match self.plan.role() {
            Role::Child(parent) | Role::BareChild(parent) => Some(parent as usize),
            Role::Root | Role::BareRoot | Role::Bare => None,
        }
    }

    /// Its scene, and whether the spawn's placement applies to that.
    fn scene(&self) -> (Option<[u32; SCENE_FLOATS]>, bool) {
        (
            self.has_scene()
                .then(|| self.plan.scene().map(f32::to_bits)),
            self.is_root(),
        )
    }

    fn has_scene(&self) -> bool {
        matches!(self.plan.role(), Role::Root | Role::Child(_))
    }

    fn is_root(&self) -> bool {
        matches!(self.plan.role(), Role::Root | Role::BareRoot)
    }

    /// The entities that it refers to do not count.
    fn look(&self) -> Look {
        if let Some(tag) = self.tags.iter().min() {
            return vec![hash(tag)];
        }
        let components = self.components.iter().map(|Component { key, value, .. }| {
            let tokens = value
                .iter()
                .flatten()
                .filter(|token| !matches!(token, Token::Entity(_)));
            hash((key, tokens.collect::<Vec<_>>()))
        });
        components.chain([hash(self.scene())]).collect()
    }
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

fn components(recipe: &Recipe, plan: Plan<'_>) -> Rc<[Component]> {
    let row = plan.row();
    let mut walker = Walker::new(recipe.baked.parts[row.part as usize], row.index);
    let components = recipe.ingredients(plan).filter_map(|one| {
        let offset = walker.offset();
        let is_default = one.is_implied && one.member.has_default;
        let value = (!is_default).then(|| walker.value(one.member.schema));
        Some(Component {
            kind: one.kind?,
            is_implied: one.is_implied,
            offset,
            key: one.member.name.hash,
            value,
        })
    });
    components.collect()
}

/// What is to be done to one entity of the new version.
pub struct Step {
    /// Its position there.
    pub position: usize,
    /// That of what it is mounted on.
    pub parent: Option<usize>,
    pub is_root: bool,
    has_scene: bool,
    pub changed: HeadChanges,
    components: Rc<[Component]>,
    /// Which of those are new, or have a new value.
    written: Vec<usize>,
    /// Their types, all of them.
    pub kinds: Vec<&'static Kind>,
    pub removed: Vec<&'static Kind>,
}

impl Step {
    /// In tape order.
    pub fn written(&self) -> impl Iterator<Item = &Component> {
        self.written.iter().map(|&at| &self.components[at])
    }
}

/// The way from one version to another.
pub struct Patch {
    pub new: Recipe,
    /// The old position of each new entity, unless it is added.
    pub origins: Vec<Option<usize>>,
    /// The old positions of the entities that are gone.
    pub dropped: Vec<usize>,
    /// Whether every entity is where it was.
    pub keeps_positions: bool,
    /// One for each entity that is added or has changed, in file order.
    pub steps: Vec<Step>,
}

impl Patch {
    pub fn new(old_recipe: Recipe, new_recipe: Recipe) -> Self {
        let old = Entity::all(&old_recipe);
        let new = Entity::all(&new_recipe);
        let looks = || [&old, &new].map(|all| all.iter().map(Entity::look).collect());
        let origins = identity::origins(&old_recipe, &new_recipe, looks);
        let mut is_kept = vec![false; old.len()];
        origins
            .iter()
            .flatten()
            .for_each(|&origin| is_kept[origin] = true);

        let steps = new.iter().enumerate().filter_map(|(position, entity)| {
            let before = origins[position].map(|origin| (origin, &old[origin]));
            step(position, entity, before, &origins)
        });
        Self {
            new: new_recipe,
            steps: steps.collect(),
            dropped: (0..old.len())
                .filter(|&position| !is_kept[position])
                .collect(),
            keeps_positions: origins.iter().copied().eq((0..old.len()).map(Some)),
            origins,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.keeps_positions && self.steps.is_empty()
    }

    /// Whether it takes away an entity, a component, a scene or a mount.
    pub fn loses(&self) -> bool {
        let loses = |step: &Step| {
            let loses_head = (step.changed.scene && !step.has_scene)
                || (step.changed.parent && step.parent.is_none());
            self.origins[step.position].is_some() && (loses_head || !step.removed.is_empty())
        };
        !self.dropped.is_empty() || self.steps.iter().any(loses)
    }
}

/// The step for the entity at `position`, unless it is as it was `before`.
fn step(
    position: usize,
    entity: &Entity,
    before: Option<(usize, &Entity)>,
    origins: &[Option<usize>],
) -> Option<Step> {
    let old_components = before.map_or(&[][..], |(_, old)| &old.components);
    let is_same_token = |(old, new): (&Token, &Token)| match (*old, *new, before) {
        (Token::Entity(old), Token::Entity(new), Some((origin, _))) => {
            origins[position.wrapping_add_signed(new)] == Some(origin.wrapping_add_signed(old))
        }
        _ => old == new,
    };
    let is_unchanged = |new: &Component| {
        let old = old_components.iter().find(|old| old.key == new.key);
        old.is_some_and(|old| match (&old.value, &new.value) {
            (Some(old), Some(new)) => {
                old.len() == new.len() && old.iter().zip(new).all(is_same_token)
            }
            (old, new) => old == new,
        })
    };
    let components = &entity.components;
    let written: Vec<usize> = (0..components.len())
        .filter(|&at| !is_unchanged(&components[at]))
        .collect();
    let is_gone = |old: &&Kind| components.iter().all(|new| new.kind.type_id != old.type_id);
    let removed: Vec<&Kind> = old_components
        .iter()
        .map(|old| old.kind)
        .filter(is_gone)
        .collect();

    let differs = |is_same: &dyn Fn(&Entity) -> bool| !before.is_some_and(|(_, old)| is_same(old));
    let changed = HeadChanges {
        scene: differs(&|old| old.scene() == entity.scene()),
        parent: differs(&|old| match entity.parent() {
            Some(parent) => old.parent().is_some() && old.parent() == origins[parent],
            None => old.parent().is_none() && old.is_root() == entity.is_root(),
        }),
        children: differs(&|old| (old.plan.children() > 0) == (entity.plan.children() > 0)),
        tags: differs(&|old| old.tags == entity.tags),
    };
    let is_needed = changed != HeadChanges::default() || !written.is_empty() || !removed.is_empty();
    is_needed.then(|| Step {
        position,
        parent: entity.parent(),
        is_root: entity.is_root(),
        has_scene: entity.has_scene(),
        changed,
        kinds: components.iter().map(|component| component.kind).collect(),
        components: components.clone(),
        written,
        removed,
    })
}
