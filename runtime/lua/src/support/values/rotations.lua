-- `Quat` and `Basis`. Euler angles turn about z first, then about x and then about y.

local core = ...
local number, type_of, atan2 = core.number, core.type_of, core.atan2
local sqrt, sin, cos, acos = math.sqrt, math.sin, math.cos, math.acos

local function about(axis, angle)
  local part = axis:normalized() * sin(angle / 2)
  return Quat(part.x, part.y, part.z, cos(angle / 2))
end

--- It starts from a component that is large, as it must divide by that.
local function of_basis(basis)
  local x, y, z = basis.x, basis.y, basis.z
  local scaled
  if x.x + y.y + z.z > 0 then
    scaled = Quat(y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z)
    return scaled / (2 * sqrt(scaled.w))
  end
  local axis = Vector3(x.x, y.y, z.z):max_axis()
  scaled = axis == 0 and Quat(1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y)
    or axis == 1 and Quat(x.y + y.x, 1 + y.y - x.x - z.z, y.z + z.y, z.x - x.z)
    or Quat(z.x + x.z, y.z + z.y, 1 + z.z - x.x - y.y, x.y - y.x)
  return scaled / (2 * sqrt((select(axis + 1, scaled:unpack()))))
end

local Quat, quat_meta = core.numeric_record("Quat", { "x", "y", "z", "w" }, function(x, y, z, w)
  if type_of(x) == "Basis" then return of_basis(x):unpack() end
  if type_of(x) ~= "Vector3" then return number(x), number(y), number(z), number(w, 1.0) end
  if y ~= nil then return about(x, number(y)):unpack() end
  return (about(Vector3.UP, x.y) * about(Vector3.RIGHT, x.x) * about(Vector3.BACK, x.z)):unpack()
end)

function Quat:inverse() return Quat(-self.x, -self.y, -self.z, self.w) end
function Quat:get_euler() return Basis(self):get_euler() end
function Quat:set_axis_angle(axis, angle)
  self.x, self.y, self.z, self.w = Quat(axis, angle):unpack()
end
function Quat:set_euler(angles) self:set_axis_angle(angles) end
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

local function on_arc(from, to, weight)
  local angle = acos(from:dot(to))
  return (from * sin((1 - weight) * angle) + to * sin(weight * angle)) / sin(angle)
end

--- By the shorter way round.
function Quat:slerp(to, weight)
  if self:dot(to) < 0 then to = -to end
  return (1 - self:dot(to) > core.EPSILON and on_arc or Quat.linear_interpolate)(self, to, weight)
end

--- By whichever way the signs say.
function Quat:slerpni(to, weight) return math.abs(self:dot(to)) > 0.9999 and Quat(self) or on_arc(self, to, weight) end

function Quat:cubic_slerp(to, before, after, weight)
  return self:slerp(to, weight):slerpni(before:slerpni(after, weight), 2 * weight * (1 - weight))
end

local Basis, basis_meta, of_axes = core.record("Basis", { "x", "y", "z" }, function(x, y, z)
  if z ~= nil then return Vector3(x), Vector3(y), Vector3(z) end
  local turn = Quat(x, y):normalized()
  return turn:xform(Vector3.RIGHT), turn:xform(Vector3.UP), turn:xform(Vector3.BACK)
end)

function Basis:xform(point) return self.x * point.x + self.y * point.y + self.z * point.z end
function Basis:xform_inv(point) return Vector3(self.x:dot(point), self.y:dot(point), self.z:dot(point)) end
function Basis:tdotx(other) return self.x:dot(other) end
function Basis:tdoty(other) return self.y:dot(other) end
function Basis:tdotz(other) return self.z:dot(other) end
function Basis:determinant() return self.x:dot(self.y:cross(self.z)) end
function Basis:scaled(by) return of_axes(self.x * by, self.y * by, self.z * by) end
function Basis:rotated(axis, angle) return Basis(axis, angle) * self end
function Basis:transposed()
  return of_axes(self:xform_inv(Vector3.RIGHT), self:xform_inv(Vector3.UP), self:xform_inv(Vector3.BACK))
end

function basis_meta.__mul(left, right)
  if type_of(right) ~= "Basis" then return left:xform(right) end
  return of_axes(left:xform(right.x), left:xform(right.y), left:xform(right.z))
end

function Basis:inverse()
  local rows = of_axes(self.y:cross(self.z), self.z:cross(self.x), self.x:cross(self.y))
  return rows:transposed():scaled(1 / self:determinant())
end

function Basis:orthonormalized()
  local x = self.x:normalized()
  local y = self.y:slide(x):normalized()
  return of_axes(x, y, self.z:slide(x):slide(y):normalized())
end

local function lengths(basis) return Vector3(basis.x:length(), basis.y:length(), basis.z:length()) end

--- A mirror image counts as a turn, with all three axes reversed.
local function handedness(basis) return basis:determinant() < 0 and -1 or 1 end

function Basis:get_scale() return lengths(self) * handedness(self) end
function Basis:get_rotation_quat() return Quat(self:orthonormalized():scaled(handedness(self))) end

function Basis:slerp(to, weight)
  local scale = lengths(self:transposed()):linear_interpolate(lengths(to:transposed()), weight)
  return Basis(Quat(self):slerp(Quat(to), weight)):scaled(scale)
end

function Basis:get_euler()
  local x, y, z = self.x, self.y, self.z
  -- Looking straight up or down, the turns about y and z are one.
  if math.abs(z.y) >= 1 - core.EPSILON then
    local sign = z.y < 0 and 1 or -1
    return Vector3(sign * math.pi / 2, sign * atan2(y.x, x.x), 0)
  end
  local is_about_x = x.x == 1 and x.y == 0 and x.z == 0 and y.x == 0 and z.x == 0
  if is_about_x then return Vector3(atan2(-z.y, y.y), 0, 0) end
  return Vector3(math.asin(-z.y), atan2(z.x, z.z), atan2(x.y, y.y))
end

--- The 24 turns of a cube, in the order of a `GridMap`: one of these six, in quarter turns about x, y
--- and z, and then each further quarter turn about z.
local FACES = { { 0, 0, 0 }, { 1, 0, 0 }, { 2, 0, 0 }, { 3, 0, 0 }, { 0, 1, 0 }, { 0, -1, 2 } }

function Basis:get_orthogonal_index()
  local function snapped(basis) return tostring(of_axes(basis.x:round() + 0, basis.y:round() + 0, basis.z:round() + 0)) end
  local own, quarter = snapped(self), math.pi / 2
  for index = 0, 23 do
    local about_x, about_y, about_z = core.unpack(FACES[math.floor(index / 4) + 1])
    local turn = Basis(Vector3(about_x, about_y, 0) * quarter):rotated(Vector3.BACK, (about_z + index) % 4 * quarter)
    if snapped(turn) == own then return index end
  end
  return 0
end
