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

return Door
