; The part of `js1` for files that can hold JSX.

(jsx_element) @literal
[(jsx_opening_element name: (identifier) @callee) (jsx_closing_element name: (identifier) @callee)
 (jsx_self_closing_element name: (identifier) @callee)]
