; Declarations

(namespace_definition name: (_)? @name body: (_) @body) @scope.namespace
(namespace_definition name: (_) @name !body) @scope.namespace @is.heading @is.import
([(class_declaration name: (_) @name body: (_) @body) (trait_declaration name: (_) @name body: (_) @body)]
  @symbol.class @scope.class (#set! hoist "namespace"))
((interface_declaration name: (_) @name body: (_) @body) @symbol.interface @scope.class @flag.interface
 (#set! hoist "namespace"))
((enum_declaration name: (_) @name body: (_) @body) @symbol.enum @scope.class (#set! hoist "namespace"))
((function_definition name: (_) @name body: (_) @body) @symbol.function @scope.function (#set! hoist "namespace"))
(method_declaration name: (_) @name body: (_)? @body) @symbol.function @scope.function
(anonymous_class body: (_) @body) @scope.class
[(anonymous_function body: (_) @body) (arrow_function body: (_) @body @return)] @scope.function @flag.lexical_this
(property_hook (name) @is.label body: (_)? @body) @scope.function

(const_declaration [(visibility_modifier) (final_modifier)]? @is.prefix) @is.wrapper
(const_declaration type: (_) @is.prefix)
(const_element . (name) @name "=" (_) @value) @symbol.const
((function_call_expression function: (name) @_name
   arguments: (arguments . (argument (_ . (string_content) @name .)) . (argument) @value)) @symbol.const
 (#eq? @_name "define") (#match? @name "^\\w+$") (#set! hoist "module"))
(enum_declaration name: (_) @type @expr.type_name body: (_ (enum_case name: (_) @target @pattern.name) @bind @flag.static))
(property_declaration type: (_)? @type (property_element name: (_) @target default_value: (_)? @value) @bind)
((function_call_expression function: (name) @_name
   arguments: (arguments . (argument [(string) (encapsed_string)] @name)
     . (argument [(anonymous_function) (arrow_function)] @value))) @symbol.test
 (#any-of? @_name "describe" "it" "test"))

(base_clause (_) @extends)
(class_interface_clause (_) @implements)
(use_declaration [(name) (qualified_name) (relative_name)] @copies)
; `insteadof` and `as` give the class a name for a trait's method.
(use_instead_of_clause . (class_constant_access_expression (name) @target @pattern.name .) @value) @bind @is.alias
(use_as_clause . (_) @value (name) @target @pattern.name .) @bind @is.alias
(use_declaration (use_list (use_as_clause . (name) @name @expr.member))) @owner @expr.intersection

(attribute_list) @is.prefix
((comment) @is.prefix (#match? @is.prefix "^/\\*\\*(?s:.)*@(?:[A-Z]|(?:test|dataProvider|depends)\\b)"))
((_ (visibility_modifier) @_word) @flag.private (#match? @_word "^(?i:private)$"))
(method_declaration (static_modifier)) @flag.static
(method_declaration !body) @flag.signature
(class_declaration (final_modifier)) @flag.final

; Entry points

((method_declaration attributes: (_ (_ (attribute . (_) @_name)))) @flag.entry
 (#match? @_name "(?:^|\\\\)(?:Route|Get|Post|Put|Patch|Delete|AsEventListener|AsMessageHandler|AsCronTask)$"))
((declaration_list (method_declaration name: (_) @_name) @flag.entry)
 (#any-of? @_name "__invoke" "handle" "execute"))
((method_declaration attributes: (_ (_ (attribute . (_) @_name)))) @flag.test
 (#match? @_name "(?:^|\\\\)Test$"))
((method_declaration attributes: (_ (_ (attribute . (_) @_name)))) @flag.entry
 (#match? @_name "(?:^|\\\\)(?:Before|After)$"))
((declaration_list (comment) @_doc . (method_declaration) @flag.test) (#match? @_doc "@test\\b"))

; Parameters, results and variables

(simple_parameter type: (_)? @type name: (_) @target default_value: (_)? @value) @parameter
(variadic_parameter type: (_)? @type name: (_) @target) @parameter @flag.rest
(property_promotion_parameter type: (_)? @type name: [(variable_name) @target (by_ref (_) @target)]
  default_value: (_)? @value) @parameter @flag.instance
(_ return_type: (_) @returns)
(return_statement (_) @return)
((yield_expression "yield from" (_) @value) @yield @expr.same (#set! via "__element"))
(yield_expression (_) @yield)

[(assignment_expression left: (_) @target right: (_) @value)
 (reference_assignment_expression left: (_) @target right: (_) @value)] @bind
(augmented_assignment_expression left: (_) @target operator: "??=" right: (_) @value) @bind @is.conditional
(static_variable_declaration name: (_) @target value: (_)? @value) @bind
(global_declaration (variable_name) @target @bind)
(foreach_statement (pair . (_) @target @bind))
((foreach_statement . (_) @value . [(pair (_) . (_) @target @bind) (variable_name) @target @bind (by_ref) @target @bind
   (list_literal) @target @bind])
 (#set! via "__element"))
(catch_clause type: (_) @type name: (_) @target @bind)

(list_literal "=>") @pattern.rest
(list_literal) @pattern.tuple
(by_ref) @pattern.same @expr.same

; Imports

(namespace_use_declaration) @is.import
(namespace_use_declaration type: _ body: (_ (namespace_use_clause) @flag.value))
(namespace_use_declaration . (namespace_use_clause type: _) (namespace_use_clause) @flag.value)
(namespace_use_clause type: _) @flag.value
(namespace_use_declaration (namespace_name) @owner
  body: (_ (namespace_use_clause . (_) @source alias: (_)? @alias) @use))
(namespace_use_declaration (namespace_use_clause . (_) @source alias: (_)? @alias) @use)

; `explicit` is from the file's own folder, and `instance` from the one above that.
((_ . ["require" "require_once" "include" "include_once"]
   [(binary_expression left: (_) @_base operator: "." right: (_ . (string_content) @source .))
    (parenthesized_expression (binary_expression left: (_) @_base operator: "." right: (_ . (string_content) @source .)))])
 @import @flag.explicit (#match? @_base "^(?:__DIR__|dirname\\(\\s*__FILE__\\s*\\))$"))
((_ . ["require" "require_once" "include" "include_once"]
   [(binary_expression left: (_) @_base operator: "." right: (_ . (string_content) @source .))
    (parenthesized_expression (binary_expression left: (_) @_base operator: "." right: (_ . (string_content) @source .)))])
 @import @flag.explicit @flag.instance
 (#match? @_base "^\\\\?dirname\\(\\s*(?:__DIR__|dirname\\(\\s*__FILE__\\s*\\)|__FILE__,\\s*2)\\s*\\)$"))
((_ . ["require" "require_once" "include" "include_once"]
   [(_ . (string_content) @source .) (parenthesized_expression (_ . (string_content) @source .))])
 @import (#match? @source "[./]"))

; Control flow

[(if_statement body: (_) @is.conditional) (while_statement body: (_) @is.conditional)
 (for_statement body: (_) @is.conditional) (foreach_statement body: (_) @is.conditional)
 (try_statement body: (_) @is.conditional)]
[(else_if_clause) (else_clause) (catch_clause) (case_statement) (default_statement)] @is.conditional
(if_statement) @is.choice
[(return_statement) (continue_statement) (exit_statement) (expression_statement (throw_expression))] @is.exit
(if_statement condition: (_) @condition body: (_) @then alternative: (else_clause)? @else) @branch
(else_if_clause condition: (_) @condition body: (_) @then) @branch
(while_statement condition: (_) @condition body: (_) @then) @branch
(conditional_expression condition: (_) @condition body: (_) @then alternative: (_) @else) @branch
(binary_expression left: (_) @condition operator: ["&&" "and"] right: (_) @then) @branch @test.and
(binary_expression left: (_) @condition operator: ["||" "or"] right: (_) @else) @branch @test.or
(match_conditional_expression conditional_expressions: (_ . (_) @condition .) return_expression: (_) @then) @branch
((expression_statement (function_call_expression function: (_) @_name arguments: (_ . (argument) @condition))) @assume
 (#match? @_name "^\\\\?assert$"))
(unary_op_expression operator: "!") @test.not
(binary_expression left: (_) @subject operator: "instanceof" right: (_) @type) @test.type

; Types

((named_type (name) @_name) @expr.this (#eq? @_name "static"))
[(named_type) (optional_type)] @expr.same
[(union_type) (disjunctive_normal_form_type) (type_list)] @expr.union
(intersection_type) @expr.intersection
((primitive_type) @expr.builtin (#any-of? @expr.builtin "array" "iterable") (#set! builtin "__Array"))
((primitive_type) @expr.unknown (#any-of? @expr.unknown "mixed" "object" "callable"))
[(primitive_type) (bottom_type) (null)] @expr.nothing

; Names. Where one stands says whether it is that of a class, or of a function or a constant.

[(variable_name (name) @is.label) (namespace_name (name) @is.label) (goto_statement (name) @is.label)
 (named_label_statement (name) @is.label)]
(exit_statement "exit" @name) @expr.call
([(expression_statement (name) @name @expr.call) (binary_expression right: (name) @name @expr.call)]
 (#any-of? @name "die" "exit"))
((relative_scope) @expr.super (#eq? @expr.super "parent"))
([(relative_scope) @expr.this @flag.class_receiver (object_creation_expression (name) @expr.this @flag.class_receiver)
  (binary_expression operator: "instanceof" right: (name) @expr.this @flag.class_receiver)]
 (#eq? @expr.this "static"))
(relative_scope) @expr.type_name
[(named_type [(name) (_ (name) @name .)] @expr.type_name)
 (base_clause [(name) (_ (name) @name .)] @expr.type_name)
 (class_interface_clause [(name) (_ (name) @name .)] @expr.type_name)
 (use_instead_of_clause "insteadof" (name) @expr.type_name)]
(_ . ["new" "use"] [(name) (qualified_name (name) @name) (relative_name (name) @name)] @expr.type_name)
(_ [(name) (qualified_name (name) @name) (relative_name (name) @name)] @expr.type_name . "::")
(attribute . [(name) (qualified_name (name) @name) (relative_name (name) @name)] @expr.type_name)
(binary_expression operator: "instanceof"
  right: [(name) (qualified_name (name) @name) (relative_name (name) @name)] @expr.type_name)
[(name) (qualified_name (name) @name) (relative_name (name) @name)] @expr.name
((variable_name) @expr.this (#eq? @expr.this "$this"))
(variable_name) @expr.name @pattern.name

; Expressions. With `(...)`, a function is named but not called.

(function_call_expression function: (_) @value arguments: (_ (variadic_placeholder))) @expr.same
[(member_call_expression object: (_) @object name: (name) @name arguments: (_ (variadic_placeholder)))
 (scoped_call_expression scope: (_) @object name: (name) @name arguments: (_ (variadic_placeholder)))] @expr.member
((shell_command_expression . "`" @name) @expr.call (#set! name "shell_exec"))
; The functions that take the name of another.
((function_call_expression function: (name) @_name arguments: (_ . (argument (_ . (string_content) @expr.name .))))
 (#match? @expr.name "^[\\w\\\\]+$")
 (#any-of? @_name "array_map" "call_user_func" "call_user_func_array" "register_shutdown_function" "set_error_handler"
   "set_exception_handler" "spl_autoload_register"))
((function_call_expression function: (name) @_name arguments: (_ . (_) . (argument (_ . (string_content) @expr.name .))))
 (#match? @expr.name "^[\\w\\\\]+$")
 (#any-of? @_name "add_action" "add_filter" "add_shortcode" "array_filter" "array_reduce" "array_walk"
   "preg_replace_callback" "register_activation_hook" "register_deactivation_hook" "uasort" "uksort" "usort"))
(function_call_expression function: (_) @callee arguments: (_) @arguments) @expr.call
[(member_call_expression object: (_) @object name: (name) @name arguments: (_) @arguments)
 (nullsafe_member_call_expression object: (_) @object name: (name) @name arguments: (_) @arguments)
 (scoped_call_expression scope: (_) @object name: (name) @name arguments: (_) @arguments)] @expr.call
(object_creation_expression . (_) @callee (arguments)? @arguments) @expr.new
([(member_access_expression object: (_) @object name: (name) @name)
  (nullsafe_member_access_expression object: (_) @object name: (name) @name)] @expr.member @pattern.field
 (#set! prefix "$"))
(scoped_property_access_expression scope: (_) @object name: (variable_name) @name) @expr.member
((class_constant_access_expression . (_) @value (name) @name) @expr.same (#eq? @name "class"))
(class_constant_access_expression . (_) @object (name) @name) @expr.member
; `[Cart::class, 'total']` and `[$this, 'total']`.
((array_creation_expression . (array_element_initializer . (_) @object .)
   . (array_element_initializer . (_ . (string_content) @name .) .) .) @expr.member
 (#match? @object "^\\$this$|::class$") (#match? @name "^\\w+$"))
((array_creation_expression) @arguments @expr.builtin (#set! builtin "__Array"))
((argument name: (_) @name (_) @value .) @expr.keyword (#set! prefix "$"))
[(argument (_) @value .) (array_element_initializer (_) @value .)] @expr.same
(subscript_expression . (_) @object) @expr.index
[(parenthesized_expression) (error_suppression_expression)] @expr.same
[(assignment_expression right: (_) @value) (reference_assignment_expression right: (_) @value)
 (clone_expression [(arguments . (_) @value) (_) @value])] @expr.same
(conditional_expression body: (_) @argument alternative: (_) @argument) @expr.union
[(conditional_expression) (binary_expression operator: "??") (augmented_assignment_expression operator: "??=")
 (match_block)] @expr.union
[(match_expression body: (_) @value) (match_conditional_expression return_expression: (_) @value)
 (match_default_expression return_expression: (_) @value)] @expr.same
[(throw_expression) (boolean)] @expr.nothing

; Methods that a statement runs

((foreach_statement . (_) @object "as" @runs) (#set! name "getIterator current key next rewind valid"))
((assignment_expression left: (subscript_expression . (_) @object "[" @runs)) (#set! name "offsetSet"))
((unset_statement (subscript_expression . (_) @object "[" @runs)) (#set! name "offsetUnset"))
((function_call_expression function: (name) @_name arguments: (_ (argument (subscript_expression . (_) @object "[" @runs))))
 (#eq? @_name "isset") (#set! name "offsetExists"))
((subscript_expression . (_) @object "[" @runs) (#set! name "offsetGet"))
((function_call_expression function: (name) @runs arguments: (_ . (argument) @object)) (#eq? @runs "count") (#set! name "="))
((cast_expression type: (_) @runs value: (_) @object) (#eq? @runs "string") (#set! name "__toString"))
((clone_expression "clone" @runs (_) @object) (#set! name "__clone"))

; Names in strings

[(member_call_expression object: (_) @object name: [(variable_name) (binary_expression) (encapsed_string)] @spells)
 (scoped_call_expression scope: (_) @object name: [(variable_name) (binary_expression) (encapsed_string)] @spells)]
(string_content) @is.fragment
[(string) (encapsed_string) (binary_expression operator: ".")] @is.joined
((string) @path (#match? @path "^'\\\\*[A-Z][a-zA-Z0-9_]*(?:\\\\+[A-Z][a-zA-Z0-9_]*)+(?:(?:@|::)[a-zA-Z0-9_]+)?'$"))

; What callers pass

[(function_call_expression) (member_call_expression) (nullsafe_member_call_expression) (scoped_call_expression)
 (object_creation_expression)] @passes
