local SPEED = 2 * 3
local Class = { extends = Node, rung = signal("times") }

Class.speed = export { SPEED, type = int, hint = PropertyHint.RANGE, hint_string = "0,10", set = "set_speed" }
Class.place = Vector2(1, 2) * 0.5

---@param speed integer
function Class:set_speed(speed) self:emit_signal("rung", speed) end

return Class
