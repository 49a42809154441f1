-- `res://` and `user://` in each function that takes a file's name.

local core = ...
local host = core.host

local function is_virtual(path) return type(path) == "string" and (path:find("^res://") or path:find("^user://")) end

--- Makes a function take such names in its first `count` arguments.
local function redirect(library, name, count, raises)
  local original = library[name]
  library[name] = function(...)
    local arguments = { ... }
    for position = 1, count do
      if is_virtual(arguments[position]) then
        local real, failure = host.locate(arguments[position])
        if not real and raises then error(failure, 0) end
        if not real then return nil, failure end
        arguments[position] = real
      end
    end
    return original(core.unpack(arguments, 1, select("#", ...)))
  end
end
redirect(io, "open", 1)
redirect(io, "lines", 1, true)
redirect(io, "input", 1, true)
redirect(io, "output", 1, true)
redirect(os, "remove", 1)
redirect(os, "rename", 2)

--- What `io.lines` gives, for a file that is open already.
function core.closing_lines(file, ...)
  local function close_at_end(first, ...)
    if first == nil then file:close() end
    return first, ...
  end
  local read = file:lines(...)
  return function() return close_at_end(read()) end
end

local plain_loadfile = loadfile
function loadfile(path, mode, ...)
  if not is_virtual(path) then return plain_loadfile(path, mode, ...) end
  local source, name = host.source(path)
  if not source then return nil, name end
  return load(source, "@" .. name, "t", ...)
end

function dofile(path)
  local chunk, failure = loadfile(path)
  return core.with_marks(nil, chunk or error(failure, 0))
end

--- The file of each module that has been required, by the name that it was required by.
local module_files = {}

--- Makes the next `require` of a file run it again.
function core.forget_module(path)
  for name, file in pairs(module_files) do
    if file == path then package.loaded[name] = nil end
  end
end

--- The searcher for `require`.
local function search(name)
  local stem = is_virtual(name) and name or "res://" .. name:gsub("%.", "/")
  local tried = ""
  for _, path in
    ipairs(is_virtual(name) and name:find("%.lua$") and { name } or { stem .. ".lua", stem .. "/init.lua" })
  do
    local source, found = host.source(path)
    if source then
      local chunk, failure = load(source, "@" .. found, "t")
      if not chunk then error(failure, 0) end
      module_files[name] = found
      return function(...) return core.with_marks(nil, chunk, ...) end, found
    end
    tried = tried .. "\n\t" .. found
  end
  return tried
end

-- Only `package.preload` stays: neither `package.path` nor C modules are searched.
local searchers = package.searchers or package.loaders
searchers[2], searchers[3], searchers[4], package.loadlib = search, nil, nil, nil

local function restore(outer, ...)
  core.marks = outer
  return core.rethrow(...)
end

--- Runs a function. If `marks` is a table, `int(..)` gives a `core.marked_int` meanwhile, and notes
--- that in `marks.are_used`.
function core.with_marks(marks, run, ...)
  local outer = core.marks
  core.marks = marks
  return restore(outer, xpcall(run, core.add_traceback, ...))
end
