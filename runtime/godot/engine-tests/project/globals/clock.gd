extends Node

var hour = 7
