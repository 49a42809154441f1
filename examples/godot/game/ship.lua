local Ship = { extends = Node2D, speed = export(10) }

function Ship:_process() self.position = self.position:move_toward(Vector2.ZERO, self.speed) end

return Ship
