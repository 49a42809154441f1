extends "res://suite.gd"

const FIRST = "return { kept = int(1), retyped = int(2), dropped = 3, version = function(self) self.own = 4 return 1 end }"
const SECOND = """return {
	kept = property { int(0), get = function(self) return self.kept * 10 end }, retyped = 'text', added = 0.5, rung = signal(),
	version = function(self) return 2 end, own_field = function(self) return self.own end,
}"""


func script(name):
	write("user://%s.lua" % name, FIRST)
	return load("user://%s.lua" % name)


func reload(script, source):
	script.source_code = source
	return script.reload(true)


func test_instances_move_to_the_new_class_with_their_values():
	var script = script("moved")
	var old = script.new()
	old.kept = 7
	same(old.version(), 1)
	same(reload(script, SECOND), OK)
	same([old.version(), old.own_field(), old.kept, old.retyped, old.added, old.get("dropped")], [2, 4, 70, "text", 0.5, null])
	check(old.has_signal("rung"))
	same([script.new().version(), script.new().kept], [2, 0])


func test_instances_outlast_failed_reloads():
	var script = script("failed")
	var old = script.new()
	for _attempt in 2:
		expect("user://failed.lua:2: .. near")
		same(reload(script, "return {\n= }"), ERR_PARSE_ERROR)
	same([script.can_instance(), old.version()], [false, 1])
	same(reload(script, SECOND), OK)
	same(old.version(), 2)


func test_a_script_that_is_loaded_again_leaves_nothing_behind():
	var script = script("again")
	var sizes = []
	for _round in 2:
		for _at in 300:
			reload(script, SECOND)
		collect()
		sizes.append(lua("return collectgarbage('count')"))
	check(sizes[1] - sizes[0] < 10)
