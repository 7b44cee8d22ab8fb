(call_expression function: (selector_expression field: (_) @_name) arguments: (argument_list . (_) @value) @arguments
  (#eq? @_name "Sprintf")) @format
(call_expression function: [(identifier) @name (selector_expression operand: (_) @receiver field: (_) @name)] arguments: (_) @arguments) @call
(selector_expression operand: (_) @receiver field: (_) @name) @member
(keyed_element . (_) @key . (_) @value) @pair
(composite_literal body: (_) @arguments) @collection
(literal_value) @collection
[(parenthesized_expression (_) @value) (literal_element (_) @value) (expression_list . (_) @value .) (variadic_argument (_) @value)
 (unary_expression operator: "&" operand: (_) @value)] @same
[(interpreted_string_literal) (raw_string_literal)] @string
(binary_expression operator: "+") @join
(func_literal) @closure
[(function_declaration name: (_) @name parameters: (_) @arguments body: (_) @block)
 (method_declaration name: (_) @name parameters: (_) @arguments body: (_) @block)] @function
(type_spec name: (_) @name type: (struct_type) @block) @class
(parameter_declaration name: (_) @name type: (_) @type) @parameter
[(short_var_declaration left: (_) @key right: (_) @value) (assignment_statement left: (_) @key right: (_) @value)
 (var_spec name: (_) @key value: (_) @value)] @assignment
(return_statement (expression_list . (_) @result))
[(if_statement [consequence: (_) alternative: (_)] @branch) (expression_case) @branch (default_case) @branch]
