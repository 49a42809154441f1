-- Objects: instances of classes, and the host's own.
--
-- An object is a table of its plain properties and of whatever else a script puts in it. Its metatable is
-- its own, and holds its state: `id` in the host, `class`, and what `new_object` lists.

local core = ...
local host, unpack = core.host, core.unpack
local ONESHOT, PREDELETE = 4, 1

--- What every object can do.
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

--- The handler for an error that will be thrown again, which would lose where it came from.
function core.add_traceback(failure)
  if type(failure) == "userdata" then return failure end
  failure = tostring(failure)
  return failure:find("\nstack traceback:", 1, true) and failure or core.traceback(failure, 2)
end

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

local host_methods = setmetatable({}, {
  __index = function(cache, name)
    cache[name] = function(self, ...) return unguarded(host.call, state_of(self).id, name, ...) end
    return cache[name]
  end,
})

local function base_method(state, name)
  return Object[name] or state.id and type(name) == "string" and host.has_method(state.id, name) and host_methods[name]
end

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
  member = base_method(state, key) or nil
  if member or type(key) ~= "string" then return member end
  if class.members._get and not is_running(self, "_get") then
    member = core.guarded("_get", class.members._get, self, key)
  end
  if member == nil and state.id then member = host.get(state.id, key) end
  return member
end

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
    ) and not (state.id and host.set(state.id, key, value))
  then
    rawset(self, key, value)
  end
end

local function describe(self)
  local state = getmetatable(self)
  return ("[%s:%s]"):format(state.is_freed and "Freed" or state.base, state.id and core.text(state.id) or "")
end

local NO_CLASS = { members = {}, entries = {}, properties = {}, signals = {} }

--- Makes an object. `owner` frees the host's object once it is collected.
function core.new_object(base, class, id, owner)
  return setmetatable({}, {
    __variant = "Object",
    __index = read,
    __newindex = write,
    __tostring = describe,
    base = base,
    class = class or NO_CLASS,
    id = id,
    owner = owner,
    values = {}, -- of the properties that have accessors
    connections = {}, -- a list per signal. A list is replaced, never changed, as it may be in use
  })
end

function core.is_valid(object)
  return core.type_of(object) == "Object" and type(object) == "table" and not getmetatable(object).is_freed
end

function core.id_of(object) return getmetatable(object).id end

local function refuse() error("this object has been freed", 0) end

function Object:free()
  local state = getmetatable(self)
  if state.is_freed or state.is_leaving then return end
  if state.id and not state.owner then error("a singleton cannot be freed", 0) end
  state.is_leaving = true
  local is_fine, failure = xpcall(Object.notification, core.add_traceback, self, PREDELETE)
  for key in next, self do
    rawset(self, key, nil)
  end
  state.is_freed, state.__index, state.__newindex, state.values, state.connections = true, refuse, refuse, {}, {}
  if state.owner then host.release(state.owner) end
  core.rethrow(is_fine, failure)
end

function Object:notification(what)
  local hook = state_of(self).class.entries._notification
  if hook then hook(self, what) end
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
  return (state.class.signals[name] or state.id and host.has_signal(state.id, name)) and true or false
end

local function connections(self, signal)
  if not Object.has_signal(self, signal) then
    error(("%s has no signal `%s`"):format(describe(self), tostring(signal)), 0)
  end
  return getmetatable(self).connections[signal] or {}
end

--- Replaces a signal's connections with those that are not to `target`, nor to an object that is freed.
local function without(self, signal, target, method)
  local kept = {}
  for _, connection in ipairs(connections(self, signal)) do
    if connection.target == target and connection.method == method then
      connection.is_cut = true
    elseif type(connection.target) == "function" or core.is_valid(connection.target) then
      kept[#kept + 1] = connection
    end
  end
  getmetatable(self).connections[signal] = kept
  return kept
end

--- `target` is an object that has the `method`, or a function.
function Object:connect(signal, target, method, binds, flags)
  if type(target) ~= "function" and not Object.has_method(target, method) then
    error(("%s has no method `%s`"):format(describe(target), tostring(method)), 0)
  end
  local is_oneshot = (flags or 0) % (2 * ONESHOT) >= ONESHOT
  table.insert(
    without(self, signal, target, method),
    { target = target, method = method, binds = binds, is_oneshot = is_oneshot }
  )
  return 0
end

function Object:disconnect(signal, target, method) without(self, signal, target, method) end

function Object:is_connected(signal, target, method)
  for _, connection in ipairs(connections(self, signal)) do
    if connection.target == target and connection.method == method then return true end
  end
  return false
end

local function deliver(connection, ...)
  local arguments, count = { ... }, select("#", ...)
  for _, bound in ipairs(connection.binds or {}) do
    count = count + 1
    arguments[count] = bound
  end
  if type(connection.target) == "function" then
    connection.target(unpack(arguments, 1, count))
  elseif core.is_valid(connection.target) then
    Object.call(connection.target, connection.method, unpack(arguments, 1, count))
  end
end

--- Every handler runs. The first error among them is then the emitter's.
function Object:emit_signal(signal, ...)
  local first_failure
  for _, connection in ipairs(connections(self, signal)) do
    if not connection.is_cut then
      if connection.is_oneshot and core.is_valid(self) then
        without(self, signal, connection.target, connection.method)
      end
      local is_fine, failure = xpcall(unguarded, core.add_traceback, deliver, connection, ...)
      if not is_fine and first_failure then host.log("error", tostring(failure)) end
      first_failure = first_failure or not is_fine and failure
    end
  end
  core.rethrow(not first_failure, first_failure)
end

core.object_constants = { CONNECT_ONESHOT = ONESHOT, NOTIFICATION_PREDELETE = PREDELETE }
