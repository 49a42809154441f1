local C = {}
function C:f() return ... end
return C
