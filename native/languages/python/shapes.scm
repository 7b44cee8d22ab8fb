(decorator [(call function: [(identifier) @name (attribute object: (_) @receiver attribute: (_) @name)] @value arguments: (_) @arguments)
            (identifier) @name @value (attribute object: (_) @receiver attribute: (_) @name) @value]) @decorator
(decorator (call) @same)
(call function: (attribute object: (string) @value attribute: (_) @_name) arguments: (_) @arguments (#eq? @_name "format")) @format
(call function: [(identifier) @name (attribute object: (_) @receiver attribute: (_) @name)] arguments: (_) @arguments) @call
(attribute object: (_) @receiver attribute: (_) @name) @member
[(keyword_argument name: (_) @key value: (_) @value) (pair key: (_) @key value: (_) @value)] @pair
[(list) (tuple) (set) (dictionary)] @collection
[(parenthesized_expression (_) @value) (await (_) @value) (list_splat (_) @value) (type (_) @value)] @same
(generic_type (identifier) @_name (type_parameter . (_) @value) (#eq? @_name "Annotated")) @same
(string) @string
(interpolation expression: (_) @value) @hole
(binary_operator left: (string) @value operator: "%" right: (tuple)? @arguments) @format
[(binary_operator operator: "+") (concatenated_string)] @join
(lambda) @closure
(function_definition name: (_) @name parameters: (_) @arguments body: (_) @block) @function
(class_definition name: (_) @name body: (_) @block) @class
[(typed_parameter . (_) @name type: (_) @type) (default_parameter name: (_) @name value: (_) @value)
 (typed_default_parameter name: (_) @name type: (_) @type value: (_) @value)] @parameter
[(assignment left: (_) @key right: (_) @value) (augmented_assignment left: (_) @key right: (_) @value)] @assignment
(return_statement (_) @result)
[(if_statement consequence: (_) @branch) (elif_clause) @branch (else_clause) @branch (case_clause) @branch]
