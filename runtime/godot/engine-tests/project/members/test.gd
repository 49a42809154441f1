extends "res://suite.gd"

const Ship = preload("res://members/ship.lua")


class Pilot:
	var rank = 1 setget set_rank
	var mate = null

	func set_rank(new):
		rank = new * 2

	func steer(ship):
		return ship.sail(Vector2(1, 0), 1)


func ship():
	var ship = Ship.new()
	ship.queue_free()
	return ship


func test_a_scene_attaches_a_script_and_sets_its_properties():
	var harbour = load("res://members/harbour.tscn").instance()
	root.add_child(harbour)
	var ship = harbour.get_node("Tern")
	ship.notification(Node.NOTIFICATION_PAUSED)
	same([ship.speed, ship.log], [4.0, ["made", [2], "entered", "ready as Tern", "paused"]])
	yield(self, "idle_frame")
	yield(self, "idle_frame")
	check(lua("return (...).has_processed", ship))
	same(ship.get("has_processed"), null)
	harbour.free()


func test_the_engine_knows_what_a_class_declares():
	var ship = ship()
	var listed = []
	for name in ["speed", "chart", "flag"]:
		var own = named(ship.get_property_list(), name)
		listed.append([own.type, own.hint, own.hint_string, own.usage])
	same(listed, [
		[TYPE_REAL, PROPERTY_HINT_RANGE, "0,10", PROPERTY_USAGE_DEFAULT],
		[TYPE_STRING, PROPERTY_HINT_FILE, "*.png", PROPERTY_USAGE_NOEDITOR],
		[TYPE_OBJECT, PROPERTY_HINT_RESOURCE_TYPE, "Texture", PROPERTY_USAGE_DEFAULT],
	])
	same(named(ship.get_property_list(), "scale_link").hint, 6 if Engine.get_version_info().minor >= 6 else PROPERTY_HINT_NONE)
	var arguments = named(ship.get_method_list(), "sail").args
	same([arguments.size(), arguments[0].name, arguments[1].name], [2, "heading", "hours"])
	same([ship.has_method("sail"), ship.has_method("sink"), ship.get_script().get_instance_base_type()], [true, false, "Node2D"])


func test_self_has_the_members_of_its_base_class():
	var ship = ship()
	same(ship.sail(Vector2(2, 0), 3), Vector2(15, 0))
	same([ship.position, ship.get_class()], [Vector2(15, 0), "Node2D"])
	check(lua("local ship = ... return ship.__owner == ship and GD.get_lua_instance(ship) == ship", ship))
	same(lua("return GD.get_lua_instance(...)", root), null)


func test_a_base_property_may_be_null_or_made_up_by_its_class():
	var label = Label.new()
	var material = CanvasItemMaterial.new()
	lua("local label, material = ... label.material, label['custom_colors/font_color'] = material, Color.red", label, material)
	same([label.material, label.get_color("font_color")], [material, Color.red])
	label.free()


func test_a_setter_runs_once_with_one_argument_from_either_side():
	var ship = ship()
	ship.sails = 5
	lua("local ship = ... ship.sails = 6 ship:set('sails', 7) ship:set_sails(8) ship:rawset('sails', 2)", ship)
	same([ship.log, ship.sails, ship.area], [["made", [5], [6], [7], [8]], 2, 20])


func test_each_instance_has_its_own_copy_of_a_default():
	var first = ship()
	lua("(...).cargo:append('tar')", first)
	same([first.cargo, ship().cargo], [["rope", "tar"], ["rope"]])


func test_lua_reaches_the_members_of_gdscript():
	var pilot = Pilot.new()
	var ship = ship()
	same(lua("local pilot, ship = ... pilot.rank, pilot.mate = pilot.rank + 1, ship return pilot:steer(ship)", pilot, ship), Vector2(2.5, 0))
	same([pilot.rank, pilot.mate], [4, ship])
	same(lua("return Array((...):pcall('set_rank', 1), ((...):pcall('absent')))", pilot), [true, false])


func test_lua_passes_arguments_to_a_constructor():
	var ship = lua("return GD.load('res://members/ship.lua'):new('Gull')")
	same([ship.log, ship().log], [["Gull"], ["made"]])
	ship.free()


func test_hooks_see_the_keys_that_are_not_declared():
	var hooks = load("res://members/hooks.lua").new()
	hooks.set("extra_flag", "red")
	hooks.name = "Named"
	same([hooks.get("extra_flag"), hooks.get("nothing"), hooks.name, hooks.reads], ["red", null, "Named", 3])
	same([lua("return (...).name", hooks), hooks.reads], ["Named", 4])
	hooks.free()


func test_a_class_may_have_methods_named_like_those_of_object():
	var node = load("res://members/namesake.lua").new()
	node.position = Vector2(1, 2)
	var state = node.wait()
	node.emit_signal("renamed")
	same([state.status, lua("return (...).position", node), lua("return (...):get()", node)], ["dead", Vector2(1, 2), "own get"])
	node.free()


func test_a_method_that_is_looked_up_once_still_fits_each_object():
	var plain = Node2D.new()
	var scripted = load("res://members/impostor.gd").new()
	var other = Node.new()
	var code = "local node = ... node:set_rotation(0.5) node:set_position(Vector2(1, 2)) return node:get_rotation()"
	same([lua(code, plain), lua(code, scripted), plain.position], [0.5, 7.5, Vector2(1, 2)])
	same(lua("local node = ... node:set_name('é') return node:get_name()", plain), "é")
	fails("local node, other = ... node.get_rotation(other)", "no method `get_rotation`", plain, other)
	fails("(...).get_rotation(Vector2())", "a method is called with `:`", plain)
	if OS.is_debug_build():
		fails("(...):set_position(1)", "argument 1 of `set_position`: expected Vector2", plain)
	fails("local node = ... local get = node.get_rotation node:free() get(node)", "has been freed", plain)
	scripted.free()
	other.free()


func test_an_object_cannot_be_freed_under_its_own_method():
	var node = Node.new()
	root.add_child(node)
	var code = """
		local node, refusal = ...
		local function try() refusal = select(2, pcall(node.free, node)) end
		node:connect('renamed', try)
		%s
		return tostring(refusal)"""
	# The first goes by the method's bind, and the second, which takes an object, by its name.
	for call in ["node:set_name('new')", "local child = Node:new() child:connect('tree_entered', try) node:add_child(child)"]:
		check("the engine is using this object" in lua(code % call, node))
	node.free()
