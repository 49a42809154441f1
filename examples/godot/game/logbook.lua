-- An autoload, and so a global in both languages.
local Logbook = { extends = Node, entries = int(0) }

---@param text string
function Logbook:write(text)
  self.entries = self.entries + 1
  print(("%d. %s"):format(self.entries, text))
end

return Logbook
