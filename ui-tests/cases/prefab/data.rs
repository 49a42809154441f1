use prebake::include_data;
use prebake_ui_tests::Light;

fn main() {
    let light: Light = include_data!(Light = "./data.toml");
    let _ = include_data!(Light = "./absent.toml").intensity + light.intensity;
    let _ = include_data!("./data.toml");
}
