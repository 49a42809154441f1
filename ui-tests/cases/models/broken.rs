use prebake::include_prefab;
use prebake_ui_tests::Game;

include_prefab!(struct Truncated: Game = "./truncated.glb/mesh.prefab");
include_prefab!(struct Corrupt: Game = "./corrupt.glb|mesh.prefab");
include_prefab!(struct Garbled: Game = "./garbled.glb");
include_prefab!(struct Pointer: Game = "./pointer.glb");
include_prefab!(struct Other: Game = "./door.glb/translucent.prefab");
include_prefab!(struct Patched: Game = "./patched.glb");

fn main() {}
