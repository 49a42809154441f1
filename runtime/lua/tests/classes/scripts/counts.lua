local Counts = {}

Counts.sum = int(2) + int(3)
Counts.debt = -(int(2) * int(3))
Counts.rest = int(7) % int(3)
Counts.half = int(5) / int(2)
Counts.mixed = int(2) + 3
Counts.scale_by = Vector2(2)
Counts.tint = Color.orange

return Counts
