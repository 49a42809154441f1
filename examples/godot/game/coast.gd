extends Node2D


func _ready():
	$Lighthouse.connect("sighted", self, "_on_sighted")
	yield($Lighthouse.watch($Tern), "completed")
	yield($Lighthouse.watch($Gull), "completed")
	print("the end, after %d entries" % Logbook.entries)
	get_tree().quit()


func _on_sighted(ship, distance):
	Logbook.write("The %s is sighted %d miles out, at speed %d" % [ship.name, round(distance), ship.speed])
