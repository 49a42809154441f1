extends Node2D


func get_rotation():
	return 7.5
