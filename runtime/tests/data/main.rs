//! Data as games keep it: their formats, their folders and their types.

mod calls;
mod files;
mod formats;
mod rules;
mod saving;
mod serde_attributes;
mod sheets;
mod standard_types;
mod tables;
