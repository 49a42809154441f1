#[derive(prebake::FromAsset)]
struct Tile {
    corners: [u8; 6],
    square: [f32; 4],
    indices: Vec<u16>,
    weights: Vec<f32>,
    position: [f32; 3],
}

fn main() {
    prebake::include_data!(Tile = "./commas.json");
}
