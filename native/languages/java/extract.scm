; Declarations

(package_declaration [(identifier) (scoped_identifier)] @package) @is.import
[(class_declaration name: (_) @name body: (_) @body) (record_declaration name: (_) @name body: (_) @body)]
  @symbol.class @scope.class
[(interface_declaration name: (_) @name body: (_) @body) (annotation_type_declaration name: (_) @name body: (_) @body)]
  @symbol.interface @scope.class @flag.interface
(enum_declaration name: (_) @name body: (_) @body) @symbol.enum @scope.class
[(method_declaration name: (_) @name body: (_)? @body) (annotation_type_element_declaration name: (_) @name)]
  @symbol.function @scope.function @flag.value
((constructor_declaration name: (_) @name body: (_) @body) @symbol.method @scope.function (#set! name "<init>"))
(lambda_expression body: (_) @body) @scope.function @flag.lexical_this

; A record's components are its fields, their accessors, and the parameters of a constructor.
((record_declaration parameters: (_) @member @scope.function) (#set! name "<init>"))
(record_declaration parameters: (_ [(formal_parameter) (spread_parameter)] @flag.instance @flag.getter))
((compact_constructor_declaration name: (_) @name body: (_) @body) @symbol.method @scope.function (#set! name "<compact>"))

; A constant is a field. One that has a body is a class as well.
(enum_declaration name: (_) @type body: (enum_body (enum_constant name: (_) @target @bind @flag.static)))
((enum_constant name: (_) @name body: (_) @value) @symbol.class (#set! name "<constant>"))
(enum_declaration name: (_) @extends body: (enum_body (enum_constant body: (_) @body @scope.class)))
((enum_declaration "enum" @extends @expr.builtin name: (_) @argument) (#set! builtin "Enum"))
(object_creation_expression type: (_) @extends (class_body) @body @scope.class)

(superclass (_) @extends)
(extends_interfaces (type_list (_) @extends))
(super_interfaces (type_list (_) @implements))
(type_parameter (type_identifier) @name (type_bound)? @type) @type_parameter

(_ (modifiers ["public" "protected"])) @flag.exported
(_ (modifiers "private")) @flag.private
(_ (modifiers "static")) @flag.static
(class_declaration (modifiers "final")) @flag.final
(method_declaration (modifiers "default")) @flag.optional
((method_declaration (modifiers (marker_annotation name: (_) @_name))) @flag.override (#eq? @_name "Override"))

; Entry points

((method_declaration name: (_) @_name) @flag.entry
 (#any-of? @_name "main" "doGet" "doPost" "doPut" "doDelete" "handleRequest"))
((method_declaration (modifiers (_ name: (_) @_name))) @flag.entry
 (#any-of? @_name "RequestMapping" "GetMapping" "PostMapping" "PutMapping" "PatchMapping" "DeleteMapping" "MessageMapping"
   "GET" "POST" "PUT" "PATCH" "DELETE" "Scheduled" "EventListener" "KafkaListener" "RabbitListener" "JmsListener"
   "ExceptionHandler" "Bean" "PostConstruct"))
((method_declaration (modifiers (_ name: (_) @_name))) @flag.test
 (#match? @_name "Test$|^Test(?:Factory|Template)$"))
((method_declaration (modifiers (_ name: (_) @_name))) @flag.entry
 (#match? @_name "^(?:Before|After)(?:Each|All|Class|Method)?$"))

; Parameters, results and variables. In `int a[]`, the brackets stand for the type.

((_ type: (_) @argument [dimensions: (dimensions) @expr.builtin (variable_declarator dimensions: (_) @expr.builtin)])
 (#set! builtin "__Array"))
(formal_parameter name: (_) @target dimensions: (_) @type) @parameter
(formal_parameter type: (_) @type name: (_) @target) @parameter
(spread_parameter (_) @type . (variable_declarator name: (_) @target)) @parameter @flag.rest
(inferred_parameters (_) @target @parameter)
(lambda_expression parameters: (identifier) @target @parameter)
(method_declaration dimensions: (_) @returns)
[(method_declaration type: (_) @returns !dimensions) (annotation_type_element_declaration type: (_) @returns)]
(lambda_expression body: (_) @return)
(return_statement (_) @return)

[(block) (constructor_body) (for_statement) (enhanced_for_statement) (catch_clause) (try_with_resources_statement)
 (switch_block) (switch_rule)] @scope.block
((_ type: (_) @_type declarator: (_ name: (_) @target value: (_) @value) @bind) (#eq? @_type "var"))
(variable_declarator name: (_) @target dimensions: (_) @type) @bind
(_ type: (_) @type declarator: (_ name: (_) @target value: (lambda_expression)? @value) @bind)
((resource type: (_) @_type name: (_) @target value: (_) @value) @bind (#eq? @_type "var"))
(resource type: (_) @type name: (_) @target) @bind
((enhanced_for_statement type: (_) @_type name: (_) @target @bind value: (_) @value)
 (#eq? @_type "var") (#set! via "iterator next"))
(enhanced_for_statement type: (_) @type name: (_) @target @bind)
(catch_formal_parameter (catch_type) @type name: (_) @target) @bind
(instanceof_expression right: (_) @type name: (_) @target) @bind
[(type_pattern (_) @type . (identifier) @target) (record_pattern_component (_) @type . (identifier) @target)] @bind
(assignment_expression left: (_) @target right: (lambda_expression) @value) @assign

; Imports

[(import_declaration) (module_declaration)] @is.import
(import_declaration [(identifier) (scoped_identifier)] @source (asterisk)) @import @flag.wildcard
(import_declaration (scoped_identifier scope: (_) @source name: (_) @item @alias)) @import

; Types

((type_identifier) @expr.unknown (#eq? @expr.unknown "var"))
(type_identifier) @expr.type_name
(scoped_type_identifier . (_) @object (type_identifier) @name .) @expr.type_member
[(marker_annotation name: (identifier) @expr.type_name) (annotation name: (identifier) @expr.type_name)
 (record_pattern . (identifier) @expr.type_name)]
(scoped_identifier scope: (_) @object name: (_) @name) @expr.type_member
(generic_type . (_) @object (type_arguments) @arguments) @expr.index
[(annotated_type (_) @value .) (wildcard ["extends" (super)] (_) @value .) (type_bound . (_) @value .)] @expr.same
(type_bound) @expr.intersection
(catch_type . (_) @value .) @expr.same
((array_type element: (_) @argument dimensions: (_ "[" "[")) @expr.builtin (#set! builtin "__Matrix"))
((array_type element: (_) @argument) @expr.builtin (#set! builtin "__Array"))
(void_type) @expr.nothing
([(boolean_type) (true) (false) (instanceof_expression) (unary_expression "!")
  (binary_expression operator: ["==" "!=" "<" ">" "<=" ">=" "&&" "||"])] @expr.builtin (#set! builtin "__boolean"))
([(integral_type "char") (character_literal)] @expr.builtin (#set! builtin "__char"))
((integral_type "byte") @expr.builtin (#set! builtin "__byte"))
((integral_type "short") @expr.builtin (#set! builtin "__short"))
([(integral_type "long") (decimal_integer_literal) @_number (hex_integer_literal) @_number (octal_integer_literal) @_number
  (binary_integer_literal) @_number] @expr.builtin (#match? @_number "[lL]$") (#set! builtin "__long"))
([(integral_type) (decimal_integer_literal) (hex_integer_literal) (octal_integer_literal) (binary_integer_literal)]
  @expr.builtin (#set! builtin "__int"))
([(floating_point_type "float") (decimal_floating_point_literal) @_number (hex_floating_point_literal) @_number]
  @expr.builtin (#match? @_number "[fF]$") (#set! builtin "__float"))
([(floating_point_type) (decimal_floating_point_literal) (hex_floating_point_literal)] @expr.builtin (#set! builtin "__double"))

; Expressions

[(labeled_statement (identifier) @is.label) (break_statement (_) @is.label) (continue_statement (_) @is.label)
 (element_value_pair key: (_) @is.label) (switch_label (identifier) @is.label)]
(identifier) @expr.name @pattern.name
(field_access object: (_) @type field: (this)) @expr.cast
(field_access object: (_) @object field: (_) @name) @expr.member
(method_invocation object: (_)? @object type_arguments: (_)? @type_arguments name: (_) @name arguments: (_) @arguments) @expr.call
(explicit_constructor_invocation constructor: (_) @callee arguments: (_) @arguments) @expr.call
(object_creation_expression type: (_) @callee arguments: (_) @arguments) @expr.new
(method_reference . (_) @object "::" (identifier) @name) @expr.method
(method_reference . (_) @value "new") @expr.same
(array_access array: (_) @object index: (_) @argument) @expr.index
((array_creation_expression type: (_) @argument [(dimensions_expr) (dimensions)] . [(dimensions_expr) (dimensions)])
  @expr.cast (#set! builtin "__Matrix"))
((array_creation_expression type: (_) @argument (dimensions "[" "[")) @expr.cast (#set! builtin "__Matrix"))
((array_creation_expression type: (_) @argument) @expr.cast (#set! builtin "__Array"))
((class_literal (_) @argument) @expr.cast (#set! builtin "Class"))
(cast_expression type: (_) @type) @expr.cast
[(parenthesized_expression) (update_expression) (assignment_expression)] @expr.same
(ternary_expression consequence: (_) @argument alternative: (_) @argument) @expr.union
([(string_literal) (binary_expression left: (string_literal)) (binary_expression right: (string_literal))]
  @expr.builtin (#set! builtin "String"))
([(binary_expression left: (_) @object operator: ["<<" ">>" ">>>"]) (unary_expression operand: (_) @object)]
  @expr.call (#set! name "__promote"))
((binary_expression left: (_) @object right: (_) @argument) @expr.call (#set! name "__combine"))
(this) @expr.this
(super) @expr.super
(block) @expr.unknown
(null_literal) @expr.nothing

; Methods that a statement runs, and classes that a string names

((enhanced_for_statement ":" @runs value: (_) @object) (#set! name "iterator>hasNext iterator>next"))
((resource type: (_) @_type "=" @runs value: (_) @object) (#eq? @_type "var") (#set! name "close"))
((resource type: (_) @owner "=" @runs) (#set! name "close"))
((string_literal . (string_fragment) @path .) (#match? @path "^(?:[a-z][a-z0-9_]*\\.)+[A-Z][a-zA-Z0-9_]*$"))
