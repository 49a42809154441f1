extends Reference

var total = 0.0


func add(amount):
	total = total + amount
	return total


func crunch(count):
	var sum = 0.0
	for number in range(count):
		sum = sum + number * 0.5 - number % 7
	return sum


func shift(point):
	return point + point


func move(node, count):
	for _at in count:
		node.set_rotation(node.get_rotation() + 0.5)
	return node.get_rotation()
