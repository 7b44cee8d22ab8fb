[(line_comment inner: (_)) (block_comment inner: (_))] @fixed
[(line_comment outer: (_)) (block_comment outer: (_))] @doc

(attribute_item (attribute . (_) @name)) @decorator
((visibility_modifier) @modifier (#set! name "visibility"))

[(field_declaration name: (_) @name) (enum_variant name: (_) @name) (associated_type name: (_) @name)] @member
(inner_attribute_item (attribute . (_) @name)) @clause
(parameter pattern: (_) @name) @parameter
