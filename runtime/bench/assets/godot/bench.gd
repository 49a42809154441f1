# Prints a line per round: the work, the microseconds of GDScript, and those of Lua.
extends SceneTree

const COUNT = 20000
const ROUNDS = 51


func calls(worker):
	var total
	for _at in COUNT:
		total = worker.add(0.5)
	return total


func loop(worker):
	return worker.crunch(COUNT)


func vectors(worker):
	var point
	for _at in COUNT:
		point = worker.shift(Vector2.ONE)
	return point


func engine(worker):
	var node = Node2D.new()
	var rotation = worker.move(node, COUNT)
	node.free()
	return rotation


func _initialize():
	var workers = [load("res://worker.gd").new(), load("res://worker.lua").new()]
	for work in ["calls", "loop", "vectors", "engine"]:
		for _round in ROUNDS:
			var line = work
			var results = []
			for worker in workers:
				var start = OS.get_ticks_usec()
				results.append(call(work, worker))
				line += " %d" % (OS.get_ticks_usec() - start)
			if results[0] == null or results[0] != results[1]:
				print(work, " gives ", results)
				quit(1)
				return
			print(line)
	print("the end, with %d a round" % COUNT)
	quit()
