-- What all variant types share, and those that are not made of numbers.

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

--- A copy that shares no table with the original, apart from objects.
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
core.new_type("String", function(value) return value == nil and "" or core.text(value) end)
core.new_type("int", function(value)
  value = to_number(value)
  value = value < 0 and math.ceil(value) or math.floor(value)
  if not core.marks then return value end
  core.marks.are_used = true
  return setmetatable({ value = value }, core.marked_int)
end)

for event, operate in pairs({
  __add = function(a, b) return a + b end,
  __sub = function(a, b) return a - b end,
  __mul = function(a, b) return a * b end,
  __div = function(a, b) return a / b end,
  __mod = function(a, b) return a % b end,
  __pow = function(a, b) return a ^ b end,
  __idiv = function(a, b) return math.floor(a / b) end,
  __unm = function(a) return -a end,
  __lt = function(a, b) return a < b end,
  __le = function(a, b) return a <= b end,
  __eq = function(a, b) return a == b end,
  __concat = function(a, b) return a .. b end,
  __tostring = tostring,
}) do
  core.marked_int[event] = function(a, b) return operate(unmarked(a), unmarked(b)) end
end

--- Declares a type that wraps one Lua value.
local function wrapper(name, field, default)
  local _, meta
  _, meta = core.new_type(name, function(value)
    if getmetatable(value) == meta then value = value[field] end
    return setmetatable({ [field] = value or default }, meta)
  end)
  function meta.__eq(left, right) return left[field] == right[field] end
  function meta.__tostring(value) return core.text(value[field]) end
end
wrapper("NodePath", "path", "")
wrapper("RID", "id", 0)

local function list(name)
  local methods, meta
  methods, meta = core.new_type(name, function(...)
    local only = select("#", ...) == 1 and ...
    local is_list = type(only) == "table" and (getmetatable(only) == nil or getmetatable(only).__is_list)
    local items = is_list and {} or { ... }
    for position = 1, is_list and #only or select("#", ...) do
      local item = (is_list and only or items)[position]
      items[position] = item == nil and core.null or item
    end
    return setmetatable(items, meta)
  end)
  meta.__is_list = true
  local function position(self, index)
    if index < 0 then index = index + #self end
    if index < 0 or index >= #self then
      error(("index %s is outside an array of %d"):format(core.text(index), #self), 0)
    end
    return index + 1
  end
  function methods:size() return #self end
  function methods:empty() return #self == 0 end
  function methods:get(index) return self[position(self, index)] end
  function methods:set(index, item) self[position(self, index)] = item end
  function methods:append(item) self[#self + 1] = item end
  function methods:insert(index, item) table.insert(self, index + 1, item) end
  function methods:remove(index) table.remove(self, position(self, index)) end
  function methods:pop_back() return table.remove(self) end
  function methods:pop_front() return table.remove(self, 1) end
  function methods:push_front(item) table.insert(self, 1, item) end
  function methods:front() return self[1] end
  function methods:back() return self[#self] end
  function methods:sort() table.sort(self) end
  function methods:erase(item)
    if self:has(item) then self:remove(self:find(item)) end
  end
  function methods:clear()
    for at = #self, 1, -1 do
      self[at] = nil
    end
  end
  function methods:duplicate() return methods(self) end
  function methods:has(item) return self:find(item) >= 0 end
  function methods:find(item)
    for at, candidate in ipairs(self) do
      if candidate == item then return at - 1 end
    end
    return -1
  end
  methods.push_back = methods.append
  function meta.__add(left, right)
    local joined = methods(left)
    for _, item in ipairs(right) do
      joined:append(item)
    end
    return joined
  end
  function meta.__tostring(self)
    local texts = {}
    for at, item in ipairs(self) do
      texts[at] = core.text(item)
    end
    return "[" .. table.concat(texts, ", ") .. "]"
  end
end
list("Array")
for item in ("Byte Int Real String Vector2 Vector3 Color"):gmatch("%S+") do
  list("Pool" .. item .. "Array")
end

local Dictionary, dictionary_meta
Dictionary, dictionary_meta = core.new_type("Dictionary", function(entries)
  local dictionary = {}
  for key, value in next, entries or {} do
    dictionary[key] = value
  end
  return setmetatable(dictionary, dictionary_meta)
end)
local function gather(dictionary, which)
  local all = Array()
  for key, value in next, dictionary do
    all[#all + 1] = select(which, key, value)
  end
  return all
end
function Dictionary:keys() return gather(self, 1) end
function Dictionary:values() return gather(self, 2) end
function Dictionary:size() return #gather(self, 1) end
function Dictionary:has(key) return rawget(self, key) ~= nil end
function Dictionary:erase(key) self[key] = nil end
function Dictionary:empty() return next(self) == nil end
function Dictionary:clear()
  for key in next, self do
    self[key] = nil
  end
end
function Dictionary:duplicate() return Dictionary(self) end
function Dictionary:get(key, default)
  if Dictionary.has(self, key) then return rawget(self, key) end
  return default
end
