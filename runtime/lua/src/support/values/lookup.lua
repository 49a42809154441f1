-- What a value type has besides the methods that are written here: constants, and the engine's methods.

local core = ...

--- The methods that only Godot has. Godot itself is asked for any name, as its later versions have
--- more. Only a dictionary keeps to this list, since it is asked for absent keys all the time.
core.engine_methods = {
  String = [[
    bigrams c_escape c_unescape count countn dedent erase find find_last findn format hash hex_to_int http_escape
    http_unescape humanize_size insert is_subsequence_of is_subsequence_ofi is_valid_float is_valid_hex_number
    is_valid_html_color is_valid_identifier is_valid_integer is_valid_ip_address json_escape left lstrip match
    matchn md5_buffer md5_text ord_at pad_decimals pad_zeros percent_decode percent_encode repeat replace replacen
    rfind rfindn right rsplit rstrip sha1_buffer sha1_text sha256_buffer sha256_text similarity split split_floats
    strip_edges strip_escapes substr to_ascii to_float to_int to_utf8 trim_prefix trim_suffix xml_escape
    xml_unescape
  ]],
  AABB = [[
    encloses get_area get_endpoint get_longest_axis get_longest_axis_index get_longest_axis_size get_shortest_axis
    get_shortest_axis_index get_shortest_axis_size get_support has_no_area has_no_surface intersection
    intersects_plane intersects_segment
  ]],
  Plane = [[
    center get_any_point has_point intersect_3 intersects_ray intersects_segment is_point_over normalized project
  ]],
  NodePath = [[
    get_as_property_path get_concatenated_subnames get_name get_name_count get_subname get_subname_count is_absolute
    is_empty
  ]],
  RID = "get_id",
  Dictionary = "hash find_key get_or_add merge",
  Array = "bsearch hash max min",
  PoolByteArray = "compress decompress get_string_from_ascii get_string_from_utf8 hex_encode subarray",
  PoolStringArray = "join",
}
for name, list in pairs(core.engine_methods) do
  core.engine_methods[name] = {}
  for method in list:gmatch("%S+") do
    core.engine_methods[name][method] = true
  end
end

--- A method that is not written here, if there is one. A host that has an engine replaces this.
function core.engine_method(name, method)
  if not (core.engine_methods[name] or {})[method] then return nil end
  return function() error(("`%s.%s` exists only in Godot, and this host has no engine"):format(name, method), 0) end
end

--- Makes a constant from the numbers of its fields, in their order.
local function of_numbers(name, numbers)
  if #numbers <= 4 then return _G[name](core.unpack(numbers)) end
  local size, axes = name == "Transform2D" and 2 or 3, {}
  for at = 1, #numbers, size do
    axes[#axes + 1] = _G["Vector" .. size](core.unpack(numbers, at, at + size - 1))
  end
  return _G[name](core.unpack(axes))
end

for name in pairs(core.metatables) do
  local constants = core.value_constants[name] or {}
  getmetatable(_G[name]).__index = function(methods, key)
    if type(key) ~= "string" then return nil end
    -- A constant is made anew each time, as whoever gets it may change it.
    if constants[key] then return of_numbers(name, constants[key]) end
    methods[key] = core.engine_method(name, key)
    return rawget(methods, key)
  end
end

Vector2.AXIS_X, Vector2.AXIS_Y = 0, 1
Vector3.AXIS_X, Vector3.AXIS_Y, Vector3.AXIS_Z = 0, 1, 2
