//! What the model knows of one entity, and of the things that the test creates.

use prebake::Status;
use prebake::hecs::Entity;

use crate::{Gpu, Health};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    Pending,
    Built,
    Gone,
}

/// A scene without a rotation.
#[derive(Clone, Copy, Debug)]
pub struct Local {
    pub scale: f32,
    pub at: [f32; 3],
}

#[derive(Debug)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
pub struct Row {
    pub entity: Entity,
    pub phase: Phase,
    pub is_removed: bool,
    pub group: Option<u32>,
    pub parent: Option<Entity>,
    /// Orders siblings.
    pub mounted_at: u32,
    pub tags: &'static [&'static str],
    pub local: Option<Local>,
    pub key: Option<u32>,
    pub health: Option<Health>,
    pub gpu: Option<Gpu>,
    pub is_visible: bool,
    pub has_fangs: bool,
    pub is_stationary: bool,
    /// Whether it went straight from hecs.
    pub is_despawned: bool,
    /// Whether a pool would know by now that it is gone.
    pub is_reported: bool,
}

impl Row {
    pub fn status(&self) -> Status {
        match self.phase {
            Phase::Gone => Status::Gone,
            _ if self.is_removed => Status::Removed,
            Phase::Pending => Status::Pending,
            Phase::Built => Status::Alive,
        }
    }

    pub fn is_in_ecs(&self) -> bool {
        self.phase == Phase::Built
    }
}

/// One entry of `rabbit.prefab`.
pub struct Entry {
    pub mount: Option<usize>,
    pub tags: &'static [&'static str],
    pub local: Option<Local>,
    pub health: Option<Health>,
}

pub const RABBIT: [Entry; 6] = {
    const fn entry(
        mount: Option<usize>,
        tags: &'static [&'static str],
        scale: f32,
        at: [f32; 3],
    ) -> Entry {
        Entry {
            mount,
            tags,
            local: Some(Local { scale, at }),
            health: None,
        }
    }
    [
        Entry {
            health: Some(Health(10)),
            ..entry(None, &["rabbit", "animal"], 1.0, [0.0, 1.0, 0.0])
        },
        entry(Some(0), &["body"], 2.0, [0.0; 3]),
        entry(Some(1), &[], 1.0, [0.0, 0.0, 1.0]),
        Entry {
            health: Some(Health(1)),
            ..entry(Some(2), &["tuft", "tail"], 1.0, [0.0, 0.0, 1.0])
        },
        entry(Some(0), &["head"], 1.0, [1.0, 0.0, 0.0]),
        Entry {
            mount: None,
            tags: &[],
            local: None,
            health: None,
        },
    ]
};

pub const IDENTITY: Option<Local> = Some(Local {
    scale: 1.0,
    at: [0.0; 3],
});

/// `coin.prefab`, and what `create_entity` is given.
pub const LONE: [Entry; 1] = [Entry {
    mount: None,
    tags: &[],
    local: None,
    health: Some(Health(5)),
}];
