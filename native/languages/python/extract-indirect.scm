; Special methods. Where a pattern sets no name, `implied_methods` in settings.toml has it.

((with_statement "async" "with" @runs (with_clause (with_item value: [
   (as_pattern . (_) @object) (parenthesized_expression (as_pattern . (_) @object))
   [(identifier) (attribute) (call) (subscript) (await)] @object])))
 (#set! name "__aenter__ __aexit__"))
((with_statement "with" @runs (with_clause (with_item value: [
   (as_pattern . (_) @object) (parenthesized_expression (as_pattern . (_) @object))
   [(identifier) (attribute) (call) (subscript) (await)] @object])))
 (#set! name "__enter__ __exit__"))
([(for_statement "async" "in" @runs right: (_) @object) (for_in_clause "async" "in" @runs right: (_) @object)]
 (#set! name "__aiter__>__anext__"))
([(for_statement "in" @runs right: (_) @object) (for_in_clause "in" @runs right: (_) @object)
  (yield "from" @runs (_) @object) (list_splat "*" @runs (_) @object)
  (assignment left: [(pattern_list) (tuple_pattern) (list_pattern)] "=" @runs right: [(identifier) (attribute)] @object)]
 (#set! name "__iter__|__getitem__ __iter__>__next__"))
((await "await" @runs [(identifier) (attribute)] @object) (#set! name "__await__"))

([(assignment left: (subscript value: (_) @object "[" @runs)) (pattern_list (subscript value: (_) @object "[" @runs))]
 (#set! name "__setitem__"))
((augmented_assignment left: (subscript value: (_) @object "[" @runs)) (#set! name "__getitem__ __setitem__"))
((delete_statement [(subscript value: (_) @object "[" @runs) (expression_list (subscript value: (_) @object "[" @runs))])
 (#set! name "__delitem__"))
((subscript value: (_) @object "[" @runs) (#set! name "__getitem__"))

; After a literal, it is the right operand that has the method.
((binary_operator left: [(integer) (float) (string)] operator: "+" @runs right: (_) @object) (#set! name "__radd__"))
((binary_operator left: [(integer) (float)] operator: "-" @runs right: (_) @object) (#set! name "__rsub__"))
((binary_operator left: [(integer) (float)] operator: "*" @runs right: (_) @object) (#set! name "__rmul__"))
((binary_operator left: [(integer) (float) (string)] operator: "/" @runs right: (_) @object) (#set! name "__rtruediv__"))
[(binary_operator left: (_) @object operator: _ @runs) (augmented_assignment left: (_) @object operator: _ @runs)
 (comparison_operator (_) @object . ["==" "!=" "<" "<=" ">" ">="] @runs)]
((comparison_operator ["in" "not in"] @runs . (_) @object) (#set! name "__contains__|__iter__|__getitem__"))
((unary_operator operator: "-" @runs argument: (_) @object) (#set! name "__neg__"))
((unary_operator operator: "+" @runs argument: (_) @object) (#set! name "__pos__"))
((unary_operator operator: "~" @runs argument: (_) @object) (#set! name "__invert__"))
((interpolation "{" @runs expression: (_) @object (type_conversion) @_how) (#eq? @_how "!r") (#set! name "__repr__"))
((interpolation "{" @runs expression: (_) @object) (#set! name "__format__|__str__|__repr__"))

((call function: (identifier) @runs arguments: (argument_list . (_) @object))
 (#any-of? @runs "abs" "aiter" "all" "anext" "any" "bool" "bytes" "enumerate" "float" "format" "frozenset" "hash" "int" "iter"
   "len" "list" "max" "min" "next" "print" "repr" "reversed" "round" "set" "sorted" "str" "sum" "tuple"))
([(call function: [(call) (subscript)] @object arguments: (_ . "(" @runs))
  (decorator "@" @runs [(identifier) (attribute) (call)] @object)]
 (#set! name "__call__"))

; Names in strings

((call function: (identifier) @_name arguments: (argument_list . (_) @object . (_) @spells)) (#eq? @_name "getattr"))
(string_content) @is.fragment
[(string_start) (string_end)] @is.aside
[(binary_operator left: (string) operator: "%" right: (_) @is.aside)
 (call function: (attribute object: (string) attribute: (_) @is.aside) arguments: (argument_list) @is.aside)]
[(string) (concatenated_string) (parenthesized_expression) (binary_operator operator: ["+" "%"])
 (call function: (attribute object: (string)) @is.joined)] @is.joined

((string . (_) . (string_content) @path . (string_end))
 (#match? @path "^[a-zA-Z_][a-zA-Z0-9_]*(?:[.:][a-zA-Z_][a-zA-Z0-9_]*)+$"))

; What callers pass. An assertion is a test's, and its arguments go nowhere.

((call function: [(identifier) @_name (attribute attribute: (_) @_name)]) @passes (#not-match? @_name "^assert"))
