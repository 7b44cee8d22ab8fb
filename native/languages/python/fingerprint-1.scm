; The fingerprint `py1`. Notes store it: change nothing here that changes a result.

[(string) (concatenated_string) (integer) (float) (format_specifier)] @literal

; Docstrings. An f-string runs code, and bytes are no docstring.
([(function_definition body: (block . (expression_statement . [(string) (concatenated_string)] .) @ignore))
  (class_definition body: (block . (expression_statement . [(string) (concatenated_string)] .) @ignore))
  (module . (expression_statement . [(string) (concatenated_string)] .) @ignore)]
 (#match? @ignore "^[rRuU]?[\"']"))

; Indentation and line ends.
(block) @nest
(block (_) @nest)
(module (_) @nest)
";" @ignore

; Nesting stands in for parentheses.
[(binary_operator) (boolean_operator) (comparison_operator) (not_operator) (unary_operator)
 (conditional_expression) (lambda) (named_expression) (await) (yield) (union_type)
 (tuple) (expression_list) (tuple_pattern) (pattern_list)] @nest
(parenthesized_expression ["(" ")"] @ignore)
(tuple ["(" ")"] @ignore)
(tuple_pattern ["(" ")"] @ignore)
(with_clause ["(" ")"] @ignore)
(import_from_statement ["(" ")"] @ignore)
(argument_list "(" @ignore . (generator_expression) . ","? . ")" @ignore)
(class_definition superclasses: (argument_list "(" . ")") @ignore)

; These parentheses make no tuple.
(tuple_pattern "(" . (_) . ")") @flat
(with_item value: (tuple) @flat)

; The grammar groups `A | B | C` one way in an annotation, and another inside parentheses.
(binary_operator left: (binary_operator operator: "|") @flat operator: "|")
(union_type (type [(union_type) (binary_operator operator: "|")] @flat))

; Trailing commas. `(1,)` still differs from `(1)` by its nesting, but `x[1,]` needs its comma.
(_ "," @ignore . [")" "]" "}"])
[(expression_list "," @ignore .) (pattern_list "," @ignore .) (lambda_parameters "," @ignore .)]
(subscript value: (_) . subscript: (_) . "," @keep . "]")

; A symbol's own name.
(function_definition body: (_) @body)
(parameters . [(identifier) @receiver (typed_parameter . (identifier) @receiver)])
(attribute attribute: (_) @foreign)
(keyword_argument name: (_) @foreign)
(call function: [(identifier) @callee (attribute object: (identifier) attribute: (_) @method_callee)])
