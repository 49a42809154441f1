local Hooks = { extends = "Node", extras = {}, reads = int(0) }

function Hooks:_get(key)
  self.reads = self.reads + 1
  return self.absent or self.extras[key]
end

function Hooks:_set(key, value)
  if not key:find("^extra_") then return false end
  self.extras[key] = value
  return true
end

return Hooks
