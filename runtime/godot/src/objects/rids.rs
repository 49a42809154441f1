//! Numbers for the RIDs that scripts have met.
//!
//! A RID is an address that the engine follows unchecked. A script gets only an index into a list,
//! so it cannot make one up.

use std::cell::RefCell;

use prebake_lua::{Error, Result};
use rustc_hash::FxHashMap;

use crate::ffi::Rid;

/// Each RID that has been passed to Lua. The null RID is number 0.
pub struct Rids {
    all: RefCell<Vec<Rid>>,
    numbers: RefCell<FxHashMap<Rid, u32>>,
}

impl Default for Rids {
    fn default() -> Self {
        Self {
            all: vec![Rid::default()].into(),
            numbers: FxHashMap::from_iter([(Rid::default(), 0)]).into(),
        }
    }
}

impl Rids {
    /// A RID's number, which is assigned when it is first met.
    pub fn number(&self, rid: Rid) -> u32 {
        *self.numbers.borrow_mut().entry(rid).or_insert_with(|| {
            let mut all = self.all.borrow_mut();
            all.push(rid);
            u32::try_from(all.len() - 1).unwrap_or(0)
        })
    }

    pub fn get(&self, number: u32) -> Result<Rid> {
        let rid = self.all.borrow().get(number as usize).copied();
        rid.ok_or_else(|| Error::new(format!("the RID {number} does not come from the engine")))
    }
}
