(attribute name: (_) @name @value (attribute_argument_list)? @arguments) @decorator
(invocation_expression function: (member_access_expression name: (_) @_name)
  arguments: (argument_list . (argument (string_literal) @value)) @arguments (#eq? @_name "Format")) @format
(invocation_expression function: [(identifier) @name (generic_name) @name (member_access_expression expression: _ @receiver name: (_) @name)]
  arguments: (_) @arguments) @call
(object_creation_expression type: (_) @name arguments: (_)? @arguments) @call
(member_access_expression expression: _ @receiver name: (_) @name) @member
[(argument name: (_) @key (_) @value .) (attribute_argument name: (_) @key (_) @value .)] @pair
(attribute_argument (assignment_expression left: (_) @key right: (_) @value)) @pair
[(collection_expression) (initializer_expression)] @collection
[(argument (_) @value .) (attribute_argument (_) @value .) (parenthesized_expression (_) @value) (await_expression (_) @value)
 (typeof_expression type: (_) @value) (implicit_array_creation_expression (_) @value .)] @same
[(string_literal) (verbatim_string_literal) (interpolated_string_expression)] @string
(interpolation (interpolation_brace) . (_) @value) @hole
(binary_expression operator: "+") @join
[(lambda_expression) (anonymous_method_expression)] @closure
(method_declaration name: (_) @name parameters: (_) @arguments body: (_)? @block) @function
[(class_declaration name: (_) @name body: (_)? @block) (interface_declaration name: (_) @name body: (_)? @block)] @class
(parameter type: (_)? @type name: (_) @name) @parameter
[(variable_declarator name: (_) @key "=" (_) @value) (assignment_expression left: (_) @key right: (_) @value)
 (property_declaration type: (_) @type name: (_) @key)] @assignment
(property_declaration type: (generic_name . (_) @name (type_argument_list) @arguments) @collection)
(return_statement (_) @result)
[(if_statement [consequence: (_) alternative: (_)] @branch) (switch_section) @branch]
