-- `Color`.

local core = ...
local number, floor = core.number, math.floor
local CHANNELS = { "r", "g", "b", "a" }

--- A name, or a code of three, four, six or eight digits. Opacity comes first, as in Godot 3.
local function of_text(text)
  local named = core.value_constants.Color[text:lower():gsub("[ _%-]", "")]
  if named then return core.unpack(named) end
  local digits = text:match("^#?(%x+)$") or ""
  if #digits < 5 then digits = digits:gsub(".", "%0%0") end
  if #digits == 6 then digits = "ff" .. digits end
  if #digits ~= 8 then error("`" .. text .. "` is no colour code or name", 0) end
  local function channel(at) return tonumber(digits:sub(at, at + 1), 16) / 255 end
  return channel(3), channel(5), channel(7), channel(1)
end

--- An integer is `0xRRGGBBAA`. A fraction or 1, which as that would be all but invisible, is a grey.
local function of_number(value)
  if value % 1 ~= 0 or value == 1 then return value, value, value, 1.0 end
  local function channel(byte) return floor(value / 256 ^ byte) % 256 / 255 end
  return channel(3), channel(2), channel(1), channel(0)
end

local Color, meta = core.numeric_record("Color", CHANNELS, function(r, g, b, a)
  if type(r) == "string" then
    local red, green, blue, alpha = of_text(r)
    return red, green, blue, number(g, alpha)
  end
  if type(r) == "table" or type(g) == "table" or type(b) == "table" then
    r, g, b, a = core.components(r, g, b, a)
  end
  if r ~= nil and g == nil and b == nil then return of_number(number(r)) end
  return number(r), number(g), number(b), number(a, 1.0)
end)

function meta.__amend(copy, alpha)
  if type(alpha) == "number" then copy.a = number(alpha) end
end

function meta.__unm(self) return 1 - self end

local function with_each(self, change) return Color(change(self.r), change(self.g), change(self.b), self.a) end

function Color:inverted()
  return with_each(self, function(part) return 1 - part end)
end
function Color:contrasted()
  return with_each(self, function(part) return math.fmod(part + 0.5, 1) end)
end
function Color:darkened(amount)
  return with_each(self, function(part) return part * (1 - amount) end)
end
function Color:lightened(amount)
  return with_each(self, function(part) return part + (1 - part) * amount end)
end

function Color:blend(over)
  local under = self.a * (1 - over.a)
  local alpha = under + over.a
  if alpha == 0 then return Color(0, 0, 0, 0) end
  local mixed = (self * under + over * over.a) / alpha
  mixed.a = alpha
  return mixed
end

local function of_hsv(hue, saturation, value, alpha)
  local function channel(offset)
    local sector = (offset + hue * 6) % 6
    return value * (1 - saturation * math.max(0, math.min(sector, 4 - sector, 1)))
  end
  return Color(channel(5), channel(3), channel(1), alpha)
end

--- It needs no colour to be called on.
function Color.from_hsv(first, ...)
  if type(first) == "table" then return of_hsv(...) end
  return of_hsv(first, ...)
end

local function rounded(part, most) return floor(core.single(part * most) + 0.5) end

for _, order in ipairs({ "rgba", "argb", "abgr" }) do
  for bits, steps in pairs({ [32] = 256, [64] = 65536 }) do
    Color["to_" .. order .. bits] = function(self)
      local packed = 0
      for channel in order:gmatch(".") do
        packed = packed * steps + rounded(self[channel], steps - 1) % steps
      end
      -- The engine's integers are signed. Lua's wrap likewise, but a Lua without them has a float here.
      return packed >= 2 ^ 63 and packed - 2 ^ 64 or packed
    end
  end
end

function Color:to_html(with_alpha)
  return ((with_alpha == false and "rgb" or "argb"):gsub(".", function(channel)
    return ("%02x"):format(math.clamp(rounded(self[channel], 255), 0, 255))
  end))
end

local function hsv(self)
  local value = math.max(self.r, self.g, self.b)
  local spread = value - math.min(self.r, self.g, self.b)
  if spread == 0 then return { 0.0, 0.0, value } end
  local sixths = value == self.r and (self.g - self.b) / spread
    or value == self.g and 2 + (self.b - self.r) / spread
    or 4 + (self.r - self.g) / spread
  return { sixths / 6 % 1, value == 0 and 0.0 or spread / value, value }
end

-- `Color.gray` is a constant, and `color:gray()` a method.
local function gray(self) return (self.r + self.g + self.b) / 3 end
local members = { gray = { get = function() return gray end } }
for position, name in ipairs({ "h", "s", "v" }) do
  members[name] = {
    get = function(self) return hsv(self)[position] end,
    set = function(self, part)
      local parts = hsv(self)
      parts[position] = part
      self.r, self.g, self.b = of_hsv(core.unpack(parts)):unpack()
    end,
  }
end
for _, channel in ipairs(CHANNELS) do
  members[channel .. "8"] = {
    get = function(self) return rounded(self[channel], 255) end,
    set = function(self, byte) self[channel] = byte / 255 end,
  }
end
core.add_members("Color", members)
