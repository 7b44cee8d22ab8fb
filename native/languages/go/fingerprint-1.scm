; The fingerprint `go1`. Notes store it: change nothing here that changes a result.

[(interpreted_string_literal) (raw_string_literal) (rune_literal)
 (int_literal) (float_literal) (imaginary_literal)] @literal

; Nesting stands in for line ends and semicolons, except in the header of a loop.
(statement_list (_) @nest)
(source_file (_) @nest)
[(field_declaration) (method_elem) (const_spec) (var_spec) (type_spec) (type_alias) (import_spec)] @nest
(interface_type (type_elem) @nest)
";" @ignore
(empty_statement) @ignore
; `for ; a; {` is `for a {`, but `switch a(); {` is not `switch a() {`.
[(for_clause initializer: (_) ";" @keep) (for_clause ";" @keep update: (_))]
(_ initializer: (_) @nest)
[(const_declaration ["(" ")"] @ignore) (type_declaration ["(" ")"] @ignore) (var_spec_list ["(" ")"] @ignore)]

; And for parentheses. A parenthesised type parses as an expression in places, so only the types
; whose parentheses matter nest: `(*T)(x)` and `chan (<-chan T)`.
[(binary_expression) (unary_expression) (pointer_type) (channel_type) (function_type)] @nest
(parenthesized_expression ["(" ")"] @ignore)
(parenthesized_type ["(" ")"] @ignore)
(_ result: (parameter_list "(" @ignore . (parameter_declaration !name) . ","? . ")" @ignore))
(_ result: (parameter_list "(" . ")") @ignore)

(_ "," @ignore . [")" "]" "}"])

; A symbol's own name.
[(function_declaration body: (_) @body) (method_declaration body: (_) @body)]
(method_declaration receiver: (parameter_list (parameter_declaration name: (_) @receiver)))
(field_identifier) @foreign
(qualified_type name: (_) @foreign)
(keyed_element key: (literal_element (identifier) @foreign))
(call_expression
  function: [(identifier) @callee (selector_expression operand: (identifier) field: (_) @method_callee)])
