-- Every way to declare something that the first Lua plugin for Godot documents.
local Lamp = {}

Lamp.is_tool = true
Lamp.extends = "Node"
Lamp.class_name = "Lamp"

Lamp.switched = signal()
Lamp.dimmed = signal("from", "to")

Lamp.label = "porch"
Lamp.level = property {
  default = 5,
  type = int,
  set = function(self, level)
    self:emit_signal("dimmed", self.level, level)
    self.level = level
  end,
  get = function(self) return self.is_broken and 0 or self.level end,
  usage = GD.PROPERTY_USAGE_DEFAULT,
  hint = GD.PROPERTY_HINT_RANGE,
  hint_string = "0,10",
  rset_mode = GD.RPC_MODE_MASTER,
}

function Lamp:_init()
  print("lit on", OS:get_name())
end

function Lamp:smash()
  self.is_broken = true
  self:emit_signal("switched")
end

return Lamp
