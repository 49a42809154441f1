-- `Vector2` and `Vector3`.

local core = ...
local number, atan2, sin, cos, type = core.number, core.atan2, math.sin, math.cos, type

local function floor(part) return math.floor(part) + 0.0 end
local function ceil(part) return 0 - floor(-part) end

--- One number fills all components, and a vector stands for its own.
local function parts(x, y, z)
  if type(x) == "table" or type(y) == "table" then
    x, y, z = core.components(x, y, z)
  end
  if y == nil and z == nil then
    y, z = x, x
  end
  return number(x), number(y), number(z)
end

local function vector(name, fields)
  local methods, meta, each = core.numeric_record(name, fields, parts)
  for method, operate in pairs({
    abs = math.abs,
    floor = floor,
    ceil = ceil,
    round = function(part) return part < 0 and ceil(part - 0.5) or floor(part + 0.5) end,
    sign = function(part) return part < 0 and -1.0 or 1.0 end,
  }) do
    local on_each = each(operate)
    methods[method] = function(self) return on_each(self, 0) end
  end
  methods.posmod, methods.posmodv = meta.__mod, meta.__mod
  methods.snapped = each(function(part, step) return step == 0 and part or floor(part / step + 0.5) * step end)

  function meta.__lt(left, right)
    for _, field in ipairs(fields) do
      if not core.is_same(left[field], right[field]) then return left[field] < right[field] end
    end
    return false
  end
  function meta.__le(left, right) return left == right or left < right end
  function methods:distance_to(to) return (to - self):length() end
  function methods:distance_squared_to(to) return (to - self):length_squared() end
  function methods:direction_to(to) return (to - self):normalized() end
  function methods:move_toward(to, step)
    return self:distance_to(to) <= step and core.copy(to) or self + self:direction_to(to) * step
  end
  function methods:project(onto) return onto * (self:dot(onto) / onto:length_squared()) end
  function methods:slide(normal) return self - normal * self:dot(normal) end
  function methods:bounce(normal) return self - normal * (2 * self:dot(normal)) end
  function methods:reflect(normal) return -self:bounce(normal) end

  --- A Catmull-Rom spline.
  function methods:cubic_interpolate(to, before, after, weight)
    local square = before * 2 - self * 5 + to * 4 - after
    local cube = (self - to) * 3 + after - before
    return self + (to - before + (square + cube * weight) * weight) * (weight / 2)
  end
  return methods
end

local Vector2 = vector("Vector2", { "x", "y" })
function Vector2:cross(other) return self.x * other.y - self.y * other.x end
function Vector2:angle() return atan2(self.y, self.x) end
function Vector2:angle_to(to) return atan2(self:cross(to), self:dot(to)) end
function Vector2:angle_to_point(point) return (self - point):angle() end
function Vector2:aspect() return self.x / self.y end
function Vector2:tangent() return Vector2(self.y, 0 - self.x) end
function Vector2:slerp(to, weight) return self:rotated(self:angle_to(to) * weight) end
function Vector2:rotated(angle)
  return Vector2(self.x * cos(angle) - self.y * sin(angle), self.x * sin(angle) + self.y * cos(angle))
end
function Vector2:clamped(most)
  local length = self:length()
  return self * (length > 0 and length > most and most / length or 1)
end

local Vector3 = vector("Vector3", { "x", "y", "z" })
function Vector3:cross(o)
  return Vector3(self.y * o.z - self.z * o.y, self.z * o.x - self.x * o.z, self.x * o.y - self.y * o.x)
end
function Vector3:angle_to(to) return atan2(self:cross(to):length(), self:dot(to)) end
function Vector3:inverse() return 1 / self end
function Vector3:rotated(axis, angle) return Quat(axis, angle):xform(self) end
function Vector3:slerp(to, weight) return self:rotated(self:cross(to), self:angle_to(to) * weight) end
function Vector3:outer(other) return Basis(self * other.x, self * other.y, self * other.z) end
function Vector3:to_diagonal_matrix() return Basis():scaled(self) end

--- Of equal components, these take the first and the last.
function Vector3:max_axis() return math.max(self.x, self.y) < self.z and 2 or self.x < self.y and 1 or 0 end
function Vector3:min_axis() return math.min(self.x, self.y) >= self.z and 2 or self.x < self.y and 0 or 1 end
