; Declarations. A namespace is no symbol, so a type keeps its name however that is written.

[(namespace_declaration name: (_) @name) (file_scoped_namespace_declaration name: (_) @name)] @scope.namespace
[(namespace_declaration name: (_) @is.import) (file_scoped_namespace_declaration name: (_) @is.import)]
[(class_declaration name: (_) @name body: (_)? @body) (struct_declaration name: (_) @name body: (_)? @body)
 (record_declaration name: (_) @name body: (_)? @body) (union_declaration name: (_) @name body: (_)? @body)]
  @symbol.class @scope.class
(interface_declaration name: (_) @name body: (_)? @body) @symbol.interface @scope.class @flag.interface
(enum_declaration name: (_) @name body: (_)? @body) @symbol.enum @scope.class
(delegate_declaration type: (_) @returns name: (_) @name) @symbol.type @scope.function
(method_declaration returns: (_) @returns name: (_) @name body: (_)? @body) @symbol.method @scope.function @flag.value
(local_function_statement type: (_) @returns name: (_) @name body: (_)? @body) @symbol.function @scope.function
[(property_declaration type: (_) @returns name: (_) @name . (_) @body)
 (event_declaration type: (_) @returns name: (_) @name accessors: (_)? @body)]
  @symbol.method @scope.function @flag.getter @flag.value
