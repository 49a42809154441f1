//! The frame's created and removed entities.
//!
//! They are lists beside hecs rather than marker components. A query over one looks its entities up
//! in a hecs view, so it costs only as much as the list is long.

use core::fmt;

use hecs::{Entity, Query, QueryShared, ViewBorrow};

use super::World;

/// A hecs query over only the created or the removed entities. It borrows as any query does.
pub struct Listed<'w, Q: Query> {
    entities: &'w [Entity],
    view: ViewBorrow<'w, Q>,
}

impl<Q: Query> Listed<'_, Q> {
    /// The results, for a query that only reads.
    pub fn iter(&self) -> impl Iterator<Item = Q::Item<'_>>
    where
        Q: QueryShared,
    {
        self.entities
            .iter()
            .filter_map(|&entity| self.view.get(entity))
    }

    /// Hands over each result, for any query.
    pub fn for_each(mut self, mut visit: impl FnMut(Q::Item<'_>)) {
        for &entity in self.entities {
            if let Some(item) = self.view.get_mut(entity) {
                visit(item);
            }
        }
    }
}

impl<Q: Query> fmt::Debug for Listed<'_, Q> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Listed")
            .field("entities", &self.entities)
            .finish_non_exhaustive()
    }
}

impl World {
    /// The entities that were built since the frame before, in the order they were built.
    #[must_use]
    pub fn created(&self) -> &[Entity] {
        &self.created
    }

    /// The entities that were removed during the frame before. Their components can still be read.
    #[must_use]
    pub fn removed(&self) -> &[Entity] {
        &self.removed
    }

    /// Queries the [created](Self::created) entities.
    #[must_use]
    pub fn query_created<Q: Query>(&self) -> Listed<'_, Q> {
        Listed {
            entities: &self.created,
            view: self.ecs.view(),
        }
    }

    /// Queries the [removed](Self::removed) entities.
    #[must_use]
    pub fn query_removed<Q: Query>(&self) -> Listed<'_, Q> {
        Listed {
            entities: &self.removed,
            view: self.ecs.view(),
        }
    }
}
