#[derive(prebake::Components)]
struct Game { shots: Vec<guns::AnyPrefab> }

prebake::include_prefabs!(mod guns: Game = "./guns");

fn main() {}
