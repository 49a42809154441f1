local C = {}
function C:f()
  if true then
end
return C
