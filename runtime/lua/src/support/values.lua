-- The value types that are made of numbers. Each is a table whose metatable names its type.

local core = ...
local sqrt, sin, cos, atan2 = math.sqrt, math.sin, math.cos, math.atan2 or math.atan
local type_of = core.type_of

--- Declares a type. `parts` gives the value of each of its `fields` for its constructor's
--- arguments.
local function record(name, fields, parts)
  local methods, meta = core.new_type(name)
  local a, b, c, d = fields[1], fields[2], fields[3], fields[4]
  local function make(p, q, r, s)
    local value = { [a] = p, [b] = q }
    if c then value[c] = r end
    if d then value[d] = s end
    return setmetatable(value, meta)
  end
  setmetatable(methods, {
    __call = function(_, first, ...)
      if getmetatable(first) == meta then return core.copy(first) end
      return make(parts(first, ...))
    end,
  })
  function meta.__eq(left, right)
    if getmetatable(left) ~= getmetatable(right) then return false end
    for _, field in ipairs(fields) do
      if left[field] ~= right[field] then return false end
    end
    return true
  end
  function meta.__tostring(value)
    local texts = {}
    for position, field in ipairs(fields) do
      texts[position] = core.text(value[field])
    end
    return "(" .. table.concat(texts, ", ") .. ")"
  end
  return methods, meta, make
end

local function number(value, default)
  if value == nil then return default or 0.0 end
  if type(value) == "number" or getmetatable(value) == core.marked_int then return value + 0.0 end
  error("expected a number, found " .. core.type_name(value), 0)
end

local function numbers(w_default)
  return function(x, y, z, w) return number(x), number(y), number(z), number(w, w_default) end
end

--- Gives a type of two to four numbers its arithmetic, with another of its kind or with a number.
local function arithmetic(name, fields, parts)
  local methods, meta, make = record(name, fields, parts)
  local a, b, c, d = fields[1], fields[2], fields[3], fields[4]
  local function spread(value)
    if getmetatable(value) == meta then return value[a], value[b], c and value[c], d and value[d] end
    value = number(value)
    return value, value, value, value
  end
  local function each(operate)
    return function(left, right)
      if left == nil or right == nil then error("attempt to do arithmetic on a " .. name .. " and nil", 0) end
      local p, q, r, s = spread(left)
      local t, u, v, w = spread(right)
      return make(operate(p, t), operate(q, u), c and operate(r, v), d and operate(s, w))
    end
  end
  meta.__add = each(function(left, right) return left + right end)
  meta.__sub = each(function(left, right) return left - right end)
  meta.__mul = each(function(left, right) return left * right end)
  meta.__div = each(function(left, right) return left / right end)
  function meta.__unm(value) return 0 - value end
  function methods:dot(other)
    return self[a] * other[a] + self[b] * other[b] + (c and self[c] * other[c] or 0) + (d and self[d] * other[d] or 0)
  end
  function methods:length_squared() return self:dot(self) end
  function methods:length() return sqrt(self:dot(self)) end
  function methods:normalized()
    local length = self:length()
    return self / (length > 0 and length or 1)
  end
  function methods:linear_interpolate(to, weight) return self + (to - self) * weight end
  return methods, meta, make, each
end

--- Writes out the arithmetic of a vector for its usual operands, which saves most of its cost.
local function unroll(name, fields)
  local meta = core.metatables[name]
  for event, operator in pairs({ __add = "+", __sub = "-", __mul = "*", __div = "/" }) do
    local function result(right)
      local parts = table.concat(fields, " "):gsub("%a", "%0 = a.%0 " .. operator .. " " .. right .. ",")
      return "return setmetatable({ " .. parts .. " }, meta)"
    end
    local code = [[
      local meta, general, getmetatable, setmetatable, type = ...
      return function(a, b)
        if getmetatable(a) ~= meta then return general(a, b) end
        if getmetatable(b) == meta then %s end
        if type(b) == "number" then %s end
        return general(a, b)
      end
    ]]
    local chunk = load(code:format(result("b.%0"), result("b")), "@prebake/vectors")
    meta[event] = chunk(meta, meta[event], getmetatable, setmetatable, type)
  end
end

local function vector(name, fields)
  local methods, meta, _, each = arithmetic(name, fields, numbers())
  unroll(name, fields)
  local absolute, floor = each(math.abs), each(function(part) return part - part % 1 end)
  function meta.__lt(left, right)
    for _, field in ipairs(fields) do
      if left[field] ~= right[field] then return left[field] < right[field] end
    end
    return false
  end
  function meta.__le(left, right) return left == right or left < right end
  function methods:abs() return absolute(self, 0) end
  function methods:floor() return floor(self, 0) end
  function methods:distance_to(to) return (to - self):length() end
  function methods:distance_squared_to(to) return (to - self):length_squared() end
  function methods:direction_to(to) return (to - self):normalized() end
  function methods:move_toward(to, step)
    return self:distance_to(to) <= step and core.copy(to) or self + self:direction_to(to) * step
  end
  return methods
end

local Vector2 = vector("Vector2", { "x", "y" })
function Vector2:cross(other) return self.x * other.y - self.y * other.x end
function Vector2:angle() return atan2(self.y, self.x) end
function Vector2:angle_to(to) return atan2(self:cross(to), self:dot(to)) end
function Vector2:rotated(angle)
  return Vector2(self.x * cos(angle) - self.y * sin(angle), self.x * sin(angle) + self.y * cos(angle))
