local C = {}
function C:f() break end
return C
