//! Data as games keep it: their formats, their folders and their types.

mod calls;
mod formats;
mod rules;
mod saving;
mod serde_attributes;
mod standard_types;
