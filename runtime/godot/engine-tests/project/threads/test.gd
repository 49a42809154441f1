extends "res://suite.gd"

const Counter = preload("res://threads/counter.lua")

var doomed


func add_often(counter):
	for _at in 1000:
		counter.add()
		Counter.new().add()


func load_script(path):
	return load(path).new().answer()


func call_after(arguments):
	arguments[0].wait()
	arguments[1].call_deferred("add")
	arguments[1].add()
	doomed = null
	return "finished"


func make_doomed():
	doomed = Counter.new()


func test_threads_take_turns():
	var counter = Counter.new()
	var threads = [Thread.new(), Thread.new(), Thread.new()]
	threads[0].start(self, "add_often", counter)
	threads[1].start(self, "add_often", counter)
	threads[2].start(counter, "work", 1000)
	add_often(counter)
	same([threads[0].wait_to_finish(), threads[1].wait_to_finish(), threads[2].wait_to_finish()], [null, null, "worked"])
	same(counter.total, 4000)


func test_a_script_loads_on_another_thread():
	write("user://answer.lua", "return { answer = function() return 42 end }")
	var thread = Thread.new()
	thread.start(self, "load_script", "user://answer.lua")
	same(thread.wait_to_finish(), 42)


func give_script(resource):
	resource.set_script(Counter)


func script_on_thread():
	var resource = Resource.new()
	var thread = Thread.new()
	thread.start(self, "give_script", resource)
	thread.wait_to_finish()
	return weakref(resource)


func test_a_resource_that_gets_its_script_on_another_thread_is_freed():
	var weak = script_on_thread()
	yield(create_timer(6), "timeout")
	same(weak.get_ref(), null)


func test_lua_waiting_for_a_thread_that_needs_lua_is_no_deadlock():
	var counter = Counter.new()
	var thread = Thread.new()
	var gate = Semaphore.new()
	make_doomed()
	var weak = weakref(doomed)
	thread.start(self, "call_after", [gate, counter])
	for _refused in ["add", "the notification of its end"]:
		expect("this thread cannot run Lua")
	same(counter.wait_for(thread, gate), "finished")
	same([counter.total, weak.get_ref()], [0, null])
	yield(self, "idle_frame")
	yield(self, "idle_frame")
	same(counter.total, 1)
