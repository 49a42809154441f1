-- Walks its route, and says when it reaches a post.
local Guard = { extends = "Node2D" }

Guard.name = "a guard"
Guard.speed = export { 1, hint = PropertyHint.RANGE, hint_string = "0,10" }
Guard.route = property { type = PoolVector2Array }
Guard.arrived = signal("name", "post")

function Guard:_init()
  self.goal = 1
end

---@param delta number
function Guard:_process(delta)
  local post = self.route[self.goal]
  if not post then return end
  self.position = self.position:move_toward(post, self.speed * delta)
  if self.position == post then
    self:emit_signal("arrived", self.name, post)
    self.goal = self.goal % #self.route + 1
  end
end

return Guard
