local Ship = { extends = Node2D, class_name = "Ship" }

Ship.speed = export { 2.5, hint = PropertyHint.RANGE, hint_string = "0,10" }
Ship.chart = property { "", hint = GD.PROPERTY_HINT_FILE, hint_string = "*.png", usage = PropertyUsage.NOEDITOR }
Ship.scale_link = property { Vector2(), hint = PropertyHint.LINK }
Ship.flag = property { type = Texture }
Ship.cargo = Array("rope")
Ship.log = Array()
Ship.sails = property { int(1), set = "set_sails" }
Ship.area = property { get = function(self) return self.sails * 10 end }

function Ship:_init(name) self.log:append(name or "made") end
function Ship:_enter_tree() self.log:append("entered") end
function Ship:_ready() self.log:append("ready as " .. self.name) end
function Ship:_process(delta) self.has_processed = delta >= 0 end

function Ship:_notification(what)
  if what == Node.NOTIFICATION_PAUSED then self.log:append("paused") end
end

function Ship:set_sails(...)
  self.log:append(Array(...))
  self.sails = math.min(..., 3)
end

function Ship:sail(heading, hours)
  self:translate(heading * self.speed)
  self.position = self.position * hours
  return self.position
end

return Ship
