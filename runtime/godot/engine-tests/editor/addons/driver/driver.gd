tool
extends EditorPlugin


func same(found, expected):
	if var2str(found) != var2str(expected):
		push_error("found %s, expected %s" % [var2str(found), var2str(expected)])


func _enter_tree():
	var files = get_editor_interface().get_resource_filesystem()
	yield(get_tree(), "idle_frame")
	while files.is_scanning() or files.get_file_type("res://door.lua") == "":
		yield(get_tree(), "idle_frame")
	only_a_tool_script_runs_but_both_list_their_properties()
	a_module_is_no_mistake()
	a_new_script_starts_from_the_template()
	the_script_editor_checks_syntax_and_finds_methods()
	print("END OF SUITE")
	get_tree().quit()


func below(node, type):
	var found = [node] if node.is_class(type) else []
	for child in node.get_children():
		found += below(child, type)
	return found


func only_a_tool_script_runs_but_both_list_their_properties():
	for case in [["res://gauge.lua", "level", 3, "0,9"], ["res://door.lua", "width", 1.5, ""]]:
		var node = Node.new()
		node.set_script(load(case[0]))
		var listed = []
		for property in node.get_property_list():
			if property.name == case[1]:
				listed.append([property.usage & PROPERTY_USAGE_EDITOR, property.hint_string])
		same([node.get(case[1]), listed], [case[2], [[PROPERTY_USAGE_EDITOR, case[3]]]])
		if node.get_script().is_tool():
			same(node.double(), 6)
		same(node.get_script().is_tool(), case[1] == "level")
		node.free()


func a_module_is_no_mistake():
	same(load("res://module.lua").get_instance_base_type(), "")


func a_new_script_starts_from_the_template():
	var dialog = get_script_create_dialog()
	dialog.config("Sprite", "res://old_oak.lua")
	for menu in below(dialog, "OptionButton"):
		for item in menu.get_item_count():
			if menu.get_item_text(item) == "Lua":
				menu.select(item)
				menu.emit_signal("item_selected", item)
	dialog.get_ok().emit_signal("pressed")
	var script = load("res://old_oak.lua")
	same(script.source_code.split("\n")[0], "local OldOak = { extends = \"Sprite\" }")
	same([script.reload(), script.get_instance_base_type(), script.get_script_method_list()[0].name], [OK, "Sprite", "_ready"])


func the_script_editor_checks_syntax_and_finds_methods():
	var node = Node.new()
	node.set_script(load("res://door.lua"))
	get_editor_interface().edit_resource(node.get_script())
	var scripts = get_editor_interface().get_script_editor()
	var page = below(scripts, "ScriptTextEditor").back()
	var text = below(page, "TextEdit")[0]
	scripts.call("_add_callback", node, "open", PoolStringArray())
	same(text.cursor_get_line(), 5)
	scripts.call("_add_callback", node, "_on_knock", PoolStringArray(["who:Node", "times:int"]))
	same(["function Class:_on_knock(who, times)" in text.text, complaints(page)], [true, []])
	text.text = "local Door = {}\n\nDoor.x = = 1\n"
	same(complaints(page), ["error(3,1): unexpected symbol near '='"])
	node.free()


func complaints(page):
	page.call("_validate_script")
	var shown = []
	for label in below(page, "Label"):
		if label.text.begins_with("error("):
			shown.append(label.text)
	return shown
