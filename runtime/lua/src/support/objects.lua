-- Objects: instances of classes, and the host's own.
--
-- An object is a table of its plain properties and of whatever else a script puts in it. Its
-- metatable is its own, and holds its state: `id` in the host, `class`, and what `new_object`
-- lists.

local core = ...
local host, getmetatable, rawset, type = core.host, getmetatable, rawset, type

--- What every object can do. A host adds `free`, `connect`, `disconnect` and `emit_signal`.
local Object = {}
core.object_methods = Object

local function state_of(object)
  local state = getmetatable(object)
  if type(state) ~= "table" or state.__variant ~= "Object" then
    error("expected an object, found " .. core.type_name(object) .. "; a method is called with `:`", 0)
  end
  if state.is_freed then error("this object has been freed", 0) end
  return state
end
core.state_of = state_of

--- The handler for an error that will be thrown again, which would lose where it came from.
function core.add_traceback(failure)
  if type(failure) == "userdata" then return failure end
  failure = tostring(failure)
  return failure:find("\nstack traceback:", 1, true) and failure or core.traceback(failure, 2)
end

--- Takes what `xpcall` gave, and throws its error again or gives its results.
function core.rethrow(is_fine, ...)
  if not is_fine then error((...), 0) end
  return ...
end

-- `core.guards` is the innermost accessor or hook that is running, and its `outer` is the next.

local function is_running(object, name)
  local guard = core.guards
  while guard and not (guard.object == object and guard.name == name) do
    guard = guard.outer
  end
  return guard
end

local function leave(guard, outer, ...)
  -- A method that it started may be resumed later, and still have it as an `outer`.
  if guard then guard.object = nil end
  core.guards = outer
  return core.rethrow(...)
end

--- Runs an accessor or a hook. What it does itself does not run it again.
function core.guarded(name, accessor, self, ...)
  local guard = { object = self, name = name, outer = core.guards }
  core.guards = guard
  return leave(guard, guard.outer, xpcall(accessor, core.add_traceback, self, ...))
end

--- Runs a handler or the host, which are no part of the accessor that called them.
local function unguarded(run, ...)
  local outer = core.guards
  if not outer then return run(...) end
  core.guards = nil
  return leave(nil, outer, xpcall(run, core.add_traceback, ...))
end
core.unguarded = unguarded

local host_methods = setmetatable({}, {
  __index = function(cache, name)
    cache[name] = function(self, ...)
      if core.guards then return unguarded(host.call, state_of(self), name, ...) end
      return host.call(state_of(self), name, ...)
    end
    return cache[name]
  end,
})

--- The methods that the host has bound, by base class and then by name.
local bound = setmetatable({}, {
  __index = function(all, base)
    all[base] = {}
    return all[base]
  end,
})

local function base_method(state, name)
  if Object[name] then return Object[name] end
  if type(name) ~= "string" or not host.has_method(state, name) then return nil end
  local known = bound[state.base]
  known[name] = known[name] or host.bind and host.bind(state, name, host_methods[name]) or nil
  return known[name] or host_methods[name]
end

--- An object's `__index`.
local function read(self, key)
  local state = getmetatable(self)
  local class = state.class
  local property = class.properties[key]
  if property then
    if property.getter and not is_running(self, key) then return (core.guarded(key, property.getter, self)) end
    return state.values[key]
  end
  local member = class.members[key]
  if member ~= nil then return member end
  member = bound[state.base][key] or base_method(state, key)
  if member or type(key) ~= "string" then return member end
  if key == "__owner" then return self end
  if class.members._get and not is_running(self, "_get") then
    member = core.guarded("_get", class.members._get, self, key)
  end
  if member == nil then member = unguarded(host.get, state, key) end
  return member
end

--- An object's `__newindex`.
local function write(self, key, value)
  local state = getmetatable(self)
  local class = state.class
  local property = class.properties[key]
  if property and property.setter and not is_running(self, key) then
    core.guarded(key, property.setter, self, value)
  elseif property and (property.setter or property.getter) then
    state.values[key] = value
  elseif property or type(key) ~= "string" then
    rawset(self, key, value)
  elseif
    not (
      class.members._set
      and not is_running(self, "_set")
      and core.guarded("_set", class.members._set, self, key, value)
    ) and not unguarded(host.set, state, key, value)
  then
    rawset(self, key, value)
  end
end

local function describe(self)
  local state = getmetatable(self)
  return ("[%s:%s]"):format(state.is_freed and "Freed" or state.base, state.id and core.text(state.id) or "")
end

--- The class of an object that has no Lua script.
core.no_class = { members = {}, entries = {}, properties = {}, signals = {} }

function core.new_object(base, class, id)
  return setmetatable({}, {
    __variant = "Object",
    __index = read,
    __newindex = write,
    __tostring = describe,
    base = base,
    class = class or core.no_class,
    id = id,
    values = {}, -- of the properties that have accessors
  })
end

function core.is_valid(object)
  return type(object) == "table" and core.type_of(object) == "Object" and host.is_alive(getmetatable(object))
end

--- Gives an instance a copy of each default, apart from those of the properties that `kept` has
--- values for.
function core.fill(instance, kept)
  for name, property in pairs(getmetatable(instance).class.properties) do
    local value = kept and kept[name]
    if value == nil then value = core.copy(property.default) end
    Object.rawset(instance, name, value)
  end
end

function Object:rawget(key)
  local value = state_of(self).values[key]
  if value == nil then return rawget(self, key) end
  return value
end

function Object:rawset(key, value)
  local state = state_of(self)
  local property = state.class.properties[key]
  rawset(property and (property.setter or property.getter) and state.values or self, key, value)
end

function Object:get(key) return self[key] end
function Object:set(key, value) self[key] = value end
function Object:get_class() return state_of(self).base end
function Object:get_instance_id() return state_of(self).id end

function Object:has_method(name)
  local state = state_of(self)
  return (state.class.entries[name] or base_method(state, name)) and true or false
end

--- Calls as the host would: a yield suspends that method alone.
function Object:call(name, ...)
  local state = state_of(self)
  local method = state.class.entries[name] or self[name]
  if type(method) ~= "function" then error(("%s has no method `%s`"):format(describe(self), tostring(name)), 0) end
  return method(self, ...)
end

function Object:pcall(name, ...) return pcall(Object.call, self, name, ...) end

function Object:has_signal(name)
  local state = state_of(self)
  return (state.class.signals[name] or host.has_signal(state, name)) and true or false
end

function core.expect_signal(object, name)
  if not Object.has_signal(object, name) then
    error(("%s has no signal `%s`"):format(describe(object), tostring(name)), 0)
  end
end

core.object_constants = { CONNECT_ONESHOT = 4, NOTIFICATION_PREDELETE = 1, null = core.null }
