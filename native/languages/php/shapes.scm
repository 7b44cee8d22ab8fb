(attribute . (_) @name @value parameters: (_)? @arguments) @decorator
(function_call_expression function: (_) @_name arguments: (arguments . (argument (_) @value)) @arguments (#eq? @_name "sprintf")) @format
[(function_call_expression function: (_) @name arguments: (_) @arguments)
 (member_call_expression object: (_) @receiver name: (_) @name arguments: (_) @arguments)
 (scoped_call_expression scope: (_) @receiver name: (_) @name arguments: (_) @arguments)
 (object_creation_expression . (_) @name (arguments)? @arguments)] @call
(class_constant_access_expression . (_) @value (name) @_name (#eq? @_name "class")) @same
(encapsed_string [(variable_name) (member_access_expression) (member_call_expression) (subscript_expression)] @value @hole)
[(member_access_expression object: (_) @receiver name: (_) @name) (class_constant_access_expression . (_) @receiver (name) @name)] @member
[(argument name: (_) @key (_) @value .) (array_element_initializer . (_) @key "=>" (_) @value)] @pair
(array_creation_expression) @collection
[(argument (_) @value .) (array_element_initializer (_) @value .) (parenthesized_expression (_) @value) (named_type (_) @value)] @same
[(string) (encapsed_string)] @string
(binary_expression operator: ".") @join
[(anonymous_function) (arrow_function)] @closure
(method_declaration name: (_) @name parameters: (_) @arguments body: (_)? @block) @function
(class_declaration name: (_) @name body: (_) @block) @class
(simple_parameter type: (_)? @type name: (_) @name) @parameter
[(assignment_expression left: (_) @key right: (_) @value) (property_element name: (_) @key default_value: (_) @value)] @assignment
[(if_statement body: (_) @branch) (else_if_clause) @branch (else_clause) @branch]
