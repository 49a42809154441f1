# Seeded random values of each type, within what the engine's methods take without an error.
extends Reference

const TEXTS = [
	"", "a", "/", "res://", "res://art/hero.old.png", "user://save", "/usr/lib.d/", "C:\\games\\a.exe", "a.b/c", ".hidden",
	"maxHealth", "HTTPServer2D", "level_10b", "  two  words ", "Éclair straße ЖУК", "12", "-3.75", "1,2.5,,3", "a%20b&lt;",
]
const POOLS = ["Byte", "Int", "Real", "String", "Vector2", "Vector3", "Color"]
const BOXES = ["Rect2", "AABB"]

var random = RandomNumberGenerator.new()
# The type and the method that values are made for.
var owner_type
var method


func number():
	# Whole numbers meet at the borders of boxes, and tie between axes.
	if owner_type in BOXES or (method in ["max_axis", "min_axis", "sign", "round"] and random.randf() < 0.7):
		return random.randi_range(-4, 4) / 2.0
	return random.randi_range(-4000, 4000) / 1024.0 + 1.0 / 2048


func fraction():
	return random.randi_range(0, 1024) / 1024.0


func pick(items):
	return items[random.randi_range(0, items.size() - 1)]


func vector2():
	return Vector2(number(), number())


func vector3():
	return Vector3(number(), number(), number())


func turn():
	return Quat(vector3().normalized(), number())


func basis():
	if method == "get_orthogonal_index":
		return Basis(Vector3(random.randi() % 4, random.randi() % 4, random.randi() % 4) * PI / 2)
	if method in ["get_euler", "slerp", "Quat"]:
		return Basis(turn())
	var scale = Vector3(0.5 + fraction(), 0.5 + fraction(), 0.5 + fraction()) * pick([1, 1, -1])
	return Basis(turn()) * Basis().scaled(scale)


func items(type):
	var list = []
	for _at in random.randi_range(3, 6):
		list.append(of(type, "item"))
	return list


# `name` is that of the parameter, or `self`.
func of(type, name):
	var is_unit = name in ["n", "axis", "normal"] or method == "slerp"
	match type:
		"bool":
			return random.randf() < 0.5
		"int":
			if owner_type == "Color":
				return 2 + random.randi() % 0x7fffffff
			return random.randi_range(1, 2) if name in ["step", "size", "to"] else random.randi_range(0, 1 if owner_type == "NodePath" else 2)
		"float":
			return fraction() if name in ["t", "weight", "amount", "h", "s", "v", "epsilon"] else number()
		"String":
			return text(name)
		"Vector2":
			return vector2().normalized() if is_unit else vector2()
		"Vector3":
			return vector3().normalized() if is_unit else vector3()
		"Rect2":
			return Rect2(vector2(), vector2() if method == "abs" else vector2().abs())
		"AABB":
			return AABB(vector3(), vector3() if method == "abs" else vector3().abs())
		"Plane":
			return Plane((vector3() + Vector3.ONE / 4).normalized(), number())
		"Quat":
			return turn()
		"Basis":
			return basis()
		"Transform":
			return Transform(basis(), vector3())
		"Transform2D":
			return Transform2D(number(), vector2()) * Transform2D().scaled(Vector2(0.5 + fraction(), pick([1, 2, -1])))
		"Color":
			return Color(fraction(), fraction(), fraction(), fraction())
		"NodePath":
			return NodePath(pick(["/root/a:b:c", "../x/y:position:x"]))
		"RID":
			return RID()
		"Object":
			return self
		"Variant":
			return variant()
		"Dictionary":
			return {0: "a", 2: [1, 2], "b": Vector2.ONE} if random.randf() < 0.7 else {Vector2(1, 2): 0}
		"Array":
			return array(name)
	var pool = POOLS.find(type.trim_prefix("Pool").trim_suffix("Array"))
	return convert(items(["int", "int", "float"][pool] if pool < 3 else POOLS[pool]), TYPE_RAW_ARRAY + pool)


func text(name):
	if name == "func":
		return "is_greater"
	if method == "Color":
		return pick(["#f80", "8f80", "#ff8800", "80ff8800"])
	if method == "NodePath":
		return pick(["", "/", "/root/a/", "a//b", "../a:b:c", ":x"])
	if method == "hex_to_int":
		return pick(["0xff", "-0x10"])
	if name in ["delimiter", "what", "placeholder"]:
		return pick(["a", ",", "/", "E"])
	# Beyond ASCII, the engine reads past the end of its text.
	if method == "http_unescape":
		return pick(["a%20b", "100%"])
	if method == "ord_at":
		return pick(["灯é!", "abc"])
	return pick(TEXTS)


func variant():
	match owner_type:
		"Transform2D":
			return of(pick(["Vector2", "Rect2", "PoolVector2Array"]), "")
		"Transform":
			# 3.2.3 gives a plane back unmoved by `xform_inv`.
			return of(pick(["Vector3", "AABB", "PoolVector3Array"] + (["Plane"] if method == "xform" else [])), "")
		"Dictionary":
			return pick([0, 1, "b", Vector2(1, 2)])
		"String":
			return ["x"]
	return of("int", "")


func array(name):
	if owner_type.begins_with("Pool"):
		return Array(of(owner_type, name))
	var list = items("int")
	if method.begins_with("bsearch"):
		list.sort()
	if method == "bsearch_custom":
		list.invert()
	return [0] if method == "has_all" and random.randf() < 0.5 else list


func is_greater(left, right):
	return left > right
