extends "res://suite.gd"


func is_in_pack():
	return ProjectSettings.globalize_path("res://") == ""


func test_modules_come_through_the_engine():
	lua("package.path = ''")
	var reader = load("res://files/reader.lua").new()
	same([reader.greeting, reader.rest().resume(5)], ["hello", 5])
	same(lua("return dofile('res://files/lib/greeting.lua').text .. loadfile('res://files/./lib/greeting.lua')().text"), "hellohello")


func test_resources_can_be_read():
	print("in a pack: ", is_in_pack())
	same(lua("return io.open('res://files/lines.txt'):read('*a')"), "first\nsecond 灯\n")
	same(lua("local all = Array() for line in io.lines('res://files/lines.txt') do all:append(line) end return all"), ["first", "second 灯"])
	same(lua("io.input('res://files/lines.txt') return io.read()"), "first")
	same(lua("return select(2, io.open('res://absent.txt'))"), "cannot read `res://absent.txt`: there is no such file")
	same(lua("return select(2, io.open('res://../outside.txt'))"), "`res://../outside.txt` leads out of its folder")


func test_resources_can_be_written_outside_a_pack():
	var failure = lua("local file, failure = io.open('res://new.txt', 'w') return file and file:close() or failure")
	same(failure, "`res://new.txt` is in a pack, which cannot be changed; use `user://`" if is_in_pack() else true)
	same(File.new().file_exists("res://new.txt"), not is_in_pack())


func test_both_sides_see_the_same_user_folder():
	lua("local file = io.open('user://a.txt', 'w') file:write('saved') file:close() assert(os.rename('user://a.txt', 'user://b.txt'))")
	var file = File.new()
	same([file.open("user://b.txt", File.READ), file.get_as_text()], [OK, "saved"])
	write("user://save.lua", "\ufeffreturn { level = 3 }\r\n")
	same(lua("return dofile('user://save.lua').level"), 3)
	write("user://empty.lua", "")
	same(lua("return dofile('user://empty.lua')"), null)
	check(lua("return os.remove('user://save.lua')") and not file.file_exists("user://save.lua"))
