; Classes and modules

(class name: (_) @name body: (_)? @body) @symbol.class @scope.class @flag.partial
(module name: (_) @name body: (_)? @body) @symbol.namespace @scope.class @flag.partial @flag.interface
(superclass (_) @extends)
(singleton_class value: (self) body: (_) @body) @section @flag.static
(singleton_class value: (_) @owner body: (_) @body (#not-eq? @owner "self"))
  @section @scope.class @flag.partial @flag.static

; `def … end unless old?` and `(LIST = []).freeze` are one declaration each.
[(if_modifier body: [(method) (singleton_method) (class) (module) (alias) (assignment left: (constant))]
   "if" @is.suffix condition: (_) @is.suffix)
 (unless_modifier body: [(method) (singleton_method) (class) (module) (alias) (assignment left: (constant))]
   "unless" @is.suffix condition: (_) @is.suffix)
 (call receiver: (parenthesized_statements . (assignment left: (constant)) .) @is.wrapper method: (_) @is.suffix
   arguments: (_)? @is.suffix)] @is.wrapper

; Classes that a call makes, or adds to

((assignment left: [(constant) (scope_resolution)] @name
   right: (call receiver: (constant) @_maker method: (_) @_make block: (_)? @body) @value @scope.class) @symbol.class
 (#any-of? @_maker "Class" "Module" "Struct" "Data") (#any-of? @_make "new" "define"))
((call receiver: (constant) @_maker method: (_) @_make block: (_) @body @scope.none) @scope.class
 (#any-of? @_maker "Class" "Module" "Struct" "Data") (#any-of? @_make "new" "define"))
([(call receiver: (constant) @_maker method: (_) @_make arguments: (argument_list . (_) @extends) block: (_))
  (assignment left: [(constant) (scope_resolution)]
    right: (call receiver: (constant) @_maker method: (_) @_make arguments: (argument_list . (_) @extends) !block))]
 (#eq? @_maker "Class") (#eq? @_make "new"))
([(call receiver: (constant) @extends method: (_) @_make block: (_))
  (assignment left: [(constant) (scope_resolution)] right: (call receiver: (constant) @extends method: (_) @_make !block))]
 (#any-of? @extends "Struct" "Data") (#any-of? @_make "new" "define"))
((call receiver: (constant) @_maker method: (_) @_make) @flag.interface (#eq? @_maker "Module") (#eq? @_make "new"))
((call receiver: (_) @owner method: (_) @_name block: (_) @body @scope.none) @scope.class @flag.partial
 (#any-of? @_name "class_eval" "class_exec" "module_eval" "module_exec"))
((call receiver: [(constant) (scope_resolution)] @owner method: (_) @_name arguments: (_) @body) @scope.class @flag.partial
 (#any-of? @_name "include" "prepend" "extend"))
((call receiver: [(constant) (scope_resolution)] @owner method: (_) @_send
   arguments: (argument_list . (simple_symbol) @_name) @body) @scope.class @flag.partial
 (#any-of? @_send "send" "__send__") (#any-of? @_name ":include" ":prepend" ":extend"))

; Mixins

((singleton_method name: (_) @_hook parameters: (_ . (identifier) @_base) body: (body_statement
   (call receiver: (identifier) @_receiver arguments: (argument_list [(constant) (scope_resolution)] @mixin)) @_call))
 (#any-of? @_hook "included" "prepended") (#eq? @_base @_receiver)
 (#match? @_call "^\\w+\\.(?:(?:__)?send(?:__)?[( ]+:)?(?:include|extend)\\b") (#set! hoist))
((singleton_method name: (_) @_hook body: (body_statement
   (call receiver: (identifier) arguments: (argument_list (_) @flag.extension)) @_call))
 (#any-of? @_hook "included" "prepended") (#match? @_call "^\\w+\\.(?:(?:__)?send(?:__)?[( ]+:)?extend\\b"))
((module body: (body_statement (call method: (_) @_extend arguments: (argument_list (scope_resolution) @_concern))
   (module name: (constant) @mixin @flag.extension)))
 (#eq? @_extend "extend") (#match? @_concern "Concern$") (#eq? @mixin "ClassMethods"))
([(call !receiver method: (_) @_name arguments: (argument_list [(constant) (scope_resolution) (self) (call)] @mixin))
  (call receiver: [(constant) (scope_resolution) (self)] method: (_) @_name arguments: (argument_list (_) @mixin))
  (call receiver: [(constant) (scope_resolution)] arguments: (argument_list . (simple_symbol) @_name . (_) @mixin))]
 (#any-of? @_name "include" "prepend" "extend" ":include" ":prepend" ":extend"))
([(call method: (_) @_name arguments: (argument_list (_) @flag.override))
  (call arguments: (argument_list . (simple_symbol) @_name . (_) @flag.override))]
 (#any-of? @_name "prepend" ":prepend"))
([(call method: (_) @_name arguments: (argument_list (_) @flag.static))
  (call arguments: (argument_list . (simple_symbol) @_name . (_) @flag.static))]
 (#any-of? @_name "extend" ":extend"))
((module body: (body_statement (call !receiver method: (_) @_name block: (_) @scope.none)))
 (#any-of? @_name "included" "prepended" "class_methods"))
((call !receiver method: (_) @_name block: (_) @body) @section @flag.static @flag.extension
 (#eq? @_name "class_methods"))

; Methods

(method name: (_) @name body: (_)? @body) @symbol.function @scope.function
(singleton_method object: (self) name: (_) @name body: (_)? @body) @symbol.function @scope.function @flag.static
([(class name: (_) @_class body: (body_statement
    (singleton_method object: (_) @_object name: (_) @name) @symbol.function))
  (module name: (_) @_class body: (body_statement
    (singleton_method object: (_) @_object name: (_) @name) @symbol.function))]
 (#eq? @_class @_object))
(singleton_method object: (_) @owner name: (_) @name) @symbol.function
(singleton_method body: (_)? @body) @scope.function @flag.static
[(setter name: (_) @is.label) (undef (_) @is.label)]

((call !receiver method: (_) @_name arguments: (argument_list . [(simple_symbol) (string)] @name) block: (_) @value)
   @symbol.function
 (#any-of? @_name "define_method" "define_singleton_method" "let" "let!" "subject" "subject!") (#not-match? @name "#"))
((call !receiver method: (_) @name !arguments block: (_) @value) @symbol.function (#eq? @name "subject"))
((call !receiver method: (_) @_name block: (_) @flag.static) @flag.static (#eq? @_name "define_singleton_method"))
((call !receiver method: (_) @_name block: (_ body: (_ (_) @return .)))
 (#any-of? @_name "define_method" "define_singleton_method" "let" "let!" "subject" "subject!"))

(alias name: (_) @name alias: (_) @value) @symbol.function
(alias alias: (_) @name @expr.method)
((call !receiver method: (_) @_name arguments: (argument_list . [(simple_symbol) (string)] @name . (_) @value)) @symbol.function
 (#eq? @_name "alias_method") (#not-match? @name "#"))
((call !receiver method: (_) @_name arguments: (argument_list . (_) . [(simple_symbol) (string)] @name @expr.method))
 (#eq? @_name "alias_method"))

; Methods that a macro defines. Each is its argument, with the macro's name.

((call !receiver method: (_) @_name @is.prefix arguments: (argument_list
   (simple_symbol) @name @symbol.function @flag.signature) @is.wrapper) @is.wrapper
 (#any-of? @_name "attr" "attr_reader" "attr_writer" "attr_accessor"))
((call !receiver method: (_) @_name arguments: (argument_list (simple_symbol) @flag.getter))
 (#any-of? @_name "attr" "attr_reader" "attr_accessor"))
((call !receiver method: (_) @_name arguments: (argument_list (simple_symbol) @flag.setter))
 (#any-of? @_name "attr_writer" "attr_accessor"))
((call !receiver method: (_) @_name arguments: (argument_list . (_) (simple_symbol) @name @symbol.function))
 (#any-of? @_name "def_delegators" "def_instance_delegators"))
((call !receiver method: (_) @_name arguments: (argument_list . (_) (simple_symbol) @name .)) @symbol.function
 (#any-of? @_name "def_delegator" "def_instance_delegator"))
((call !receiver method: (_) @_name arguments: (argument_list (simple_symbol) @name @symbol.function) @_all)
 (#eq? @_name "delegate") (#not-match? @_all "\\bprefix\\b"))
((call !receiver method: (_) @_name @is.prefix arguments: (argument_list (pair) @is.suffix) @is.wrapper) @is.wrapper
 (#eq? @_name "delegate"))
((call !receiver method: (_) @_name @is.prefix arguments: (argument_list . (_) @is.suffix) @is.wrapper) @is.wrapper
 (#any-of? @_name "def_delegators" "def_instance_delegators"))
((class body: (body_statement (call !receiver method: (_) @_name arguments: (argument_list . (simple_symbol) @name)) @symbol.function))
 (#any-of? @_name "belongs_to" "has_one" "has_many" "has_and_belongs_to_many"))
((class body: (body_statement (call !receiver method: (_) @_name
   arguments: (argument_list . (simple_symbol) @name . [(lambda) (call) (parenthesized_statements)])) @symbol.function @flag.static))
 (#eq? @_name "scope"))

; Sorbet's signature of the method after it.
((call !receiver method: (_) @_name block: (_)) @is.prefix (#eq? @_name "sig"))

; Visibility

((body_statement (identifier) @section @is.label) (#any-of? @section "public" "protected" "private" "module_function"))
((body_statement (identifier) @flag.private) (#eq? @flag.private "private"))
((body_statement (identifier) @flag.class_receiver) (#eq? @flag.class_receiver "module_function"))
((call !receiver method: (_) @_name arguments: (argument_list (simple_symbol) @name @section))
 (#any-of? @_name "private" "private_class_method" "module_function"))
((call !receiver method: (_) @_name @is.prefix arguments: (argument_list . [(method) (singleton_method)] .) @is.wrapper) @is.wrapper)
((call !receiver method: (_) @_name arguments: (argument_list (_) @flag.private))
 (#any-of? @_name "private" "private_class_method"))
((call !receiver method: (_) @_name arguments: (argument_list (_) @flag.static)) (#eq? @_name "private_class_method"))
((call !receiver method: (_) @_name arguments: (argument_list (_) @flag.class_receiver)) (#eq? @_name "module_function"))

; Tests. A group is a class that inherits from the one around it, and an example is its method.

([(call !receiver method: (_) @_name arguments: (argument_list . [(string) (constant) (scope_resolution) (simple_symbol)] @name) block: (_))
  (call receiver: (constant) @_library method: (_) @_name arguments: (argument_list . (_) @name) block: (_))] @symbol.test
 (#eq? @_library "RSpec")
 (#any-of? @_name "describe" "context" "feature" "shared_examples" "shared_examples_for" "shared_context"))
([(call !receiver method: (_) @_name block: (_) @body @scope.none)
  (call receiver: (constant) @_library method: (_) @_name block: (_) @body @scope.none)] @scope.class @flag.lexical_this
 (#eq? @_library "RSpec")
 (#any-of? @_name "describe" "context" "feature" "shared_examples" "shared_examples_for" "shared_context"
   "it_behaves_like" "include_examples"))
((call method: (_) @_name arguments: (argument_list . [(constant) (scope_resolution)] @member) block: (_))
 (#eq? @_name "describe") (#set! name "described_class"))
((call method: (_) @_name arguments: (argument_list . [(constant) (scope_resolution)] @value) @member @expr.same block: (_))
 (#eq? @_name "describe") (#set! name "subject") (#set! via "new"))
((call !receiver method: (_) @_name arguments: (argument_list . (string) @name) block: (_) @value) @symbol.test
 (#any-of? @_name "it" "specify" "example" "scenario" "test" "should"))
((call !receiver method: (_) @_name block: (_) @body @scope.function @flag.lexical_this)
 (#any-of? @_name "it" "specify" "example" "scenario" "test" "should" "before" "after" "around" "setup" "teardown"
   "let" "let!" "subject" "subject!" "define_method" "define_singleton_method"))

; Entry points

((class name: (_) @_name body: (body_statement (method) @flag.entry)) (#match? @_name "Controller$"))
((class body: (body_statement (method name: (_) @_name) @flag.entry)) (#eq? @_name "perform"))
((program [(if condition: (_) @_test) (if_modifier condition: (_) @_test)]) @flag.entry
 (#match? @_test "__FILE__ *== *\\$|\\$\\w+ *== *__FILE__"))

; Blocks. One that is given to a method of some value keeps its `self`; `@flag.receiver` marks those that do not.

((call method: (_) @_name block: (_) @flag.receiver) (#any-of? @_name "instance_eval" "instance_exec"))
((call receiver: (_) method: (_) @_name block: (_) @flag.lexical_this)
 (#match? @_name "^(?:each|map|flat_map|times|upto|select|reject|tap|then)(?:_|$)"))
[(block) (do_block) (lambda)] @scope.block @is.conditional
([(while) (until) (for) (while_modifier) (until_modifier)] @scope.block @flag.lexical_this @is.conditional (#set! hoist))

; Parameters and variables

[(method_parameters (identifier) @target @parameter) (method_parameters (destructured_parameter) @target @parameter)
 (method_parameters (_ name: (_) @target value: (_)? @value) @parameter)]
((call receiver: (_) @value method: (_) @_name block: (_ parameters: (block_parameters . (identifier) @target @bind .)))
 (#any-of? @_name "tap" "then"))
[(block_parameters [(identifier) (destructured_parameter)] @target @bind)
 (lambda_parameters [(identifier) (destructured_parameter)] @target @bind)
 (block_parameters (_ name: (_) @target) @bind) (lambda_parameters (_ name: (_) @target) @bind)]
(destructured_parameter (splat_parameter name: (_) @target) @pattern.rest)

(assignment left: [(constant) (scope_resolution)] @name right: (_) @value) @symbol.const
(operator_assignment left: [(constant) (scope_resolution)] @name operator: "||=" right: (_) @value) @symbol.const
(assignment left: (_) @target right: (_) @value) @assign
(operator_assignment left: (_) @target operator: ["||=" "&&="] right: (_) @value) @assign @is.conditional
(operator_assignment left: (_) @target) @assign
(for pattern: (_) @target @assign)
(rescue exceptions: (exceptions . [(constant) (scope_resolution)] @type .) variable: (exception_variable (_) @target @assign))
(exception_variable (_) @target @assign)
(as_pattern value: [(constant) (scope_resolution)] @type name: (_) @target @assign)
[(as_pattern name: (_) @target @assign) (in_clause pattern: (identifier) @target @assign)
 (match_pattern pattern: (identifier) @target @assign) (test_pattern pattern: (identifier) @target @assign)
 (array_pattern (identifier) @target @assign) (find_pattern (identifier) @target @assign)
 (array_pattern (splat_parameter name: (_) @target @assign)) (find_pattern (splat_parameter name: (_) @target @assign))
 (hash_pattern (hash_splat_parameter name: (_) @target @assign))
 (keyword_pattern value: (identifier) @target @assign) (keyword_pattern key: (hash_key_symbol) @target @assign !value)]

[(identifier) (instance_variable) (hash_key_symbol)] @pattern.name
[(left_assignment_list) (destructured_left_assignment) (destructured_parameter)] @pattern.tuple
(rest_assignment) @pattern.rest

; Results

[(method body: (body_statement (_) @return .)) (singleton_method body: (body_statement (_) @return .))
 (method body: (body_statement (_) @return . [(rescue) (ensure)]))
 (singleton_method body: (body_statement (_) @return . [(rescue) (ensure)]))
 (method "=" body: (_) @return) (singleton_method "=" body: (_) @return)
 (return (argument_list . (_) @return .))]
(return (argument_list (_) . (_)) @return)

; Files

((call !receiver method: (_) @_name arguments: (argument_list . (string . (string_content) @source .) .)) @import @is.import
 (#any-of? @_name "require" "require_relative" "require_dependency" "load"))
((call method: (_) @_name arguments: (argument_list . (_) . (string . (string_content) @source .) .)) @import
 (#eq? @_name "autoload"))
((call !receiver method: (_) @_name arguments: (argument_list (call method: (_) @_expand
   arguments: (argument_list . (string . (string_content) @source .) . (identifier) @_base .)))) @import @flag.explicit
 (#any-of? @_name "require" "load" "autoload") (#eq? @_expand "expand_path") (#any-of? @_base "__dir__" "__FILE__"))
((call !receiver method: (_) @_name) @flag.explicit (#eq? @_name "require_relative"))
((call !receiver method: (_) @_name arguments: (argument_list (call arguments: (argument_list (identifier) @_base .)))) @flag.instance
 (#any-of? @_name "require" "load" "autoload") (#eq? @_base "__FILE__"))

; Control flow

[(then) (else) (elsif) (when) (in_clause) (rescue)] @is.conditional
[(if_modifier body: (_) @is.conditional) (unless_modifier body: (_) @is.conditional)
 (rescue_modifier handler: (_) @is.conditional) (conditional consequence: (_) @is.conditional alternative: (_) @is.conditional)
 (binary operator: ["&&" "||" "and" "or"] right: (_) @is.conditional)]
[(if) (unless) (elsif) (case) (case_match) (conditional)] @is.choice
[(then) (else) (if_modifier) (unless_modifier)] @is.fallback
(return) @is.exit
((call !receiver method: (_) @_name) @is.exit (#any-of? @_name "raise" "fail"))
[(if condition: (_) @condition consequence: (_) @then) (elsif condition: (_) @condition consequence: (_) @then)
 (if_modifier body: (_) @then condition: (_) @condition)
 (conditional condition: (_) @condition consequence: (_) @then)] @branch
(unless_modifier body: [(return) (next)] condition: (_) @condition) @assume
(binary left: (_) @condition operator: ["&&" "and"] right: (_) @then) @branch @test.and
(case value: (_) @subject (when . (pattern [(constant) (scope_resolution)] @type) . (then) @then) @narrow)
((call receiver: (_) @subject method: (_) @_name arguments: (argument_list . (_) @type .)) @test.type
 (#any-of? @_name "is_a?" "kind_of?" "instance_of?"))

; Methods that a symbol names

((call receiver: (_)? @object method: (_) @_name arguments: (argument_list . (simple_symbol) @name @expr.call))
 (#any-of? @_name "send" "__send__" "public_send" "try" "try!"))
((call receiver: (_)? @object method: (_) @_name arguments: (argument_list . (simple_symbol) @name @expr.method .))
 (#eq? @_name "method"))
(block_argument (simple_symbol) @name @expr.call) @object
((call !receiver method: (_) @_name arguments: (argument_list (simple_symbol) @name @expr.method))
 (#match? @_name "^(?:(?:prepend_|append_|skip_)?(?:before|after|around)_[a-z_]+|validate|helper_method)$"))
((call !receiver method: (_) @_name arguments: (argument_list (pair key: (_) @_key
   value: [(simple_symbol) @name @expr.method (array (simple_symbol) @name @expr.method)])))
 (#match? @_name "^(?:(?:prepend_|append_|skip_)?(?:before_|after_|around_)|validate|rescue_from)") (#match? @_key "^:?(?:if|unless|with)$"))

; Expressions

(identifier) @expr.name
(pair key: (hash_key_symbol) @expr.name !value)
(instance_variable) @expr.name @flag.instance
(constant) @expr.type_name
(scope_resolution scope: (_) @object name: (_) @name) @expr.type_member
(scope_resolution !scope "::" @object @expr.module name: (_) @name) @expr.type_member
(self) @expr.this
(super) @expr.super
(call method: (super) @value) @expr.same
((call receiver: (_) @value method: (_) @name !arguments) @expr.class_of (#eq? @name "class"))
(call receiver: (_)? @object method: (_) @name) @expr.call
((call receiver: (_) @object operator: _ @name !method) @expr.call (#set! name "call"))
((element_reference object: (_) @object . "[" @name) @expr.call (#set! name "[]"))
[(assignment left: [(call) (element_reference)] @flag.setter) (left_assignment_list [(call) (element_reference)] @flag.setter)
 (operator_assignment left: [(call) (element_reference)] @flag.getter @flag.setter)]
(binary left: (_) @argument operator: ["||" "or"] right: (_) @argument) @expr.union
(binary operator: ["&&" "and"] right: (_) @value) @expr.same
(binary left: (_) @object operator: _ @name) @expr.call
(assignment right: (_) @value) @expr.same
(operator_assignment left: (_) @argument operator: "||=" right: (_) @argument) @expr.union
[(conditional consequence: (_) @argument alternative: (_) @argument)
 (if consequence: (_) @argument alternative: (_)? @argument) (elsif consequence: (_) @argument alternative: (_)? @argument)
 (unless consequence: (_) @argument alternative: (_)? @argument)] @expr.union
[(if_modifier body: (_) @value) (unless_modifier body: (_) @value) (rescue body: (_) @value)
 (parenthesized_statements (_) @value .) (then (_) @value .) (else (_) @value .)] @expr.same
((begin (_) @value .) @expr.same (#not-match? @value "^(?:rescue|else|ensure)\\b"))
[(nil) (return) (ensure)] @expr.nothing
([(string) (chained_string) (heredoc_beginning)] @expr.builtin (#set! builtin "String"))
([(array) (string_array) (symbol_array)] @expr.builtin (#set! builtin "Array"))
((hash) @expr.builtin (#set! builtin "Hash"))
((integer) @expr.builtin (#set! builtin "Integer"))
((float) @expr.builtin (#set! builtin "Float"))
([(simple_symbol) (delimited_symbol)] @expr.builtin (#set! builtin "Symbol"))
((regex) @expr.builtin (#set! builtin "Regexp"))
((range) @expr.builtin (#set! builtin "Range"))
((lambda) @expr.builtin (#set! builtin "Proc"))
(heredoc_body) @is.trailer

; Names in strings

((call receiver: (_)? @object method: (_) @_name arguments: (argument_list . (_) @spells))
 (#any-of? @_name "send" "__send__" "public_send" "try" "method") (#not-match? @spells "^:[a-zA-Z_]"))
(string_content) @is.fragment
[(string) (delimited_symbol) (binary operator: "+")] @is.joined
((call receiver: (string) method: (_) @is.aside) @is.joined (#eq? @is.aside "to_sym"))

; What callers pass

(call arguments: (_) @arguments) @passes
(argument_list (pair key: (hash_key_symbol) @name value: (_) @value) @expr.keyword)
