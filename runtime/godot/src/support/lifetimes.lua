-- The one table of each of the engine's objects, and who keeps whom alive.
--
-- A `Reference` that the engine passes to Lua is *held* until its table is collected. An instance's
-- table is *anchored* as long as the engine can reach its owner. Both at once would last for ever,
-- so a held instance is anchored only while it has another holder. One that Lua knows only as
-- `self` is not held, and dies as promptly as any other.

local core = ...
local native = core.native

--- Each object's table, by its id.
local objects = setmetatable({}, { __mode = "v" })
core.objects = objects
--- The tables of the anchored instances, by id.
local anchors = {}
--- The ids of the instances that are not anchored, and their tables. The collector clears a table
--- from `objects` some time before it runs the finaliser, but leaves it here.
local loose_ids, loose = {}, setmetatable({}, { __mode = "k" })
--- The holds whose tables have been collected. Releasing one runs any code, which a finaliser must
--- not.
local garbage = {}
--- The token of each hold, until the collector finds its table dead. `tokens[tokens]` is a sentinel
--- that each cycle of the collector clears, which tells `sweep` that there has been one.
local tokens = setmetatable({}, { __mode = "kv" })

--- An object's table, if it has one.
function core.find(id)
  if objects[id] or not loose_ids[id] then return objects[id] end
  for instance, loose_id in next, loose do
    if loose_id == id then return instance end
  end
end

--- Records whether an instance is anchored, loose or neither.
local function place(object, id, anchor, is_loose)
  anchors[id], loose_ids[id], loose[object] = anchor, is_loose or nil, is_loose and id or nil
end

--- A token that calls `run` when it is collected. On LuaJIT, only a userdata can have a finaliser.
local function on_collected(run)
  if not newproxy then return setmetatable({}, { __gc = run }) end
  local token = newproxy(true)
  getmetatable(token).__gc = run
  return token
end

--- Keeps a Reference alive until its table is collected.
local function hold(object, state)
  if not native.hold(state.id) then return end
  -- An instance must outlast its collection, for `_notification`.
  local record = { id = state.id, instance = state.class ~= core.no_class and object or nil }
  state.token = on_collected(function()
    garbage[#garbage + 1] = record
    native.ask_for_sweep()
  end)
  state.hold, tokens[record], objects[state.id] = record, state.token, objects[state.id] or object
  -- The collector sees neither the engine's memory, nor that what it has finalised is about to go.
  collectgarbage("step", 4)
end

--- Whether the collector has found an object's table unreachable.
local function is_dead(state) return state.hold and not tokens[state.hold] end

--- Holds a dead instance anew, with the References in its fields. The engine's cache can bring one
--- back.
local function revive(instance)
  local pending, seen = { instance }, { [instance] = true }
  local function visit(value)
    if type(value) == "table" and not seen[value] then
      seen[value], pending[#pending + 1] = true, value
    end
  end
  while pending[1] do
    local holder = table.remove(pending)
    local state = core.type_of(holder) == "Object" and getmetatable(holder)
    if not state or is_dead(state) then
      for key, value in next, holder do
        visit(key)
        visit(value)
      end
      if state then
        visit(state.values)
        hold(holder, state)
      end
    end
  end
end

--- Ends a hold. An instance is anchored again, as its owner may live on or call `_notification`.
local function release(record)
  if record.is_released then return end
  record.is_released = true
  local state = record.instance and getmetatable(record.instance)
  if state and state.hold == record and native.is_running(record.id) then revive(record.instance) end
  if state and state.hold == record then
    objects[record.id], state.hold, state.token = record.instance, nil, nil
    place(record.instance, record.id, record.instance)
  end
  native.release(record.id)
end

local is_sweeping

--- Releases the garbage. Every dead instance goes first, finalised or not, so that none is revived
--- after what it refers to has gone.
function core.sweep()
  if is_sweeping or not garbage[1] then return end
  local dead, rest = {}, garbage
  garbage, is_sweeping = {}, true
  if not tokens[tokens] then
    tokens[tokens] = {}
    for instance in next, loose do
      if is_dead(getmetatable(instance)) then dead[#dead + 1] = getmetatable(instance).hold end
    end
  end
  for _, holds in ipairs({ dead, rest }) do
    for _, record in ipairs(holds) do
      release(record)
    end
  end
  is_sweeping = false
end

local function table_of(id)
  local object = core.find(id)
  if object then return object end
  local base, is_reference = native.describe(id)
  object = core.new_object(base, nil, id)
  objects[id], getmetatable(object).is_reference = object, is_reference
  if base == "PluginScript" then rawset(object, "new", core.construct) end
  return object
end

--- What Lua sees of an object that the engine passes.
function core.adopt(id)
  local object = table_of(id)
  local state = getmetatable(object)
  if state.stands_for then return state.stands_for end
  if is_dead(state) then revive(object) end
  if state.is_reference and not state.hold then hold(object, state) end
  return object
end

--- Anchors a held instance while it has another holder than Lua, and else lets it be collected.
function core.share(id, is_shared)
  local object = core.find(id)
  if object and getmetatable(object).class ~= core.no_class then
    if is_shared and is_dead(getmetatable(object)) then revive(object) end
    place(object, id, is_shared and object or nil, not is_shared)
  end
end

local function set_class(object, class, anchor)
  local state = getmetatable(object)
  for key in next, object do
    rawset(object, key, nil)
  end
  state.class = class
  if next(state.values) then state.values = {} end
  if state.hold then state.hold.instance = anchor end
  place(object, state.id, anchor)
end

function core.attach(id, class)
  local instance = table_of(id)
  set_class(instance, class, instance)
  core.fill(instance)
end

function core.detach(id)
  local instance = core.find(id)
  if not instance then return end
  set_class(instance, core.no_class)
  -- A connection would keep a method that can never go on, and all that this refers to.
  core.cancel_waits(instance)
end
