; The fingerprint `js1`. Notes store it: change nothing here that changes a result.

[(string) (template_string) (template_literal_type) (number) (regex_flags)] @literal

; A key is a string, quoted or not.
[(pair key: (property_identifier) @literal) (pair_pattern key: (property_identifier) @literal)
 (method_definition name: (property_identifier) @literal) (method_signature name: (property_identifier) @literal)
 (abstract_method_signature name: (property_identifier) @literal)
 (public_field_definition name: (property_identifier) @literal)
 (property_signature name: (property_identifier) @literal)
 (enum_body name: (property_identifier) @literal) (enum_assignment name: (property_identifier) @literal)]

; The mask makes one name of `import("m")` in a type.
([(nested_type_identifier module: (identifier) @literal) (nested_identifier object: (identifier) @literal)
  (nested_identifier object: (member_expression object: (identifier) @literal))]
 (#match? @literal "^import\\("))

; Nesting stands in for semicolons, except in the header of a loop.
[(expression_statement) (lexical_declaration) (variable_declaration) (return_statement) (throw_statement)
 (break_statement) (continue_statement) (do_statement) (if_statement) (empty_statement)
 (import_statement) (export_statement) (type_alias_declaration) (function_signature)
 (public_field_definition) (method_definition) (method_signature) (abstract_method_signature)
 (property_signature) (call_signature) (construct_signature) (index_signature)] @nest
";" @ignore
(for_statement ";" @keep)
[(program (empty_statement) @ignore) (statement_block (empty_statement) @ignore)
 (switch_case (empty_statement) @ignore) (switch_default (empty_statement) @ignore)]
[(object_type "," @ignore) (interface_body "," @ignore)]

; And for the parentheses of expressions.
[(binary_expression) (unary_expression) (update_expression) (ternary_expression) (sequence_expression)
 (assignment_expression) (augmented_assignment_expression) (arrow_function) (await_expression)
 (yield_expression) (new_expression) (as_expression) (satisfies_expression)] @nest
(parenthesized_expression ["(" ")"] @ignore)
; `() => ({})` is not `() => {}`.
(object) @nest
; `new (f(a))` is not `new f(a)`, and `(a?.b).c` is not `a?.b.c`.
(new_expression constructor: (parenthesized_expression (call_expression) @nest))
([(member_expression object: (parenthesized_expression [(member_expression) (call_expression) (subscript_expression)] @nest) . property: (_))
  (subscript_expression object: (parenthesized_expression [(member_expression) (call_expression) (subscript_expression)] @nest) . index: (_))
  (call_expression function: (parenthesized_expression [(member_expression) (call_expression) (subscript_expression)] @nest))
  (non_null_expression (parenthesized_expression [(member_expression) (call_expression) (subscript_expression)] @nest))]
 (#match? @nest "\\?\\."))
(call_expression function: (parenthesized_expression [(member_expression) (call_expression) (subscript_expression)] @flat) "?.")
; `a && (b && c)` is `a && b && c`.
((binary_expression operator: ["&&" "||" "??"] @_outer
   right: (parenthesized_expression (binary_expression operator: _ @_inner) @flat))
 (#eq? @_outer @_inner))
((binary_expression
   left: [(binary_expression operator: _ @_inner) @flat (parenthesized_expression (binary_expression operator: _ @_inner) @flat)]
   operator: ["&&" "||" "??"] @_outer)
 (#eq? @_outer @_inner))
(arrow_function !return_type parameters: (formal_parameters
  "(" @ignore . (required_parameter !type !value pattern: (identifier)) . ","? . ")" @ignore))
(new_expression arguments: (arguments "(" . ")") @ignore)

; The grammar misgroups `a || b as C` and `await a as B`. Each is made flat, and so is the spelling
; with parentheses that means the same, which formatters write.
[(as_expression . (binary_expression operator: ["&&" "||" "??" "&" "|" "^" "==" "!=" "===" "!=="]) @flat)
 (satisfies_expression . (binary_expression operator: ["&&" "||" "??" "&" "|" "^" "==" "!=" "===" "!=="]) @flat)
 (binary_expression operator: ["&&" "||" "??" "&" "|" "^" "==" "!=" "===" "!=="]
   right: (parenthesized_expression [(as_expression) (satisfies_expression)] @flat))]
((binary_expression left: (as_expression . (binary_expression operator: _ @_inner)) @flat
   operator: ["&&" "||" "??"] @_outer)
 (#eq? @_outer @_inner))
(await_expression [(as_expression) (satisfies_expression)] @flat)
[(as_expression . [[(as_expression) (satisfies_expression) (await_expression)] @flat
   (parenthesized_expression [(as_expression) (satisfies_expression) (await_expression)] @flat)])
 (satisfies_expression . [[(as_expression) (satisfies_expression) (await_expression)] @flat
   (parenthesized_expression [(as_expression) (satisfies_expression) (await_expression)] @flat)])]
(await_expression (as_expression . (parenthesized_expression (as_expression)) @nest))
; It also reads `a + b!` as `(a + b)!` and `await f<T>()` as `(await f)<T>()`, so next to those,
; real parentheses nest once more.
(non_null_expression (parenthesized_expression (binary_expression)) @nest)
(call_expression function: (parenthesized_expression (await_expression)) @nest)
(_ object: (parenthesized_expression
  [(non_null_expression (binary_expression)) (call_expression function: (await_expression))]) @nest)

; The grammar groups types loosely, so here only the parentheses that matter nest.
(parenthesized_type ["(" ")"] @ignore)
[(array_type (parenthesized_type [(union_type) (intersection_type) (function_type) (constructor_type)
   (conditional_type) (infer_type) (index_type_query) (readonly_type)]) @nest)
 (lookup_type . (parenthesized_type [(union_type) (intersection_type) (function_type) (constructor_type)
   (conditional_type) (infer_type) (index_type_query) (readonly_type)]) @nest)
 (index_type_query (parenthesized_type [(union_type) (intersection_type) (function_type) (conditional_type)]) @nest)
 (intersection_type (parenthesized_type [(union_type) (function_type) (constructor_type) (conditional_type)]) @nest)
 (union_type (parenthesized_type [(function_type) (constructor_type) (conditional_type)]) @nest)
 (conditional_type left: (parenthesized_type [(function_type) (constructor_type) (conditional_type)]) @nest)
 (union_type (parenthesized_type (infer_type "extends")) @nest)
 (intersection_type (parenthesized_type (infer_type "extends")) @nest)
 (parenthesized_type (parenthesized_type [(union_type) (intersection_type) (function_type) (constructor_type)
   (conditional_type) (infer_type) (index_type_query) (readonly_type)]) @nest)]
[(union_type . "|" @ignore) (intersection_type . "&" @ignore)]

; Trailing commas, but not the holes of an array.
(_ "," @ignore . [")" "]" "}" ">"])
[(array ["[" ","] . "," @keep . "]") (array_pattern ["[" ","] . "," @keep . "]")]

; An arrow's expression is a body only if the arrow has a name: a class watches `@Link(() => User)`.
[(method_definition body: (_) @body) (arrow_function body: (statement_block) @body)
 (function_expression body: (_) @body) (function_declaration body: (_) @body) (generator_function body: (_) @body)
 (generator_function_declaration body: (_) @body) (class_static_block body: (_) @body)]
[(public_field_definition value: [(arrow_function body: (_) @body) (parenthesized_expression (arrow_function body: (_) @body))])
 (variable_declarator value: [(arrow_function body: (_) @body) (parenthesized_expression (arrow_function body: (_) @body))])
 (pair value: [(arrow_function body: (_) @body) (parenthesized_expression (arrow_function body: (_) @body))])]

; A symbol's own name.
(this) @receiver
[(property_identifier) (private_property_identifier) (shorthand_property_identifier)] @foreign
(nested_type_identifier name: (_) @foreign)
(call_expression function: [(identifier) @callee (member_expression object: (this) property: (_) @method_callee)])
(new_expression constructor: (identifier) @callee)
