@tool
extends RefCounted
## Gives each placed scene a key that lasts when it is renamed or gets another parent.
##
## A key is made from a path in the level. When the editor saves a scene, the nodes on that path
## store their part of it as an id, which they then keep. A copy of a node gets an id of its own.

## The node's id, and its path from its owner when that was last saved.
const _META := &"netcode_placed"


## Returns the key of a placed scene's root.
static func of(root: Node, level: Node) -> int:
	var parts := PackedStringArray()
	var node := root
	while level.is_ancestor_of(node):
		if node.owner:
			parts.insert(0, node.get_meta(_META, {}).get("id", _path_of(node)))
			node = node.owner
		else:  # a script has added it
			parts.insert(0, node.name)
			node = node.get_parent()
	return "/".join(parts).sha256_buffer().decode_s64(0)


## Call it for each placed scene's root, before the editor saves.
static func store(root: Node) -> void:
	var node := _saved_node(root)
	if node and not _is_as_saved(node):
		_store_all(node.owner)


static func _store_all(scene: Node) -> void:
	var nodes: Dictionary[Node, bool] = {}
	for synchronizer in scene.find_children("*", "NetcodeSynchronizer", true, false):
		var node := _saved_node(synchronizer.get_node_or_null(synchronizer.root_path))
		if synchronizer.placed_type and node:
			nodes[node] = true
	# An original claims its id before its copies, and a renamed node before one with its old name.
	var has_id := func(node: Node) -> bool: return node.has_meta(_META)
	var taken: Dictionary[String, bool] = {}
	var all := nodes.keys()
	for node: Node in all.filter(_is_as_saved) + all.filter(has_id) + all:
		if not nodes.erase(node):
			continue
		var id: String = node.get_meta(_META, {}).get("id", _path_of(node))
		if id in taken:
			id = Crypto.new().generate_random_bytes(8).hex_encode()
		taken[id] = true
		node.set_meta(_META, {"id": id, "path": _path_of(node)})


## Returns the node that the outermost scene saves, which is this one or an instance that has it.
static func _saved_node(node: Node) -> Node:
	if not node or not node.owner:
		return null
	return _saved_node(node.owner) if node.owner.owner else node


static func _is_as_saved(node: Node) -> bool:
	return node.get_meta(_META, {}).get("path", "") == _path_of(node)


static func _path_of(node: Node) -> String:
	return String(node.owner.get_path_to(node))
