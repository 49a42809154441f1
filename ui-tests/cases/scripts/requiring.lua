local helpers = require "helper"
local up = dofile "res://../outside.lua"
return {}
