extends "../case.gd"
## A game that has offered itself lists its nodes to an editor that has the key.


func test_an_editor_sees_the_nodes_by_name() -> void:
	var folder := ProjectSettings.globalize_path("user://games")
	OS.set_environment("KINEO_GAMES", folder)
	equal(KineoEditor.offer("A test"), OK)
	var hero := sprite_of("hero.kineo")
	hero.name = "Hero"
	var file := folder.path_join(DirAccess.get_files_at(folder)[0])
	var address: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(file))
	equal(address.name, "A test")

	var editor := StreamPeerTCP.new()
	editor.connect_to_host("127.0.0.1", int(address.port))
	while editor.poll() == OK and editor.get_status() == StreamPeerTCP.STATUS_CONNECTING:
		hero.advance(0.0)
	editor.put_data(str(address.key).to_utf8_buffer())
	var heard := ""
	while not "\n" in heard and editor.get_status() == StreamPeerTCP.STATUS_CONNECTED:
		hero.advance(0.0)
		editor.poll()
		heard += editor.get_utf8_string(editor.get_available_bytes())
	var list: Dictionary = JSON.parse_string(heard.get_slice("\n", 0).trim_prefix(address.proof))
	var listed: Dictionary = list.animators.listed[0]
	equal([listed.label, listed.controller, listed.state], ["Hero", "hero", "idle"])

	KineoEditor.withdraw()
	equal(DirAccess.get_files_at(folder).size(), 0)
