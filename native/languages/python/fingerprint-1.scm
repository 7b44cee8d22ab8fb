; The fingerprint `py1`. Notes store it: change nothing here that changes a result.

[(string) (concatenated_string) (integer) (float) (format_specifier)] @literal

; Docstrings, of attributes too. An f-string runs code, and bytes are no docstring.
([(function_definition body: (block . (expression_statement
    . [(string) (concatenated_string) (parenthesized_expression [(string) (concatenated_string)])] .) @ignore))
  (class_definition body: (block . (expression_statement
    . [(string) (concatenated_string) (parenthesized_expression [(string) (concatenated_string)])] .) @ignore))
  (class_definition body: (block (expression_statement (assignment))
    . (expression_statement . [(string) (concatenated_string)] .) @ignore))
  (module . (expression_statement . [(string) (concatenated_string)] .) @ignore)
  (module (expression_statement (assignment)) . (expression_statement . [(string) (concatenated_string)] .) @ignore)]
 (#match? @ignore "^[( \n]*[rRuU]?[\"']"))
(expression_statement [(concatenated_string (string (interpolation)))
  (parenthesized_expression (concatenated_string (string (interpolation))))]) @keep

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

; Without its parentheses, such a tuple has no node.
(expression_statement . (tuple) @flat .)
(except_clause value: (tuple) @flat)
(subscript value: (_) . subscript: (tuple (_) . (_)) @flat . "]")
(case_clause . (case_pattern (tuple_pattern (_) . (_)) @flat) . ":")
(case_clause . (case_pattern (tuple_pattern (_) . (_)) @flat) . (if_clause))
(case_clause . (case_pattern) @nest . "," @ignore . ":")

; The grammar misgroups `await a ** b`, `a := b if c else d` and `a if b else c as d`. Each is
; made flat, and so is the spelling with parentheses that means the same.
(await (binary_operator operator: "**") @flat)
(binary_operator left: (parenthesized_expression (await) @flat) operator: "**")
(conditional_expression . (named_expression) @flat)
(named_expression value: [(conditional_expression) @flat (parenthesized_expression (conditional_expression) @flat)])
(conditional_expression (as_pattern) .) @flat
(as_pattern . [(conditional_expression) @flat (parenthesized_expression (conditional_expression) @flat)])

; The grammar groups `A | B | C` one way in an annotation, and another inside parentheses.
(binary_operator
  left: [(binary_operator operator: "|") @flat (parenthesized_expression (binary_operator operator: "|") @flat)]
  operator: "|")
(union_type (type [(union_type) (binary_operator operator: "|")] @flat))

; Trailing commas. `(1,)` still differs from `(1)` by its nesting, but `x[1,]` needs its comma.
(_ "," @ignore . [")" "]" "}"])
[(expression_list "," @ignore .) (pattern_list "," @ignore .) (lambda_parameters "," @ignore .)
 (expression_statement "," @ignore .)]
(case_clause (case_pattern) . (case_pattern) . "," @ignore . ":")
(subscript value: (_) . subscript: (_) . "," @keep . "]")

; A symbol's own name.
(function_definition body: (_) @body)
(parameters . [(identifier) @receiver (typed_parameter . (identifier) @receiver)])
(attribute attribute: (_) @foreign)
(keyword_argument name: (_) @foreign)
(call function: [(identifier) @callee (attribute object: (identifier) attribute: (_) @method_callee)])
