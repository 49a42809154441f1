local Item = { extends = Resource, icon = property { type = Resource } }

Item.price = property {
  0,
  set = function(self, price)
    self.price = price
    self:emit_signal("sold", self)
  end,
}
Item.sold = signal("item")

function Item:_init() self.spares = { Resource:new() } end

return Item
