-- Signals, which all go through the engine, and the delegates that stand there for what only Lua
-- has.

local core = ...
local host, native, Object, call = core.host, core.native, core.object_methods, core.host.call

local Delegate = native.delegate_class()

local function new_delegate(class)
  local delegate = call(getmetatable(Delegate), "new")
  local id = getmetatable(delegate).id
  core.attach(id, class)
  core.share(id, false)
  return delegate
end
host.new_suspended = new_delegate

local Function = { members = {}, entries = {}, properties = {}, signals = {} }
local delegates = setmetatable({}, { __mode = "v" })

local function delegate_of(run)
  -- LuaJIT leaves one here for a while after it has been released.
  local delegate = core.is_valid(delegates[run]) and delegates[run] or new_delegate(Function)
  delegates[run], getmetatable(delegate).stands_for = delegate, run
  return delegate
end

--- The id of what the engine is to get for a value, or nothing for an object that is freed.
function core.engine_id(value)
  if type(value) == "function" then value = delegate_of(value) end
  if type(value) ~= "table" then error(("the engine has no type for a Lua %s"):format(type(value)), 0) end
  return core.is_valid(value) and getmetatable(value).id or nil
end

--- The engine's call of a delegate. `_signalled` drops its last argument, which `connect` has
--- bound.
function core.call_delegate(id, name, ...)
  local delegate = core.find(id)
  local run = delegate and getmetatable(delegate).stands_for
  if name == "_get" then return delegate and rawget(delegate, (...)) end
  if not run and (name == "resume" or name == "is_valid") then return Object.call(delegate, name, ...) end
  if run and name == "is_valid" then return true end
  if run and name == "call_func" then return run(...) end
  if not run or name ~= "_signalled" then
    error(("%s has no method `%s`"):format(run and "a Lua function" or "a suspended method", name), 0)
  end
  run(core.unpack({ ... }, 1, select("#", ...) - 1))
end

local function forward(self, name, ...) return core.unguarded(core.call_own, core.state_of(self), name, ...) end

--- `target` is an object that has the `method`, or a function.
function Object:connect(signal, target, method, binds, flags)
  core.expect_signal(self, signal)
  -- In `_init`, the engine does not know yet that the object has a script.
  if not forward(self, "has_signal", signal) then forward(self, "add_user_signal", signal) end
  binds = Array(binds or {})
  if type(target) == "function" then
    -- A connection does not keep its target alive, but does what it binds.
    method, binds[#binds + 1] = "_signalled", target
  elseif type(method) ~= "string" then
    error("`connect` takes an object and the name of its method, or else a function alone", 0)
  elseif not Object.has_method(target, method) then
    error(("%s has no method `%s`"):format(tostring(target), tostring(method)), 0)
  end
  return forward(self, "connect", signal, target, method, binds, flags or 0)
end

function Object:is_connected(signal, target, method)
  core.expect_signal(self, signal)
  return forward(self, "is_connected", signal, target, type(target) == "function" and "_signalled" or method)
end

function Object:disconnect(signal, target, method)
  if Object.is_connected(self, signal, target, method) then
    forward(self, "disconnect", signal, target, type(target) == "function" and "_signalled" or method)
  end
end

function Object:emit_signal(signal, ...)
  core.expect_signal(self, signal)
  forward(self, "emit_signal", signal, ...)
end