((constructor_declaration (modifier "static") name: (_) @name body: (_)? @body) @symbol.method @scope.function
 (#set! name "<static>"))
((constructor_declaration name: (_) @name body: (_)? @body) @symbol.method @scope.function (#set! name "<init>"))
((indexer_declaration type: (_) @returns "this" @name parameters: (_) . (_) @body) @symbol.method @scope.function
 (#set! name "[]"))
((conversion_operator_declaration "implicit" @name type: (_) @returns body: (_)? @body) @symbol.method @scope.function
 (#set! name "__convert"))
(operator_declaration type: (_) @returns operator: _ @name body: (_)? @body) @symbol.method @scope.function
([(conversion_operator_declaration "explicit" @name type: (_) @returns body: (_)? @body)
  (destructor_declaration name: (_) @name body: (_)? @body)] @symbol.method @scope.function (#set! name "<special>"))
[(lambda_expression body: (_) @body) (anonymous_method_expression (block) @body) (accessor_declaration body: (_) @body)]
  @scope.function @flag.lexical_this

; The parameters of a primary constructor are members too.
([(class_declaration (parameter_list (parameter)? @flag.instance) @scope.function)
  (struct_declaration (parameter_list (parameter)? @flag.instance) @scope.function)
  (record_declaration (parameter_list (parameter)? @flag.instance) @scope.function)])
([(class_declaration (parameter_list) @member) (struct_declaration (parameter_list) @member)
  (record_declaration (parameter_list) @member)] (#set! name "<init>"))
(enum_declaration name: (_) @type body: (_ (enum_member_declaration name: (_) @target @bind @flag.static)))
((enum_declaration "enum" @extends @expr.builtin) (#set! builtin "Enum"))
(enum_declaration (base_list) @is.import)
(base_list [(identifier) (generic_name) (qualified_name) (alias_qualified_name)] @extends)
(primary_constructor_base_type type: (_) @extends)

((_ (type_parameter_list (type_parameter name: (_) @name) @type_parameter)
    (type_parameter_constraints_clause . (identifier) @_name) @type)
 (#eq? @name @_name))
(type_parameter name: (_) @name) @type_parameter

(declaration_list (_ (modifier ["protected" "internal"])) @flag.exported)
(_ (modifier "public")) @flag.exported
[(class_declaration body: (_ (_) @flag.private)) (struct_declaration body: (_ (_) @flag.private))
 (record_declaration body: (_ (_) @flag.private))]
(_ (modifier "static")) @flag.static
(_ (modifier "override")) @flag.override
(_ (modifier "partial") body: (declaration_list)) @flag.partial
(method_declaration (modifier "partial") !body) @flag.signature
[(class_declaration (modifier "sealed")) (struct_declaration)] @flag.final
(_ (explicit_interface_specifier)) @flag.explicit
((method_declaration parameters: (_ . (parameter (modifier) @_word))) @flag.extension (#eq? @_word "this"))

; Entry points

(compilation_unit (global_statement)) @flag.entry
((method_declaration name: (_) @_name) @flag.entry
 (#any-of? @_name "Main" "ExecuteAsync" "OnGet" "OnGetAsync" "OnPost" "OnPostAsync"))
((method_declaration (attribute_list (attribute name: (_) @_name))) @flag.entry
 (#any-of? @_name "HttpGet" "HttpPost" "HttpPut" "HttpPatch" "HttpDelete" "Route" "Function" "FunctionName"))
((method_declaration (attribute_list (attribute name: (_) @_name))) @flag.test
 (#match? @_name "(?:Fact|Theory|Test)$|^(?:Data)?Test(?:Method|Case|CaseSource)$"))
((method_declaration (attribute_list (attribute name: (_) @_name))) @flag.entry
 (#match? @_name "(?:SetUp|TearDown)$|^(?:Test|Class)(?:Initialize|Cleanup)$"))

; Parameters, results and variables

(parameter type: (_)? @type name: (_) @target "=") @parameter @flag.optional
(parameter type: (_)? @type name: (_) @target) @parameter
(_ "params" . type: [(array_type type: (_) @type) (generic_name (_ (_) @type)) (nullable_type (array_type type: (_) @type))]
   . name: (_) @target @parameter @flag.rest)
(implicit_parameter) @target @parameter @pattern.name
((_ type: (_) @type accessors: (_ (accessor_declaration name: ["set" "init" "add" "remove"] @parameter body: (_))))
 (#set! name "value"))
[(lambda_expression body: _ @return) (return_statement [(_) "this"] @return)]

[(block) (for_statement) (foreach_statement) (using_statement) (fixed_statement) (catch_clause) (switch_section)
 (switch_expression_arm) (query_expression) (while_statement)] @scope.block
; A case's variables belong to the whole switch, though not those of its pattern.
(switch_body) @scope.block
((switch_section (local_declaration_statement (_ type: (implicit_type) (_ name: (_) @target "=" (_) @value) @bind))) (#set! hoist "parent"))
((switch_section (local_declaration_statement (_ type: (_) @type (_ name: (_) @target) @bind))) (#set! hoist "parent"))
(variable_declaration type: (implicit_type) (variable_declarator name: (_) @target "=" [(_) "this"] @value) @bind)
(variable_declaration type: (_) @type (variable_declarator name: (_) @target (lambda_expression)? @value) @bind)
((foreach_statement type: (implicit_type) left: (identifier) @target @bind right: _ @value)
 (#set! via "GetEnumerator __current"))
(foreach_statement type: (_) @type left: (identifier) @target @bind)
((from_clause !type name: (_) @target "in" (_) @value) @bind (#set! via "GetEnumerator __current"))
(let_clause name: (_) @target "=" (_) @value) @bind
((invocation_expression function: (member_access_expression expression: (_) @value name: (_) @_name)
   arguments: (_ (argument (declaration_expression type: (implicit_type) name: (_) @target) @bind)))
 (#any-of? @_name "TryGetValue" "TryRemove" "TryDequeue" "TryPeek" "TryPop") (#set! via "__found"))
(invocation_expression
  arguments: (_ (argument (declaration_expression type: (implicit_type) name: (_) @target @value @expr.received) @bind)))
[(declaration_expression type: (_) @type name: (_) @target) (declaration_pattern type: (_) @type name: (_) @target)
 (recursive_pattern type: (_)? @type name: (_) @target) (catch_declaration type: (_) @type name: (_) @target)
 (from_clause type: (_) @type name: (_) @target) (join_clause type: (_)? @type name: (_) @target)] @bind
[(var_pattern name: (_) @target @bind) (list_pattern name: (_) @target @bind) (join_into_clause name: (_) @target @bind)
 (query_expression name: (_) @target @bind) (parenthesized_variable_designation name: (_) @target @bind)]
(assignment_expression left: (_) @target right: (lambda_expression) @value) @assign

; Imports

[(using_directive) (extern_alias_directive)] @is.import
(using_directive name: (_) @alias
  (qualified_name qualifier: (_) @source name: [(identifier) @item (generic_name (identifier) @item)])) @import
(using_directive name: (_) @alias (identifier) @source) @import
(using_directive "global" !name (_) @source) @import @flag.wildcard @flag.exported
(using_directive !name (_) @source) @import @flag.wildcard

; Members. With type arguments, the name itself stands for the member.

[(member_access_expression expression: _ @object name: (generic_name (identifier) @name @expr.member))
 (member_binding_expression name: (generic_name (identifier) @name @expr.member))
 (qualified_name qualifier: (_) @object name: (generic_name (identifier) @name @expr.type_member))
 (object_creation_expression type: (_) @object initializer: (_ (assignment_expression left: (identifier) @name @expr.member)))]
[(member_access_expression name: (generic_name) @value) (member_binding_expression name: (generic_name) @value)
 (qualified_name name: (generic_name) @value) (alias_qualified_name alias: (_) @is.label name: (_) @value)] @expr.same
[(member_access_expression expression: _ @object name: (_) @name) (member_binding_expression name: (_) @name)] @expr.member
(qualified_name qualifier: (_) @object name: (_) @name) @expr.type_member
(conditional_access_expression condition: _ @subject "?" (_) @value) @expr.same
(generic_name (identifier) @object (type_argument_list) @arguments) @expr.index
[(element_access_expression expression: _ @object subscript: (_) @arguments) (element_binding_expression) @arguments] @expr.index

; Types

(type_parameter_constraints_clause . (identifier) @expr.unknown @is.label) @expr.intersection
((identifier) @expr.unknown (#eq? @expr.unknown "dynamic"))
((attribute name: (identifier) @expr.type_name) (#set! suffix "Attribute"))
[(_ type: (identifier) @expr.type_name) (method_declaration returns: (identifier) @expr.type_name)
 (generic_name (identifier) @expr.type_name) (type_argument_list (identifier) @expr.type_name)
 (base_list (identifier) @expr.type_name)
 (qualified_name qualifier: (identifier) @expr.type_name) (explicit_interface_specifier (identifier) @expr.type_name)
 (as_expression right: (identifier) @expr.type_name) (is_expression right: (identifier) @expr.type_name)]
((nullable_type type: (predefined_type) @argument) @expr.builtin
 (#not-any-of? @argument "string" "object") (#set! builtin "Nullable"))
((nullable_type type: (identifier) @argument) @expr.builtin
 (#any-of? @argument "DateTime" "DateTimeOffset" "DateOnly" "TimeOnly" "TimeSpan" "Guid") (#set! builtin "Nullable"))
[(nullable_type type: (_) @value) (ref_type type: (_) @value) (scoped_type type: (_) @value)
 (type_parameter_constraint type: (_) @value)] @expr.same
((array_type type: (_) @argument) @expr.builtin (#set! builtin "__Array"))
((predefined_type) @expr.nothing (#eq? @expr.nothing "void"))
((predefined_type) @_type @expr.builtin (#eq? @_type "object") (#set! builtin "Object"))
([(predefined_type) @_type (string_literal) (verbatim_string_literal) (raw_string_literal) (interpolated_string_expression)]
  @expr.builtin (#eq? @_type "string") (#set! builtin "String"))
([(predefined_type) @_type (boolean_literal) (is_expression) (is_pattern_expression) (prefix_unary_expression "!")
  (binary_expression operator: ["==" "!=" "<" ">" "<=" ">=" "&&" "||"])] @expr.builtin (#eq? @_type "bool") (#set! builtin "Boolean"))
([(predefined_type) @_type (character_literal)] @expr.builtin (#eq? @_type "char") (#set! builtin "Char"))
((predefined_type) @_type @expr.builtin (#eq? @_type "byte") (#set! builtin "Byte"))
((predefined_type) @_type @expr.builtin (#eq? @_type "sbyte") (#set! builtin "SByte"))
((predefined_type) @_type @expr.builtin (#eq? @_type "short") (#set! builtin "Int16"))
((predefined_type) @_type @expr.builtin (#eq? @_type "ushort") (#set! builtin "UInt16"))
((predefined_type) @_type @expr.builtin (#eq? @_type "nint") (#set! builtin "IntPtr"))
((predefined_type) @_type @expr.builtin (#eq? @_type "nuint") (#set! builtin "UIntPtr"))
([(predefined_type) (integer_literal)] @_text @expr.builtin (#match? @_text "^ulong$|[uU][lL]$|[lL][uU]$") (#set! builtin "UInt64"))
([(predefined_type) (integer_literal)] @_text @expr.builtin (#match? @_text "^uint$|^[0-9].*[uU]$") (#set! builtin "UInt32"))
([(predefined_type) (integer_literal)] @_text @expr.builtin (#match? @_text "^long$|^[0-9].*[lL]$") (#set! builtin "Int64"))
([(predefined_type) @_type (integer_literal) (sizeof_expression)] @expr.builtin (#eq? @_type "int") (#set! builtin "Int32"))
([(predefined_type) (real_literal)] @_text @expr.builtin (#match? @_text "^decimal$|[mM]$") (#set! builtin "Decimal"))
([(predefined_type) (real_literal)] @_text @expr.builtin (#match? @_text "^float$|[fF]$") (#set! builtin "Single"))
([(predefined_type) (real_literal)] @expr.builtin (#set! builtin "Double"))

; Expressions

[(labeled_statement (identifier) @is.label) (goto_statement . (identifier) @is.label) (tuple_element name: (_) @is.label)
 (attribute_argument name: (_) @is.label) (subpattern (identifier) @is.label . ":") (with_initializer . (identifier) @is.label)
 (anonymous_object_creation_expression (identifier) @is.label . "=")
 (initializer_expression (assignment_expression left: (identifier) @is.label))]
(identifier) @expr.name @pattern.name
((invocation_expression function: (identifier) @_name) @expr.builtin (#eq? @_name "nameof") (#set! builtin "String"))
(invocation_expression function: (_) @callee arguments: (_) @arguments) @expr.call
(constructor_initializer ["this" "base"] @callee (argument_list) @arguments) @expr.call
[(object_creation_expression type: (_) @callee arguments: (_)? @arguments) @expr.new
 (variable_declaration type: (_) @callee (_ (implicit_object_creation_expression (argument_list) @arguments) @expr.new))
 (property_declaration type: (_) @callee value: (implicit_object_creation_expression (argument_list) @arguments) @expr.new)]
(implicit_object_creation_expression "new" @callee @expr.expected @flag.static (argument_list) @arguments) @expr.new
[(return_statement (implicit_object_creation_expression) @expects)
 (arrow_expression_clause (implicit_object_creation_expression) @expects)
 (assignment_expression left: (_) @subject right: (implicit_object_creation_expression) @expects)]
(argument name: (_) @name ":" [(_) "this"] @value) @expr.keyword
[(argument "this" @value) (parenthesized_expression "this" @value)] @expr.same
[(argument) (parenthesized_expression) (postfix_unary_expression) (ref_expression) (checked_expression) (with_expression)
 (assignment_expression) (prefix_unary_expression ["++" "--"]) (binary_expression operator: "??")] @expr.same
[(cast_expression type: (_) @type) (as_expression right: (_) @type) (default_expression type: (_) @type)
 (declaration_expression type: (_) @type) (array_creation_expression type: (_) @type)] @expr.cast
((implicit_array_creation_expression (_) @arguments) @expr.builtin (#set! builtin "__Array"))
((typeof_expression) @expr.builtin (#set! builtin "Type"))
((await_expression) @expr.same (#set! via "__result"))
(conditional_expression consequence: _ @argument alternative: _ @argument) @expr.union
([(binary_expression left: (string_literal) operator: "+") (binary_expression operator: "+" right: (string_literal))]
  @expr.builtin (#set! builtin "String"))
([(binary_expression left: (_) @object operator: ["<<" ">>" ">>>"]) (prefix_unary_expression ["-" "+" "~"] (_) @object)]
  @expr.call (#set! name "__promote"))
(binary_expression left: (member_access_expression) @value operator: ["|" "&"]) @expr.same
((binary_expression left: (_) @object right: (_) @argument) @expr.call (#set! name "__combine"))
"this" @expr.this
"base" @expr.super
(block) @expr.unknown
[(null_literal) (throw_expression)] @expr.nothing

; Methods that a statement runs, and classes that a string names

((foreach_statement "in" @runs right: (_) @object) (#set! name "GetEnumerator|GetAsyncEnumerator>MoveNext|MoveNextAsync"))
([(using_statement "using" @runs (variable_declaration (variable_declarator "=" (_) @object)))
  (using_statement "using" @runs "(" . [(identifier) (invocation_expression) (object_creation_expression)] @object)
  (local_declaration_statement "using" @runs (variable_declaration (variable_declarator "=" (_) @object)))]
 (#set! name "Dispose|DisposeAsync"))
; Which overload an indexer or an operator runs is not worked out.
((element_access_expression expression: (_) @object subscript: (_ "[" @runs)) (#set! name "?[]"))
([(binary_expression left: (_) @object operator: ["+" "-" "*" "/" "%" "&" "|" "^" "<<" ">>" "<" "<=" ">" ">="] @runs)
  (prefix_unary_expression ["-" "~" "++" "--"] @runs (_) @object) (postfix_unary_expression (_) @object ["++" "--"] @runs)]
 (#set! name "?="))
((binary_expression left: (_) @object operator: ["==" "!="] @runs right: (_) @_other) (#not-eq? @_other "null") (#set! name "?="))
((assignment_expression left: (_) @object operator: "+=" @runs) (#set! name "?+"))
((assignment_expression left: (_) @object operator: "-=" @runs) (#set! name "?-"))
((string_literal . (string_literal_content) @path .) (#match? @path "^[A-Z][a-zA-Z0-9_]*(?:\\.[A-Z][a-zA-Z0-9_]*)+$"))
