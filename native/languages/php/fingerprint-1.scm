; The fingerprint `php1`. Notes store it: change nothing here that changes a result.

[(string) (encapsed_string) (heredoc) (nowdoc) (shell_command_expression) (integer) (float)] @literal
[(text) (text_interpolation)] @literal
((comment) @literal (#match? @literal "^/\\*\\*(?s:.)*@(?:[A-Z]|(?:test|dataProvider|depends)\\b)"))

; Keywords in any case, modifiers in any order, and the words that have a synonym.
[(boolean) (null) (cast_type) (primitive_type) (bottom_type) (php_tag) (abstract_modifier) (final_modifier)
 (readonly_modifier) (static_modifier) (var_modifier) (visibility_modifier) "elseif" "<>" ";"] @literal
(["and" "as" "break" "case" "catch" "class" "clone" "const" "continue" "declare" "default" "do" "echo" "else"
  "enddeclare" "endfor" "endforeach" "endif" "endswitch" "endwhile" "enum" "exit" "extends" "finally" "fn" "for"
  "foreach" "function" "global" "goto" "if" "implements" "include" "include_once" "instanceof" "insteadof" "interface"
  "match" "namespace" "new" "or" "parent" "print" "require" "require_once" "return" "self" "static" "switch" "throw"
  "trait" "try" "use" "while" "xor" "yield" "yield from"] @literal
 (#match? @literal "[A-Z\\s]"))

; Nesting stands in for parentheses.
[(binary_expression) (unary_op_expression) (update_expression) (conditional_expression) (assignment_expression)
 (augmented_assignment_expression) (reference_assignment_expression) (cast_expression) (clone_expression)
 (error_suppression_expression) (arrow_function) (object_creation_expression) (yield_expression) (throw_expression)
 (print_intrinsic) (include_expression) (include_once_expression) (require_expression) (require_once_expression)] @nest
(parenthesized_expression ["(" ")"] @ignore)
[(if_statement condition: (_) @nest) (else_if_clause condition: (_) @nest) (while_statement condition: (_) @nest)
 (do_statement condition: (_) @nest) (switch_statement condition: (_) @nest) (match_expression condition: (_) @nest)]
; `($a->f)()` is not `$a->f()`, and `new (f())` is not `new f()`.
(function_call_expression function: (parenthesized_expression [(name) (qualified_name) (member_access_expression)
  (nullsafe_member_access_expression) (scoped_property_access_expression) (class_constant_access_expression)] @nest))
[(object_creation_expression (parenthesized_expression) @nest) (_ (parenthesized_expression (name) @nest) . "::")
 (binary_expression operator: "instanceof" right: (parenthesized_expression (name) @nest))]
[(exit_statement ["(" ")"] @ignore) (clone_expression (arguments "(" @ignore . (_) . ")" @ignore))]
[(object_creation_expression (arguments "(" . ")") @ignore) (anonymous_class (arguments "(" . ")") @ignore)
 (attribute (arguments "(" . ")") @ignore)]
((function_call_expression function: (name) @_name (arguments "(" . ")") @ignore) (#any-of? @_name "exit" "die"))

; And for the braces of a branch or a loop, and for the two spellings of an array.
[(if_statement body: (_) @nest) (else_if_clause body: (_) @nest) (else_clause body: (_) @nest)
 (while_statement body: (_) @nest) (do_statement body: (_) @nest) (for_statement body: (_) @nest)
 (foreach_statement body: (_) @nest)]
[(if_statement (compound_statement ["{" "}"] @ignore)) (else_if_clause (compound_statement ["{" "}"] @ignore))
 (else_clause (compound_statement ["{" "}"] @ignore)) (while_statement (compound_statement ["{" "}"] @ignore))
 (do_statement (compound_statement ["{" "}"] @ignore)) (for_statement (compound_statement ["{" "}"] @ignore))
 (foreach_statement (compound_statement ["{" "}"] @ignore))]
(else_clause body: (if_statement) @flat)
; The grammar can give an `else` to the wrong one of two such, so here braces count.
(if_statement body: (if_statement) @flat)
[(array_creation_expression ["array" "(" ")" "[" "]"] @ignore) (list_literal ["list" "(" ")" "[" "]"] @ignore)] @nest
[(attribute_group ["#[" "]" ","] @ignore) (attribute) @nest]

; Separators that separate nothing.
(_ "," @ignore . [")" "]" "}"])
(match_condition_list "," @ignore .)
[(program (empty_statement) @ignore) (compound_statement (empty_statement) @ignore)
 (case_statement (empty_statement) @ignore) (default_statement (empty_statement) @ignore)]

[(function_definition body: (_) @body) (method_declaration body: (_) @body) (anonymous_function body: (_) @body)
 (property_hook body: (_) @body)]

; A symbol's own name.
((variable_name (name) @receiver) (#eq? @receiver "this"))
(relative_scope ["self" "static"] @receiver)
[(variable_name (name) @foreign) (qualified_name (name) @foreign) (namespace_name (name) @foreign)
 (argument name: (_) @foreign) (class_constant_access_expression "::" (name) @foreign)]
[(member_access_expression name: (name) @foreign) (nullsafe_member_access_expression name: (name) @foreign)
 (nullsafe_member_call_expression name: (name) @foreign)]
[(member_call_expression name: (name) @foreign @method_callee) (scoped_call_expression name: (name) @foreign @method_callee)]
(function_call_expression function: (name) @callee)
