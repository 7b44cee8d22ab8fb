[(annotation name: (_) @name @value arguments: (_) @arguments) (marker_annotation name: (_) @name @value)] @decorator
(method_invocation name: (_) @_name arguments: (argument_list . (string_literal) @value) @arguments (#eq? @_name "format")) @format
(method_invocation object: (_)? @receiver name: (_) @name arguments: (_) @arguments) @call
(object_creation_expression type: (_) @name arguments: (_) @arguments) @call
(field_access object: (_) @receiver field: (_) @name) @member
(element_value_pair key: (_) @key value: (_) @value) @pair
[(element_value_array_initializer) (array_initializer)] @collection
[(parenthesized_expression (_) @value) (class_literal (_) @value)] @same
(string_literal) @string
(binary_expression operator: "+") @join
(lambda_expression) @closure
(method_declaration name: (_) @name parameters: (_) @arguments body: (_)? @block) @function
[(class_declaration name: (_) @name body: (_) @block) (interface_declaration name: (_) @name body: (_) @block)
 (record_declaration name: (_) @name body: (_) @block)] @class
(formal_parameter type: (_) @type name: (_) @name) @parameter
(field_declaration type: (_) @type declarator: (_ name: (_) @key)) @assignment
