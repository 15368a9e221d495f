extends Node2D
## A node that notes what it is given.

signal fired
signal said(what: Variant)
signal hit(amount: int, kind: String)

var got := []
var friend: Node
var loose = 1
var _secret := 0
var was_ready := false
var hearts := 0:
	set(count):
		hearts = count
		for child in get_children():
			child.free()
		for at in count:
			var heart := Node2D.new()
			heart.name = "Heart%d" % at
			add_child(heart)


func _ready() -> void:
	was_ready = true


func take(value) -> void:
	got.append(value if was_ready else "too early")


func take_truth(value: bool) -> void:
	got.append(value)


func take_int(value: int) -> void:
	got.append(value)


func take_float(value := 9.0) -> void:
	got.append(value)


func take_text(value: String) -> void:
	got.append(value)


func take_cell(value: Vector3i) -> void:
	got.append(value)


func take_body(value: Node2D) -> void:
	got.append(value)


func take_two(amount: int, where: Vector2) -> void:
	got.append([amount, where])


func echo(value: String) -> void:
	said.emit(value)


func free_sibling(sibling: String) -> void:
	get_parent().get_node(sibling).free()
