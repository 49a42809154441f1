local Player = { extends = "Node" }

Player.health = export { 10, type = int, hint = PropertyHint.RANGE, hint_string = "0,100" }
Player.died = signal("cause")

---@param amount integer
---@return integer
function Player:hurt(amount)
  self.health = self.health - amount
  if self.health <= 0 then self:emit_signal("died", "wounds") end
  return self.health
end

return Player
