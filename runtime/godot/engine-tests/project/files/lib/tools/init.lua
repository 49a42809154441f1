local tools = {}

function tools.pause() return GD.yield() end

return tools
