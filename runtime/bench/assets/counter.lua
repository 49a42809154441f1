local Counter = { total = 0 }

---@param amount number
---@return number
function Counter:add(amount)
  self.total = self.total + amount
  return self.total
end

return Counter
