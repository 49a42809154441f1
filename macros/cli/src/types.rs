//! A game's types, rebuilt from their description as the schemas that the checker takes.
//!
//! Those are made for constants, so all their references are `'static`. Leaking them would cost a
//! server memory at every new row of a table. They live in an arena instead, and this module is the
//! only one that says otherwise to the compiler.

#![expect(unsafe_code, reason = "schemas are `'static` and may be cyclic")]

mod decode;
mod tokens;

use std::cell::UnsafeCell;

use anyhow::{Context, Result};
use bumpalo::Bump;
use prebake_check::schema::{Declaration, Record, Schema, Ty};

/// The names by which assets refer to the rows of a table, or to the prefabs of a folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Names {
    pub list: List,
    pub all: Vec<String>,
    /// The hash of each further spelling, with the position of its name.
    pub spellings: Vec<(u64, u32)>,
}

/// Which names those are, as far as a schema says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum List {
    /// The ids of the table whose enum has this name.
    Table(String),
    /// The prefabs of the folder that messages call so.
    Folder(String),
}

/// The types of one registry.
pub struct Types {
    registry: &'static Record,
    /// The lists of names that they hold.
    pub lists: Vec<List>,
    _arena: Arena,
}

impl Types {
    /// Reads what `prebake_check::describe` has written. An asset may have changed since, so each
    /// list of names goes through `current`.
    pub fn new(description: &str, current: &dyn Fn(Names) -> Names) -> Result<Self> {
        let arena = Arena(Bump::new());
        let (registry, lists) = decode::registry(description, &arena, current)
            .context("the description of the game's types is malformed")?;
        Ok(Self {
            registry,
            lists,
            _arena: arena,
        })
    }

    /// The registry. Nothing that is reached from it may be kept for longer than `self`.
    pub fn registry(&self) -> &'static Record {
        self.registry
    }
}

/// Memory whose content passes for `'static`. It runs no destructor, and no schema has one.
struct Arena(Bump);

impl Arena {
    /// The reference to something in this arena, as a schema holds it.
    fn extend<T: ?Sized>(value: &T) -> &'static T {
        // SAFETY: an arena never moves or frees what it holds before it is dropped. Its references
        // leave this module only through `Types::registry`, whose callers keep none beyond the
        // `Types` that owns the arena: findings and answers to an editor own their text.
        unsafe { &*std::ptr::from_ref(value) }
    }

    fn value<T: 'static>(&self, value: T) -> &'static T {
        Self::extend(self.0.alloc(value))
    }

    fn slice<T: 'static>(&self, items: Vec<T>) -> &'static [T] {
        Self::extend(self.0.alloc_slice_fill_iter(items))
    }

    fn text(&self, text: &str) -> &'static str {
        Self::extend(self.0.alloc_str(text))
    }

    /// Room for a type that others refer to before it is read.
    fn forward(&self) -> Forward {
        let declaration = Declaration::new("", "");
        Forward {
            ty: self.value(UnsafeCell::new(Ty::Broken)),
            declaration: self.value(UnsafeCell::new(declaration)),
        }
    }
}

/// A declared type that may be yet to be defined.
#[derive(Clone, Copy)]
struct Forward {
    ty: &'static UnsafeCell<Ty>,
    declaration: &'static UnsafeCell<Declaration>,
}

impl Forward {
    fn schema(self) -> Schema {
        // SAFETY: both point into the arena, and nothing is read through a schema until the whole
        // description is decoded, when nothing is written any more.
        unsafe { Schema::from_raw(self.ty.get(), self.declaration.get()) }
    }

    fn define(self, declaration: Declaration, ty: Ty) {
        // SAFETY: only raw pointers to the two exist so far, as `schema` says.
        unsafe {
            self.declaration.get().write(declaration);
            self.ty.get().write(ty);
        }
    }
}
