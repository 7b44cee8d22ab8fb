; For files that can hold JSX. An element calls its component; a lower-case name is a plain tag.

([(jsx_opening_element name: (identifier) @is.label) (jsx_self_closing_element name: (identifier) @is.label)]
 (#match? @is.label "^[a-z]"))
[(jsx_opening_element name: (_) @callee) (jsx_self_closing_element name: (_) @callee)] @expr.call
(jsx_closing_element name: [(identifier) (member_expression object: (_) @is.label)] @expr.unknown)
(jsx_namespace_name (identifier) @is.label)
