local Bell = { extends = "Node", rung = signal("times"), heard = Array() }

function Bell:_init() self:connect("rung", self, "hear", { "own" }) end
function Bell:ring(times) self:emit_signal("rung", times) end
function Bell:hear(...) self.heard:append(Array(...)) end

function Bell:count()
  local first = GD.yield()
  return first + GD.yield()
end

function Bell:wait_for(object, signal)
  local answer = GD.yield(object, signal)
  self.heard:append(answer)
  return answer
end

function Bell:relay(object, signal) return GD.yield(self:call("wait_for", object, signal), "completed") .. "!" end

function Bell:send(other, object, signal)
  other:wait_for(object, signal)
  return "went on"
end

function Bell:nap()
  GD.yield(self:get_tree():create_timer(0.01), "timeout")
  GD.yield(self:get_tree(), "idle_frame")
  return "rested"
end

return Bell
