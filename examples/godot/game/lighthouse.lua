local Lighthouse = { extends = Node2D }

Lighthouse.reach = export { 40, hint = PropertyHint.RANGE, hint_string = "10,100" }
Lighthouse.sighted = signal("ship", "distance")

function Lighthouse:_ready() Logbook:write(("The lamp is lit, and reaches %g miles"):format(self.reach)) end

---Looks out once a frame, until the ship is within reach.
function Lighthouse:watch(ship)
  while self.position:distance_to(ship.position) > self.reach do
    GD.yield(self:get_tree(), "idle_frame")
  end
  self:emit_signal("sighted", ship, self.position:distance_to(ship.position))
end

return Lighthouse
