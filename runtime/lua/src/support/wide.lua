-- On Windows, makes the functions that take a file's name take it in UTF-8. `wide.rs` says how.

local core = ...
local wide = core.wide
if not wide then return end

local open, lines, loadfile = io.open, io.lines, loadfile

local function is_wide(path) return type(path) == "string" and path:find("[\128-\255]") and wide.is_utf8(path) end

function io.open(path, mode)
  if not is_wide(path) then return open(path, mode) end
  -- C ends the program at a mode that it does not know, and not every Lua checks it.
  if not (mode or "r"):find("^[rwa]%+?b?$") then error("`" .. mode .. "` is no mode of a file", 0) end
  local file = assert(open("NUL", mode))
  local is_open, failure = wide.reopen(file, path, mode or "r")
  if is_open then return file end
  file:close()
  return nil, failure
end

local function open_or_fail(path, mode)
  local file, failure = io.open(path, mode)
  return file or error(failure, 0)
end

for name, mode in pairs({ input = "r", output = "w" }) do
  local original = io[name]
  io[name] = function(file) return original(is_wide(file) and open_or_fail(file, mode) or file) end
end

function io.lines(...)
  if not is_wide(...) then return lines(...) end
  return core.closing_lines(open_or_fail((...)), select(2, ...))
end

function _G.loadfile(path, ...)
  if not is_wide(path) then return loadfile(path, ...) end
  local file, failure = io.open(path, "rb")
  if not file then return nil, failure end
  local source = file:read("*a"):gsub("^\239\187\191", "")
  file:close()
  return load(source, "@" .. path, ...)
end

for _, name in ipairs({ "remove", "rename" }) do
  local original = os[name]
  os[name] = function(path, other) return ((is_wide(path) or is_wide(other)) and wide[name] or original)(path, other) end
end
