local C = { died = signal("cause"), numbered = signal(1) }
function C:hurt()
  self:emit_signal("deid", "wounds")
  self:emit_signal("died")
end
return C
