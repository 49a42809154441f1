-- A property of each type, named after its number, and without a default.
local Typed = {}

for _, number in pairs(VariantType) do
  if number > 0 then Typed[("of_%d"):format(number)] = property { type = number } end
end

function Typed:echo(value) return value end
function Typed:is_nil(name) return self[name] == nil end

return Typed
