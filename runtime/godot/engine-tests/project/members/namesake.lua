-- Its methods have the names of some that every object has.
local Namesake = { extends = Node2D }

for _, name in ipairs({ "get", "set", "connect", "get_class", "has_signal" }) do
  Namesake[name] = function() return "own " .. name end
end

function Namesake:wait()
  GD.yield(self, "renamed")
  return self.position
end

return Namesake
