; The fingerprint `java1`. Notes store it: change nothing here that changes a result.

[(string_literal) (character_literal) (decimal_integer_literal) (hex_integer_literal) (octal_integer_literal)
 (binary_integer_literal) (decimal_floating_point_literal) (hex_floating_point_literal)] @literal

; Formatters sort modifiers, and break a long string into a sum.
(modifiers) @literal
(binary_expression operator: "+") @literal @flat

; Nesting stands in for parentheses.
[(binary_expression) (unary_expression) (update_expression) (ternary_expression) (assignment_expression)
 (cast_expression) (instanceof_expression) (lambda_expression) (array_creation_expression)] @nest
(parenthesized_expression ["(" ")"] @ignore)
[(if_statement condition: (_) @nest) (while_statement condition: (_) @nest) (do_statement condition: (_) @nest)
 (switch_expression condition: (_) @nest) (synchronized_statement (parenthesized_expression) @nest)]
(inferred_parameters "(" @ignore . (_) . ")" @ignore)

; Separators that separate nothing.
(_ "," @ignore . "}")
(enum_body "," @ignore . (enum_body_declarations))
[(program ";" @ignore) (class_body ";" @ignore) (interface_body ";" @ignore) (annotation_type_body ";" @ignore)
 (block ";" @ignore) (constructor_body ";" @ignore) (switch_block_statement_group ";" @ignore)
 (enum_body_declarations ";" @ignore) (resource_specification ";" @ignore . ")")]
(enum_constant) @nest

; A symbol's own name.
[(method_declaration body: (_) @body) (constructor_declaration body: (_) @body) (compact_constructor_declaration body: (_) @body)]
(this) @receiver
[(field_access field: (identifier) @foreign) (method_invocation name: (_) @foreign) (method_reference "::" (identifier) @foreign)]
(method_invocation object: (this) name: (_) @method_callee)
(method_invocation !object name: (_) @callee @member_callee)
