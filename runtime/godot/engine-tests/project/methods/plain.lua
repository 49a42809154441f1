-- Repeats the calls that `test.gd` has printed, on a host without the engine.

local function near(found, expected)
  if type(found) == "number" and type(expected) == "number" then
    local is_exact = math.type(expected) == "integer"
    return found == expected or not is_exact and math.abs(found - expected) < 1e-3 * math.max(math.abs(expected), 1)
  end
  if type(found) ~= "table" or getmetatable(found) ~= getmetatable(expected) then return found == expected end
  for _, either in ipairs({ found, expected }) do
    for key in next, either do
      if not near(found[key], expected[key]) then return false end
    end
  end
  return true
end

--- Gives the label if the method says that only Godot has it.
function check(label, code, values, expected)
  local given = tostring(values)
  local is_fine, found = pcall(assert(load(code)), values)
  if not is_fine and found:find("`" .. label .. "` exists only in Godot", 1, true) then return label end
  assert(is_fine and near(found, expected), ("%s of %s is %s, not %s"):format(label, given, found, expected))
end
