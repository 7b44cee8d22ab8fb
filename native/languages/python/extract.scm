; Declarations

(function_definition name: (_) @name body: (_) @body) @symbol.function @scope.function
(class_definition name: (_) @name body: (_) @body) @symbol.class @scope.class
(lambda body: (_) @body @return) @scope.function
(decorated_definition) @is.wrapper
(decorator) @is.prefix

(type_alias_statement left: (type [(identifier) @name (generic_type (identifier) @name)]) right: (_) @returns)
  @symbol.type @scope.alias
[(function_definition type_parameters: (type_parameter (type [(identifier) @name @type_parameter
   (constrained_type . (type (identifier) @name) . (_) @type) @type_parameter])))
 (class_definition type_parameters: (type_parameter (type [(identifier) @name @type_parameter
   (constrained_type . (type (identifier) @name) . (_) @type) @type_parameter])))
 (type_alias_statement left: (type (generic_type (type_parameter (type (identifier) @name @type_parameter)))))]
((assignment left: (identifier) @name right: (call function: (_) @_callee arguments: (argument_list
   (keyword_argument name: (_) @_bound value: (_) @type @is.annotation)))) @type_parameter
 (#eq? @_bound "bound") (#match? @_callee "TypeVar$"))
((assignment left: (identifier) @name right: (call function: (_) @_callee)) @type_parameter
 (#match? @_callee "TypeVar$"))

(class_definition superclasses: (argument_list [(identifier) (attribute) (subscript) (call)] @extends))
((class_definition superclasses: (argument_list [(identifier) (attribute) (subscript)] @_base)) @flag.interface
 (#match? @_base "^(?:[a-z_]+\\.)?Protocol(?:\\[|$)"))

; What decorators and special names make of a function

((decorated_definition (decorator (_) @_name) definition: (_) @flag.getter)
 (#match? @_name "[pP]roperty$"))
((decorated_definition (decorator (attribute attribute: (_) @_name)) definition: (_) @flag.setter)
 (#any-of? @_name "setter" "deleter"))
((decorated_definition (decorator (_) @_name) definition: (_) @flag.static)
 (#eq? @_name "staticmethod"))
((decorated_definition (decorator (_) @_name) definition: (_) @flag.class_receiver)
 (#match? @_name "^class(?:only)?(?:method|property)$"))
((function_definition name: (_) @_name) @flag.class_receiver
 (#any-of? @_name "__new__" "__init_subclass__" "__class_getitem__"))
((decorated_definition (decorator [(identifier) @_name (attribute attribute: (_) @_name)]) definition: (_) @flag.signature)
 (#eq? @_name "overload"))

; Entry points

((decorated_definition (decorator (call function: (attribute) arguments: (argument_list . (string) @_path)))
   definition: (_) @flag.entry)
 (#match? @_path "^r?[\"']/"))
((decorated_definition
   (decorator [(identifier) @_name (attribute attribute: (_) @_name)
               (call function: [(identifier) @_name (attribute attribute: (_) @_name)])])
   definition: (_) @flag.entry)
 (#any-of? @_name "route" "api_route" "api_view" "action" "websocket" "middleware" "task" "shared_task"
   "periodic_task" "actor" "command" "group" "callback" "receiver" "listener" "listens_for" "on_event"
   "errorhandler" "exception_handler" "before_request" "after_request" "teardown_request"))
(module (function_definition name: (_) @_name) @flag.entry
 (#any-of? @_name "main" "handler" "lambda_handler"))
((module (if_statement condition: (comparison_operator . (identifier) @_name))) @flag.entry
 (#eq? @_name "__name__"))

; Parameters and results

[(parameters (identifier) @target @parameter) (lambda_parameters (identifier) @target @parameter)]
(default_parameter name: (_) @target value: (_) @value) @parameter
(typed_default_parameter name: (_) @target type: (_) @type value: (_) @value) @parameter
(typed_parameter (identifier) @target type: (_) @type) @parameter
(typed_parameter [(list_splat_pattern (_) @target) (dictionary_splat_pattern (_) @target)] type: (_) @type)
  @parameter @flag.rest
[(parameters [(list_splat_pattern (_) @target) (dictionary_splat_pattern (_) @target)] @parameter @flag.rest)
 (lambda_parameters [(list_splat_pattern (_) @target) (dictionary_splat_pattern (_) @target)] @parameter @flag.rest)]
(function_definition return_type: (_) @returns)
(return_statement (_) @return)
((yield "from" (_)) @yield @expr.same (#set! via "__iter__ __next__"))
(yield (_) @yield)

; Variables

((assignment left: (identifier) @target type: (_)? @type right: (_)? @value) @symbol.const
 (#match? @target "^_*[A-Z][A-Z0-9_]+$"))
(assignment left: (_) @target type: (_)? @type right: (_)? @value) @symbol.var
((named_expression name: (_) @target value: (_) @value) @bind @expr.same (#set! hoist))
([(for_statement "async" left: (_) @target @bind right: (_) @value)
  (for_in_clause "async" left: (_) @target @bind right: (_) @value)]
 (#set! via "__aiter__ __anext__"))
((with_statement "async" (with_clause (with_item value: [
   (as_pattern . (_) @value alias: (_) @target @bind)
   (parenthesized_expression (as_pattern . (_) @value alias: (_) @target @bind))])))
 (#set! via "__aenter__"))
([(for_statement left: (_) @target @bind right: (_) @value) (for_in_clause left: (_) @target @bind right: (_) @value)]
 (#set! via "__iter__ __next__"))
((with_item value: [(as_pattern . (_) @value alias: (_) @target @bind)
                    (parenthesized_expression (as_pattern . (_) @value alias: (_) @target @bind))])
 (#set! via "__enter__"))
(except_clause (as_pattern . (_) @type alias: (_) @target @bind))
(as_pattern . (case_pattern (class_pattern . (dotted_name) @type)) . (identifier) @target @bind)
(as_pattern . (case_pattern) . (identifier) @target @bind)
(as_pattern_target) @target @bind
[(case_pattern (dotted_name . (identifier) @target @bind .))
 (keyword_pattern . (identifier) @is.label (dotted_name . (identifier) @target @bind .)?)
 (splat_pattern (identifier) @target @bind)]
[(global_statement (identifier) @outer) (nonlocal_statement (identifier) @outer)]

[(pattern_list) (tuple_pattern) (list_pattern) (tuple) (list)] @pattern.tuple
(as_pattern_target) @pattern.same
(list_splat_pattern) @pattern.rest

; Imports

[(import_statement) (import_from_statement) (future_import_statement)] @is.import
(import_statement name: (dotted_name . (identifier) @source @alias .) @import)
(import_statement name: (dotted_name . (identifier) @source @alias @import @flag.implied . (identifier)))
(import_statement name: (dotted_name) @source @import)
(import_statement name: (aliased_import name: (_) @source alias: (_) @alias) @import)
(import_from_statement module_name: (_) @source name: (dotted_name) @item @alias @import)
(import_from_statement module_name: (_) @source name: (aliased_import name: (_) @item alias: (_) @alias) @import)
(import_from_statement module_name: (_) @source (wildcard_import) @import @flag.wildcard)
([(assignment left: (identifier) @_name right: [(list (_) @public) (tuple (_) @public) (binary_operator) @public])
  (augmented_assignment left: (identifier) @_name right: [(list (_) @public) (tuple (_) @public) (identifier) @public (attribute) @public])
  (call function: (attribute object: (identifier) @_name)) @public]
 (#eq? @_name "__all__"))

; Control flow

[(block) (elif_clause) (else_clause) (except_clause) (case_clause)] @is.conditional
(if_statement) @is.choice
(except_clause) @is.fallback
[(return_statement) (raise_statement) (continue_statement)] @is.exit
(if_statement condition: (_) @condition consequence: (_) @then alternative: (else_clause)? @else) @branch
(elif_clause condition: (_) @condition consequence: (_) @then) @branch
(while_statement condition: (_) @condition body: (_) @then) @branch
(conditional_expression . (_) @then . (_) @condition . (_) @else) @branch
(boolean_operator left: (_) @condition operator: "and" right: (_) @then) @branch @test.and
(boolean_operator left: (_) @condition operator: "or" right: (_) @else) @branch @test.or
[(list_comprehension body: (_) @then (if_clause (_) @condition) @branch)
 (set_comprehension body: (_) @then (if_clause (_) @condition) @branch)
 (generator_expression body: (_) @then (if_clause (_) @condition) @branch)
 (dictionary_comprehension body: (_) @then (if_clause (_) @condition) @branch)]
(assert_statement . (_) @condition) @assume
(match_statement subject: (_) @subject
  body: (block (case_clause . (case_pattern (class_pattern . (dotted_name) @type)) consequence: (_) @then) @narrow))
(not_operator) @test.not
((call function: (identifier) @_name arguments: (argument_list . (_) @subject . (_) @type)) @test.type
 (#eq? @_name "isinstance"))
(call function: (identifier) arguments: (argument_list . (identifier) @subject .)) @test.guard

; Types, and calls that only look like calls

(type) @expr.same @is.annotation
(ellipsis) @expr.unknown
([(generic_type . (identifier) @_name) (subscript value: [(identifier) @_name (attribute attribute: (_) @_name)])] @is.verbatim @expr.unknown
 (#eq? @_name "Literal"))
([(generic_type . (identifier) @_name (type_parameter . (_) @value))
  (subscript value: [(identifier) @_name (attribute attribute: (_) @_name)] . subscript: (_) @value)] @expr.class_of
 (#any-of? @_name "type" "Type"))
([(type (identifier) @_name @expr.this) (type (attribute attribute: (_) @_name) @expr.this)] (#eq? @_name "Self"))
((call function: (identifier) @_name arguments: (argument_list . (_) @value .)) @expr.class_of (#eq? @_name "type"))
((attribute object: (_) @value attribute: (_) @name) @expr.class_of (#eq? @name "__class__"))
((call function: (identifier) @_name arguments: (argument_list . (_)? @value)) @expr.super (#eq? @_name "super"))
((call function: [(identifier) @_name (attribute attribute: (_) @_name)]
   arguments: (argument_list . [(string) (identifier) (attribute) (subscript) (binary_operator)] @type @is.annotation . (_) .)) @expr.cast
 (#eq? @_name "cast") (#match? @type "^[\"'_]*(?:[a-z_]+\\.)*(?:[A-Z]|list|dict|set|tuple|type|str|int)"))
((subscript value: [(identifier) @_name (attribute attribute: (_) @_name)]) @is.annotation
 (#any-of? @_name "Union" "Optional" "Callable" "List" "Dict" "Set" "Tuple" "Type" "Sequence" "Iterable" "Mapping"))
(class_definition superclasses: (argument_list (subscript) @is.annotation))
((assignment type: (_) @_type right: (_) @is.annotation) (#match? @_type "TypeAlias$"))
; The parameters of a `Callable`.
[(type (list) @expr.tuple) (subscript value: (_) . subscript: (list) @expr.tuple . subscript: (_))]
(generic_type . (_) @object (type_parameter) @arguments) @expr.index
(member_type . (_) @object (identifier) @name) @expr.member
(union_type) @expr.union

; Expressions

(identifier) @expr.name @pattern.name
(attribute object: (_) @object attribute: (_) @name) @expr.member @pattern.field
(dotted_name . (identifier) .) @expr.same
(dotted_name . (identifier) @object . (identifier) @name .) @expr.member
(call function: (_) @callee arguments: [(argument_list) @arguments (generator_expression) @argument]) @expr.call
(keyword_argument name: (_) @name value: (_) @value) @expr.keyword
(subscript value: (_) @value subscript: (slice)) @expr.same
(subscript value: (_) @object) @expr.index
(parenthesized_expression) @expr.same
(assignment right: (_) @value) @expr.same
(await) @expr.await
(conditional_expression . (_) @argument . (_) . (_) @argument) @expr.union
[(boolean_operator operator: "or") (binary_operator operator: "|")] @expr.union
(boolean_operator right: (_) @value) @expr.same
(binary_operator left: (_) @value) @expr.same
[(tuple) (expression_list)] @expr.tuple
(none) @expr.nothing
((string) @expr.text (#set! builtin "str"))
((integer) @expr.text (#set! builtin "int"))
((concatenated_string) @expr.builtin (#set! builtin "str"))
([(float) (true) (false) (not_operator) (comparison_operator)] @expr.builtin (#set! builtin "int"))
((list) @arguments @expr.builtin (#set! builtin "list"))
((set) @arguments @expr.builtin (#set! builtin "set"))
((dictionary . (pair key: (_) @argument value: (_) @argument)?) @expr.builtin (#set! builtin "dict"))
((list_comprehension body: (_) @argument) @expr.builtin @scope.block (#set! builtin "list"))
((set_comprehension body: (_) @argument) @expr.builtin @scope.block (#set! builtin "set"))
((generator_expression body: (_) @argument) @expr.builtin @scope.block (#set! builtin "Generator"))
((dictionary_comprehension body: (pair key: (_) @argument value: (_) @argument)) @expr.builtin @scope.block
 (#set! builtin "dict"))
