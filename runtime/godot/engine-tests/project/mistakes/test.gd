extends "res://suite.gd"

const Faulty = preload("res://mistakes/faulty.lua")
const FILE = "res://mistakes/faulty.lua"


func faulty():
	var faulty = Faulty.new()
	faulty.queue_free()
	return faulty


func bounce(other):
	return other.bounce(self)


func test_a_broken_script_loads_but_has_no_instances():
	var number = 0
	for case in [
		["local x = \n= 1", "2: unexpected symbol"],
		["\n\nerror('stop')", "3: stop"],
		["", "1: this script returns no table"],
		["return { extends = 'Nod' }", "1: the host has no class `Nod`"],
		["-- extends = Node\nreturn { extends = Node2d }", "2: the engine has no class `Node2d`"],
		["return { a = property { 'x', type = int } }", "1: `a`: a default of the type `String`"],
		["\nrequire 'absent'", "2: module 'absent' not found"],
		["\u001bLua", "1: .. attempt to load"],
	]:
		number += 1
		var path = "user://broken_%d.lua" % number
		write(path, case[0])
		expect(path + ":" + case[1])
		var script = load(path)
		check(not script.can_instance())
		fails("(...):new()", "has failed to load", script)
		var node = Node.new()
		node.set_script(script)
		node.free()


func test_an_error_in_ready_has_its_place_and_the_game_goes_on():
	expect(FILE + ":6: not ready")
	var faulty = faulty()
	root.add_child(faulty)
	faulty.count += 1
	same(faulty.count, 1)


func test_an_instance_outlasts_an_error_in_init():
	write("user://init.lua", "return { a = 1.5, _init = function(self)\nself:free() end, extends = Node }")
	expect("user://init.lua:2: the engine is calling this object")
	var node = load("user://init.lua").new()
	same(node.a, 1.5)
	node.free()


func test_a_failed_method_gives_null():
	var faulty = faulty()
	for case in [["misspell", ":9: .. get_nmae"], ["throw", ":11: table"], ["recurse", " .. stack overflow"]]:
		expect(FILE + case[1])
		same(faulty.call(case[0]), null)
	if OS.is_debug_build():
		expect(FILE + ":10: too few arguments for `set_name`")
		same(faulty.miscall(), null)


func test_an_error_after_a_yield_is_logged():
	var faulty = faulty()
	faulty.fail_later()
	expect(FILE + ":20: too late")
	faulty.emit_signal("renamed")


func test_endless_recursion_through_the_engine_ends():
	expect("stack overflow")
	check(faulty().bounce(self) > 30)


func test_a_value_that_cannot_cross_is_an_error():
	var faulty = faulty()
	for case in [
		["io.stdout", "no type for a Lua userdata"],
		["(function() local t = {} t.t = t return t end)()", "holds itself"],
		["RID(99999)", "does not come from the engine"],
		["PoolByteArray(256)", "does not fit"],
	]:
		expect(FILE + ":14: .. " + case[1])
		same(faulty.give(case[0]), null)
	var endless = []
	endless.append(endless)
	expect("this container holds itself")
	same(faulty.give(endless), null)
	endless.clear()


func test_a_request_for_too_much_memory_is_an_error():
	fails("return ('x'):rep(2 ^ 31 - 100)", "not enough memory")


func test_a_bad_value_for_a_property_is_an_error():
	var faulty = faulty()
	expect("the property `count` of " + FILE + ": expected int, found String")
	faulty.set("count", "many")
	expect(FILE + ":3: do not set")
	faulty.set("touchy", 1)
	same([faulty.count, faulty.touchy], [0, 0.0])


func test_misuse_of_the_engine_is_an_error():
	for case in [
		["(...).nmae = 'x'", "Viewport has no property `nmae`"],
		["(...):connect('nothing', print)", "has no signal `nothing`"],
		["(...):emit_signal('nothing')", "has no signal `nothing`"],
		["(...):connect('renamed', ..., 'nothing')", "has no method `nothing`"],
		["(...):connect('renamed', ..., print)", "or else a function alone"],
		["(...).get_name()", "a method is called with `:`"],
		["Reference:new():free()", "a Reference cannot be freed"],
		["OS:free()", "a singleton cannot be freed"],
		["CanvasItem:new()", "`CanvasItem` is abstract"],
		["GD.load('res://nothing.png')", "there is no resource `res://nothing.png`"],
	]:
		fails(case[0], case[1], root)
	if OS.is_debug_build():
		fails("(...).size = 'big'", "the property `size`, now a Vector2, cannot be set to this String", root)
		fails("(...):add_child(Resource:new())", "argument 1 of `add_child`: this object is of another class", root)
		fails("(...):set_size('big')", "argument 1 of `set_size`: expected Vector2, found String", root)


func test_a_running_instance_is_not_freed_under_the_engine():
	var parent = Node.new()
	var faulty = Faulty.new()
	parent.add_child(faulty)
	for target in [faulty, parent]:
		expect(FILE + ":15: the engine is calling this object or a child of it")
		faulty.remove(target)
	same(faulty.strip(), "stripped")
	parent.free()


func test_a_property_that_hides_one_of_the_base_class_gets_a_warning():
	write("user://hiding.lua", "return { extends = Node2D, position = Vector2() }")
	expect("WARNING .. the property `position` hides that of Node2D .. user://hiding.lua")
	check(load("user://hiding.lua").can_instance())
