//! What the feature `serde` needs besides derives: owned input as `&'static` data, and the impls
//! of a folder's `AnyPrefab` and of a table's ids.
//!
//! Baked text is `&'static str`, but a saved game is read from a buffer that goes away. So each
//! text that is loaded is *interned*: leaked the first time that it is seen, and shared after that.

use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use core::fmt::Display;
use core::str::FromStr;

use serde::de::{Deserialize, Deserializer, Error};
use spin::mutex::SpinMutex;

/// Every value of a type that has been leaked. The lock spins because there may be no `std`.
struct Interner<T: ?Sized + 'static>(SpinMutex<BTreeSet<&'static T>>);

static TEXTS: Interner<str> = Interner(SpinMutex::new(BTreeSet::new()));
static BLOBS: Interner<[u8]> = Interner(SpinMutex::new(BTreeSet::new()));

impl<T: ?Sized + Ord> Interner<T> {
    fn intern(&self, value: Box<T>) -> &'static T {
        let mut known = self.0.lock();
        if let Some(&earlier) = known.get(&*value) {
            return earlier;
        }
        let leaked = Box::leak(value);
        known.insert(leaked);
        leaked
    }
}

/// The one lasting copy of a text.
pub(crate) fn intern(text: impl Into<Box<str>>) -> &'static str {
    TEXTS.intern(text.into())
}

/// Loads a text.
pub(crate) fn text<'de, D: Deserializer<'de>>(input: D) -> Result<&'static str, D::Error> {
    String::deserialize(input).map(intern)
}

/// Loads a text, if there is one.
#[cfg(feature = "gltf")]
pub(crate) fn optional_text<'de, D: Deserializer<'de>>(
    input: D,
) -> Result<Option<&'static str>, D::Error> {
    Ok(Option::<String>::deserialize(input)?.map(intern))
}

/// Loads bytes. They are saved as a list, since some formats have no type for bytes.
pub(crate) fn bytes<'de, D: Deserializer<'de>>(input: D) -> Result<&'static [u8], D::Error> {
    Ok(BLOBS.intern(Box::deserialize(input)?))
}

/// Loads a map whose keys are texts.
pub(crate) fn map<'de, D: Deserializer<'de>, V: Deserialize<'de>>(
    input: D,
) -> Result<BTreeMap<&'static str, V>, D::Error> {
    let entries = BTreeMap::<String, V>::deserialize(input)?.into_iter();
    Ok(entries.map(|(key, value)| (intern(key), value)).collect())
}

/// Loads an `AnyPrefab` or the id of a row by its name.
///
/// # Errors
/// If the input is no text, or nothing has that name.
pub fn load_by_name<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
    input: D,
) -> Result<T, D::Error> {
    String::deserialize(input)?.parse().map_err(Error::custom)
}
