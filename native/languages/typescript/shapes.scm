(decorator [(call_expression function: (_) @name @value arguments: (_) @arguments) (identifier) @name @value]) @decorator
(decorator (call_expression) @same)
(call_expression function: [(identifier) @name (member_expression object: (_) @receiver property: (_) @name)
   (await_expression [(identifier) @name (member_expression object: (_) @receiver property: (_) @name)])]
  arguments: (arguments) @arguments) @call
(call_expression function: (call_expression) @name arguments: (arguments) @arguments) @call
(new_expression constructor: (_) @name arguments: (_)? @arguments) @call
(member_expression object: (_) @receiver property: (_) @name) @member
[(pair key: (_) @key value: (_) @value) (export_specifier name: (_) @value alias: (_) @key)] @pair
[(shorthand_property_identifier) @key @value @pair (export_specifier name: (_) @key @value !alias) @pair]
[(array) (object)] @collection
[(parenthesized_expression (_) @value) (await_expression (_) @value) (spread_element (_) @value) (non_null_expression (_) @value)
 (as_expression . (_) @value) (satisfies_expression . (_) @value) (type_annotation (_) @value)] @same
; A string in a type is no value.
[(literal_type (string) @same) (property_signature name: (string) @same)]
[(string) (template_string)] @string
(template_substitution (_) @value) @hole
(binary_expression operator: "+") @join
[(arrow_function) (function_expression)] @closure
[(function_declaration name: (_) @name parameters: (_) @arguments body: (_) @block)
 (method_definition name: (_) @name parameters: (_) @arguments body: (_) @block)] @function
[(class_declaration name: (_) @name body: (_) @block) (abstract_class_declaration name: (_) @name body: (_) @block)] @class
(required_parameter pattern: (_) @name type: (_)? @type) @parameter
[(variable_declarator name: (_) @key value: (_) @value) (assignment_expression left: (_) @key right: (_) @value)
 (public_field_definition name: (_) @key value: (_)? @value)
 (export_statement "default" @key [declaration: (_) value: (_)] @value)] @assignment
[(return_statement (_) @result) (arrow_function body: (_) @result)]
[(if_statement consequence: (_) @branch) (else_clause) @branch (switch_case) @branch (switch_default) @branch
 (expression_statement [(binary_expression right: (_) @branch) (ternary_expression [consequence: (_) alternative: (_)] @branch)])]
