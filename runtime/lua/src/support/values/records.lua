-- What the value types that are made of numbers share. Each is a table whose metatable names its type.

local core = ...
local getmetatable, setmetatable, type = getmetatable, setmetatable, type

--- Below this, Godot takes two numbers for equal.
core.EPSILON = 1e-5
core.atan2 = math.atan2 or math.atan
--- The fields of each of these types, by its metatable.
core.fields = {}

function core.number(value, default)
  if value == nil then return default or 0.0 end
  if type(value) == "number" or getmetatable(value) == core.marked_int then return value + 0.0 end
  error("expected a number, found " .. core.type_name(value), 0)
end
local number = core.number

--- Rounds to the 24 bits that the engine keeps of a component.
function core.single(value)
  local high = value * (2 ^ 29 + 1)
  return math.abs(high) < math.huge and high - (high - value) + 0.0 or value
end

--- Whether two fields are equal to the engine. So a value that has been there still equals itself.
function core.is_same(a, b)
  return a == b or type(a) == "number" and type(b) == "number" and core.single(a) == core.single(b)
end

function core.is_near(a, b) return a == b or math.abs(a - b) < core.EPSILON * math.max(math.abs(a), 1) end

--- Declares a type. `parts` gives the value of each of its `fields` for its constructor's
--- arguments. Gives its methods, its metatable, and a function that takes the fields as they are.
--- A value of the type itself is copied instead, and any `__amend` gets the copy and the other arguments.
function core.record(name, fields, parts)
  local methods, meta = core.new_type(name)
  core.fields[meta] = fields
  local a, b, c, d = fields[1], fields[2], fields[3], fields[4]
  local function make(p, q, r, s)
    local value = { [a] = p, [b] = q }
    if c then value[c] = r end
    if d then value[d] = s end
    return setmetatable(value, meta)
  end
  getmetatable(methods).__call = function(_, first, ...)
    if getmetatable(first) ~= meta then return make(parts(first, ...)) end
    local copy = core.copy(first)
    if meta.__amend then meta.__amend(copy, ...) end
    return copy
  end
  function meta.__eq(left, right)
    if getmetatable(left) ~= getmetatable(right) then return false end
    for _, field in ipairs(fields) do
      if not core.is_same(left[field], right[field]) then return false end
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
  function methods:is_equal_approx(other)
    for _, field in ipairs(fields) do
      local own = self[field]
      if not (type(own) == "number" and core.is_near or own.is_equal_approx)(own, other[field]) then return false end
    end
    return true
  end
  return methods, meta, make
end

--- Gives a type members that are worked out from its fields. Each has a `get`, and may have a `set`.
function core.add_members(name, members)
  local methods, meta = _G[name], core.metatables[name]
  function meta.__index(self, key)
    local member = members[key]
    if member then return member.get(self) end
    return methods[key]
  end
  function meta.__newindex(self, key, value)
    if members[key] and members[key].set then return members[key].set(self, value) end
    rawset(self, key, value)
  end
end

--- Writes out an operator for its usual operands, which saves most of its cost.
local function unroll(meta, event, operator)
  local function result(right)
    local parts = table.concat(core.fields[meta], " "):gsub("%a", "%0 = left.%0 " .. operator .. " " .. right .. ",")
    return "return setmetatable({ " .. parts .. " }, meta)"
  end
  local code = [[
    local meta, general, getmetatable, setmetatable, type = ...
    return function(left, right)
      if getmetatable(left) ~= meta then return general(left, right) end
      if getmetatable(right) == meta then %s end
      if type(right) == "number" then %s end
      return general(left, right)
    end
  ]]
  local chunk = load(code:format(result("right.%0"), result("right")), "@prebake/vectors")
  -- Those of `debug` do not first look for a field `__metatable`, but LuaJIT compiles only the globals.
  local fastest = _VERSION == "Lua 5.1" and _G or core.debug
  meta[event] = chunk(meta, meta[event], fastest.getmetatable, fastest.setmetatable, type)
end

--- Declares a type of two to four numbers, which has arithmetic with another of its kind or with a
--- number. It also gives `each`, which makes a function of two numbers one of two such operands.
function core.numeric_record(name, fields, parts)
  local methods, meta, make = core.record(name, fields, parts)
  local a, b, c, d = fields[1], fields[2], fields[3], fields[4]
  local function spread(value)
    if getmetatable(value) == meta then return value[a], value[b], c and value[c], d and value[d] end
    if value == nil or core.fields[getmetatable(value)] then
      error(("attempt to do arithmetic on a %s and %s"):format(name, core.type_name(value)), 0)
    end
    value = number(value)
    return value, value, value, value
  end
  local function each(operate)
    return function(left, right)
      local p, q, r, s = spread(left)
      local t, u, v, w = spread(right)
      return make(operate(p, t), operate(q, u), c and operate(r, v), d and operate(s, w))
    end
  end
  meta.__add = each(function(left, right) return left + right end)
  meta.__sub = each(function(left, right) return left - right end)
  meta.__mul = each(function(left, right) return left * right end)
  meta.__div = each(function(left, right) return left / right end)
  meta.__mod = each(function(left, right) return left % right end)
  meta.__pow = each(function(left, right) return left ^ right end)
  for event, operator in pairs({ __add = "+", __sub = "-", __mul = "*", __div = "/" }) do
    unroll(meta, event, operator)
  end
  function meta.__unm(value) return 0 - value end
  function methods:dot(other)
    return self[a] * other[a] + self[b] * other[b] + (c and self[c] * other[c] or 0) + (d and self[d] * other[d] or 0)
  end
  function methods:length_squared() return self:dot(self) end
  function methods:length() return math.sqrt(self:dot(self)) end
  function methods:normalized()
    local length = self:length()
    return self / (length > 0 and length or 1)
  end
  function methods:is_normalized() return math.abs(self:dot(self) - 1) < 1e-3 end
  function methods:linear_interpolate(to, weight) return self + (to - self) * weight end
  function methods:unpack() return core.unpack({ spread(self) }, 1, #fields) end
  return methods, meta, each
end

--- Some arguments, with each vector among them replaced by its components.
function core.components(...)
  local all, count = {}, 0
  for position = 1, select("#", ...) do
    local value = select(position, ...)
    local kind = core.type_of(value)
    if kind == "Vector2" or kind == "Vector3" then
      all[count + 1], all[count + 2], all[count + 3] = value.x, value.y, rawget(value, "z")
    else
      all[count + 1] = value
    end
    count = count + (kind == "Vector3" and 3 or kind == "Vector2" and 2 or 1)
  end
  return core.unpack(all, 1, count)
end
