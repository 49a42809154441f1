-- Lua's own files for what the engine reads from `res://`, which may be in a pack.

local core = ...
local native = core.native

local function is_resource(path) return type(path) == "string" and path:find("^res://") end

--- Opens a temporary copy of a resource, as the functions of `io` need a real file.
local function open(path)
  local content, failure = native.read(path)
  if not content then return nil, failure end
  local file, reason = io.tmpfile()
  if not file then return nil, ("cannot make a temporary copy of `%s`: %s"):format(path, reason) end
  file:write(content)
  file:seek("set")
  return file
end

local function open_or_fail(path)
  local file, failure = open(path)
  return file or error(failure, 0)
end

local plain_open, plain_input, plain_lines = io.open, io.input, io.lines

function io.open(path, mode)
  if is_resource(path) and (mode == nil or mode == "r" or mode == "rb") then return open(path) end
  return plain_open(path, mode)
end

function io.input(file) return plain_input(is_resource(file) and open_or_fail(file) or file) end

function io.lines(path, ...)
  if not is_resource(path) then return plain_lines(path, ...) end
  return core.closing_lines(open_or_fail(path), ...)
end
