extends "res://suite.gd"

const Thing = preload("res://memory/thing.lua")
const COUNT = 100000
const BATCHES = 10


func count_objects():
	return Performance.get_monitor(Performance.OBJECT_COUNT)


# No batch collects garbage itself. A leak of 8 bytes an instance would be 720,000 after the first.
func check_flat(make):
	collect()
	var objects = count_objects()
	var settled = []
	var peak = 0
	for _batch in BATCHES:
		call(make, COUNT / BATCHES)
		peak = max(peak, OS.get_static_memory_usage())
		collect()
		settled.append(OS.get_static_memory_usage())
	print(make, ": ", settled, ", at most ", peak)
	check(settled[-1] - settled[0] < 200000)
	check(peak - settled[0] < 4000000)
	check(count_objects() <= objects + 1)


func references(count):
	for _at in count:
		Thing.new().touch()


func nodes(count):
	for _at in count:
		var node = Node.new()
		node.set_script(preload("res://members/hooks.lua"))
		node.free()


func made_by_lua(count):
	lua("local Thing, count = ... for _ = 1, count do Thing:new():touch() end", Thing, count)


func test_memory_stays_flat():
	for make in ["references", "nodes", "made_by_lua"]:
		check_flat(make)


func test_the_engine_counts_the_memory_of_lua():
	collect()
	var before = OS.get_static_memory_usage()
	lua("big = ('x'):rep(1e7)")
	collect()
	check(abs(OS.get_static_memory_usage() - before - 1e7) < 1e6 or not OS.is_debug_build())
	lua("big = nil")
