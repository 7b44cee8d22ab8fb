; The fingerprint `c1`. Notes store it: change nothing here that changes a result.

(translation_unit) @lexed

; A symbol's own name.
(function_definition body: (_) @body)
(field_identifier) @foreign
(this) @receiver
(call_expression function: [
  (identifier) @callee @member_callee
  (template_function name: (_) @callee @member_callee)
  (field_expression argument: (this) field: (field_identifier) @method_callee)])
