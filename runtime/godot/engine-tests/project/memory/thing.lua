local Thing = { place = Vector2(1, 2), items = Array(1, 2, 3) }

function Thing:touch() self.note = ("x"):rep(100) .. self:get_instance_id() end

return Thing
