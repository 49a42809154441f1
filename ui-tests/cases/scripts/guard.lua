local Guard = { arrived = signal("post") };; -- an empty statement is no mistake
Guard.speed = export { 1, hint = PropertyHint.RANGE, hint_string = "0,10" }

---@param amuont integer
---@param is_fatal boolean
function Guard:hurt(amount, is_fatal) end

return Guard
