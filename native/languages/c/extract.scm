; Preprocessor lines

(preproc_include path: (string_literal (string_content) @source)) @import @is.import
(preproc_function_def name: (_) @name) @symbol.function @flag.macro
; One without a value is only a switch, such as an include guard.
(preproc_def name: (_) @name value: (_)) @symbol.const @flag.macro
(preproc_def name: (_) @is.label)

; Namespaces. Those without a name, and inline ones, add to the one around them.

(namespace_definition "inline") @scope.none
((namespace_definition name: (_) @name body: (_) @body) @_whole @symbol.namespace @scope.namespace
 (#not-match? @_whole "^inline"))
(namespace_definition !name body: (_ (_) @flag.private))
(nested_namespace_specifier (namespace_identifier) @is.label)
(namespace_alias_definition name: (_) @target "=" . (_) @value) @bind @is.alias @flag.exported
(using_declaration "namespace" (_) @opens)
(using_declaration (qualified_identifier) @declarator @value) @bind @is.alias @flag.exported

; Types

(class_specifier name: (_) @declarator body: (_) @body) @symbol.class @scope.class
[(struct_specifier name: (_) @declarator body: (_) @body)
 (union_specifier name: (_) @declarator body: (_) @body)] @symbol.type @scope.class
(enum_specifier name: (_) @declarator body: (_) @body) @symbol.enum @scope.class
[(class_specifier body: (_) @body) (struct_specifier body: (_) @body)
 (union_specifier body: (_) @body) (enum_specifier body: (_) @body)] @scope.class
(base_class_clause [(type_identifier) (template_type) (qualified_identifier)] @extends)
(alias_declaration name: (_) @name type: (_) @returns) @symbol.type @scope.alias
(concept_definition name: (_) @name) @symbol.interface

; `typedef struct point {…} point;` is one symbol, and `typedef struct point point;` only announces it.
((type_definition type: (_ name: (_) @_tag body: (_)) declarator: (_) @_name @is.label @flag.implied) (#eq? @_tag @_name))
((type_definition type: (_ name: (_) @_tag @is.label !body) declarator: (_) @_name) @flag.signature (#eq? @_tag @_name))
(type_definition type: (enum_specifier !name) @type declarator: (_) @declarator) @symbol.enum
(type_definition type: (_) @type declarator: (_) @declarator) @symbol.type

(enum_specifier ["class" "struct"] body: (_ (enumerator name: (_) @target) @bind)) @type
([(type_definition type: (enum_specifier body: (_ (enumerator name: (_) @target) @bind)) @type)
  (enum_specifier name: (_) body: (_ (enumerator name: (_) @target) @bind)) @type]
 (#set! hoist "parent"))
((enum_specifier body: (_ (enumerator name: (_) @target) @symbol.const)) @type (#set! hoist "parent"))
(enumerator) @flag.constant
(enumerator !value) @is.sequenced

(template_declaration) @is.wrapper
(template_declaration ["template" (template_parameter_list) (requires_clause)] @is.prefix)
(template_declaration
  parameters: (_ [
    (type_parameter_declaration (type_identifier) @name)
    (variadic_type_parameter_declaration (type_identifier) @name)
    (optional_type_parameter_declaration name: (_) @name default_type: (_) @value)
    (template_template_parameter_declaration (_ (type_identifier) @name))
    (parameter_declaration declarator: (identifier) @name)
    (optional_parameter_declaration declarator: (identifier) @name)] @type_parameter)
  [(function_definition) @owner (declaration) @owner (alias_declaration) @owner
   (class_specifier) @owner (struct_specifier) @owner (union_specifier) @owner
   (template_declaration (function_definition) @owner)])

; What a macro defines, as in `TEST(Suite, Name) {…}`, is named by its arguments.

([(translation_unit (function_definition !type
    declarator: (function_declarator declarator: (identifier) @_macro @is.label
      parameters: (_ . (_ type: (_) @owner) . (_ type: (_) @name))) body: (_) @body) @symbol.test @scope.function)
  (declaration_list (function_definition !type
    declarator: (function_declarator declarator: (identifier) @_macro @is.label
      parameters: (_ . (_ type: (_) @owner) . (_ type: (_) @name))) body: (_) @body) @symbol.test @scope.function)]
 (#match? @_macro "^(?:[A-Z]+_)?TEST(?:_[FP])?$"))
([(translation_unit (function_definition !type
    declarator: (function_declarator declarator: (identifier) @_macro @is.label
      parameters: (_ . (_ type: (_) @name))) body: (_) @body) @symbol.test @scope.function)
  (declaration_list (function_definition !type
    declarator: (function_declarator declarator: (identifier) @_macro @is.label
      parameters: (_ . (_ type: (_) @name))) body: (_) @body) @symbol.test @scope.function)]
 (#match? @_macro "TEST|SCENARIO"))
([(translation_unit (function_definition !type
    declarator: (function_declarator declarator: (identifier) @_macro
      parameters: (_ . (_ type: (_) @name))) body: (_) @body) @symbol.function @scope.function @flag.implied @flag.entry)
  (declaration_list (function_definition !type
    declarator: (function_declarator declarator: (identifier) @_macro
      parameters: (_ . (_ type: (_) @name))) body: (_) @body) @symbol.function @scope.function @flag.implied @flag.entry)]
 (#match? @_macro "[A-Z]"))

; Functions and variables. The declarator says which it is.

([(field_declaration_list [
    (function_definition !type declarator: (function_declarator declarator: (identifier)) @declarator body: (_)? @body)
    (declaration !type declarator: (function_declarator declarator: (identifier)) @declarator)] @symbol.function)
  (template_declaration [
    (function_definition !type declarator: (function_declarator declarator: (identifier)) @declarator body: (_)? @body)
    (declaration !type declarator: (function_declarator declarator: (identifier)) @declarator)] @symbol.function)]
 (#set! name "<constructor>"))
((function_definition !type
   declarator: (function_declarator declarator: (qualified_identifier) @_name) @declarator body: (_)? @body) @symbol.function
 (#not-match? @_name "~|operator") (#set! name "<constructor>"))
(function_definition type: (_)? @type declarator: (_) @declarator body: (_)? @body) @symbol.function
(friend_declaration (declaration) @flag.implied)
(declaration (type_qualifier ["const" "constexpr"]) type: (_) @type
  declarator: (init_declarator declarator: [(identifier) (array_declarator)]) @declarator) @symbol.const
(declaration type: (_)? @type declarator: (_) @declarator value: (_)? @value) @symbol.var
(field_declaration type: (_) @type declarator: (_) @declarator) @bind

(declaration (storage_class_specifier "extern") declarator: [(identifier) (pointer_declarator) (array_declarator)]) @flag.signature
(_ (storage_class_specifier "static")) @flag.static
[(translation_unit (_ (storage_class_specifier "static")) @flag.private)
 (declaration_list (_ (storage_class_specifier "static")) @flag.private)]
[(declaration "virtual") (field_declaration "virtual") (function_definition "virtual")
 (function_declarator (virtual_specifier))] @flag.override
(_ (explicit_function_specifier)) @flag.explicit
[(function_declarator (type_qualifier "const")) (parameter_declaration (type_qualifier "const"))
 (optional_parameter_declaration (type_qualifier "const")) (for_range_loop (type_qualifier "const"))
 (declaration (type_qualifier "const")) (field_declaration (type_qualifier "const"))] @flag.constant
((function_declarator declarator: (identifier) @_name) @flag.entry
 (#any-of? @_name "main" "wmain" "WinMain" "wWinMain" "DllMain" "LLVMFuzzerTestOneInput"))

(catch_clause parameters: (_ (parameter_declaration type: (_) @type declarator: (_) @declarator) @bind))
((parameter_list [
  (parameter_declaration type: (_) @type declarator: (_)? @declarator)
  (optional_parameter_declaration type: (_) @type declarator: (_)? @declarator default_value: (_) @value)] @parameter @_whole)
 (#not-eq? @_whole "void"))
(parameter_list [(variadic_parameter_declaration declarator: (_) @declarator) "..."] @parameter @flag.rest)
(lambda_expression body: (_) @body) @scope.function @flag.lexical_this
(lambda_capture_initializer left: (_) @target right: (_) @value) @bind
(trailing_return_type (_) @returns)
(return_statement (_) @return)

[(compound_statement) (for_statement) (for_range_loop) (if_statement) (while_statement)
 (switch_statement) (catch_clause)] @scope.block
((for_range_loop type: (_) @type declarator: (_) @declarator @bind right: (_) @value) (#set! via "begin operator*"))

; Declarators

((operator_name "->") @pattern.name (#set! name "operator->"))
((operator_name "*") @pattern.name (#set! name "operator*"))
((operator_name "+") @pattern.name (#set! name "operator+"))
((operator_name "()") @pattern.name (#set! name "operator()"))
((operator_name "operator" . "[]") @pattern.name (#set! name "operator[]"))
[(identifier) (field_identifier) (type_identifier) (operator_name) (destructor_name)
 (namespace_identifier) (nested_namespace_specifier)] @pattern.name
(type_definition declarator: (primitive_type) @pattern.name)
(destructor_name (_) @is.label)
((operator_cast type: (_) @type declarator: (abstract_function_declarator parameters: (_) @arguments)) @pattern.function
 (#set! name "<conversion>"))
((operator_cast type: (_) @type declarator: (_ (abstract_function_declarator parameters: (_) @arguments))) @pattern.function
 (#set! name "<conversion>"))
(lambda_expression declarator: (_) @pattern.same)
[(function_declarator declarator: (_) @target parameters: (_) @arguments)
 (abstract_function_declarator declarator: (_)? @target parameters: (_) @arguments)] @pattern.function
([(pointer_declarator declarator: (_) @target) (array_declarator declarator: (_) @target)
  (abstract_pointer_declarator declarator: (_)? @target) (abstract_array_declarator declarator: (_)? @target)]
 @pattern.pointer (#set! builtin "__pointer"))
(qualified_identifier scope: (_)? @owner name: (_) @target) @pattern.qualified
(init_declarator declarator: (_) @target value: (_) @value) @pattern.same
[(reference_declarator (_) @target) (parenthesized_declarator (_) @target .) (variadic_declarator (_) @target)
 (abstract_parenthesized_declarator (_) @target .) (template_type name: (_) @target)
 (template_function name: (_) @target) (template_method name: (_) @target)] @pattern.same
(structured_binding_declarator) @pattern.rest
