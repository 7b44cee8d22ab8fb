; Tokens that make the grammar misread valid code without any error. They are blanked out and the
; file is parsed again; fingerprints still count them.

; `a && b!.c` is read as `(a && b)!.c`.
[(member_expression object: (non_null_expression [(binary_expression) (await_expression) (unary_expression)] "!" @blank))
 (call_expression function: (non_null_expression [(binary_expression) (await_expression) (unary_expression)] "!" @blank))
 (subscript_expression object: (non_null_expression [(binary_expression) (await_expression) (unary_expression)] "!" @blank))
 (binary_expression left: (non_null_expression (binary_expression) "!" @blank))]
