extends "res://suite.gd"

const V = [Vector3(1.5, 2.5, 3.5), Vector3(4.5, 5.5, 6.5), Vector3(7.5, 8.5, 9.5), Vector3(10.5, 11.5, 12.5)]
var typed = load("res://values/typed.lua").new()
var texture = ImageTexture.new()


# A value of each type in order, Lua code that builds it, and the paths of its components in Lua with their values.
func cases():
	var basis = "Basis(Vector3(1.5, 2.5, 3.5), Vector3(4.5, 5.5, 6.5), Vector3(7.5, 8.5, 9.5))"
	return [
		[null, "nil", "", [null]],
		[true, "true", "", [true]],
		[-(1 << 40), "-1099511627776", "", [-(1 << 40)]],
		[0.1, "0.1", "", [0.1]],
		["灯 é\n\"", "'灯 é\\n\"'", ":len() :sub(1,3)", [8, "灯"]],
		[Vector2(1.5, 2.5), "Vector2(1.5, 2.5)", ".x .y", halves(2)],
		[Rect2(1.5, 2.5, 3.5, 4.5), "Rect2(1.5, 2.5, 3.5, 4.5)", ".position.x .position.y .size.x .size.y", halves(4)],
		[V[0], "Vector3(1.5, 2.5, 3.5)", ".x .y .z", halves(3)],
		[
			Transform2D(Vector2(1.5, 2.5), Vector2(3.5, 4.5), Vector2(5.5, 6.5)),
			"Transform2D(Vector2(1.5, 2.5), Vector2(3.5, 4.5), Vector2(5.5, 6.5))",
			".x.x .x.y .y.x .y.y .origin.x .origin.y",
			halves(6)
		],
		[Plane(1.5, 2.5, 3.5, 4.5), "Plane(1.5, 2.5, 3.5, 4.5)", axes([".normal"]) + " .d", halves(4)],
		[Quat(1.5, 2.5, 3.5, 4.5), "Quat(1.5, 2.5, 3.5, 4.5)", ".x .y .z .w", halves(4)],
		[AABB(V[0], V[1]), "AABB(Vector3(1.5, 2.5, 3.5), Vector3(4.5, 5.5, 6.5))", axes([".position", ".size"]), halves(6)],
		[Basis(V[0], V[1], V[2]), basis, axes([".x", ".y", ".z"]), halves(9)],
		[
			Transform(V[0], V[1], V[2], V[3]),
			"Transform(%s, Vector3(10.5, 11.5, 12.5))" % basis,
			axes([".basis.x", ".basis.y", ".basis.z", ".origin"]),
			halves(12)
		],
		[Color(1.5, 2.5, 3.5, 4.5), "Color(1.5, 2.5, 3.5, 4.5)", ".r .g .b .a", halves(4)],
		[NodePath("../a/b:c"), "NodePath('../a/b:c')", ".path", ["../a/b:c"]],
		[texture.get_rid(), "(...):get_rid()", ".id>0", [true]],
		[texture, "...", ":get_instance_id()", [texture.get_instance_id()]],
		[{"a": 1, 2: [0.5], "none": null}, "{ a = 1, [2] = Array(0.5), none = Object.null }", ".a [2][1]", [1, 0.5]],
		[[1, null, "x", null], "Array(1, Object.null, 'x', Object.null)", "[1] [2]==Object.null [3] :size()", [1, true, "x", 4]],
		[PoolByteArray([0, 255]), "PoolByteArray(0, 255)", "[1] [2]", [0, 255]],
		[PoolIntArray([-7, 1 << 30]), "PoolIntArray(-7, 2 ^ 30)", "[1] [2]", [-7, 1 << 30]],
		[PoolRealArray([1.5, 2.5]), "PoolRealArray(1.5, 2.5)", "[1] [2]", halves(2)],
		[PoolStringArray(["灯", ""]), "PoolStringArray('灯', '')", "[1] [2]", ["灯", ""]],
		[
			PoolVector2Array([Vector2(1.5, 2.5), Vector2(3.5, 4.5)]),
			"PoolVector2Array(Vector2(1.5, 2.5), Vector2(3.5, 4.5))",
			"[1].x [1].y [2].x [2].y",
			halves(4)
		],
		[
			PoolVector3Array([V[0], V[1]]),
			"PoolVector3Array(Vector3(1.5, 2.5, 3.5), Vector3(4.5, 5.5, 6.5))",
			axes(["[1]", "[2]"]),
			halves(6)
		],
		[PoolColorArray([Color(1.5, 2.5, 3.5, 4.5)]), "PoolColorArray(Color(1.5, 2.5, 3.5, 4.5))", "[1].r [1].g [1].b [1].a", halves(4)],
	]


func halves(count):
	var numbers = []
	for at in count:
		numbers.append(at + 1.5)
	return numbers


func axes(vectors):
	var paths = PoolStringArray()
	for vector in vectors:
		paths.append("%s.x %s.y %s.z" % [vector, vector, vector])
	return paths.join(" ")


func test_each_type_goes_there_and_back_component_by_component():
	var all = cases()
	same(all.size(), TYPE_MAX)
	for type in TYPE_MAX:
		var value = all[type][0]
		same(typeof(value), type)
		same(typed.echo(value), value)
		same(lua("return " + all[type][1], texture), value)
		var components = []
		for path in all[type][2].split(" "):
			components.append(lua("return (...)" + path, value))
		same(components, all[type][3])
		if type != TYPE_NIL:
			typed.set("of_%d" % type, value)
			same(typed.get("of_%d" % type), value)


func test_a_typed_property_starts_at_its_zero_value():
	var fresh = typed.get_script().new()
	var zeros = [
		null, false, 0, 0.0, "", Vector2(), Rect2(), Vector3(), Transform2D(), Plane(), Quat(), AABB(), Basis(), Transform(),
		Color(), NodePath(), RID(), null, {}, [], PoolByteArray(), PoolIntArray(), PoolRealArray(), PoolStringArray(),
		PoolVector2Array(), PoolVector3Array(), PoolColorArray()
	]
	for type in range(1, TYPE_MAX):
		same(fresh.get("of_%d" % type), zeros[type])
		same(fresh.is_nil("of_%d" % type), type == TYPE_OBJECT)
		same(named(fresh.get_property_list(), "of_%d" % type).type, type)


func test_a_number_becomes_its_declared_type():
	same(typed.echo(3), 3)
	lua("local typed = ... typed.of_2, typed.of_3 = 6 / 2, 4", typed)
	same([typed.of_2, typed.of_3], [3, 4.0])
	typed.of_2 = 7.9
	typed.of_3 = 8
	same([typed.of_2, typed.of_3], [7, 8.0])


func test_a_transform_means_the_same_on_both_sides():
	var transform = Transform(V[0], V[1], V[2], V[3])
	same(lua("local transform, point = ... return transform * point", transform, V[0]), transform * V[0])


func test_text_that_the_engine_cannot_hold_becomes_bytes():
	same(lua("return 'a\\0b'"), PoolByteArray([97, 0, 98]))
	same(lua("return '\\255'"), PoolByteArray([255]))


func test_a_function_can_be_called_and_comes_back_as_itself():
	var function = lua("kept = function(a, b) return a + b end return kept")
	same(function.call_func(2, 3), 5)
	check(lua("return ... == kept", function))


func test_a_plain_list_is_an_array_and_a_dictionary_stays_one():
	same(lua("return { items = { 'x', 'y' } }"), {"items": ["x", "y"]})
	same(typed.echo({2: "y", 1: "x"}), {1: "x", 2: "y"})
