local C = { maxSpeed = 1, max_speed = 2 }
function C:new() end
return C
