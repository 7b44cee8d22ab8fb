; The fingerprint `rb1`. Notes store it: change nothing here that changes a result.

[(string) (chained_string) (delimited_symbol) (subshell) (regex) (string_array) (symbol_array)
 (integer) (float) (heredoc_beginning)] @literal
; A heredoc's text counts where it is opened.
(heredoc_body) @literal @ignore
((comment) @literal
 (#match? @literal "(?i)^#\\s*(-\\*-.*)?(frozen[-_]string[-_]literal|(en)?coding|warn[-_]indent|shareable[-_]constant[-_]value)\\s*[:=]\\s*[-\\w.]+\\s*(;.*)?(-\\*-)?\\s*$"))

; Line ends.
[(program (_) @nest) (body_statement (_) @nest) (block_body (_) @nest) (then (_) @nest) (else (_) @nest)
 (do (_) @nest) (begin (_) @nest) (ensure (_) @nest) (interpolation (_) @nest) (begin_block (_) @nest)
 (end_block (_) @nest)]
[(parenthesized_statements (_) @nest . (_)) (parenthesized_statements (_) . (_) @nest .)]
[";" (empty_statement)] @ignore
(block_parameters ";" @keep)
[(then "then" @ignore) (do "do" @ignore)]

; Nesting stands in for parentheses.
[(binary) (unary) (conditional) (range) (assignment) (operator_assignment) (if_modifier) (unless_modifier)
 (while_modifier) (until_modifier) (rescue_modifier) (test_pattern) (match_pattern)] @nest
(parenthesized_statements "(" @ignore . (_) . ")" @ignore)
(parenthesized_statements . [(binary) (unary) (conditional) (range) (assignment) (operator_assignment)
  (if_modifier) (unless_modifier) (while_modifier) (until_modifier) (rescue_modifier) (test_pattern)
  (match_pattern)] .) @flat

; Lists of arguments and parameters are read as if they had parentheses. Without a receiver, empty
; ones tell a call from a variable, and `super()` from `super`.
[(argument_list) (method_parameters) (lambda_parameters)] @literal
[(call receiver: (_) method: (_) arguments: (argument_list "(" . ")") @ignore)
 (yield (argument_list "(" . ")") @ignore) (method_parameters "(" . ")") @ignore
 (lambda_parameters "(" . ")") @ignore]

; `do … end` is read as braces, and `a: 1` as `:a => 1`.
(do_block ["do" "end"] @literal)
(pair key: [(hash_key_symbol) (string)] @literal ":" @ignore)

; Trailing commas. Those of `|a,|` and `a, = b` take a list apart.
[(argument_list "," @ignore . ")") (array "," @ignore . "]") (hash "," @ignore . "}")
 (element_reference "," @ignore . "]")]

; A symbol's own name.
[(method body: (_) @body) (singleton_method body: (_) @body)]
((call !receiver method: (identifier) @_name block: (_ body: (_) @body))
 (#any-of? @_name "define_method" "define_singleton_method" "test" "it" "setup" "teardown"))
(self) @receiver
[(call method: (_) @foreign) (scope_resolution scope: (_) name: (_) @foreign)]
(call receiver: (self) method: (_) @method_callee)
(call !receiver method: (_) @callee @member_callee)
