//! A field whose mount names a later entity, or its own.
//!
//! The field is filled at once with [`EntityLink::PENDING`], so that policies and further overrides
//! see a whole component. At the end of the file, the true link takes its place.

use std::ops::Range;

use prebake_syntax::value::{EntityLink, Kind};
use prebake_syntax::{Diagnostics, SpannedStr, Value};

use super::{MountScope, Reach, field};
use crate::prefab::Entity;

/// A field that waits for its entity.
pub(in crate::prefab) struct Pending {
    /// The entity that has the field.
    pub(super) position: usize,
    /// The field, as `/component/field`.
    pub(super) path: SpannedStr,
    /// The number or the tag.
    pub(super) mount: Value,
    /// The later entities of the same nested prefab. Their tags hide those further out.
    pub(super) local: Range<usize>,
}

impl Pending {
    /// The position of its target among all the entities of the file, or `None` after a mistake.
    pub fn resolve(&self, all: MountScope<'_>, diagnostics: &mut Diagnostics) -> Option<usize> {
        let local = MountScope {
            entities: &all.entities[..self.local.end],
            local_start: self.local.start,
            ..all
        };
        let scope = if local.lacks(&self.mount) { all } else { local };
        scope.resolve(&self.mount, Reach::All, diagnostics)
    }

    /// Stores the target, unless an override has taken the field away meanwhile.
    pub fn fill(&self, entities: &mut [Entity], target: Option<usize>) {
        let link = target.map(|target| EntityLink::new(self.position, target));
        let kind = link.map_or(Kind::Invalid, Kind::Entity);
        if let Some(field) = field::find(&mut entities[self.position], &self.path)
            && matches!(field.kind, Kind::Entity(EntityLink::PENDING))
            && field.span == self.path.span
        {
            field.kind = kind;
        }
    }
}
