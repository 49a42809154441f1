# Calls each method of the value types from GDScript and from Lua, with the same arguments.
#
# The engine's `--doctool` has listed them in res://doc. Each call is also printed as a line of Lua, for
# `plain.lua` to repeat on a host without the engine.
extends "res://suite.gd"

const TYPES = [
	"String", "Vector2", "Rect2", "Vector3", "Transform2D", "Plane", "Quat", "AABB", "Basis", "Transform", "Color",
	"NodePath", "RID", "Dictionary", "Array", "PoolByteArray", "PoolIntArray", "PoolRealArray", "PoolStringArray",
	"PoolVector2Array", "PoolVector3Array", "PoolColorArray",
]
const OPERATORS = {
	"Vector2": ["a + b", "a - b", "a * b", "a / b", "a * 1.5", "-a", "a < b"],
	"Vector3": ["a + b", "a - b", "a * b", "a / b", "a / 1.5", "-a", "a <= b"],
	"Quat": ["a + b", "a * b", "a * 1.5", "-a", "a * Vector3(1, 2, 3)"],
	"Color": ["a + b", "a - b", "a * b", "a * 1.5", "-a"],
	"Basis": ["a * b", "a * Vector3(1, 2, 3)"],
	"Transform2D": ["a * b", "a * Vector2(1, 2)"],
	"Transform": ["a * b", "a * Vector3(1, 2, 3)"],
	"Array": ["a + b", "a == b", "a == a.duplicate()"],
	"PoolIntArray": ["a + b", "a == b"],
}
# The manual gives the reason for each. `String(..)` is `tostring`.
const EXCEPTIONS = ["Array.shuffle", "Dictionary.hash", "String.String"]
const ROUNDS = 40

var samples = load("res://methods/samples.gd").new()


# Each `element` of a type's page: its name, the types and names of its arguments, and its result.
func listed(type, element):
	var all = []
	var page = XMLParser.new()
	same(page.open("res://doc/classes/%s.xml" % type), OK)
	var is_inside = false
	while page.read() == OK:
		if page.get_node_type() != XMLParser.NODE_ELEMENT:
			continue
		var attribute = funcref(page, "get_named_attribute_value_safe")
		if page.get_node_name() in ["method", "member", "constant"]:
			is_inside = page.get_node_name() == element
			if is_inside:
				all.append({name = attribute.call_func("name"), type = attribute.call_func("type"), arguments = [], required = 0})
		elif is_inside and page.get_node_name() == "return":
			all.back().type = attribute.call_func("type")
		elif is_inside and page.get_node_name() == "argument":
			all.back().arguments.append([attribute.call_func("type"), attribute.call_func("name")])
			all.back().required += int(not page.has_attribute("default"))
	return all


# Runs a statement in both languages, on the values `a`, `b` and so on. It may set `r`, and change `a`.
func compare(label, gdscript, lua, values):
	var names = PoolStringArray()
	for at in max(values.size(), 1):
		names.append("abcdefg"[at])
	var parameters = names.join(", ")
	values = values if values else [0]
	var code = "local %s = (table.unpack or unpack)(...) local r %s return Array(r, a)" % [parameters, lua]
	var found = lua(code, values)
	var given = literal(values)

	var script = GDScript.new()
	script.source_code = "static func run(%s):\n\tvar r\n\t%s\n\treturn [r, a]" % [parameters, gdscript]
	same(script.reload(), OK)
	var expected = script.new().callv("run", values)
	if label == "String.erase":
		expected.invert()
		expected[1] = values[0]
	if not near(found, expected):
		push_error("%s of %s is %s, not %s" % [label, given, literal(found), literal(expected)])
	if not "Object" in given.replace("Object.null", ""):
		print("CASE check(%s, %s, %s, %s)" % [literal(label), literal(code), given, literal(expected)])


func prepare(type, method):
	samples.owner_type = type
	samples.method = method
	samples.random.seed = hash(type + method)


func test_methods_and_constructors():
	var count = 0
	expect_if_debug("'Color.gray()' is deprecated")
	for type in TYPES:
		for method in listed(type, "method"):
			var label = "%s.%s" % [type, method.name]
			count += 1
			prepare(type, method.name)
			for attempt in 0 if label in EXCEPTIONS else ROUNDS:
				var values = [] if method.name == type else [samples.of(type, "self")]
				var names = PoolStringArray()
				for argument in method.arguments:
					if attempt % 2 == 0 or names.size() < method.required:
						names.append("abcdefg"[values.size()])
						values.append(samples.of(argument[0], argument[1]))
				call_both(type, method, names, values)
	print("METHODS ", count)


