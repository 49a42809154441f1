struct Game;

prebake::include_prefab!(struct Asset: Game = "./fields.prefab");

fn main() {
    Asset::spawn(&mut prebake::hecs::World::new());
}
