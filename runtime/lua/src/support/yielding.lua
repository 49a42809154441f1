-- Methods that suspend themselves. Only a class whose code mentions `yield` pays for coroutines.

local core = ...
local Object = core.object_methods

--- The instance of each coroutine that runs a method.
local managed = setmetatable({}, { __mode = "kv" })
--- Tells `GD.yield` from a plain `coroutine.yield`.
local WAIT = {}
--- False under a call from the host. Lua 5.2 cannot tell.
local can_yield = coroutine.isyieldable or function() return true end

--- The class of the object that the caller of a suspended method gets.
local Suspended = { members = {}, entries = {}, properties = {}, signals = { completed = { "result" } } }

local function finish(suspended, ...)
  if suspended then Object.emit_signal(suspended, "completed", (...)) end
  return ...
end

local function stop_waiting(state)
  local wait = state.wait
  state.wait = nil
  if wait and core.is_valid(wait.object) and Object.has_signal(wait.object, wait.signal) then
    Object.disconnect(wait.object, wait.signal, wait.wake)
  end
end

--- Resumes a suspended method when `object` next emits `signal`.
local function wait(suspended, object, signal)
  local state, waiting = getmetatable(suspended), { object = object, signal = signal }
  function waiting.wake(...)
    -- It may have been resumed by hand during this emission.
    if state.wait ~= waiting then return end
    stop_waiting(state)
    if suspended:is_valid() then suspended:resume(...) end
  end
  state.wait = waiting
  Object.connect(object, signal, waiting.wake)
  if core.type_of(state.method_owner) == "Object" then
    local owner = getmetatable(state.method_owner)
    owner.waits = owner.waits or setmetatable({}, { __mode = "k" })
    owner.waits[state] = true
  end
end

--- Disconnects an instance's suspended methods from their signals.
function core.cancel_waits(instance)
  local owner = getmetatable(instance)
  local waits = owner.waits
  if not waits then return end
  owner.waits = nil
  for state in next, waits do
    stop_waiting(state)
  end
end

--- Takes what `coroutine.resume` gave, and gives what the method's caller gets.
local function settle(guards, thread, owner, suspended, is_resumed, ...)
  core.guards = guards
  local status = coroutine.status(thread)
  if suspended then rawset(suspended, "status", status) end
  core.rethrow(is_resumed, ...)
  if status == "dead" then return finish(suspended, core.rethrow(...)) end

  suspended = suspended or core.host.new_suspended(Suspended)
  local state = getmetatable(suspended)
  state.thread, state.method_owner = thread, owner
  rawset(suspended, "status", status)
  local mark, object, signal = ...
  if mark == WAIT and object then wait(suspended, object, signal) end
  return suspended
end

function Suspended.members:is_valid()
  local state = getmetatable(self)
  local is_orphan = core.type_of(state.method_owner) == "Object" and not core.is_valid(state.method_owner)
  return coroutine.status(state.thread) == "suspended" and not is_orphan
end

function Suspended.members:resume(...)
  if not self:is_valid() then error("this method has ended, is running, or has lost its instance", 0) end
  local state = getmetatable(self)
  stop_waiting(state)
  return settle(core.guards, state.thread, state.method_owner, self, coroutine.resume(state.thread, ...))
end

local function run(method, ...) return xpcall(method, core.add_traceback, ...) end

local function start(method, self, ...)
  local thread = coroutine.create(run)
  managed[thread] = self or true
  return settle(core.guards, thread, self, nil, coroutine.resume(thread, method, self, ...))
end

--- Wraps a method in two functions. The first is for the host, and always starts a coroutine. The
--- second is for scripts, and stays in the caller's if that is a method of the same instance.
function core.suspendable(method)
  return function(...) return start(method, ...) end, function(...)
    local caller = managed[coroutine.running()]
    if caller and rawequal(caller, (...)) and can_yield() then return method(...) end
    return start(method, ...)
  end
end

local function wake(guards, ...)
  core.guards = guards
  return ...
end

function core.yield(object, signal)
  if not managed[coroutine.running()] then
    error(
      "`GD.yield` can suspend only a method, not a connected function or a coroutine of your own. Its class's script "
        .. "or modules must have the word `yield`",
      0
    )
  end
  if signal ~= nil and core.type_of(object) ~= "Object" then
    error(
      (
        "expected an object to wait for `%s`, found %s; `self:name()` suspends its caller too, unless it is "
        .. "run by `self:call(name)`"
      ):format(tostring(signal), core.type_name(object)),
      0
    )
  end
  if object ~= nil then core.expect_signal(object, signal) end
  return wake(core.guards, coroutine.yield(WAIT, object, signal))
end
