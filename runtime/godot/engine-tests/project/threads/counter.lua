local Counter = { total = int(0) }

function Counter:add()
  -- Another thread would get in between, if it could.
  local total = self.total
  self:get_instance_id()
  Reference:new()
  self.total = total + 1
end

function Counter:work(count)
  for _ = 1, count do
    self:add()
  end
  return "worked"
end

function Counter:wait_for(thread, gate)
  gate:post()
  return thread:wait_to_finish()
end

return Counter
