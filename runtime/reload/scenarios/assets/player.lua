local Player = { health = int(10) }

---@return integer
function Player:hurt()
  self.health = self.health - 1
  return self.health
end

return Player
