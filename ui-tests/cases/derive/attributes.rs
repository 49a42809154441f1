use prebake::FromAsset;

#[derive(FromAsset)]
#[asset(rename_all = "kebab_case")]
struct Light {
    #[asset(defualt)]
    bounces: u8,
    #[asset(range = 5)]
    intensity: f32,
    #[asset(rename = "bounces")]
    color: u32,
    #[asset(skip, alias = "cached")]
    cache: u8,
}

#[derive(FromAsset)]
#[asset(tag = "kind")]
enum Shape {
    Ball { kind: u8 },
    Slab(u8, u8),
}

#[derive(FromAsset)]
union Bits {
    int: u32,
}

#[derive(FromAsset)]
struct Tree<T> {
    value: T,
    children: Vec<Tree<f32>>,
}

#[derive(FromAsset)]
struct UsesThem(Light, Shape, Bits);

fn main() {}
