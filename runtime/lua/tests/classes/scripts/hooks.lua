local Hooks = { extends = "Ship", extras = {} }

function Hooks:_get(key) return self.extras[key] end

function Hooks:_set(key, value)
  if not key:find("^extra_") then return false end
  self.extras[key] = value
  return true
end

function Hooks:sail()
  if Input:is_action_pressed("go") then self.position = self.position + Vector2(self:knots(), 0) end
end

return Hooks
