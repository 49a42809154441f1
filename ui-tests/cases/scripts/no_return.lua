local C = {}
function C:f() end
