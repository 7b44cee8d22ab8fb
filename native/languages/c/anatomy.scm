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
