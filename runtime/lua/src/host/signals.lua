-- The signals of a `Host`'s objects, which stay in Lua.
--
-- An object's `connections` has a list per signal. A list is replaced, never changed, as it may be
-- in use.

local core = ...
local host, Object, unpack = core.host, core.object_methods, core.unpack
local ONESHOT = core.object_constants.CONNECT_ONESHOT

local function connections(self, signal)
  core.expect_signal(self, signal)
  local state = getmetatable(self)
  state.connections = state.connections or {}
  return state.connections[signal] or {}
end

--- Replaces a signal's connections with those that are not to `target`, nor to an object that is
--- freed.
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
    error(("%s has no method `%s`"):format(tostring(target), tostring(method)), 0)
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
      local is_fine, failure = xpcall(core.unguarded, core.add_traceback, deliver, connection, ...)
      if not is_fine and first_failure then host.log("error", tostring(failure)) end
      first_failure = first_failure or not is_fine and failure
    end
  end
  core.rethrow(not first_failure, first_failure)
end
