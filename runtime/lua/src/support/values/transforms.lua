-- `Transform2D` and `Transform`.

local core = ...
local number, type_of = core.number, core.type_of

--- The box around the corners of a `Rect2` or an `AABB`, once each is moved.
local function around(box, move)
  local axes, moved = core.fields[getmetatable(box.size)], nil
  for corner = 0, 2 ^ #axes - 1 do
    local point = core.copy(box.position)
    for bit, axis in ipairs(axes) do
      if corner % 2 ^ bit >= 2 ^ (bit - 1) then point[axis] = point[axis] + box.size[axis] end
    end
    point = move(point)
    moved = moved and moved:expand(point) or _G[type_of(box)](point, point * 0)
  end
  return moved
end

--- Makes a method for a point take a box, a plane or a pool of points too.
local function for_any_shape(on_point)
  return function(self, shape)
    local kind = type_of(shape)
    if kind == "Vector2" or kind == "Vector3" or kind == "Dictionary" then return on_point(self, shape) end
    local function move(point) return on_point(self, point) end
    if kind == "Rect2" or kind == "AABB" then return around(shape, move) end
    if kind == "Plane" then
      local centre = move(shape.normal * shape.d)
      local normal = centre:direction_to(move(shape.normal * (shape.d + 1)))
      return Plane(normal, normal:dot(centre))
    end
    if not kind:find("Array$") then error("a transform cannot move " .. core.type_name(shape), 0) end
    local moved = _G[kind]()
    for position, point in ipairs(shape) do
      moved[position] = move(point)
    end
    return moved
  end
end

local Transform2D, flat_meta, flat = core.record("Transform2D", { "x", "y", "origin" }, function(x, y, origin)
  if type_of(x) == "Vector2" then return Vector2(x), Vector2(y), Vector2(origin) end
  if type_of(x) == "Transform" then return Vector2(x.basis.x), Vector2(x.basis.y), Vector2(x.origin) end
  return Vector2.RIGHT:rotated(number(x)), Vector2.DOWN:rotated(number(x)), Vector2(y)
end)

function Transform2D:basis_xform(point) return self.x * point.x + self.y * point.y end
function Transform2D:basis_xform_inv(point) return Vector2(self.x:dot(point), self.y:dot(point)) end
Transform2D.xform = for_any_shape(function(self, point) return self:basis_xform(point) + self.origin end)
Transform2D.xform_inv = for_any_shape(function(self, point) return self:basis_xform_inv(Vector2(point.x, point.y) - self.origin) end)

function flat_meta.__mul(left, right)
  if type_of(right) ~= "Transform2D" then return left:xform(right) end
  return flat(left:basis_xform(right.x), left:basis_xform(right.y), left:xform(right.origin))
end

function Transform2D:get_origin() return Vector2(self.origin) end
function Transform2D:get_rotation() return self.x:angle() end
function Transform2D:get_scale() return Vector2(self.x:length(), self.y:length() * (self.x:cross(self.y) < 0 and -1 or 1)) end
function Transform2D:rotated(angle) return Transform2D(angle) * self end
function Transform2D:scaled(by) return flat(self.x * by, self.y * by, self.origin * by) end
function Transform2D:translated(by) return Transform2D(self.x, self.y, self:xform(by)) end

--- The transform with these axes that takes `origin` to zero.
local function undoing(x, y, origin) return flat(x, y, -(x * origin.x + y * origin.y)) end

--- It holds only for one that does not scale.
function Transform2D:inverse() return undoing(Vector2(self.x.x, self.y.x), Vector2(self.x.y, self.y.y), self.origin) end

function Transform2D:affine_inverse()
  local area = self.x:cross(self.y)
  return undoing(Vector2(self.y.y, 0 - self.x.y) / area, Vector2(0 - self.y.x, self.x.x) / area, self.origin)
end

function Transform2D:orthonormalized()
  local x = self.x:normalized()
  return Transform2D(x, self.y:slide(x):normalized(), self.origin)
end

function Transform2D:interpolate_with(to, weight)
  local facing = Vector2.RIGHT:rotated(self:get_rotation()):slerp(Vector2.RIGHT:rotated(to:get_rotation()), weight)
  local between = Transform2D(facing:angle()):scaled(self:get_scale():linear_interpolate(to:get_scale(), weight))
  between.origin = self.origin:linear_interpolate(to.origin, weight)
  return between
end

local Transform, meta, make = core.record("Transform", { "basis", "origin" }, function(first, second, z, origin)
  if z ~= nil then return Basis(first, second, z), Vector3(origin) end
  if type_of(first) ~= "Transform2D" then return Basis(first), Vector3(second) end
  return Basis(Vector3(first.x), Vector3(first.y), Vector3.BACK), Vector3(first.origin)
end)

Transform.xform = for_any_shape(function(self, point) return self.basis:xform(point) + self.origin end)
Transform.xform_inv = for_any_shape(function(self, point) return self.basis:xform_inv(point - self.origin) end)

function meta.__mul(left, right)
  if type_of(right) ~= "Transform" then return left:xform(right) end
  return make(left.basis * right.basis, left:xform(right.origin))
end

local function inverted(basis, origin) return make(basis, basis:xform(-origin)) end

function Transform:inverse() return inverted(self.basis:transposed(), self.origin) end
function Transform:affine_inverse() return inverted(self.basis:inverse(), self.origin) end
function Transform:orthonormalized() return Transform(self.basis:orthonormalized(), self.origin) end
function Transform:rotated(axis, angle) return Transform(Basis(axis, angle)) * self end
function Transform:scaled(by) return make(self.basis:scaled(by), self.origin * by) end
function Transform:translated(by) return Transform(self.basis, self:xform(by)) end

--- It faces along its negative z.
function Transform:looking_at(target, up)
  local z = target:direction_to(self.origin)
  local x = up:cross(z):normalized()
  return Transform(x, z:cross(x), z, self.origin)
end

function Transform:interpolate_with(to, weight)
  local turn = self.basis:get_rotation_quat():slerp(to.basis:get_rotation_quat(), weight)
  local scale = self.basis:get_scale():linear_interpolate(to.basis:get_scale(), weight)
  return make(Basis(turn) * scale:to_diagonal_matrix(), self.origin:linear_interpolate(to.origin, weight))
end
