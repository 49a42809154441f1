local Door = { state = "shut", knocked = signal("who") }

function Door:open()
  self.state = "opening"
  self.state = GD.yield()
  return "done"
end

function Door:answer()
  self.state = "hello " .. self:wait()
end

function Door:wait() return GD.yield(self, "knocked") end

function Door:jam()
  GD.yield()
  error("jammed")
end

function Door:welcome() self.state = GD.yield(self:call("wait"), "completed") end
function Door:miss() GD.yield(nil, "completed") end

Door.angle = property { 0, set = function(self, angle)
  if angle == 45 then GD.yield(self, "knocked") end
  self.angle = math.max(angle, 0)
  if angle == 90 then self:emit_signal("knocked", "wall") end
end }

function Door:turn(angle) self.angle = angle end

return Door
