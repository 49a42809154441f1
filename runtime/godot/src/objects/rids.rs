//! A RID is an address that the engine follows unchecked, so a script gets only a number for each that it has met.

use std::cell::RefCell;

use prebake_lua::{Error, Result};
use rustc_hash::FxHashMap;

use crate::ffi::Rid;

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