func call_both(type, method, names, values):
	var label = "%s.%s" % [type, method.name]
	var list = names.join(", ")
	if label == "RID.RID":
		values = [ImageTexture.new()]
	if label == "PoolByteArray.decompress":
		values = [values[0].compress(), 64, 0].slice(0, values.size() - 1)
	if method.name == type:
		compare(label, "r = %s(%s)" % [type, list], "r = %s(%s)" % [type, list], values)
		return
	var gdscript = "%sa.%s(%s)" % ["" if method.type in ["", "void"] else "r = ", method.name, list]
	var lua = "r = a:%s(%s)" % [method.name, list]
	# Lua has methods of the first three names, and the last is one of its keywords.
	if type == "String" and method.name in ["find", "format", "match", "repeat"]:
		lua = "r = String['%s'](a, %s)" % [method.name, list]
	compare(label, gdscript, lua, values)


func test_members_and_constants():
	for type in TYPES:
		for constant in listed(type, "constant"):
			var code = "r = %s.%s" % [type, constant.name]
			compare(code.trim_prefix("r = "), code, code, [])
		for member in listed(type, "member"):
			var label = "%s.%s" % [type, member.name]
			prepare(type, member.name)
			for _attempt in ROUNDS:
				var new = samples.random.randi_range(0, 255) if member.type == "int" else samples.of(member.type, member.name)
				var code = "r = a.KEY; a.KEY = b"
				var lua = code.replace(".KEY", "['%s']" % member.name)
				compare(label, code.replace("KEY", member.name), lua, [samples.of(type, "self"), new])


func test_operators():
	for type in OPERATORS:
		for operator in OPERATORS[type]:
			prepare(type, operator)
			for _attempt in ROUNDS:
				var values = [samples.of(type, "self"), samples.of(type, "other")]
				compare(type + ": " + operator, "r = " + operator, "r = " + operator.replace("a.", "a:"), values)


func test_the_exceptions():
	var shuffled = lua("local list = ... list:shuffle() return list", range(50))
	check(shuffled != range(50))
	shuffled.sort()
	same(shuffled, range(50))
	var plane = Plane(Vector3.UP, 2)
	var there_and_back = "local moved, plane = ... return moved:xform_inv(moved:xform(plane))"
	check(near(lua(there_and_back, Transform(Basis(Vector3.RIGHT, 1), Vector3.ONE), plane), plane))
	same(lua("return Dictionary { b = 1, a = 2 }:hash()"), {"a": 2, "b": 1}.hash())


# The fields of a value type in their order, or else null.
func parts(value):
	match typeof(value):
		TYPE_VECTOR2:
			return ["Vector2", value.x, value.y]
		TYPE_VECTOR3:
			return ["Vector3", value.x, value.y, value.z]
		TYPE_QUAT:
			return ["Quat", value.x, value.y, value.z, value.w]
		TYPE_COLOR:
			return ["Color", value.r, value.g, value.b, value.a]
		TYPE_PLANE:
			return ["Plane", value.normal, value.d]
		TYPE_RECT2, TYPE_AABB:
			return ["Rect2" if value is Rect2 else "AABB", value.position, value.size]
		TYPE_BASIS:
			return ["Basis", value.x, value.y, value.z]
		TYPE_TRANSFORM2D:
			return ["Transform2D", value.x, value.y, value.origin]
		TYPE_TRANSFORM:
			return ["Transform", value.basis, value.origin]
		TYPE_NODE_PATH:
			return ["NodePath", str(value)]


# The engine works in 32 bits, and Lua in 64.
func near(found, expected):
	if typeof(found) in [TYPE_INT, TYPE_REAL] and typeof(expected) in [TYPE_INT, TYPE_REAL]:
		var is_rounded = expected is float or (abs(expected) > 1 << 53 and lua("return not math.type"))
		return found == expected or (is_rounded and abs(found - expected) < 1e-3 * max(abs(expected), 1))
	if typeof(found) != typeof(expected):
		return false
	if parts(found):
		return near(parts(found), parts(expected))
	if found is Dictionary:
		return found.has_all(expected.keys()) and near(found.values(), expected.values())
	if typeof(found) < TYPE_ARRAY:
		return found == expected
	for at in min(found.size(), expected.size()):
		if not near(found[at], expected[at]):
			return false
	return found.size() == expected.size()


# A value as Lua code.
func literal(value):
	var texts = PoolStringArray()
	match typeof(value):
		TYPE_NIL:
			return "Object.null"
		TYPE_BOOL, TYPE_INT:
			return str(value).to_lower()
		TYPE_REAL:
			return "math.huge" if value == INF else "%.12f" % value
		TYPE_STRING:
			for byte in value.to_utf8():
				texts.append(char(byte) if byte in range(40, 91) + range(97, 123) + [32] else "\\%03d" % byte)
			return "'%s'" % texts.join("")
		TYPE_RID, TYPE_OBJECT:
			return "RID()" if value is RID else "Object"
		TYPE_DICTIONARY:
			for key in value:
				texts.append("[%s] = %s" % [literal(key), literal(value[key])])
			return "Dictionary { %s }" % texts.join(", ")
	var fields = parts(value)
	var type = fields.pop_front() if fields else TYPES[typeof(value) - TYPE_ARRAY + TYPES.find("Array")]
	for item in fields if fields else value:
		texts.append(literal(item))
	return ("%s(%s)" if fields else "%s { %s }") % [type, texts.join(", ")]
