//! The pooled instances that are in use, and the way from an entity to its instance.
//!
//! Each creation and removal of a pooled entity comes through here. So these are arrays, which are
//! read in the order of the ids. Hash maps would miss the cache for every entity.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use hecs::Entity;

use super::PoolId;
use super::pool::Parked;
use crate::world::groups::Marker;

/// An instance that is in use. Its entities may come back in different frames.
#[derive(Default)]
pub struct Loan {
    pub pool: PoolId,
    /// The bucket that it goes back to.
    pub bucket: usize,
    /// Those of its entities that are parked already.
    pub returned: Parked,
    /// Whether any has come back, rather than being despawned straight from hecs.
    pub has_returned: bool,
    /// The markers that were switched for its group while it was in use, and no longer are.
    pub unswitched: Vec<Marker>,
}

/// All the loans.
#[derive(Default)]
pub struct Loans {
    accounts: Vec<Account>,
    /// The positions of the accounts that are not in use.
    vacant: Vec<usize>,
    /// By the entity's index.
    slots: Vec<Option<Slot>>,
    /// The slots of despawned entities whose indices were lent again before that was noticed.
    displaced: BTreeMap<Entity, Slot>,
}

#[derive(Default)]
struct Account {
    loan: Loan,
    /// How many of its entities are still in use.
    outstanding: usize,
}

/// An entity's place in a loan.
#[derive(Clone, Copy)]
pub struct Slot {
    entity: Entity,
    account: usize,
    /// Which entity of the prefab it is.
    pub position: usize,
}

impl Loans {
    /// Opens a loan of those of an instance's entities that are not gone, if there are any.
    pub fn open(&mut self, loan: Loan, ecs: &hecs::World, ids: &[Entity]) {
        let account = self.vacant.pop().unwrap_or_else(|| {
            self.accounts.push(Account::default());
            self.accounts.len() - 1
        });
        let mut outstanding = 0;
        for (position, &entity) in ids.iter().enumerate() {
            if ecs.contains(entity) {
                self.add(Slot {
                    entity,
                    account,
                    position,
                });
                outstanding += 1;
            }
        }
        if outstanding == 0 {
            self.vacant.push(account);
        } else {
            self.accounts[account] = Account { loan, outstanding };
        }
    }

    fn add(&mut self, slot: Slot) {
        let index = slot.entity.id() as usize;
        if index >= self.slots.len() {
            self.slots.resize(index + 1, None);
        }
        if let Some(earlier) = self.slots[index].replace(slot) {
            self.displaced.insert(earlier.entity, earlier);
        }
    }

    /// An entity's slot, if it is lent.
    #[inline]
    pub fn slot(&self, entity: Entity) -> Option<Slot> {
        match self.slots.get(entity.id() as usize)? {
            Some(slot) if slot.entity == entity => Some(*slot),
            _ => self.displaced.get(&entity).copied(),
        }
    }

    pub fn loan(&mut self, slot: Slot) -> &mut Loan {
        &mut self.accounts[slot.account].loan
    }

    /// Ends an entity's part in its loan. With the last, it gives the loan.
    pub fn close(&mut self, slot: Slot) -> Option<Loan> {
        let at_index = &mut self.slots[slot.entity.id() as usize];
        if at_index.take_if(|own| own.entity == slot.entity).is_none() {
            self.displaced.remove(&slot.entity);
        }
        let account = &mut self.accounts[slot.account];
        account.outstanding -= 1;
        if account.outstanding > 0 {
            return None;
        }
        self.vacant.push(slot.account);
        Some(core::mem::take(&mut account.loan))
    }
}
