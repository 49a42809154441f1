//! The scripts of the Godot project in `game`.
//!
//! The engine runs the scripts itself, and never loads this crate. Naming them here makes a mistake
//! in one fail the build before the engine starts, and lets plain Rust tests run them.

prebake_lua::include_script!(pub struct Lighthouse = "game/lighthouse.lua");
prebake_lua::include_script!(pub struct Logbook = "game/logbook.lua");
prebake_lua::include_script!(pub struct Ship = "game/ship.lua");

#[cfg(test)]
mod tests {
    use prebake_lua::{PlainHost, Result, Runtime, Vector2};

    use super::{Lighthouse, Ship};

    #[test]
    fn the_lighthouse_has_the_signal_that_gdscript_connects_to() {
        let signals: Vec<_> = Lighthouse::MANIFEST
            .signals
            .iter()
            .map(|signal| (signal.name, signal.arguments))
            .collect();
        assert_eq!(signals, [("sighted", &["ship", "distance"][..])]);
    }

    #[test]
    fn a_ship_sails_without_the_engine_too() -> Result<()> {
        // The script extends `Node2D`, so the host has to provide the position that it moves.
        let start = Vector2 { x: 60.0, y: 0.0 };
        let lua = Runtime::with_host(PlainHost::new().property("Node2D", "position", start))?;
        let ship = Ship::new(&lua)?;
        ship.set_speed(4.0)?;
        ship.instance().call::<()>("_process", &[])?;
        assert_eq!(
            ship.instance().get("position"),
            Ok(Vector2 { x: 56.0, y: 0.0 })
        );
        Ok(())
    }
}
