local SPEED, NAME = 2 * 8, "for" .. "ms"
local function double(self, value) return value * 2 end
local Forms = { extends = Node2D, class_name = NAME, early = 1, gone = 2 }

Forms.gone = nil
Forms.early = "the last assignment wins"
Forms["bracketed"] = true
Forms.time = 0
Forms.count = int(3)
Forms.speed = export(SPEED / 4 + 0.5)
Forms.off = property { false }
Forms.short = property("text")
Forms.positional = property { 7, int }
Forms.aliased = property { default_value = 1.5, setter = "store", getter = "fetch" }
Forms.by_text = property { type = "Vector3" }
Forms.by_number = property { type = VariantType.Real }
Forms.by_library = property { type = string }
Forms.icon = property { type = Texture }
Forms.only_getter = property { get = function() return "anything" end }
Forms.hidden = export({ 1, usage = PropertyUsage.NOEDITOR, rset_mode = RPCMode.PUPPET })
Forms.mood = export { 0, type = int, hint = PropertyHint.ENUM, hint_string = "calm,angry" }
Forms.heading = Vector2.UP
Forms.offset = Vector2(1, -SPEED)
Forms.tint = Color(1, 0.5, 0)
Forms.area = Rect2(0, 0, 4, 3)
Forms.stock = { apples = 2, crates = { 1, 2 } }
Forms.path = Array(1, 2)
Forms.random = Vector2(math.random(1, 9), 0)
Forms.nudged = Vector3(1, 2, 3)
Forms.nudged.x = 5
Forms.double = double

function Forms:store(value) self.aliased = value + 1 end
function Forms:fetch() return self.aliased end
function Forms.dotted(self, a, b) return a + b end
Forms.assigned = function(self, ...) return select("#", ...) end

function Forms:many(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q) return Array(a, n, o, q) end

---@param name string
---@param times? integer
---@return string greeting, integer times how often to say it, or 1
function Forms:greet(name, times) return "hello " .. name, times or 1 end

return Forms
