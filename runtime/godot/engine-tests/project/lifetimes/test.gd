extends "res://suite.gd"

const Note = preload("res://lifetimes/note.lua")

# A local variable would leave a copy among the function's temporaries, which holds it too.
var note


func make(code = null):
	note = lua(code, Note) if code else Note.new()


func drop():
	var weak = weakref(note)
	note = null
	return weak


func test_a_reference_dies_with_its_last_holder():
	make()
	note.text = "bye"
	note.keep()
	same([drop().get_ref(), lua("return last_words")], [null, "bye from a Reference"])
	fails("return kept.text", "this object has been freed")


func test_lua_keeps_a_reference_alive_until_it_lets_go():
	for case in [["Resource:new()", "resource_name"], ["(...):new()", "text"]]:
		make("held = %s held.%s = 'held' return held" % case)
		var weak = drop()
		collect()
		same(read(weak, case[1]), "held")
		lua("held = nil")
		collect()
		same(weak.get_ref(), null)
	same(lua("return last_words"), "held from a Reference")


func read(weak, property):
	return weak.get_ref().get(property)


func test_a_cycle_within_lua_is_collected():
	make("local a, b = (...):new(), (...):new() a.other, b.other = b, a return a")
	var weak = drop()
	collect()
	same(weak.get_ref(), null)


func test_the_engine_keeps_an_instance_that_lua_has_dropped():
	make("local note = (...):new() note.secret = 5 return note")
	collect()
	same(lua("return (...).secret", note), 5)
	var weak = drop()
	collect()
	same(weak.get_ref(), null)


func test_an_object_has_one_table_through_changes_of_script():
	make("plain = Reference:new() plain:set_script((...)) plain.text = 'set' return plain")
	same(note.text, "set")
	note.set_script(null)
	check(lua("return ... == plain and plain.text == nil and GD.is_instance_valid(plain)", note))
	note.set_script(Note)
	same(note.text, "")
	var weak = drop()
	yield(self, "idle_frame")
	yield(self, "idle_frame")
	lua("plain = nil")
	collect()
	same(weak.get_ref(), null)


func test_a_script_can_be_taken_off_a_reference():
	make()
	note.set_script(null)
	same([note.get_class(), drop().get_ref()], ["Reference", null])


func copy_item():
	var item = load("res://lifetimes/item.lua").new()
	item.price = 2.5
	note = item.duplicate()
	same([note.price, lua("return #(...).spares", note)], [2.5, 1])


func test_a_resource_can_be_duplicated():
	copy_item()
	var weak = drop()
	yield(self, "idle_frame")
	yield(self, "idle_frame")
	collect()
	same(weak.get_ref(), null)


func save_item():
	var item = load("res://lifetimes/item.lua").new()
	item.icon = Resource.new()
	same(ResourceSaver.save("user://item.tres", item), OK)


func test_a_resource_that_the_cache_brings_back_from_the_garbage_is_whole():
	save_item()
	lua("item = GD.load('user://item.tres') item.is_the_same = true")
	yield(self, "idle_frame")
	yield(self, "idle_frame")
	# The ballast puts many steps between finding the garbage and finalising it.
	lua("""
		local ballast, canary = {}, setmetatable({}, { __mode = 'v' })
		for at = 1, 1e5 do ballast[at] = {} end
		for _ = 1, 4 do collectgarbage() OS:get_name() end
		canary[1], item = {}, nil
		repeat collectgarbage('step', 0) until not next(canary)
		item = GD.load('user://item.tres')""")
	collect()
	same(lua("return Array(item.icon:get_class(), item.spares[1]:get_class())"), ["Resource", "Resource"])
	# On these two the old one is freed in time, and the engine loads a new one.
	check(lua("return item.is_the_same or _VERSION == 'Lua 5.2' or _VERSION == 'Lua 5.3'"))


func test_a_freed_object_is_an_error_or_null():
	var node = Node.new()
	lua("gone = ...", node)
	node.free()
	# It is likely to get the same address.
	var successor = Node.new()
	for code in ["gone:get_name()", "return gone.name", "gone.name = 'x'", "gone:free()", "(...):add_child(gone)"]:
		fails(code, "this object has been freed", root)
	same(lua("return Array(GD.is_instance_valid(gone), gone)"), [false, null])
	check(lua("return ... == nil", node) or not OS.is_debug_build())
	lua("(...):free()", successor)
	check(not is_instance_valid(successor))


func test_what_is_left_at_the_exit_does_no_harm():
	lua("left = { Resource:new(), GD.load('res://lifetimes/note.lua'):new(), ... } left[2].other = left", Note.new())
	lua("(...):connect('idle_frame', function() end)", self)
	var node = Node.new()
	root.add_child(node)
	node.set_meta("note", Note.new())
	Engine.set_meta("note", load("res://probe.lua").new())
