-- The one table of each of the engine's objects, and who keeps whom alive.
--
-- A `Reference` that the engine passes to Lua is *held* until its table is collected. An instance's table is
-- *anchored* as long as the engine can reach its owner. Both at once would last for ever, so a held instance
-- is anchored only while it has another holder. One that Lua knows only as `self` is not held, and dies as
-- promptly as any other.

local core = ...
local native = core.native

local objects = setmetatable({}, { __mode = "v" })
core.objects = objects
local anchors = {}
--- The ids of the instances that are not anchored, and their tables. The collector clears a table from `objects`
--- some time before it runs the finaliser, but leaves it here.
local loose_ids, loose = {}, setmetatable({}, { __mode = "k" })
--- The holds whose tables have been collected. Releasing one runs any code, which a finaliser must not.
local garbage = {}
--- The token of each hold, until the collector finds its table dead. Under itself, it has one for each cycle.
local tokens = setmetatable({}, { __mode = "kv" })

function core.find(id)
  if objects[id] or not loose_ids[id] then return objects[id] end
  for instance, own in next, loose do
    if own == id then return instance end
  end
end

local function place(object, id, anchor, is_loose)
  anchors[id], loose_ids[id], loose[object] = anchor, is_loose or nil, is_loose and id or nil
end

local function on_collected(run)
  if not newproxy then return setmetatable({}, { __gc = run }) end
  local token = newproxy(true)
  getmetatable(token).__gc = run
  return token
end

local function hold(object, state)
  if not native.hold(state.id) then return end
  -- An instance must outlast its collection, for `_notification`.
  local own = { id = state.id, instance = state.class ~= core.no_class and object or nil }
  state.token = on_collected(function()
    garbage[#garbage + 1] = own
    native.ask_for_sweep()
  end)
  state.hold, tokens[own], objects[state.id] = own, state.token, objects[state.id] or object
  -- The collector sees neither the engine's memory, nor that what it has finalised is about to go.
  collectgarbage("step", 2)
end

local function is_dead(state) return state.hold and not tokens[state.hold] end

--- Holds a dead instance anew, with the References in its fields. The engine's cache can bring one back.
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

local function release(own)
  if own.is_released then return end
  own.is_released = true
  local state = own.instance and getmetatable(own.instance)
  if state and state.hold == own and native.is_running(own.id) then revive(own.instance) end
  if state and state.hold == own then
    objects[own.id], state.hold, state.token = own.instance, nil, nil
    place(own.instance, own.id, own.instance)
  end
  native.release(own.id)
end

local is_sweeping

--- Every dead instance goes first, finalised or not, so that none is revived after what it refers to has gone.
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
    for _, own in ipairs(holds) do
      release(own)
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
