local Probe = {}

function Probe:run(code, ...) return assert(load(code, "=code"))(...) end

function Probe:failure(code, ...)
  local is_fine, failure = pcall(assert(load(code, "=code")), ...)
  return is_fine and "no error" or tostring(failure)
end

return Probe
