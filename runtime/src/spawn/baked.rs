//! A prefab as the program keeps it: a plan for each entity, and the values that the plans point to.

use prebake_check::plan::{PLAN_SIZE, Plan, Row};

use crate::tape::{Cursor, Part};

/// All the data of one prefab.
#[derive(Debug)]
pub struct Baked {
    /// Each entity's [`Plan`]: its bundle, its row, its parent, its tags and its scene.
    pub plans: &'static [u8],
    /// The lists of tags, for plans to name.
    pub tags: &'static [&'static [&'static str]],
    /// The values of the components. The prefabs of a folder may share some.
    pub parts: &'static [&'static Part],
}

impl Baked {
    /// The entity at `position`.
    #[inline(always)]
    #[must_use]
    pub fn entity(&'static self, position: usize) -> Blueprint {
        self.blueprint(&self.plans.as_chunks().0[position])
    }

    /// Every entity, in file order.
    #[inline(always)]
    pub(super) fn entities(&'static self) -> impl Iterator<Item = Blueprint> {
        let (plans, _) = self.plans.as_chunks();
        plans.iter().map(move |plan| self.blueprint(plan))
    }

    #[inline(always)]
    fn blueprint(&'static self, plan: &'static [u8; PLAN_SIZE]) -> Blueprint {
        Blueprint {
            baked: self,
            plan: Plan::new(plan),
        }
    }
}

/// One entity of a prefab.
#[derive(Clone, Copy, Debug)]
pub struct Blueprint {
    baked: &'static Baked,
    pub(super) plan: Plan<'static>,
}

impl Blueprint {
    /// Its tags, as the file orders them.
    #[inline(always)]
    pub(super) fn tags(self) -> &'static [&'static str] {
        self.plan.tags(self.baked.tags)
    }

    /// A cursor at its first component.
    #[inline(always)]
    pub(crate) fn cursor(self) -> Cursor {
        let Row { part, index } = self.plan.row();
        Cursor::new(self.baked.parts[part as usize], index)
    }
}
