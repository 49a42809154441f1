local Worker = { total = 0 }

function Worker:add(amount)
  self.total = self.total + amount
  return self.total
end

function Worker:crunch(count)
  local sum = 0.0
  for number = 0, count - 1 do
    sum = sum + number * 0.5 - number % 7
  end
  return sum
end

function Worker:shift(point) return point + point end

function Worker:move(node, count)
  for _ = 1, count do
    node:set_rotation(node:get_rotation() + 0.5)
  end
  return node:get_rotation()
end

return Worker
