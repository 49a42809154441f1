-- `String`, whose values are Lua's own strings, and the two types that wrap one Lua value.

local core = ...
local string = string

local String = core.new_type("String", function(value) return value == nil and "" or core.text(value) end)

-- Lua's methods come first, so Godot's `find`, `format` and `match` are written `String.find(text, ..)`.
getmetatable("").__index = function(_, key) return string[key] or String[key] end

String.to_lower, String.to_upper = core.to_lower, core.to_upper

function String:empty() return self == "" end
function String:length() return select(2, self:gsub("[^\128-\191]", "")) end
function String:begins_with(start) return self:sub(1, #start) == start end
function String:ends_with(ending) return self:sub(#self - #ending + 1) == ending end

function String:casecmp_to(other)
  -- `<` would follow the locale.
  for at = 1, math.max(#self, #other) do
    local own, others = self:byte(at) or -1, other:byte(at) or -1
    if own ~= others then return own < others and -1 or 1 end
  end
  return 0
end

function String:nocasecmp_to(other) return self:to_upper():casecmp_to(other:to_upper()) end

--- Whether a new word starts with the second of these characters.
local function starts_word(around)
  return around:find("^[^%u%d]%u") or around:find("^%u%u%l%l") or around:find("^%D%d") or around:find("^%d%D[%l%d]")
end

--- `maxHealth` and `max_health` are both `Max Health`.
function String:capitalize()
  local spaced = self:gsub("()(.)", function(at, char)
    return at > 1 and starts_word(self:sub(at - 1, at + 2)) and " " .. char
  end)
  local words = {}
  for first, rest in spaced:to_lower():gmatch("([^%s_][\128-\191]*)([^ _]*)") do
    words[#words + 1] = first:to_upper() .. rest
  end
  return (table.concat(words, " "):gsub("%s+$", ""))
end

function String:get_file() return self:match("[^/\\]*$") end
function String:get_extension() return self:match("%.([^./\\]*)$") or "" end
function String:get_basename() return self:match("^(.*)%.[^./\\]*$") or self end

function String:get_base_dir()
  local root = self:match("^.-://") or self:match("^/?")
  return root .. (self:match("^(.*)[/\\]", #root + 1) or "")
end

function String:plus_file(file)
  local is_joined = self == "" or self:ends_with("/") or file:begins_with("/")
  return self .. (is_joined and "" or "/") .. file
end

function String:is_abs_path() return (self:find("^[/\\]") or self:find(":[/\\]")) ~= nil end
function String:is_rel_path() return not self:is_abs_path() end

function String:is_valid_filename()
  return self ~= "" and not (self:find('[:/\\?*"|%%<>]') or self:find("^[%c ]") or self:find("[%c ]$"))
end

local function wrapper(name, field, unwrap)
  local _, meta
  _, meta = core.new_type(name, function(value)
    if getmetatable(value) == meta then value = value[field] end
    return setmetatable({ [field] = unwrap(value) }, meta)
  end)
  core.fields[meta] = { field }
  function meta.__eq(left, right) return left[field] == right[field] end
  function meta.__tostring(value) return core.text(value[field]) end
end
wrapper("NodePath", "path", function(path)
  -- An empty name counts for nothing.
  local names, subnames = (path or ""):match("^([^:]*)(.*)$")
  return names:gsub("/+", "/"):gsub("(.)/$", "%1") .. subnames
end)
wrapper("RID", "id", function(id) return type(id) == "table" and core.type_of(id) == "Object" and id:get_rid().id or id or 0 end)
