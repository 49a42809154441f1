use prebake_lua::include_script;

include_script!(struct Unclosed = "./unclosed.lua");
include_script!(struct StrayBreak = "./stray_break.lua");
include_script!(struct StrayDots = "./stray_dots.lua");
include_script!(struct LostLabel = "./lost_label.lua");
include_script!(struct BadEscape = "./bad_escape.lua");
include_script!(struct Backtick = "./backtick.lua");
include_script!(struct NoReturn = "./no_return.lua");
include_script!(struct NoTable = "./no_table.lua");
include_script!(struct Deep = "./deep.lua");

fn main() {}
