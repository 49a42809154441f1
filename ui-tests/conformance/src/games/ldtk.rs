//! The few keys of an LDtk project that say which levels and layers it has.

loaded! {
    #[asset(ignore_unknown)]
    #[serde(rename_all = "camelCase")]
    pub struct Level { pub identifier: String, pub layer_instances: Vec<Layer> }

    #[asset(ignore_unknown)]
    pub struct Layer {
        #[serde(rename = "__identifier")]
        pub name: String,
        #[serde(rename = "__type")]
        pub kind: LayerKind,
        #[serde(rename = "__gridSize")]
        pub grid: u32,
    }

    pub enum LayerKind { IntGrid, Entities, Tiles, AutoLayer }
}
