extends "res://suite.gd"


func test_autoloads_are_globals_in_both_languages():
	lua("Score.points = Score.points + Clock.hour")
	same(root.get_node("Score").points, 14)
	write("user://user.gd", "func read():\n\treturn Score.points")
	same(load("user://user.gd").new().read(), 14)


func test_singletons_classes_and_constants_are_globals():
	same(lua("return OS:get_name()"), OS.get_name())
	same(
		lua("return Array(GD.KEY_A, Error.ERR_BUSY, Input.MOUSE_MODE_CAPTURED, File.READ_WRITE, Sprite.NOTIFICATION_READY)"),
		[KEY_A, ERR_BUSY, Input.MOUSE_MODE_CAPTURED, File.READ_WRITE, Node.NOTIFICATION_READY]
	)
	check(lua("return File:new():file_exists('res://probe.lua')"))
	same(lua("return Nothing or GD.NOTHING or Node.NOTHING or OS.nothing"), null)


func test_load_gives_any_resource():
	var harbour = lua("return GD.load('res://members/harbour.tscn'):instance()")
	same(harbour.get_child(0).speed, 4.0)
	harbour.free()
	var clock = lua("return GD.load('res://globals/clock.gd'):new()")
	same(clock.hour, 7)
	clock.free()


func test_the_log_has_each_level_with_its_place():
	lua("print('printed', 1, nil, Vector2(1, 2), '灯')")
	expect("ERROR .. an error .. res://globals/score.lua:6")
	expect("WARNING .. a warning .. res://globals/score.lua:7")
	expect("WARNING .. another warning .. res://globals/score.lua:8")
	root.get_node("Score").complain()
