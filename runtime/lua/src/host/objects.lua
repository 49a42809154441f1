-- The objects of a `Host`, which live until Lua or their handle frees them.

local core = ...
local host, native, Object, state_of = core.host, core.native, core.object_methods, core.state_of

for _, name in ipairs({ "has_method", "has_signal", "call", "get", "set" }) do
  local run = native[name]
  -- A suspended method has no id: the host does not know of it.
  host[name] = function(state, ...)
    if state.id then return run(state.id, ...) end
  end
end

function host.is_alive(state) return not state.is_freed end
function host.new_suspended(class) return core.new_object("LuaCoroutine", class) end

function host.create(base, class)
  local id, owner = native.create(base)
  local object = core.new_object(base, class, id)
  getmetatable(object).owner = owner -- frees the host's object once it is collected
  return object
end

function host.singleton(name)
  local id = native.singleton(name)
  return id and core.new_object(name, nil, id)
end

function core.id_of(object) return getmetatable(object).id end

function Object:notification(what)
  local hook = state_of(self).class.entries._notification
  if hook then hook(self, what) end
end

local function refuse() error("this object has been freed", 0) end

function Object:free()
  local state = getmetatable(self)
  if state.is_freed or state.is_leaving then return end
  if state.id and not state.owner then error("a singleton cannot be freed", 0) end
  state.is_leaving = true
  local is_fine, failure =
    xpcall(Object.notification, core.add_traceback, self, core.object_constants.NOTIFICATION_PREDELETE)
  for key in next, self do
    rawset(self, key, nil)
  end
  state.is_freed, state.__index, state.__newindex, state.values, state.connections = true, refuse, refuse, {}, nil
  if state.owner then native.release(state.owner) end
  core.rethrow(is_fine, failure)
end

local classes = {}

function core.class(path)
  classes[path] = classes[path] or core.run_class(path, assert(loadfile(path)))
  return classes[path]
end

--- Runs a script again. Its instances keep the class's table, and so follow with their properties.
function core.reload_class(path)
  for key, value in pairs(core.run_class(path, assert(loadfile(path)))) do
    classes[path][key] = value
  end
end

function core.instantiate(class, ...)
  local instance = host.create(class.base, class)
  core.fill(instance)
  if class.entries._init then
    local is_fine, failure = xpcall(class.entries._init, core.add_traceback, instance, ...)
    if not is_fine then pcall(Object.free, instance) end
    core.rethrow(is_fine, failure)
  end
  return instance
end

function host.load(path)
  if not path:find("%.lua$") then return native.load(path) end
  local class = core.class(path)
  return { new = function(_, ...) return core.instantiate(class, ...) end }
end
