# Runs each `test_` method of a suite, in the order of their names. One may yield.
extends SceneTree

var probe
var current = ""


func _initialize():
	probe = load("res://probe.lua").new()
	yield(self, "idle_frame")
	var names = []
	for method in get_method_list():
		if method.name.begins_with("test_") and not method.name in names:
			names.append(method.name)
	names.sort()
	check(not names.empty())
	for name in names:
		current = name
		var state = call(name)
		if state is GDScriptFunctionState:
			yield(state, "completed")
	print("END OF SUITE")
	quit()


# Runs Lua code, whose `...` is the arguments.
func lua(code, first = null, second = null):
	return probe.run(code, first, second)


# Lua code must fail, with a message that has this text.
func fails(code, text, first = null, second = null):
	var message = str(probe.failure(code, first, second))
	if not text in message:
		push_error("%s: `%s` gave `%s`, not `%s`" % [current, code, message, text])


# Announces an error or a warning in the log. It must have each of the parts that ` .. ` divides.
func expect(text):
	print("EXPECT ", text)


# Some checks are made only by the engine's debug builds.
func expect_if_debug(text):
	if OS.is_debug_build():
		expect(text)


func check(is_true):
	same(is_true, true)


func same(found, expected):
	if typeof(found) != typeof(expected) or not equal(found, expected):
		push_error("%s: found %s, expected %s" % [current, var2str(found), var2str(expected)])


func equal(found, expected):
	if typeof(found) != typeof(expected):
		return false
	if found is Dictionary:
		for key in expected:
			if not found.has(key) or not equal(found[key], expected[key]):
				return false
		return found.size() == expected.size()
	if found is Array:
		for at in min(found.size(), expected.size()):
			if not equal(found[at], expected[at]):
				return false
		return found.size() == expected.size()
	return found == expected


func named(list, name):
	for entry in list:
		if entry.name == name:
			return entry


# Lua lets go of a Reference once it has collected its table. LuaJIT's compiled code holds a few.
func collect():
	for _round in 6:
		lua("if jit then jit.flush() end collectgarbage()")


func write(path, text):
	var file = File.new()
	same(file.open(path, File.WRITE), OK)
	file.store_string(text)
	file.close()
