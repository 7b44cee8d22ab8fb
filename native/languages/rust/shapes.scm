; `macros.rs` shows the grammar `m?(…)` for `m!(…)`.
(call_expression function: (try_expression (identifier) @_name) arguments: (arguments . (_) @value) @arguments (#eq? @_name "format")) @format
(call_expression function: [(identifier) @name (scoped_identifier) @name (field_expression value: (_) @receiver field: (_) @name)
   (generic_function function: (_) @name)] arguments: (_) @arguments) @call
(call_expression function: (try_expression (identifier) @name) arguments: (_) @arguments) @call
(attribute_item (attribute (scoped_identifier) @name arguments: (_) @arguments)) @decorator
(field_expression value: (_) @receiver field: (_) @name) @member
[(array_expression) (tuple_expression)] @collection
[(parenthesized_expression (_) @value) (reference_expression value: (_) @value) (await_expression (_) @value)
 (try_expression (_) @value)] @same
[(string_literal) (raw_string_literal)] @string
(closure_expression) @closure
(function_item name: (_) @name parameters: (_) @arguments body: (_) @block) @function
(parameter pattern: (_) @name type: (_) @type) @parameter
[(let_declaration pattern: (_) @key value: (_) @value) (assignment_expression left: (_) @key right: (_) @value)] @assignment
[(function_item body: (block (_) @result .)) (return_expression (_) @result)]
