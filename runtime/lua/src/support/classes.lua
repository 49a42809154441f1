-- Runs a class script, and sorts the table that it returns into a class:
--
-- - `base`: the name of the class that it extends;
-- - `members`: that table, which instances read;
-- - `functions`: the methods as they were written, and `parameters`: their parameters' names;
-- - `entries`: the methods as the host calls them;
-- - `properties` and `signals`.

local core = ...
local host, debug, type_of = core.host, core.debug, core.type_of

local Signal, Property = {}, {}

function signal(...)
  for position = 1, select("#", ...) do
    if type(select(position, ...)) ~= "string" then error("a signal's argument is named by a string", 0) end
  end
  return setmetatable({ ... }, Signal)
end

local FIELDS = {
  "default",
  "type",
  default = "default",
  default_value = "default",
  type = "type",
  set = "setter",
  setter = "setter",
  get = "getter",
  getter = "getter",
  usage = "usage",
  hint = "hint",
  hint_string = "hint_string",
  rset_mode = "rset_mode",
}

function property(fields)
  if type(fields) ~= "table" or getmetatable(fields) ~= nil then fields = { fields } end
  local declared = {}
  for key, value in pairs(fields) do
    local field = FIELDS[key]
      or error(("a property has no field `%s`; a table that is its default goes in `default`"):format(tostring(key)), 0)
    if declared[field] ~= nil then error(("`%s` is given twice, under different names"):format(field), 0) end
    declared[field] = value
  end
  return setmetatable(declared, Property)
end

function export(fields)
  local declared = property(fields)
  declared.is_exported = true
  return declared
end

--- Replaces each `core.marked_int` that can be reached from `roots` with its plain number.
local function unmark(roots)
  local seen, pending = { [core] = true }, roots
  local function visit(value)
    local kind = type(value)
    if (kind == "table" or kind == "function") and not seen[value] then
      seen[value], pending[#pending + 1] = true, value
    end
    return core.unmarked(value)
  end
  while #pending > 0 do
    local holder = table.remove(pending)
    if type(holder) == "function" then
      for position = 1, math.huge do
        local name, value = debug.getupvalue(holder, position)
        if not name then break end
        if not rawequal(visit(value), value) and value == value then debug.setupvalue(holder, position, value.value) end
      end
    else
      local changes = {}
      for key, value in next, holder do
        if getmetatable(key) == core.marked_int or getmetatable(value) == core.marked_int then changes[key] = value end
        visit(key)
        visit(value)
      end
      for key, value in next, changes do
        rawset(holder, key, nil)
        rawset(holder, core.unmarked(key), core.unmarked(value))
      end
      visit(getmetatable(holder))
    end
  end
end

--- The name of a type, and of the resource class if that is what stands for it.
local function declared_type(written)
  local name = core.type_globals[written] or core.type_names[written] or core.class_globals[written] or written
  if core.type_numbers[name] then return name end
  if name == "string" then return "String" end
  if type(name) ~= "string" or not host.has_class(name) then
    error(("there is no type `%s`"):format(tostring(name)), 0)
  end
  return "Object", name
end

--- A default as a value of the type `name`. Without one, that is the type's zero value.
local function fitted(default, name)
  local found = type_of(default)
  default = core.unmarked(default)
  if found == "Nil" then default = nil end
  if name == "Nil" or name == "Object" and (found == "Nil" or found == "Object") then return default end
  local is_number = found == "int" or found == "float"
  local is_list = name:find("Array$") and (found == "Array" or found == "Dictionary" and getmetatable(default) == nil)
  if found == name and name ~= "float" then return default end
  if found == "Nil" then return _G[name]() end
  if
    is_list
    or name == "float" and is_number
    or name == "int" and is_number and default % 1 == 0
    or name == "NodePath" and found == "String"
  then
    return _G[name](default)
  end
  error(("a default of the type `%s` does not fit the type `%s`"):format(found, name), 0)
end

--- Completes a property. A method that is its accessor gets raw access however it is called.
local function declare(name, declared, members)
  local found = declared.default ~= nil and type_of(declared.default) or declared.getter and "Nil"
  local resource
  if declared.type ~= nil then
    found, resource = declared_type(declared.type)
  end
  if not found then
    error(("the property `%s` has no type; give it a default, a `type` or a getter"):format(name), 0)
  end
  local usage = core.unmarked(declared.usage) or PropertyUsage.DEFAULT
  if declared.is_exported and usage % (2 * PropertyUsage.EDITOR) < PropertyUsage.EDITOR then
    usage = usage + PropertyUsage.EDITOR
  end
  if resource and not declared.hint then
    declared.hint, declared.hint_string = PropertyHint.RESOURCE_TYPE, resource
  end
  local complete = {
    type = found,
    default = fitted(declared.default, found),
    usage = usage,
    hint_string = declared.hint_string or "",
    hint = core.constant_names.PropertyHint[declared.hint or 0],
    rset_mode = core.constant_names.RPCMode[declared.rset_mode or 0],
  }
  if not complete.hint or not complete.rset_mode then
    error(("the property `%s` has an unknown hint or `rset_mode`"):format(name), 0)
  end
  for _, role in ipairs({ "getter", "setter" }) do
    local accessor = type(declared[role]) == "string" and members[declared[role]] or declared[role]
    if accessor ~= nil and type(accessor) ~= "function" then
      error(("the %s of `%s` is no method"):format(role, name), 0)
    end
    complete[role] = accessor
  end
  return complete
end

--- The names of a method's parameters, without the instance.
local function parameters(method)
  local names = {}
  for position = 2, debug.getinfo(method, "u").nparams do
    names[#names + 1] = debug.getlocal(method, position)
  end
  return names
end

local function add_method(class, name, method, may_yield)
  class.parameters[name] = parameters(method)
  local callable = method
  for property_name, declared in pairs(class.properties) do
    if declared.getter == method or declared.setter == method then
      local inner = callable
      callable = function(...) return core.guarded(property_name, inner, ...) end
    end
  end
  class.entries[name], class.members[name] = callable, callable
  if may_yield then
    class.entries[name], class.members[name] = core.suspendable(callable)
  end
end

local function run(path, chunk)
  local marks = {}
  local members = core.with_marks(marks, chunk)
  if type(members) ~= "table" then error(path .. ":1: this script returns no table", 0) end
  local base = core.class_globals[members.extends] or members.extends or core.default_base
  if type(base) ~= "string" or not host.has_class(base) then
    error(("%s:1: the host has no class `%s` to extend"):format(path, tostring(base)), 0)
  end

  local class = { base = base, members = members, entries = {}, parameters = {}, properties = {}, signals = {} }
  local methods = {}
  class.functions = methods
  for name, value in next, members do
    if type(name) ~= "string" then error(path .. ":1: a member of this class has no name", 0) end
    if name == "extends" or name == "class_name" or name == "is_tool" or name:find("^__") then -- no member
    elseif type(value) == "function" then
      methods[name] = value
    elseif getmetatable(value) == Signal then
      class.signals[name] = value
    else
      local declared = getmetatable(value) == Property and value or { default = value }
      local is_fine, result = pcall(declare, name, declared, members)
      class.properties[name] = is_fine and result or error(("%s:1: `%s`: %s"):format(path, name, result), 0)
    end
  end
  if marks.are_used then unmark({ class, _G }) end
  local may_yield = host.mentions_yield(path)
  for name, method in pairs(methods) do
    add_method(class, name, method, may_yield)
  end
  return class
end

--- Runs a script's chunk, and gives its class.
function core.run_class(path, chunk) return core.with_marks(nil, run, path, chunk) end
