; The fingerprint `cs1`. Notes store it: change nothing here that changes a result.

[(string_literal) (verbatim_string_literal) (raw_string_literal) (interpolated_string_expression)
 (interpolation_format_clause) (character_literal) (integer_literal) (real_literal)] @literal
; Formatters break a long string into a sum.
(binary_expression operator: "+") @literal @flat
; The grammar sees preprocessor lines as comments. A region only folds code in an editor.
((comment) @literal (#match? @literal "^#") (#not-match? @literal "^#[ \t]*(?:end)?region"))
; Formatters sort modifiers, so the first stands for them all.
(modifier) @literal

; Nesting stands in for parentheses.
[(binary_expression) (prefix_unary_expression) (postfix_unary_expression) (conditional_expression) (assignment_expression)
 (cast_expression) (as_expression) (is_expression) (is_pattern_expression) (await_expression) (lambda_expression)
 (conditional_access_expression) (switch_expression) (with_expression) (range_expression) (query_expression)
 (throw_expression) (ref_expression) (array_creation_expression)] @nest
(parenthesized_expression ["(" ")"] @ignore)
; The grammar groups these alike with and without them, as it does patterns: `(a ?? b)?[0]`, `(*a)++`.
(conditional_access_expression (parenthesized_expression "(" @keep) (element_binding_expression))
(parenthesized_expression "(" @keep (prefix_unary_expression ["*" "&"]))
[(switch_expression . (parenthesized_expression "(" @keep [(is_expression) (is_pattern_expression) (as_expression)]))
 (with_expression . (parenthesized_expression "(" @keep (as_expression)))]
(lambda_expression parameters: (parameter_list "(" @ignore . (parameter !type) . ")" @ignore))

; Separators that separate nothing.
[(_ "," @ignore . "}") (collection_expression "," @ignore . "]") (list_pattern "," @ignore . "]")]
(block (empty_statement) @ignore)

; A symbol's own name.
[(method_declaration body: (_) @body) (constructor_declaration body: (_) @body) (destructor_declaration body: (_) @body)
 (operator_declaration body: (_) @body) (conversion_operator_declaration body: (_) @body) (accessor_declaration body: (_) @body)
 (property_declaration value: (arrow_expression_clause) @body) (indexer_declaration value: (_) @body)]
"this" @receiver
[(member_access_expression name: [(identifier) @foreign (generic_name (identifier) @foreign)])
 (member_binding_expression name: [(identifier) @foreign (generic_name (identifier) @foreign)]) (argument name: (_) @foreign)]
(invocation_expression function: [
  (identifier) @callee @member_callee
  (generic_name (identifier) @callee @member_callee)
  (member_access_expression expression: "this" name: [(identifier) @method_callee (generic_name (identifier) @method_callee)])])
