-- The text of an array or a dictionary, which may hold itself.

local core = ...

--- The containers whose text is being made.
local open = {}

local function items(list)
  local texts = {}
  for at, item in ipairs(list) do
    texts[at] = core.text(item)
  end
  return texts
end

local function entries(dictionary)
  local texts = {}
  for at, key in ipairs(core.sorted_keys(dictionary)) do
    texts[at] = core.text(key) .. ":" .. core.text(rawget(dictionary, key))
  end
  return texts
end

local function printer(form, parts)
  return function(container)
    if open[container] then return form:format("...") end
    open[container] = true
    local is_fine, texts = pcall(parts, container)
    open[container] = nil
    if not is_fine then error(texts, 0) end
    return form:format(table.concat(texts, ", "))
  end
end

core.metatables.Dictionary.__tostring = printer("{%s}", entries)
for _, meta in pairs(core.metatables) do
  if meta.__zero ~= nil then meta.__tostring = printer("[%s]", items) end
end
