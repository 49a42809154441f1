name: Bob
shape:
	ball: 2
