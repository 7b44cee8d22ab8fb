
; Names. In `a::b::c` the grammar groups `b::c`, so each part is a member of the part before it.

(qualified_identifier scope: (_) @owner name: [
  (type_identifier) @name @expr.type_member
  (template_type name: (_) @name @expr.type_member)
  (qualified_identifier scope: [
    (namespace_identifier) @name @expr.type_member (template_type name: (_) @name @expr.type_member)])
  [(identifier) (field_identifier)] @name @expr.member
  (template_function name: (_) @name @expr.member)
  (dependent_name (_ name: (_) @name @expr.member))])
(qualified_identifier !scope "::" @owner @expr.module name: [
  (type_identifier) @name @expr.type_member
  (template_type name: (_) @name @expr.type_member)
  (qualified_identifier scope: [
    (namespace_identifier) @name @expr.type_member (template_type name: (_) @name @expr.type_member)])
  (identifier) @name @expr.member
  (template_function name: (_) @name @expr.member)])
(nested_namespace_specifier . (namespace_identifier) @owner . [
  (namespace_identifier) @name @expr.type_member
  (nested_namespace_specifier . (namespace_identifier) @name @expr.type_member)])
[(qualified_identifier name: (_) @value) (nested_namespace_specifier (_) @value .) (dependent_name (_) @value)] @expr.same
[(template_type name: (_) @object arguments: (_) @arguments)
 (template_function name: (_) @object arguments: (_) @arguments)] @expr.index

; Types

[(type_identifier) (namespace_identifier)] @expr.type_name
(using_declaration "namespace" (identifier) @expr.type_name)
([(class_specifier name: (_) @value !body) (struct_specifier name: (_) @value !body)
  (union_specifier name: (_) @value !body) (enum_specifier name: (_) @value !body)] @expr.same)
((type_descriptor type: (_) @argument declarator: [(abstract_pointer_declarator) (abstract_array_declarator)])
 @expr.builtin (#set! builtin "__pointer"))
(type_descriptor declarator: (abstract_function_declarator)) @expr.unknown
[(type_descriptor type: (_) @value) (dependent_type (_) @value)] @expr.same
(decltype (_) @value) @expr.type_of
(placeholder_type_specifier) @expr.nothing
((primitive_type) @expr.unknown (#eq? @expr.unknown "void"))
([(true) (false)] @expr.builtin (#set! builtin "__bool"))
((primitive_type) @expr.builtin (#eq? @expr.builtin "bool") (#set! builtin "__bool"))
((primitive_type) @expr.builtin (#eq? @expr.builtin "char") (#set! builtin "__char"))
((primitive_type) @expr.builtin (#any-of? @expr.builtin "int" "int32_t") (#set! builtin "__int"))
((primitive_type) @expr.builtin (#eq? @expr.builtin "double") (#set! builtin "__double"))
((primitive_type) @expr.builtin (#eq? @expr.builtin "float") (#set! builtin "__float"))
([(primitive_type) (sized_type_specifier)] @expr.builtin (#set! builtin "__integer"))

; Calls

((call_expression function: (template_function name: (_) @_name @is.label arguments: (_ (_) @type))) @expr.cast
 (#any-of? @_name "static_cast" "dynamic_cast" "const_cast" "reinterpret_cast"))
[(call_expression function: (primitive_type) @type) (cast_expression type: (_) @type)] @expr.cast
(call_expression
  function: (field_expression field: [(template_method arguments: (_) @type_arguments)
                                      (dependent_name (template_method arguments: (_) @type_arguments))]) @callee
  arguments: (_) @arguments) @expr.call
(call_expression function: (_) @callee arguments: (_) @arguments) @expr.call
((new_expression type: (_) @callee !declarator arguments: (_)? @arguments) @expr.new (#set! inside "__pointer"))
((new_expression type: (_) @type) @expr.cast (#set! inside "__pointer"))
(compound_literal_expression type: (type_descriptor) @type) @expr.literal
(compound_literal_expression type: (_) @callee value: (_) @arguments) @expr.new
((declaration type: [(type_identifier) (template_type) (qualified_identifier)] @callee
   declarator: (init_declarator value: [(argument_list) (initializer_list)] @arguments) @_variable) @expr.new
 (#match? @_variable "^\\w+\\s*[({]"))
; Only a capital tells a base from a field here.
((field_initializer . (field_identifier) @callee @expr.type_name (_) @arguments) @expr.new (#match? @callee "^[A-Z]"))
(field_initializer . (qualified_identifier) @callee (_) @arguments) @expr.new

; Other expressions

(identifier) @expr.name
((this) @expr.this (#set! inside "__pointer"))
(null) @expr.nothing
; What `->` gives may itself be a proxy for a pointer.
((field_expression argument: (_) @object operator: "->"
   field: [(field_identifier) @name (template_method name: (_) @name) (dependent_name (_ name: (_) @name))])
 @expr.member (#set! through "operator-> operator-> operator*"))
(field_expression argument: (_) @object
  field: [(field_identifier) @name (template_method name: (_) @name) (dependent_name (_ name: (_) @name))]) @expr.member
(field_expression field: (qualified_identifier) @value) @expr.same
((pointer_expression operator: "*" argument: (_) @value) @expr.same (#set! via "operator*"))
((pointer_expression argument: (_) @argument) @expr.builtin (#set! builtin "__pointer"))
((subscript_expression argument: (_) @object indices: (_) @arguments) @expr.call (#set! name "operator[]"))
((binary_expression left: (_) @object operator: "+" right: (_) @argument) @expr.call (#set! name "operator+"))
([(binary_expression operator: ["==" "!=" "<" "<=" ">" ">=" "&&" "||"]) (unary_expression operator: "!")]
 @expr.builtin (#set! builtin "__bool"))
[(parenthesized_expression (_) @value) (update_expression argument: (_) @value) (comma_expression right: (_) @value)
 (assignment_expression left: (_) @value) (unary_expression argument: (number_literal) @value)] @expr.same
(conditional_expression consequence: (_) @argument alternative: (_) @argument) @expr.union
((number_literal) @expr.builtin (#match? @expr.builtin "^-?(?:0[xX][0-9a-fA-F]{1,7}|\\d{1,9})$") (#set! builtin "__int"))
((number_literal) @expr.builtin (#match? @expr.builtin "\\..*[fF]$") (#set! builtin "__float"))
((number_literal) @expr.builtin (#match? @expr.builtin "\\.|^-?\\d+[eE]") (#set! builtin "__double"))
([(number_literal) (sizeof_expression)] @expr.builtin (#set! builtin "__integer"))
((char_literal) @expr.builtin (#set! builtin "__char"))
([(string_literal . "\"") (raw_string_literal) (concatenated_string)]
 @expr.builtin (#set! builtin "__char") (#set! inside "__pointer"))
