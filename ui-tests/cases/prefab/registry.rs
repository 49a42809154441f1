struct Game;

prebake::include_prefab!(struct Asset: Game = "./numbers.prefab");

fn main() {
    Asset::spawn(&mut prebake::hecs::World::new());
}
