-- `Array` and the pool arrays.
--
-- A method that moves items or gives them out is written here. The engine would work on a copy, and
-- so tell an item from the table that the script has put in.

local core = ...
local null = core.null

--- A table cannot hold nil.
local function held(item)
  if item == nil then return null end
  return item
end

local function position(self, index)
  if index < 0 then index = index + #self end
  if index < 0 or index >= #self then
    error(("index %s is outside an array of %d"):format(core.text(index), #self), 0)
  end
  return index + 1
end

--- The methods of every kind of array.
local List = {}

function List:size() return #self end
function List:empty() return #self == 0 end
function List:get(index) return self[position(self, index)] end
function List:set(index, item) self[position(self, index)] = held(item) end
function List:front() return self[1] end
function List:back() return self[#self] end
function List:append(item) self[#self + 1] = held(item) end
function List:push_front(item) table.insert(self, 1, held(item)) end
function List:remove(index) table.remove(self, position(self, index)) end
function List:pop_back() return table.remove(self) end
function List:pop_front() return table.remove(self, 1) end
function List:sort() table.sort(self) end
function List:clear() self:resize(0) end
List.push_back = List.append

--- A pool gives `OK`.
function List:insert(index, item)
  table.insert(self, index == #self and index + 1 or position(self, index), held(item))
  if core.type_of(self) ~= "Array" then return 0 end
end

function List:append_array(items)
  for at = 1, #items do
    self[#self + 1] = items[at]
  end
end

function List:invert()
  for at = 1, math.floor(#self / 2) do
    self[at], self[#self + 1 - at] = self[#self + 1 - at], self[at]
  end
end

function List:resize(size)
  if size < 0 then error("an array cannot have a negative size", 0) end
  local zero = getmetatable(self).__zero
  for at = #self, size + 1, -1 do
    self[at] = nil
  end
  for at = #self + 1, size do
    self[at] = core.copy(zero)
  end
end

function List:duplicate(is_deep) return is_deep and core.copy(self) or _G[core.type_of(self)](self) end

local function search(self, item, first, last, step)
  item = held(item)
  for at = first, last, step do
    if self[at] == item then return at - 1 end
  end
  return -1
end

function List:find(item, from) return (from or 0) < 0 and -1 or search(self, item, (from or 0) + 1, #self, 1) end
function List:has(item) return self:find(item) >= 0 end
function List:find_last(item) return search(self, item, #self, 1, -1) end

--- A start outside the array is its end.
function List:rfind(item, from)
  from = from or -1
  if from < 0 then from = from + #self end
  return search(self, item, from >= 0 and from < #self and from + 1 or #self, 1, -1)
end

function List:count(item)
  local count = 0
  for _, candidate in ipairs(self) do
    if candidate == held(item) then count = count + 1 end
  end
  return count
end

function List:erase(item)
  if self:has(item) then self:remove(self:find(item)) end
end

--- Both ends are included.
function List:slice(first, last, step, is_deep)
  step = step or 1
  if step == 0 then error("the step of a slice cannot be 0", 0) end
  local function clamped(index) return math.clamp(index < 0 and index + #self or index, 0, #self - 1) + 1 end
  local slice = _G[core.type_of(self)]()
  for at = clamped(first), math.min(clamped(last), #self), step do
    slice[#slice + 1] = self[at]
  end
  return is_deep and core.copy(slice) or slice
end

--- The order that a function gives, or else a method of an object.
local function order(judge, method)
  if method == nil then return judge end
  return function(left, right) return judge:call(method, left, right) end
end

function List:sort_custom(judge, method) table.sort(self, order(judge, method)) end

function List:bsearch_custom(item, judge, method, is_before)
  local is_less, low, high = order(judge, method), 0, #self
  while low < high do
    local middle = math.floor((low + high) / 2)
    local other = self[middle + 1]
    if is_before ~= false and is_less(other, item) or is_before == false and not is_less(item, other) then
      low = middle + 1
    else
      high = middle
    end
  end
  return low
end

function List:shuffle()
  for at = #self, 2, -1 do
    local other = math.random(at)
    self[at], self[other] = self[other], self[at]
  end
end

local function are_equal(left, right)
  if getmetatable(left) ~= getmetatable(right) or #left ~= #right then return false end
  for at = 1, #left do
    if left[at] ~= right[at] then return false end
  end
  return true
end

local function joined(left, right)
  local both = _G[getmetatable(left) and core.type_of(left) or core.type_of(right)](left)
  both:append_array(right)
  return both
end

--- Whether a constructor's only argument holds the items, and is not itself one.
local function is_list(value)
  if type(value) ~= "table" then return false end
  if getmetatable(value) then return getmetatable(value).__zero ~= nil end
  return #value > 0 or next(value) == nil
end

--- `zero` is what `resize` adds.
local function list(name, zero)
  local methods, meta
  methods, meta = core.new_type(name, function(...)
    local only = select("#", ...) == 1 and ...
    local given = is_list(only) and only
    local items = given and {} or { ... }
    for at = 1, given and #given or select("#", ...) do
      items[at] = held((given or items)[at])
    end
    return setmetatable(items, meta)
  end)
  meta.__zero, meta.__eq, meta.__add = zero, are_equal, joined
  for key, method in pairs(List) do
    methods[key] = method
  end
end

list("Array", null)
for item, zero in pairs({ Byte = 0, Int = 0, Real = 0.0, String = "", Vector2 = Vector2(), Vector3 = Vector3(), Color = Color() }) do
  list("Pool" .. item .. "Array", zero)
end
