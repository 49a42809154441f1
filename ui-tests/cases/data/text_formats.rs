#[derive(prebake::FromAsset)]
pub struct Imp {
    pub name: String,
    pub speed: Option<f32>,
    pub shape: Shape,
    pub icon: String,
}

#[derive(prebake::FromAsset)]
pub enum Shape {
    Dot,
    Ball(f32),
}

prebake::include_prefab!(struct Post: prebake_ui_tests::Game = "./yaml_documents.yaml");
prebake::include_prefab!(struct Lamp: prebake_ui_tests::Game = "./curly_quotes.prefab");

fn main() {
    let _ = prebake::include_data!(Imp = "./ron_mistakes.ron");
    let _ = prebake::include_data!(Imp = "./ron_syntax.ron");
    let _ = prebake::include_data!(Imp = "./yaml_mistakes.yaml");
    let _ = prebake::include_data!(Imp = "./yaml_tabs.yaml");
}
