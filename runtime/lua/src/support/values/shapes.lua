-- `Rect2`, `AABB` and `Plane`.

local core = ...
local number, type_of = core.number, core.type_of

local function far(box) return box.position + box.size end

--- Whether `holds` is true of two vectors' components on every axis.
local function on_all_axes(left, holds, right)
  for _, axis in ipairs(core.fields[getmetatable(left)]) do
    if not holds(left[axis], right[axis]) then return false end
  end
  return true
end

local function below(left, right) return left < right end
local function at_most(left, right) return left <= right end

--- The lesser or the greater of two vectors' components.
local function pick(which, left, right)
  local picked = core.copy(left)
  for _, axis in ipairs(core.fields[getmetatable(left)]) do
    picked[axis] = which(left[axis], right[axis])
  end
  return picked
end

--- `is_inside` compares a point with the far border, which belongs to an `AABB` but to no `Rect2`.
local function box(name, is_inside, parts)
  local methods = core.record(name, { "position", "size" }, parts)
  local function between(near, far_corner) return methods(near, far_corner - near) end
  function methods:has_point(point)
    return on_all_axes(self.position, at_most, point) and on_all_axes(point, is_inside, far(self))
  end
  function methods:intersects(other, includes_borders)
    local overlaps = includes_borders and at_most or below
    return on_all_axes(self.position, overlaps, far(other)) and on_all_axes(other.position, overlaps, far(self))
  end
  function methods:abs() return methods(pick(math.min, self.position, far(self)), self.size:abs()) end
  function methods:grow(by) return methods(self.position - by, self.size + 2 * by) end
  function methods:expand(point) return between(pick(math.min, self.position, point), pick(math.max, far(self), point)) end
  function methods:merge(other)
    return between(pick(math.min, self.position, other.position), pick(math.max, far(self), far(other)))
  end
  core.add_members(name, {
    ["end"] = { get = far, set = function(self, corner) self.size = corner - self.position end },
  })
  return methods
end

box("AABB", at_most, function(position, size) return Vector3(position), Vector3(size) end)

local Rect2 = box("Rect2", below, function(...)
  local x, y, width, height = core.components(...)
  return Vector2(number(x), number(y)), Vector2(number(width), number(height))
end)
function Rect2:get_area() return self.size.x * self.size.y end
function Rect2:has_no_area() return self.size.x <= 0 or self.size.y <= 0 end
function Rect2:encloses(other)
  return on_all_axes(self.position, at_most, other.position) and on_all_axes(far(other), at_most, far(self))
end
function Rect2:clip(other)
  if not self:intersects(other) then return Rect2() end
  local near = pick(math.max, self.position, other.position)
  return Rect2(near, pick(math.min, far(self), far(other)) - near)
end
function Rect2:grow_individual(left, top, right, bottom)
  return Rect2(self.position - Vector2(left, top), self.size + Vector2(left + right, top + bottom))
end
function Rect2:grow_margin(margin, by)
  local function at(side) return margin == side and by or 0 end
  return self:grow_individual(at(0), at(1), at(2), at(3))
end

local Plane = core.record("Plane", { "normal", "d" }, function(x, y, z, d)
  if type_of(z) == "Vector3" then
    -- The points go clockwise, seen from above the plane.
    local normal = (z - x):cross(y - x):normalized()
    return normal, normal:dot(x)
  end
  x, y, z, d = core.components(x, y, z, d)
  return Vector3(number(x), number(y), number(z)), number(d)
end)
function Plane:distance_to(point) return self.normal:dot(point) - self.d end

local members = {}
for axis in ("xyz"):gmatch(".") do
  members[axis] = {
    get = function(self) return self.normal[axis] end,
    set = function(self, part) self.normal[axis] = part end,
  }
end
core.add_members("Plane", members)
