local Faulty = { extends = "Node", count = int(0) }

Faulty.touchy = property { 0, set = function() error("do not set") end }

function Faulty:_ready()
  error("not ready")
end

function Faulty:misspell() return self:get_nmae() end
function Faulty:miscall() return self:set_name() end
function Faulty:throw() error({}) end
function Faulty:recurse() return 1 + self:recurse() end
function Faulty:bounce(other) return 1 + (other:bounce(self) or 0) end
function Faulty:give(code) return load("return " .. code)() end
function Faulty:remove(target) target:free() end
function Faulty:strip() self:set_script(nil) return "stripped" end

function Faulty:fail_later()
  GD.yield(self, "renamed")
  error("too late")
end

return Faulty
