-- `GD`, logging, and the host's classes and singletons as globals.

local core = ...
local host = core.host

local function joined(separator, ...)
  local texts = { ... }
  for position = 1, select("#", ...) do
    texts[position] = core.text(texts[position])
  end
  return table.concat(texts, separator)
end

local function logger(level, separator)
  return function(...) host.log(level, joined(separator, ...)) end
end

GD.print, GD.push_warning, GD.push_error = logger("info", "\t"), logger("warning", "\t"), logger("error", "\t")
GD.print_warning, GD.print_error = GD.push_warning, GD.push_error
GD.yield, GD.is_instance_valid = core.yield, core.is_valid
function GD.str(...) return joined("", ...) end
function GD.load(path)
  if type(path) ~= "string" then error("expected a path, found " .. core.type_name(path), 0) end
  return host.load(path)
end
function GD.get_lua_instance(object)
  return core.is_valid(object) and getmetatable(object).class ~= core.no_class and object or nil
end
setmetatable(GD, { __index = function(_, name) return type(name) == "string" and host.constant(nil, name) or nil end })

print = GD.print
function warn(first, ...)
  -- A lone piece that starts with `@` is a control message.
  if select("#", ...) > 0 or not tostring(first):find("^@") then host.log("warning", joined("", first, ...)) end
end

function math.clamp(value, low, high) return math.max(low, math.min(high, value)) end
function math.lerp(from, to, weight) return from + (to - from) * weight end

--- The name of each global that is a class of the host.
core.class_globals = {}

local function class_global(name)
  local class = setmetatable({ new = function() return host.create(name) end }, {
    __index = function(_, key)
      return core.object_constants[key] or type(key) == "string" and host.constant(name, key) or nil
    end,
    __tostring = function() return name end,
  })
  core.class_globals[class] = name
  return class
end

setmetatable(_G, {
  __index = function(globals, name)
    if type(name) ~= "string" then return nil end
    rawset(globals, name, host.singleton(name) or host.has_class(name) and class_global(name) or nil)
    return rawget(globals, name)
  end,
})

-- The rest of the library can break memory safety.
debug = { traceback = core.debug.traceback, getinfo = core.debug.getinfo }
package.loaded.debug = debug
