-- Scripts as the engine loads them, and its calls of their instances.

local core = ...
local Object = core.object_methods

local function chunk_of(path, code)
  local chunk, failure = load(code, "@" .. path, "t")
  return chunk or error(failure:find(":%d+: ") and failure or path .. ":1: " .. failure, 0)
end

local base_properties = {}

--- Finds two mistakes that would otherwise show late, and without a place: an `extends` that is an
--- unknown global, and a property that hides one of the base class.
local function check(class, path, code)
  local before, name = ("\n" .. code):gsub("%-%-[^\n]*", ""):match("^(.-)%f[%w_]extends%s*=%s*(%u[%w_]*)")
  if name and class.members.extends == nil and _G[name] == nil then
    error(("%s:%d: the engine has no class `%s` to extend"):format(path, select(2, before:gsub("\n", "")), name), 0)
  end
  local base = core.engine_classes[class.base]
  base_properties[base] = base_properties[base] or ClassDB:class_get_property_list(base)
  for _, property in ipairs(base_properties[base]) do
    if class.properties[property.name] and property.type ~= VariantType.Nil then
      local warning = ("the property `%s` hides that of %s"):format(property.name, class.base)
      core.native.print_problem(false, warning, path, 1)
    end
  end
  return class
end

--- The editor loads every `.lua` file as a script. It is no mistake that a module is no class.
function core.load_script(path, code)
  local chunk = chunk_of(path, code)
  if not core.is_in_editor() then return check(core.run_class(path, chunk), path, code) end
  local is_module
  local is_fine, class = xpcall(core.run_class, core.add_traceback, path, function()
    local members = chunk()
    is_module = type(members) ~= "table" or members[1] ~= nil
    return members
  end)
  if not is_module then return check(core.rethrow(is_fine, class), path, code) end
end

--- Methods or signals as the engine lists them.
local function callables(all)
  local listed = Array()
  for name, parameters in pairs(all) do
    local arguments = Array()
    for position, parameter in ipairs(parameters) do
      -- Without this usage, the type nil would mean no value instead of any.
      arguments[position] = { name = parameter, type = 0, usage = 131072 }
    end
    listed:append({ name = name, args = arguments })
  end
  return listed
end

--- What a class declares, with the keys and numbers that the engine uses.
function core.manifest(class)
  local properties, lines = {}, {}
  for name, property in pairs(class.properties) do
    properties[#properties + 1] = {
      name = name,
      type = core.type_numbers[property.type],
      default_value = property.default,
      hint = PropertyHint[property.hint],
      hint_string = property.hint_string,
      usage = property.usage,
      rset_mode = RPCMode[property.rset_mode],
    }
  end
  for name, method in pairs(class.functions) do
    lines[name] = core.debug.getinfo(method, "S").linedefined
  end
  return {
    name = core.text(class.members.class_name or ""),
    base = core.engine_classes[class.base],
    is_tool = class.members.is_tool and true or false,
    member_lines = lines,
    methods = callables(class.parameters),
    signals = callables(class.signals),
    properties = properties,
  }
end

--- What Lua has passed to `new`. The engine passes none on.
local constructor_arguments

--- A script's `new`.
function core.construct(script, ...)
  if not script:can_instance() then error(("`%s` has failed to load"):format(script:get_path()), 0) end
  constructor_arguments = { count = select("#", ...), ... }
  local is_fine, instance = xpcall(core.unguarded, core.add_traceback, core.host.call, getmetatable(script), "new")
  constructor_arguments = nil
  return core.rethrow(is_fine, instance)
end

--- Runs an instance's `_init`.
function core.initialize(id)
  local instance, arguments = core.find(id), constructor_arguments or { count = 0 }
  local init = getmetatable(instance).class.entries._init
  constructor_arguments = nil
  if init then init(instance, core.unpack(arguments, 1, arguments.count)) end
end

--- Moves an instance to its reloaded class. A property keeps its value unless its type has changed.
function core.migrate(id, class)
  local instance, kept = core.find(id), {}
  local state = getmetatable(instance)
  for name, old in pairs(state.class.properties) do
    if class.properties[name] and class.properties[name].type == old.type then
      kept[name] = Object.rawget(instance, name)
    end
    Object.rawset(instance, name, nil)
  end
  for name in pairs(class.properties) do
    rawset(instance, name, nil)
  end
  state.class = class
  core.fill(instance, kept)
end

--- The engine's call of a method, for arguments that `ffi/stack.rs` does not take.
function core.invoke(method, id, ...) return (method(core.find(id), ...)) end

--- These two are called only for a declared property, or if the class has the hook.
function core.get_member(id, name)
  local instance = core.find(id)
  local class = getmetatable(instance).class
  if class.properties[name] then return instance[name] end
  return core.guarded("_get", class.members._get, instance, name)
end

function core.set_member(id, name, value)
  local instance = core.find(id)
  local class = getmetatable(instance).class
  if not class.properties[name] then
    return core.guarded("_set", class.members._set, instance, name, value) and true or false
  end
  instance[name] = value
  return true
end
