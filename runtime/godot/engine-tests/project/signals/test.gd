extends "res://suite.gd"

signal called(name)

var seen = []


func bell():
	seen = []
	var bell = load("res://signals/bell.lua").new()
	root.add_child(bell)
	return bell


func see(value):
	seen.append(value)


func slow():
	yield(self, "idle_frame")
	return "slow"


func test_signals_go_both_ways():
	var bell = bell()
	same(named(bell.get_signal_list(), "rung").args[0].name, "times")
	bell.connect("rung", self, "see")
	bell.ring(2)
	connect("called", bell, "hear")
	lua("local tree, bell = ... bell:connect('renamed', bell, 'hear', Array('base'), Object.CONNECT_ONESHOT)", self, bell)
	emit_signal("called", "you")
	bell.name = "A"
	bell.name = "B"
	same([seen, bell.heard], [[2], [[2, "own"], ["you"], ["base"]]])
	bell.free()


func test_a_function_is_a_handler_until_it_is_disconnected():
	lua("calls = Array() function handler(...) calls:append(Array(...)) end (...):connect('called', handler, nil, { 7 })", self)
	collect()
	emit_signal("called", "once")
	check(lua("return (...):is_connected('called', handler)", self))
	lua("(...):disconnect('called', handler)", self)
	emit_signal("called", "twice")
	same(lua("return calls"), [["once", 7]])


func test_gdscript_resumes_a_method():
	var bell = bell()
	var state = bell.count()
	state.connect("completed", self, "see")
	same([state.is_valid(), state.status], [true, "suspended"])
	same(state.resume(1), state)
	same([state.resume(2), state.is_valid(), state.status, seen], [3, false, "dead", [3]])
	bell.free()


func test_gdscript_waits_for_lua():
	var bell = bell()
	same(yield(bell.nap(), "completed"), "rested")
	bell.queue_free()


func test_lua_waits_for_gdscript():
	var bell = bell()
	same(yield(bell.wait_for(slow(), "completed"), "completed"), "slow")
	bell.queue_free()


func test_a_waiting_method_lasts_though_nobody_keeps_it():
	var bell = bell()
	bell.relay(self, "called").connect("completed", self, "see")
	collect()
	emit_signal("called", "late")
	emit_signal("called", "later")
	same([seen, bell.heard], [["late!"], ["late"]])
	bell.free()


func test_a_method_goes_with_its_instance_or_its_signal():
	var bell = bell()
	var other = Node.new()
	var states = [weakref(bell.wait_for(other, "renamed")), weakref(bell.wait_for(self, "called"))]
	other.free()
	bell.free()
	emit_signal("called", "nobody")
	collect()
	same([states[0].get_ref(), states[1].get_ref()], [null, null])


func relay_weakly(bell):
	return weakref(bell.relay(self, "called"))


func test_methods_that_wait_for_each_other_go_with_their_instance():
	var bell = bell()
	var outer = relay_weakly(bell)
	bell.free()
	collect()
	same([outer.get_ref(), get_signal_connection_list("called")], [null, []])


func test_another_instance_yields_without_its_caller():
	var bells = [bell(), bell()]
	same(bells[0].send(bells[1], self, "called"), "went on")
	emit_signal("called", "later")
	same(bells[1].heard, ["later"])
	for bell in bells:
		bell.free()
