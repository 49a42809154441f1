-- What the script editor asks for. None of it runs the script.

local core = ...

local TEMPLATE = [[
local CLASS = { extends = "BASE" }

-- CLASS.speed = export(100)
-- CLASS.hit = signal("damage")

function CLASS:METHOD()
end

return CLASS
]]

function core.template(class, base)
  -- The name is the file's. With a capital it is no keyword, but it must not hide a global.
  class = class:gsub("%f[%w]%l", string.upper):gsub("[^%w]", "")
  if not class:find("^%a") or _G[class] then class = "My" .. class end
  base = core.host.has_class(base) and base or core.default_base
  local method = ClassDB:is_parent_class(core.engine_classes[base], "Node") and "_ready" or "_init"
  return (TEMPLATE:gsub("%u%u+", { CLASS = class, BASE = base, METHOD = method }))
end

--- The message and the line of the first mistake of syntax, if there is one.
function core.syntax_error(code)
  local _, failure = load(code, "=editor", "t")
  if not failure then return nil end
  local line, message = failure:match("^editor:(%d+): (.*)")
  return message or failure, tonumber(line or "")
end

--- Each line that starts `function Class:name` or `function Class.name`, as `name:line`.
function core.outline(source)
  local methods, number = {}, 0
  for line in (source .. "\n"):gmatch("(.-)\n") do
    number = number + 1
    local name = line:match("^%s*function%s+[%w_]+%s*[:.]%s*([%w_]+)")
    if name then methods[#methods + 1] = name .. ":" .. number end
  end
  return methods
end

function core.find_method(name, source)
  for _, method in ipairs(core.outline(source)) do
    if method:match("^[^:]+") == name then return tonumber(method:match("%d+$")) end
  end
end

--- The text of a new method. The editor adds it after the `return`, where only a comment may be,
--- and gives each parameter as `name:type`.
function core.make_method(name, parameters)
  local names = table.concat(parameters, ", "):gsub(":[^,]*", "")
  return ("--[[ Move this above the `return`, with your class's name:\nfunction Class:%s(%s)\nend\n]]\n"):format(
    name,
    names
  )
end
