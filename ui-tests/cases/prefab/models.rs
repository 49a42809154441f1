#[derive(prebake::Components)]
struct Game {}

prebake::include_prefab!(struct Pair: Game = "./models.prefab");

struct Tame;

fn main() {
    let world = prebake::World::new();
    world.create_entity(Tame).spawn();
    world.create_instance(Pair).model(Pair).spawn();
}
