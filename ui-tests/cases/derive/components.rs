use prebake::Components;

type Mana = u32;

#[derive(Components)]
struct SameTypeByAlias {
    health: u32,
    mana: Mana,
}

#[derive(Components)]
struct OwnScene {
    scene: u8,
}

#[derive(Components)]
struct RenamedScene {
    transform: prebake::Scene,
}

#[derive(Components)]
struct Unnamed(u8);

prebake::include_prefab!(struct Asset: SameType = "./components.prefab");

fn main() {
    Asset::spawn(&mut prebake::hecs::World::new());
}
