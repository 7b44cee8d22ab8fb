[(line_comment inner: (_)) (block_comment inner: (_))] @fixed
[(line_comment outer: (_)) (block_comment outer: (_))] @doc

; `#[serde(a)]` and `#[serde(b)]` add up. The attributes that are named here can be given only once.
((attribute_item (attribute . (_) @name arguments: (_) @options)) @decorator
 (#match? @options "^\\(\\s*[A-Za-z_]")
 (#not-match? @name "(?:^|::)(?:inline|repr|deprecated|should_panic|macro_export|proc_macro_derive|instrument|main|test)$"))
(attribute_item (attribute . (_) @name)) @decorator
((visibility_modifier) @modifier (#set! name "visibility"))

[(field_declaration name: (_) @name) (enum_variant name: (_) @name) (associated_type name: (_) @name)] @member
(ordered_field_declaration_list type: (_) @member)
(inner_attribute_item (attribute . (_) @name arguments: (_)? @options)) @clause
(parameter pattern: (_) @name) @parameter

[(function_modifiers _ @keyword) (impl_item "unsafe" @keyword) (trait_item "unsafe" @keyword) (static_item (mutable_specifier) @keyword)]
