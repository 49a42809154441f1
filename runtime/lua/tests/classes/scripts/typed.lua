-- A property of each type, without a default.
local Typed = {}

Typed.a_bool = property { type = bool }
Typed.a_int = property { type = int }
Typed.a_float = property { type = float }
Typed.a_string = property { type = String }
Typed.a_vector2 = property { type = Vector2 }
Typed.a_rect2 = property { type = Rect2 }
Typed.a_vector3 = property { type = Vector3 }
Typed.a_transform2d = property { type = Transform2D }
Typed.a_plane = property { type = Plane }
Typed.a_quat = property { type = Quat }
Typed.a_aabb = property { type = AABB }
Typed.a_basis = property { type = Basis }
Typed.a_transform = property { type = Transform }
Typed.a_color = property { type = Color }
Typed.a_nodepath = property { type = NodePath }
Typed.a_rid = property { type = RID }
Typed.a_object = property { type = Object }
Typed.a_dictionary = property { type = Dictionary }
Typed.a_array = property { type = Array }
Typed.a_poolbytearray = property { type = PoolByteArray }
Typed.a_poolintarray = property { type = PoolIntArray }
Typed.a_poolrealarray = property { type = PoolRealArray }
Typed.a_poolstringarray = property { type = PoolStringArray }
Typed.a_poolvector2array = property { type = PoolVector2Array }
Typed.a_poolvector3array = property { type = PoolVector3Array }
Typed.a_poolcolorarray = property { type = PoolColorArray }

function Typed:echo(value) return value end

--- Reads a value as a script would: `Typed:pick(area, "size", "y")`.
function Typed:pick(value, ...)
  for _, key in ipairs({ ... }) do value = value[key] end
  return value
end

---@param value integer
---@return integer
function Typed:same(value) return value / 1 end

return Typed
