use prebake::FromAsset;

#[derive(FromAsset)]
struct Reward {
    #[asset(at_most = mots)]
    least: u32,
    #[asset(at_most = most)]
    most: u32,
    #[asset(at_most = cache)]
    bonus: u32,
    #[asset(skip)]
    cache: u32,
    #[asset(len)]
    items: Vec<u8>,
    #[asset(pattern = "#[0-9a-f{6}")]
    color: String,
    #[asset(pattern = r"\w{1,500}")]
    name: String,
}

#[derive(FromAsset)]
enum Layer {
    #[asset(ignore_unknown)]
    Notes,
}

fn main() {}
