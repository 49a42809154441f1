-- The engine's classes, singletons, members and log.

local core = ...
local host, native, Object = core.host, core.native, core.object_methods
local Engine, ClassDB = native.singleton("Engine"), native.singleton("ClassDB")

--- Calls the engine. That may run any code anyway, so it is a good time to release garbage.
local function call(state, name, ...)
  core.sweep()
  -- This is no tail call: `state` keeps the object held until it returns.
  return (native.call(state.id, name, ...))
end

host.call = call

--- The same for a method of `Object`, which the object's script may hide with its own.
function core.call_own(state, name, ...)
  core.sweep()
  return (native.call_own(state.id, name, ...))
end

local function ask(object, name, ...) return call(getmetatable(object), name, ...) end

--- A table that computes the value of a key when that is first read.
local function cache(compute)
  return setmetatable({}, {
    __index = function(known, key)
      known[key] = compute(key)
      return known[key]
    end,
  })
end

--- The engine's own name for each class, or false. It has a few, such as `File`, with an underscore
--- before.
local classes = cache(
  function(name)
    return ask(ClassDB, "class_exists", name) and name or ask(ClassDB, "class_exists", "_" .. name) and "_" .. name
  end
)
core.engine_classes = classes

local methods = cache(function(class)
  return cache(function(name) return ask(ClassDB, "class_has_method", class, name) end)
end)

function host.has_class(name) return classes[name] and true end
function host.is_alive(state) return native.is_alive(state.id) end
function host.get(state, name) return native.get(state.id, name) end
function host.has_signal(state, name) return type(name) == "string" and core.call_own(state, "has_signal", name) end

--- Only an object without a Lua class can have another script's method, so only that is asked.
function host.has_method(state, name)
  return methods[state.base][name] or state.class == core.no_class and core.call_own(state, "has_method", name)
end

--- A method of the engine's class is looked up once. One of a script in another language is not kept.
function host.bind(state, name, by_name)
  return methods[state.base][name] and native.bind(state.base, name, by_name, native.finish_call)
end

function host.set(state, name, value)
  local is_known = native.set(state.id, name, value)
  -- Only an instance's table lasts as long as its object, and could keep the value.
  if is_known or state.class ~= core.no_class then return is_known end
  error(
    native.is_alive(state.id) and ("%s has no property `%s`"):format(state.base, name) or "this object has been freed",
    0
  )
end

function host.constant(class, name)
  if not class then return native.constant(nil, name) end
  if ask(ClassDB, "class_has_integer_constant", classes[class], name) then
    return ask(ClassDB, "class_get_integer_constant", classes[class], name)
  end
end

function host.create(class)
  if not ask(ClassDB, "can_instance", classes[class]) then
    error(("`%s` is abstract, and has no `new`"):format(class), 0)
  end
  return ask(ClassDB, "instance", classes[class])
end

local singletons = {}

function host.singleton(name)
  if not ask(Engine, "has_singleton", name) then return nil end
  local singleton = native.singleton(name)
  singletons[singleton] = true
  return singleton
end

function host.load(path)
  if not ResourceLoader:exists(path) then error(("there is no resource `%s`"):format(path), 0) end
  return ResourceLoader:load(path) or error(("the engine could not load `%s`"):format(path), 0)
end

function Object:free()
  if singletons[self] then error("a singleton cannot be freed", 0) end
  native.free(core.state_of(self).id)
end

function host.log(level, text)
  if level == "info" then return native.print(text) end
  for depth = 2, math.huge do
    local frame = core.debug.getinfo(depth, "Sl")
    if not frame or frame.source:find("^@%a+://") then
      return native.print_problem(
        level == "error",
        text,
        frame and frame.source:sub(2) or "",
        frame and frame.currentline or 0
      )
    end
  end
end

function core.is_in_editor() return ask(Engine, "is_editor_hint") end
