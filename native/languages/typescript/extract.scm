; Declarations

((assignment_expression left: (member_expression object: (identifier) @owner property: (_) @_prototype)
   right: (object [(method_definition name: (_) @name)
                   (pair key: (_) @name value: [(function_expression) (arrow_function)] @value)] @symbol.method))
 (#eq? @_prototype "prototype"))
[(function_declaration name: (_) @name) (generator_function_declaration name: (_) @name)] @symbol.function @flag.value
(function_signature name: (_) @name) @symbol.function @flag.value @flag.signature
[(method_definition name: (_) @name) (abstract_method_signature name: (_) @name)] @symbol.method
(method_signature name: (_) @name) @symbol.method @flag.signature
[(class_declaration name: (_) @name) (abstract_class_declaration name: (_) @name)] @symbol.class
(interface_declaration name: (_) @name body: (_) @body) @symbol.interface @scope.class @flag.type @flag.interface
(type_alias_declaration name: (_) @name value: (_) @returns) @symbol.type @scope.alias @flag.type
(enum_declaration name: (_) @name body: (_) @body) @symbol.enum @scope.object
[(internal_module name: (_) @name body: (_) @body @scope.none) (module name: (_) @name body: (_) @body @scope.none)]
  @symbol.namespace @scope.namespace
((call_expression function: (_) @_runner
   arguments: (arguments . [(string) (template_string)] @name [(arrow_function) (function_expression)] @value)) @symbol.test
 (#match? @_runner "^(?:describe|it|test|suite|context|specify)(?:\\.[a-zA-Z]+)*$"))

[(function_declaration body: (_) @body) (generator_function_declaration body: (_) @body)
 (function_expression body: (_) @body) (generator_function body: (_) @body) (method_definition body: (_) @body)
 (function_signature) (method_signature) (abstract_method_signature) (call_signature) (construct_signature)]
  @scope.function
[(arrow_function body: (_) @body) (function_type)] @scope.function @flag.lexical_this
[(class_declaration body: (_) @body) (abstract_class_declaration body: (_) @body) (class body: (_) @body)] @scope.class
[(object) (object_type)] @scope.object
[(statement_block) (for_statement) (for_in_statement) (catch_clause) (switch_body) (conditional_type)] @scope.block

[(export_statement) (ambient_declaration) (lexical_declaration) (variable_declaration)] @is.wrapper
(decorator) @is.prefix
((comment) @is.prefix (#match? @is.prefix "^/[/*][/* ]*(?:@ts-(?:ignore|expect-error)|[@#]__NO_SIDE_EFFECTS__)"))

[(method_definition "static") (method_signature "static") (public_field_definition "static")] @flag.static
[(method_definition "get") (method_signature "get") (abstract_method_signature "get")] @flag.getter
[(method_definition "set") (method_signature "set") (abstract_method_signature "set")] @flag.setter
[(method_definition "async") (function_declaration "async") (function_expression "async") (arrow_function "async")] @flag.async
[(method_definition (accessibility_modifier "private")) (public_field_definition (accessibility_modifier "private"))] @flag.private

(extends_clause value: (_) @extends . type_arguments: (_)? @type_arguments)
(extends_type_clause type: (_) @extends)
(implements_clause (_) @implements)
(type_parameter name: (_) @name constraint: (constraint (_) @type)? value: (default_type (_) @value)?) @type_parameter
[(infer_type . (type_identifier) @name) (mapped_type_clause name: (_) @name)] @type_parameter

; Members

(public_field_definition name: (_) @target type: (_)? @type value: (_)? @value) @bind
(property_signature name: (_) @target type: (_)? @type) @bind
(property_signature "?") @flag.optional
(pair key: [(property_identifier) (string)] @target value: (_) @value) @bind
(shorthand_property_identifier) @target @value @bind @expr.name @pattern.name
(object (spread_element (_) @underlying))
((call_signature) @member @flag.signature (#set! name "()"))
((construct_signature) @member @flag.signature (#set! name "new()"))
((index_signature name: (_)? @is.label type: (_ (_) @returns)) @member @scope.function @flag.lexical_this (#set! name "[]"))

; Functions that are assigned to a prototype, an export or an object

((assignment_expression
   left: (member_expression object: (member_expression object: (identifier) @owner property: (_) @_prototype) property: (_) @name)
   right: [(function_expression) (arrow_function) (generator_function)] @value) @symbol.method
 (#eq? @_prototype "prototype"))
((assignment_expression left: (member_expression object: (_) @_exports property: (_) @name)
   right: [(function_expression) (arrow_function) (generator_function)] @value) @symbol.function @flag.implied
 (#any-of? @_exports "exports" "module.exports"))
((assignment_expression left: (member_expression property: (_) @name) @_whole
   right: [(function_expression !name) (arrow_function)] @value) @symbol.function @flag.implied
 (#eq? @_whole "module.exports"))
((program (expression_statement (assignment_expression left: (member_expression object: (identifier) @owner property: (_) @name)
   right: [(function_expression) (arrow_function) (generator_function)] @value @flag.static) @symbol.method))
 (#not-eq? @owner "module"))
((assignment_expression left: (_) @_whole
   right: [(function_expression name: (_) @name) @symbol.function (class name: (_) @name) @symbol.class] @flag.implied)
 (#eq? @_whole "module.exports"))
[(arguments (function_expression name: (_) @name) @symbol.function @flag.implied)
 (return_statement [(function_expression name: (_) @name) @symbol.function (class name: (_) @name) @symbol.class] @flag.implied)]
(export_statement "default" @name
  value: [(arrow_function) @symbol.function (function_expression !name) @symbol.function (class !name) @symbol.class] @flag.implied)
[(function_expression name: (_) @target) (generator_function name: (_) @target) (class name: (_) @target @pattern.name)] @value @bind

; Entry points

((program (export_statement declaration: [(function_declaration name: (_) @_name) @flag.entry
   (lexical_declaration (variable_declarator name: (_) @_name) @flag.entry)]))
 (#any-of? @_name "GET" "POST" "PUT" "PATCH" "DELETE" "HEAD" "OPTIONS" "handler" "loader" "action" "middleware"
   "getServerSideProps" "getStaticProps" "activate"))
((function_declaration name: (_) @_name) @flag.entry (#eq? @_name "main"))
((class_body (decorator (call_expression function: (_) @_name)) . (decorator)? . (decorator)? . (method_definition) @flag.entry)
 (#any-of? @_name "Get" "Post" "Put" "Patch" "Delete" "All" "Cron" "Interval" "Process" "OnEvent" "Query" "Mutation"
   "MessagePattern" "EventPattern" "HostListener"))
((_ parameters: (formal_parameters . (required_parameter pattern: (_) @_request) . (required_parameter pattern: (_) @_response)))
   @flag.entry
 (#any-of? @_request "req" "_req" "request") (#any-of? @_response "res" "response" "reply"))

; Parameters and results

(required_parameter pattern: (this) type: (_) @type) @receiver
(required_parameter pattern: (rest_pattern (_) @target) type: (_)? @type) @parameter @flag.rest
(required_parameter pattern: (_) @target type: (_)? @type value: (_)? @value) @parameter
(optional_parameter pattern: (_) @target type: (_)? @type value: (_)? @value) @parameter @flag.optional
[(required_parameter [(accessibility_modifier) "readonly"]) (optional_parameter [(accessibility_modifier) "readonly"])] @flag.instance
(arrow_function parameter: (_) @target @parameter)
(_ return_type: (_) @returns)
(construct_signature type: (_) @returns)
(arrow_function body: (_) @return)
(return_statement (_) @return)
(yield_expression (_) @yield)

; Variables

(lexical_declaration "const" (variable_declarator name: (_) @target type: (_)? @type value: (_)? @value) @symbol.const)
(lexical_declaration (variable_declarator name: (_) @target type: (_)? @type value: (_)? @value) @symbol.var)
((variable_declarator name: (_) @target type: (_)? @type value: (_)? @value) @symbol.var (#set! hoist))
(assignment_expression "using" left: (_) @target right: (_) @value) @bind
(assignment_expression left: (_) @target right: (_) @value) @assign @expr.same
((for_in_statement kind: "var" left: (_) @target @bind "of" right: (_) @value) (#set! via "[Symbol.iterator] __element") (#set! hoist))
((for_in_statement kind: _ left: (_) @target @bind "of" right: (_) @value) (#set! via "[Symbol.iterator] __element"))
((for_in_statement kind: "var" left: (_) @target @bind) (#set! hoist))
(for_in_statement kind: _ left: (_) @target @bind)
(catch_clause parameter: (_) @target @bind)

[(property_identifier) (private_property_identifier)] @pattern.name
(shorthand_property_identifier_pattern) @pattern.shorthand
(object_pattern) @pattern.same
(array_pattern) @pattern.tuple
(pair_pattern key: (_) @name value: (_) @target) @pattern.property
[(assignment_pattern left: (_) @target) (object_assignment_pattern left: (_) @target)] @pattern.same
(rest_pattern) @pattern.rest

; Imports and exports

[(import_statement) (export_statement source: (_))] @is.import
((import_statement (import_clause (identifier) @alias @import) source: (_) @source) (#set! item "default"))
(import_statement (import_clause (namespace_import (_) @alias) @import) source: (_) @source)
(import_statement (import_clause (named_imports
  [(import_specifier name: (_) @item alias: (_) @alias) (import_specifier name: (_) @item @alias !alias)] @import))
  source: (_) @source)
(import_statement . source: (_) @source) @import
(import_require_clause (identifier) @alias source: (_) @source) @import
(export_statement (export_clause
  [(export_specifier name: (_) @item alias: (_) @alias) (export_specifier name: (_) @item @alias !alias)] @import @flag.exported)
  source: (_) @source)
(export_statement (namespace_export (_) @alias) @import @flag.exported source: (_) @source)
(export_statement "*" @import @flag.wildcard @flag.exported source: (_) @source)
((call_expression function: (_) @_callee arguments: (arguments . (string) @source)) @expr.import
 (#eq? @_callee "require"))
; As a type, it is the module itself.
[(type_query (call_expression function: (import) arguments: (arguments . (string) @source)) @expr.import)
 (member_expression object: (call_expression function: (import) arguments: (arguments . (string) @source)) @expr.import
   property: (_) @_name (#match? @_name "^[A-Z]"))]
((call_expression function: (import) arguments: (arguments . (string) @source)) @expr.import (#set! builtin "Promise"))

(export_statement "export" . declaration: (_)) @flag.exported
((export_statement "default" [declaration: (_) value: (_)] @value @flag.type @flag.value) @export (#set! name "default"))
(export_statement !source (export_clause (export_specifier name: (_) @value @flag.type @flag.value alias: (_)? @alias) @export))
((export_statement "=" (_) @value) @export (#set! name "="))
((assignment_expression left: (_) @_whole right: (_) @value) @export (#eq? @_whole "module.exports") (#set! name "="))
((assignment_expression left: (member_expression object: (_) @_exports property: (_) @alias) right: (_) @value) @export
 (#any-of? @_exports "exports" "module.exports"))

; Control flow

[(if_statement consequence: (_) @is.conditional) (else_clause) @is.conditional]
[(statement_block) (switch_case) (switch_default) (catch_clause) (ternary_expression) (binary_expression)] @is.conditional
(if_statement) @is.choice
(catch_clause) @is.fallback
[(return_statement) (throw_statement) (continue_statement)] @is.exit
(if_statement condition: (_) @condition consequence: (_) @then alternative: (_)? @else) @branch
(while_statement condition: (_) @condition body: (_) @then) @branch
(ternary_expression condition: (_) @condition consequence: (_) @then @argument alternative: (_) @else @argument) @branch @expr.union
(binary_expression left: (_) @condition "&&" right: (_) @then @value) @branch @test.and @expr.same
(binary_expression left: (_) @condition "||" right: (_) @else) @branch @test.or @expr.union
(unary_expression "!") @test.not
(binary_expression left: (string) @item "in" right: (_) @subject) @test.has
(binary_expression left: (member_expression object: (_) @subject property: (_) @item) ["===" "=="] right: (string) @value) @test.has
(binary_expression left: (member_expression object: (_) @subject property: (_) @item) ["!==" "!="] right: (string) @value) @test.lacks
; A case that others fall into proves nothing.
(switch_statement value: (parenthesized_expression (member_expression object: (_) @subject property: (_) @item))
  body: [(switch_body . (switch_case value: (string) @value) @then @narrow)
         (switch_body (switch_case [(return_statement) (break_statement) (throw_statement) (statement_block)] .)
           . (switch_case value: (string) @value) @then @narrow)])
(binary_expression left: (_) @subject "instanceof" right: (_) @type) @test.type
(call_expression arguments: (arguments . [(identifier) (member_expression)] @subject .)) @test.guard

; Types

(type_identifier) @expr.type_name
(nested_type_identifier module: (_) @object name: (_) @name) @expr.type_member
(nested_identifier object: (_) @object property: (_) @name) @expr.member
((generic_type name: (_) @_name type_arguments: (type_arguments (_) @type)) @expr.result_of (#eq? @_name "ReturnType"))
((generic_type name: (_) @_name type_arguments: (type_arguments (_) @type)) @expr.instance_of (#eq? @_name "InstanceType"))
((generic_type name: (_) @_name type_arguments: (type_arguments (_) @type)) @expr.awaited (#eq? @_name "Awaited"))
(generic_type name: (_) @object type_arguments: (_) @arguments) @expr.index
(lookup_type . (_) @object) @expr.index
[(type_annotation) (type_predicate_annotation) (parenthesized_type) (readonly_type) (optional_type) (literal_type)] @expr.same
(union_type) @expr.union
(intersection_type) @expr.intersection
(tuple_type) @expr.tuple
(tuple_type [(required_parameter type: (_) @value) (optional_parameter type: (_) @value)] @expr.same)
(type_query) @expr.type_of
(constructor_type type: (_) @value) @expr.class_of
(this_type) @expr.this
((array_type (_) @argument) @expr.builtin (#set! builtin "Array"))
((type_predicate type: (_) @argument) @expr.builtin (#set! builtin "__TypeGuard"))
(predefined_type ["void" "never"]) @expr.nothing
(predefined_type ["any" "unknown" "object"]) @expr.unknown
((predefined_type "string") @expr.builtin (#set! builtin "String"))
((predefined_type) @expr.builtin (#set! builtin "Number"))

; Expressions

((member_expression object: (_) @expr.module) (#any-of? @expr.module "exports" "module.exports"))
(identifier) @expr.name @pattern.name
(member_expression object: (_) @object property: (_) @name) @expr.member @pattern.field
; `await f<T>(x)` and `!f<T>(x)` are read as calls of `await f` and `!f`.
(call_expression function: (await_expression (_) @callee) type_arguments: (_) @type_arguments arguments: (arguments) @arguments)
  @expr.call @flag.async
(call_expression function: (unary_expression argument: (_) @callee) type_arguments: (_) arguments: (arguments) @arguments) @expr.call
(call_expression function: (_) @callee type_arguments: (_)? @type_arguments arguments: (arguments)? @arguments) @expr.call
(new_expression constructor: (_) @callee type_arguments: (_)? @type_arguments arguments: (_)? @arguments) @expr.new
(subscript_expression object: (_) @object index: (_) @argument) @expr.index
(as_expression (_) . (_) @type) @expr.cast
[(parenthesized_expression) (non_null_expression) (as_expression) (satisfies_expression) (instantiation_expression)] @expr.same
(sequence_expression (_) @value .) @expr.same
(augmented_assignment_expression ["??=" "||="]) @expr.union
(binary_expression "??") @expr.union
(await_expression) @expr.await
(this) @expr.this
(super) @expr.super
[(null) (undefined)] @expr.nothing
((spread_element) @expr.same (#set! via "[Symbol.iterator] __element"))
((string) @expr.text @pattern.name (#set! builtin "String"))
((number) @expr.text (#set! builtin "Number"))
((template_string) @expr.builtin (#set! builtin "String"))
([(true) (false) (binary_expression) (unary_expression)] @expr.builtin (#set! builtin "Number"))
((regex) @expr.builtin (#set! builtin "RegExp"))
((call_expression function: (_) @_callee arguments: (arguments . (array . (_) . (_)) @expr.tuple)) (#eq? @_callee "Promise.all"))
((array) @arguments @expr.builtin (#set! builtin "Array"))

; Methods that a statement runs

((for_in_statement "await" "of" @runs right: (_) @object) (#set! name "[Symbol.asyncIterator]|[Symbol.iterator]"))
([(for_in_statement "of" @runs right: (_) @object) (array (spread_element "..." @runs (_) @object))]
 (#set! name "[Symbol.iterator]"))

; Names in strings

[(call_expression function: (subscript_expression object: (_) @object index: (_) @spells))
 (subscript_expression object: (this) @object index: [(identifier) (template_string) (binary_expression)] @spells)]
(string_fragment) @is.fragment
[(string) (template_string) (parenthesized_expression) (binary_expression operator: "+")] @is.joined
(as_expression (_) . (_) @is.aside) @is.joined

; A function that only loads a module stands for its default export, as a lazy component or route does.
((arrow_function body: [
   (call_expression function: (import) arguments: (arguments . (string) @spells)) @object
   (statement_block . (return_statement (call_expression function: (import) arguments: (arguments . (string) @spells)) @object))])
 (#set! name "default"))
