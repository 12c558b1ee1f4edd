@tool
extends RefCounted
## What a conversion has gathered beside its layers: parameters, names, and what it could not carry.

const Place := preload("place.gd")

const RESERVED: Array[String] = [
	"and", "or", "not", "true", "false", "finished", "abs", "min", "max", "clamp", "length", "tag"
]

var tree: AnimationTree
var parameters := {}
## The parameters' names, by the tree's properties and the expressions that they stand for.
var names := {}
## What parameters follow, by their names: paths from the tree's root node.
var follows := {}
var clips := {}
var notes: Array[String] = []
## The names that the present layer's states have taken.
var states := {}


func note(place: Place, text: String) -> void:
	var line := "%s: %s" % [place.path.trim_suffix("/") if place.path else "The root", text]
	if not line in notes:
		notes.append(line)


## The parameter for one of a node's own, with the value that it has now.
func parameter(place: Place, key: String) -> String:
	var property := "parameters/" + place.path + key
	var value: Variant = tree.get(property)
	var default: Variant = [value.x, value.y] if value is Vector2 else value
	return declare(
		property, place.title if place.title else key, 0.0 if default == null else default
	)


func trigger(origin: String, wanted: String) -> String:
	return declare(origin, wanted, {trigger = true})


func declare(origin: String, wanted: String, default: Variant) -> String:
	if not origin in names:
		var word := RegEx.create_from_string("[^a-z0-9]+").sub(wanted.to_snake_case(), "_", true)
		word = word.trim_suffix("_").trim_prefix("_")
		if word in RESERVED or not word.is_valid_identifier():
			word = "value_" + word
		names[origin] = unique(word, parameters)
		parameters[names[origin]] = default
	return names[origin]


func state_name(wanted: String) -> String:
	states["exit"] = true
	var title := unique(wanted if wanted else "main", states)
	states[title] = true
	return title


static func unique(wanted: String, taken: Dictionary) -> String:
	var title := wanted
	var number := 1
	while title in taken:
		number += 1
		title = "%s_%d" % [wanted, number]
	return title


## The product of two expressions, of which the first may be absent.
static func product(first: Variant, second: String) -> String:
	return second if first == null else "%s * %s" % [first, second]
