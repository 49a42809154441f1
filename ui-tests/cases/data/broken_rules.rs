#[derive(prebake::FromAsset)]
struct Reward {
    #[asset(at_most = most)]
    least: u32,
    most: u32,
    #[asset(len = 1..)]
    items: Vec<u8>,
    #[asset(pattern = "#[0-9a-f]{6}")]
    color: String,
    #[asset(at_most = color)]
    name: String,
}

fn main() {
    prebake::include_data!(Reward = "./broken_rules.json");
}
