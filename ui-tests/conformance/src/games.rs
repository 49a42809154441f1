//! Types for the data of other games, as a game that loads it with serde would declare them.
//!
//! Each derives `Deserialize` and `FromAsset`, and has no attribute of ours but `#[asset(serde)]`.

/// Derives both readers, and what comparing their results takes.
macro_rules! loaded {
    ($($item:item)*) => {$(
        #[derive(Debug, PartialEq, serde::Deserialize, prebake::FromAsset)]
        #[asset(serde)]
        #[allow(missing_docs, reason = "each mirrors a file's keys")]
        $item
    )*};
}

pub mod ldtk;
pub mod roguelike;
pub mod zemeroth;
