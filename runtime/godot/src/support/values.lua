-- The methods of the value types that only the engine has.

local core = ...
local native = core.native

--- A method that changes its value changes the table. One of a string gives the new string.
local function forward(name, method)
  return function(self, ...)
    if core.type_of(self) ~= name then
      error(("expected a %s, found %s; a method is called with `:`"):format(name, core.type_name(self)), 0)
    end
    local result, changed = native.call_value(self, method, ...)
    if name == "String" and result == nil then return changed or self end
    if changed ~= nil then core.replace_content(self, changed) end
    return result
  end
end

function core.engine_method(name, method)
  return native.value_has_method(_G[name](), method) and forward(name, method) or nil
end
