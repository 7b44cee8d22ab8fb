; The fingerprint `rs1`. Notes store it: change nothing here that changes a result.

(source_file) @lexed
[(string_literal) (raw_string_literal)] @literal

; A symbol's own name.
(function_item body: (_) @body)
(self) @receiver
((identifier) @receiver (#eq? @receiver "Self"))
(field_identifier) @foreign
(call_expression function: [(identifier) @callee (generic_function function: (identifier) @callee)])
(call_expression function: [(field_expression field: (_) @method_callee) (scoped_identifier name: (_) @method_callee)])
