local maths = require "lib.math"
local Faulty = { extends = "Node" }

function Faulty:_init()
  if REFUSES then error("not today") end
end

function Faulty:_ready()
  error("not ready")
end

function Faulty:deep() maths.fail() end
function Faulty:in_support() self.place = Vector2(1, 2) + "far" end
function Faulty:in_host() self:explode() end
function Faulty:with_table() error({ code = 1 }) end
function Faulty:forever() return 1 + self:forever() end

Faulty.touchy = property { 0, set = function(self, value)
  assert(value >= 0, "too low")
  self.touchy = value
end }

---@return integer
function Faulty:lie() return "text" end

---@return integer
function Faulty:triple(value) return maths.triple(value) end

function Faulty:_notification(what)
  if what == Object.NOTIFICATION_PREDELETE then print("gone") end
end

function Faulty:in_tail_call()
  return Vector2():distance_to(nil)
end

return Faulty
