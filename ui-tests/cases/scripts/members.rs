use prebake_lua::include_script;

include_script!(struct Properties = "./properties.lua");
include_script!(struct Hints = "./hints.lua");
include_script!(struct Signals = "./signals.lua");
include_script!(struct Dynamic = "./dynamic.lua");
include_script!(struct Clashing = "./clashing.lua");
include_script!(struct Requiring = "./requiring.lua");

fn main() {}
