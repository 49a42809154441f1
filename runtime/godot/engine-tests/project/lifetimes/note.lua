local Note = { text = "" }

function Note:_notification(what)
  if what == Object.NOTIFICATION_PREDELETE then last_words = self.text .. " from a " .. self:get_class() end
end

function Note:keep() kept = self end

return Note
