local Gauge = { extends = Node, is_tool = true }

Gauge.level = export { 3, type = int, hint = PropertyHint.RANGE, hint_string = "0,9" }

function Gauge:double() return self.level * 2 end

return Gauge
