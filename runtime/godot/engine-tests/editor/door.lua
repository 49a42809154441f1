local Door = { extends = Node, width = export(1.5) }

function Door:_init() error("only a tool script runs in the editor") end

function Door:open() end

return Door
