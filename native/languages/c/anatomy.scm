; Attributes, macros and `requires` are hidden from the grammar, so attributes.rs reads them.

((comment) @directive (#match? @directive "^/[/*] *(?:NOLINT|cppcheck-suppress|coverity\\[)"))
((comment) @fixed (#match? @fixed "^/[/*] *clang-format |^/\\*[*!][\\s*]*[@\\\\]file\\b"))
((comment) @doc (#match? @doc "^(?:///|//!|/\\*[*!])[^<]?"))

((template_declaration "template" @header (template_parameter_list) @header) (#set! name "template"))

((linkage_specification "extern" @header value: (_) @header body: [(function_definition) (declaration)])
 (#set! name "extern"))

; Outside a class, `static` says who can use the declaration.
([(translation_unit (_ (storage_class_specifier) @modifier))
  (declaration_list (_ (storage_class_specifier) @modifier))
  (preproc_if (_ (storage_class_specifier) @modifier))
  (preproc_ifdef (_ (storage_class_specifier) @modifier))
  (preproc_elif (_ (storage_class_specifier) @modifier))
  (preproc_else (_ (storage_class_specifier) @modifier))
  (template_declaration (_ (storage_class_specifier) @modifier))]
 (#any-of? @modifier "static" "extern") (#set! name "linkage"))

(field_declaration declarator: [
  (field_identifier) @name
  (_ (field_identifier) @name)
  (_ (_ (field_identifier) @name))
  (_ (_ (_ (field_identifier) @name)))]) @member
(enumerator name: (_) @name) @member
[(parameter_declaration declarator: [(identifier) @name (_ (identifier) @name)])
 (optional_parameter_declaration declarator: [(identifier) @name (_ (identifier) @name)])] @parameter

(field_declaration_list) @holder
[(template_declaration) (preproc_if) (preproc_ifdef) (preproc_elif) (preproc_else)] @group
(friend_declaration "friend" @name [
  (type_identifier) @name
  (qualified_identifier) @name
  (template_type) @name
  (_ declarator: (function_declarator declarator: (_) @name))
  (_ declarator: (_ (function_declarator declarator: (_) @name)))]) @entry
(friend_declaration "friend" @name) @entry
(using_declaration "using" @name (_) @name) @entry
(static_assert_declaration "static_assert" @name) @entry
((access_specifier) @name @entry (#any-of? @name "private" "protected"))

[(storage_class_specifier) (type_qualifier) (virtual_specifier) (explicit_function_specifier) (noexcept) "virtual"] @keyword
