local greeting, tools = require "files.lib.greeting", require "files/lib/tools"

local Reader = { greeting = greeting.text }

-- It suspends itself through a module, without naming the function that does.
function Reader:rest() return tools.pause() end

return Reader
