local tools = require "lib/tools"
return {
  triple = function(value) return tools.FACTOR * value end,
  fail = function() error("in a module") end,
}
