-- What all variant types share, and booleans and numbers. The other types are in `values`.

local core = ...

core.unpack = table.unpack or unpack
--- The metatable of each type that is a table, by name.
core.metatables = {}
--- The name of the type that each global stands for.
core.type_globals = { [string] = "String" }
--- What `int(5)` is while a class is being declared. Only so can every Lua tell it from a bare 5.
core.marked_int = { __variant = "int" }
--- `Object.null`: nil in a place where Lua cannot hold it, such as an array.
core.null = setmetatable({}, { __variant = "Nil", __tostring = function() return "null" end })

local SCALARS = { ["nil"] = "Nil", boolean = "bool", number = "float", string = "String" }

function core.type_of(value)
  if type(value) ~= "table" then return SCALARS[type(value)] or "Object" end
  local meta = getmetatable(value)
  return type(meta) == "table" and rawget(meta, "__variant") or "Dictionary"
end

function core.type_name(value) return value == nil and "nil" or core.type_of(value) end

--- As `tostring`, but with numbers alike in every Lua.
function core.text(value)
  return type(value) == "number" and value % 1 == 0 and math.abs(value) < 1e15 and ("%.0f"):format(value + 0.0)
    or tostring(value)
end

--- A copy that shares no table with the original, apart from objects and keys.
function core.copy(value, copies)
  local kind = type(value) == "table" and core.type_of(value)
  if not kind or kind == "Object" or kind == "Nil" or core.type_globals[value] then return value end
  copies = copies or {}
  if copies[value] then return copies[value] end
  local copy, meta = {}, getmetatable(value)
  copies[value] = copy
  for key, item in next, value do
    copy[key] = core.copy(item, copies)
  end
  return setmetatable(copy, type(meta) == "table" and meta or nil)
end

local function concat(left, right) return core.text(left) .. core.text(right) end

--- Declares a global type. Gives the table of its methods, which is that global, and its metatable.
function core.new_type(name, construct)
  local methods = setmetatable({}, { __call = function(_, ...) return construct(...) end })
  local meta = { __variant = name, __index = methods, __concat = concat }
  _G[name], core.type_globals[methods], core.metatables[name] = methods, name, meta
  return methods, meta
end

local function unmarked(value) return getmetatable(value) == core.marked_int and value.value or value end
core.unmarked = unmarked

local function to_number(value)
  value = unmarked(value)
  if type(value) == "boolean" then return value and 1 or 0 end
  return value == nil and 0 or tonumber(value) or error("expected a number, found " .. core.type_name(value), 0)
end

core.new_type("bool", function(value) return value and unmarked(value) ~= 0 and value ~= "" or false end)
core.new_type("float", function(value) return to_number(value) + 0.0 end)

local function marked(value)
  if not core.marks then return value end
  core.marks.are_used = true
  return setmetatable({ value = value }, core.marked_int)
end

core.new_type("int", function(value)
  value = to_number(value)
  return marked(value < 0 and math.ceil(value) or math.floor(value))
end)

--- Of two marked integers, these give a third. Lua 5.2 and LuaJIT cannot load the last few.
for event, expression in pairs({
  __add = "a + b",
  __sub = "a - b",
  __mul = "a * b",
  __mod = "a % b",
  __unm = "-a",
  __idiv = "a // b",
  __band = "a & b",
  __bor = "a | b",
  __bxor = "a ~ b",
  __shl = "a << b",
  __shr = "a >> b",
  __bnot = "~a",
}) do
  local operate = load("local a, b = ... return " .. expression, "@prebake/integers")
  core.marked_int[event] = operate
    and function(a, b)
      local result = operate(unmarked(a), unmarked(b))
      return getmetatable(a) == getmetatable(b) and marked(result) or result
    end
end

for event, operate in pairs({
  __div = function(a, b) return a / b end,
  __pow = function(a, b) return a ^ b end,
  __lt = function(a, b) return a < b end,
  __le = function(a, b) return a <= b end,
  __eq = function(a, b) return a == b end,
  __concat = function(a, b) return a .. b end,
  __tostring = tostring,
}) do
  core.marked_int[event] = function(a, b) return operate(unmarked(a), unmarked(b)) end
end
