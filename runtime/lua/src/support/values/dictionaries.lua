-- `Dictionary`.
--
-- A vector is a table, so to Lua two that are equal are different keys. A dictionary therefore keeps
-- a copy of each such key, and finds that by the spelling of its numbers.

local core = ...
local fields, getmetatable, rawget, rawset, type = core.fields, getmetatable, rawget, rawset, type

--- For each dictionary that has been asked for a vector, its own keys of that kind by their spelling.
local own_keys = setmetatable({}, { __mode = "k" })
local WEAK_VALUES = { __mode = "v" }

--- Its numbers count as far as the engine keeps them, so a key that has been there is still the same.
local function spelling(value)
  if type(value) ~= "table" then return type(value) == "number" and ("%.9g"):format(core.single(value)) or value end
  local text = getmetatable(value).__variant
  for _, field in ipairs(fields[getmetatable(value)]) do
    text = text .. " " .. spelling(value[field])
  end
  return text
end

local function is_by_value(key) return type(key) == "table" and fields[getmetatable(key)] ~= nil end

local function keys_of(dictionary)
  if not own_keys[dictionary] then
    own_keys[dictionary] = setmetatable({}, WEAK_VALUES)
    for key in next, dictionary do
      if is_by_value(key) then own_keys[dictionary][spelling(key)] = key end
    end
  end
  return own_keys[dictionary]
end

local function get(dictionary, key)
  if key == nil then key = core.null end
  return rawget(dictionary, is_by_value(key) and keys_of(dictionary)[spelling(key)] or key)
end

local function set(dictionary, key, value)
  if is_by_value(key) then
    local keys, spelt = keys_of(dictionary), spelling(key)
    key = keys[spelt] or core.copy(key)
    keys[spelt] = key
  end
  rawset(dictionary, key, value)
end

local Dictionary, meta
Dictionary, meta = core.new_type("Dictionary", function(entries)
  local dictionary = setmetatable({}, meta)
  for key, value in next, entries or {} do
    set(dictionary, key, value)
  end
  return dictionary
end)

meta.__newindex = set
function meta.__index(self, key)
  if type(key) == "table" then return get(self, key) end
  return rawget(Dictionary, key) or core.engine_methods.Dictionary[key] and Dictionary[key]
end

--- A key as a script gets it, which may go on to change it.
local function lent(key) return is_by_value(key) and core.copy(key) or key end

function meta.__pairs(self)
  local key, value
  return function()
    key, value = next(self, key)
    return lent(key), value
  end
end

local RANKS = { number = 1, string = 2 }

--- The order of keys: numbers, then texts, then all others by their type.
local function is_before(left, right)
  local rank, other_rank = RANKS[type(left)] or 3, RANKS[type(right)] or 3
  if rank ~= other_rank then return rank < other_rank end
  if rank < 3 then return left < right end
  local kind, other_kind = core.type_of(left), core.type_of(right)
  if kind ~= other_kind then return kind < other_kind end
  if not is_by_value(left) then return tostring(left) < tostring(right) end
  for _, field in ipairs(fields[getmetatable(left)]) do
    if left[field] ~= right[field] then return is_before(left[field], right[field]) end
  end
  return false
end

function core.sorted_keys(dictionary)
  local keys = {}
  for key in next, dictionary do
    keys[#keys + 1] = key
  end
  table.sort(keys, is_before)
  return keys
end

local function gather(dictionary, pick)
  local all = Array()
  for at, key in ipairs(core.sorted_keys(dictionary)) do
    all[at] = pick(key)
  end
  return all
end

function Dictionary:keys() return gather(self, lent) end
function Dictionary:values()
  return gather(self, function(key) return rawget(self, key) end)
end
function Dictionary:has(key) return get(self, key) ~= nil end
function Dictionary:empty() return next(self) == nil end
function Dictionary:duplicate(is_deep) return Dictionary(is_deep and core.copy(self) or self) end

function Dictionary:get(key, default)
  local value = get(self, key)
  if value == nil then return default end
  return value
end

function Dictionary:size()
  local size = 0
  for _ in next, self do
    size = size + 1
  end
  return size
end

function Dictionary:has_all(keys)
  for _, key in ipairs(keys) do
    if get(self, key) == nil then return false end
  end
  return true
end

function Dictionary:erase(key)
  local had = get(self, key) ~= nil
  if had then set(self, key == nil and core.null or key, nil) end
  return had
end

function Dictionary:clear()
  for key in next, self do
    rawset(self, key, nil)
  end
end

--- Gives a value's table the content of another, which the engine has made of it.
function core.replace_content(value, other)
  Dictionary.clear(value)
  own_keys[value] = nil
  for key, item in next, other do
    rawset(value, key, item)
  end
end
