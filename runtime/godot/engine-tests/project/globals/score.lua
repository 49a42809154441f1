local Score = { extends = Node, points = int(0) }

function Score:_ready() self.points = Clock.hour end

function Score:complain()
  GD.push_error("an error")
  GD.push_warning("a warning")
  warn("another ", "warning")
end

return Score
