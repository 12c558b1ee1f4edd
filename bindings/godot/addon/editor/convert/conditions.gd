@tool
extends RefCounted
## A transition's condition and expression, as a `when`. What the expression reads becomes a
## parameter that follows it.

const Draft := preload("draft.gd")
const Place := preload("place.gd")

const TOKEN := r"""&?"[^"\\]*"|'[^'\\]*'|\d[\d.]*|[A-Za-z_][\w.]*(?:\(\))?|&&|\|\||[<>=!]=|\S"""
const WORDS: Array[String] = ["and", "or", "not", "true", "false", "&&", "||", "!", "(", ")", ","]
const OPERATORS: Array[String] = ["==", "!=", "<", "<=", ">", ">=", "+", "-", "*", "/"]
const FUNCTIONS: Array[String] = ["abs", "min", "max", "clamp"]


## Empty if it has neither.
static func of(
	draft: Draft, place: Place, transition: AnimationNodeStateMachineTransition
) -> String:
	var parts: Array[String] = []
	var condition := String(transition.advance_condition)
	if condition:
		var property := "parameters/%sconditions/%s" % [place.path, condition]
		parts.append(draft.declare(property, condition, draft.tree.get(property) == true))
	var expression := transition.advance_expression.strip_edges()
	if expression:
		parts.append(_expression(draft, place, expression))
	return "%s and (%s)" % parts if parts.size() == 2 else "".join(parts)


static func _expression(draft: Draft, place: Place, text: String) -> String:
	var tokens: Array[String] = [""]
	for found in RegEx.create_from_string(TOKEN).search_all(text):
		var token := found.get_string()
		if token.substr(0, token.length() - 1) in FUNCTIONS and token[-1] in "fi":
			token = token.left(-1)
		tokens.append(token.trim_prefix("&") if token.begins_with('&"') else token)
	tokens.append("")
	if not range(1, tokens.size() - 1).all(_is_known.bind(tokens)):
		var title := draft.declare(text, text, false)
		draft.note(place, "a script must set `%s` to `%s`." % [title, text.replace("\n", " ")])
		return title
	var words: Array[String] = []
	for index in range(1, tokens.size() - 1):
		var is_read := _is_read(tokens[index]) and tokens[index + 1] != "("
		words.append(_follower(draft, place, tokens, index) if is_read else tokens[index])
	return " ".join(words).replace("( ", "(").replace(" ,", ",").replace(" )", ")")


static func _is_read(token: String) -> bool:
	return token.left(1).is_valid_identifier() and not token in WORDS


static func _is_known(index: int, tokens: Array[String]) -> bool:
	var token := tokens[index]
	if _is_read(token):
		# A constant or a singleton is no property of the node.
		var is_own := token[0] == token[0].to_lower()
		return token in FUNCTIONS if tokens[index + 1] == "(" else is_own
	var is_text := token.length() > 1 and token[0] in "\"'"
	return is_text or token.is_valid_float() or token in WORDS or token in OPERATORS


static func _follower(draft: Draft, place: Place, tokens: Array[String], index: int) -> String:
	var token := tokens[index]
	var source := token.trim_prefix("self.").trim_suffix("()")
	var title := draft.declare(token, source, _default(tokens, index))
	if token.ends_with(".length()"):
		source = source.trim_suffix(".length")
		draft.note(place, "`%s` leaves out the y of a Vector3." % title)
	var tree := draft.tree
	var base := tree.get_node_or_null(tree.advance_expression_base_node)
	var root := tree.get_node_or_null(tree.root_node)
	if base and root and not (token.ends_with("()") and "." in source):
		draft.follows[title] = "%s:%s" % [root.get_path_to(base), source.replace(".", ":")]
	else:
		draft.note(place, "a script must set `%s` to `%s`." % [title, token])
	return title


## Its type shows in what stands beside it.
static func _default(tokens: Array[String], index: int) -> Variant:
	for step: int in [1, -1]:
		if tokens[index + step] in OPERATORS:
			var other := tokens[index + 2 * step]
			if other.left(1) in ['"', "'"]:
				return ""
			return false if other in ["true", "false"] else 0.0
	var is_first_argument := tokens[index - 1] == "(" and tokens[index - 2] in FUNCTIONS
	return 0.0 if is_first_argument or tokens[index - 1] == "," else false
