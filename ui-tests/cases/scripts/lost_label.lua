local C = {}
function C:f() goto done end
return C
