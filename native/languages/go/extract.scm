; Declarations

(package_clause (_) @package @is.label)
((comment) @build_condition (#match? @build_condition "^//go:build "))
(function_declaration name: (_) @name body: (_)? @body) @symbol.function @scope.function
(method_declaration
  receiver: (parameter_list (parameter_declaration type: [
    (type_identifier) @owner
    (generic_type type: (_) @owner)
    (pointer_type [(type_identifier) @owner (generic_type type: (_) @owner)])]))
  name: (_) @name body: (_)? @body) @symbol.method @scope.function
(method_elem name: (_) @name) @symbol.method @scope.function @flag.signature
(func_literal body: (_) @body) @scope.function
(function_type) @scope.function

(type_spec name: (_) @name type: (interface_type "{" @body) @scope.none) @symbol.interface @scope.class @flag.interface
(type_spec name: (_) @name type: (struct_type (_) @body) @scope.none) @symbol.type @scope.class
(type_spec name: (_) @name type: (_) @underlying) @symbol.type @scope.class
(type_alias name: (_) @name type: (_) @returns) @symbol.type @scope.alias
(struct_type) @scope.object
(interface_type) @scope.object @flag.interface
(interface_type (type_elem . [(type_identifier) (qualified_type) (generic_type)] @extends .))
(field_declaration name: (_) @target type: (_) @type) @bind
(field_declaration !name
  type: [(type_identifier) @target (qualified_type name: (_) @target)
         (generic_type type: [(type_identifier) @target (qualified_type name: (_) @target)])] @type @extends) @bind

(type_parameter_declaration name: (_) @name type: (_) @type) @type_parameter
(method_declaration receiver: (parameter_list (parameter_declaration type: [
  (generic_type type_arguments: (type_arguments (type_elem (type_identifier) @name @type_parameter)))
  (pointer_type (generic_type type_arguments: (type_arguments (type_elem (type_identifier) @name @type_parameter))))])))

[(type_declaration) (const_declaration) (var_declaration) (var_spec_list)] @is.wrapper
((comment) @is.prefix (#match? @is.prefix "^//(?:go:[^g]|export )"))
(const_spec !value) @is.sequenced
((const_spec value: (_) @_value) @is.sequenced (#match? @_value "iota"))

; Entry points

((function_declaration name: (_) @_name) @flag.entry (#any-of? @_name "main" "init"))
([(function_declaration parameters: (parameter_list . (parameter_declaration type: (_) @_type)))
  (method_declaration parameters: (parameter_list . (parameter_declaration type: (_) @_type)))] @flag.entry
 (#any-of? @_type "http.ResponseWriter" "*gin.Context" "echo.Context" "*fiber.Ctx" "*cobra.Command" "*cli.Context"))

; Parameters and results

(method_declaration receiver: (parameter_list (parameter_declaration name: (_) @target type: (_) @type) @receiver))
(_ parameters: (parameter_list [
  (parameter_declaration name: (_)? @target type: (_) @type) @parameter
  (variadic_parameter_declaration name: (_)? @target type: (_) @type) @parameter @flag.rest]))
(_ result: (parameter_list (parameter_declaration name: (_)? @target type: (_) @type @returns) @bind))
(_ result: [(type_identifier) (qualified_type) (generic_type) (pointer_type) (slice_type) (array_type) (map_type)
            (channel_type) (function_type) (struct_type) (interface_type)] @returns)

; Variables

[(block) (if_statement) (for_statement) (expression_switch_statement) (type_switch_statement)
 (expression_case) (type_case) (default_case) (communication_case)] @scope.block
(const_spec name: (_) @target type: (_) @type) @symbol.const
[(const_spec) (var_spec)] @pattern.list
(const_spec value: (_) @value) @target @symbol.const
(const_declaration . (const_spec type: (_) @type) (const_spec name: (_) @target) @symbol.const)
(const_spec name: (_) @target) @symbol.const
(var_spec name: (_) @target type: (_) @type) @symbol.var
(var_spec value: (_) @value) @target @symbol.var
(short_var_declaration left: (_) @target right: (_) @value) @bind
(receive_statement left: (_) @target ":=" right: (_) @value) @bind
((range_clause left: (expression_list . (_) @target @bind) ":=" right: (_) @value) (#set! via "key"))
((range_clause left: (expression_list (_) . (_) @target @bind) ":=" right: (_) @value) (#set! via "element"))
(type_switch_statement alias: (_) @target @bind value: (_) @value)
(type_switch_statement alias: (_) @subject (type_case "case" . type: (_) @type . ":" (statement_list) @then) @narrow)

; Imports

(import_declaration) @is.import
(import_spec name: (package_identifier) @alias path: (_) @source) @import
(import_spec name: (dot) path: (_) @source) @import @flag.wildcard
(import_spec path: (_) @source) @import

; Types

(type_identifier) @expr.type_name @pattern.name
(qualified_type package: (_) @object name: (_) @name) @expr.type_member
(generic_type type: (_) @object type_arguments: (_) @arguments) @expr.index
[(pointer_type) (parenthesized_type)] @expr.same
[(type_elem) (type_constraint)] @expr.union
([(slice_type element: (_) @argument) (array_type element: (_) @argument)
  (implicit_length_array_type element: (_) @argument)] @expr.builtin (#set! builtin "slice"))
((map_type key: (_) @argument value: (_) @argument) @expr.builtin (#set! builtin "table"))
((channel_type value: (_) @argument) @expr.builtin (#set! builtin "channel"))

; Expressions

[(identifier) (package_identifier)] @expr.name @pattern.name
(field_identifier) @pattern.name
(expression_list) @expr.list @pattern.list
(selector_expression operand: (_) @object field: (_) @name) @expr.member
((call_expression function: (identifier) @_name arguments: (argument_list . (_) @type)) @expr.cast
 (#any-of? @_name "new" "make"))
(call_expression function: (_) @callee type_arguments: (_)? @type_arguments arguments: (_) @arguments) @expr.call
; `f[T](x)` parses as a conversion.
(type_conversion_expression type: (generic_type) @callee operand: (_) @argument) @expr.call
[(type_conversion_expression type: (_) @type) (type_assertion_expression type: (_) @type)] @expr.cast
(composite_literal type: (_) @type) @expr.literal
(index_expression operand: (_) @object index: (_) @argument) @expr.index
(type_instantiation_expression type: (_) @object) @expr.index
((unary_expression operator: "<-" operand: (_) @value) @expr.same (#set! via "element"))
[(unary_expression operand: (_) @value) (slice_expression operand: (_) @value) (parenthesized_expression (_) @value)
 (binary_expression left: (_) @value operator: ["+" "-" "*" "/" "%" "|" "&" "^" "&^" "<<" ">>"])] @expr.same
(nil) @expr.nothing

; A key is the name of a field, unless the literal is evidently a map or a list.
[(composite_literal type: [(type_identifier) (qualified_type) (generic_type) (struct_type)]
   body: (literal_value (keyed_element key: (literal_element (identifier) @is.label))))
 (literal_element (literal_value (keyed_element key: (literal_element (identifier) @is.label))))]