end

local Vector3 = vector("Vector3", { "x", "y", "z" })
function Vector3:cross(o)
  return Vector3(self.y * o.z - self.z * o.y, self.z * o.x - self.x * o.z, self.x * o.y - self.y * o.x)
end
function Vector3:angle_to(to) return atan2(self:cross(to):length(), self:dot(to)) end

arithmetic("Color", { "r", "g", "b", "a" }, function(r, ...)
  if type(r) ~= "string" then return numbers(1.0)(r, ...) end
  local digits = r:match("^#?(%x%x%x%x%x%x)$")
  digits = digits and "ff" .. digits or r:match("^#?(%x%x%x%x%x%x%x%x)$") or error("`" .. r .. "` is no colour code", 0)
  local function channel(at) return tonumber(digits:sub(at, at + 1), 16) / 255 end
  return channel(3), channel(5), channel(7), channel(1)
end)

local Quat, quat_meta = arithmetic("Quat", { "x", "y", "z", "w" }, function(axis, angle, ...)
  if type_of(axis) ~= "Vector3" then return numbers(1.0)(axis, angle, ...) end
  local part = axis:normalized() * sin(angle / 2)
  return part.x, part.y, part.z, cos(angle / 2)
end)
function Quat:inverse() return Quat(-self.x, -self.y, -self.z, self.w) end
function Quat:xform(point)
  local axis = Vector3(self.x, self.y, self.z)
  local twist = axis:cross(point) * 2
  return point + twist * self.w + axis:cross(twist)
end
local scale_quat = quat_meta.__mul
function quat_meta.__mul(left, right)
  if type_of(right) == "Vector3" then return left:xform(right) end
  if type_of(left) ~= type_of(right) then return scale_quat(left, right) end
  local p, q = Vector3(left.x, left.y, left.z), Vector3(right.x, right.y, right.z)
  local axis = q * left.w + p * right.w + p:cross(q)
  return Quat(axis.x, axis.y, axis.z, left.w * right.w - p:dot(q))
end
function Vector3:rotated(axis, angle) return Quat(axis, angle):xform(self) end

local function box(name, axes, parts)
  local methods = record(name, { "position", "size" }, parts)
  function methods:has_point(point)
    for _, axis in ipairs(axes) do
      if point[axis] < self.position[axis] or point[axis] >= self.position[axis] + self.size[axis] then return false end
    end
    return true
  end
  function methods:intersects(other)
    for _, axis in ipairs(axes) do
      local gap = other.position[axis] - self.position[axis]
      if gap >= self.size[axis] or -gap >= other.size[axis] then return false end
    end
    return true
  end
end
box("Rect2", { "x", "y" }, function(x, y, width, height)
  if type_of(x) == "Vector2" then return Vector2(x), Vector2(y) end
  return Vector2(x, y), Vector2(width, height)
end)
box("AABB", { "x", "y", "z" }, function(position, size) return Vector3(position), Vector3(size) end)

local Plane = record("Plane", { "normal", "d" }, function(x, y, z, d)
  if type_of(x) == "Vector3" then return Vector3(x), number(y) end
  return Vector3(x, y, z), number(d)
end)
function Plane:distance_to(point) return self.normal:dot(point) - self.d end

--- Declares a transform, whose `*` takes a point or another of its kind.
local function transform(name, fields, parts, xform, compose)
  local methods, meta = record(name, fields, parts)
  methods.xform = xform
  function meta.__mul(left, right) return (type_of(right) == name and compose or xform)(left, right) end
  return methods
end

local Transform2D
Transform2D = transform(
  "Transform2D",
  { "x", "y", "origin" },
  function(x, y, origin)
    if type_of(x) == "Vector2" then return Vector2(x), Vector2(y), Vector2(origin) end
    return Vector2(1, 0):rotated(number(x)), Vector2(0, 1):rotated(number(x)), Vector2(y)
  end,
  function(self, point) return self.x * point.x + self.y * point.y + self.origin end,
  function(self, inner)
    return Transform2D(self:xform(inner.x) - self.origin, self:xform(inner.y) - self.origin, self:xform(inner.origin))
  end
)

local Basis
Basis = transform(
  "Basis",
  { "x", "y", "z" },
  function(x, y, z)
    if z ~= nil then return Vector3(x), Vector3(y), Vector3(z) end
    local turn = Quat(x, y)
    return turn:xform(Vector3(1, 0, 0)), turn:xform(Vector3(0, 1, 0)), turn:xform(Vector3(0, 0, 1))
  end,
  function(self, point) return self.x * point.x + self.y * point.y + self.z * point.z end,
  function(self, inner) return Basis(self:xform(inner.x), self:xform(inner.y), self:xform(inner.z)) end
)

local Transform
Transform = transform(
  "Transform",
  { "basis", "origin" },
  function(basis, origin) return Basis(basis), Vector3(origin) end,
  function(self, point) return self.basis:xform(point) + self.origin end,
  function(self, inner) return Transform(self.basis * inner.basis, self:xform(inner.origin)) end
)

-- A constant is made anew each time, as whoever gets it may change it.
for name, constants in pairs(core.value_constants) do
  getmetatable(_G[name]).__index = function(make, key)
    if constants[key] then return make(core.unpack(constants[key])) end
  end
end
for _, make in ipairs({ Transform2D, Basis, Transform }) do
  getmetatable(make).__index = function(_, key)
    if key == "IDENTITY" then return make() end
  end
end
